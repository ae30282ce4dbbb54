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
# Runs follow the ranker, so their data says little of what it avoids. The fit is drawn toward these, set by judgement.
_PRIOR = {
    "bias": -3.8,
    "gain": 2.6,
    "coverage": 1.0,
    "precision": 1.2,
    "whole_phrase": 1.2,
    "whole_name": 0.8,
    "longer_name": -2.5,
    "same_spelling": 0.6,
    "verb": 0.4,
    "verb_on_subject": 3.6,
    "other_verb": -2.0,
    "similarity": 2.6,
    "hub": 3.0,
    "opens": 0.8,
    "site_menu": 1.0,
    "opens_subject": 1.4,
    "leaves_subject": -1.0,
    "just_appeared": 0.5,
    "around_content": 0.0,
    "hidden": -0.3,
    "same_page": -0.5,
    "other_site": -4.0,
    "list_member": -1.8,
    "tried_label": -2.5,
}
_SHRINKAGE = 20.0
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
    """Each candidate's probability should be true, and each choice should put a right one first."""
    features, right = _table(choices)
    prior = np.array([_PRIOR[name] for name in NAMES])
    owner = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])
    has_one = np.bincount(owner, right, len(choices)) > 0

    def loss(weights: Array) -> tuple[float, Array]:
        logits, drift = features @ weights, weights - prior
        odds = np.exp(logits)
        of_all, of_right = (np.bincount(owner, part, len(choices)) + 1e-12 for part in (odds, odds * right))
        cost = (np.log1p(odds) - right * logits).sum() / 2 + np.log(of_all / of_right)[has_one].sum()
        errors = (odds / (1 + odds) - right) / 2 + has_one[owner] * odds * (1 / of_all[owner] - right / of_right[owner])
        return float(cost + _SHRINKAGE * drift @ drift / 2), features.T @ errors + _SHRINKAGE * drift

    return np.array(minimize(loss, prior, jac=True).x)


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
