"""Binds spans of the goal to the fields that take text."""

from collections.abc import Iterator

from jevelin.core import lexicon
from jevelin.core.forms import is_code_field, repeats_another, words_of
from jevelin.core.page import Control
from jevelin.core.ports import Meaning
from jevelin.core.terms import Role, Sort
from jevelin.core.values import is_secret_name
from jevelin.core.words import key_set, plain
from jevelin.deciders.embedded.binding.choices import is_new_value
from jevelin.deciders.embedded.binding.entries import Entry, fits, option_for, split_name
from jevelin.deciders.embedded.binding.sentence import WHOLE, Sentence

_LINKS = frozenset(": = is to as of be should at on into".split())
_LINKING_KEYS = lexicon.INTRODUCERS | lexicon.QUOTERS | key_set("field box input set number address")
_TYPING = key_set("type enter")
_NAME_FIELDS = key_set("name title subject username headline label")
_PROSE = key_set("text content body message line sentence note paragraph comment") | lexicon.QUOTERS
_SHAPES = {
    Sort.EMAIL: key_set("email"),
    Sort.DATE: key_set("date day born published due when"),
    Sort.URL: key_set("url website link"),
}
_SIMILAR = 0.3
_MARGIN = 0.05


def _take(sentence: Sentence, field: Control, span: range) -> bool:
    first = sentence[span.start]
    if first.sort is Sort.NUMBER and (field.kind == "number" or words_of(field) & key_set("amount")):
        span = span[:1]
    if field.kind == "datetime-local" and first.sort is Sort.DATE and sentence[span.stop].lower in ("at", ","):
        span = range(span.start, (sentence.value_from(span.stop + 1, False) or span).stop)
    if "time" in field.kind and sentence[span.stop].lower in ("am", "pm"):
        span = range(span.start, span.stop + 1)
    text = sentence.spell(span)
    is_secret = first.sort is Sort.SECRET
    suits = (field.secret or is_secret_name(field.name)) if is_secret else (not field.secret or is_code_field(field))
    if not suits or first.role is Role.SUBJECT or field not in sentence.free:
        return False
    # A deletion types nothing but a name to confirm it with.
    if sentence.task.verb in lexicon.DELETE and not (first.named or is_secret):
        return False
    if is_secret:
        twins = [f for f in sentence.free if f is field or (f.secret and repeats_another(f))]
        entries = [Entry(twin, value=first.secret_name) for twin in twins]
    elif field.role == "select":
        entries = [Entry(field, option)] if (option := option_for(text, field.options)) else []
    else:
        entries = [Entry(field, text)] if fits(field, text) else []
    if entries:
        sentence.bind(entries, span, sentence.cues.get(field.ref, ()))
    return bool(entries)


def _dictated(sentence: Sentence, link: int) -> range | None:
    """All that stands between "type" and "into", unless it only speaks of a value: "type my address into …"."""
    verb = next((at for at in range(link - 1, -1, -1) if sentence[at].verb), None)
    if verb is None or sentence[verb].key not in _TYPING or sentence[link].lower not in ("in", "into"):
        return None
    span = range(verb + 1, link)
    is_literal = all(sentence[at].sort in (Sort.WORD, Sort.GLUE) and at not in sentence.cue_terms for at in span)
    return span if is_literal and sentence[verb + 1].lower not in lexicon.DETERMINERS else None


def _value_before(sentence: Sentence, cue: range) -> range | None:
    """ "Porto as the city", "'hi' in the note", "2 seasons"."""
    link = sentence.before(cue.start)
    last = sentence[link - 1]
    if dictated := _dictated(sentence, link):
        return dictated
    if sentence[link].lower == "as" or (
        sentence[link].lower in (("for", "in", "into") if sentence.task.edits else ("for", "in", "into", "to"))
        and last.sort in (*WHOLE, Sort.NUMBER)
    ):
        start = link - 1
        while last.sort not in WHOLE and sentence[start - 1].matters and sentence[start - 1].named == last.named:
            start -= 1
        span = range(start, link)
        picks_the_record = sentence.task.edits and sentence.is_subject(start)
        return span if last.is_content and sentence.used.isdisjoint(span) and not picks_the_record else None
    count, following = cue.start - 1, sentence[cue.stop]
    belongs_here = count not in sentence.used and count - 1 not in sentence.cue_terms
    value_follows = following.lower in _LINKS - {"at", "on", "of", "to"} or following.sort is Sort.NUMBER
    return (
        range(count, cue.start) if sentence[count].sort is Sort.NUMBER and belongs_here and not value_follows else None
    )


