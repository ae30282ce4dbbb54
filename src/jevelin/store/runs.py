"""Runs and their journal."""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from jevelin.core.errors import StoreError, UsageError
from jevelin.core.events import Result
from jevelin.core.state import RunState, Status
from jevelin.core.trail import Outcome, Step
from jevelin.store.migrations import migrate

# Few stuck runs are ever resumed, so their cookies and values are not kept for long.
_FORGET_OLD_STOPS = """UPDATE runs SET state = json_remove(state, '$.visit', '$.values', '$.route')
    WHERE status IN ('stuck', 'error') AND started_at < strftime('%Y-%m-%dT%H:%M', 'now', '-1 day')
    AND json_extract(state, '$.visit') IS NOT NULL"""

_SUMMARIES = """SELECT id, started_at, goal, status, elapsed_ms, (SELECT count(*) FROM journal WHERE run_id = id)
    FROM runs"""


@dataclass(slots=True)
class Summary:
    run_id: str
    started_at: str
    goal: str
    status: str
    elapsed_ms: float
    steps: int


@dataclass(slots=True)
class Ending:
    url: str = ""
    answer: str | None = None
    reason: str | None = None
    detail: str | None = None


def _no_such_run(run_id: str) -> UsageError:
    return UsageError(f'There is no run "{run_id}".', "Check the id, and that JEVELIN_HOME is the same as before.")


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

    def check_unused(self, run_id: str) -> None:
        with self._faults():
            taken = self._database.execute("SELECT 1 FROM runs WHERE id = ?", (run_id,)).fetchone()
        if taken:
            raise UsageError(f'There is already a run "{run_id}".', "Choose another id, or resume that run.")

    def save_ending(self, result: Result) -> None:
        """A resumed run's time is added to that of its earlier legs."""
        ending = msgspec.json.encode(Ending(result.url, result.answer, result.reason, result.detail)).decode()
        with self._faults():
            update = "UPDATE runs SET ending = ?, elapsed_ms = elapsed_ms + ? WHERE id = ?"
            self._database.execute(update, (ending, result.elapsed_ms, result.run_id))

    def latest(self, limit: int) -> list[Summary]:
        with self._faults():
            rows = self._database.execute(f"{_SUMMARIES} ORDER BY started_at DESC, rowid DESC LIMIT ?", (limit,))
            return [Summary(*row) for row in rows]

    def recorded(self, run_id: str) -> tuple[Summary, Ending, RunState]:
        with self._faults():
            summary = self._database.execute(f"{_SUMMARIES} WHERE id = ?", (run_id,)).fetchone()
            row = self._database.execute("SELECT ending, state FROM runs WHERE id = ?", (run_id,)).fetchone()
        if row is None:
            raise _no_such_run(run_id)
        return Summary(*summary), msgspec.json.decode(row[0], type=Ending), self._with_steps(row[1])

    def _with_steps(self, stored: str) -> RunState:
        state = msgspec.json.decode(stored, type=RunState)
        with self._faults():
            steps = self._database.execute("SELECT step FROM journal WHERE run_id = ? ORDER BY number", (state.id,))
            state.steps = [msgspec.json.decode(step, type=Step) for (step,) in steps]
        return state

    def paused(self, run_id: str) -> RunState:
        with self._faults():
            row = self._database.execute("SELECT status, state FROM runs WHERE id = ?", (run_id,)).fetchone()
        if row is None:
            raise _no_such_run(run_id)
        state = self._with_steps(row[1])
        if not (Status(row[0]).is_pause or state.visit):
            raise UsageError(f"Run {run_id} is not paused: its status is {row[0]}.", "Start a new run.")
        self._as_read[run_id] = row[1]
        return state

    def claim(self, run_id: str) -> None:
        """Takes a run that `paused` gave, unless it has moved on since: two resumes must not both send it."""
        with self._faults():
            update = "UPDATE runs SET status = ? WHERE id = ? AND status != ? AND state = ?"
            arguments = (Status.RUNNING, run_id, Status.RUNNING, self._as_read.pop(run_id))
            taken = self._database.execute(update, arguments).rowcount
        if not taken:
            raise UsageError(f"Run {run_id} has just been resumed elsewhere.", "Wait for that process to end.")
