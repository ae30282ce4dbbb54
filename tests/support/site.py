"""A loopback site that records every request, so that a test is judged by what the server received."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    form: dict[str, str]
    """The body's fields, whether it was a form or a JSON object."""
    cookies: str
    body: str
    headers: dict[str, str]


@dataclass
class Reply:
    body: str | bytes | Iterable[str] = ""
    """An iterable is streamed piece by piece."""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


Route = str | Reply | Callable[[Request], str | Reply]


def page(title: str, body: str = "") -> str:
    return f'<!doctype html><html lang="en"><title>{title}</title><link rel="icon" href="data:,"><h1>{title}</h1>{body}'


def redirect(to: str, cookie: str = "") -> Reply:
    return Reply(status=303, headers={"Location": to} | ({"Set-Cookie": cookie} if cookie else {}))


class Site:
    """Routes are keyed by path (`/cart`), or by method and path (`POST /cart`), which wins."""

    def __init__(self) -> None:
        self.routes: dict[str, Route] = {}
        self.requests: list[Request] = []
        self.closing = threading.Event()
        """A route that must never answer waits on this."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"site": self}))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def serve(self, routes: dict[str, Route]) -> str:
        """Adds routes, and returns the address of the site's root."""
        self.routes.update(routes)
        return self.url + "/"

    def posted(self, path: str | None = None) -> list[dict[str, str]]:
        """The fields of each POST received, to one path or to any."""
        return [r.form for r in self.requests if r.method == "POST" and path in (None, r.path)]

    def got(self, path: str) -> list[dict[str, str]]:
        """The query of each GET of a path."""
        return [r.query for r in self.requests if r.method == "GET" and r.path == path]

    def close(self) -> None:
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    site: Site

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _read(self) -> Request:
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
        form = json.loads(body) if body.startswith("{") else dict(parse_qsl(body, keep_blank_values=True))
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        return Request(
            self.command, address.path, query, form, self.headers.get("Cookie", ""), body, dict(self.headers)
        )

    def _answer(self) -> None:
        request, routes = self._read(), self.site.routes
        self.site.requests.append(request)
        route = routes.get(f"{request.method} {request.path}", routes.get(request.path, Reply(page("Not found"), 404)))
        reply = route(request) if callable(route) else route
        reply = Reply(reply) if isinstance(reply, str) else reply
        with contextlib.suppress(ConnectionError):  # The browser may have moved on.
            self.send_response(reply.status)
            usual = {"Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store"}
            for name, value in (usual | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            for piece in [reply.body] if isinstance(reply.body, str | bytes) else reply.body:
                self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = _answer
