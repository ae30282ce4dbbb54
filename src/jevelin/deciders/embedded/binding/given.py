"""Binds the values that the user gave by name to a form's fields."""

from collections.abc import Sequence

from jevelin.core.language import lexicon
from jevelin.core.language.lexicon import telling_keys
from jevelin.core.language.words import key_set, keys, segments
from jevelin.core.pages.forms import REPEATS, is_code_field, repeats_another, words_of
from jevelin.core.pages.page import Control
from jevelin.core.ports import Meaning
from jevelin.core.secrecy.values import Value, is_secret_name, spaced
from jevelin.deciders.embedded.binding.entries import FIRST_NAME, LAST_NAME, Entry, fits, option_for, split_name

_MATCH = 0.55
_SIMILAR, _AKIN = 0.42, 0.1
_YES, _NO = key_set("yes true on 1 y checked"), key_set("no false off 0 n unchecked")


_CODE_NAMES = key_set("code otp pin verification confirmation security access one time sms login auth")


def _name_score(name: str, label: str) -> float:
    ours, theirs = telling_keys(name), [key for key in telling_keys(label) if key not in REPEATS]
    if not ours or not theirs:
        return 0.0
    if "".join(ours).replace("e", "") == "".join(theirs).replace("e", ""):
        return 1.0
    if any(family.intersection(ours) and family.intersection(theirs) for family in (FIRST_NAME, LAST_NAME)):
        return 0.9
    recall = sum(not lexicon.kin(key).isdisjoint(theirs) for key in ours) / len(ours)
    precision = sum(not lexicon.kin(key).isdisjoint(ours) for key in theirs) / len(theirs)
    if recall == 1:
        return 0.6 + 0.35 * precision
    return 0.5 + 0.25 * recall if precision == 1 else 0.0


def entry_for(value: Value, field: Control) -> Entry | None:
    if field.is_toggle:
        words = key_set(value.text)
        if field.role == "radio":
            return Entry(field, value=value.name) if words and words == key_set(field.name) else None
        return Entry(field, value=value.name, on=words <= _YES) if words and (words <= _YES or words <= _NO) else None
    if field.role == "select":
        option = option_for(value.text, field.options)
        return Entry(field, option, value.name) if option else None
    if value.secret:
        asks = field.secret or is_secret_name(field.name) or key_set(spaced(value.name)) <= words_of(field)
        return Entry(field, "", value.name) if asks and field.takes_text else None
    return Entry(field, value.text, value.name) if fits(field, value.text) else None


def _score(value: Value, field: Control) -> float:
    name = spaced(value.name)
    labels = [field.section, field.group] if field.role == "radio" else [field.name]
    score = max(
        *(_name_score(name, label) for label in labels),
        *(0.93 * _name_score(name, hint) for hint in ["", *segments(field.hint)]),
    )
    if is_code_field(field) and key_set(name) & key_set("code otp pin") and key_set(name) <= _CODE_NAMES:
        return 0.9
    if field.secret and not value.secret:
        return score if score == 1 else 0.0
    is_old = bool(words_of(field) & key_set("old current")), bool(key_set(name) & key_set("old current"))
    if value.secret and field.secret and "new" in key_set(name):
        return 0.0 if is_old[0] else score + 0.3
    by_kind = (
        (field.kind == "email" and "@" in value.text)
        or field.role == "radio"
        or (field.role == "select" and not value.text.isdigit())
    )
    return max(score, 0.56 * (by_kind or (value.secret and field.secret and "code" not in key_set(name))))


def bind_by_name(values: Sequence[Value], fields: Sequence[Control]) -> list[Entry]:
    pairs = [(_score(value, field), value, field) for value in values for field in fields]
    pairs = sorted((pair for pair in pairs if pair[0] >= _MATCH), key=lambda pair: -pair[0])
    entries: list[Entry] = []
    for score, value, field in pairs:
        used = any(e.value == value.name and not repeats_another(e.field) for e in entries) and not repeats_another(
            field
        )
        if used or any(entry.field is field for entry in entries):
            continue
        if (
            score < 0.9
            and key_set(spaced(value.name)) <= key_set("full name")
            and (parts := split_name(value.text, fields, value.name))
        ):
            entries += parts
        elif (
            sum(other == score and there is field and entry_for(v, field) is not None for other, v, there in pairs) == 1
            or score >= 0.9
        ):
            entries += filter(None, [entry_for(value, field)])
    return entries


async def bind_by_meaning(
    values: Sequence[Value], fields: Sequence[Control], meaning: Meaning, is_all_there_is: bool
) -> list[Entry]:
    """For values whose names share no word with any label. `is_all_there_is`: nothing else is to be entered."""
    fields = [field for field in fields if field.takes_text and not field.filled and not field.secret]
    values = [value for value in values if not value.secret]
    pairs: list[tuple[float, Value, Control]] = []
    for value in values if fields else []:
        is_the_last = len(values) == 1 and sum(f.kind != "multiline" and fits(f, value.text) for f in fields) == 1
        has_a_shape = not any(map(str.isalpha, value.text)) or "@" in value.text
        similarities = await meaning.similarities(spaced(value.name), [field.label for field in fields])
        for similarity, field in zip(similarities, fields, strict=True):
            prose = field.kind == "multiline" and key_set(value.name) & key_set(
                "text content body message note description comment details"
            )
            titles = key_set(value.name) <= lexicon.TITLES and key_set(field.name) & lexicon.TITLES
            # A spare value must not land in an optional field just because nothing else is left.
            is_left = is_the_last and (field.required or is_all_there_is or (similarity > _AKIN and not has_a_shape))
            pairs.append(
                (similarity + 0.3 * field.required + 0.4 * is_left + 0.5 * bool(prose or titles), value, field)
            )
    entries: list[Entry] = []
    for score, value, field in sorted(pairs, key=lambda pair: -pair[0]):
        taken = any(entry.field is field or entry.value == value.name for entry in entries)
        # "First name" and "Last name" are alike, and never the same.
        opposed = all(any(key.endswith("nam") for key in keys(name)) for name in (spaced(value.name), field.name))
        if score >= _SIMILAR and not taken and not opposed:
            entries += filter(None, [entry_for(value, field)])
    return entries
