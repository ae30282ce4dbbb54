"""Does what a task asks on the page at hand: fills its form, or presses its control.

Nothing is entered or pressed unless, once done, it would account for every word of the task.
"""

from jevelin.core.goals.gestures import gesture_of
from jevelin.core.goals.goal import Intent
from jevelin.core.goals.terms import Role
from jevelin.core.guards import guard
from jevelin.core.steps.actions import Action, Lack, Operation, Plan
from jevelin.deciders.embedded.operate import confirming, forms, gestures, press, purchase, rows, widgets
from jevelin.deciders.embedded.operate.attempt import Attempt

__all__ = ["Attempt", "filtering", "next_move"]
_ENTERED = (Role.VALUE, Role.CHOICE, Role.ON, Role.OFF)


async def filtering(attempt: Attempt) -> Plan | None:
    """Narrows the page's list by a form that only looks."""
    for binding in await forms.bindings_of(attempt):
        button = forms.sending_button(attempt.task, binding.controls)
        actions = [Action(Operation.CLICK, button)] if button else [entry.action() for entry in binding.entries]
        looks = binding.entries and not any(guard.commits(action, attempt.page) for action in actions)
        if looks and isinstance(move := forms.complete(attempt, binding), Plan):
            return move
    return None


async def _in_one_form(attempt: Attempt) -> Plan | Lack | None:
    moves = (forms.complete(attempt, binding) for binding in await forms.bindings_of(attempt))
    return next(filter(None, moves), None)


async def next_move(attempt: Attempt) -> Plan | Lack | None:
    if plan := confirming.confirmation(attempt):
        return plan
    if action := widgets.suggestion(attempt.situation):
        return Plan([action], 0.95)
    if action := gestures.named_gesture(attempt) or gestures.upload_by_chooser(attempt):
        return Plan([action], 0.95)
    if (gesture := gesture_of(attempt.task)) and not gesture.optional:
        return None
    if attempt.has_committed and not attempt.task.buys:
        return widgets.closing(attempt.situation) or confirming.look_again(attempt)
    if (wider := attempt.with_its_amendment()) and (move := await _in_one_form(wider)):
        return move
    # To press or download something, nothing is typed that is not given as a value.
    enters = attempt.task.intent is not Intent.PRESS or any(t.role in _ENTERED for t in attempt.task.terms)
    bindings = await forms.bindings_of(attempt) if enters else []
    for binding in bindings:
        if move := forms.complete(attempt, binding):
            return move
    if plan := widgets.closing(attempt.situation) or press.named_control(attempt):
        return plan
    if plan := rows.open_in_place(attempt) or rows.bulk_action(attempt) or forms.last_step(attempt):
        return plan
    if attempt.task.buys:
        return purchase.next_move(attempt, bindings)
    return next(filter(None, (forms.pass_through(attempt, binding) for binding in bindings if binding.entries)), None)
