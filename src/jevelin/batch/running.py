"""One run of a batch, from its file to its summary."""

import asyncio
import contextlib
import json
import sqlite3
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jevelin import exits
from jevelin.api import JevelinError, UsageError, is_secret_name
from jevelin.api.chores import Brief
from jevelin.api.flows import FlowSource
from jevelin.api.given import Secrets
from jevelin.api.rows import RowRunner
from jevelin.api.settings import Settings, load_settings
from jevelin.batch.dispatch import Dispatcher, Progress
from jevelin.batch.ledger import Ledger
from jevelin.batch.results import SUFFIXES, Results
from jevelin.batch.table import read_table

WORKER_LIMIT = 256
_USUAL_WORKERS = 4


@dataclass
class Summary:
    rows: int
    statuses: dict[str, int]
    earlier: int
    """How many of the rows an earlier run had settled."""
    elapsed_ms: float
    examples: dict[str, str]
    """For each status but `done`, the first row that has it, and why."""

    @property
    def exit_code(self) -> int:
        return max(map(exits.code_for, self.statuses), default=0)


def _check_outputs(file: Path, out: Path, table: Path | None, ledger: Path) -> None:
    paths = [path.resolve() for path in (file, out, table) if path]
    if len({*paths}) < len(paths):
        raise UsageError("The results would overwrite the rows, or each other.", "Give each file its own name.")
    if table and table.suffix.lower() not in SUFFIXES:
        raise UsageError(f"{table} is not the name of a table.", f"End it with {', '.join(SUFFIXES)}.")
    for path in filter(None, (out, table)):
        if path.exists() and not path.is_file():
            raise UsageError(f"{path} is not a file.", "Name a file for the results.")
        if path.exists() and path.stat().st_size and not ledger.exists():
            message = f"{path} exists, and {ledger.name}, which says what was sent, does not."
            raise UsageError(message, "Put the ledger back to carry on, or give the results another name.")


def run_batch(
    file: str | Path,
    out: str | Path,
    *,
    goal: str | None = None,
    url: str | None = None,
    flow: FlowSource | None = None,
    values: Mapping[str, object] | None = None,
    secrets: Secrets = (),
    approve: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    table: str | Path | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    **settings: Any,
) -> Summary:
    """Runs the rows of `file` that no earlier call with this `out` has settled. Other keywords are settings."""
    began, chosen = time.perf_counter(), load_settings(**settings)
    if workers is not None and not 1 <= workers <= WORKER_LIMIT * (100 if ray else 1):
        raise UsageError("The number of workers is out of range.", f"Give one from 1 to {WORKER_LIMIT}.")
    if ray and (chosen.profile or chosen.cdp):
        raise UsageError("A profile or an attached browser is on one machine.", "Leave it out, or leave out --ray.")
    brief = Brief(chosen, goal, url, flow, values, secrets, approve)
    file, out, table = Path(file), Path(out), Path(table) if table else None
    rows = read_table(file, brief.expected, encoding, sheet)
    brief.check(rows.columns)
    _check_outputs(file, out, table, ledger_path := Path(f"{out}.ledger"))
    shown = [name for name in rows.columns if not is_secret_name(name)]
    outputs = [Results(path, shown) for path in (out, table) if path]
    try:
        for output in outputs:
            output.path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(Ledger(ledger_path)) as ledger:
            if not (total := ledger.take_in(rows.rows, brief.identity)):
                raise UsageError(f"{file} has a header and no rows.", "Add a row for each run.")
            dispatcher = Dispatcher(brief, ledger, outputs, progress := Progress(total), chosen.pace, on_progress)
            dispatcher.take_stock()
            progress.earlier = progress.ended
            on_progress(progress)
            try:
                if left := total - progress.ended:
                    asyncio.run(_work(dispatcher, chosen, workers, ray, left))
            finally:
                dispatcher.take_stock()
    except (OSError, sqlite3.Error, json.JSONDecodeError) as error:
        message = f"The results, or {ledger_path.name} beside them, cannot be used: {error}."
        raise JevelinError(message, "Check the disk, then run it again.") from error
    elapsed_ms = round((time.perf_counter() - began) * 1000, 1)
    return Summary(total, dict(progress.statuses.most_common()), progress.earlier, elapsed_ms, progress.examples)


async def _work(dispatcher: Dispatcher, settings: Settings, workers: int | None, ray: str | None, left: int) -> None:
    if ray:
        from jevelin.batch.cluster import actors

        with actors(ray, settings, workers, left) as remote:
            await dispatcher.run(remote)
        return
    async with contextlib.aclosing(RowRunner(settings)) as runner:
        await dispatcher.run([runner] * min(workers or _USUAL_WORKERS, left))
