"""A few of the benchmark's goals, through the real CLI and a real browser, judged by the apps' own state."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache

import pytest

from bench import report
from bench.apps import APPS
from bench.apps.base import App
from bench.goals import SETS
from bench.runner import run_goal

GOALS = {goal.id: goal for goal in SETS["main"]}


@pytest.fixture(scope="module")
def started() -> Iterator[Callable[[str], App]]:
    """Starts each app once, when a test first needs it."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(APPS[name]()))


@pytest.mark.parametrize(
    "goal_id",
    [
        "django-change-price",
        "django-ask-to-save",
        "django-wrong-password",
        "wiki-sign-in",
        "wiki-extension",
        "docs-search",
    ],
)
def test_goal(goal_id: str, started: Callable[[str], App]) -> None:
    goal = GOALS[goal_id]
    outcome = run_goal(goal, started(goal.app))
    assert outcome.verdict.passed, "\n".join(report.lines(outcome, verbose=True))
