"""Takes what a goal says not to do out of its tasks."""

from itertools import takewhile

from jevelin.core.goals.goal import Act, Phrase, Task
from jevelin.core.goals.terms import LITERAL, Role, Sort
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set

_NEGATIONS = frozenset("don't don’t dont not never without before".split())
_NARRATORS = frozenset("i we he she they who that which it".split())
_THE_REST = frozenset("else other others rest".split())


def _missed(task: Task) -> list[Phrase]:
    """A negated verb is a limit, whatever the tagger made of it."""
    found = []
    for at, term in enumerate(task.terms):
        before = [earlier.lower for earlier in task.terms[max(at - 2, 0) : at] if earlier.lower != "do"]
        negates = term.lower in _NEGATIONS and (term.lower != "before" or "stop" in before)
        if negates and term.role not in LITERAL and _NARRATORS.isdisjoint(before[-1:]):
            rest = list(takewhile(lambda t: t.sort is not Sort.MARK and t.lower != "just", task.terms[at + 1 :]))
            verb = next((later for later in rest if later.sort is not Sort.GLUE), None)
            tells = verb and not verb.named and not (verb.lower.endswith("ed") or verb.role is Role.OFF)
            found += [rest] if verb and tells and verb.key in lexicon.COMMITTING and rest.index(verb) < 2 else []
    return found


def taken_out(tasks: list[Task]) -> tuple[list[Task], list[frozenset[str]]]:
    kept: list[Task] = []
    phrases: list[Phrase] = []
    for task in tasks:
        own = [task.terms] if task.act is Act.LIMIT else _missed(task)
        spared = [term for phrase in own for term in phrase if term.role in (Role.NAME, Role.EXCLUDED)]
        # "Don't delete Bob" spares a record, where "don't press Submit" names a button.
        if task.act is Act.LIMIT and kept and spared and not any(lexicon.VERBS & set(term.keys) for term in spared):
            for term in spared:
                term.role, term.inherited = Role.EXCLUDED, True
            kept[-1].terms += spared
            continue
        phrases += own
        for term in (term for phrase in own for term in phrase):
            term.role = Role.ASIDE
        kept += [task] if not own or any(term.role is not Role.ASIDE for term in task.terms) else []
    # "Don't touch anything else" only says what holds anyway.
    telling = (phrase for phrase in phrases if _THE_REST.isdisjoint(term.lower for term in phrase))
    words = (frozenset(key for term in phrase if term.is_content for key in term.keys) for phrase in telling)
    return kept, [limit - key_set("stop") for limit in words]
