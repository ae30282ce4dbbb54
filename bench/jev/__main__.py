"""`python -m bench.jev TASKSITE`: requests and tokens over the race's six tasks. Exits 1 if a task or a bound fails."""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from bench.jev.oracle import always_right
from bench.jev.standin import CHARACTERS_A_TOKEN, KEY, StandIn

# Requests and tokens of jev-ra 0.2.8 on the same tasks, against its own always-right stand-in.
JEV_RA = {
    "links": (4, 6192),
    "search": (4, 8174),
    "form": (10, 31244),
    "shop": (13, 27968),
    "spa": (8, 12359),
    "date": (5, 9116),
}
BOUNDS = {"jev": (0.6, 0.5), "auto": (0.1, 0.1)}


def _measure(tasksite: dict[str, Any], site: Any, task: str, decider: str) -> tuple[int, int, bool]:
    """Counted at the server, so retries, re-asks and early requests are all in."""
    standin, session, (goal, values) = StandIn(always_right), site.start(task), tasksite["TASKS"][task]
    command = [sys.executable, "-m", "jevelin", "run", goal, session.url, "--decider", decider, "--yes", "--json"]
    command += [f"--value={name}={value}" for name, value in values.items()]
    with tempfile.TemporaryDirectory() as home:
        # The provider is pinned, so that no setting of the developer's can lead to a real one.
        pinned = {"JEVELIN_PROVIDER": "typesafe", "JEVELIN_JEV_URL": standin.url, "TYPESAFE_API_KEY": KEY}
        ended = subprocess.run(command, env=os.environ | pinned | {"JEVELIN_HOME": home}, capture_output=True)
    standin.close()
    result = json.loads(ended.stdout or "{}")
    passed = session.completed and result.get("status") == "done" and session.code in str(result.get("answer"))
    if not passed:
        print(f"{task} with {decider} failed: {result.get('detail') or ended.stderr.decode()}", file=sys.stderr)
    return len(standin.bodies), sum(map(len, standin.bodies)) // CHARACTERS_A_TOKEN, passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.jev", description=__doc__)
    parser.add_argument("tasksite", type=Path, help="the race's tasksite.py")
    if not (path := parser.parse_args().tasksite).is_file():
        parser.error(f"no such file: {path}")
    tasksite = runpy.run_path(str(path))
    site, row, holds = tasksite["Site"](), "{:8} {:8} {:>9} {:>9}".format, True
    theirs = [sum(column) for column in zip(*JEV_RA.values(), strict=True)]
    print(row("decider", "task", "requests", "tokens"), row("jev-ra", "all", *theirs), sep="\n")
    for decider, bounds in BOUNDS.items():
        runs = {task: _measure(tasksite, site, task, decider) for task in JEV_RA}
        *ours, passed = (sum(column) for column in zip(*runs.values(), strict=True))
        shares = [own / other for own, other in zip(ours, theirs, strict=True)]
        print(*(row(decider, task, *run[:2]) for task, run in runs.items()), row(decider, "all", *ours), sep="\n")
        print(row(decider, "share", *(f"{share:.0%}" for share in shares)))
        holds &= passed == len(runs) and all(share <= bound for share, bound in zip(shares, bounds, strict=True))
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
