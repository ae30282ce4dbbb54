"""Runs an Online-Mind2Web or WebVoyager task file, and writes what its judge reads. It scores nothing itself."""

import argparse
import json
import shutil
import signal
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench.endings import APART, DONE, STOPPED, ending_of
from bench.web import records
from bench.web.adapter import Episode, View
from bench.web.tasks import Task, read_tasks
from jevelin import Agent, UsageError


def _attempt(task: Task, out: Path, settings: dict[str, Any]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as downloads, Agent(downloads=downloads, **settings) as agent:
        episode = Episode(agent, task.goal, task.url)
        trail: records.Trail = [(None, view := episode.observe())]
        while not episode.has_ended:
            steps, view = episode.act(), _or_earlier(episode.observe(), view)
            trail += [(step, view) for step in steps]
    result, name = episode.result, records.folder_name(task)
    ending = ending_of(result)
    for part in ("judge", "apart"):  # An interrupted attempt may have left one.
        shutil.rmtree(out / part / name, ignore_errors=True)
    records.write(out / ("apart" if ending in APART else "judge") / name, task, trail, view, result)
    return {"id": task.id, "ending": ending, "result": result.to_dict()}


def _or_earlier(view: View, earlier: View) -> View:
    return view if view.screenshot else replace(view, screenshot=earlier.screenshot)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.web", description=__doc__)
    parser.add_argument("tasks", type=Path, help="the benchmark's own JSON or JSONL file")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="given again, it carries on")
    parser.add_argument("--only", nargs="+", metavar="ID")
    parser.add_argument("--steps", type=int, metavar="N", help="the most actions in a task")
    parser.add_argument("--timeout", type=float, metavar="S", help="the most seconds for a task")
    parser.add_argument("--headed", action="store_true", default=None)
    parser.add_argument("--cdp", metavar="ADDRESS", help="with this, tasks share the browser's cookies")
    given = parser.parse_args(arguments)
    try:
        tasks = read_tasks(given.tasks)
    except (OSError, ValueError) as error:
        parser.error(f"{given.tasks} cannot be read: {error}")
    if unknown := set(given.only or ()) - {task.id for task in tasks}:
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    (outcomes := given.out / "outcomes").mkdir(parents=True, exist_ok=True)
    settings, endings = {name: getattr(given, name) for name in ("steps", "timeout", "headed", "cdp")}, Counter[str]()
    for task in (task for task in tasks if not given.only or task.id in given.only):
        if not (file := outcomes / f"{task.id}.json").exists():
            try:
                file.with_suffix(".part").write_text(json.dumps(_attempt(task, given.out, settings), indent=1))
            except UsageError as error:
                parser.error(f"task {task.id}: {error}")
            file.with_suffix(".part").replace(file)
        outcome = json.loads(file.read_text())
        endings[outcome["ending"]] += 1
        print(f"{task.id}: {outcome['ending']} {outcome['result'].get('reason', '')}".rstrip(), flush=True)
    print(f"\nFor the judge, in {given.out / 'judge'}: {endings[DONE]} claimed as done, {endings[STOPPED]} stopped.")
    print(f"Counted apart, in {given.out / 'apart'}: {', '.join(f'{name} {endings[name]}' for name in APART)}.")
    return 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())