def _is_arrow(sentence: Sentence, at: int) -> bool:
    """The "to" before a new value, and not one inside the record's name."""
    rewrites = any(term.role in (Role.VALUE, Role.NEW_VALUE) for term in sentence.terms)
    return sentence[at].lower == "to" and not (rewrites and sentence[at + 1].is_place and sentence.is_subject(at + 1))


def _value_after(sentence: Sentence, cue: range, prose: bool) -> range | None:
    """ "City: Porto", "the price of Dune to 12"."""
    start = cue.stop
    if sentence.task.edits or sentence[start].lower in ("of", "for", "from"):
        at = start
        while not (_is_arrow(sentence, at) or sentence[at].verb or sentence[at].sort is Sort.MARK):
            at += 1
        another_cue = any(
            between in sentence.cue_terms and not sentence.is_subject(between) for between in range(start, at)
        )
        names_the_record = sentence.is_subject(cue.start) and sentence.is_subject(start)
        if sentence[at].lower == "to" and not another_cue and not (names_the_record and sentence.task.verb != "renam"):
            return sentence.value_from(at + 1, prose)
        if sentence.task.edits and sentence[start].lower in ("of", "for", "on"):
            return None
    while (sentence[start].lower in _LINKS or sentence[start].key in _LINKING_KEYS) and not sentence[start].named:
        start += 1
    linked, first = start > cue.stop, sentence[start]
    # "A note to Eli" says whose note it is, not what it says.
    if sentence.task.makes and sentence[start - 1].lower in ("to", "on", "into") and prose:
        return None
    # In an edit, a plain word straight after a label is more of the label: "email notifications".
    if not linked and (
        sentence.is_subject(start) or first.role is Role.ASIDE or (sentence.task.edits and not first.named)
    ):
        return None
    if first.verb or (first.sort is Sort.GLUE and not first.named and not (prose and linked)):
        return None
    span = sentence.value_from(start, prose)
    # With nothing after it, a plain word is the end of the value: "reference January rent".
    if (
        span
        and first.sort is Sort.WORD
        and sentence[span.stop].matters
        and sentence[span.stop + 1].sort is Sort.MARK
        and not (span.stop in sentence.used or span.stop in sentence.cue_terms or sentence.is_subject(span.stop))
    ):
        span = range(span.start, span.stop + 1)
    return span if span and any(sentence[at].is_content or sentence[at].sort is Sort.SECRET for at in span) else None


def bind_cued(sentence: Sentence) -> list[Control]:
    """Binds what the goal ties to a field in so many words. Returns the fields that it names without a value."""
    unvalued = []
    for field in [field for field in sentence.free if field.ref in sentence.cues and not field.is_toggle]:
        cue = sentence.cues[field.ref]
        span = _value_before(sentence, cue) or _value_after(sentence, cue, field.kind == "multiline")
        # "My name" is the first and the last, even beside a "Display name".
        whole_name = sentence.spell(cue).lower() == "name" and key_set(field.name) != {"nam"}
        asks_for_it = sentence[cue.start].matters and not sentence.is_subject(cue.start)
        if span and whole_name and (parts := split_name(sentence.spell(span), sentence.free)):
            sentence.bind(parts, span, cue)
        elif not (span and _take(sentence, field, span)) and asks_for_it:
            unvalued.append(field)
    return [field for field in unvalued if sentence.used.isdisjoint(sentence.cues[field.ref])]


