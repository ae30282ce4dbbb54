"""Serve a folder from a thread, and log each request."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from bench.apps.base import Request
from bench.apps.process import HOST


class FileHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or each kept-alive response waits 40 ms, which would count against the agent

    def __init__(self, log: Path, *args: Any, **kwargs: Any) -> None:
        self._log = log
        super().__init__(*args, **kwargs)

    def handle(self) -> None:
        with suppress(ConnectionError):  # a browser drops its connections when it leaves a page
            super().handle()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        if self.command:
            Request(self.command, self.path, int(code)).append_to(self._log)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving_files(handler: Callable[..., FileHandler]) -> Iterator[str]:
    """Yield the server's origin."""
    with ThreadingHTTPServer((HOST, 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
