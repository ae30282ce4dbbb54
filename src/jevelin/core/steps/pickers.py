"""Lists and calendars that a page draws for a field, as the run's steps show them."""

from collections.abc import Sequence

from jevelin.core.pages.page import Control, Page
from jevelin.core.steps.trail import Step


def opens_a_list(control: Control | None) -> bool:
    return control is not None and control.role == "combobox" and (control.readonly or not control.takes_text)


def opening_step(steps: Sequence[Step]) -> Step | None:
    """The click on a field that opened its list, if nothing but picking and scrolling has happened since."""
    for step in reversed([step for step in steps if step.acted]):
        if step.is_press and opens_a_list(step.action.target):
            return step
        if step.is_entry or step.effect.navigated:
            break
    return None


def options_shown(steps: Sequence[Step], page: Page) -> list[Control]:
    """What the open list offers. Not every list gives its options that role, but all of them appear with it."""
    if (opening := opening_step(steps)) is None:
        return []
    came = {ref for step in steps if step.number >= opening.number for ref in step.effect.appeared}
    return [
        c for c in page.controls if c.usable and c.name and not c.takes_text and (c.role == "option" or c.ref in came)
    ]


def is_left_open(steps: Sequence[Step], page: Page) -> bool:
    """Something was picked and the list still shows. Some lists keep a choice only once they are closed."""
    opening, last = opening_step(steps), steps[-1] if steps else None
    if opening is None or last is None or last is opening or last.aside or not last.action.target:
        return False
    field = page.by_ref.get(opening.action.target.ref) if opening.action.target else None
    picked = page.by_ref.get(last.action.target.ref)
    return bool(field and field.expanded is not False and picked and picked.in_reach and last.is_press)


def picks(steps: Sequence[Step]) -> list[Step]:
    """The clicks on what a list offered."""
    return [
        step
        for at, step in enumerate(steps)
        if step.acted and step.is_press and (target := step.action.target) and not opens_a_list(target)
        if target.role == "option" or ((target.kind == "plain" or target.is_toggle) and opening_step(steps[:at]))
    ]
