"""Times replays beside the race's scripted floor, and a batch of form rows beside one jev-ra process."""

import contextlib
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import psutil

from bench.table import Table, target

JEVELIN = [sys.executable, "-m", "jevelin"]
SAMPLE_SECONDS = 0.5
WARM_ROWS = 100
Contender = Callable[[str, str, dict[str, str]], dict[str, Any]]


def passed(race: Any, site: Any, task: str, contender: Contender, cdp: str) -> dict[str, Any]:
    run: dict[str, Any] = race.attempt(site, task, contender, cdp)
    if run["failure"]:
        raise RuntimeError(f"{task}: {run['failure']} ({run.get('status')} {run.get('detail', '')})")
    return run


def through_jevelin(race: Any, cdp: str, flow: str = "") -> Contender:
    def run(goal: str, url: str, values: dict[str, str]) -> dict[str, Any]:
        command = [*JEVELIN, *(["flow", "replay", flow] if flow else ["run", goal]), "--url", url, "--cdp", cdp]
        result, _ = race.run_json([*command, *race.value_flags(values), "--yes", "--json"], os.environ)
        if flow and {step["decider"] for step in result.get("steps", [])} != {"replay"}:
            raise RuntimeError(f"{flow} was not replayed as it was saved: {result}")
        return dict(result)

    return run


def time_replays(race: Any, runs: int = 3) -> Table:
    """Each has its own running Chromium, and they take turns.

    The floor's own clock starts with its tab open and a replay's does not, so the site's clock is given too.
    """
    clocks = ("elapsed_ms", "site_ms")
    site, table = race.Site(), Table(["Task", "Floor", "Replay", "Floor, by the site", "Replay, by the site"])
    ratios: dict[str, list[float]] = {clock: [] for clock in clocks}
    with race.chromium() as floor_cdp, race.chromium() as cdp:
        floor = race.jevelin([sys.executable, "-B", str(Path(race.__file__).with_name("floor.py"))], floor_cdp)
        passed(race, site, "links", floor, floor_cdp)
        for task in race.TASKS:
            run_id = passed(race, site, task, through_jevelin(race, cdp), cdp)["run_id"]
            subprocess.run([*JEVELIN, "flow", "save", task, run_id], check=True, stdout=subprocess.DEVNULL)
            turns = [(floor, floor_cdp), (through_jevelin(race, cdp, task), cdp)]
            rounds = [[passed(race, site, task, *turn) for turn in turns] for _ in range(runs)]
            cells = []
            for clock in clocks:
                scripted, replayed = (median(run[clock] for run in own) for own in zip(*rounds, strict=True))
                ratios[clock].append(replayed / scripted)
                cells += [scripted, replayed]
            table.add(task, *cells)
    own, by_site = (geometric_mean(ratios[clock]) for clock in clocks)
    table.add("Ratio, geometric mean", "", f"{own:.2f}", "", f"{by_site:.2f}")
    table.add("Target", "", target("1.3", own <= 1.3), "", target("1.3", by_site <= 1.3))
    return table


@dataclass
class Watch:
    """Samples a process and all that it has started."""

    process: psutil.Process
    cpu_seconds: float = 0.0
    memory: list[tuple[int, float, float]] = field(default_factory=list)
    """Rows ended, and the megabytes of the batch's own process and of its browser."""

    def sample(self, rows: int, with_memory: bool) -> None:
        cpu, sizes = 0.0, []
        with contextlib.suppress(psutil.Error):
            for process in [self.process, *self.process.children(recursive=True)]:
                with contextlib.suppress(psutil.Error):
                    cpu += sum(process.cpu_times()[:4])
                    sizes += [process.memory_full_info().pss / 1e6] if with_memory else []
        self.cpu_seconds = max(self.cpu_seconds, cpu)
        self.memory += [(rows, sizes[0], sum(sizes[1:]))] if len(sizes) > 1 else []


def _time_rows(race: Any, site: Any, folder: Path, rows: int, theirs: float) -> Table:
    goal, values = race.TASKS["form"]
    sessions = [site.start("form") for _ in range(rows)]
    with (folder / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["goal", "url", *values], *([goal, s.url, *values.values()] for s in sessions)])
    command = [*JEVELIN, "batch", "rows.csv", "--out", "out.jsonl", "--yes"]
    began, marks = time.perf_counter(), sorted({min(WARM_ROWS, rows // 2), rows // 2, rows * 95 // 100})
    process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    watch = Watch(process)
    while not psutil.wait_procs([process], SAMPLE_SECONDS)[0]:
        ended = sum(session.completed for session in sessions)
        is_due = bool(marks and ended >= marks[0])
        marks = marks[is_due:]
        watch.sample(ended, with_memory=is_due)
    seconds = time.perf_counter() - began
    lines = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    right = [s.completed and s.code in str(line["answer"]) for s, line in zip(sessions, lines, strict=True)]
    if not all(right):
        raise RuntimeError(f"{right.count(False)} rows failed, the first with {lines[right.index(False)]}")
    size = sum(file.stat().st_size for file in folder.glob("out.*")) / rows
    ours = rows / seconds * 60
    table = Table(["Measure", "Figure", "Target"], leads={"Batch: rows a minute (jev-ra)": ours / theirs})
    table.add(f"Rows a minute, over {rows:,} rows", ours, target("10 × jev-ra's", ours >= 10 * theirs))
    table.add("jev-ra's rows a minute", theirs, "")
    table.add("A row's processor time, with the browser's, ms", watch.cpu_seconds / rows * 1000, "")
    table.add("A row on disk, kB", size / 1000, "")
    for ended, own, browser in watch.memory:
        table.add(f"Memory (PSS) after {ended:,} rows, MB", f"{own:.0f}, and {browser:.0f} in the browser", "")
    return table


def _time_jev_ra(race: Any, site: Any, runs: int) -> float:
    """By its own clock, so that starting a process for each row is not held against it."""
    binaries = race.install_jev_ra()
    with race.chromium() as cdp, race.jev_ra_env(binaries, cdp) as env:
        race.raise_new_tabs(cdp)
        contender = race.jev_ra(binaries, env, race.Oracle())
        times = [passed(race, site, "form", contender, cdp)["elapsed_ms"] for _ in range(runs + 1)][1:]
    return float(60_000 / median(times))


def time_batch(race: Any, rows: int) -> Table:
    site = race.Site()
    with tempfile.TemporaryDirectory() as folder:
        return _time_rows(race, site, Path(folder), rows, _time_jev_ra(race, site, runs=2))
