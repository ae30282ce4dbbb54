"""The Python documentation: a large static site whose search runs in the browser."""

import gzip
import json
import threading
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from bench.apps import debian
from bench.apps.base import App, Request, State
from bench.apps.process import HOST


class PythonDocs(App):
    home = "/index.html"

    def snapshot(self) -> State:
        return {}  # the server only reads

    def _restore(self) -> None:
        pass

    def _start(self, stack: ExitStack) -> str:
        site = next(debian.unpacked("python-docs-1", _packages, _decompress).glob("usr/share/doc/python3.*/html"))
        server = stack.enter_context(ThreadingHTTPServer((HOST, 0), partial(_Handler, self.log, directory=str(site))))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        stack.callback(server.shutdown)
        return f"http://{HOST}:{server.server_port}"


def _packages() -> list[str]:
    docs = next(name for name in debian.dependencies("python3-doc") if name.endswith("-doc"))
    return [docs, *(name for name in debian.dependencies(docs) if name.startswith("libjs-"))]


def _decompress(root: Path) -> None:
    """Debian compresses the changelog page, which breaks the links and search results that lead to it."""
    for page in root.glob("usr/share/doc/python3.*/html/**/*.html.gz"):
        page.with_suffix("").write_bytes(gzip.decompress(page.read_bytes()))


class _Handler(SimpleHTTPRequestHandler):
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
            with self._log.open("a") as log:
                log.write(json.dumps(asdict(Request(self.command, self.path, int(code)))) + "\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass
