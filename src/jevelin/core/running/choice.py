"""Picks the plan to follow from a decision, or ends a run that is getting nowhere."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from jevelin.core.language.glossary import translated
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Situation
from jevelin.core.runs import stops
from jevelin.core.runs.state import Finding, RunState, Verdict
from jevelin.core.secrecy.values import flag_name
from jevelin.core.steps.actions import Action, Decision, Operation, Plan
from jevelin.core.steps.effects import refusal, was_declined
from jevelin.core.steps.trail import Outcome, Step

_REPEATS = 2
_EXPLORING_SECONDS = 15.0
_ASKS_FOR_MORE = re.compile(r"(?i)\b(required|blank|empty|missing)\b")


class Chooser:
    def __init__(self, state: RunState, clock: Callable[[], float]) -> None:
        self._state, self._clock = state, clock
        self._tried: Counter[tuple[int, str]] = Counter()
        """By the page's fingerprint and the action."""
        self._exploring_since: dict[int, float] = {}
        """By task."""

    def choose(self, decision: Decision, situation: Situation, unmet: Finding) -> Plan:
        plan = next((plan for plan in decision.plans if self._is_new(plan, situation)), None)
        wait = Plan([Action(Operation.WAIT)])
        unsure = plan is None or plan.exploring
        if unsure and situation.page.more_coming and self._is_new(wait, situation):
            plan = wait
        elif decision.lack:
            labels = decision.lack.names
            raise stops.lacking(labels, self._state.id, hint=self._why_not_given(labels, situation.page))
        elif plan is None:
            raise stops.no_way_on(unmet, _last_problem(situation) or decision.note, looping=bool(decision.plans))
        elif plan.exploring:
            self._check_exploring(situation.index, unmet, decision.note)
        self._tried[situation.page.fingerprint, str(plan.actions[0])] += 1
        return plan

    def _why_not_given(self, labels: list[str], page: Page) -> str:
        """For someone who did give the value."""
        if any(field.role == "file" and field.label in labels for field in page.fields):
            return "A file is given by a path that exists."
        unfit = [value.name for value in self._state.values if flag_name(value.name) in map(flag_name, labels)]
        return f"The {unfit[0]} that was given does not fit its field." if unfit else ""

    def _check_exploring(self, task: int, unmet: Finding, note: str) -> None:
        if unmet.verdict is Verdict.UNKNOWN:  # Something was sent, and looking for another way could send it twice.
            raise stops.no_way_on(unmet, note, looping=False)
        if self._clock() - self._exploring_since.setdefault(task, self._clock()) > _EXPLORING_SECONDS:
            raise stops.no_way_on(unmet, "exploring the site found nothing", looping=False)

    def _is_new(self, plan: Plan, situation: Situation) -> bool:
        first, page = plan.actions[0], situation.page
        if self._tried[page.fingerprint, str(first)] >= _REPEATS:
            return False
        return not any(
            _may_have_changed_something(step) and _is_same(step, first, page) for step in situation.own_steps
        )


def _last_problem(situation: Situation) -> str:
    """Why the latest step that was no guess could not be taken."""
    meant = [step for step in situation.own_steps if not step.exploring and step.action.operation is not Operation.WAIT]
    return f"could not {meant[-1].action}: {meant[-1].problem}" if meant and meant[-1].problem else ""


def _may_have_changed_something(step: Step) -> bool:
    if not step.is_press or step.outcome is Outcome.NOT_EXECUTED:
        return False
    # Once a press has been approved, a question that was still declined is no reason to press again.
    went_ahead = step.commits and (step.effect.requests or any(d.accepted for d in step.effect.dialogs))
    declined = was_declined(step) and not went_ahead
    held_back = _ASKS_FOR_MORE.search(translated(step.effect.complaint)) or declined
    return bool(step.commits or step.effect.requests or step.effect.downloads) and not held_back


def _is_same(step: Step, action: Action, page: Page) -> bool:
    return (
        str(replace(step.action, reply="")) == str(replace(action, reply=""))
        and step.place.url == page.url
        and step.place.labels == place_of(page).labels
    )


def heed_the_site(steps: Sequence[Step], page: Page, run_id: str) -> None:
    """A site that turns down a sign-in or a commitment is not asked a second time."""
    acted = [step for step in steps if step.acted]
    if not acted:
        if page.status >= 400:
            raise stops.error_page(page)
        return
    last = acted[-1]
    after_secret = any(step.action.target and step.action.target.secret for step in acted[-2:-1])
    signs_in = last.is_press and after_secret
    if not (last.commits or signs_in) or not (refused := refusal(last)):
        return
    wanted = [c for c in page.fields if c.usable and (c.invalid or c.required)]
    empty = [c.label for c in wanted if not c.filled and not c.checked]
    if empty and not signs_in and _ASKS_FOR_MORE.search(translated(refused)):
        raise stops.lacking(empty, run_id)
    raise stops.turned_down(last.action, refused)
