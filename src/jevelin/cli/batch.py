"""`jevelin batch`."""

import contextlib
import json as json_module
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from jevelin.batch import Progress, Summary, run_batch
from jevelin.cli import display
from jevelin.cli.options import (
    Allow,
    Decider,
    Headed,
    Json,
    LogLevel,
    Pairs,
    Secrets,
    Steps,
    Timeout,
    Yes,
    parse_values,
)

_LOG_SECONDS = 10
_ADVICE = {
    "needs_approval": "nothing was committed; run it again with --yes to go ahead",
    "needs_value": "give the missing values, and run it again",
    "uncertain": "may have been sent, and will not be repeated; check on the site",
}


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[Progress], None]]:
    """A bar on a terminal, and a line now and then in a log."""
    from rich import progress as bars

    columns = [bars.BarColumn(), bars.MofNCompleteColumn(), bars.TextColumn("{task.description}", markup=False)]
    began = logged = time.monotonic()
    is_live, has_warned = sys.stderr.isatty(), False

    def show(progress: Progress) -> None:
        nonlocal logged, has_warned
        if progress.ending and not has_warned:
            has_warned = True
            display.say("jevelin: Letting the rows under way end. Interrupt again to stop at once.", stderr=True)
        now, fresh = time.monotonic(), progress.ended - progress.earlier
        parts = [f"{count:,} {status}" for status, count in progress.statuses.most_common()]
        if fresh:
            parts.append(f"{timedelta(seconds=round((now - began) / fresh * (progress.total - progress.ended)))} left")
        bar.update(task, total=progress.total, completed=progress.ended, description=", ".join(parts))
        if not is_live and now - logged > _LOG_SECONDS:
            logged = now
            display.say(f"{progress.ended:,}/{progress.total:,}: {', '.join(parts)}", stderr=True)

    with bars.Progress(*columns, console=display.console(stderr=True), transient=True, disable=not is_live) as bar:
        task = bar.add_task("reading the file", total=None)
        yield show


def _show(summary: Summary, out: Path) -> None:
    earlier = f", {summary.earlier:,} of them from an earlier run" if summary.earlier else ""
    display.say(
        f"{summary.rows:,} row{'s' * (summary.rows != 1)} in {summary.elapsed_ms / 1000:.1f} s{earlier}", "bold"
    )
    for status, count in summary.statuses.items():
        advice = _ADVICE.get(status) or summary.examples.get(status, "")
        display.say(f"{count:>7,}  {status:<15} {advice}".rstrip(), "green" if status == "done" else "yellow")
    display.say(f"Results are in {out}")


def batch(
    file: Path,
    /,
    *,
    out: Path,
    goal: str | None = None,
    flow: str | None = None,
    url: str | None = None,
    value: Pairs = None,
    secret: Secrets = None,
    yes: Yes = False,
    workers: int | None = None,
    ray: str | None = None,
    table: Path | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    json: Json = False,
    pace: float | None = None,
    profile: str | None = None,
    cdp: str | None = None,
    headed: Headed = False,
    decider: Decider = None,
    steps: Steps = None,
    timeout: Timeout = None,
    allow: Allow = None,
    log_level: LogLevel = None,
) -> int:
    """Run a goal for each row of a table. Run it again with the same --out to carry on; no row is sent twice.

    Exits with 0 when every row is done, and otherwise with the highest code that `jevelin run` would give a row.

    Parameters
    ----------
    file
        CSV, TSV, XLSX or JSON Lines. The columns goal and url say what to do and where; any other is a value.
    out
        The results, one line a row, as JSON Lines.
    goal
        One goal for every row. {NAME} in it stands for that column.
    flow
        One flow for every row, by name or file.
    url
        The page to start from, for rows that have none. {NAME} in it stands for that column.
    value
        NAME=VALUE for every row that has none of its own.
    workers
        How many rows to run at once (default: 4, or one for each CPU of a Ray cluster).
    ray
        Run the rows on the Ray cluster at this address.
    table
        Also write the results to this .csv, .tsv or .xlsx file.
    sheet
        The workbook's sheet to read.
    encoding
        Of a text file that is not UTF-8, as in windows-1252.
    pace
        Seconds between two navigations to one host, over all workers (default: 1).
    profile
        Run all rows in this signed-in profile, instead of each in a clean browser context.
    cdp
        Run all rows in this running browser, with its logins.
    """
    try:
        with _progress() as show:
            summary = run_batch(
                file, out, goal=goal, url=url, flow=flow, values=parse_values(value or []), secrets=secret or [],
                approve=yes, workers=workers, ray=ray, table=table, sheet=sheet, encoding=encoding, on_progress=show,
                pace=pace, profile=profile, cdp=cdp, headed=headed or None, decider=decider, steps=steps,
                timeout=timeout, allow=allow, log_level=log_level,
            )  # fmt: skip
    except KeyboardInterrupt:
        display.say("jevelin: Stopped. Run the same command to carry on.", stderr=True)
        raise
    if json:
        print(json_module.dumps(asdict(summary)))
    else:
        _show(summary, out)
    return summary.exit_code
