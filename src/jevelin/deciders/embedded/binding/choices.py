"""Binds a sentence's words to the options and boxes that a form offers."""

from collections.abc import Iterator

from jevelin.core.goals import switches
from jevelin.core.goals.ends import end_of_field, end_of_value
from jevelin.core.goals.goal import Act, Intent
from jevelin.core.goals.terms import Role, Sort
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain, segments
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control
from jevelin.deciders.embedded.binding.entries import Entry, option_for
from jevelin.deciders.embedded.binding.sentence import Sentence

_TICKING = key_set("tick check untick uncheck select complete uncomplete finish done cross")
_NEAR = (1, 2, 3, 4)


def _spellings(sentence: Sentence, option: str) -> Iterator[range]:
    spelled = lexicon.telling_keys if lexicon.telling_keys(option) else keys
    wanted = spelled(option)
    for start, first in enumerate(sentence.terms):
        if not wanted or spelled(first.text)[:1] != wanted[:1]:
            continue
        end, got = start, spelled("")
        while end < len(sentence.terms) and len(got) < len(wanted):
            got += spelled(sentence[end].text)
            end += 1
        if got == wanted:
            yield range(start, end)


def _options_meant(sentence: Sentence, field: Control) -> Iterator[tuple[float, str, range]]:
    """Each option that some words spell, stand for, or are a telling part of."""
    options = (field.name,) if field.role == "radio" else field.options
    yield from ((1.0, option, span) for option in options for span in _spellings(sentence, option))
    siblings = tuple(f.name for f in sentence.free if f.role == "radio" and f.group == field.group) or options
    for phrase in sentence.phrases:
        first = sentence[phrase.start]
        if first.role in (Role.ASIDE, Role.FIELD, Role.CLOSER) or (first.verb and sentence.task.act is not Act.DO):
            continue
        known = {alias for at in phrase for alias in sentence[at].aliases}
        known |= {(key,) for key in lexicon.kin(first.key) if len(phrase) == 1 and not first.named}
        known |= {(sentence.task.verb,)} if first.verb else set()
        yield from ((0.7, option, phrase) for option in options if keys(option) in known)
        texts = [
            sentence.spell(phrase),
            sentence.spell(phrase).rpartition("/")[2],
            *(" ".join(alias) for alias in first.aliases),
        ]
        part = next(filter(None, (option_for(text, siblings) for text in texts)), None)
        if part in options and first.role not in (Role.KIND, Role.VERB):
            yield 0.5, part, phrase
        # "A private repository": the words before the noun may choose.
        for at in phrase[:-1] if first.role is Role.KIND and sentence.task.makes else ():
            if (part := option_for(sentence[at].text, siblings)) in options and sentence[at].matters:
                yield 0.3, part, range(at, at + 1)


def _option_score(sentence: Sentence, field: Control, option: str, span: range) -> float | None:
    """None where these words, though they spell the option, do not choose it."""
    task, first, cue = sentence.task, sentence[span.start], sentence.cues.get(field.ref)
    phrase, before = sentence.phrase_at(span.start), sentence.before(span.start)
    near_cue = cue is not None and (span.start - cue[-1] in _NEAR or cue.start - span[-1] in _NEAR)
    is_whole = all(at in span or not sentence[at].matters or at in sentence.cue_terms for at in phrase)
    if first.role in (Role.NAME, Role.VALUE, Role.QUERY) and not is_whole and not first.may_be(Role.CHOICE):
        return None
    if first.role in (Role.OFF, Role.EXCLUDED, Role.CLEARED, Role.CLOSER) or set(span) <= sentence.cue_terms:
        return None
    if not near_cue:
        is_for_another = (
            before in sentence.cue_terms and not sentence[before].verb and sentence[before].role is Role.FIELD
        )
        too_common = first.sort is Sort.NUMBER or first.role is Role.ASIDE or key_set(option) <= lexicon.FILLER
        if (
            is_for_another
            or sentence[before].key in lexicon.INTRODUCERS
            or (too_common and first.role is not Role.PICK)
        ):
            return None
    already_so = option == field.value or bool(field.checked)
    is_the_act = first.verb and (task.act is Act.DO or len(span) > 1)
    is_its_kind = first.role is Role.KIND and (task.intent is not Intent.CHANGE or task.makes)
    is_a_state = first.role in (Role.ON, Role.PICK) or (
        is_its_kind and (span[-1] < phrase[-1] or not sentence.is_subject(span.start))
    )
    if not (already_so or is_the_act or is_a_state or sentence.may_enter(span) or first.may_be(Role.CHOICE)):
        return None
    lead = sentence[before].lower
    # Lists labelled "From" and "To" offer the same options.
    ours, theirs = end_of_value(task, first), end_of_field(field.name)
    if ours and theirs and ours != theirs and (task.says("from") or ours == "from"):
        return None
    by_preposition = plain(field.name) == (lead,) or bool(ours and ours == theirs)
    leaves = lead == "from" and task.edits and not by_preposition
    return (
        3 * by_preposition
        + len(span)
        + 3 * near_cue
        + 2 * (first.role is Role.CHOICE)
        + (lead in ("to", "as"))
        - 6 * leaves
    )


