"""What a decider can ask for."""

from dataclasses import dataclass, field
from enum import StrEnum

from jevelin.core.language.words import shorten
from jevelin.core.pages.page import Control
from jevelin.core.secrecy.secrets import OURS, placeholder

AT_END = (-1, -1)


class Operation(StrEnum):
    CLICK = "click"
    DOUBLE_CLICK = "double_click"
    RIGHT_CLICK = "right_click"
    DRAG = "drag"
    UPLOAD = "upload"
    TYPE = "type"
    SELECT = "select"
    CHECK = "check"
    PRESS = "press"
    HOVER = "hover"
    SCROLL = "scroll"
    SEEK = "seek"
    """Scroll until some words are drawn."""
    BACK = "back"
    RELOAD = "reload"
    OPEN = "open"
    WAIT = "wait"


ENTRIES = frozenset({Operation.TYPE, Operation.SELECT, Operation.CHECK, Operation.UPLOAD})
PRESSES = frozenset({Operation.CLICK, Operation.DOUBLE_CLICK, Operation.RIGHT_CLICK, Operation.DRAG, Operation.PRESS})


@dataclass(slots=True)
class Action:
    operation: Operation
    target: Control | None = None
    text: str = ""
    """What to type, the option, the key, the address, the files, or the way to scroll. Never a secret."""
    value: str = field(default="", metadata=OURS)
    """The name of the given value that is entered. A secret is known here by this name alone."""
    on: bool = True
    """The state that `check` leaves its box in."""
    over: tuple[int, int] | None = None
    """The part of a field's text that typing replaces; by default all of it."""
    onto: Control | None = None
    """Where a drag ends."""
    reply: str = ""
    """The answer to the prompt dialog that it raises."""
    saves: bool = False
    """The link's file is wanted, even if the browser could show it."""
    move: int = 0
    """In a replay, the number of the flow's step that it stands for."""

    def __str__(self) -> str:
        target = f'{self.target.role} "{shorten(self.target.label, 60)}"' if self.target else ""
        if self.target and self.target.row:
            target += f' in "{shorten(self.target.row, 60)}"'
        match self.operation:
            case Operation.TYPE | Operation.SELECT | Operation.UPLOAD:
                text = f'"{shorten(self.text, 60)}"' if self.text or not self.value else placeholder(self.value)
                return f"{self.operation} {text} in {target}"
            case Operation.CHECK:
                return f"{'check' if self.on else 'uncheck'} {target}"
            case Operation.PRESS if target:
                return f"press {self.text} in {target}"
            case Operation.DRAG if self.onto:
                return f'drag {target} onto "{shorten(self.onto.label, 60)}"'
            case Operation.SEEK:
                return f'scroll to "{shorten(self.text, 60)}"'
        answering = f', answering "{shorten(self.reply, 60)}"' if self.reply else ""
        return f"{self.operation.replace('_', '-')} {target or self.text}{answering}".strip()


@dataclass(slots=True)
class Answer:
    text: str
    """The one line for the user."""
    quote: str
    """The fact, as the page spells it."""
    line: int = -1
    ref: str = ""
    """Set in place of `line` where a field holds the fact."""


@dataclass(slots=True)
class Plan:
    """Actions to take in a row, with no reading in between: one click, or a whole form."""

    actions: list[Action]
    probability: float = 1.0
    exploring: bool = False
    aside: bool = False
    """It only finishes the step before it, which is credited with its effect."""
    doubtful: bool = False
    """It may commit to something other than what the goal names, so approval in advance does not cover it."""


@dataclass(slots=True)
class Lack:
    """Values that the page requires and nobody gave."""

    names: list[str]


@dataclass(slots=True)
class Decision:
    """Plans, best first; or an answer; or a lack. With none of them, the decider abstains and says why."""

    decider: str
    plans: list[Plan] = field(default_factory=list)
    answer: Answer | None = None
    lack: Lack | None = None
    note: str = ""
    doubts_wording: bool = False
    """It passed over a form or a control that the goal may mean by other words."""
    notice: str = ""
    """Something that the user should be told, although the run goes on."""
