"""What a person sees in the terminal. Page text is always printed as text, never as markup or escape codes."""

import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from subprocess import list2cmdline
from typing import TYPE_CHECKING

from jevelin.api import Commitment, Decided, Event, Observed, Result, Status

if TYPE_CHECKING:
    from rich.console import Console

_COLOURS = {Status.DONE: "green", Status.ERROR: "red", Status.BLOCKED: "red"}
_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def without_codes(text: str) -> str:
    return _CONTROL_CODES.sub(" ", text)


def printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return without_codes(text).encode(encoding, "replace").decode(encoding)


def say(text: str, style: str = "", stderr: bool = False) -> None:
    console(stderr).print(printable(text), style=style)


@contextlib.contextmanager
def progress() -> Iterator[Callable[[Event], None]]:
    """One live line on a terminal, and nothing elsewhere."""
    if not sys.stderr.isatty():
        yield lambda event: None
        return
    from rich.text import Text

    def show(event: Event) -> None:
        if isinstance(event, Decided | Observed):
            doing = event.actions[0] if isinstance(event, Decided) else f"reading {event.title or event.url}"
            line = Text(printable(doing))
            line.truncate(console(True).width - 3, overflow="ellipsis")
            status.update(line)

    with console(True).status("starting") as status:
        yield show


def _rows_of(commitment: Commitment) -> list[str]:
    shown = [("action", commitment.action), ("goes to", commitment.sends_to), *commitment.values.items()]
    return [f"{name}: {text}" for name, text in shown]


def show_commitment(commitment: Commitment, again: bool) -> None:
    say(
        "The page has changed. This needs your approval again:" if again else "This needs your approval:",
        "bold yellow",
        True,
    )
    for row in _rows_of(commitment):
        say(f"  {row}", stderr=True)


def _runnable(next_step: str | None) -> str | None:
    """Run from a checkout, `jevelin` is not on the user's PATH, so a suggested command names it in full."""
    on_path = shutil.which("jevelin") and "UV_RUN_RECURSION_DEPTH" not in os.environ
    if on_path or not next_step or not next_step.startswith("jevelin "):
        return next_step
    script = Path(sys.executable).with_name("jevelin")
    command = [str(script)] if script.exists() else [sys.executable, "-m", "jevelin"]
    return (list2cmdline if os.name == "nt" else shlex.join)(command) + next_step.removeprefix("jevelin")


def show_result(result: Result) -> None:
    for step in result.steps:
        say(f"{step.number:>3}  {step.description}" + (f"  (not done: {step.problem})" if step.problem else ""), "dim")
    say(f"{result.status} in {result.elapsed_ms / 1000:.2f} s", f"bold {_COLOURS.get(result.status, 'yellow')}")
    rows = [("answer", result.answer), *(("evidence", quote) for quote in result.evidence)]
    rows += [("extracted", line) for line in result.extracted]
    rows += [("saved", download.path) for download in result.downloads]
    if (usage := result.usage).requests:
        latency = f"p50 {usage.p50_ms:.0f} ms, p95 {usage.p95_ms:.0f} ms"
        rows.append(("remote", f"{usage.requests} requests, {usage.tokens:,} tokens, ${usage.cost:.5f}, {latency}"))
    if result.resumable and not result.status.is_pause:
        rows.append(("resume", _runnable(f"jevelin run --resume {result.run_id}")))
    why = [("why", result.detail)]
    if result.commitment and result.reason == "commitment":  # The detail has room for only part of a long form.
        why = [("why", "This needs approval."), *(("", row) for row in _rows_of(result.commitment))]
    for name, text in [*rows, ("page", result.url), *why, ("next", _runnable(result.next_step))]:
        if text:
            say(f"  {name:<9} {text}", "bold" if name == "answer" else "")
