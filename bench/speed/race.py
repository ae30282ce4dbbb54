"""The headline: six tasks beside jev-ra. The race's harness is not in this repository."""

import importlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.table import Table, target

_CLOCKS = {"elapsed_ms": ("A run, by its own clock", 5), "wall_ms": ("A run, as a whole process", 3.5)}


def harness(folder: Path) -> Any:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    return importlib.import_module("race")


def measure(race: Any, runs: int = 3) -> Table:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-B", race.__file__, "--runs", str(runs), "--save", f"{folder}/race.json"]
        if (ended := subprocess.run(command, capture_output=True, text=True)).returncode:
            raise RuntimeError(ended.stdout + ended.stderr)
        results = json.loads(Path(folder, "race.json").read_text())
    columns = [(name, clock) for clock in _CLOCKS for name in (race.BASELINE, "jevelin")]
    table = Table(["Task", "jev-ra", "jevelin", "jev-ra, whole process", "jevelin, whole process"])
    for task, contenders in results.items():
        table.add(task, *(race.middle(contenders[name], clock) for name, clock in columns))
    means = {column: race.overall(results, *column) for column in columns}
    table.add("Geometric mean", *means.values())
    ratios, verdicts = [], []
    for clock, (work, least) in _CLOCKS.items():
        ratio = table.leads[f"{work} (jev-ra)"] = means[race.BASELINE, clock] / means["jevelin", clock]
        ratios += ["", f"**{ratio:.1f}**"]
        verdicts += ["", target(str(least), ratio >= least)]
    table.add("Ratio", *ratios)
    table.add("Target", *verdicts)
    return table
