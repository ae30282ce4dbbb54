"""One try at a task on one page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jevelin.core.evidence import coverage
from jevelin.core.goals.goal import Task
from jevelin.core.guards.presses import fills_cart
from jevelin.core.language import lexicon
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import CHROME, Control, Dialog
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Meaning, Situation
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import was_declined
from jevelin.core.steps.trail import Outcome, Step


@dataclass
class Attempt:
    situation: Situation
    meaning: Meaning
    note: str = ""
    """Why the likeliest control was passed over."""
    doubts_wording: bool = False
    """A form that might have served was passed over."""

    def __post_init__(self) -> None:
        self.task, self.page = self.situation.task, self.situation.page
        self.acted = [step for step in self.situation.own_steps if step.acted]

    def would_do(self, actions: Sequence[Action], task: Task | None = None) -> bool:
        """Whether, after these actions, every word of the task would be accounted for."""
        situation, first = self.situation, len(self.situation.steps) + 1
        foreseen = [
            Step(number, situation.index, action, place_of(self.page, action.target), Outcome.EXECUTED)
            for number, action in enumerate(actions, first)
        ]
        for step in foreseen:
            step.effect.dialogs = [Dialog("prompt", "", accepted=True)] if step.action.reply else []
        earlier = situation.steps[: len(situation.steps) - len(situation.own_steps)]
        why = coverage.objection(task or self.task, [*self.acted, *foreseen], earlier, self.page)
        self.note = self.note or why
        return not why

    @property
    def has_committed(self) -> bool:
        """The task's own commitment went out. If that is not enough, a second one is not the cure."""
        last = self.acted[-1] if self.acted else None
        if self.task.fills_cart and any(
            s.action.target and fills_cart(s.action.target) and not s.effect.complaint for s in self.acted
        ):
            return True
        if last is None or not last.commits or not last.is_press or was_declined(last):
            return False
        if last.action.operation is Operation.DOUBLE_CLICK and self.task.edits and not last.effect.requests:
            return False
        if last in pickers.picks(self.acted) and (
            pickers.options_shown(self.acted, self.page) or not last.effect.requests
        ):
            return False
        fields = (field for field in self.page.fields if not (field.row or is_search_field(field, self.page)))
        opened_a_form = any(field.ref in last.effect.appeared for field in fields)
        return not opened_a_form and not last.effect.complaint and not lexicon.advances(last.label)

    def with_its_amendment(self) -> "Attempt | None":
        """ "Add X and tag it Y" as one task, for a form that takes both."""
        situation, tasks = self.situation, list(self.situation.goal.tasks)
        following = next(iter(tasks[situation.index + 1 :]), None)
        if following is None or not following.amends(self.task):
            return None
        tasks[situation.index] = replace(
            self.task, terms=self.task.terms + [t for t in following.terms if not t.inherited]
        )
        return Attempt(replace(situation, goal=replace(situation.goal, tasks=tasks)), self.meaning)

    def has_pressed(self, control: Control) -> bool:
        is_a_menu = control.popup and control.landmark in CHROME
        presses = (step for step in self.acted if step.is_press and not was_declined(step))
        here = (step.action.target for step in presses if step.place.url == self.page.url or is_a_menu)
        return any(target and target.identity == control.identity for target in here)
