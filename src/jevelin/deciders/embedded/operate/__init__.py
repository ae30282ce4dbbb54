"""Does what a task asks on the page at hand: fills its form, or presses its control.

Nothing is entered or pressed unless, once done, it would account for every word of the task.
"""

from jevelin.core.actions import Lack, Plan
from jevelin.core.gestures import gesture_of
from jevelin.deciders.embedded.operate import forms, gestures, press, purchase, widgets
from jevelin.deciders.embedded.operate.attempt import Attempt

__all__ = ["Attempt", "next_move"]


async def next_move(attempt: Attempt) -> Plan | Lack | None:
    if action := await press.confirmation(attempt) or widgets.suggestion(attempt.situation):
        return Plan([action], 0.95)
    if action := gestures.named_gesture(attempt) or gestures.upload_by_chooser(attempt):
        return Plan([action], 0.95)
    if (gesture := gesture_of(attempt.task)) and not gesture.optional:
        return None
    if attempt.has_committed and not attempt.task.buys:
        return widgets.closing(attempt.situation)
    bindings = await forms.bindings_of(attempt)
    for binding in bindings:
        if move := await forms.complete(attempt, binding):
            return move
    if plan := widgets.closing(attempt.situation) or await press.named_control(attempt):
        return plan
    if attempt.task.buys:
        return await purchase.next_move(attempt, bindings)
    return next(filter(None, (forms.pass_through(attempt, binding) for binding in bindings if binding.entries)), None)
