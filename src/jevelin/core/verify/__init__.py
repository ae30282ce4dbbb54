"""The verifier: judges a task from the record of what happened and the page as it is now.

It never sees what a decider thinks. Anything short of positive evidence is not confirmed.
"""

from jevelin.core.effects import refusal
from jevelin.core.gestures import gesture_of
from jevelin.core.goal import Intent
from jevelin.core.pickers import is_left_open
from jevelin.core.state import Finding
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
    async def finding(self) -> Finding:
        verdict, evidence = await self._judgement()
        answer = self.answer.text if self.answer and self.task.intent is Intent.ASK else ""
        last_step = self.acted[-1].number if self.acted else 0
        return Finding(self.task.text, verdict, evidence, self.page.url, last_step, answer)

    async def _judgement(self) -> Judgement:
        if self.page.status >= 400:
            return not_met(f"the page answered with HTTP {self.page.status}")
        if gestures.is_about_a_file(self):
            return await gestures.downloaded(self)
        if shown := gestures.opened_menu(self) or gestures.accepted_dialog(self):
            return confirmed(shown)
        gesture = gesture_of(self.task)
        if gesture and (not gesture.optional or any(step.action.onto for step in self.own)):
            return await gestures.gestured(self, gesture)
        own = [step for step in self.steps if step.number > self.since]
        if self.task.intent in (Intent.FILL, Intent.CHANGE) and is_left_open(own, self.page):
            return not_met("the list is still open")
        return await _JUDGES[self.task.intent](self)
