"""TodoMVC in plain JavaScript. Its state is in the browser, so a script mirrors each write to the server."""

import json
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench.apps.base import App, State
from bench.apps.registries import npm_folder
from bench.apps.static import FileHandler, serving_files
from bench.apps.todo import data

_STORAGE = "storage.json"


class TodoMvc(App):
    def snapshot(self) -> State:
        todos = json.loads((self.folder / "site" / _STORAGE).read_bytes())["todos"]
        return {
            ("todo", str(todo["id"])): {"title": todo["title"], "completed": "yes" if todo["completed"] else ""}
            for todo in todos
        }

    def _start(self, stack: ExitStack) -> str:
        site = self.folder / "site"
        shutil.copytree(npm_folder("todomvc", "0.1.1", "examples/vanillajs"), site)
        shutil.copy(Path(__file__).parent / "todo/mirror.js", site)
        (site / "learn.json").write_text("{}")  # the app asks for it, to show a side bar of links off the site
        page = site / "index.html"
        page.write_bytes(page.read_bytes().replace(b"</head>", b'<script src="mirror.js"></script></head>'))
        return stack.enter_context(serving_files(partial(_Handler, self.log, directory=str(site))))

    def _restore(self) -> None:
        todos = [{"id": n, "title": title, "completed": done} for n, (title, done) in enumerate(data.TODOS.items(), 1)]
        (self.folder / "site" / _STORAGE).write_text(json.dumps({"todos": todos}))


class _Handler(FileHandler):
    def do_GET(self) -> None:
        del self.headers["If-Modified-Since"]  # it goes by whole seconds, and the storage changes faster
        super().do_GET()

    def do_PUT(self) -> None:
        Path(self.directory, _STORAGE).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()
