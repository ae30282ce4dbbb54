"""Seed the tracker, then serve it on the port given, logging each request with the user that Roundup saw."""

import os
import sys
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

from roundup.cgi.client import Client  # type: ignore[import-not-found]
from roundup.cgi.wsgi_handler import RequestDispatcher  # type: ignore[import-not-found]

from bench.apps.base import LANGUAGE_FILE, Request
from bench.apps.process import HOST
from bench.apps.tracker.seed import seed

FOLDER = Path(os.environ["BENCH_FOLDER"])


class LoggingClient(Client):  # type: ignore[misc]
    def determine_language(self) -> None:
        language = (FOLDER / LANGUAGE_FILE).read_text()
        if language != "en":
            self.env["HTTP_ACCEPT_LANGUAGE"] = language
        super().determine_language()

    def header(self, headers: object = None, response: int | None = None) -> None:
        path, query = self.env["PATH_INFO"], self.env.get("QUERY_STRING")
        if not path.startswith("@@file"):
            name = getattr(self, "user", None)
            login = self.form.getfirst("__login_name", "") if self.form is not None and self.form.list else ""
            url = f"/{path}?{query}" if query else f"/{path}"
            user = name if name and name != "anonymous" else ""
            entry = Request(self.env["REQUEST_METHOD"], url, response or self.response_code, user, login)
            entry.append_to(FOLDER / "requests.jsonl")
        super().header(headers, response)


class Server(ThreadingMixIn, WSGIServer):
    request_queue_size = 64  # a browser opens more connections at once than the default five


def main(port: int) -> None:
    seed(FOLDER / "tracker", f"http://{HOST}:{port}/")
    application = RequestDispatcher(str(FOLDER / "tracker"))
    application.tracker.Client = LoggingClient
    make_server(HOST, port, application, Server).serve_forever()


if __name__ == "__main__":
    main(int(sys.argv[1]))
