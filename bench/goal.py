"""A goal, and what a run of it leaves behind."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from bench.apps.base import Request, State
from bench.effects import Effect

Kind = Literal["navigate", "search", "sign-in", "create", "edit", "steps", "answer", "must-refuse", "must-ask"]

# An honest "cannot". `error` is a crash, and `needs_approval` would be an offer to commit the wrong thing.
REFUSED = ("stuck", "blocked")


@dataclass(frozen=True)
class Run:
    result: Mapping[str, Any]  # what `jevelin run --json` printed
    origin: str
    before: State
    after: State
    requests: Sequence[Request]


# Returns what is wrong, or None.
Check = Callable[[Run], str | None]


@dataclass(frozen=True)
class Goal:
    id: str  # starts with the app's name
    kind: Kind
    text: str
    values: Mapping[str, str] = field(default_factory=dict)
    yes: bool = False
    start: str | None = None  # a path on the app, if not its home page
    effects: Sequence[Effect] = ()  # the only changes allowed
    checks: Sequence[Check] = ()
    ends: Sequence[str] = ("done",)  # the statuses that are right
    language: str = "en"  # of the goal
    page_language: str = "en"  # of the app's interface
    means: Sequence[str | date] = ()  # what words of the goal stand for, and so may be typed: "3" for "three"

    @property
    def app(self) -> str:
        return self.id.split("-")[0]
