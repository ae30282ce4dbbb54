"""Turns the tagger's odds for each term into phrases with one role each."""

from collections.abc import Sequence
from itertools import takewhile
from math import log

from jevelin.core.goal_reading.tags import Tag
from jevelin.core.goals.goal import Phrase
from jevelin.core.goals.terms import LITERAL, Role, Sort, Term
from jevelin.core.language import lexicon

_SURE = 0.8
_GOES_ON, _MIGHT_GO_ON = 0.12, 0.02
_DANGLING = lexicon.PREPOSITIONS | {"and", "then", "the"}
_EXCEPTING = frozenset(
    "except not but no other besides excluding skip skipping without apart aside save leave keep ignore minus".split()
)
_COURTESIES = frozenset("please pls plz thanks thx asap instead".split())
_AFTERTHOUGHTS = frozenset(
    """because since cause so but if when while now instead too again also though which that it it's its i we he
    she they right straight real just only today going henceforth thank cheers quickly immediately already""".split()
)
_NOTHING = Term(".", 0, 0, Sort.MARK)


def _is_aside(term: Term, before: Term, after: Term) -> bool:
    """To drop a word that mattered is how a false `done` begins, so the more a word says, the surer this has to be."""
    says_little = term.sort in (Sort.GLUE, Sort.MARK) or (not term.named and term.key in lexicon.FILLER)
    goes_on = before.odds.get(Role.VALUE, 0) > 0.5 and before.sort is not Sort.QUOTE and term.sort is not Sort.MARK
    if goes_on and min(term.odds[Role.VALUE], after.odds.get(Role.VALUE, 1) if says_little else 1) > _GOES_ON:
        return False
    # "All the *finished* items"
    narrows = (
        before.lower in lexicon.DETERMINERS and after.odds.get(Role.KIND, 0) + after.odds.get(Role.CHOICE, 0) > 0.5
    )
    return term.odds[Role.ASIDE] > (0.5 if says_little else 0.995 if narrows else 0.9 if term.named else 0.7)


def _likeliest(terms: Sequence[Term]) -> Role:
    verbless = any(term.sort not in (Sort.WORD, Sort.GLUE) for term in terms)
    roles = [role for role in Role if role is not Role.ASIDE and not (verbless and role in (Role.VERB, Role.CLOSER))]
    return max(roles, key=lambda role: sum(log(term.odds[role] + 1e-6) for term in terms))


def _parts_from(before: Term, term: Term, tag: Tag) -> bool:
    ours, theirs = _likeliest([term]), _likeliest([before])
    plainly_differs = ours is not theirs and min(term.odds[ours], before.odds[theirs]) > _SURE
    # Two names or two texts seldom meet with nothing between them.
    is_more = ours is theirs and ours in LITERAL and {term.sort, before.sort} <= {Sort.WORD, Sort.GLUE}
    return tag.opens_phrase > (0.9 if is_more else 0.5) or plainly_differs or Sort.QUOTE in (term.sort, before.sort)


def _trim(phrase: Phrase, is_last: bool) -> None:
    def dangles(term: Term) -> bool:
        if term.sort is Sort.MARK:
            return term.text not in "!?" and not (term.text == ")" and any(other.text == "(" for other in phrase))
        if term.lower in _COURTESIES and len(phrase) > 1:
            return True
        return not is_last and len(phrase) > 1 and term.text in _DANGLING and _likeliest(phrase) in LITERAL

    while phrase and dangles(phrase[-1]):
        phrase.pop()


