"""Does what a task asks on the page at hand: fills its form, or presses its control.

Nothing is entered or pressed unless, once done, it would account for every word of the task.
"""

from jevelin.core.actions import Lack, Plan
from jevelin.deciders.embedded.operate import forms, press, purchase, widgets
from jevelin.deciders.embedded.operate.attempt import Attempt

__all__ = ["Attempt", "next_move"]


async def next_move(attempt: Attempt) -> Plan | Lack | None:
    if action := await press.confirmation(attempt) or widgets.suggestion(attempt.situation):
        return Plan([action], 0.95)
    if attempt.has_committed and not attempt.task.buys:
        return None
    bindings = await forms.bindings_of(attempt)
    for binding in bindings:
        if move := await forms.complete(attempt, binding):
            return move
    if plan := await press.named_control(attempt):
        return plan
    if attempt.task.buys:
        return await purchase.next_move(attempt, bindings)
    return next(filter(None, (forms.pass_through(attempt, binding) for binding in bindings if binding.entries)), None)
