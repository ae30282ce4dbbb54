"""Finds a run's parameters: the values that it was given, and the words of its goal that it entered or picked."""

import re
from collections.abc import Mapping, Sequence

from jevelin.core.flows.template import is_distinctive, key_of, mentions, whole
from jevelin.core.language import lexicon
from jevelin.core.language.dates import DATE, as_date, find_date, shows_date
from jevelin.core.language.words import key_set
from jevelin.core.secrecy.values import Value
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.trail import Step

_NAME_WORDS = 4


def values_used(values: Sequence[Value], steps: Sequence[Step]) -> list[Value]:
    """Those that the steps entered or went by, and so show anyway."""
    names = {step.action.value for step in steps}
    shown = " | ".join(text for step in steps for text in (str(step.action), step.action.text, *step.effect.entered))

    def is_shown(text: str) -> bool:
        return mentions(shown, text) or bool((day := as_date(text)) and shows_date(shown, day))

    return [value for value in values if value.name in names or is_shown(value.text)]


def field_behind(steps: Sequence[Step], at: int) -> Step | None:
    """The step that opened the list or calendar in which step `at` clicks."""
    if not steps[at].is_press or (target := steps[at].action.target) is None or target.is_field:
        return None
    for earlier in reversed(steps[:at]):
        field = earlier.action.target
        if field is None or earlier.effect.navigated or (earlier.commits and not field.is_field):
            break
        if field.is_field:
            opens = earlier.is_press or target.role == "option" or target.ref in earlier.effect.appeared
            return earlier if opens and not target.submits and not field.is_toggle else None
    return None


def _candidates(steps: Sequence[Step], at: int) -> list[tuple[str, str]]:
    """Names and texts that the step may have taken from the goal."""
    step, target = steps[at], steps[at].action.target
    if target is None:
        return []
    found = [("item", cell) for cell in target.row.split(" | ")[:1] if not target.takes_text and step.place.twins]
    if step.action.operation in (Operation.TYPE, Operation.SELECT) and not step.action.value:
        return [*found, ("query" if step.searches else target.name, step.action.text)]
    if target.role == "radio" and not step.action.value:
        return [*found, (target.group or "choice", target.name)]
    if opener := field_behind(steps, at):
        shown = opener.action.target.name if opener.action.target else ""
        picked = step.effect.entered if not pickers.opens_a_list(opener.action.target) else []
        return [(f"{shown} choice" if opener.is_entry else shown, text) for text in (target.name, *picked)]
    is_a_record = target.role == "link" and (target.row or any(earlier.searches for earlier in steps[:at][-1:]))
    is_a_command = key_set(target.name) <= lexicon.VERBS | lexicon.FILLER
    return [*found, ("item", target.name)] if is_a_record and not is_a_command else found


def _as_the_goal_spells(text: str, goal: str) -> str:
    if day := as_date(text):
        return next((span for span in re.findall(DATE, goal) if find_date(span) == day), "")
    spans = re.findall(whole(text), goal, re.IGNORECASE) if text.strip() else []
    return str(spans[0]) if len(spans) == 1 or (spans and is_distinctive(text)) else ""


def lifted_values(steps: Sequence[Step], goal: str, known: Mapping[str, str]) -> dict[str, str]:
    lifted: dict[str, str] = {}
    for at in range(len(steps)):
        for label, text in _candidates(steps, at):
            span, taken = _as_the_goal_spells(text, goal), {**known, **lifted}
            if not span or any(mentions(span, other) or mentions(other, span) for other in taken.values()):
                continue
            base = "_".join(key_of(label).split("_")[:_NAME_WORDS]) or "value"
            names = (f"{base}_{number}" if number > 1 else base for number in range(1, len(taken) + 2))
            lifted[next(name for name in names if name not in taken)] = span
    return lifted
