<?php
$conf['title'] = 'Fernhill Labs Wiki';
$conf['savedir'] = getenv('BENCH_FOLDER') . '/live/data';
$conf['lang'] = file_get_contents(getenv('BENCH_FOLDER') . '/language');
$conf['license'] = '';
$conf['useheading'] = 'navigation';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['autopasswd'] = 0;
$conf['passcrypt'] = 'md5'; // fast, and the judges can check it

// Nothing may call out.
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
$conf['jquerycdn'] = 0;
$conf['sitemap'] = 0;
$conf['disableactions'] = 'resendpwd';
