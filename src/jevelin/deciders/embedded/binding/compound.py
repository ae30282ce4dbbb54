"""Binds what is not one text for one field: files, a date in three parts, and several values for one picker."""

from collections.abc import Sequence
from pathlib import PurePath

from jevelin.core.goals.terms import Role, Sort
from jevelin.core.language.dates import as_date
from jevelin.core.language.words import key_set, plain
from jevelin.core.pages import moments
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control
from jevelin.core.secrecy.values import Value, spaced
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.binding.sentence import Sentence

_SEPARATORS = (",", "and", "&")
_CALENDAR_WORDS = key_set("date range period stay")


def bind_files(sentence: Sentence, values: Sequence[Value]) -> None:
    """Each file goes to the input that its name, or else the goal, speaks of most."""
    said = frozenset(key for term in sentence.terms for key in term.keys)
    inputs = [field for field in sentence.free if field.role == "file"]
    for value in (value for value in values if value.file):
        name = key_set(spaced(value.name)) - {"fil"}
        if not (field := max(inputs, key=lambda f: (len(name & words_of(f)), len(said & words_of(f))), default=None)):
            break
        is_text = any(name and name <= key_set(other.name) for other in sentence.free if other.takes_text)
        if name & words_of(field) or not is_text:
            inputs.remove(field)
            spellings = (value.text, PurePath(value.file).name)
            mentions = [at for at, term in enumerate(sentence.terms) if term.text in spellings]
            sentence.bind([Entry(field, value.file, value.name)], mentions, sentence.cues.get(field.ref, ()))
    sentence.free = [field for field in sentence.free if field.role != "file"]


def _date_groups(fields: Sequence[Control]) -> list[list[Control]]:
    parts = [field for field in fields if moments.part_taken_by(field)]
    groups = [parts[at : at + 3] for at in range(0, len(parts) - 2, 3)]
    return [group for group in groups if len(set(map(moments.part_taken_by, group))) == 3]


def bind_date_parts(sentence: Sentence, values: Sequence[Value]) -> None:
    """Dates and groups of three fields are paired in order. A form with a whole date field is left to the others."""
    groups = _date_groups(sentence.free)
    written = [(term.text, "", [at]) for at, term in enumerate(sentence.terms) if term.sort is Sort.DATE]
    given: list[tuple[str, str, list[int]]] = [(v.text, v.name, []) for v in values if as_date(v.text)]
    dates = written or given
    if len(dates) != len(groups):
        return
    for group, (text, name, span) in zip(groups, dates, strict=True):
        texts = [moments.text_for(field, day) for field in group] if (day := as_date(text)) else [None]
        if all(texts):
            name = name or next((value.name for value in values if value.text == text), "")
            entries = [Entry(field, part or "", name) for field, part in zip(group, texts, strict=True)]
            sentence.bind(entries, span, *(sentence.cues.get(field.ref, ()) for field in group))


def _listed(sentence: Sentence) -> list[range]:
    """The first series of names that commas and "and" hold together."""
    items: list[range] = []
    for at, term in enumerate(sentence.terms):
        if (term.named or term.role is Role.CHOICE) and at not in sentence.used | sentence.cue_terms:
            goes_on = bool(items) and items[-1].stop == at and term.sort is not Sort.QUOTE
            items[len(items) - goes_on :] = [range(items[-1].start if goes_on else at, at + 1)]
        elif term.lower not in _SEPARATORS:
            if len(items) > 1:
                break
            items = []
    return items if len(items) > 1 else []


def bind_series(sentence: Sentence) -> None:
    """A picker with a plural label takes each name of a series, and a lone calendar both ends of a range."""
    days = [range(at, at + 1) for at, t in enumerate(sentence.terms) if t.sort is Sort.DATE and at not in sentence.used]
    calendars = [f for f in sentence.free if f.takes_text and f.readonly and (words_of(f) & _CALENDAR_WORDS or f.popup)]
    series = {calendars[0].ref: days} if len(days) == 2 and len(calendars) == 1 else {}
    for field in list(sentence.free):
        is_plural = field.role == "combobox" and "".join(plain(field.name)[-1:]).endswith("s")
        spans = series.get(field.ref) or (_listed(sentence) if is_plural and field.ref in sentence.cues else [])
        if spans:
            sentence.bind(
                [Entry(field, sentence.spell(span)) for span in spans], *spans, sentence.cues.get(field.ref, ())
            )
