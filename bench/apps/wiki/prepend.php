<?php
// Runs before every script: gives this instance its own settings, and logs requests for the judges.
define('DOKU_MAIN_CONF', getenv('BENCH_FOLDER') . '/live/conf/');

if (PHP_SAPI === 'cli-server' && in_array($_SERVER['SCRIPT_NAME'], ['/doku.php', '/index.php'])) {
    $benchLogin = (string) ($_POST['u'] ?? '');
    register_shutdown_function(function () use ($benchLogin) {
        $entry = [
            'method' => $_SERVER['REQUEST_METHOD'],
            'url' => $_SERVER['REQUEST_URI'],
            'status' => http_response_code(),
            'user' => $_SERVER['REMOTE_USER'] ?? '',
            'login' => $benchLogin,
        ];
        $line = json_encode($entry, JSON_INVALID_UTF8_SUBSTITUTE) . "\n";
        file_put_contents(getenv('BENCH_FOLDER') . '/requests.jsonl', $line, FILE_APPEND);
    });
}
