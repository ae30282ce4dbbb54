"""Serve a practice app from a thread. Its folder holds `seed.txt` and `pages.html`."""

import inspect
import secrets
import threading
import time
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import partial
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import parse_qs, quote, urlsplit

from jinja2 import Environment
from markupsafe import Markup

from bench.apps.base import App, Request, State
from bench.apps.static import FileHandler, serving_files
from bench.practice.kit.tables import NotFoundError, Row, Table, day, read_seed
from bench.practice.kit.visit import Reply, Session, Visit

SCRIPT = Path(__file__).with_name("behaviour.js")


class Site(App):
    name: ClassVar[str]
    language = "en"
    login: ClassVar[Mapping[str, str]] = {}  # the one account: its name, then its password, by form field
    walled = False  # whether every page needs it
    lag_s = 0.0  # how late the page's own requests are answered

    @abstractmethod
    def show(self, visit: Visit) -> Reply | None:
        """Answer a GET; None is "not found"."""

    @abstractmethod
    def act(self, visit: Visit) -> Reply | None:
        """Answer a POST."""

    @classmethod
    def seed(cls) -> dict[str, Table]:
        return read_seed(Path(inspect.getfile(cls)).with_name("seed.txt"))

    def snapshot(self) -> State:
        with self._lock:
            return {(name, row["id"]): dict(row) for name, table in self._db.items() for row in table}

    def _start(self, stack: ExitStack) -> str:
        self.hint = " / ".join(self.login.values())
        self._lock = threading.Lock()
        pages = Path(inspect.getfile(type(self))).with_name("pages.html").read_text(encoding="utf-8")
        self._template = Environment(autoescape=True).from_string(pages, {"icons": _icons, "day": day})
        return stack.enter_context(serving_files(partial(_Handler, self)))

    def _restore(self) -> None:
        self._db = self.seed()
        self._sessions: dict[str, Session] = {}

    def answer(self, method: str, url: str, body: str, visitor: str, referrer: str, *, fetched: bool) -> Reply:
        time.sleep(self.lag_s if fetched else 0)
        with self._lock:
            address, session = urlsplit(url), self._sessions.setdefault(visitor, Session())
            query, form = _fields(address.query), _fields(body)
            visit = Visit(address.path, query, form, referrer, fetched, session, self._db, self._template)
            reply = None
            with suppress(NotFoundError):
                reply = self._sign_in(method, url, visit) or (self.show if method == "GET" else self.act)(visit)
            reply = reply or visit.page("missing", status=404)
            tried = form.get(next(iter(self.login), ""), "") if visit.path == "/login" else ""
            Request(method, url, reply.status, session.user, tried).append_to(self.log)
            return reply

    def _sign_in(self, method: str, url: str, visit: Visit) -> Reply | None:
        if not self.login:
            return None
        match method, visit.path:
            case "POST", "/login" if self.login.items() <= visit.form.items():
                visit.session.user = next(iter(self.login.values()))
                return visit.redirect(visit.query.get("next", "/"))
            case _, "/login":
                return visit.page("login", rejected=method == "POST")
            case _, "/logout":
                visit.session.user = ""
                return visit.redirect("/")
        return visit.redirect(f"/login?next={quote(url)}") if self.walled and not visit.session.user else None


class _Handler(FileHandler):
    def __init__(self, site: Site, *args: Any) -> None:
        self._site = site
        super().__init__(site.log, *args)

    def do_GET(self) -> None:
        if self.path == "/app.js":
            return self._send(200, SCRIPT.read_text(), {"Content-Type": "text/javascript"})
        if self.path == "/favicon.ico":
            return self._send(200, "", {"Content-Type": "image/x-icon"})
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get(self._site.name)
        visitor = cookie.value if cookie else secrets.token_hex(8)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        referrer, fetched = self.headers.get("Referer", "/"), "X-Requested-With" in self.headers
        reply = self._site.answer(self.command, self.path, body, visitor, referrer, fetched=fetched)
        headers = {"Content-Type": "text/html; charset=utf-8", "Set-Cookie": f"{self._site.name}={visitor}; Path=/"}
        return self._send(reply.status, reply.html, headers | ({"Location": reply.location} if reply.location else {}))

    def do_POST(self) -> None:
        self.do_GET()

    def _send(self, status: int, text: str, headers: Mapping[str, str]) -> None:
        body = text.encode()
        self.send_response_only(status)
        for name, value in {**headers, "Content-Length": str(len(body)), "Cache-Control": "no-store"}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _fields(encoded: str) -> Row:
    return {name: ",".join(values).strip() for name, values in parse_qs(encoded, keep_blank_values=True).items()}


def _icons(glyphs: Mapping[str, str], colour: str = "#555") -> Markup:
    """CSS that draws each class's glyph as a picture, so that, as with an icon font, it gives the control no name."""
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><text x="1" y="14" fill="{}">{}</text></svg>'
    box = "display:inline-block;width:16px;height:16px;vertical-align:middle"
    pictures = {name: quote(svg.format(colour, glyph)) for name, glyph in glyphs.items()}
    return Markup("".join(f".{name}{{{box};background:url(data:image/svg+xml,{pictures[name]})}}" for name in glyphs))
