"""The Python documentation: a large static site whose search runs in the browser."""

import gzip
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench.apps import debian
from bench.apps.base import App, State
from bench.apps.static import FileHandler, serving_files


class PythonDocs(App):
    home = "/index.html"

    def snapshot(self) -> State:
        return {}  # the server only reads

    def _restore(self) -> None:
        pass

    def _start(self, stack: ExitStack) -> str:
        site = next(debian.unpacked("python-docs-1", _packages, _decompress).glob("usr/share/doc/python3.*/html"))
        return stack.enter_context(serving_files(partial(FileHandler, self.log, directory=str(site))))


def _packages() -> list[str]:
    docs = next(name for name in debian.dependencies("python3-doc") if name.endswith("-doc"))
    return [docs, *(name for name in debian.dependencies(docs) if name.startswith("libjs-"))]


def _decompress(root: Path) -> None:
    """Debian compresses the changelog page, which breaks the links and search results that lead to it."""
    for page in root.glob("usr/share/doc/python3.*/html/**/*.html.gz"):
        page.with_suffix("").write_bytes(gzip.decompress(page.read_bytes()))
