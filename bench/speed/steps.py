"""jevelin's own time in a step on the benchmark apps: all but the waiting for the site."""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, quantiles
from typing import Any
from unittest import mock

from bench.apps import APPS
from bench.apps.base import App
from bench.goal import Goal
from bench.goals import SETS
from bench.table import Table, target
from jevelin import AsyncAgent, Decided, Finished
from jevelin.browser.news import News
from jevelin.browser.tab import Document, Tab

_TARGET_MS = 30
_KINDS = ("navigate", "search", "create", "edit", "answer")


class _Waits:
    """Adds up the waits for the browser's news of a load, and each reading's time until the page had settled."""

    seconds = 0.0

    @contextlib.contextmanager
    def counted(self) -> Iterator[None]:
        until, call = News.until, Tab.call

        async def timed_until(news: News, *arguments: Any) -> bool:
            began = time.time()
            try:
                return await until(news, *arguments)
            finally:
                self.seconds += time.time() - began

        async def timed_call(tab: Tab, document: Document, function: str, *arguments: Any) -> Any:
            began, reply = time.time(), None
            try:
                reply = await call(tab, document, function, *arguments)
                return reply
            finally:
                if function == "read" and not document.holder:  # With no reply, the site was leaving the page.
                    self.seconds += max((reply["settledAt"] / 1000 if reply else time.time()) - began, 0)

        with mock.patch.object(News, "until", timed_until), mock.patch.object(Tab, "call", timed_call):
            yield


async def _steps_of(goal: Goal, app: App, agent: AsyncAgent, waits: _Waits) -> list[tuple[float, float]]:
    """Each step's whole time and own time, from one decision to the next. A form's entries share theirs evenly."""
    app.reset(goal.page_language)
    marks: list[tuple[float, float, int]] = []
    url = app.origin + (goal.start or app.home)
    async for event in agent.stream(goal.text, url, values=goal.values, approve=goal.yes):
        if isinstance(event, Decided | Finished):
            marks.append((time.time(), waits.seconds, len(event.actions) if isinstance(event, Decided) else 0))
    return [
        ((ended - began) * 1000 / actions, (ended - began - (waited - earlier)) * 1000 / actions)
        for (began, earlier, actions), (ended, waited, _) in pairwise(marks)
        for _ in range(actions)
    ]


async def _on_app(name: str, count: int, waits: _Waits) -> list[tuple[float, float]]:
    goals = [goal for goal in SETS["main"] if goal.app == name and goal.kind in _KINDS and "-b2-" not in goal.id]
    times = []
    with APPS[name]() as app:
        for goal in random.Random(0).sample(goals, count):
            async with AsyncAgent(decider="embedded", timeout=15) as agent:
                times += await _steps_of(goal, app, agent, waits)
    return times


def measure(goals: int = 3) -> Table:
    table, every = Table(["App", "Steps", "A step", "Own time", "Own time, p90", "Target"]), []

    def add(name: str, times: list[tuple[float, float]], verdict: str = "") -> None:
        whole, own = zip(*times, strict=True)
        table.add(name, len(times), median(whole), median(own), quantiles(own, n=10, method="inclusive")[-1], verdict)

    with (waits := _Waits()).counted():
        for name in dict.fromkeys(goal.app for goal in SETS["main"]):
            add(name, times := asyncio.run(_on_app(name, goals, waits)))
            every += times
    add("All", every, target(f"{_TARGET_MS} ms", median(own for _, own in every) <= _TARGET_MS))
    return table
