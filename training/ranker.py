"""Fits the ranker's weights to the ways that the benchmark's goals took, and judges them on each app left out."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from bench import practice
from bench.apps import APPS
from bench.goal import Goal, Run
from bench.goals import SETS
from bench.judge import judge
from jevelin import Agent
from jevelin.deciders.embedded.features import Features
from jevelin.deciders.embedded.ranker import SURE, WEIGHTS
from training.walks import Choice, watched

NAMES = [feature.name for feature in fields(Features)]
# Runs seldom try these, so the data cannot show how much they cost.
_AT_MOST = {"other_site": -4.0, "longer_name": -1.0, "tried_label": -1.0, "other_verb": -1.0}
_SHRINKAGE = 0.3
Array = NDArray[np.float64]


def walk_the_apps() -> dict[str, list[Choice]]:
    """The sealed apps are no part of it."""
    found: dict[str, list[Choice]] = {}
    goals: list[Goal] = [goal for goal in [*practice.GOALS, *SETS["main"]] if "done" in goal.ends]
    for name in dict.fromkeys(goal.app for goal in goals):
        with (APPS | practice.APPS)[name]() as app, tempfile.TemporaryDirectory() as home:
            for goal in (goal for goal in goals if goal.app == name):
                app.reset(goal.page_language)
                before, url = app.snapshot(), app.origin + (goal.start or app.home)
                with watched() as walk, Agent(home=home, decider="embedded") as agent:
                    result = agent.run(goal.text, url, values=dict(goal.values), approve=goal.yes).to_dict()
                if judge(goal, Run(result, app.origin, before, app.snapshot(), app.requests())).passed:
                    found.setdefault(name, []).extend(walk.choices())
    return found


def _table(choices: Sequence[Choice]) -> tuple[Array, Array]:
    rows = [row for choice in choices for row in choice]
    return np.array([features for features, _ in rows], float), np.array([right for _, right in rows], float)


def fit(choices: Sequence[Choice]) -> Array:
    features, right = _table(choices)

    def loss(weights: Array) -> tuple[float, Array]:
        logits = features @ weights
        errors = 1 / (1 + np.exp(-logits)) - right
        cost = float((np.logaddexp(0, logits) - right * logits).sum() + _SHRINKAGE * weights @ weights / 2)
        return cost, features.T @ errors + _SHRINKAGE * weights

    bounds = [(None, _AT_MOST.get(name)) for name in NAMES]
    return np.array(minimize(loss, np.zeros(len(NAMES)), jac=True, bounds=bounds).x)


def _report(name: str, judged: list[tuple[Choice, Array]]) -> None:
    firsts, sure = [], []
    for choice, weights in ((choice, weights) for choice, weights in judged if choice):
        features, right = _table([choice])
        best = int(np.argmax(logits := features @ weights))
        firsts += [right[best]] * bool(right.any())
        sure += [right[best]] * bool(1 / (1 + np.exp(-logits[best])) >= SURE)
    sureness = f"sure {len(sure)} times, {np.mean(sure):.1%} rightly"
    print(f"{name}: right first in {np.mean(firsts):.1%} of {len(firsts)}; {sureness}")


def build(walks: dict[str, list[Choice]]) -> None:
    others = {app: fit([choice for name in walks if name != app for choice in walks[name]]) for app in walks}
    _report("ranker, each app left out", [(choice, others[app]) for app in walks for choice in walks[app]])
    weights = fit([choice for choices in walks.values() for choice in choices])
    WEIGHTS.write_text(json.dumps(dict(zip(NAMES, weights.round(2).tolist(), strict=True)), indent=2) + "\n")


if __name__ == "__main__":
    build(walk_the_apps())