def _cut(phrase: Phrase, is_a_later_value: bool) -> list[Phrase]:
    """Capitals show a joint that the tagger half saw: "Ada Byron *and* Ben Ode", "*lives in* Porto"."""
    role, capitals = _likeliest(phrase), [term.text.istitle() for term in phrase]
    if len(phrase) > 3 and phrase[-3].text == "(" and phrase[-2].sort is Sort.EMAIL and all(capitals[:-3]):
        phrase[-2].odds = dict.fromkeys(Role, 0.0) | {Role.VALUE: 1.0}
        return [phrase[:-3], [phrase[-2]]]
    for at, term in enumerate(phrase[1:-1], 1):
        if (
            role is Role.NAME
            and term.lower == "and"
            and at > 1
            and all(capitals[:at] + capitals[at + 1 :])
            and phrase[at + 2 :]
        ):
            return [phrase[:at], phrase[at + 1 :]]
        tells_which = term.lower in ("in", "at", "to", "for") and not any(capitals[:at]) and all(capitals[at + 1 :])
        if (
            role is Role.VALUE
            and is_a_later_value
            and tells_which
            and phrase[at - 1].odds[Role.FIELD] > 0.005
            and at < 3
        ):
            phrase[at - 1].odds = dict.fromkeys(Role, 0.0) | {Role.FIELD: 1.0}
            return [[phrase[at - 1]], phrase[at + 1 :]]
    return [phrase]


def _rest_of(text: Phrase, terms: Sequence[Term]) -> Phrase:
    """A last text without quotes runs to the end of its sentence, unless what follows is plainly no part of it."""
    rest = list(takewhile(lambda term: term.sort in (Sort.WORD, Sort.GLUE), terms[terms.index(text[-1]) + 1 :]))
    telling = [term for term in rest if term.sort is Sort.WORD and term.key not in lexicon.FILLER]
    goes_on = any(term.odds[Role.VALUE] > _MIGHT_GO_ON or term.lower not in _AFTERTHOUGHTS for term in telling)
    is_apart = not rest or rest[0].lower in _DANGLING | _AFTERTHOUGHTS | _COURTESIES
    return rest if text[-1].sort in (Sort.WORD, Sort.GLUE) and goes_on and not is_apart else []


def _rules_out(terms: Sequence[Term], phrase: Phrase) -> bool:
    return any(term.lower in _EXCEPTING or term.lower.endswith("n't") for term in terms[: terms.index(phrase[0])])


def assign(terms: Sequence[Term], tags: Sequence[Tag]) -> None:
    phrases: list[Phrase] = []
    for term, tag in zip(terms, tags, strict=True):
        term.odds, term.role = tag.roles, Role.ASIDE
    around = [_NOTHING, *terms, _NOTHING]
    for at, (term, tag) in enumerate(zip(terms, tags, strict=True)):
        if not _is_aside(term, around[at], around[at + 2]):
            follows = bool(phrases) and phrases[-1][-1] is terms[at - 1] and not _parts_from(terms[at - 1], term, tag)
            phrases += [] if follows else [[]]
            phrases[-1].append(term)
    if phrases and _likeliest(phrases[-1]) is Role.VALUE:
        phrases[-1] += _rest_of(phrases[-1], terms)
    first_value = next((phrase for phrase in phrases if _likeliest(phrase) is Role.VALUE), None)
    phrases = [part for phrase in phrases for part in _cut(phrase, phrase is not first_value)]
    for phrase in phrases:
        _trim(phrase, is_last=phrase is phrases[-1])
        if len(phrase) > 1 and phrase[0].lower == "and" and phrase is not phrases[0]:
            phrase.pop(0)
        if len(phrase) == 2 and phrase[0].text in ("from", "to") and not phrase[1].text[:1].isalpha():
            phrase.pop(0)
        # "Change it to say …"
        if len(phrase) > 1 and phrase[0].text == "say" and terms[terms.index(phrase[0]) - 1].lower == "to":
            phrase.pop(0)
        if any(term.sort is not Sort.MARK for term in phrase) and [term.text for term in phrase] != ["and"]:
            role, phrase[0].opens = _likeliest(phrase), True
            role = Role.TRAIT if role is Role.EXCLUDED and not _rules_out(terms, phrase) else role
            for term in phrase:
                term.role = role
                literal = role in LITERAL and term.sort is not Sort.MARK
                term.named = literal or (term.named and not term.verb)
            # The column "To Do"
            if role in (*LITERAL, Role.CHOICE) and all(t.sort is Sort.GLUE for t in phrase) and len(phrase) > 1:
                for term in phrase:
                    term.sort = Sort.WORD
