"""Which way a task wants a box, a switch or an on/off button."""

import re
from collections.abc import Sequence

from jevelin.core.goals.goal import Task
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys

_NEGATIVE_PREFIX = re.compile(r"^(?:un|de|in|dis|non)-?(?=\w{3})")
YES, NO = key_set("yes true on enabled checked ticked"), key_set("no false off disabled unchecked unticked")


def shares_root(term: Term, label: str) -> bool:
    """ "Deactivate" and "inactive" both speak of a box labelled "Active"."""
    roots = {term.key, _NEGATIVE_PREFIX.sub("", term.key), re.sub("^re(?=activ|enabl)", "", term.key)}
    return any(root.startswith(key) for root in roots for key in keys(label) if len(key) >= 5 or key == root)


def speaks_of(term: Term, label: str) -> bool:
    return term.within(Bag([label])) or (not term.named and shares_root(term, label))


def _is_negated(term: Term, label: str) -> bool:
    negative = bool(_NEGATIVE_PREFIX.match(term.key)) and shares_root(term, label)
    return negative and not any(term.key.startswith(key) for key in keys(label))


def wanted_way(task: Task, terms: Sequence[Term], label: str) -> bool:
    """Whether the box that these terms speak of is to be on."""
    negated = any(_is_negated(term, label) for term in terms)
    if any(term.role is Role.OFF for term in terms):
        return False
    if any(term.role is Role.ON for term in terms):
        return not negated
    last = task.terms.index(terms[-1])
    stated = next((t for t in task.terms[last + 1 : last + 4] if t.key in YES | NO and t.role is not Role.ASIDE), None)
    if stated:
        return stated.key in YES
    states = [term for term in task.terms if term.role in (Role.OFF, Role.CHOICE)]
    undoes = any(term.role is Role.OFF or (term.key.startswith("un") and not label) for term in states)
    commands = [term for term in task.terms if term.role is Role.VERB and term.sort is Sort.WORD]
    verbs = {
        task.verb,
        *(term.key for term in commands if len(commands) == 1 or term.start < terms[-1].start),
    } - key_set(label)
    removes = bool(verbs & lexicon.SWITCH_OFF) or (task.verb in lexicon.DELETE and not key_set(label) & lexicon.DELETE)
    return not (negated or removes or (undoes and terms[-1].role is Role.NAME) or task.verb == "reopen")


def says_the_choice(task: Task, label: str) -> bool:
    """A menu's entry may be the new value itself: "Urgent", or "Dana White" for "Dana"."""
    choices = ([term for term in phrase if term.is_content] for phrase in task.phrases(Role.CHOICE) if task.edits)
    fitting = (terms for terms in choices if terms and all(term.within(Bag([label])) for term in terms))
    return any(len(lexicon.telling_keys(label)) <= len(terms) + 2 for terms in fitting)


def is_the_wrong_way(task: Task, label: str) -> bool:
    """Whether a button says the opposite of what the task does."""
    words = key_set(label) - {key for term in task.needed for key in term.keys}
    on, off = bool(task.having(Role.ON)), bool(task.having(Role.OFF))
    return on != off and bool(words & (lexicon.SWITCH_OFF | {"off"} if on else lexicon.SWITCH_ON))
