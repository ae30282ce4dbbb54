"""System One's requests, and the checking of its answers against what was offered."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from jevelin.core.errors import ProviderError
from jevelin.deciders.jev.providers import Capacity

NONE = "none"
Json = dict[str, Any]

# Numbers come rounded, so the choice need not be the strict maximum.
_ROUNDING = 0.1
# Some routes give a choice and no numbers. It is then likelier than not, and no more.
_UNSTATED = 0.6


class TooLong(ProviderError):
    """The provider wants a smaller request."""


class SystemOne(Protocol):
    capacity: Capacity

    async def send(self, state: Json, questions: Mapping[str, Json]) -> Json:
        """The reply, unchecked. Raises `ProviderError` once retrying is of no more use."""


@dataclass
class Request:
    state: Json
    questions: dict[str, Json]

    def encoded(self) -> bytes:
        return json.dumps([self.state, self.questions], ensure_ascii=False).encode(errors="replace")


@dataclass(slots=True)
class Reading:
    """A checked answer."""

    number: float
    """P(yes) of a yes/no, the expected level of a score, or the probability of the choice."""
    choice: str = ""
    probabilities: dict[str, float] = field(default_factory=dict)
    declined: bool = False
    """The provider would not answer, which counts as no option and as neither yes nor no."""


def choice(instructions: str, options: Mapping[str, str]) -> Json:
    return {"type": "choice", "instructions": instructions, "criteria": dict(options)}


def yes_no(instructions: str) -> Json:
    return {"type": "noul", "instructions": instructions}


def score(instructions: str, levels: list[str]) -> Json:
    return {"type": "score", "instructions": instructions, "criteria": levels}


def number_in(found: object, most: float = math.inf) -> float | None:
    if isinstance(found, bool) or not isinstance(found, int | float):
        return None
    return float(found) if 0 <= found <= min(most, 1e15) else None


def _spread(answer: Json, offered: list[str]) -> dict[str, float] | None:
    """The probabilities, summing to 1; empty if none were given, and None if they are wrong."""
    given = answer.get("probabilities") or {}
    if not isinstance(given, dict) or any(name not in offered or number_in(p, 1) is None for name, p in given.items()):
        return None
    total = sum(given.values())
    return {name: p / total for name, p in given.items()} if total else {}


def checked(question: Json, answer: object) -> Reading | None:
    """None for anything but a well-formed answer to this very question."""
    kind = question["type"]
    if isinstance(answer, dict) and answer.get("type") == "refusal":
        return Reading(0.5 if kind == "noul" else 0.0, NONE, declined=True)
    if not isinstance(answer, dict) or answer.get("type", kind) != kind:
        return None
    if kind == "noul":
        yes = number_in(answer.get("noul"), 1)
        return None if yes is None else Reading(yes)
    offered = list(question["criteria"]) if kind == "choice" else [str(n) for n in range(len(question["criteria"]))]
    if (spread := _spread(answer, offered)) is None:
        return None
    if kind == "score":
        level = number_in(answer.get("score"), len(offered) - 1)
        return None if level is None else Reading(level, "", spread)
    chosen = answer.get("choice")
    if not isinstance(chosen, str) or chosen not in offered:
        return None
    if not spread:
        confidence, even = number_in(answer.get("confidence"), 1), 1 / len(offered)
        spread = {chosen: _UNSTATED if confidence is None else even + confidence * (1 - even)}
    fits = spread.get(chosen, 0) >= max(spread.values()) - _ROUNDING
    return Reading(spread.get(chosen, 0), chosen, spread) if fits else None
