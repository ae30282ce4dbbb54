"""Finds a plain command that the tagger ran into the words before it, so that each side can be read by itself."""

from collections.abc import Sequence
from itertools import pairwise

from jevelin.core.goal_reading.tags import Tagging
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set

_JOINERS = frozenset({",", "and", "then", ";"})
_ARTICLES = frozenset("the my it this that".split())


def _follows_a_sign_in(terms: Sequence[Term], tagging: Tagging, at: int) -> bool:
    """After "log in,", all but the account is another task."""
    if terms[at - 2].key != "signin" or terms[at - 1].lower not in _JOINERS or terms[at].lower in _JOINERS:
        return False
    ahead = tagging.tags[at : at + 4]
    is_the_account = any(tag.roles[Role.ACCOUNT] > 0.2 for tag in ahead) or any(
        t.sort is Sort.SECRET for t in terms[at : at + 4]
    )
    return len(ahead) == 4 and not is_the_account and all(tag.opens_task < 0.5 for tag in ahead)


def further_commands(terms: Sequence[Term]) -> list[int]:
    """In "click A, then click B" and "open A and delete it", each command is a task."""
    verbs = [at for at, term in enumerate(terms) if term.verb and term.sort is Sort.WORD]
    # After a value, the press is what sends a form.
    entry = next((at for at, term in enumerate(terms) if term.is_entry and term.sort is not Sort.URL), len(terms))
    ends = {
        before: at
        for before, at in pairwise(verbs)
        if terms[at - 1].lower in _JOINERS and (at < entry or terms[at].role is Role.VERB)
    }
    presses = lexicon.PRESS | lexicon.GESTURES - {"drag"}
    acts = lexicon.DELETE | lexicon.TOGGLES | lexicon.OTHER_COMMITS | key_set("save submit send publish")
    return [
        at
        for before, at in ends.items()
        if (terms[before].key in presses and terms[at].key in presses | key_set("choose open"))
        or (terms[before].key in key_set("open go visit navigate") and terms[at].key in presses | acts | {"open"})
    ]


def missed_command(terms: Sequence[Term], tagging: Tagging) -> int:
    """Where it begins; 0 if there is none."""
    for at in range(2, len(terms) - 1):
        term, tag, before = terms[at], tagging.tags[at], terms[at - 1]
        if _follows_a_sign_in(terms, tagging, at):
            return at
        is_a_verb = term.sort is Sort.WORD and term.text.islower() and not lexicon.is_inflected(term.lower)
        if not (is_a_verb and term.key in lexicon.VERBS and before.lower in _JOINERS):
            continue
        # In "go to https://… and press Send", the address only says where to start.
        follows_an_address = terms[at - 2].sort is Sort.URL and terms[0].key in lexicon.OPEN
        if follows_an_address and not any(other.opens_task > 0.5 for other in tagging.tags[1 : at + 1]):
            return at
        is_text = max(tagging.tags[at - 1].roles[Role.VALUE], tag.roles[Role.VALUE]) > 0.5
        is_in_a_name = tagging.tags[at - 1].roles[Role.NAME] > 0.5
        was_missed = tag.opens_task < 0.5 and max(other.roles[Role.NAME] for other in tagging.tags[at : at + 2]) > 0.3
        if terms[at + 1].lower in _ARTICLES and was_missed and not (is_text or is_in_a_name):
            return at
    return 0
