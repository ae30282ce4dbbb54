"""Run a goal through the real CLI, as a user would, and judge it."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bench.apps import APPS
from bench.apps.base import App
from bench.goal import Goal, Run
from bench.judge import Verdict, judge

HANG_LIMIT_S = 180  # the CLI stops itself at 60 s; the rest is room for a first download of the model


@dataclass(frozen=True)
class Outcome:
    goal: Goal
    result: Mapping[str, Any]
    verdict: Verdict


def run_goals(goals: Sequence[Goal]) -> Iterator[Outcome]:
    """One app and one goal at a time, so that runs do not disturb each other's timings."""
    for name, start in APPS.items():
        if own := [goal for goal in goals if goal.app == name]:
            with start() as app:
                yield from (run_goal(goal, app) for goal in own)


def run_goal(goal: Goal, app: App) -> Outcome:
    app.reset(goal.page_language)
    before = app.snapshot()
    result = _call(_arguments(goal, app))
    return Outcome(goal, result, judge(goal, Run(result, app.origin, before, app.snapshot(), app.requests())))


def _arguments(goal: Goal, app: App) -> list[str]:
    command = [goal.text, "--url", app.origin + (goal.start or app.home)]
    for name, value in goal.values.items():
        command += ["--value", f"{name}={value}"]
    return [*command, *(["--yes"] if goal.yes else [])]


def _call(arguments: Sequence[str]) -> Mapping[str, Any]:
    """The result of `jevelin run`. A crash or a hang, unlike its own `error`, gets the status `no_result`."""
    with (
        tempfile.TemporaryDirectory(prefix="jevelin-home-", ignore_cleanup_errors=True) as home,
        subprocess.Popen(
            [sys.executable, "-m", "jevelin", "run", *arguments, "--json"],
            env={**os.environ, "JEVELIN_HOME": home},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,  # no terminal to ask at, and one group to stop along with its browser
        ) as child,
    ):
        try:
            stdout, stderr = child.communicate(timeout=HANG_LIMIT_S)
        except subprocess.TimeoutExpired:
            return {"status": "no_result", "reason": f"still running after {HANG_LIMIT_S} s"}
        finally:
            if child.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(child.pid, signal.SIGKILL)
    with suppress(json.JSONDecodeError):
        if isinstance(result := json.loads(stdout), dict):
            return result
    last_line = (stderr.strip() or stdout.strip()).rpartition("\n")[2]
    return {"status": "no_result", "reason": f"exit code {child.returncode}: {last_line}", "stderr": stderr[-4000:]}
