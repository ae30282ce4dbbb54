"""Times each server's start, its observations, and a click until its effect is observed."""

import contextlib
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Generator
from functools import partial
from pathlib import Path
from statistics import median

from bench.apps.python_docs import PythonDocs
from bench.apps.static import FileHandler, serving_files
from bench.mcp.browser import Browser, Raw, chromium, devtools
from bench.mcp.servers import CONTENDERS, Server, started
from bench.table import Table, target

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
LISTED, FIRST_PAGE, SMALL = "Start to tool list", "Start to first page", "Observe a small page"
OPENED, AGAIN, CHANGED = "Open and observe a 700 KB page", "Observe it again", "Observe it after a change"
# What is clicked, and the control whose ref shows that its effect has been observed.
CLICKS = {
    "In-page click to observation": ("Arrival date", "Next month"),
    "Link click to observation": ("Rooms", "Suite 7"),
}
_SIZES = ("That reply, characters", "Tool list, bytes", "Memory without the browser, MB")
_CHANGE = "document.querySelector('h1').append('.'), document.body.offsetHeight"
_STARTS, _CLICKS, _SMALL_LOOKS, _LARGE_LOOKS, _GIVE_UP_SECONDS = 2, 4, 8, 2, 30
Figures = Generator[dict[str, float], None, None]


def _ref(tool: Server | Raw, text: str, name: str) -> str:
    found = (re.search(tool.ref_pattern, line) for line in text.replace("\\n", "\n").split("\n") if name in line)
    return next((ref[1] for ref in found if ref), "")


def _ms_since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


def _observed(tool: Server | Raw, text: str, name: str) -> str:
    """The first reply, from `text` on, that gives the control a ref."""
    began = time.perf_counter()
    while not _ref(tool, text, name):
        assert time.perf_counter() - began < _GIVE_UP_SECONDS, text[:500]
        text = tool.observe()
    return text


def _look(tool: Server | Raw, name: str) -> tuple[float, str]:
    began, text = time.perf_counter(), tool.observe()
    took = _ms_since(began)
    assert _ref(tool, text, name), text[:500]
    return took, text


def _on_small_pages(tool: Server | Raw, site: str, raise_tab: partial[None]) -> Figures:
    for _ in range(_CLICKS):
        for figure, (name, effect) in CLICKS.items():
            tool.open(site)
            raise_tab()
            ref, began = _ref(tool, tool.observe(), name), time.perf_counter()
            _observed(tool, tool.click(ref), effect)
            yield {figure: _ms_since(began)}
    tool.open(site)
    yield {}
    for _ in range(_SMALL_LOOKS):
        yield {SMALL: _look(tool, "Arrival date")[0]}


def _on_a_large_page(tool: Server | Raw, page: str, browser: Browser) -> Figures:
    began = time.perf_counter()
    _observed(tool, tool.open(page), "modules")
    yield {OPENED: _ms_since(began)}
    with devtools(browser) as other:
        other.attach(page)
        for _ in range(_LARGE_LOOKS):
            other.call("Runtime.evaluate", expression=_CHANGE)
            yield {}
            yield {CHANGED: _look(tool, "modules")[0]}
            took, text = _look(tool, "modules")
            yield {AGAIN: took, _SIZES[0]: len(text)}
    yield {_SIZES[1]: tool.list_bytes, _SIZES[2]: tool.megabytes()} if isinstance(tool, Server) else {}


def _round(name: str, site: str, large_page: str) -> Figures:
    with chromium() as browser, devtools(browser) as line, contextlib.ExitStack() as stack:
        first = line.pages()

        def raise_tab(needed: bool) -> None:
            """jev-ra works in a background tab, where headless Chromium takes the mouse slowly. It is spared that."""
            for tab in [tab for tab in line.pages() if tab not in first] if needed else []:
                line.call("Target.activateTarget", targetId=tab)

        yield {}
        for _ in range(_STARTS):
            stack.close()
            tool: Server | Raw = Raw(line) if name == RAW else stack.enter_context(started(CONTENDERS[name], browser))
            _observed(tool, tool.open(site), "Arrival date")
            yield {LISTED: tool.start_ms, FIRST_PAGE: _ms_since(tool.began)} if isinstance(tool, Server) else {}
        yield from _on_small_pages(tool, site, partial(raise_tab, name == "jev-ra"))
        yield from _on_a_large_page(tool, large_page, browser)


def _verdict(figure: str, of: dict[str, float]) -> str:
    ours, peers = of["jevelin"], {name: ms for name, ms in of.items() if name not in ("jevelin", RAW)}
    whole_page = min(ms for name, ms in peers.items() if name != "jev-ra")
    if figure in CLICKS:
        return target("half the best, or 1.3 × raw", ours <= max(min(peers.values()) / 2, 1.3 * of[RAW]))
    if figure in (AGAIN, CHANGED):
        return target("jev-ra's, and half the others'", ours <= min(of["jev-ra"], whole_page / 2))
    bounds = {LISTED: ("jev-ra's", of["jev-ra"]), FIRST_PAGE: ("two thirds of jev-ra's", of["jev-ra"] / 1.5)}
    bounds[SMALL] = ("half the best but jev-ra", whole_page / 2)
    return target(bounds[figure][0], ours <= bounds[figure][1]) if figure in bounds else ""


def measure(rounds: int = 2) -> Table:
    names = [*CONTENDERS, RAW]
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder, PythonDocs() as docs:
        for name, body in PAGES.items():
            Path(folder, f"{name}.html").write_text(_FRAME.format("Harbour Inn", _MENU, body))
        with serving_files(partial(FileHandler, Path(folder, "log"), directory=folder)) as site:
            for number in range(rounds):
                order = names[:: -1 if number % 2 else 1]
                # They take turns at each measurement, so that a change in the machine's load meets them all.
                turns = [_round(name, f"{site}/", f"{docs.origin}/library/stdtypes.html") for name in order]
                with contextlib.ExitStack() as stack:
                    for turn in zip(*(stack.enter_context(contextlib.closing(one)) for one in turns), strict=True):
                        for name, measured in zip(order, turn, strict=True):
                            for figure, value in measured.items():
                                figures[figure][name].append(value)
    table = Table(["Work", *names, "Target"])
    for figure in (LISTED, FIRST_PAGE, SMALL, *CLICKS, OPENED, CHANGED, AGAIN, *_SIZES):
        of = {name: median(values) for name, values in figures[figure].items()}
        table.add(figure, *map(of.get, names), _verdict(figure, of))
        if figure not in _SIZES:
            best = min((name for name in of if name not in ("jevelin", RAW)), key=of.__getitem__)
            table.leads[f"MCP: {figure[0].lower()}{figure[1:]} ({best})"] = of[best] / of["jevelin"]
    return table
