"""An approval covers one action, with its values, on one state of the page."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urldefrag

from jevelin.core.language.words import shorten
from jevelin.core.pages.page import CHROME, Control, Line, Page
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.actions import PRESSES, Action
from jevelin.core.steps.outgoing import Outgoing

_CLOCK = re.compile(r"(?i)\b\d{1,2}:\d\d:\d\d(\.\d+)?\b|\b(\d+|an?) \w+ ago\b|\bjust now\b")
_MONEY = re.compile(r"[$€£¥₹]|\b(USD|EUR|GBP|BRL)\b|\d[.,]\d\d\b")
# A page that is loaded again has not been seen to tick, so its counters are known by their words.
_LIVE = re.compile(r"(?i)\b(online|visitors?|views|viewing|watching|updated|refreshed|ms)\b")
# Numbers that say what is being agreed to, and so are never taken for a counter.
_TERMS = re.compile(
    r"(?i)\b(amount|total|price|cost|fee|rate|quantity|qty|account|recipient|payee|to|address|date|order)\b|\d{5}"
)
_SHOWN_FIELDS = 40

Hide = Callable[[Any], Any]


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
class LineDigest:
    whole: str
    wording: str
    """Without its numbers."""
    counter: bool
    """Its numbers change by themselves, and say nothing of the action."""

    def matches(self, other: "LineDigest") -> bool:
        return self.whole == other.whole or (self.wording == other.wording and (self.counter or other.counter))


@dataclass(slots=True)
class Approval:
    commitment: Commitment
    essence: str = field(metadata=OURS)
    """A digest of the action, its destination and its form's values."""
    lines: list[LineDigest] = field(metadata=OURS)
    granted: bool = False
    requests: list[str] = field(default_factory=list, metadata=OURS)
    """Where it is for requests that were held: a digest of each."""

    def covers(self, other: "Approval") -> bool:
        if not self.granted or self.essence != other.essence or len(self.lines) != len(other.lines):
            return False
        return all(mine.matches(theirs) for mine, theirs in zip(self.lines, other.lines, strict=True))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _shown(control: Control) -> str:
    if control.is_toggle:
        return "yes" if control.checked else "no"
    if control.role == "file":
        return control.value.removeprefix("C:\\fakepath\\")  # What every browser puts for the file's folder.
    return "(secret)" if control.secret and control.filled else control.value


def _matters(line: Line) -> bool:
    """Messages come and go between two loads of the same page, and the site's frame says nothing of the action."""
    in_frame = line.landmark in CHROME - {"complementary"}  # A side panel often holds the summary.
    passing = line.tone in ("success", "notice")
    return bool(_MONEY.search(line.text)) or not (in_frame or passing)


def _line_digest(line: Line, hide: Hide) -> LineDigest:
    text = hide(_CLOCK.sub("", line.text))
    labelled = bool(re.search(r"[^\W\d]", text)) or ":" in text  # A bare number could be anything.
    live = (line.ticking and labelled) or bool(_LIVE.search(text))
    counter = live and not _MONEY.search(text) and not _TERMS.search(text)
    return LineDigest(_digest(text), _digest(re.sub(r"\d+", "0", text)), counter)


def approval_for(action: Action, page: Page, hide: Hide) -> Approval:
    target = action.target
    form = page.form_of(target) if target else None
    fields = [control for control in page.beside(target) if control.is_field] if target else []
    sends_to = (target.href if target else action.text) or (form.action if form else page.url)
    held = [(control.label, control.row, _shown(control)) for control in fields]
    what = (action.operation, action.text, action.on, target and target.identity)
    # Masked before it is written out, since `repr` would disguise a secret from the mask.
    essence = _digest(_CLOCK.sub("", repr(hide((what, urldefrag(page.url).url, sends_to)))) + repr(hide(held)))
    lines = [_line_digest(line, hide) for line in page.lines if _matters(line)]
    shown = {c.label.rstrip(": "): shorten(_shown(c)) for c in fields if _shown(c) and c.checked is not False}
    return Approval(Commitment(str(action), page.url, sends_to, shown), essence, lines)


def digest_of(request: Outgoing, hide: Hide) -> str:
    return _digest(repr(hide(request.essence)))


def approval_of_requests(requests: Sequence[Outgoing], action: Action, page: Page, hide: Hide) -> Approval:
    """What a press sends depends on its page, as a price does. What an entry sends is all in the request."""
    distinct = {digest_of(request, hide): request for request in requests}
    shown: dict[str, str] = {}
    # Masked before it is shortened, since a secret that is cut could not be found.
    for name, text in hide([pair for request in distinct.values() for pair in request.fields][:_SHOWN_FIELDS]):
        text = "(secret)" if text and is_secret_name(name) else text
        shown[shorten(name, 60)] = shorten(", ".join(filter(None, [shown.get(shorten(name, 60)), text])))
    destinations = " and ".join(dict.fromkeys(request.destination for request in distinct.values()))
    commitment = Commitment(str(action), page.url, destinations, {name: text for name, text in shown.items() if text})
    on_page = approval_for(action, page, hide) if action.operation in PRESSES else Approval(commitment, "", [])
    return Approval(commitment, f"held {on_page.essence}", on_page.lines, requests=list(distinct))
