"""What could go into each field of a page. One question a field binds a whole form in one request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jevelin.core.language.words import key_set
from jevelin.core.pages.excerpt import best_first, clip, content_keys, likely_controls, relevance
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control, group_of
from jevelin.core.ports import Situation
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.secrecy.values import Value, is_secret_name, spaced
from jevelin.core.steps.actions import Action, Decision
from jevelin.deciders.embedded.binding.entries import Entry, fits
from jevelin.deciders.jev.spans import spans_of

_FORMS = 3
_SPANS = 14


@dataclass
class Slot:
    """A field, or a set of radio buttons, and its possible entries, likeliest first."""

    field: Control
    entries: list[Entry]
    advised: bool = False
    """The local decider would make the first entry."""


def describe_field(field: Control, mask: Mask) -> str:
    if field.role == "radio":
        chosen = f' ("{clip(field.label, 60, mask)}" is chosen)' if field.checked else ""
        return f'the radio buttons "{clip(field.section or field.group, 60, mask)}"{chosen}'
    text = f'{field.role} "{clip(field.label, 60, mask)}"'
    text += f' in "{clip(field.row, 60, mask)}"' if field.row else ""
    if field.is_toggle:
        held = "checked" if field.checked else "unchecked"
    elif field.secret or is_secret_name(field.label):
        held = "filled" if field.filled else "empty"
    else:
        held = f'holds "{clip(field.value, 60, mask)}"' if field.value else "empty"
    return f"{text} ({held}{', required' * field.required})"


def _is_named_for(value: Value, field: Control) -> bool:
    name = key_set(spaced(value.name))
    return bool(name) and name <= words_of(field)


def mask_for(situation: Situation) -> Mask:
    """A plain value that is named after a secret field is about to become a secret, so it is one already."""
    fields = [field for field in situation.page.fields if field.secret]
    destined = [v for v in situation.values if not v.secret and any(_is_named_for(v, field) for field in fields)]
    return situation.mask.also(destined)


def _typed(field: Control, values: Sequence[Value], spans: Sequence[str]) -> list[Entry]:
    given = [values[at] for at in best_first(relevance([spaced(v.name) for v in values], field.label))]
    if field.secret:
        return [Entry(field, v.text, v.name) for v in given if v.secret or _is_named_for(v, field)]
    secrets = [v for v in given if v.secret and (is_secret_name(field.name) or _is_named_for(v, field))]
    entries = [Entry(field, v.text, v.name) for v in given if v in secrets or (not v.secret and fits(field, v.text))]
    if field.role == "file":
        return entries
    own_label, taken = content_keys(field.label), {value.text for value in values}
    fitting = [span for span in spans if fits(field, span) and span not in taken and content_keys(span) != own_label]
    return entries + [Entry(field, span) for span in fitting[:_SPANS]]


def _entries(field: Control, form: list[Control], situation: Situation, spans: Sequence[str]) -> list[Entry]:
    if field.role == "radio":
        return [Entry(c) for c in form if c.role == "radio" and _radio_set(c) == _radio_set(field) and not c.checked]
    if field.is_toggle:
        return [Entry(field, on=not field.checked)]
    if field.role == "select":
        wanted = " ".join([situation.goal.text, *(value.text for value in situation.values)])
        options = [field.options[at] for at in best_first(relevance(field.options, wanted))]
        return [Entry(field, option) for option in options if option and option != field.value]
    return [entry for entry in _typed(field, situation.values, spans) if not entry.text or entry.text != field.value]


def _radio_set(field: Control) -> str:
    return field.group or field.section if field.role == "radio" else field.ref


def slots_of(situation: Situation, advice: Decision, mask: Mask, most: int) -> list[Slot]:
    """Those of the likeliest few forms, in the page's order."""
    page, spans = situation.page, spans_of(mask.hide(situation.goal.text))
    advised: dict[str, Action] = {a.target.ref: a for plan in advice.plans[:1] for a in plan.actions if a.target}
    names = " ".join(spaced(value.name) for value in situation.values)
    usable = likely_controls([f for f in page.fields if f.usable], situation.task.text, names)
    usable.sort(key=lambda field: field.ref not in advised)
    forms = list(dict.fromkeys(map(group_of, usable)))[:_FORMS]
    slots: dict[tuple[int | str, str], Slot] = {}
    for field in (field for field in usable if group_of(field) in forms):
        if len(slots) < most and (name := (group_of(field), _radio_set(field))) not in slots:
            entries = _entries(field, [c for c in usable if group_of(c) == name[0]], situation, spans)
            slots[name] = _with_advice(Slot(field, entries), advised.get(field.ref))
    order = {field.ref: at for at, field in enumerate(page.fields)}
    return sorted((slot for slot in slots.values() if slot.entries), key=lambda slot: order[slot.field.ref])


def _with_advice(slot: Slot, action: Action | None) -> Slot:
    first = [entry for entry in slot.entries if action and entry.action() == action]
    return replace(slot, entries=first + [entry for entry in slot.entries if entry not in first], advised=bool(first))
