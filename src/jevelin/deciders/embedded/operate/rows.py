"""Changes a record where its list has no button for it: by editing it in place, or by ticking it for a bulk action."""

from dataclasses import replace

from jevelin.core.goals.gestures import is_named, surplus
from jevelin.core.goals.goal import Act
from jevelin.core.goals.names import near_miss
from jevelin.core.goals.terms import Role
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import buttons_of, words_of
from jevelin.core.pages.page import CHROME, Control
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.deciders.embedded.operate.attempt import Attempt

_GOES = key_set("go apply ok run submit execute")


def open_in_place(attempt: Attempt) -> Plan | None:
    """A name that is plain text, with no way to an editor beside it, often becomes a field on a double click."""
    task, page = attempt.task, attempt.page
    names = [term for term in task.having(Role.NAME) if term.is_content]
    retitles = (
        all(term.key in lexicon.TITLES for term in task.having(Role.FIELD))
        and task.having(Role.VALUE)
        and not task.having(Role.CHOICE)
    )
    if not (task.edits and names and retitles) or any(
        s.action.operation is Operation.DOUBLE_CLICK for s in attempt.acted
    ):
        return None
    names = [term for term in names if term not in task.containers]
    shown = [line for line in page.pointable if line.landmark == "dialog"] or page.pointable
    found = [
        line
        for line in shown
        if line.landmark not in CHROME
        and "|" not in line.name
        and is_named(line, names, task)
        and surplus(line, names) < 4
    ]
    has_a_way = any(
        key_set(c.label) & key_set("edit rename") or (c.role == "link" and is_named(c, names, task))
        for c in page.controls
        if all(term.within(Bag([c.row, c.name])) for term in names) or (found and abs(c.line - found[0].line) < 2)
    )
    has_a_way |= any(key_set(c.label) & {"edit"} and c.usable and "|" not in c.row for c in page.controls)
    return Plan([Action(Operation.DOUBLE_CLICK, found[0])], 0.9) if len(found) == 1 and not has_a_way else None


def _row_box(attempt: Attempt) -> Control | None:
    task = attempt.task
    names = task.having(Role.NAME)
    boxes = [field for field in attempt.page.fields if field.role == "checkbox" and field.usable and field.row]
    named = [box for box in boxes if names and all(term.within(Bag([box.row])) for term in names)]
    exact = [box for box in named if not near_miss(task, names, [box.row])]
    has_twins = sum(box.group == exact[0].group and box.form == exact[0].form for box in boxes) > 1 if exact else False
    others_ticked = any(box.checked for box in boxes if box not in exact)
    return exact[0] if len(exact) == 1 and has_twins and not others_ticked else None


def bulk_action(attempt: Attempt) -> Plan | None:
    task, page = attempt.task, attempt.page
    if (
        task.act not in (Act.DELETE, Act.DO, Act.EDIT)
        or (task.having(Role.VALUE) and task.verb != "renam")
        or not (box := _row_box(attempt))
    ):
        return None
    states = task.having(Role.CHOICE, Role.ON, Role.OFF)

    def does_it(label: str) -> bool:
        return all(t.within(Bag([label])) for t in states) if states else bool(key_set(label) & task.control_verbs)

    # A toolbar may show its buttons only once a row is ticked.
    if not box.checked and any(
        c.role == "button" and c.hidden and not c.row and does_it(c.label) for c in page.controls
    ):
        return Plan([Action(Operation.CHECK, box)], 0.9)
    beside = [c for c in page.controls if c.in_reach and (c.form == box.form or c.form is None)]
    rows = {field.row for field in page.fields if field.role == "checkbox"}
    beside = [control for control in beside if control.row not in rows - {""} and control.landmark not in CHROME]
    lists = [
        (c, o)
        for c in beside
        if c.role == "select"
        for o in c.options
        if does_it(o) and words_of(c) & key_set("action bulk selected")
    ]
    if len(lists) == 1:
        actions = [Action(Operation.SELECT, *lists[0])]
        button = next((b for b in buttons_of(page.beside(lists[0][0])) if key_set(b.label) & _GOES), None)
    else:
        actions, button = [], next((c for c in beside if c.role == "button" and does_it(c.label)), None)
    if button is None or attempt.has_pressed(button):
        return None
    pending = [Action(Operation.CHECK, box)] * (not box.checked) + [
        a for a in actions if a.target and a.target.value != a.text
    ]
    click = Action(Operation.CLICK, button)
    asks_for_more = replace(task, terms=[term for term in task.terms if term.role is not Role.VALUE])
    return Plan(pending or [click], 0.9) if attempt.would_do([*pending, click], asks_for_more) else None
