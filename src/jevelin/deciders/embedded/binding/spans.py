"""Binds spans of the goal to the fields that take text."""

import re

from jevelin.core.goals.ends import end_of_field, end_of_value
from jevelin.core.goals.goal import Act, Intent
from jevelin.core.goals.terms import SENTENCE_ENDS, Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, keys, plain
from jevelin.core.pages.forms import is_code_field, repeats_another, words_of
from jevelin.core.pages.moments import find_time
from jevelin.core.pages.page import Control
from jevelin.core.secrecy.values import is_secret_name
from jevelin.deciders.embedded.binding.entries import Entry, fits, option_for, split_name
from jevelin.deciders.embedded.binding.sentence import Sentence

_PROSE = key_set("text content body message line sentence note paragraph comment reply ask") | lexicon.QUOTERS
_SHAPES = {
    Sort.EMAIL: key_set("email"),
    Sort.DATE: key_set("date day born published due when deadline"),
    Sort.URL: key_set("url website link address"),
}
_USUAL_OPTIONS = {
    key_set("status state"): key_set("open closed resolved done pending draft published active complete progress"),
    key_set("priority severity"): key_set("urgent critical high normal medium low major minor"),
}
_PEOPLE = key_set("assignee assigned owner requester customer user member")
_ADDING = key_set("add append insert write")
_ADDRESSEES = (("to",), ("recipient",), ("recipients",))


def _is_a_list(field: Control) -> bool:
    return field.kind in ("text", "search") and bool(key_set(field.name) & key_set("tag label keyword category"))


def _separator(sentence: Sentence, field: Control) -> str:
    said = " ".join([field.name, field.hint, sentence.help_for(field)]).lower()
    return " " if ("space" in said and "comma" not in said) or re.fullmatch(r"[^,]+ [^,]+", field.value) else ", "


def _with_the_rest_of_its_series(sentence: Sentence, span: range) -> list[range]:
    series = [span]
    for following in sentence.values():
        between = {sentence[at].lower for at in range(series[-1].stop, following.start)}
        is_alike = sentence[following.start].sort in (Sort.WORD, Sort.QUOTE) and sentence[following.start].is_entry
        if between and between <= {",", "and", "&"} and is_alike:
            series.append(following)
    return series


def _choices_around(sentence: Sentence, span: range) -> list[range]:
    """ "Austria and Sweden" are both for the list that either is for."""
    choices = (first for first in sentence.values() if sentence[first.start].role is Role.CHOICE)
    series = (_with_the_rest_of_its_series(sentence, first) for first in choices)
    return next((found for found in series if span in found and sentence[found[-1].start - 1].lower == "and"), [])


def _items(sentence: Sentence, span: range) -> list[str]:
    """Without quotes, "news and daily" is two tags."""
    return [sentence.spell(span)] if len(span) == 1 else re.split(r",? and |, ", sentence.spell(span))


def _typed_entry(sentence: Sentence, field: Control, span: range) -> Entry | None:
    text, task = sentence.spell(span), sentence.task
    if _is_a_list(field):
        series = _with_the_rest_of_its_series(sentence, span)
        sentence.used.update(*series)
        kept = [field.value] if field.value and not task.says("set", "change", "replace", "only") else []
        items = [item for span in series for item in _items(sentence, span)]
        text = _separator(sentence, field).join([*kept, *items])
    return Entry(field, text) if fits(field, text) else None


