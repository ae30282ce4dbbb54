"""Binds a sentence's words to the options and boxes that a form offers."""

from collections.abc import Iterator

from jevelin.core import coverage, lexicon
from jevelin.core.page import Control
from jevelin.core.terms import Role, Sort
from jevelin.core.words import Bag, key_set, keys, plain, segments
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.binding.sentence import Sentence

_TICKING = key_set("tick check untick uncheck accept agree enable disable turn mark select complete finish subscribe")
_NEAR = (1, 2, 3)


def is_new_value(sentence: Sentence, start: int, field: Control) -> bool:
    """In an edit, words that pick out the record must not be taken for its new value."""
    before = sentence.before(start)
    lead = sentence[before]
    if (
        not sentence.task.edits
        or lead.lower in ("to", "as", "into", ":", "=")
        or (lead.verb and lead.key in lexicon.FILL)
    ):
        return True
    marks = sentence.task.verb in ("mark", "flag", "mak")
    follows_its_label = before in sentence.cues.get(field.ref, ()) and not sentence[before - 1].verb
    return (marks or follows_its_label) and not sentence.is_subject(start)


def _occurrences(sentence: Sentence, option: str) -> Iterator[range]:
    spelled = lexicon.telling_keys if lexicon.telling_keys(option) else keys
    wanted = spelled(option)
    for start, first in enumerate(sentence.terms):
        if not wanted or spelled(first.text)[:1] != wanted[:1] or (first.verb and len(wanted) == 1):
            continue
        end, got = start, spelled("")
        while end < len(sentence.terms) and len(got) < len(wanted):
            got += spelled(sentence[end].text)
            end += 1
        if got == wanted and not sentence.cuts_a_name(range(start, end)):
            yield range(start, end)


def _option_score(sentence: Sentence, field: Control, option: str, span: range) -> float | None:
    """None where these words, though they spell the option, do not choose it."""
    cue, before = sentence.cues.get(field.ref), sentence.before(span.start)
    near_cue = cue is not None and (span.start - cue[-1] in _NEAR or cue.start - span[-1] in _NEAR)
    already_so = option == field.value or bool(field.checked)
    if not near_cue:
        names_something_else = before in sentence.cue_terms or sentence[before].key in lexicon.INTRODUCERS
        too_common = sentence[span.start].sort in (Sort.NUMBER, Sort.GLUE) or key_set(option) <= lexicon.FILLER
        is_label_or_page = all(
            at in sentence.cue_terms or (sentence.is_subject(at) and not sentence[at].named) for at in span
        )
        if names_something_else or too_common or (is_label_or_page and not already_so):
            return None
    if not already_so and not is_new_value(sentence, span.start, field):
        return None
    lead = sentence[before].lower
    # Lists labelled "From" and "To" offer the same options.
    by_preposition = plain(field.name) == ({"into": "to"}.get(lead, lead),)
    return (
        3 * by_preposition
        + len(span)
        + near_cue
        + 2 * (lead in ("to", "as"))
        - 3 * (lead == "from" and sentence.task.edits)
    )


def bind_options(sentence: Sentence) -> None:
    found = [
        (score, field, option, span)
        for field in sentence.free
        for option in ((field.name,) if field.role == "radio" else field.options)
        for span in _occurrences(sentence, option)
        if (score := _option_score(sentence, field, option, span)) is not None
    ]
    for _, field, option, span in sorted(found, key=lambda choice: -choice[0]):
        if field in sentence.free and sentence.used.isdisjoint(span):
            sentence.bind([Entry(field, "" if field.is_toggle else option)], span, sentence.cues.get(field.ref, ()))


def _box_words(sentence: Sentence, box: Control) -> tuple[float, list[int]]:
    """The terms that speak of a box, and how surely; 0 for not at all."""
    ticks = any(term.verb and term.key in _TICKING for term in sentence.terms)
    name = Bag([box.name])
    # A box in a list has no words of its own, and goes by its row.
    by_row = ticks and bool(box.row) and not any(t.matters and t.within(name) for t in sentence.terms)
    label = segments(box.row)[0] if by_row else box.name
    bag, size = Bag([label]), len(set(lexicon.telling_keys(label)) - lexicon.FILLER) or 1
    matched = [
        at
        for at, term in enumerate(sentence.terms)
        if at not in sentence.used
        and (term.matters or term.verb or (term.is_content and term.role is Role.ASIDE and ticks))
        if term.within(bag) or (not term.named and coverage.shares_root(term, label))
        if ticks or not sentence.is_subject(at) or (size == 1 and not term.named)
    ]
    words = sum(len(sentence[at].keys) for at in matched)
    only_verbs = all(sentence[at].verb for at in matched)
    deletes = not by_row and key_set(label) & lexicon.DELETE and not sentence.task.verbs & lexicon.DELETE
    # Among a few radio buttons, a word that only one of them has is enough.
    others = Bag(field.name for field in sentence.free if field.group == box.group and field is not box)
    distinct = box.role == "radio" and any(
        not (sentence[at].within(others) or sentence[at].verb or at in sentence.cue_terms) for at in matched
    )
    enough = distinct if box.role == "radio" else words == size if only_verbs else ticks or words * 2 >= size
    return (words + words / size, matched) if matched and enough and not deletes else (0.0, [])


def bind_boxes(sentence: Sentence) -> None:
    boxes = [field for field in sentence.free if field.is_toggle]
    for (_, matched), box in sorted(((_box_words(sentence, box), box) for box in boxes), key=lambda pair: -pair[0][0]):
        # A verb may serve several boxes ("accept the terms and the policy"); a noun serves one.
        nouns = [at for at in matched if not sentence[at].verb] or matched
        own = [at for at in nouns if at not in sentence.used]
        if not own or len(own) * 2 <= len(nouns):
            continue
        term = sentence[own[-1]]
        removes = sentence.task.verb in lexicon.DELETE and not key_set(box.name) & lexicon.DELETE
        then_no = any(sentence[own[-1] + step].lower in ("no", "off") for step in (1, 2))
        # A name, or a word from a remark, says which box; the verb says which way.
        verbs = [t for t in sentence.terms if t.verb and t.key in _TICKING]
        way = verbs[-1] if verbs and (term.named or not term.matters or (box.row and not box.name)) else term
        off = way.off or coverage.is_negative(term, box.name) or removes or then_no
        if box in sentence.free and not (off and box.role == "radio"):
            sentence.bind([Entry(box, on=not off)], own)
