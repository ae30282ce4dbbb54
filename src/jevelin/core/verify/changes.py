"""Tasks that make the site keep something. A press is not enough: the site must show that it took."""

from collections.abc import Sequence

from jevelin.core.evidence.episode import episode, path_labels, picked, selects_a_row, unentered
from jevelin.core.goals import switches
from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.terms import Role
from jevelin.core.guards.guard import commits, forbidden
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import buttons_of, is_code_field
from jevelin.core.pages.page import CHROME
from jevelin.core.pages.place import page_labels
from jevelin.core.runs.state import Verdict
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import awaited_confirmation, refusal, was_declined
from jevelin.core.steps.trail import Step
from jevelin.core.verify import proof
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met

_ENDING = key_set("close resolve resolution finish complete")
_BY_A_TICK = key_set("complete uncomplete finish reopen check uncheck tick untick")


def changed(case: Case) -> Judgement:
    task, page = case.task, case.page
    if stopped := _stopped_short(case):
        return confirmed(f'stopped before "{stopped}", as the goal says')
    if not (steps := case.own or _shared_press(case)):
        return not_met("nothing has been done")
    last, own = steps[-1], episode(task, steps)
    entries = [step for step in own if step.is_entry]
    does_it = any(lexicon.commands_in(step.label) & task.control_verbs for step in own if not selects_a_row(step))
    does_it = does_it or (last.is_press and not pickers.picks(own) and switches.says_the_choice(task, last.label))
    # A bare "Yes" does what its page or dialog asks about.
    asked = {lexicon.command_in(label) for label in last.place.labels}
    does_it = does_it or (key_set(last.label) <= lexicon.AFFIRM and not entries and bool(asked & task.control_verbs))
    if _is_waypoint(case, last):
        return confirmed(next(iter(page_labels(page)), page.url))
    if last.is_entry and _was_so_already(task, entries) and not case.objection(steps):
        return confirmed(f"{last.action}: it was so already")
    if selects_a_row(last) and task.act in (Act.DELETE, Act.DO) and task.verb not in _BY_A_TICK:
        return not_met("the record is only selected")
    # A one-time code is part of signing in, which is no commitment.
    sends_code = last.is_press and any(s.action.target and is_code_field(s.action.target) for s in entries)
    has_the_verb = not last.is_entry and bool(lexicon.commands_in(last.label) & (task.control_verbs | lexicon.CART))
    if not (last.commits or has_the_verb or sends_code):
        return not_met("nothing has been sent")
    if not does_it and not ((entries or picked(own)) and _form_does_it(case, own)):
        return not_met(f'"{last.label}" is not what the goal asks for')
    if task.closer and task.closer not in lexicon.SAVE | lexicon.PRESS | lexicon.SEND and not _closes(case, own):
        return not_met(f"nothing was pressed to {task.closer}")
    if why := refusal(last) or case.objection(steps):
        return not_met(why)
    if awaited_confirmation(last, page) or was_declined(last):
        return not_met("the site asks for confirmation")
    if sign := proof.sign_of_it(case, own, [step for step in entries if not (last.is_press and selects_a_row(step))]):
        return confirmed(sign)
    return Verdict.UNKNOWN if last.commits else Verdict.NOT_MET, f"the page shows no sign that {last.action} worked"


def _form_does_it(case: Case, own: Sequence[Step]) -> bool:
    """Saving any form makes or edits its record, but only a form that says so books, pays or archives."""
    task = case.task
    if task.closer or task.act in (Act.CREATE, Act.EDIT, Act.SIGN_UP, Act.COLLECT) or task.verb in lexicon.SAVE:
        return True
    signs = [text for step in own for text in (*step.place.labels, step.effect.success, step.action.text)]
    verbs = [term for term in task.terms if term.verb]
    by_a_box = any(switches.shares_root(verb, step.label) for verb in verbs for step in own if step.is_entry)
    completes = task.verb in _BY_A_TICK | lexicon.SWITCH_ON | lexicon.SWITCH_OFF and all(
        step.action.operation is Operation.CHECK for step in own
    )
    ends_it = task.verb in _ENDING and any(key_set(step.label) & _ENDING for step in own if step.is_entry)
    return by_a_box or completes or ends_it or bool(Bag([*signs, *path_labels(case.acted)]).keys & task.control_verbs)


def _closes(case: Case, own: Sequence[Step]) -> bool:
    """A form's plain "Submit" will do for "book the visit", but a tick alone will not."""
    verbs = lexicon.verb_family(case.task.closer) | lexicon.SAVE | lexicon.AFFIRM
    return any(step.is_press and key_set(step.label) & verbs for step in own)


def _sets_something(task: Task) -> bool:
    return bool(task.having(Role.VALUE, Role.CHOICE, Role.ON, Role.OFF))


def _was_so_already(task: Task, entries: Sequence[Step]) -> bool:
    boxes = [step.action for step in entries if step.action.operation is Operation.CHECK]
    unchanged = all(box.target and box.target.checked == box.on for box in boxes)
    return not (task.makes or task.closer or task.act is Act.DELETE) and 0 < len(boxes) == len(entries) and unchanged


def _shared_press(case: Case) -> Sequence[Step]:
    """ "Delete Pride and Prejudice" reads as two tasks, as does "add it and tag it", and one press may meet both."""
    previous = case.goal.tasks[case.index - 1] if case.index else None
    is_a_twin = previous and previous.terms[0] is case.task.terms[0] and not case.task.creates
    return case.acted if is_a_twin or (previous and case.task.amends(previous) and _sets_something(case.task)) else []


def _is_waypoint(case: Case, last: Step) -> bool:
    """With a purchase still to follow, "check out" only asks to enter the checkout."""
    later = case.goal.tasks[case.index + 1 :]
    entered = "checkout" in key_set(last.label) and last.effect.changed and not refusal(last)
    return case.task.verb == "checkout" and entered and any(task.intent is Intent.CHANGE for task in later)


def _stopped_short(case: Case) -> str:
    """The control that the goal forbids, once all that comes before it has been done."""
    if not case.goal.limits or not case.own or (case.next_task and case.next_task.intent is not Intent.ASK):
        return ""
    page, entered = case.page, any(step.is_entry for step in episode(case.task, case.own))
    for button in buttons_of([c for c in page.controls if c.in_reach and c.landmark not in CHROME]):
        press = Action(Operation.CLICK, button)
        words = key_set(button.name)
        finishes = words & (lexicon.BUY | lexicon.AFFIRM) if case.task.buys else entered and not words & lexicon.DELETE
        if finishes and commits(press, page, case.goal, case.index) and forbidden(press, case.goal):
            complete = not unentered(case.values, case.acted, page) and not case.objection(case.own)
            return button.label if complete else ""
    return ""
