"""What every app offers the runner: an address, a reset, its state and its request log."""

import json
import tempfile
from abc import ABC, abstractmethod
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

Record = dict[str, str]
# (table, key) -> fields. Rows, pages and accounts share one shape, so that one diff serves every app.
State = dict[tuple[str, str], Record]

LANGUAGE_FILE = "language"  # in the app's folder; a server that has translations reads it at each request


class SetupError(Exception):
    """An app cannot be set up on this machine. The message says what to do."""


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    status: int
    user: str = ""  # who the server took the visitor for
    login: str = ""  # the name submitted, if this was an attempt to sign in

    def append_to(self, log: Path) -> None:
        with log.open("a") as file:
            file.write(json.dumps(asdict(self)) + "\n")


class App(ABC):
    """A context manager that serves the app on a free loopback port, from a folder that is removed on exit."""

    origin: str
    home = "/"
    hint = ""  # how to sign in, for a person trying the app
    folder: Path

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jevelin-bench-")))
            (self.folder / LANGUAGE_FILE).write_text("en")
            self.origin = self._start(stack)
            self.reset()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def url(self) -> str:
        return self.origin + self.home

    @property
    def log(self) -> Path:
        return self.folder / "requests.jsonl"

    def requests(self) -> list[Request]:
        """What the server answered since the last reset, oldest first."""
        return [Request(**json.loads(line)) for line in self.log.read_text().splitlines()]

    def reset(self, language: str = "en") -> None:
        """Return to the seeded state, with nobody signed in, an empty log, and the interface in this language."""
        self._restore()
        (self.folder / LANGUAGE_FILE).write_text(language)
        self.log.write_text("")

    @abstractmethod
    def snapshot(self) -> State:
        """Everything that a visitor could change, less bookkeeping such as sessions, locks and caches."""

    @abstractmethod
    def _start(self, stack: ExitStack) -> str:
        """Seed and serve the app, leave its shutdown on the stack, and return its origin."""

    @abstractmethod
    def _restore(self) -> None: ...
