"""The verifier: judges a task from the record of what happened and the page as it is now.

It never sees what a decider thinks. Anything short of positive evidence is not confirmed.
"""

from jevelin.core.goals.gestures import gesture_of
from jevelin.core.goals.goal import Act, Intent
from jevelin.core.runs.state import Finding, Verdict
from jevelin.core.steps.effects import refusal
from jevelin.core.steps.pickers import is_left_open
from jevelin.core.verify import answers, arrival, changes, entries, gestures
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met

__all__ = ["Verifier", "refusal"]

_JUDGES = {
    Intent.OPEN: arrival.arrived,
    Intent.SEARCH: arrival.searched,
    Intent.SIGN_IN: arrival.signed_in,
    Intent.PRESS: entries.pressed,
    Intent.FILL: entries.filled,
    Intent.CHANGE: changes.changed,
    Intent.ASK: answers.answered,
}


class Verifier(Case):
    def finding(self) -> Finding:
        verdict, evidence = self._judgement()
        answer = self.answer.text if self.answer and self.task.intent is Intent.ASK else ""
        last_step = self.acted[-1].number if self.acted else 0
        return Finding(self.task.text, verdict, evidence, self.page.url, last_step, answer)

    def _judgement(self) -> Judgement:
        if self.page.status >= 400:
            return not_met(f"the page answered with HTTP {self.page.status}")
        if gestures.is_about_a_file(self):
            return gestures.downloaded(self)
        if shown := gestures.opened_menu(self) or gestures.accepted_dialog(self):
            return confirmed(shown)
        gesture = gesture_of(self.task)
        if gesture and (not gesture.optional or any(step.action.onto for step in self.own)):
            return gestures.gestured(self, gesture)
        own = [step for step in self.steps if step.number > self.since]
        if self.task.intent in (Intent.FILL, Intent.CHANGE) and is_left_open(own, self.page):
            return not_met("the list is still open")
        if (
            not self.own
            and self.task.act is Act.FILL
            and self.index
            and self.task.amends(self.goal.tasks[self.index - 1])
        ):
            return changes.changed(self)
        judgement = _JUDGES[self.task.intent](self)
        # "Show the open tickets" may be a link or a filter, whichever the goal seemed to say.
        if judgement[0] is not Verdict.CONFIRMED and self.task.selects:
            by_a_form = any(step.is_entry and not step.searches for step in self.own[-3:])
            other = arrival.arrived(self) if self.task.narrows else entries.filled(self) if by_a_form else judgement
            return other if other[0] is Verdict.CONFIRMED else judgement
        return judgement
