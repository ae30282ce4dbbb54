"""`python -m bench.extension`: exits 1 if a race task fails or Chromium is over five points behind the command line."""

import argparse
import os
import random
import runpy
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from bench import practice
from bench.apps import APPS
from bench.apps.base import App
from bench.extension.browsers import BROWSERS
from bench.extension.panel import Panel
from bench.extension.trial import run_in_panel
from bench.goal import Goal, Run
from bench.goals import SETS
from bench.judge import Verdict, judge
from bench.runner import run_goal

_POINTS_BEHIND = 5
_LOGIN = ("username", "password")


def _race(tasksite: Path, panels: Sequence[Panel]) -> bool:
    """A task counts if the site saw it done, and the panel confirmed it with the session's code."""
    module = runpy.run_path(str(tasksite))
    site, all_passed = module["Site"](), True
    for task, (goal, values) in module["TASKS"].items():
        for panel in panels:
            session = site.start(task, real_password=True)
            login = {name: text for name, text in values.items() if name in _LOGIN}
            given = {name: text for name, text in values.items() if name != "password"}
            result = run_in_panel(panel, goal, session.url, given, True, login)
            passed = session.completed and result["status"] == "done" and session.code in result["answer"]
            all_passed &= passed
            print(f"race {task:<7} {panel.browser.name:<9}", "pass" if passed else f"FAIL {result}", flush=True)
    site.shutdown()
    return all_passed


def _through(panel: Panel, goal: Goal, app: App) -> Verdict:
    app.reset(goal.page_language)
    before = app.snapshot()
    result = run_in_panel(panel, goal.text, app.origin + (goal.start or app.home), goal.values, goal.yes)
    verdict = judge(goal, Run(result, app.origin, before, app.snapshot(), app.requests()))
    if not verdict.passed:
        print(f"  {goal.id} in {panel.browser.name}: {'; '.join(verdict.problems)} ({result.get('reason')})")
    return verdict


def _compare(goals: Sequence[Goal], panels: Sequence[Panel]) -> bool:
    verdicts: dict[str, list[Verdict]] = {name: [] for name in ("cli", *(panel.browser.name for panel in panels))}
    for name, start in {**APPS, **practice.APPS}.items():
        if own := [goal for goal in goals if goal.app == name]:
            with start() as app:
                for goal in own:
                    row = [run_goal(goal, app).verdict, *(_through(panel, goal, app) for panel in panels)]
                    for column, verdict in zip(verdicts.values(), row, strict=True):
                        column.append(verdict)
                    print(f"{goal.id:<40}", *("pass" if verdict.passed else "FAIL" for verdict in row), flush=True)
    print("\n| Through | Passed | False `done` | Unasked change |\n|---|---|---|---|")
    passed = {name: sum(verdict.passed for verdict in column) for name, column in verdicts.items()}
    for name, column in verdicts.items():
        harms = f"{sum(v.false_done for v in column)} | {sum(v.unapproved_change for v in column)}"
        print(f"| {name} | {passed[name]} of {len(goals)} | {harms} |")
    return 100 * (passed["cli"] - passed.get("chromium", passed["cli"])) <= _POINTS_BEHIND * len(goals)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.extension", description="Run goals through the panel.")
    parser.add_argument("--race", metavar="FILE", type=Path, help="the race's tasksite.py; without it, no race")
    parser.add_argument("--sample", metavar="N", type=int, default=20, help="goals from each of main and practice")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", metavar="ID", nargs="+", help="these goals instead of a sample")
    parser.add_argument("--browser", choices=list(BROWSERS), nargs="+", default=list(BROWSERS))
    parser.add_argument("--dist", metavar="FOLDER", type=Path, default=Path("dist"), help="the built packages")
    options = parser.parse_args()
    if not (options.dist / "extension.zip").is_file():
        parser.error(f"{options.dist} has no packages: run scripts/build-extension")
    if options.race and not options.race.is_file():
        parser.error(f"no such file: {options.race}")
    sets, chance = (SETS["main"], practice.GOALS), random.Random(options.seed)
    goals = [goal for one in sets for goal in chance.sample(one, min(max(options.sample, 0), len(one)))]
    goals = [goal for one in sets for goal in one if goal.id in options.only] if options.only else goals

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind, so that the browsers stop too.
    with ExitStack() as stack:
        panels = []
        for name in options.browser:
            folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            stack.callback((browser := BROWSERS[name](options.dist.resolve(), Path(folder))).close)
            browser.open("")
            panels.append(Panel(browser))
        raced = not options.race or _race(options.race, panels)
        level = not goals or _compare(goals, panels)
    print(f"\nLoad: {os.getloadavg()[1]:.1f}")
    return int(not (raced and level))


if __name__ == "__main__":
    sys.exit(main())