def _begins_a_value(sentence: Sentence, at: int) -> bool:
    task, term, lead = sentence.task, sentence[at], sentence[sentence.before(at)]
    if term.sort is Sort.SECRET:
        return True
    introduced = lead.key in lexicon.INTRODUCERS | lexicon.QUOTERS or lead.lower == ":"
    if not (term.matters or (term.sort is Sort.GLUE and (term.named or lead.key in lexicon.QUOTERS))):
        return False
    if introduced or (task.edits and (lead.lower == "with" or _is_arrow(sentence, sentence.before(at)))):
        return True
    if (
        sentence.is_subject(at)
        or at in sentence.cue_terms
        or (task.creates and term.named and term.is_place and lead.lower in ("to", "on") and term.sort is Sort.WORD)
    ):
        return False
    if task.edits:
        return term.sort is Sort.QUOTE and sentence[at + 1].lower not in ("to", "with", "as")
    # "Add an invoice" names a kind of thing; "add the group editors" and "add buy milk" name one.
    only_field = sum(field.takes_text for field in sentence.free) == 1
    follows_kind = sentence.is_subject(at - 1) or (only_field and sentence[at - 1].key in lexicon.kin("task"))
    is_the_object = (
        sentence[at - 1].verb and task.verb in lexicon.CREATE | lexicon.FILL and (only_field or task.says("as"))
    )
    return term.named or follows_kind or is_the_object


def _leftovers(sentence: Sentence) -> Iterator[range]:
    at = 0
    while at < len(sentence.terms):
        lead = sentence.before(at)
        prose = sentence[lead - (sentence[lead].lower == ":")].key in _PROSE
        span = sentence.value_from(at, prose) if _begins_a_value(sentence, at) else None
        if span and all(sentence.spell(span) != entry.text for entry in sentence.entries):
            yield span
        at = span.stop if span else at + 1


def _edit_in_place(sentence: Sentence, span: range) -> Entry | None:
    """ "Change A to B" and "replace A with B", where a field holds A."""
    arrow = sentence.before(span.start)
    if not sentence.task.edits or sentence[arrow].lower not in ("to", "with"):
        return None
    old, new = sentence[arrow - 1], sentence.spell(span)
    for field in (field for field in sentence.free if field.takes_text and old.is_content):
        if field.value == old.text and (old.sort is not Sort.WORD or not sentence[arrow - 2].named):
            return Entry(field, new)
        if (
            field.kind == "multiline"
            and old.named
            and field.value.count(old.text) == 1
            and sentence.task.verb != "renam"
        ):
            start = field.value.index(old.text)
            return Entry(field, new, over=(start, start + len(old.text)))
    return None


async def _by_nearby_words(sentence: Sentence, span: range, fields: list[Control], meaning: Meaning) -> Control | None:
    """The field whose label means what the words around the value do: "costing 12"."""
    around = [*range(max(sentence.before(span.start) - 3, 0), span.start), span.stop]
    hints = [at for at in around if sentence[at].is_content and not sentence[at].named and not sentence.is_subject(at)]
    hints = [at for at in hints if at not in sentence.used and sentence[at].key not in lexicon.FILLER]
    if not hints or not fields:
        return None
    phrase = sentence.spell(range(min(hints[0], span.start), max(hints[-1] + 1, span.stop)))
    similarities = await meaning.similarities(phrase, [field.label for field in fields])
    best, second, *_ = [*sorted(similarities, reverse=True), 0.0]
    return fields[similarities.index(best)] if best >= _SIMILAR and best - second >= _MARGIN else None


