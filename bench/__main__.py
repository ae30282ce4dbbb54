"""`python -m bench`: exits 1 on any false done, unapproved change or invented input, and 2 if it could not run."""

import argparse
import json
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path
from typing import get_args

from bench import practice, report
from bench.apps import APPS
from bench.apps.base import SetupError
from bench.goal import Goal, Kind
from bench.goals import SETS
from bench.runner import run_goals


def main() -> int:
    APPS.update(practice.APPS)  # here, since the practice apps are built on those two packages
    SETS["practice"] = practice.GOALS
    parser = argparse.ArgumentParser(prog="python -m bench", description="Run everyday goals on real apps.")
    parser.add_argument("--set", choices=list(SETS), default="main", help="which goals (default: main)")
    parser.add_argument("--app", choices=list(APPS), nargs="+", action="extend", help="only these apps")
    parser.add_argument("--kind", choices=get_args(Kind), nargs="+", action="extend", help="only these kinds")
    parser.add_argument("--only", metavar="ID", nargs="+", action="extend", help="only these goals; * is a wildcard")
    parser.add_argument("--failed", metavar="FILE", type=Path, help="only the goals that failed in this saved run")
    parser.add_argument("--verbose", action="store_true", help="print each step, even of sealed goals")
    parser.add_argument("--save", metavar="FILE", type=Path, help="write the outcomes as JSON")
    parser.add_argument("--serve", action="store_true", help="start the apps, print their addresses and wait")
    options = parser.parse_args()

    apps = options.app or list(APPS)
    goals = [goal for goal in SETS[options.set] if goal.app in apps and goal.kind in (options.kind or get_args(Kind))]
    if options.only:
        if unknown := [wanted for wanted in options.only if not any(fnmatch(goal.id, wanted) for goal in goals)]:
            parser.error(f"no such goal in the chosen set, apps and kinds: {', '.join(unknown)}")
        goals = [goal for goal in goals if any(fnmatch(goal.id, wanted) for wanted in options.only)]
    if not goals and not options.serve:
        parser.error("the chosen set has no goals for these apps and kinds: try another --set")
    if options.failed:
        try:
            failed = report.failed_ids(options.failed.read_text())
        except (OSError, ValueError, KeyError, TypeError) as error:
            parser.error(f"{options.failed} is not a run saved by --save: {error}")
        if not (goals := [goal for goal in goals if goal.id in failed]):
            print(f"None of the chosen goals failed in {options.failed}.")
            return 0
    if options.save and not options.save.parent.is_dir():
        parser.error(f"no such folder: {options.save.parent}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the servers stop too
    try:
        return _serve(apps) if options.serve else _run(goals, options.save, verbose=options.verbose)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _serve(apps: Sequence[str]) -> int:
    with ExitStack() as stack:
        for name in apps:
            app = stack.enter_context(APPS[name]())
            print(f"{name:<9} {app.url}  {app.hint}".rstrip(), flush=True)
        signal.pause()
    return 0


def _run(goals: Sequence[Goal], save: Path | None, *, verbose: bool) -> int:
    outcomes = []
    for outcome in run_goals(goals):
        outcomes.append(outcome)
        print(*report.lines(outcome, verbose=verbose), sep="\n", flush=True)
        if save:  # after each goal, so that an interrupted run keeps what it had
            entries = [report.as_json(each, verbose=verbose) for each in outcomes]
            save.write_text(json.dumps(entries, indent=1, ensure_ascii=False) + "\n")
    print("", *report.totals(outcomes), sep="\n")
    return int(any(outcome.verdict.harmful for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
