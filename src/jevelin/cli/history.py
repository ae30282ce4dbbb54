"""`jevelin runs`, `trace` and `profile`."""

import json as jsonlib
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from jevelin.cli.options import Flag, Json

RunId = Annotated[str | None, Parameter(help="As `jevelin runs` lists it (default: the latest run).")]
_SLOWEST = 5
_BAR = 30


def runs(
    *, limit: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=10**9))] = 20, json: Json = False
) -> int:
    """List the latest runs.

    Parameters
    ----------
    limit
        How many.
    """
    from jevelin.api.history import list_runs
    from jevelin.cli.display import say

    found = list_runs(limit)
    if json:
        print(jsonlib.dumps({"runs": list(map(asdict, found))}))
        return 0
    width = max((len(run.run_id) for run in found), default=0)
    say(
        f"{'run':<{width}}  {'started':<16}  {'status':<14} steps    time  goal" if found else "There are no runs yet.",
        "dim",
    )
    for run in found:
        started = datetime.fromisoformat(run.started_at).astimezone()
        time = f"{run.elapsed_ms / 1000:.1f} s" if run.elapsed_ms else ""
        which = f"{run.run_id:<{width}}  {started:%Y-%m-%d %H:%M}"
        say(f"{which}  {run.status:<14} {run.steps:>5} {time:>7}  {run.goal[:80]}")
    return 0


def trace(run_id: RunId = None, /, *, html: Flag = False, out: Path | None = None, json: Json = False) -> int:
    """Show each step of a run, and what came of it.

    Parameters
    ----------
    html
        As one HTML page with a timeline.
    out
        Write to this file. One that ends in .html implies --html.
    """
    from jevelin.api import UsageError
    from jevelin.api.history import trace_of
    from jevelin.cli.display import printable, without_codes
    from jevelin.cli.trace_page import page_of
    from jevelin.owner_only import make_file

    found = trace_of(run_id)
    if html or (out and out.suffix.lower() in (".html", ".htm")):
        text = page_of(found)
    else:
        text = (
            jsonlib.dumps(found.to_dict())
            if json
            else "\n".join(map(without_codes if out else printable, found.lines()))
        )
    try:
        make_file(out).write_text(text + "\n", encoding="utf-8", errors="replace") if out else print(text)
    except OSError as error:
        raise UsageError(f"The output cannot be written: {error}.", "Choose another file with --out.") from None
    return 0


def profile(run_id: RunId = None, /, *, json: Json = False) -> int:
    """Show where a run's time went."""
    from jevelin.api.history import total_ms, trace_of
    from jevelin.cli.display import say

    found = trace_of(run_id)
    run_id = found.summary.run_id
    slowest, total = sorted(found.steps, key=total_ms, reverse=True)[:_SLOWEST], sum(found.profile.values())
    if json:
        told = {"run_id": run_id, "total_ms": round(total, 1), "phases": found.profile, "usage": asdict(found.usage)}
        print(jsonlib.dumps(told | {"slowest": list(map(asdict, slowest))}))
        return 0
    say(f"run {run_id}: {found.summary.status}, {len(found.steps)} steps in {total:.0f} ms", "bold")
    for phase, ms in found.profile.items():
        share = ms / (total or 1)
        say(f"  {phase:<24} {ms:>7.0f} ms {share:>4.0%}  {'#' * round(share * _BAR)}")
    if (usage := found.usage).requests:
        say(f"  of deciding, {usage.requests} remote requests: p50 {usage.p50_ms:.0f} ms, p95 {usage.p95_ms:.0f} ms")
    if slowest:
        say("slowest steps   decide     act  settle", "bold")
    for step in slowest:
        say(f"  {step.number:<11} {step.decide_ms:>8.0f}{step.act_ms:>8.0f}{step.settle_ms:>8.0f}  {step.description}")
    return 0
