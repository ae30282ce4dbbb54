"""The record of a run: each action, where it was taken, and what came of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from jevelin.core.pages.page import Dialog, Download, Request
from jevelin.core.pages.place import Place
from jevelin.core.steps.actions import ENTRIES, PRESSES, Action, Operation


class Outcome(StrEnum):
    EXECUTED = "executed"
    NOT_EXECUTED = "not_executed"
    UNCERTAIN = "uncertain"
    """Journalled, with no word yet on whether it happened."""


@dataclass(slots=True)
class Effect:
    changed: bool = False
    navigated: bool = False
    tabs: int = 0
    """How many more are open than before."""
    shows_prose: bool = False
    """Text appeared that is more than the labels of controls."""
    entered: list[str] = field(default_factory=list)
    """What fields now hold that they did not before."""
    success: str = ""
    complaint: str = ""
    requests: list[Request] = field(default_factory=list)
    dialogs: list[Dialog] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    appeared: list[str] = field(default_factory=list)
    """Refs of the controls that came into reach."""
    added: list[str] = field(default_factory=list)
    """Lines that were not there before; likewise `removed`. Both are cut to the first few."""
    removed: list[str] = field(default_factory=list)

    @property
    def happened(self) -> bool:
        return self.changed or bool(self.requests or self.dialogs or self.downloads)


@dataclass(slots=True)
class Origin:
    """The page since which a link has been on offer. Where it leads has nothing to do with the pages in between."""

    after_step: int
    labels: list[str]


@dataclass(slots=True)
class Step:
    number: int
    task: int
    action: Action
    place: Place
    outcome: Outcome = Outcome.UNCERTAIN
    problem: str = ""
    commits: bool = False
    exploring: bool = False
    searches: bool = False
    aside: bool = False
    """It only cleared the way, and is no part of any task."""
    decider: str = ""
    confidence: float = 1.0
    decide_ms: float = 0.0
    act_ms: float = 0.0
    settle_ms: float = 0.0
    tokens: int = 0
    """What remote models were sent to arrive at it; `cost` is in US dollars."""
    cost: float = 0.0
    effect: Effect = field(default_factory=Effect)
    origin: Origin | None = None

    @property
    def acted(self) -> bool:
        return self.outcome is Outcome.EXECUTED and self.action.operation is not Operation.WAIT and not self.aside

    @property
    def is_entry(self) -> bool:
        return self.action.operation in ENTRIES

    @property
    def is_press(self) -> bool:
        return self.action.operation in PRESSES

    @property
    def label(self) -> str:
        return self.action.target.label if self.action.target else ""