def bind_options(sentence: Sentence) -> None:
    found = [
        (score + 2 * likeness, field, option, span)
        for field in sentence.free
        if field.options or field.role == "radio"
        for likeness, option, span in _options_meant(sentence, field)
        if (score := _option_score(sentence, field, option, span)) is not None
    ]
    for _, field, option, span in sorted(found, key=lambda choice: -choice[0]):
        if field in sentence.free and sentence.used.isdisjoint(span):
            sentence.bind([Entry(field, "" if field.is_toggle else option)], span, sentence.cues.get(field.ref, ()))
    for field in [field for field in sentence.free if field.ref in sentence.cues]:
        _bind_yes_or_no(sentence, field)


def _bind_yes_or_no(sentence: Sentence, field: Control) -> None:
    """A setting may be a list of two, or have a blank option."""
    cue = sentence.cues[field.ref]
    words = {Role.ON: switches.YES, Role.OFF: switches.NO, Role.CLEARED: key_set("none nobody unassigned selection")}
    if wanted := words.get(sentence[cue.start].role):
        blank = sentence[cue.start].role is Role.CLEARED
        offered = (field.name,) if field.role == "radio" else field.options
        if fitting := [o for o in offered if key_set(o) & wanted or (blank and not keys(o))]:
            sentence.bind([Entry(field, "" if field.is_toggle else fitting[0])], cue)


def _ticks(sentence: Sentence) -> bool:
    return sentence.task.verb in _TICKING | {"reopen"} or any(
        term.key in _TICKING and term.role in (Role.VERB, Role.CHOICE, Role.ON, Role.OFF) for term in sentence.terms
    )


def _describes(sentence: Sentence, at: int) -> bool:
    """As "private" does in "a private repository"."""
    return sentence[at].role is Role.TRAIT or sentence[at].role is sentence[at + 1].role is Role.KIND


def _box_words(sentence: Sentence, box: Control) -> tuple[float, list[int]]:
    """The terms that speak of a box, and how surely; 0 for not at all."""
    task, ticks = sentence.task, _ticks(sentence)
    switching = ticks or bool(task.having(Role.ON, Role.OFF)) or task.verb in lexicon.SWITCH_ON | lexicon.SWITCH_OFF
    # A box in a list has no words of its own, and goes by its row.
    has_actions = box.form is not None and any(f.options for f in sentence.free if not f.row or "|" not in f.row)
    selects = has_actions or "select" in words_of(box)
    by_row = (
        switching and not selects and bool(box.row) and not any(term.within(Bag([box.name])) for term in task.needed)
    )
    label = segments(box.row)[0] if by_row else box.name
    if by_row and not all(t.within(Bag([box.row])) for t in task.having(Role.NAME) if t not in task.containers):
        return 0.0, []
    size = len(set(lexicon.telling_keys(label)) - lexicon.FILLER) or 1

    def may_name_it(at: int) -> bool:
        term = sentence[at]
        if term.role in (Role.ON, Role.OFF, Role.CHOICE, Role.FIELD) or term.may_be(Role.ON, Role.OFF, least=0.2):
            return term.matters
        if term.verb:
            return term.sort is Sort.WORD and (task.act is Act.DO or term.key not in lexicon.VERBS - lexicon.SWITCH_OFF)
        if term.role in (Role.NAME, Role.KIND, Role.TRAIT) and term.matters:
            sets = task.makes or task.buys or task.intent is not Intent.CHANGE
            return (
                ticks
                or (switching and not task.having(Role.ON, Role.OFF))
                or (sets and (not sentence.is_subject(at) or _describes(sentence, at)))
            )
        return term.role is Role.VALUE and term.may_be(Role.CHOICE) and term.matters

    matched = [at for at in range(len(task.terms)) if at not in sentence.used and may_name_it(at)]
    matched = [at for at in matched if switches.speaks_of(sentence[at], label)]
    by_alias = any(alias == keys(label) for at in matched for alias in sentence[at].aliases)
    words = size if by_alias else sum(len(sentence[at].keys) for at in matched)
    describes = any(_describes(sentence, at) for at in matched)
    is_called = (
        any(sentence[at].role in (Role.ON, Role.OFF, Role.CHOICE) for at in matched)
        or ticks
        or (describes and size <= 4)
    )
    deletes = not by_row and key_set(label) & lexicon.DELETE and not task.verbs & lexicon.DELETE
    enough = words == size if all(sentence[at].verb for at in matched) else is_called or words * 2 >= size
    return (words + words / size, matched) if matched and enough and not deletes else (0.0, [])


def bind_boxes(sentence: Sentence) -> None:
    for phrase in (phrase for phrase in sentence.phrases if sentence[phrase.start].role is Role.EXCLUDED):
        named = (f for f in sentence.free if f.role == "checkbox" and keys(f.name) == keys(sentence.spell(phrase)))
        sentence.bind([Entry(box, on=False) for box in named if box.checked and sentence.task.makes])
    boxes = [field for field in sentence.free if field.is_toggle and field.role != "radio"]
    for (_, matched), box in sorted(((_box_words(sentence, box), box) for box in boxes), key=lambda pair: -pair[0][0]):
        # A verb may serve several boxes ("accept the terms and the policy"); a noun serves one.
        nouns = [at for at in matched if not sentence[at].verb] or matched
        own = [at for at in nouns if at not in sentence.used]
        if own and len(own) * 2 > len(nouns):
            on = switches.wanted_way(sentence.task, [sentence[at] for at in own], box.name)
            states = [at + 1 for at in (own[-1], own[-1] + 1) if sentence[at + 1].key in switches.YES | switches.NO]
            sentence.bind([Entry(box, on=on)], own, states)
