"""An approval covers one action, with its values, on one state of the page."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urldefrag

from jevelin.core.actions import Action
from jevelin.core.page import CHROME, Control, Line, Page
from jevelin.core.secrets import OURS
from jevelin.core.words import shorten

_CLOCK = re.compile(r"(?i)\b\d{1,2}:\d\d:\d\d(\.\d+)?\b|\b(\d+|an?) \w+ ago\b|\bjust now\b")
_MONEY = re.compile(r"[$€£¥₹]|\b(USD|EUR|GBP|BRL)\b|\d[.,]\d\d\b")


@dataclass(slots=True)
class Commitment:
    """What a person is shown before they approve."""

    action: str
    page: str
    sends_to: str
    values: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        values = ", ".join(f"{name}: {value}" for name, value in self.values.items())
        return f"{self.action} on {self.page}" + (f" ({shorten(values, 400)})" if values else "")


@dataclass(slots=True)
class Approval:
    commitment: Commitment
    essence: str = field(metadata=OURS)
    """A digest of the action, its destination and its form's values."""
    lines: list[tuple[str, bool]] = field(metadata=OURS)
    """A digest of each line, and whether it may differ: it ticks, away from the action, and shows no money."""
    granted: bool = False

    def covers(self, other: "Approval") -> bool:
        if not self.granted or self.essence != other.essence or len(self.lines) != len(other.lines):
            return False
        return all(a == b or idle_a or idle_b for (a, idle_a), (b, idle_b) in zip(self.lines, other.lines, strict=True))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _shown(control: Control) -> str:
    if control.is_toggle:
        return "yes" if control.checked else "no"
    return "(secret)" if control.secret and control.filled else control.value


def _matters(line: Line) -> bool:
    """Messages come and go between two loads of the same page, and the site's frame says nothing of the action."""
    return bool(_MONEY.search(line.text)) or (line.landmark not in CHROME and line.tone not in ("success", "notice"))


def approval_for(action: Action, page: Page, hide: Callable[[str], str]) -> Approval:
    target = action.target
    form = page.form_of(target) if target else None
    fields = [control for control in page.beside(target) if control.is_field] if target else []
    sends_to = (target.href if target else action.text) or (form.action if form else page.url)
    values = {control.label: _shown(control) for control in fields if _shown(control) and control.checked is not False}
    held = [(control.label, control.row, _shown(control)) for control in fields]
    essence = repr((str(action), action.text, target and target.identity, urldefrag(page.url).url, sends_to, held))
    section = page.lines[min(target.line, len(page.lines) - 1)].parent if target and page.lines else None
    lines = [
        (
            _digest(hide(_CLOCK.sub("", line.text))),
            line.ticking and line.parent != section and not _MONEY.search(line.text),
        )
        for line in page.lines
        if _matters(line)
    ]
    shown = {name: shorten(value) for name, value in values.items()}
    return Approval(Commitment(str(action), page.url, sends_to, shown), _digest(hide(essence)), lines)
