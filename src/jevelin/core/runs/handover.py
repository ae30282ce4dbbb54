"""What a caller needs in order to carry on where a run stopped."""

from collections.abc import Sequence
from dataclasses import dataclass

from jevelin.core.pages.excerpt import excerpt, likely_controls
from jevelin.core.pages.page import Page
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.steps.actions import Action, Operation, Plan

_TEXT_LENGTH = 1200
_CANDIDATES = 8


@dataclass(slots=True)
class Candidate:
    action: str
    probability: float | None
    """None where it is ranked only by the words that it shares with the task."""


@dataclass(slots=True)
class Handover:
    """The result around it holds the rest: the reason, the steps, the evidence and answers so far, and the id."""

    title: str
    text: str
    """The page in brief."""
    candidates: list[Candidate]
    """Best first."""
    remaining: list[str]
    """The parts of the goal that are not confirmed."""


def handover_at(page: Page, remaining: Sequence[str], plans: Sequence[Plan], mask: Mask) -> Handover:
    about = remaining[0] if remaining else ""
    brief = excerpt(page, about, _TEXT_LENGTH, mask)
    planned = {action.target.ref for plan in plans for action in plan.actions if action.target}
    others = likely_controls([c for c in page.controls if c.usable and c.ref not in planned], about)[:_CANDIDATES]
    candidates = [
        Candidate(", then ".join(str(mask.hide(action)) for action in plan.actions), round(plan.probability, 2))
        for plan in plans
    ]
    for control in others:
        click = str(mask.hide(Action(Operation.CLICK, control)))
        candidates.append(Candidate("fill" + click.removeprefix("click") if control.is_field else click, None))
    return Handover(brief["title"], brief["text"], candidates[:_CANDIDATES], list(remaining))
