"""A made-up community garden, served on loopback for `jevelin demo`."""

import contextlib
import secrets
import threading
from collections.abc import Iterator
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from jevelin.api import UsageError

_LAYOUT = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title} · Linden Garden</title>
<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width"><style>
body {{ font: 17px/1.5 system-ui, sans-serif; margin: 0; color: #1f2b22; background: #f6f8f3 }}
nav {{ background: #2f5d3a; padding: 14px max(24px, 50% - 17rem); color: white }}
nav a {{ color: white; margin-left: 20px }}
main {{ max-width: 34rem; margin: 32px auto; padding: 0 24px }} label {{ display: block; margin: 14px 0 }}
input:not([type=checkbox]), select {{ display: block; font: inherit; padding: 6px;
  width: 100%; box-sizing: border-box }}
button {{ font: inherit; padding: 8px 20px; color: white; background: #2f5d3a; border: 0; border-radius: 4px }}
td, th {{ text-align: left; padding: 6px 28px 6px 0; border-bottom: 1px solid #ccd6c6 }}
.error {{ color: #a12622 }} .success {{ color: #1d6b33 }}
</style><nav><b>Linden Garden</b> {links}</nav><main><h1>{title}</h1>{body}</main></html>"""
_LINKS = '<a href="/request">Request a plot</a> <a href="/fees">Fees</a> '
_SIGN_IN = """<form method="post" action="/in"><label>Username <input name="user" required></label>
<label>Password <input name="password" type="password" required></label><button>Sign in</button></form>"""
_REQUEST = """<form method="post" action="/request"><label>Your name <input name="name" required></label>
<label>Area <select name="area"><option>Meadow<option>Orchard<option>Riverside</select></label>
<label>Seasons <input name="seasons" type="number" min="1" required></label>
<label><input type="checkbox" name="rules" required> I accept the garden rules</label>
<button>Send request</button></form>"""
_FEES = """<table><tr><th>Area<th>Plot size<th>Yearly fee<tr><td>Meadow<td>20 m²<td>€40
<tr><td>Orchard<td>30 m²<td>€55<tr><td>Riverside<td>25 m²<td>€70</table>"""
_PAGES = {"/request": ("Request a plot", _REQUEST), "/fees": ("Fees", _FEES)}
_WELCOME = ("Welcome", "<p>The gates open at dawn.</p>")
_SESSION = f"garden={secrets.token_hex(8)}"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def _reply(self, title: str, body: str, signed_in: bool) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Set-Cookie", _SESSION if signed_in else "garden=")
        self.end_headers()
        links = _LINKS + ('<a href="/out">Sign out</a>' if signed_in else '<a href="/in">Sign in</a>')
        self.wfile.write(_LAYOUT.format(title=title, body=body, links=links).encode())

    def do_GET(self) -> None:
        signed_in = _SESSION in self.headers.get("Cookie", "") and self.path != "/out"
        if self.path in ("/in", "/request") and not signed_in:
            self._reply("Sign in", _SIGN_IN, signed_in)
        else:
            self._reply(*_PAGES.get(self.path, _WELCOME), signed_in)

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()))
        if self.path == "/in" and (form.get("user"), form.get("password")) == ("robin", "seedling-42"):
            self._reply(*_WELCOME, signed_in=True)
        elif self.path == "/request" and _SESSION in self.headers.get("Cookie", ""):
            asked = escape(f"{form.get('name')}, {form.get('area')}, {form.get('seasons')} seasons")
            self._reply("Thank you", f'<p class="success">Your request was received: {asked}.</p>', signed_in=True)
        else:
            self._reply("Sign in", f'<p class="error">Wrong username or password.</p>{_SIGN_IN}', signed_in=False)


@contextlib.contextmanager
def demo_site(port: int = 0) -> Iterator[str]:
    """Yields the site's address."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise UsageError(f"Port {port} cannot be used: {error.strerror}.", "Give another with --port.") from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
