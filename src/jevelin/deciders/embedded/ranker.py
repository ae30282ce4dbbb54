"""Ranks controls as ways toward a task: a logistic model over lexical, semantic and structural features.

`training/ranker.py` fits its weights. The encoder is asked only when the words leave doubt.
"""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter, mul
from pathlib import Path

from jevelin.core.pages.page import CHROME, Control
from jevelin.core.ports import WHERE, Meaning
from jevelin.deciders.embedded.features import Features, Query, wording_of

WEIGHTS = Path(__file__).with_name("weights.json")
SURE = 0.85
_SHORTLIST = 60
_SMALL_PAGE = 600


@cache
def _weights() -> tuple[list[float], Callable[[Features], tuple[float, ...]]]:
    """With what reads the features that they weigh."""
    named: dict[str, float] = json.loads(WEIGHTS.read_text())
    return list(named.values()), attrgetter(*named)


@dataclass(slots=True)
class Ranked:
    control: Control
    features: Features
    probability: float = 0.0

    def score(self) -> "Ranked":
        weights, read = _weights()
        logit = sum(map(mul, weights, read(self.features)))
        self.probability = 1 / (1 + math.exp(-logit))
        return self


def _best_first(ranked: list[Ranked]) -> list[Ranked]:
    return sorted((entry.score() for entry in ranked), key=lambda entry: -entry.probability)


def rank_by_words(query: Query, controls: Sequence[Control]) -> list[Ranked]:
    """On a large page, only the site's frame and the controls that share a word with the task are ranked."""
    if len(controls) > _SMALL_PAGE:
        controls = [control for control in controls if control.landmark in CHROME or query.touches(control)]
    return _best_first([Ranked(control, query.features(control)) for control in controls])


async def rank_by_meaning(query: Query, ranked: list[Ranked], meaning: Meaning) -> list[Ranked]:
    """Encodes the best distinct labels, and ranks again."""
    labels = list(dict.fromkeys(wording_of(r.control) for r in ranked if not r.features.other_site))[:_SHORTLIST]
    rows = [await meaning.similarities(text, labels) for text in query.texts]
    similar = {label: max(row[at] for row in rows) for at, label in enumerate(labels)}
    hubs = dict(zip(labels, await meaning.similarities(WHERE + query.thing, labels), strict=True))
    for entry in ranked:
        wording = wording_of(entry.control)
        entry.features.hub = max(hubs.get(wording, 0.0), 0.0)
        entry.features.similarity = max(entry.features.similarity, similar.get(wording, 0.0))
    return _best_first(ranked)
