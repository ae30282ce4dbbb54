"""What a search is for, and who signs in."""

from collections.abc import Sequence
from itertools import pairwise

from jevelin.core.goals.goal import Task, phrases_in
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.secrecy.values import ACCOUNT_WORDS, Value, account_name, credential_name

_STAND_INS = key_set("search query keyword phrase term")
_ANY_TEXT = _STAND_INS | lexicon.TITLES | key_set("mention contain match include about relate word body talk")


def search_of(task: Task, values: Sequence[Value]) -> tuple[str, list[Term]]:
    """The query, and the terms that say where to search."""
    quoted = [[term] for term in task.needed if term.sort is Sort.QUOTE and not term.inherited]
    asked = task.phrases(Role.QUERY) or quoted or task.phrases(Role.VALUE, Role.NAME)[-1:]
    query = next(iter(asked or task.phrases(Role.TRAIT, Role.KIND)[-1:]), [])
    kinds = [term for term in task.terms if term.role is Role.KIND and term.is_content and term.lower.endswith("s")]
    scope = [
        t for t in dict.fromkeys(task.needed + kinds) if t not in query and t.key not in _STAND_INS | lexicon.EVERYWHERE
    ]
    spare = [value.text for value in values if not value.secret and value is not credential_name(values)]
    if len(spare) == 1 and all(
        term.sort is not Sort.QUOTE and (term.key in _STAND_INS or not term.matters) for term in query
    ):
        return spare[0], scope
    return task.spell(query) if query else "", scope


def search_fields(task: Task) -> list[Term]:
    """The words for a field to search by, such as "tagged", which a search of all text would not honour."""
    return [term for term in task.having(Role.FIELD) if term.key not in _ANY_TEXT]


def account_in(task: Task, values: Sequence[Value]) -> str:
    """The account that the task names, or else the given one."""
    if given := account_name(values):
        return given.text
    phrases = task.phrases(Role.ACCOUNT) + [p for p in task.phrases(Role.NAME, Role.VALUE) if p[0].may_be(Role.ACCOUNT)]
    marked = [phrase for phrase in phrases_in(task.terms) if phrase[0].role is not Role.ASIDE]
    phrases += [
        text for label, text in pairwise(marked) if label[-1].key in ACCOUNT_WORDS and text[0].role is Role.VALUE
    ]
    accounts = ([term for term in phrase if term.is_content] for phrase in phrases)
    return next((task.spell(account) for account in accounts if account), "")