def _take(sentence: Sentence, field: Control, span: range) -> bool:
    first = sentence[span.start]
    if first.sort is Sort.NUMBER and (field.kind == "number" or words_of(field) & key_set("amount price")):
        sentence.used.update(span[1:] if all(sentence[at].key in lexicon.UNITS for at in span[1:]) else ())
        span = span[:1]
    if field.kind == "datetime-local" and first.sort is Sort.DATE and sentence[span.stop].lower in ("at", ","):
        span = range(span.start, next((v.stop for v in sentence.values() if v.start == span.stop + 1), span.stop))
    is_secret = first.sort is Sort.SECRET
    suits = (field.secret or is_secret_name(field.name)) if is_secret else (not field.secret or is_code_field(field))
    # An address or a figure is no message, unless the goal says in so many words that it is.
    cue = sentence.cues.get(field.ref)
    if field.kind == "multiline" and len(span) == 1 and first.sort in (Sort.NUMBER, Sort.EMAIL):
        suits &= cue is not None and sentence[cue.start].role is Role.FIELD
    if not suits or field not in sentence.free:
        return False
    if is_secret:
        twins = [f for f in sentence.free if f is field or (f.secret and repeats_another(f))]
        entries = [Entry(twin, value=first.secret_name) for twin in twins]
    elif field.role == "select":
        entries = [Entry(field, option)] if (option := option_for(sentence.spell(span), field.options)) else []
    elif field.role == "combobox" and len(series := _choices_around(sentence, span)) > 1:
        entries = [Entry(field, sentence.spell(choice)) for choice in series]
        sentence.used.update(*series)
    else:
        entries = list(filter(None, [_typed_entry(sentence, field, span)]))
    if entries:
        sentence.bind(entries, span, sentence.cues.get(field.ref, ()))
    return bool(entries)


def _tie(sentence: Sentence, cue: range, span: range) -> float:
    """How firmly the sentence ties a value to a label; 0 for not at all."""
    follows = span.start >= cue.stop
    between = range(cue.stop, span.start) if follows else range(span.stop, cue.start)
    words, own = {sentence[at].lower for at in between}, sentence.phrase_at(cue.start if follows else cue[-1])
    foreign = [sentence[at] for at in between if at not in own and sentence[at].role is not Role.ASIDE]
    other_cue = any(at in sentence.cue_terms and sentence[at].role is Role.FIELD and at not in own for at in between)
    if words & SENTENCE_ENDS or other_cue or any(term.is_entry or term.role in (Role.ON, Role.OFF) for term in foreign):
        return 0.0
    first = sentence[span.start]
    if not first.is_entry and first.role is Role.NAME and all(sentence.is_subject(at) for at in span):
        return 0.0
    is_a_field = sentence[cue.start].role is Role.FIELD
    merit = 0.2 * is_a_field + 0.2 * first.is_entry - 0.3 * bool(words & {",", "and"}) - 0.01 * len(between)
    if not follows:
        links = words & {"as", "in", "into", "for"} or (words & {"to", "on"} and sentence.task.intent is Intent.FILL)
        is_tied = not foreign and not words & {",", "and"} and first.is_entry
        return (
            merit + (0.9 if links else 0.55 if not between and (is_a_field or first.sort is Sort.NUMBER) else -1)
            if is_tied
            else 0.0
        )
    # "The price of Dune to 12" passes over the record; "a note to Eli" says whose note it is, not what it says.
    if not first.is_entry and (
        foreign or (words & {"of", "for", "to", "on"} and not (is_a_field and sentence.task.makes))
    ):
        return 0.0
    if any(term.role is Role.FIELD and term.matters for term in foreign) or (words & {",", "and"} and not is_a_field):
        return 0.0
    return merit + (0.6 if foreign else 0.8)


def _empty(sentence: Sentence, field: Control) -> None:
    cue = sentence.cues[field.ref]
    if field.takes_text and sentence[cue.start].role in (Role.CLEARED, Role.OFF):
        sentence.bind([Entry(field)], cue)


def _take_out(sentence: Sentence) -> None:
    """ "Remove the tag urgent" leaves the field's other tags."""
    for phrase in (p for p in sentence.phrases if sentence[p.start].role in (Role.OFF, Role.CLEARED)):
        for field in (field for field in sentence.free if _is_a_list(field) and sentence.used.isdisjoint(phrase)):
            items = [item.strip() for item in field.value.split(_separator(sentence, field).strip() or None)]
            kept = [
                item
                for item in items
                if not any(sentence[at].keys == keys(item) for at in phrase)
                and keys(item) != keys(sentence.spell(phrase))
            ]
            if len(kept) < len(items):
                sentence.bind(
                    [Entry(field, _separator(sentence, field).join(kept))], phrase, sentence.cues.get(field.ref, ())
                )


