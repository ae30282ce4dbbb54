"""A step through the extension's panel beside the command line's, both by the site's clock."""

import contextlib
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median

from bench.extension.browsers import BROWSERS
from bench.extension.panel import Panel
from bench.extension.trial import run_in_panel
from bench.site import page, serving
from bench.speed.commands import JEVELIN
from bench.table import Table, target

_TRAIL = ["Catalogue", "Garden", "Tools", "Spades", "Reviews"]
_GOAL = "Open " + ", then ".join(_TRAIL)
_RUNS, _OPENINGS = 3, 3


def _step_ms(run: Callable[[str], object]) -> float:
    """From one page's request to the next one's."""
    arrivals: list[float] = []

    def answer(path: str, _: str) -> str:
        arrivals.append(time.perf_counter())
        names = ["Shop", *_TRAIL, "Contact"]
        at = int(path[1:])
        return page(names[at], f"<a href=/{at + 1}>{names[at + 1]}</a>")

    gaps: list[float] = []
    with serving(answer) as site:
        for _ in range(_RUNS):
            arrivals.clear()
            ended = run(f"{site}/0")
            assert len(arrivals) == len(_TRAIL) + 1, ended
            gaps += [later - earlier for earlier, later in pairwise(arrivals[1:])]
    return median(gaps) * 1000


def measure(dist: Path = Path("dist")) -> Table:
    if not (dist / "extension.zip").is_file():
        raise RuntimeError(f"{dist} has no packages: run scripts/build-extension")
    table = Table(["Through", "A step", "Takes typing after", "Can act after", "Target for a step"])
    usual = _step_ms(lambda url: subprocess.run([JEVELIN, "run", _GOAL, url], capture_output=True))
    table.add("The command line", usual, "", "", "")
    for name, start in BROWSERS.items():
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            contextlib.closing(start(dist.resolve(), Path(folder))) as browser,
        ):
            browser.open("")
            panel = Panel(browser)
            openings = [panel.opening_ms()]
            while len(openings) < _OPENINGS:
                panel.reopen()
                openings.append(panel.opening_ms())
            step = _step_ms(lambda url: run_in_panel(panel, _GOAL, url, {}, False))  # noqa: B023
        verdict = target("twice the command line's", step <= 2 * usual)
        table.add(f"{name.title()}'s panel", step, *map(median, zip(*openings, strict=True)), verdict)
    return table
