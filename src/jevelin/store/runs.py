"""Runs and their journal."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import msgspec

from jevelin.core.errors import StoreError, UsageError
from jevelin.core.state import RunState, Status
from jevelin.core.trail import Outcome, Step
from jevelin.store.migrations import migrate

# Few stuck runs are ever resumed, so their cookies and values are not kept for long.
_FORGET_OLD_STOPS = """UPDATE runs SET state = json_set(state, '$.visit', NULL, '$.values', json('[]'))
    WHERE status IN ('stuck', 'error') AND started_at < strftime('%Y-%m-%dT%H:%M', 'now', '-1 day')
    AND json_extract(state, '$.visit') IS NOT NULL"""


class RunStore:
    def __init__(self, home: Path) -> None:
        self._path = home / "jevelin.db"
        self._as_read: dict[str, str] = {}
        with self._faults():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
            self._database = sqlite3.connect(self._path, isolation_level=None, timeout=10)
            # A paused run's cookies must really be gone once it has been resumed.
            self._database.execute("PRAGMA secure_delete = ON")
            self._database.execute("PRAGMA synchronous = NORMAL")
            self._use_wal()
            migrate(self._database)
            self._database.execute(_FORGET_OLD_STOPS)

    def _use_wal(self) -> None:
        # SQLite does not wait for this lock, and whoever holds it is making the same lasting change.
        with contextlib.suppress(sqlite3.OperationalError):
            self._database.execute("PRAGMA journal_mode = WAL")

    @contextlib.contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            advice = "Check the disk and the file, or set JEVELIN_HOME to another folder."
            raise StoreError(f"{self._path} cannot be used: {error}.", advice) from error

    def close(self) -> None:
        self._database.close()

    def save_run(self, state: RunState) -> None:
        with self._faults():
            self._database.execute(
                "INSERT INTO runs (id, goal, status, state) VALUES (?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE"
                " SET goal = excluded.goal, status = excluded.status, state = excluded.state",
                (state.id, state.goal, state.status, msgspec.json.encode(state).decode()),
            )

    def save_step(self, run_id: str, step: Step) -> None:
        # Only the note that a commitment is about to happen has to outlast a power cut.
        durable = step.commits and step.outcome is Outcome.UNCERTAIN
        with self._faults():
            if durable:
                self._database.execute("PRAGMA synchronous = FULL")
            self._database.execute(
                "INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?)",
                (run_id, step.number, step.outcome, msgspec.json.encode(step).decode()),
            )
            if durable:
                self._database.execute("PRAGMA synchronous = NORMAL")

    def paused(self, run_id: str) -> RunState:
        with self._faults():
            row = self._database.execute("SELECT status, state FROM runs WHERE id = ?", (run_id,)).fetchone()
            steps = self._database.execute(
                "SELECT step FROM journal WHERE run_id = ? ORDER BY number", (run_id,)
            ).fetchall()
        if row is None:
            raise UsageError(
                f'There is no run "{run_id}".', "Check the id, and that JEVELIN_HOME is the same as before."
            )
        state = msgspec.json.decode(row[1], type=RunState)
        if not (Status(row[0]).is_pause or state.visit):
            raise UsageError(f"Run {run_id} is not paused: its status is {row[0]}.", "Start a new run.")
        self._as_read[run_id] = row[1]
        state.steps = [msgspec.json.decode(step, type=Step) for (step,) in steps]
        return state

    def claim(self, run_id: str) -> None:
        """Takes a run that `paused` gave, unless it has moved on since: two resumes must not both send it."""
        with self._faults():
            update = "UPDATE runs SET status = ? WHERE id = ? AND status != ? AND state = ?"
            arguments = (Status.RUNNING, run_id, Status.RUNNING, self._as_read.pop(run_id))
            taken = self._database.execute(update, arguments).rowcount
        if not taken:
            raise UsageError(f"Run {run_id} has just been resumed elsewhere.", "Wait for that process to end.")