def _take_ends(sentence: Sentence) -> None:
    """ "To ada@example.com" goes in the field "To", whatever other words stand near it."""
    for span in list(sentence.values()) if not sentence.task.edits else []:
        end = end_of_value(sentence.task, sentence[span.start])
        fields = [field for field in sentence.free if field.takes_text and end and end_of_field(field.name) == end]
        if len(fields) == 1 and sentence[span.start].is_entry:
            _take(sentence, fields[0], span)


def bind_cued(sentence: Sentence) -> list[Control]:
    """Binds what the goal ties to a field in so many words. Returns the fields that it names without a value."""
    _take_out(sentence)
    _take_ends(sentence)
    cued = [field for field in sentence.free if field.ref in sentence.cues and not field.is_toggle]
    ties = [(_tie(sentence, sentence.cues[f.ref], span), f, span) for f in cued for span in list(sentence.values())]
    for tie, field, span in sorted(ties, key=lambda found: -found[0]):
        cue = sentence.cues[field.ref]
        if tie <= 0 or not sentence.used.isdisjoint(span):
            continue
        # "My name" is the first and the last, even beside a "Display name".
        whole_name = sentence.spell(cue).lower() == "name" and key_set(field.name) != {"nam"}
        if whole_name and (parts := split_name(sentence.spell(span), sentence.free)):
            sentence.bind(parts, span, cue)
        elif sentence[cue.start].role is Role.FIELD or not _is_the_record(sentence, cue, field):
            _take(sentence, field, span)
    for field in [field for field in cued if field in sentence.free]:
        _empty(sentence, field)
    return [field for field in cued if field in sentence.free and _is_asked_for(sentence, sentence.cues[field.ref])]


def _is_asked_for(sentence: Sentence, cue: range) -> bool:
    first, task = sentence[cue.start], sentence.task
    is_a_field = first.role is Role.KIND and first.matters and not sentence.is_subject(cue.start)
    is_a_field &= sentence[cue.stop].role is not Role.NAME or task.makes
    return sentence.used.isdisjoint(cue) and not task.selects and (first.role is Role.FIELD or is_a_field)


def _is_the_record(sentence: Sentence, cue: range, field: Control) -> bool:
    """In "add the project Atlas", "project" is what is made, although a field may be labelled "Project lead"."""
    spelled = {key for at in cue for key in sentence[at].keys} | lexicon.TITLES | _PROSE
    return (
        sentence[cue.start].role is not Role.VERB
        and not key_set(field.name) - lexicon.FILLER <= spelled
        and sentence.is_subject(cue.start)
        and not any(sentence[at].aliases for at in cue)
    )


def _edit_in_place(sentence: Sentence, span: range) -> Entry | None:
    """ "Change A to B" and "replace A with B", where a field holds A."""
    olds = [
        p
        for p in sentence.phrases
        if p.stop <= span.start and sentence[p.start].role in (Role.NAME, Role.TRAIT, Role.VALUE)
    ]
    # "It should be B, not A."
    for wrong in (sentence.spell(p) for p in sentence.phrases if sentence[p.start].role is Role.EXCLUDED):
        for field in (f for f in sentence.free if f.kind == "multiline" and f.value.count(wrong) == 1):
            at = field.value.index(wrong)
            return Entry(field, sentence.spell(span), over=(at, at + len(wrong)))
    if (
        not sentence.task.edits
        or not olds
        or any(
            term.role is Role.FIELD and term.matters and term.key not in lexicon.TITLES | _PROSE
            for term in sentence.terms
        )
    ):
        return None
    old, new = sentence.spell(olds[-1]), sentence.spell(span)
    replaces = (
        sentence[sentence.before(span.start)].lower in ("to", "with", "for", "by", ">", "→")
        or sentence.task.verb == "renam"
    )
    for field in (field for field in sentence.free if field.takes_text and replaces):
        if plain(field.value) == plain(old):
            return Entry(field, new)
        if field.kind == "multiline" and field.value.count(old) == 1 and sentence.task.verb != "renam":
            return Entry(field, new, over=(field.value.index(old), field.value.index(old) + len(old)))
    return None