async def _field_for(sentence: Sentence, span: range, unvalued: list[Control], meaning: Meaning) -> Control | None:
    task, text, first, lead = (
        sentence.task,
        sentence.spell(span),
        sentence[span.start],
        sentence[sentence.before(span.start)],
    )
    if first.sort is Sort.SECRET:
        is_old = "old" in first.secret_name
        return next(
            (f for f in sentence.free if f.secret and bool(words_of(f) & key_set("old current")) == is_old), None
        )
    lists = [f for f in sentence.free if option_for(text, f.options) and is_new_value(sentence, span.start, f)]
    if len(lists) == 1 and lead.lower in lexicon.PREPOSITIONS:
        return lists[0]
    if by_preposition := [f for f in sentence.free if plain(f.name) == (lead.lower,) and (f in lists or not f.options)]:
        return by_preposition[0]
    typed = [f for f in sentence.free if (f.takes_text or f.role == "combobox") and not f.secret and fits(f, text)]
    # A new record's form may come with defaults, but never with text that a value should replace.
    writable = [f for f in typed if task.edits or f.kind == "multiline" or not f.value.strip("0.")]
    named = [f for f in writable if words_of(f) & _NAME_FIELDS and f.kind != "multiline"]
    long = [f for f in writable if f.kind == "multiline"]
    shaped = [f for f in writable if f.kind == first.sort or words_of(f) & _SHAPES.get(first.sort, frozenset())]
    if lead.key in lexicon.INTRODUCERS or (task.verb == "renam" and lead.lower == "to"):
        return named[0] if named else None if sentence.is_subject(span.start) else _main_field(writable, named, long)
    amounts = [f for f in writable if words_of(f) & key_set("amount price sum")]
    if (
        first.sort is Sort.NUMBER
        and len(amounts) == 1
        and (first.text[0] in "$€£" or task.verb in ("pay", "transfer", "mov"))
    ):
        return amounts[0]
    if (
        first.sort is Sort.EMAIL
        and not shaped
        and (to := [f for f in writable if plain(f.name) in (("to",), ("recipient",))])
    ):
        return to[0]
    if long and first.sort is Sort.QUOTE and (lead.lower == ":" or task.verb in lexicon.RESPOND):
        return long[0]
    if len(asked := [field for field in unvalued if field in writable]) == 1:
        return asked[0]
    if len(shaped) == 1 and not (task.edits and first.sort is Sort.NUMBER):
        return shaped[0]
    if long and any(sentence[at].key in _PROSE for at in range(span.start - 4, span.start)):
        return long[0]
    is_the_thing = first.sort in (Sort.WORD, Sort.QUOTE, Sort.GLUE) and lead.lower not in lexicon.PREPOSITIONS - {
        "with"
    }
    main = _main_field(writable, named, long) if is_the_thing and not task.edits else None
    is_first_text = not any(entry.field.takes_text for entry in sentence.entries)
    if main and (is_first_text or main in named or (main in long and first.sort is Sort.QUOTE)):
        return main
    if first.sort is Sort.NUMBER and first.role is Role.NEW_VALUE and not task.edits:
        return next((field for field in typed if words_of(field) & lexicon.kin("quantity")), None)
    if is_the_thing and task.edits and long and task.says("add", "append"):
        return long[0]
    return await _by_nearby_words(sentence, span, shaped or writable, meaning)


def _main_field(writable: list[Control], named: list[Control], long: list[Control]) -> Control | None:
    """Where the thing itself goes, when nothing says more."""
    short = [field for field in writable if field.kind in ("text", "search")]
    being_edited = [field for field in long if field.filled]
    required = [field for field in named + short if field.required]
    return next(iter(being_edited + required + named + (long if len(short) < 2 else []) + short), None)


async def bind_leftovers(sentence: Sentence, unvalued: list[Control], meaning: Meaning) -> None:
    """Finds fields for the values that come with no label of the form's."""
    for span in _leftovers(sentence):
        empty = [field for field in sentence.free if not field.filled]
        has_title = any(key_set(field.name) in ({"nam"}, {"titl"}) for field in empty)
        is_person = (
            len(span) > 1 and not has_title and not sentence.task.edits and sentence[span.start].sort is Sort.WORD
        )
        if entry := _edit_in_place(sentence, span):
            sentence.bind([entry], span)
        elif is_person and (parts := split_name(sentence.spell(span), empty)):
            sentence.bind(parts, span)
        elif field := await _field_for(sentence, span, unvalued, meaning):
            _take(sentence, field, span)
