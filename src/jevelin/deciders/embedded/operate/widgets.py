"""Controls that take more than one action: suggestion lists, custom selects and calendars."""

from collections.abc import Sequence
from datetime import date

from jevelin.core.language.dates import as_date, find_date, find_month, shows_date
from jevelin.core.language.words import Bag, key_set, keys, plain
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Situation
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.core.steps.trail import Step
from jevelin.deciders.embedded.binding.entries import Entry, option_for

_KEEPS = key_set("apply done ok")
_FORWARD, _BACKWARD = (key_set("next forward"), "›»>→"), (key_set("previous prev back"), "‹«<←")


def is_picked(entry: Entry, page: Page, steps: Sequence[Step] = ()) -> bool:
    held = page.by_ref.get(entry.field.ref, entry.field).value
    if day := entry.day:
        return shows_date(held, day)
    # A field may show its choice beside itself, or only once its list has closed.
    clicked = [s.label for s in pickers.picks(steps) if _opened(steps[: steps.index(s)], entry.field)]
    return Bag([held, *clicked]).has(keys(entry.text))


def _opened(steps: Sequence[Step], field: Control) -> bool:
    opening = pickers.opening_step(steps)
    return bool(opening and opening.action.target and opening.action.target.ref == field.ref)


def closing(situation: Situation) -> Plan | None:
    """Closes a list that stayed open: with its own button if it has one, since Escape may undo the choice."""
    steps = situation.steps[situation.own_steps[0].number - 1 :] if situation.own_steps else []
    if not pickers.is_left_open(steps, situation.page):
        return None
    offered = pickers.options_shown(steps, situation.page)
    button = next((c for c in offered if c.role == "button" and key_set(c.name) and key_set(c.name) <= _KEEPS), None)
    return Plan(
        [Action(Operation.CLICK, button) if button else Action(Operation.PRESS, text="Escape")], 0.95, aside=True
    )


def _month_button(controls: list[Control], forward: bool) -> Control | None:
    words, arrows = _FORWARD if forward else _BACKWARD
    turns = [c for c in controls if (words_of(c) & words or c.name in tuple(arrows)) and "year" not in words_of(c)]
    return min(turns, key=lambda control: "month" not in words_of(control), default=None)


def _in_calendar(day: date, page: Page) -> Action | None:
    """The click on the day, or the turn of the month toward it. None if no calendar is open."""
    pressable = [control for control in page.controls if control.in_reach and not control.is_field]
    labels = ((f"{c.name} {c.hint.partition(' | ')[0]}", c) for c in pressable)
    dated = [(found, c) for label, c in labels if len(label) < 80 and (found := find_date(label))]
    numbered = [control for control in pressable if control.name.isdecimal() and 1 <= int(control.name) <= 31]
    if len(dated) >= 15:
        if exact := next((control for found, control in dated if found == day), None):
            return Action(Operation.CLICK, exact)
        middle = dated[len(dated) // 2][0]
        shown = (middle.year, middle.month)
    elif len(numbered) >= 15:
        above = page.lines[max(numbered[0].line - 12, 0) : numbered[0].line + 1]
        captions = [" ".join(c.value for c in page.fields if c.in_reach and 0 <= numbered[0].line - c.line < 5)] + [
            line.text for line in above
        ]
        if not (month := next(filter(None, map(find_month, reversed(captions))), None)):
            return None
        if (shown := month) == (day.year, day.month):
            # The grid may begin with the end of the month before.
            first = next((at for at, control in enumerate(numbered) if control.name == "1"), 0)
            cell = next((control for control in numbered[first:] if int(control.name) == day.day), None)
            return Action(Operation.CLICK, cell) if cell else None
    else:
        return None
    return _turn(page, pressable, day, months=(day.year - shown[0]) * 12 + day.month - shown[1])


def _turn(page: Page, pressable: list[Control], day: date, months: int) -> Action | None:
    """By the year while that is nearer, where the calendar has a way to."""
    words = (_FORWARD if months > 0 else _BACKWARD)[0]
    by_year = next((c for c in pressable if words_of(c) & words and "year" in words_of(c)), None)
    year = next((f for f in page.fields if f.usable and keys(f.name) == ("year",) and f.form is None), None)
    if abs(months) > 24 and year and not by_year:
        return Action(Operation.SELECT if year.options else Operation.TYPE, year, str(day.year))
    button = (abs(months) > 6 and by_year) or (_month_button(pressable, months > 0) if months else None)
    return Action(Operation.CLICK, button) if button else None


def _offered(text: str, options: list[Control]) -> Action | None:
    name = option_for(text, tuple(option.name for option in options))
    return next((Action(Operation.CLICK, option) for option in options if option.name == name), None)


def pick(entry: Entry, situation: Situation) -> Action | None:
    """The next action toward setting a field that cannot be typed in."""
    page, day = situation.page, entry.day
    steps = [step for step in situation.own_steps if step.acted]
    on_field = [bool(step.action.target and step.action.target.ref == entry.field.ref) for step in steps]
    opens = None if on_field[-1:] == [True] else Action(Operation.CLICK, page.by_ref.get(entry.field.ref, entry.field))
    if not any(on_field):
        return opens
    if day:
        return _in_calendar(day, page) or opens
    options = pickers.options_shown(steps, page) if _opened(steps, entry.field) else []
    options = options or [c for c in page.controls if c.usable and c.role in ("option", "menuitem", "menuitemradio")]
    # A list that asks the site for its options has a box to say which.
    box = next((f for f in page.fields if f.focused and f.takes_text and not (f.filled or f.readonly)), None)
    if box and box.ref in steps[-1].effect.appeared and not _offered(entry.text, options):
        return Action(Operation.TYPE, box, entry.text)
    if not options:
        return opens
    # A long list draws only the options near its fold. Its last one may be a stand-in for screen readers.
    sought = any(
        step.action.operation is Operation.SEEK and step.action.text == entry.text for step in situation.own_steps
    )
    drawn = [option for option in options if option.kind == "plain"] or options
    return (
        _offered(entry.text, drawn)
        or _offered(entry.text, options)
        or (None if sought else Action(Operation.SEEK, drawn[-1], entry.text))
    )


def suggestion(situation: Situation) -> Action | None:
    """After typing in a field that suggests, the suggestion that the goal means."""
    last = next((step for step in reversed(situation.own_steps) if step.acted), None)
    if not last or last.action.operation is not Operation.TYPE or last.searches or not last.action.text:
        return None
    appeared = list(filter(None, map(situation.page.by_ref.get, last.effect.appeared)))
    # A calendar that opened may keep only a day that is clicked.
    if (day := as_date(last.action.text)) and find_date(last.action.text):
        click = _in_calendar(day, situation.page)
        return (
            click
            if click and click.target and click.target in appeared and click.target.name.lstrip("0") == str(day.day)
            else None
        )
    options = [c for c in appeared if c.usable and not c.is_field and Bag([c.name]).has(keys(last.action.text))]
    said = {word for term in situation.task.terms for word in plain(term.text)} | set(plain(last.action.text))
    ranked = sorted(options, key=lambda c: (-len(said & set(plain(c.name))), len(set(plain(c.name)) - said)))
    rivals = [
        c
        for c in ranked[1:2]
        if said & set(plain(c.name)) == said & set(plain(ranked[0].name)) and not said >= set(plain(ranked[0].name))
    ]
    return Action(Operation.CLICK, ranked[0]) if ranked and not rivals else None
