"""Runs and their journal."""

import contextlib
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from jevelin.core.errors import StoreError, UsageError
from jevelin.core.runs import stops
from jevelin.core.runs.events import Result
from jevelin.core.runs.state import RunState, Status
from jevelin.core.steps.trail import Outcome, Step
from jevelin.owner_only import make_file
from jevelin.store.faults import decoding, explained
from jevelin.store.migrations import migrate
from jevelin.store.owners import has_ended, this_process

# Few stuck runs are ever resumed, so their cookies and values are not kept for long.
_FORGET_OLD_STOPS = """UPDATE runs SET state = json_remove(state, '$.visit', '$.values', '$.route')
    WHERE status IN ('stuck', 'error') AND started_at < strftime('%Y-%m-%dT%H:%M', 'now', '-1 day')
    AND iif(json_valid(state), json_extract(state, '$.visit'), NULL) IS NOT NULL"""

_SUMMARY = """id, started_at, goal, status, elapsed_ms, (SELECT count(*) FROM journal WHERE run_id = id),
    owner, iif(status = 'running', json_extract(state, '$.status'), NULL)"""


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


def _summary(*row: Any) -> Summary:
    """A run whose process has died is at the pause that it had not yet left, or else stuck."""
    summary, owner, last_saved = Summary(*row[:-2]), *row[-2:]
    datetime.fromisoformat(summary.started_at)  # Damage shows here, where it can be named.
    if Status(summary.status) is Status.RUNNING and has_ended(owner):
        summary.status = Status.STUCK.value if last_saved == Status.RUNNING else last_saved
    return summary


def _taken(run_id: str) -> UsageError:
    return UsageError(f"Run {run_id} is running elsewhere.", "Wait for that process to end.")


class RunStore:
    def __init__(self, home: Path) -> None:
        self._path, self._owner = home / "jevelin.db", this_process()
        self._as_read: dict[str, tuple[str, str, str]] = {}
        """The status, owner and state of each run that `paused` gave."""
        with self._faults():
            make_file(self._path)  # SQLite gives its log and its index the same mode.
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

    def _faults(self) -> contextlib.AbstractContextManager[None]:
        return explained(self._path)

    def close(self) -> None:
        self._database.close()

    def _write_own(self, statement: str, run_id: str, *arguments: object) -> None:
        """The statement's `?1` is the run and its `?2` this process, which it must find as the owner."""
        with self._faults():
            written = self._database.execute(statement, (run_id, self._owner, *arguments)).rowcount
        if not written:
            raise StoreError(f"Run {run_id} has been taken over or removed.", f"See `jevelin trace {run_id}`.")

    def save_run(self, state: RunState) -> None:
        self._write_own(
            "INSERT INTO runs (id, owner, goal, status, state) VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT (id) DO UPDATE SET goal = ?3, status = ?4, state = ?5, ending = '{}' WHERE owner = ?2",
            *(state.id, state.goal, state.status, msgspec.json.encode(state).decode()),
        )

    def save_step(self, run_id: str, step: Step) -> None:
        # Only the note that a commitment is about to happen has to outlast a power cut.
        durable = step.commits and step.outcome is Outcome.UNCERTAIN
        with self._faults():
            if durable:
                self._database.execute("PRAGMA synchronous = FULL")
            self._write_own(
                "INSERT OR REPLACE INTO journal SELECT id, ?3, ?4, ?5 FROM runs WHERE id = ?1 AND owner = ?2",
                *(run_id, step.number, step.outcome, msgspec.json.encode(step).decode()),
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
        with decoding(self._path):
            query = f"SELECT {_SUMMARY} FROM runs ORDER BY started_at DESC, rowid DESC LIMIT ?"
            return [_summary(*row) for row in self._database.execute(query, (limit,))]

    def recorded(self, run_id: str) -> tuple[Summary, Ending, RunState]:
        summary, ending, stored = self._read(run_id)
        state = self._with_steps(stored[-1])
        if summary.status == Status.STUCK and not ending.reason:
            cut = stops.safely_advised(stops.interrupted(), state)
            ending.reason, ending.detail = cut.reason, cut.detail
        return summary, ending, state

    def _read(self, run_id: str) -> tuple[Summary, Ending, tuple[str, str, str]]:
        with decoding(self._path):
            query = f"SELECT ending, status, owner, state, {_SUMMARY} FROM runs WHERE id = ?"
            if row := self._database.execute(query, (run_id,)).fetchone():
                return _summary(*row[4:]), msgspec.json.decode(row[0], type=Ending), row[1:4]
        raise UsageError(f'There is no run "{run_id}".', "Check the id, and that JEVELIN_HOME is the same as before.")

    def _with_steps(self, stored: str) -> RunState:
        with decoding(self._path):
            state = msgspec.json.decode(stored, type=RunState)
            steps = self._database.execute("SELECT step FROM journal WHERE run_id = ? ORDER BY number", (state.id,))
            state.steps = [msgspec.json.decode(step, type=Step) for (step,) in steps]
        return state

    def paused(self, run_id: str) -> RunState:
        summary, _, stored = self._read(run_id)
        state = self._with_steps(stored[-1])
        if summary.status == Status.RUNNING:
            raise _taken(run_id)
        if not (Status(summary.status).is_pause or state.visit):
            sent = f" {stops.may_have_sent(state.steps)}".rstrip()
            message = f"Run {run_id} is not paused: its status is {summary.status}.{sent}"
            raise UsageError(message, stops.CHECK_FIRST if sent else "Start a new run.")
        self._as_read[run_id] = stored
        return state

    def claim(self, run_id: str) -> None:
        """Takes a run that `paused` gave, unless it has moved on since: two resumes must not both send it.

        The pause stays as it was stored until the next `save_run`, which only the latest claimant can make.
        """
        with self._faults():
            update = "UPDATE runs SET status = ?, owner = ? WHERE id = ? AND status = ? AND owner = ? AND state = ?"
            arguments = (Status.RUNNING, self._owner, run_id, *self._as_read.pop(run_id))
            taken = self._database.execute(update, arguments).rowcount
        if not taken:
            raise _taken(run_id)
