"""Repeats a goal in one browser, and reports passes, times, stops and memory. Exits with 1 if a counted run failed."""

import argparse
import contextlib
import signal
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from math import ceil
from statistics import median

import msgspec
import psutil

from bench.endings import APART, DONE, STOPPED, ending_of
from bench.site import page, serving
from bench.table import Table, target
from jevelin import Agent, Result, UsageError
from jevelin.cli.options import parse_values

_READINGS, _MOST_MB, _MOST_GROWTH_MB = 5, 200, 5
_OWN_GOAL, _OWN_ANSWER = "Open Opening hours and report the closing time", "18:30"
_OWN_PAGES = {
    "/": page("Library", "<a href=/events>Events</a> <a href=/hours>Opening hours</a>"),
    "/hours": page("Opening hours", f"<p>Closing time: {_OWN_ANSWER}"),
}


@dataclass
class Tally:
    expected: str = ""
    times: list[float] = field(default_factory=list)
    """Of the passes."""
    stops: Counter[tuple[str, str]] = field(default_factory=Counter)
    memory: dict[int, tuple[float, float]] = field(default_factory=dict)

    def count(self, result: Result) -> None:
        if (ending := ending_of(result)) != DONE:
            self.stops[ending, result.reason or ""] += 1
        elif self.expected in (result.answer or ""):
            self.times.append(result.elapsed_ms)
        else:
            self.stops[STOPPED, "wrong_answer"] += 1

    def read_memory(self, runs: int) -> None:
        own, browser = psutil.Process(), 0
        for process in own.children(recursive=True):
            with contextlib.suppress(psutil.Error):
                browser += process.memory_full_info().uss
        self.memory[runs] = own.memory_info().rss / 1e6, browser / 1e6

    @property
    def failures(self) -> int:
        return sum(count for (ending, _), count in self.stops.items() if ending not in APART)

    def as_table(self) -> Table:
        table, passes = Table(["Measure", "Figure", "Target"]), len(self.times)
        table.add(
            "Passes", f"{passes:,} of {passes + self.failures:,}", target("all", passes > 0 and not self.failures)
        )
        if passes:
            table.add("Median, ms", median(self.times), "")
            table.add("p95, ms", sorted(self.times)[ceil(0.95 * passes) - 1], "")
        for (ending, reason), count in self.stops.most_common():
            table.add(f"{f'Counted apart, {ending}' if ending in APART else 'Failed'}: `{reason}`", count, "")
        for runs, (own, browser) in self.memory.items():
            cell = f"{own:.0f}, and {browser:.0f} in the browser"
            table.add(f"Memory after {runs:,} runs, MB", cell, target(str(_MOST_MB), own <= _MOST_MB))
        if len(owns := [own for own, _ in self.memory.values()]) > 1:
            growth = owns[-1] - owns[0]
            table.add(
                "Growth since the first reading, MB", growth, target(str(_MOST_GROWTH_MB), growth <= _MOST_GROWTH_MB)
            )
        return table


def _soak(given: argparse.Namespace, goal: str, url: str, tally: Tally) -> None:
    values = parse_values(given.value)
    with tempfile.TemporaryDirectory() as home, Agent(home=home, cdp=given.cdp) as agent:
        for number in range(1, given.runs + 1):
            tally.count(agent.run(goal, url, values=values, secrets=given.secret, approve=given.yes))
            if number % ceil(given.runs / _READINGS) == 0 or number == given.runs:
                tally.read_memory(number)
                print(f"{number:,} runs, {len(tally.times):,} passed", file=sys.stderr, flush=True)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.soak", description=__doc__)
    parser.add_argument("goal", nargs="?", help="without one, a goal on a small loopback site")
    parser.add_argument("url", nargs="?")
    parser.add_argument("--runs", type=int, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--expect", default="", metavar="TEXT", help="a pass must have this in its answer")
    parser.add_argument("--value", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--secret", action="append", default=[], metavar="NAME")
    parser.add_argument("--yes", action="store_true", help="approve the goal's commitments, in every run")
    parser.add_argument("--cdp", metavar="ADDRESS")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args(arguments)
    if given.runs < 1 or (given.goal is not None and not given.url):
        parser.error("give a goal its address, and --runs at least 1")
    tally = Tally(given.expect if given.url else _OWN_ANSWER)
    try:
        with contextlib.suppress(KeyboardInterrupt), serving(lambda path, _: _OWN_PAGES.get(path, (404, ""))) as site:
            _soak(given, given.goal if given.url else _OWN_GOAL, given.url or site, tally)
    except UsageError as error:
        parser.error(str(error))
    print(msgspec.json.encode(tally.as_table()).decode() if given.json else tally.as_table())
    return int(bool(tally.failures) or not tally.times)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())
