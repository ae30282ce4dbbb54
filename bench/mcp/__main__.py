"""Times a click until its effect is observed, and the observing of a large page. Exits with 1 if a target is missed."""

import argparse
import contextlib
import os
import re
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from bench.apps.python_docs import PythonDocs
from bench.apps.static import FileHandler, serving_files
from bench.mcp.browser import Raw, chromium, devtools
from bench.mcp.servers import CONTENDERS, Server, started

RAW = "raw DevTools"
_DAYS = "".join(f"<button type=button>{day}</button>" for day in range(1, 32))
_MENU = "".join(f"<a href=/{name.lower()}.html>{name}</a> " for name in "Rooms Prices Gallery Contact".split())
_FRAME = "<!doctype html><html lang=en><title>{0}</title><link rel=icon href=data:,><nav>{1}</nav><h1>{0}</h1>{2}"
PAGES = {
    "index": f"""<form><label>Name <input></label><label>Guests <select><option>1<option>2</select></label>
        <button type=button onclick="days.hidden = false">Arrival date</button>
        <div id=days hidden><button type=button>Next month</button>{_DAYS}</div><button>Book</button></form>""",
    "rooms": "<ul>"
    + "".join(f"<li><a href=/room-{n}.html>Suite {n}</a> sleeps two</li>" for n in range(1, 10))
    + "</ul>",
}
# What is clicked, and the control whose ref shows that its effect has been observed.
CLICKS = {"in-page click to observation, ms": ("Arrival date", "Next month")}
CLICKS["link click to observation, ms"] = ("Rooms", "Suite 7")
BIG = "observe it again, ms"
_CLICKS_A_ROUND, _OBSERVATIONS_A_ROUND, _GIVE_UP_SECONDS = 5, 5, 20


def _ref(tool: Server | Raw, text: str, name: str) -> str:
    found = (re.search(tool.ref_pattern, line) for line in text.replace("\\n", "\n").split("\n") if name in line)
    return next((ref[1] for ref in found if ref), "")


def _cpu_ms() -> float:
    """Unlike the clock's time, this hardly depends on what else the machine is doing."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2]) * 1000
    return total


def _ms_since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


def _measure(tool: Server | Raw, site: str, big_page: str, raise_tab: partial[None]) -> Iterator[dict[str, float]]:
    yield (
        {} if isinstance(tool, Raw) else {"start to tool list, ms": tool.start_ms, "tool list, bytes": tool.list_bytes}
    )
    for _ in range(_CLICKS_A_ROUND):
        for figure, (name, effect) in CLICKS.items():
            tool.open(site)
            raise_tab()
            ref, began = _ref(tool, tool.observe(), name), time.perf_counter()
            text = tool.click(ref)
            while not _ref(tool, text, effect):
                assert time.perf_counter() - began < _GIVE_UP_SECONDS, text[:500]
                text = tool.observe()
            yield {figure: _ms_since(began)}
    began = time.perf_counter()
    text = tool.open(big_page)
    while not _ref(tool, text, "modules"):
        text = tool.observe()
    yield {"open and observe a 700 KB page, ms": _ms_since(began)}
    for _ in range(_OBSERVATIONS_A_ROUND):
        worked, began, text = _cpu_ms(), time.perf_counter(), tool.observe()
        took, worked = _ms_since(began), _cpu_ms() - worked
        assert _ref(tool, text, "modules"), text[:500]
        yield {BIG: took, "its CPU time, server and browser, ms": worked, "its length, characters": len(text)}


def _round(name: str, site: str, big_page: str) -> Iterator[dict[str, float]]:
    with chromium() as browser, devtools(browser) as line, contextlib.ExitStack() as stack:
        first = line.pages()

        def raise_tab(needed: bool) -> None:
            """jev-ra works in a background tab, where headless Chromium takes the mouse slowly. It is spared that."""
            for tab in [tab for tab in line.pages() if tab not in first] if needed else []:
                line.call("Target.activateTarget", targetId=tab)

        tool = Raw(line) if name == RAW else stack.enter_context(started(CONTENDERS[name], browser))
        yield from _measure(tool, site, big_page, partial(raise_tab, name == "jev-ra"))


def _verdicts(medians: dict[str, dict[str, float]]) -> Iterator[tuple[str, bool]]:
    for figure in CLICKS:
        ours, of = medians[figure]["jevelin"], medians[figure]
        ratios = [of[peer] / ours for peer in ("jev-ra", "Playwright MCP")]
        said = (
            f"{ratios[0]:.1f}x as fast as jev-ra, {ratios[1]:.1f}x as Playwright MCP; {ours / of[RAW]:.2f}x raw's time"
        )
        yield f"{figure.partition(',')[0]}: {said}", min(ratios) >= 2 or ours <= 1.3 * of[RAW]
    ratio = medians[BIG]["Playwright MCP"] / medians[BIG]["jevelin"]
    yield f"700 KB page: {ratio:.1f}x as fast as Playwright MCP", ratio >= 4


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.mcp", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="fresh processes of each contender (default: 3)")
    rounds, names, loads = parser.parse_args().rounds, [*CONTENDERS, RAW], []
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder, PythonDocs() as docs:
        for name, body in PAGES.items():
            Path(folder, f"{name}.html").write_text(_FRAME.format("Harbour Inn", _MENU, body))
        with serving_files(partial(FileHandler, Path(folder, "log"), directory=folder)) as site:
            for number in range(rounds):
                order = names[:: -1 if number % 2 else 1]
                # They take turns at each measurement, so that a change in the machine's load meets them all.
                turns = [_round(name, f"{site}/", f"{docs.origin}/library/stdtypes.html") for name in order]
                for turn in zip(*turns, strict=True):
                    for name, measured in zip(order, turn, strict=True):
                        for figure, value in measured.items():
                            figures[figure][name].append(value)
                    loads.append(os.getloadavg()[0])
    medians = {figure: {name: median(values) for name, values in of.items()} for figure, of in figures.items()}
    print(f"| Median | {' | '.join(names)} |\n|{'---|' * (len(names) + 1)}")
    for figure, of in medians.items():
        print(f"| {figure} | {' | '.join(f'{of[name]:,.0f}' if name in of else '' for name in names)} |")
    print(f"\nload {min(loads):.1f} to {max(loads):.1f}")
    verdicts = list(_verdicts(medians))
    for said, met in verdicts:
        print(f"{'met   ' if met else 'MISSED'} {said}")
    return int(not all(met for _, met in verdicts))


signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its browsers are stopped.
sys.exit(main())
