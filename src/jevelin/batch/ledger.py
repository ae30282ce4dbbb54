"""The account of a batch: which rows have ended, and which may have been sent. It outlasts any crash.

A row is known by a digest of what it asks for, so the file may be sorted or added to between two runs.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any

from jevelin.api import Status, UsageError
from jevelin.batch.table import Row
from jevelin.owner_only import make_file

VERSION = 1
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE IF NOT EXISTS rows (
        key TEXT PRIMARY KEY,
        line INTEGER NOT NULL,
        state TEXT NOT NULL,
        refused INTEGER NOT NULL DEFAULT 0,
        result TEXT
    );
    PRAGMA user_version = {VERSION};
    COMMIT;
    CREATE TEMP TABLE given (number INTEGER PRIMARY KEY, key TEXT UNIQUE, line INTEGER, cells, fault);
    CREATE TEMP TABLE seen (digest TEXT PRIMARY KEY, times INTEGER);
"""


class State(StrEnum):
    WAITING = "waiting"
    SENDING = "sending"
    """Something is about to go out, or has, and no result is known."""
    FINAL = "final"
    UNSENT = "unsent"
    """It ended with nothing sent, so the next run tries it again."""


class Entry(Row):
    def __init__(self, number: int, key: str, line: int, cells: str, fault: str) -> None:
        super().__init__(line, json.loads(cells), fault)
        self.number, self.key = number, key


class Ledger:
    def __init__(self, path: Path) -> None:
        self.path = path
        make_file(path)
        self._database = database = sqlite3.connect(path, isolation_level=None, timeout=0)
        try:
            # The lock is held until the process ends, however it ends.
            database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"
            )
            if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise UsageError(f"{path} was written by a newer jevelin.", "Upgrade, and run the batch again.")
            database.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            database.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UsageError("Another batch is writing these results.", "Let it end, or stop it.") from None
            advice = "Without it there is no telling which rows were sent. Check the site, then use another --out."
            raise UsageError(f"{path} cannot be read: {error}.", advice) from None

    def close(self) -> None:
        is_unused = not self._database.execute("SELECT 1 FROM rows LIMIT 1").fetchone()
        self._database.close()
        if is_unused:  # The file was refused. Left behind, this would vouch for whatever has the results' name.
            self.path.unlink(missing_ok=True)

    def take_in(self, rows: Iterable[Row], identity: Callable[[dict[str, str]], str]) -> int:
        """Holds the file's rows for this run alone, and says how many there are. Equal rows are told apart by count."""
        database, number = self._database, 0
        count = "INSERT INTO seen VALUES (?, 1) ON CONFLICT DO UPDATE SET times = times + 1 RETURNING times"
        with database:
            database.execute("BEGIN")
            for number, row in enumerate(rows, 1):
                digest = ("faulty" if row.fault else "") + identity(row.cells)
                ((times,),) = database.execute(count, (digest,)).fetchall()
                entry = (number, f"{digest}-{times}", row.line, json.dumps(row.cells), row.fault)
                database.execute("INSERT INTO given VALUES (?, ?, ?, ?, ?)", entry)
            self._refuse_changed_rows()
            database.execute("DELETE FROM rows WHERE state = ?", (State.UNSENT,))
            database.execute(
                "INSERT OR IGNORE INTO rows (key, line, state) SELECT key, line, ? FROM given", (State.WAITING,)
            )
        return number

    def _refuse_changed_rows(self) -> None:
        """A row that was sent and then edited would look like a new one."""
        gone = self._database.execute(
            "SELECT min(line) FROM rows WHERE state IN (?, ?) AND NOT refused AND key NOT IN (SELECT key FROM given)",
            (State.SENDING, State.FINAL),
        ).fetchone()[0]
        new = self._database.execute("SELECT min(line) FROM given WHERE key NOT IN (SELECT key FROM rows)").fetchone()[
            0
        ]
        if gone and new:
            message = f"These results are of other rows: what ran from line {gone} is no longer asked for as it was."
            advice = "Put the file and the options back to carry on, or give another --out to run every row anew."
            raise UsageError(message, advice)

    def _entries(self, state: State) -> Iterator[Entry]:
        query = "SELECT number, given.key, given.line, cells, fault FROM given CROSS JOIN rows USING (key)"
        number = 0
        while row := self._database.execute(
            f"{query} WHERE number > ? AND state = ? ORDER BY number LIMIT 1", (number, state)
        ).fetchone():
            number = row[0]
            yield Entry(*row)

    def interrupted(self) -> Iterator[Entry]:
        return self._entries(State.SENDING)

    def waiting(self) -> Iterator[Entry]:
        return self._entries(State.WAITING)

    def note(self, entry: Entry, state: State, result: dict[str, Any] | None = None) -> None:
        # What the site turned down may be corrected and sent anew.
        refused = bool(result and result["status"] == Status.BLOCKED)
        row = (entry.key, entry.line, state, refused, result and json.dumps(result))
        self._database.execute("INSERT OR REPLACE INTO rows VALUES (?, ?, ?, ?, ?)", row)

    def results(self) -> Iterator[dict[str, Any]]:
        """In the order of the file, and numbered as it is now."""
        query = "SELECT number, given.line, result FROM given CROSS JOIN rows USING (key) WHERE result IS NOT NULL"
        for number, line, result in self._database.execute(f"{query} ORDER BY number"):
            yield json.loads(result) | {"row": number, "line": line}
