"""Prints the tables of docs/performance.md. Exits with 1 if a target is missed, and 2 if a section could not run."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import msgspec

from bench import chat, repeats
from bench.mcp import rounds
from bench.speed import commands, delays, growth, panel, race, saved, steps
from bench.table import Table


def _soak(runs: int) -> Table:
    """In a process of its own, whose memory is only jevelin's."""
    printed = subprocess.run(
        [sys.executable, "-m", "bench.soak", "--runs", str(runs), "--json"], stdout=subprocess.PIPE
    )
    return msgspec.json.decode(printed.stdout, type=Table)


SECTIONS: dict[str, Callable[[argparse.Namespace], Table]] = {
    "race": lambda given: race.measure(race.harness(given.race), given.race_runs),
    "steps": lambda _: steps.measure(),
    "delays": lambda given: delays.measure(seed=given.seed),
    "mcp": lambda _: rounds.measure(),
    "commands": lambda _: commands.measure(),
    "chat": lambda _: chat.measure(),
    "extension": lambda _: panel.measure(),
    "replay": lambda given: repeats.time_replays(race.harness(given.race)),
    "batch": lambda given: repeats.time_batch(race.harness(given.race), given.rows),
    "growth": lambda _: growth.measure(),
    "soak": lambda given: _soak(given.soak_runs),
}
_NEED_THE_RACE = ("race", "replay", "batch")


def _measured(name: str, given: argparse.Namespace) -> Table | None:
    began, load = time.monotonic(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ |= {"JEVELIN_HOME": home, "JEVELIN_DECIDER": "embedded"}
        try:
            table = SECTIONS[name](given)
        except Exception:  # The other sections are still worth having.
            print(f"## {name} could not run\n\n{traceback.format_exc()}", file=sys.stderr)
            return None
    table.load = load
    print(f"## {name} ({time.monotonic() - began:.0f} s)\n\n{saved.as_markdown(table)}\n", flush=True)
    return table


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("--only", nargs="*", choices=list(SECTIONS), metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--race", type=Path, metavar="FOLDER", help=f"holds race.py; for {', '.join(_NEED_THE_RACE)}")
    parser.add_argument("--write", action="store_true", help="save the results, and put them into docs/performance.md")
    parser.add_argument("--race-runs", type=int, default=3, metavar="N", help="of each task (default: 3)")
    parser.add_argument("--soak-runs", type=int, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--rows", type=int, default=80, metavar="N", help="of the batch (default: 80)")
    parser.add_argument("--seed", type=int, default=0, help="of the random delays")
    given = parser.parse_args()
    names = (
        [name for name in SECTIONS if given.race or name not in _NEED_THE_RACE] if given.only is None else given.only
    )
    if set(names) & set(_NEED_THE_RACE) and not (given.race and (given.race / "race.py").is_file()):
        parser.error("--race must name the folder that holds race.py")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its browsers are stopped.
    results, code = saved.load(saved.RESULTS), 0
    for name in names:
        table = _measured(name, given)
        code = max(code, int(table.misses) if table else 2)
        if table and given.write:
            results.tables[name], results.machine = table, saved.this_machine()
            saved.save(results, saved.RESULTS)
    if given.write:
        saved.publish(results, list(SECTIONS))
    return code


if __name__ == "__main__":
    sys.exit(main())
