"""What a flow holds. Its texts are templates, in which `{name}` stands for a parameter."""

from dataclasses import dataclass, field

from jevelin.core.language.words import shorten
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.steps.actions import ENTRIES, Operation

VERSION = 1


@dataclass(slots=True)
class Target:
    """A control by its meaning. It has no selector and no position."""

    role: str
    name: str = ""
    hint: str = ""
    """Words from the markup, for a control that has no name."""
    kind: str = ""
    row: str = ""
    """The cells that tell its row from the others."""
    section: str = ""
    group: str = ""
    form: str = ""
    page: str = ""
    """The page's own heading, where no lesser one stands above it."""
    landmark: str = ""
    frame: str = ""
    twins: bool = False
    """Other controls had the same role and name."""

    def __str__(self) -> str:
        return f'{self.role} "{shorten(self.name or self.hint, 60)}"' + (f' in "{self.row}"' if self.row else "")


@dataclass(slots=True)
class Move:
    """One step of a flow."""

    do: Operation
    text: str = ""
    value: str = field(default="", metadata=OURS)
    """The given value or the secret that it enters."""
    on: bool = True
    over: tuple[int, int] | None = None
    reply: str = ""
    only_for: list[str] = field(default_factory=list, metadata=OURS)
    """It was worked out from these parameters, as a calendar's clicks are, and holds only for their saved values."""
    commits: bool = False
    sends: bool = False
    """It made a request that may change something."""
    confirms: bool = False
    """It raised a dialog, which was accepted."""
    downloads: bool = False
    tabs: int = 0
    """1 if it opened a tab, -1 if it closed one."""
    aside: bool = False
    """It only closed a list."""
    clears: bool = False
    """It only dismissed a banner, which a replay does by itself."""
    stale: bool = False
    """Set for a replay whose values it does not hold for."""
    target: Target | None = None
    onto: Target | None = None

    @property
    def is_entry(self) -> bool:
        return self.do in ENTRIES

    def __str__(self) -> str:
        verb = "uncheck" if self.do is Operation.CHECK and not self.on else self.do.replace("_", "-")
        text = f'"{shorten(self.text, 60)}"' if self.text else ""
        if self.do is Operation.TYPE and self.value and not self.text:
            text = f"the secret {self.value}"
        parts = [verb, text, "in" if text and self.target else "", self.target, self.onto and f"onto {self.onto}"]
        return " ".join(str(part) for part in parts if part)


@dataclass(slots=True)
class Flow:
    version: int
    goal: str
    url: str
    values: list[str] = field(default_factory=list)
    """The parameters that a run is given as values. The others only fill its goal or its address."""
    secrets: list[str] = field(default_factory=list)
    """Their names only."""
    ends_with: str = ""
    """Words that the last page showed. An exported script checks for them; a replay has the verifier."""
    ends_without: str = ""
    """Likewise, words that were gone from it."""
    answers: list[str] = field(default_factory=list)
    """The labels of the lines that answered, for an exported script to print."""
    parameters: dict[str, str] = field(default_factory=dict)
    """Each with the value that it had when the flow was saved."""
    steps: list[Move] = field(default_factory=list)