def _introducer(sentence: Sentence, span: range) -> frozenset[str]:
    """The words that the goal puts before a value to say what it is."""
    at = span.start - 1
    while at >= 0 and sentence[at].sort in (Sort.GLUE, Sort.MARK) and sentence[at].lower not in (",", "and", "."):
        at -= 1
    said = sentence.phrase_at(at) if sentence[at].role in (Role.FIELD, Role.KIND) else range(at, at + 1)
    return frozenset(key for place in said if not sentence[place].is_entry for key in sentence[place].keys)


def _has_a_label(sentence: Sentence, span: range) -> bool:
    """The goal says which field it is for, in words that no label here has."""
    fields = (p for p in sentence.phrases if sentence[p.start].role is Role.FIELD and sentence.cue_terms.isdisjoint(p))
    telling = (
        p for p in fields if any(sentence[at].matters and sentence[at].key not in lexicon.TITLES | _PROSE for at in p)
    )
    return any(_tie(sentence, phrase, span) > 0.75 for phrase in telling)


def _by_its_shape(sentence: Sentence, span: range, writable: list[Control]) -> Control | None:
    task, first = sentence.task, sentence[span.start]
    if first.sort is Sort.NUMBER or first.key in lexicon.NUMERALS:
        if sum(map(str.isdigit, first.text)) > 6 and (
            phones := [f for f in writable if f.kind == "tel" or words_of(f) & lexicon.kin("phon")]
        ):
            return phones[0]
        is_money = first.text[0] in "$€£" or "." in first.text or task.act is Act.SEND or task.makes
        counts = task.act in (Act.COLLECT, Act.BUY) and first.text.isalnum()
        words = lexicon.kin("quantity") if counts else key_set("amount price sum cost" if is_money else "")
        shaped = [f for f in writable if words_of(f) & words] or [f for f in writable if f.kind == "number"]
    else:
        shaped = [f for f in writable if f.kind == first.sort]
        shaped = shaped or [f for f in writable if words_of(f) & _SHAPES.get(first.sort, frozenset())]
    return (
        shaped[0]
        if len(shaped) == 1 or (shaped and task.makes and first.sort is not Sort.NUMBER and shaped[0].required)
        else None
    )


def _list_for(sentence: Sentence, value: Term, lists: list[Control]) -> Control | None:
    """A drawn list shows its options only once it is open. If the value is not among them, nothing is picked."""
    about = next((label for label, values in _USUAL_OPTIONS.items() if value.key in values), _PEOPLE)
    fitting = [field for field in lists if key_set(field.name) & about]
    required = [field for field in fitting if field.required or field.name.endswith("*")] * sentence.task.makes
    return next(iter(required + fitting), lists[0] if len(lists) == 1 else None)


