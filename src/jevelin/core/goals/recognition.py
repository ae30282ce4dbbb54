"""Lets the page settle where a name begins and ends, which the tagger had to guess without it."""

from collections.abc import Iterator
from statistics import fmean

from jevelin.core.goals.goal import Act, Intent, Task, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import keys, segments
from jevelin.core.pages.page import Page

_LOOKED_AT = 400
_LEAST_ODDS = 0.06
_NOT_NAMES = (Role.KIND, Role.FIELD, Role.TRAIT, Role.ASIDE, Role.VERB)


def _names_on(page: Page) -> set[tuple[str, ...]]:
    texts = [control.name for control in page.controls[:_LOOKED_AT] if not control.is_field]
    texts += [text for line in page.lines[:_LOOKED_AT] if not line.term for text in line.cells or [line.text]]
    texts += [option for field in page.fields[:40] for option in field.options[:60]]
    return {keys(part) for text in texts if len(text) < 90 for part in [text, *segments(text)]}


def _spelled(task: Task, page: Page) -> Iterator[list[Term]]:
    """The longest runs of terms that spell something on the page."""
    terms, names, start = task.terms, _names_on(page), 0
    while start < len(terms):
        ends = range(min(start + 12, len(terms)), start, -1)
        runs = (terms[start:end] for end in ends if terms[start].keys and terms[end - 1].keys)
        run = next((r for r in runs if not any(t.inherited for t in r) and keys(task.spell(r)) in names), None)
        yield from [run] if run else []
        start += len(run) if run else 1


def _is_loose(term: Term, task: Task) -> bool:
    """Where nothing is at stake, any last word in lower case may be a noun: "the pathlib module"."""
    is_safe = task.intent is not Intent.CHANGE or task.fills_cart
    return term.sort is not Sort.WORD or (term.text.islower() and (is_safe or term.may_be(*_NOT_NAMES, least=0.03)))


def _may_be_new_text(task: Task, run: list[Term], before: Term) -> bool:
    """A new text may well mention something that exists. There, a name begins only after a word such as "to"."""
    if not any(term.role is Role.VALUE for term in run):
        return False
    if task.makes:
        return before.lower not in lexicon.PREPOSITIONS | {"the", "("}
    lead = task.terms[: task.terms.index(run[0])]
    return (
        any(term.lower in ("to", ":", "=", "with") or term.role is Role.FIELD for term in lead) and before.lower != "("
    )


def _rename(task: Task, run: list[Term]) -> bool:
    touched = [phrase for phrase in phrases_in(task.terms) if set(phrase) & set(run)]
    odds = {role: fmean(term.odds.get(role, 0) for term in run) for role in (Role.NAME, Role.CHOICE)}
    before = task.terms[task.terms.index(run[0]) - 1]
    rest = [term for phrase in touched for term in phrase if term not in run and term.role is Role.NAME]
    if any(term.is_content and term.start < run[0].start for term in rest) and len(run) == 1:
        return False
    is_telling = sum(term.is_content or term.verb for term in run) > 1 or run[0].text.istitle() or bool(rest)
    is_settled = touched == [run] and run[0].role is not Role.VALUE and (run[0].role is not Role.KIND or len(run) == 1)
    if is_settled or not is_telling or sum(odds.values()) < _LEAST_ODDS or _may_be_new_text(task, run, before):
        return False
    if (
        any(term.sort is Sort.QUOTE for term in run)
        or sum(t.is_content for t in rest) > 1
        or not all(_is_loose(t, task) for t in rest)
    ):
        return False
    for term in run:
        term.role, term.opens, term.named = max(odds, key=odds.__getitem__), term is run[0], True
    for term in rest:
        term.role, term.named = max(_NOT_NAMES[:3], key=lambda role: term.odds.get(role, 0)), term.sort is Sort.NUMBER
    if before.role is Role.VALUE and before.sort is Sort.GLUE:
        before.role = Role.ASIDE
    for term in task.terms[task.terms.index(run[-1]) + 1 :][:1]:
        term.opens = True
    return True


def _is_doubted(term: Term) -> bool:
    odds = term.odds.get(Role.NAME, 0)
    return term.sort is Sort.WORD and odds > _LEAST_ODDS / 2 and (odds < 0.97 or term.text.islower())


def _recognise_the_kind(task: Task, page: Page) -> None:
    """In "new customer just rang: …, add her", only the background says what is made."""
    if task.act is not Act.CREATE or task.having(Role.KIND) or task.verb in lexicon.RESPOND:
        return
    places = {lexicon.telling_keys(c.name)[-1:] for c in page.controls[:_LOOKED_AT] if len(c.name) < 30}
    nouns = (t for t in task.terms if t.role is Role.ASIDE and t.is_content and t.key not in lexicon.FILLER)
    if noun := next((term for term in nouns if term.keys in places and term.may_be(Role.KIND, least=0.01)), None):
        noun.role, noun.opens = Role.KIND, True
        task.reconsider()


def recognise_names(task: Task, page: Page) -> None:
    _recognise_the_kind(task, page)
    if any(map(_is_doubted, task.terms)) and [run for run in _spelled(task, page) if _rename(task, run)]:
        task.reconsider()
