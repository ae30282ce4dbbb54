"""Every way in which a run ends short of `done`, each with its next step."""

import re
from dataclasses import dataclass, field

from jevelin.core.actions import Action
from jevelin.core.approval import Commitment
from jevelin.core.page import Page
from jevelin.core.state import Finding, Status, Verdict
from jevelin.core.values import is_secret_name


@dataclass
class Stop(Exception):
    status: Status
    reason: str
    detail: str
    next_step: str
    commitment: Commitment | None = None
    missing: list[str] = field(default_factory=list)


def lacking(labels: list[str], run_id: str) -> Stop:
    # A label is the page's text, and this becomes part of a command line.
    names = list(dict.fromkeys("_".join(re.findall(r"[^\W_]+", label.lower())[:6]) or "value" for label in labels))
    flags = " ".join(f"--secret {name.upper()}" if is_secret_name(name) else f"--value {name}=…" for name in names)
    detail = f"A value is needed for: {', '.join(names)}."
    return Stop(Status.NEEDS_VALUE, "missing_value", detail, f"jevelin run --resume {run_id} {flags}", missing=names)


def unapproved(commitment: Commitment, run_id: str, changed: bool) -> Stop:
    lead = "The page has changed, so this needs approval again" if changed else "This needs approval"
    reason = "page_changed" if changed else "commitment"
    return Stop(
        Status.NEEDS_APPROVAL, reason, f"{lead}: {commitment}.", f"jevelin run --resume {run_id} --yes", commitment
    )


def told_not_to(action: Action) -> Stop:
    detail = f"The next step is to {action}, which the goal says not to do."
    return Stop(Status.BLOCKED, "limit_in_goal", detail, "Take that step yourself, or give the goal without the limit.")


def turned_down(action: Action, refusal: str) -> Stop:
    detail = f"The site turned down {action}: {refusal}"
    return Stop(Status.BLOCKED, "refused_by_site", detail, "Correct the values that it complains of, then run again.")


def error_page(page: Page) -> Stop:
    detail = f"{page.url} answered with HTTP {page.status}."
    return Stop(Status.BLOCKED, "blocked_by_site", detail, "Check the address, or try again later.")


def no_way_on(unmet: Finding, note: str, looping: bool) -> Stop:
    detail = f'"{unmet.task}" is not confirmed: {unmet.evidence}' + (f"; {note}." if note else ".")
    if unmet.verdict is Verdict.UNKNOWN:
        return Stop(
            Status.STUCK, "unverified", detail, "Check on the site whether it took effect before you run it again."
        )
    advice = "Start from a page closer to the goal, or use the words that the site uses."
    return Stop(Status.STUCK, "loop" if looping else "no_useful_action", detail, advice)


def out_of_steps(limit: int) -> Stop:
    return Stop(Status.STUCK, "step_limit", f"The limit of {limit} steps was reached.", "Raise it with --steps.")


def out_of_time(seconds: float) -> Stop:
    return Stop(Status.STUCK, "timeout", f"The limit of {seconds:g} s was reached.", "Raise it with --timeout.")
