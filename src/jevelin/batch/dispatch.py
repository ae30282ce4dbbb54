"""Hands rows to workers and keeps their account. Wherever a worker runs, it sends nothing without leave from here."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from jevelin.api import Flow, JevelinError, Status, UsageError
from jevelin.api.chores import Brief, Chore
from jevelin.api.rows import Ending, Gate, slow_down, wait_turn
from jevelin.batch.ledger import Entry, Ledger, State
from jevelin.batch.results import Results

UNCERTAIN = "uncertain"
_ATTEMPTS = 3
_LESSONS = 64
_WORKBOOK_SECONDS = 30.0
_CHECK_FIRST = "Check on the site whether it took effect. To send it anyway, put the row in a batch of its own."
_AGAIN = {
    Status.NEEDS_APPROVAL: "Run the batch again with --yes.",
    Status.NEEDS_VALUE: "Give the value in a column or with --value, and run the batch again.",
    Status.NEEDS_HUMAN: "Run the batch again with --headed, and pass the check.",
}


class Worker(Protocol):
    async def start(self) -> object:
        """Returns once it can take a row."""

    async def run(self, chore: Chore, taught: Flow | None, gate: Gate) -> Ending: ...


@dataclass
class Progress:
    total: int
    earlier: int = 0
    """Rows that an earlier run had settled."""
    statuses: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    ending: int = 0
    """Once it has been told to stop: the rows under way, which it lets end."""

    @property
    def ended(self) -> int:
        return self.statuses.total()


@dataclass
class _RowGate:
    ledger: Ledger
    entry: Entry
    pace: float
    has_sent: bool = False

    async def wait_turn(self, url: str) -> None:
        await wait_turn(url, self.pace)

    async def slow_down(self, url: str) -> None:
        slow_down(url)

    async def about_to_send(self) -> None:
        self.ledger.note(self.entry, State.SENDING)
        self.has_sent = True


def stopped(status: str, reason: str, detail: str, next_step: str) -> dict[str, Any]:
    nothing: dict[str, Any] = {"url": "", "answer": None, "evidence": [], "steps": [], "elapsed_ms": 0.0}
    return {"status": status, **nothing, "reason": reason, "detail": detail, "next_step": next_step}


class Dispatcher:
    def __init__(
        self,
        brief: Brief,
        ledger: Ledger,
        outputs: Sequence[Results],
        progress: Progress,
        pace: float,
        tell: Callable[[Progress], None],
    ) -> None:
        self._brief, self._ledger, self._outputs, self.progress = brief, ledger, outputs, progress
        self._pace, self._tell = pace, tell
        self._waiting = ledger.waiting()
        self._again: deque[tuple[Entry, int]] = deque()
        self._lessons: dict[tuple[str, str], Flow] = {}
        self._running, self._stopping = 0, False
        self._moved = asyncio.Condition()
        self._workbook_due = time.monotonic() + _WORKBOOK_SECONDS

    def take_stock(self) -> None:
        """Settles the rows that were cut off, and writes every file afresh."""
        for entry in self._ledger.interrupted():
            result = stopped(UNCERTAIN, "interrupted", "The batch stopped while this row was being sent.", _CHECK_FIRST)
            self._ledger.note(entry, State.FINAL, self._line(entry, result))
        for output in self._outputs:
            output.rewrite(self._ledger.results())
        self.progress.statuses, self.progress.examples = Counter(), {}
        for result in self._ledger.results():
            self.progress.statuses[result["status"]] += 1
            if "detail" in result:
                self.progress.examples.setdefault(result["status"], f"line {result['line']}: {result['detail']}")

    async def run(self, workers: Sequence[Worker]) -> None:
        """If cancelled, it lets the rows under way end, which keeps them from being uncertain."""
        tasks = [asyncio.create_task(self._work(worker)) for worker in workers]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self._stopping, self.progress.ending = True, self._running
            self._tell(self.progress)
            async with self._moved:
                await self._moved.wait_for(lambda: not self._running)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, worker: Worker) -> None:
        """Ends only when every row has: another worker's may yet come back."""
        while True:
            await worker.start()
            async with self._moved:
                while not (taken := self._next()):
                    if not self._running:
                        return
                    await self._moved.wait()
                self._running += 1
            try:
                await self._run_row(worker, *taken)
            finally:
                self._running -= 1
                async with self._moved:
                    self._moved.notify_all()

    def _next(self) -> tuple[Entry, int] | None:
        if self._stopping:
            return None
        if self._again:
            return self._again.popleft()
        return next(((entry, 1) for entry in self._waiting), None)

    async def _run_row(self, worker: Worker, entry: Entry, attempt: int) -> None:
        gate = _RowGate(self._ledger, entry, self._pace)
        try:
            if entry.fault:
                raise UsageError(entry.fault, "Correct the row, and run the batch again.")
            chore = self._brief.chore(entry.cells)
            lesson = chore.lesson
            ending = await worker.run(chore, self._lessons.get(lesson), gate)
        except Exception as error:  # One bad row never stops the others.
            ending = Ending(failure(error), committed=gate.has_sent)
        else:
            if ending.learned:
                self._learn(lesson, ending.learned)
        if ending.lost and not gate.has_sent and attempt < _ATTEMPTS:
            self._again.append((entry, attempt + 1))
        else:
            self._settle(entry, ending, gate.has_sent)

    def _learn(self, lesson: tuple[str, str], flow: Flow) -> None:
        self._lessons[lesson] = flow
        if len(self._lessons) > _LESSONS:
            del self._lessons[next(iter(self._lessons))]

    def _settle(self, entry: Entry, ending: Ending, has_sent: bool) -> None:
        result, status = ending.result, ending.result["status"]
        is_a_pause = status in _AGAIN and not ending.committed
        is_final = status == Status.DONE or (has_sent and not is_a_pause)
        if is_a_pause:
            result["next_step"] = _AGAIN[status]
        elif is_final and status != Status.DONE and result.get("reason") != "refused_by_site":
            result |= {"status": UNCERTAIN, "next_step": _CHECK_FIRST}
        line = self._line(entry, result, ending.concealed)
        self._ledger.note(entry, State.FINAL if is_final else State.UNSENT, line)
        for output in self._outputs:
            output.add(line)
        self._refresh_workbooks()
        self.progress.statuses[line["status"]] += 1
        self._tell(self.progress)

    def _refresh_workbooks(self) -> None:
        """Each is written whole, so the larger it grows, the less often."""
        if (began := time.monotonic()) > self._workbook_due:
            for output in self._outputs:
                if output.path.suffix.lower() == ".xlsx":
                    output.rewrite(self._ledger.results())
            self._workbook_due = time.monotonic() + max(_WORKBOOK_SECONDS, (time.monotonic() - began) * 50)

    def _line(self, entry: Entry, result: dict[str, Any], concealed: Sequence[str] = ()) -> dict[str, Any]:
        given = {name: text for name, text in self._brief.inputs(entry.cells).items() if name not in concealed}
        return {"row": entry.number, "line": entry.line, **result, "status": str(result["status"]), "input": given}


def failure(error: Exception) -> dict[str, Any]:
    if isinstance(error, JevelinError):
        reason = "invalid_row" if isinstance(error, UsageError) else error.reason
        return stopped(Status.ERROR, reason, error.message, error.next_step)
    # Its message could hold a secret.
    return stopped(
        Status.ERROR, "internal_error", type(error).__name__, "This is a fault in jevelin; please report it."
    )