def _field_for(sentence: Sentence, span: range, unvalued: list[Control]) -> Control | None:
    task, text, first = sentence.task, sentence.spell(span), sentence[span.start]
    lead, introducer = sentence[sentence.before(span.start)].lower, _introducer(sentence, span)
    if first.sort is Sort.SECRET:
        is_old = "old" in first.secret_name
        secrets = (field for field in sentence.free if field.secret)
        return next((field for field in secrets if bool(words_of(field) & key_set("old current")) == is_old), None)
    typed = [f for f in sentence.free if (f.takes_text or f.role == "combobox") and not f.secret and fits(f, text)]
    # A new record's form may come with defaults, but never with text that a value should replace.
    is_whole = len(span) == 1 and (first.sort in (Sort.DATE, Sort.NUMBER) or first.key in lexicon.NUMERALS)
    writable = [f for f in typed if task.edits or is_whole or f.kind == "multiline" or not f.value.strip("0.")]
    if by_preposition := [f for f in writable if plain(f.name) == (lead,)]:
        return by_preposition[0]
    senders = [f for f in writable if "nam" in key_set(f.name)]
    if task.act is Act.SEND and lead == "from" and first.sort is Sort.WORD and len(senders) == 1:
        return senders[0]
    addressed = task.act is Act.SEND and (first.role is not Role.VALUE or first.sort is Sort.EMAIL)
    if addressed and (to := [f for f in writable if plain(f.name) in _ADDRESSEES]):
        return to[0]
    lists = [f for f in writable if f.role == "combobox"]
    is_a_place = not first.is_entry and (first in task.containers or sentence.is_subject(span.start))
    if task.selects and lead not in ("by", "for") and first.role is not Role.VALUE:
        return None
    if is_a_place or (not first.may_be(Role.VALUE) and (task.intent is not Intent.FILL or len(writable) > 1)):
        return None if is_a_place else _list_for(sentence, first, lists)
    if find_time(text) and len(clocks := [f for f in typed if f.kind == "time"]) == 1 and len(span) < 3:
        return clocks[0]
    is_a_figure = first.sort is Sort.NUMBER and all(sentence[at].key in lexicon.UNITS for at in span[1:])
    if is_a_figure:
        writable = [f for f in sentence.free if f.takes_text and not f.secret and fits(f, first.text)]
    if (len(span) == 1 or is_a_figure or first.sort is Sort.DATE) and (
        shaped := _by_its_shape(sentence, span, writable)
    ):
        return shaped
    if _has_a_label(sentence, span):
        return None
    said = frozenset(term.key for term in task.terms if not term.is_entry and not term.named)
    named = [f for f in writable if words_of(f) & lexicon.TITLES and f.kind != "multiline"]
    long = [f for f in writable if f.kind == "multiline"]
    if introducer & (lexicon.INTRODUCERS | lexicon.TITLES) or task.verb == "renam":
        fitting = [field for field in named if words_of(field) & introducer] or named
        if not fitting and any(f.filled and key_set(f.name) & {"nam", "titl"} for f in typed) and task.creates:
            return None  # The form's record has a name already.
        return next(iter(fitting), None) or (
            None
            if task.edits
            and not any(field.filled and field.kind != "multiline" for field in writable[:1] * (len(writable) == 1))
            else _main_field(writable, named, long)
        )
    writes = introducer & _PROSE or task.verb in lexicon.RESPOND or (task.edits and said & (_PROSE | _ADDING))
    is_titled = any(field.required and not field.filled for field in named) and not introducer & lexicon.QUOTERS
    if long and writes and not (is_titled and sum(1 for _ in sentence.values()) == 1):
        return next((field for field in long if words_of(field) & (introducer | {task.verb})), long[0])
    if len(asked := [field for field in unvalued if field in writable]) == 1:
        return asked[0]
    if task.edits or first.sort is Sort.DATE:
        return None
    main = _main_field(writable, named, long)
    has_its_name = any(
        entry.field.kind in ("text", "search") and not _is_a_list(entry.field) for entry in sentence.entries
    )
    return (
        main
        if main
        and (not has_its_name or main in named or (main in long and (first.sort is Sort.QUOTE or len(span) > 4)))
        else None
    )


def _main_field(writable: list[Control], named: list[Control], long: list[Control]) -> Control | None:
    """Where the thing itself goes, when nothing says more."""
    short = [field for field in writable if field.kind in ("text", "search") and not _is_a_list(field)]
    being_edited = [field for field in long if field.filled]
    required = [field for field in named + short if field.required]
    return next(
        iter(
            being_edited
            + required
            + named
            + (long if len(short) < 2 else [])
            + short
            + writable[:1] * (len(writable) == 1)
        ),
        None,
    )


def bind_leftovers(sentence: Sentence, unvalued: list[Control]) -> None:
    """Finds fields for the values that come with no label of the form's."""
    # Values with a shape of their own go first, so that plain text cannot take their fields.
    for span in sorted(sentence.values(), key=lambda span: sentence[span.start].sort not in _SHAPES):
        if not sentence.used.isdisjoint(span) or any(sentence.spell(span) == entry.text for entry in sentence.entries):
            continue
        first, empty = sentence[span.start], [field for field in sentence.free if not field.filled]
        has_title = any(key_set(field.name) in ({"nam"}, {"titl"}) for field in empty)
        is_person = first.role is Role.VALUE and not (has_title or sentence.task.edits or _has_a_label(sentence, span))
        if entry := _edit_in_place(sentence, span):
            sentence.bind([entry], span)
        elif is_person and (parts := split_name(sentence.spell(span), empty)):
            sentence.bind(parts, span)
        elif field := _field_for(sentence, span, unvalued):
            _take(sentence, field, span)
