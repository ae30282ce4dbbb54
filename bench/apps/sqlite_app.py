"""Apps that a child process seeds and serves from one SQLite file."""

import sqlite3
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from bench.apps.base import App, State
from bench.apps.process import free_port, serving

_BOOKKEEPING = {"id", "last_login"}


class SqliteApp(App):
    server: str  # the module that seeds the database, then serves on the port given
    queries: Mapping[str, str]  # by table of the state; the column `id` is the key
    database = "live.sqlite3"

    def snapshot(self) -> State:
        state: State = {}
        with closing(sqlite3.connect(self.folder / self.database)) as database:
            for table, query in self.queries.items():
                rows = database.execute(query)
                columns = [column[0] for column in rows.description]
                for row in rows:
                    state[table, str(row[columns.index("id")])] = {
                        column: "" if value is None else str(value)
                        for column, value in zip(columns, row, strict=True)
                        if column not in _BOOKKEEPING and not column.endswith("_id")
                    }
        return state

    @abstractmethod
    def _python(self) -> str:
        """An interpreter that can import the app."""

    def _environment(self) -> dict[str, str]:
        return {"BENCH_FOLDER": str(self.folder), "PYTHONPATH": str(Path(__file__).parents[2])}

    def _start(self, stack: ExitStack) -> str:
        python = self._python()  # may take a while, so before a port is picked
        port = free_port()
        command = [python, "-m", self.server, str(port)]
        origin = stack.enter_context(serving(command, port, self._environment(), self.folder / "server.log"))
        self._copy(self.database, "seed.sqlite3")
        return origin

    def _restore(self) -> None:
        self._copy("seed.sqlite3", self.database)

    def _copy(self, source: str, target: str) -> None:
        # SQLite's backup takes the locks that a file copy under a running server would not.
        with (
            closing(sqlite3.connect(self.folder / source)) as old,
            closing(sqlite3.connect(self.folder / target)) as new,
        ):
            old.backup(new)


class DjangoApp(SqliteApp):
    server = "bench.apps.django_site.serve"
    package: str  # holds the site's `settings`, `urls` and `seed`

    def _environment(self) -> dict[str, str]:
        return {**super()._environment(), "DJANGO_SETTINGS_MODULE": f"{self.package}.settings"}
