"""The verifier: judges a task from the record of what happened and the page as it is now.

It never sees what a decider thinks. Anything short of positive evidence is not confirmed.
"""

from jevelin.core.effects import refusal
from jevelin.core.goal import Intent
from jevelin.core.state import Finding
from jevelin.core.verify import answers, arrival, changes, entries
from jevelin.core.verify.case import Case, not_met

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
        if self.page.status >= 400:
            verdict, evidence = not_met(f"the page answered with HTTP {self.page.status}")
        else:
            verdict, evidence = await _JUDGES[self.task.intent](self)
        answer = self.answer.text if self.answer and self.task.intent is Intent.ASK else ""
        last_step = self.acted[-1].number if self.acted else 0
        return Finding(self.task.text, verdict, evidence, self.page.url, last_step, answer)
