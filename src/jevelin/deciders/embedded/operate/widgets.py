"""Controls that take more than one action: suggestion lists, custom selects and calendars."""

from datetime import date

from jevelin.core.actions import Action, Operation
from jevelin.core.dates import as_date, find_date, find_month, shows_date
from jevelin.core.forms import words_of
from jevelin.core.page import Control, Page
from jevelin.core.ports import Situation
from jevelin.core.words import Bag, key_set, keys, plain
from jevelin.deciders.embedded.binding.entries import Entry, option_for

_FORWARD, _BACKWARD = (key_set("next forward"), "›»>→"), (key_set("previous prev back"), "‹«<←")


def is_picked(entry: Entry, page: Page) -> bool:
    held = page.by_ref.get(entry.field.ref, entry.field).value
    return shows_date(held, day) if (day := as_date(entry.text)) else Bag([held]).has(keys(entry.text))


def _month_button(controls: list[Control], forward: bool) -> Control | None:
    words, arrows = _FORWARD if forward else _BACKWARD
    turns = [c for c in controls if (words_of(c) & words or c.name in tuple(arrows)) and "year" not in words_of(c)]
    return min(turns, key=lambda control: "month" not in words_of(control), default=None)


def _in_calendar(day: date, page: Page) -> Action | None:
    """The click on the day, or the turn of the month toward it. None if no calendar is open."""
    pressable = [control for control in page.controls if control.in_reach and not control.is_field]
    dated = [(found, c) for c in pressable if len(c.name + c.hint) < 80 and (found := find_date(f"{c.name} {c.hint}"))]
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
    button = _month_button(pressable, shown < (day.year, day.month)) if shown != (day.year, day.month) else None
    return Action(Operation.CLICK, button) if button else None


def _offered(text: str, options: list[Control]) -> Action | None:
    name = option_for(text, tuple(option.name for option in options))
    return next((Action(Operation.CLICK, option) for option in options if option.name == name), None)


def pick(entry: Entry, situation: Situation) -> Action | None:
    """The next action toward setting a field that cannot be typed in."""
    page, day = situation.page, as_date(entry.text)
    opened = any(step.action.target and step.action.target.ref == entry.field.ref for step in situation.own_steps)
    if not opened:
        return Action(Operation.CLICK, page.by_ref.get(entry.field.ref, entry.field))
    if day:
        return _in_calendar(day, page)
    return _offered(
        entry.text, [c for c in page.controls if c.usable and c.role in ("option", "menuitem", "menuitemradio")]
    )


def suggestion(situation: Situation) -> Action | None:
    """After typing in a field that suggests, the suggestion that the goal means."""
    last = next((step for step in reversed(situation.own_steps) if step.acted), None)
    if not last or last.action.operation is not Operation.TYPE or last.searches or not last.action.text:
        return None
    appeared = filter(None, map(situation.page.by_ref.get, last.effect.appeared))
    options = [c for c in appeared if c.usable and not c.is_field and Bag([c.name]).has(keys(last.action.text))]
    said = {word for term in situation.task.terms for word in plain(term.text)} | set(plain(last.action.text))
    ranked = sorted(options, key=lambda c: (-len(said & set(plain(c.name))), len(set(plain(c.name)) - said)))
    rivals = [
        c
        for c in ranked[1:2]
        if said & set(plain(c.name)) == said & set(plain(ranked[0].name)) and not said >= set(plain(ranked[0].name))
    ]
    return Action(Operation.CLICK, ranked[0]) if ranked and not rivals else None
