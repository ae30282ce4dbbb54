"""`python -m bench.miniwob`: exits 1 on any false done, and 2 if it could not run."""

import argparse
import json
import signal
import sys
from collections.abc import Sequence
from dataclasses import asdict
from fnmatch import fnmatch
from itertools import groupby
from pathlib import Path
from statistics import mean

from bench.apps.base import SetupError
from bench.miniwob import site
from bench.miniwob.realistic import REALISTIC
from bench.miniwob.runner import Outcome, play

_ROW = "{:<30} {:>8} {:>5} {:>12} {:>11}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.miniwob", description="Run MiniWoB++.")
    parser.add_argument("--realistic", action="store_true", help="only the tasks that resemble real pages")
    parser.add_argument("--only", metavar="TASK", nargs="+", action="extend", help="only these tasks; * is a wildcard")
    parser.add_argument("--episodes", metavar="N", type=int, default=3, help="episodes of each task (default: 3)")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="the first episode's seed (default: 0)")
    parser.add_argument("--timeout", metavar="S", type=float, default=10, help="seconds an episode (default: 10)")
    parser.add_argument("--save", metavar="FILE", type=Path, help="write each episode's goal, reward and steps as JSON")
    options = parser.parse_args()
    if options.episodes < 1 or options.timeout <= 0:
        parser.error("--episodes and --timeout must be more than 0")
    if options.save and not options.save.parent.is_dir():
        parser.error(f"no such folder: {options.save.parent}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the browser stops too
    try:
        tasks = [task for task in site.tasks() if task in REALISTIC or not options.realistic]
        patterns = options.only or ["*"]
        if unknown := [pattern for pattern in patterns if not any(fnmatch(task, pattern) for task in tasks)]:
            parser.error(f"no such task among those chosen: {', '.join(unknown)}")
        episodes = [
            site.Episode(task, options.seed + number)
            for task in tasks
            if any(fnmatch(task, pattern) for pattern in patterns)
            for number in range(options.episodes)
        ]
        return _run(episodes, options.timeout, options.save)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _run(episodes: Sequence[site.Episode], timeout: float, save: Path | None) -> int:
    print(_ROW.format("* resembles a real page", "passed", "", "mean reward", "false done"), flush=True)
    outcomes: list[Outcome] = []
    for task, own in groupby(episodes, lambda episode: episode.task):
        played = list(play(list(own), timeout))
        outcomes += played
        print(_row(f"{task} *" if task in REALISTIC else task, played), flush=True)
        if save:  # after each task, so that an interrupted run keeps what it had
            entries = [{"passed": each.passed, "false_done": each.false_done, **asdict(each)} for each in outcomes]
            save.write_text(json.dumps(entries, indent=1, ensure_ascii=False) + "\n")
    print()
    for name, group in ("all", outcomes), ("like real pages", [each for each in outcomes if each.task in REALISTIC]):
        if group:
            print(_row(f"{name}: {len({each.task for each in group})} tasks", group))
    return int(any(outcome.false_done for outcome in outcomes))


def _row(name: str, outcomes: Sequence[Outcome]) -> str:
    passed = sum(outcome.passed for outcome in outcomes)
    reward = mean(outcome.reward for outcome in outcomes)
    false_done = sum(outcome.false_done for outcome in outcomes)
    return _ROW.format(name, f"{passed}/{len(outcomes)}", f"{passed / len(outcomes):.0%}", f"{reward:.2f}", false_done)


if __name__ == "__main__":
    sys.exit(main())
