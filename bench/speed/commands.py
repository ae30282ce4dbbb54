"""Whole commands, beside jev-ra's."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bench.mcp.browser import chromium
from bench.mcp.servers import jev_ra, private_environment
from bench.site import page, serving
from bench.table import Table, target

JEVELIN = str(Path(sys.executable).with_name("jevelin"))
_ROUNDS = 9
_PAGES = {"/": page("Harbour Inn", "<a href=/rooms>Rooms</a> <label>Name <input></label>"), "/rooms": page("Rooms")}


def _ms(command: list[str], env: dict[str, str], shows: str = "") -> float:
    began = time.perf_counter()
    ended = subprocess.run(command, env=env, cwd=env["HOME"], capture_output=True, text=True)
    took = (time.perf_counter() - began) * 1000
    assert ended.returncode == 0 and shows in ended.stdout, ended
    return took


def measure() -> Table:
    table, programs = Table(["Command", "jevelin", "jev-ra", "Target"]), (JEVELIN, jev_ra())
    with serving(lambda path, _: _PAGES[path]) as site, chromium() as browser, private_environment(browser) as env:
        _ms([JEVELIN, "open", site], env)
        try:
            _ms([jev_ra(), "open", site], env)
            for word, shows in {"--help": "observe", "observe": "Rooms"}.items():
                rounds = [[_ms([program, word], env, shows) for program in programs] for _ in range(_ROUNDS)]
                ours, theirs = map(median, zip(*rounds, strict=True))
                table.add(f"`{word}`", ours, theirs, target("half of jev-ra's", ours <= theirs / 2))
                table.leads[f"Command line: {word} (jev-ra)"] = theirs / ours
        finally:
            _ms([JEVELIN, "close"], env)
        alone = [_ms([JEVELIN, "run", "Open Rooms", site], env | {"JEVELIN_CDP": ""}, "done") for _ in range(5)]
    table.add("`run` of one step, with its own browser's start and end", median(alone), "", "")
    return table
