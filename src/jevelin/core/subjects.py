"""What a search is for, and who signs in."""

from collections.abc import Sequence
from itertools import pairwise

from jevelin.core import lexicon
from jevelin.core.goal import Task
from jevelin.core.terms import Sort, Term
from jevelin.core.values import ACCOUNT_WORDS, Value, account_name, credential_name
from jevelin.core.words import key_set

_STAND_INS = key_set("search query keyword phrase")


def _trimmed(terms: list[Term]) -> list[Term]:
    content = [at for at, term in enumerate(terms) if term.matters or (term.named and term.sort is Sort.GLUE)]
    return terms[content[0] : content[-1] + 1] if content else []


def search_of(task: Task, values: Sequence[Value]) -> tuple[str, list[Term]]:
    """The query, and the terms that say where to search."""
    terms = task.terms[next((at + 1 for at, term in enumerate(task.terms) if term.verb), 0) :]
    query = [term for term in terms if term.sort is Sort.QUOTE][:1]
    if not query:
        leads = ("for", "find", "up", "about", "called", "named")
        starts = [
            at + 1
            for at, term in enumerate(terms)
            if (term.lower in leads or term.key in lexicon.CONTAINING) and _trimmed(terms[at + 1 :])
        ]
        rest = terms[starts[-1] if starts else 0 :]
        ends = (
            at
            for at, t in enumerate(rest)
            if (
                t.lower in ("in", "into", "on", "among", "using", "under")
                and at
                and not all(n.named for n in rest[at - 1 : at + 2])
            )
            or (t.lower == "in" and at and rest[at + 1 : at + 2] and rest[at + 1].lower == "the")
        )
        query = _trimmed(rest[: next(ends, len(rest))])
        # In "the author Le Guin", the noun says where to look.
        if (named := next((at for at, term in enumerate(query) if term.named), 0)) == 1 and rest[
            0
        ].lower in lexicon.DETERMINERS:
            query = query[named:]
    scope = [term for term in task.needed if term not in query and term.key not in ("search", "find")]
    account = credential_name(values)
    spare = [value.text for value in values if not value.secret and value is not account]
    if len(spare) == 1 and all(not term.named and term.key in _STAND_INS for term in query):
        return spare[0], scope
    return task.spell(query) if query else "", scope


def account_in(task: Task, values: Sequence[Value]) -> str:
    """The account that the task names, or else the given one."""
    if given := account_name(values):
        return given.text
    terms = [t for t in task.terms if t.lower not in lexicon.DETERMINERS and t.lower not in (":", "=", "is", "name")]
    for before, term in pairwise(terms):
        introduced = before.lower in ("as", "with", "using") or (before.key in ACCOUNT_WORDS and not before.verb)
        labels_another = (
            term.sort is Sort.WORD and term.key in ACCOUNT_WORDS | {"password", "credential"} | lexicon.FILLER
        )
        if introduced and term.is_content and not labels_another:
            return term.text
    return ""
