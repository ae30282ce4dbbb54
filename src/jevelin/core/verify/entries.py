"""Tasks that commit nothing of their own: pressing a named control, and setting fields or filters."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from jevelin.core.evidence.episode import episode, picked, unentered
from jevelin.core.goals.goal import Act
from jevelin.core.goals.ordering import order_of
from jevelin.core.goals.terms import Role
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, keys
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import page_labels
from jevelin.core.pages.records import listings_of
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.effects import awaited_confirmation, refusal, was_declined
from jevelin.core.steps.trail import Step
from jevelin.core.verify.arrival import names_a_view
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met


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


def pressed(case: Case) -> Judgement:
    task, last = case.task, case.own[-1] if case.own else None
    if not last or last.action.operation is Operation.HOVER or not last.effect.happened:
        return not_met("nothing has been pressed to any effect")
    named = Bag(
        [last.label, last.action.target.hint if last.action.target else "", last.action.text, *picked(case.own)]
    )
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
    if why := case.objection(case.own):
        return not_met(why)
    if was_declined(last):
        return not_met("the site asks for confirmation")
    if task.verb == "signout" and any("signout" in keys(control.name) for control in case.page.controls):
        return not_met("the page still offers to sign out")
    return confirmed(last.effect.success or next(iter(last.effect.added), f"{last.action} took effect"))


def _disorder(case: Case) -> str:
    """A sort in a stated direction must show in the list, or else in the words of the control."""
    task = case.task
    words = task.having(Role.PICK)
    if task.act is not Act.SORT or not words:
        return ""
    longest = max(listings_of(case.page), key=lambda listing: len(listing.records), default=None)
    if longest and (order := order_of(longest.records, words, task.having(Role.FIELD, Role.KIND))):
        return "" if order.values == sorted(order.values) else "the list is not in that order"
    used = Bag(text for step in case.own[-3:] for text in (step.label, step.action.text))
    return "" if all(word.within(used) for word in words) else "the list's order cannot be told"


def _fails_to_narrow(case: Case, entries: Sequence[Step]) -> bool:
    """Signing in, unfolding a filter and opening one record all leave the list as it was."""
    last, task = case.own[-1], case.task
    target, effect = last.action.target, last.effect
    if any(step.action.target and step.action.target.secret for step in entries):
        return True
    if not (effect.navigated or effect.added or effect.removed) or (
        not entries and target and target.expanded is not None
    ):
        return True
    moved = urlsplit(last.place.url).path != urlsplit(case.page.url).path
    return not entries and moved and not names_a_view(task, last.label)


def filled(case: Case) -> Judgement:
    if not case.own:
        return not_met("nothing has been entered")
    last, page, task = case.own[-1], case.page, case.task
    entries = [step for step in episode(task, case.own) if step.is_entry and not step.exploring]
    narrows = task.narrows or task.selects
    if why := _disorder(case) or ("the list is as it was" if narrows and _fails_to_narrow(case, entries) else ""):
        return not_met(why)
    if not entries:
        return pressed(case)
    if why := case.objection(case.own) or (refusal(last) if last.effect.requests else ""):
        return not_met(why)
    if lost := next((step for step in entries if not was_kept(step, page)), None):
        return not_met(f'"{lost.label}" did not keep what was entered')
    if unused := unentered(case.values, case.acted, page):
        return not_met(f'"{unused[0]}" has not been entered')
    field = entries[-1].action.target
    unsent = last.is_entry and not last.effect.navigated and field and any(c.submits for c in page.beside(field))
    if unsent and narrows:
        return not_met("the filter has not been applied")
    return confirmed("; ".join(str(step.action) for step in entries))
