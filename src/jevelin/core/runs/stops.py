"""Every way in which a run ends short of `done`, each with its next step."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from jevelin.core.errors import JevelinError
from jevelin.core.pages.page import Page
from jevelin.core.pages.walls import WallKind, kind_of
from jevelin.core.runs.approval import Commitment
from jevelin.core.runs.state import Finding, RunState, Status, Verdict
from jevelin.core.secrecy.values import BLANK, flag_name, is_secret_name
from jevelin.core.steps.actions import Action
from jevelin.core.steps.trail import Outcome, Step

CHECK_FIRST = "Check on the site whether it took effect before you run it again."


@dataclass
class Stop(Exception):
    status: Status
    reason: str
    detail: str
    next_step: str
    commitment: Commitment | None = None
    missing: list[str] = field(default_factory=list)
    kind: WallKind | None = None
    http_status: int | None = None

    @property
    def resumable(self) -> bool:
        """Never where something was sent to unknown effect."""
        return self.status.is_pause or self.reason in ("step_limit", "no_useful_action", "loop", "provider_error")

    @property
    def is_a_fault(self) -> bool:
        """It was cut off, as opposed to having come to an end."""
        return self.status is Status.ERROR or self.reason in ("timeout", "interrupted")


def lacking(labels: list[str], run_id: str, secret: bool = False, hint: str = "") -> Stop:
    names = list(dict.fromkeys(map(flag_name, labels)))
    flags = [f"--secret {n.upper()}" if secret or is_secret_name(n) else f"--value {n}={BLANK}" for n in names]
    detail = f"A value is needed for: {', '.join(names)}. {hint}".rstrip()
    next_step = f"jevelin run --resume {run_id} {' '.join(flags)}"
    return Stop(Status.NEEDS_VALUE, "missing_value", detail, next_step, missing=names)


def unapproved(commitment: Commitment, run_id: str, changed: bool) -> Stop:
    lead = "The page has changed, so this needs approval again" if changed else "This needs approval"
    reason = "page_changed" if changed else "commitment"
    return Stop(
        Status.NEEDS_APPROVAL, reason, f"{lead}: {commitment}.", f"jevelin run --resume {run_id} --yes", commitment
    )


def held_request(commitment: Commitment, run_id: str, changed: bool) -> Stop:
    stop = unapproved(commitment, run_id, changed)
    stop.detail += f" It tried to send {commitment.sends_to}, which was held back."
    stop.reason = stop.reason if changed else "request_held"
    return stop


def partly_sent(action: Action, unsent: Commitment) -> Stop:
    detail = f"What was approved of {action} was sent. It then tried {unsent.sends_to}, which was held back."
    return Stop(Status.BLOCKED, "request_held", detail, CHECK_FIRST)


def told_not_to(action: Action) -> Stop:
    detail = f"The next step is to {action}, which the goal says not to do."
    return Stop(Status.BLOCKED, "limit_in_goal", detail, "Take that step yourself, or give the goal without the limit.")


def turned_down(action: Action, refusal: str) -> Stop:
    detail = f"The site turned down {action}: {refusal}"
    return Stop(Status.BLOCKED, "refused_by_site", detail, "Correct the values that it complains of, then run again.")


def error_page(page: Page, after: Step | None = None) -> Stop:
    """`after` is the step that led there."""
    status = None if page.unreachable else page.status
    detail = f"{page.url} answered with HTTP {status}" if status else f"{page.url} gave no answer"
    detail += f' and "{page.title}"' if page.status < 400 else ""
    advice = "Check the address, or try again later."
    if after and after.commits:
        detail += f" after {after.action}" + "".join(f" ({request})" for request in after.effect.requests)
        advice = CHECK_FIRST
    return Stop(Status.BLOCKED, "blocked_by_site", f"{detail}.", advice, kind=kind_of(page), http_status=status)


def refused_access(page: Page) -> Stop:
    detail = f'The page "{page.title or page.url}" refuses access.'
    advice = "Sign in with an account that has access, or try later."
    return Stop(Status.BLOCKED, "blocked_by_site", detail, advice, kind=WallKind.REFUSAL, http_status=page.status)


def human_check(page: Page, run_id: str) -> Stop:
    detail = f"{page.url} asks for a human check. Pass it in the browser's window, then resume."
    return Stop(Status.NEEDS_HUMAN, "human_check", detail, f"jevelin run --resume {run_id} --headed")


def no_writer(run_id: str) -> Stop:
    detail = "The goal asks for an answer in prose, which takes a writer. Name one in JEVELIN_WRITER_MODEL."
    return Stop(Status.NEEDS_VALUE, "no_writer", detail, f"jevelin run --resume {run_id}")


def unsupported_prose() -> Stop:
    detail = "The writer's answer quotes nothing that is on the page."
    return Stop(Status.STUCK, "unverified", detail, "Start from a page that holds the answer, or try another writer.")


def no_way_on(unmet: Finding, note: str, looping: bool) -> Stop:
    detail = f'"{unmet.task}" is not confirmed: {unmet.evidence}' + (f"; {note}." if note else ".")
    if unmet.verdict is Verdict.UNKNOWN:
        return Stop(Status.STUCK, "unverified", detail, CHECK_FIRST)
    advice = "Start from a page closer to the goal, or use the words that the site uses."
    return Stop(Status.STUCK, "loop" if looping else "no_useful_action", detail, advice)


def out_of_steps(limit: int) -> Stop:
    return Stop(Status.STUCK, "step_limit", f"The limit of {limit} steps was reached.", "Raise it with --steps.")


def out_of_time(state: RunState, page: Page) -> Stop:
    """`page` is the last that was read, if any was."""
    detail = f"The limit of {state.limits.seconds:g} s was reached"
    if not page.url:
        advice = "Check that the site answers, or raise the limit with --timeout."
        return Stop(Status.STUCK, "timeout", f"{detail} before the first page had loaded.", advice)
    detail += f" after {state.steps[-1].action}" if state.steps else ""
    return Stop(Status.STUCK, "timeout", f"{detail}.", "Raise it with --timeout.")


def interrupted() -> Stop:
    return Stop(Status.STUCK, "interrupted", "The run was interrupted.", "Nothing was committed. Run the goal again.")


def may_have_sent(steps: Sequence[Step]) -> str:
    """A sentence on the latest commitment that went out, or may have. Empty if there is none."""
    sent = [step for step in steps if step.commits and step.outcome is not Outcome.NOT_EXECUTED]
    if not sent:
        return ""
    taken = "was taken" if sent[-1].outcome is Outcome.EXECUTED else "may have been taken"
    return f"Step {sent[-1].number}, {sent[-1].action}, is a commitment and {taken}."


def safely_advised(stop: Stop, state: RunState) -> Stop:
    """A fault's usual advice is to run the goal again, which after a commitment would repeat it."""
    if stop.is_a_fault and state.visit:
        return stop if stop.resumable else replace(stop, next_step=f"jevelin run --resume {state.id}")
    if stop.is_a_fault and (sent := may_have_sent(state.steps)):
        return replace(stop, detail=f"{stop.detail} {sent}", next_step=CHECK_FIRST)
    return stop


def failed(error: Exception) -> Stop:
    """Even a fault of our own ends as a result: a traceback could not be masked."""
    if isinstance(error, JevelinError):
        return Stop(Status.ERROR, error.reason, error.message, error.next_step)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    detail = f"{type(error).__name__} in {frame.name}, line {frame.lineno}: {error}"
    return Stop(Status.ERROR, "internal_error", detail, "This is a fault in jevelin; please report it.")
