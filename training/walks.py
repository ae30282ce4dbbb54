"""Labels the ranker's candidates from runs that reached their goal: which of them lay on the way?"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field
from unittest.mock import patch

from jevelin.core.pages.page import Control, is_address
from jevelin.core.ports import Situation
from jevelin.core.steps.actions import Plan
from jevelin.core.steps.trail import Step
from jevelin.deciders.embedded.explore import Explorer
from jevelin.deciders.embedded.ranker import Ranked

Choice = list[tuple[tuple[float, ...], bool]]
"""Each candidate's features, and whether it lay on the way."""


def _key(control: Control) -> str:
    return control.href if is_address(control.href) else str(control.identity)


@dataclass
class _Offer:
    steps_before: int
    candidates: list[tuple[str, str, tuple[float, ...]]]
    """Each one's key, the key of what the plan for it presses first, and its features."""


@dataclass
class Walk:
    """What one run was offered."""

    steps: list[Step] = field(default_factory=list)
    offers: dict[int, list[_Offer]] = field(default_factory=lambda: defaultdict(list))
    """By task."""

    def note(self, ranked: list[Ranked], plans: list[Plan], situation: Situation) -> None:
        pressed = {plan.probability: plan.actions[0].target for plan in plans}
        offered = [(entry, target) for entry in ranked if (target := pressed.get(entry.probability))]
        candidates = [(_key(entry.control), _key(target), astuple(entry.features)) for entry, target in offered]
        self.steps = situation.steps  # type: ignore[assignment]
        self.offers[situation.index].append(_Offer(len(situation.steps), candidates))

    def _way(self, offers: list[_Offer]) -> set[str]:
        """Back from the end: each step was needed that led to where a needed one was first on offer."""
        way: set[str] = set()
        until = len(self.steps)
        for offer in reversed(offers):
            if offer.steps_before < until and (target := self.steps[offer.steps_before].action.target):
                key = _key(target)
                way.add(key)
                earliest = (o.steps_before for o in offers if any(key == first for _, first, _ in o.candidates))
                until = min(next(earliest, offer.steps_before), offer.steps_before)
        return way

    def choices(self) -> Iterator[Choice]:
        pressed = {_key(step.action.target) for step in self.steps if step.action.target}
        for offers in self.offers.values():
            way = self._way(offers)
            for offer in offers:
                yield [(features, first in way and key in pressed) for key, first, features in offer.candidates]


@contextmanager
def watched() -> Iterator[Walk]:
    walk, make_plans = Walk(), Explorer._plans

    def noting(explorer: Explorer, ranked: list[Ranked], situation: Situation) -> list[Plan]:
        plans = make_plans(explorer, ranked, situation)
        walk.note(ranked, plans, situation)
        return plans

    with patch.object(Explorer, "_plans", noting):
        yield walk
