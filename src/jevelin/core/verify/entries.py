"""Tasks that commit nothing of their own: pressing a named control, and setting fields or filters."""

from collections.abc import Sequence

from jevelin.core import coverage, lexicon
from jevelin.core.actions import Operation
from jevelin.core.effects import awaited_confirmation, refusal, was_declined
from jevelin.core.goal import Task
from jevelin.core.page import Page
from jevelin.core.place import page_labels
from jevelin.core.trail import Step
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met
from jevelin.core.words import Bag, key_set, keys


def was_kept(entry: Step, page: Page) -> bool:
    """Whether the field, if it is still there, holds what was entered."""
    action = entry.action
    now = page.by_ref.get(action.target.ref) if action.target else None
    if now is None or action.operation is Operation.UPLOAD:
        return True
    if now.is_toggle:
        return now.checked == action.on
    if now.popup or now.role == "combobox":  # It may show its choice beside itself.
        return now.filled or not action.text or Bag(line.text for line in page.lines).has(keys(action.text))
    return action.text in now.value if action.operation is Operation.SELECT else now.filled or not action.text


def ticked_the_wrong_way(task: Task, entries: Sequence[Step]) -> bool:
    ways = {step.action.on for step in entries if step.action.operation is Operation.CHECK}
    return (
        task.verb in lexicon.SWITCH_OFF
        and ways == {True}
        and not any(key_set(step.label) & lexicon.SWITCH_OFF for step in entries)
    )


async def pressed(case: Case) -> Judgement:
    task, last = case.task, case.own[-1] if case.own else None
    if not last or last.action.operation is Operation.HOVER or not last.effect.happened:
        return not_met("nothing has been pressed to any effect")
    named = Bag([last.label, last.action.text, *coverage.picked(case.own)])
    if not (task.verb in named.keys - lexicon.PRESS or any(term.within(named) for term in task.needed)):
        return not_met(f'"{last.label}" is not the control that the goal names')
    if last.effect.navigated and last.action.target and last.action.target.href and not last.commits:
        # A link leads away from its page, so only its own words, and where it arrives, can vouch for a name.
        own = Bag([last.label, last.action.target.row, *page_labels(case.page)])
        if elsewhere := [
            term.text for term in task.needed if term.named and not term.inherited and not term.within(own)
        ]:
            return not_met(f'"{last.label}" says nothing of "{elsewhere[0]}"')
    if last.commits or last.effect.requests:
        if refused := refusal(last):
            return not_met(refused)
        if awaited_confirmation(last, case.page):
            return not_met("the site asks for confirmation")
    if why := await case.objection(case.own):
        return not_met(why)
    if was_declined(last):
        return not_met("the site asks for confirmation")
    if task.verb == "signout" and any("signout" in keys(control.name) for control in case.page.controls):
        return not_met("the page still offers to sign out")
    return confirmed(last.effect.success or next(iter(last.effect.added), f"{last.action} took effect"))


async def filled(case: Case) -> Judgement:
    if not case.own:
        return not_met("nothing has been entered")
    last, page = case.own[-1], case.page
    entries = [step for step in coverage.episode(case.task, case.own) if step.is_entry and not step.exploring]
    if not entries:
        return await pressed(case)
    if why := await case.objection(case.own) or (refusal(last) if last.effect.requests else ""):
        return not_met(why)
    if lost := next((step for step in entries if not was_kept(step, page)), None):
        return not_met(f'"{lost.label}" did not keep what was entered')
    if ticked_the_wrong_way(case.task, entries):
        return not_met("the box was set the other way")
    if unused := coverage.unentered(case.values, case.acted, page):
        return not_met(f'"{unused[0]}" has not been entered')
    field = entries[-1].action.target
    unsent = last.is_entry and not last.effect.navigated and field and any(c.submits for c in page.beside(field))
    if unsent and case.task.verb in lexicon.VIEW:
        return not_met("the filter has not been applied")
    return confirmed("; ".join(str(step.action) for step in entries))
