"""The two ends of a move: where something comes from, and where it goes."""

from jevelin.core.goals.goal import Task
from jevelin.core.goals.terms import Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import english

_LEADS = {"from": "from", "to": "to", "into": "to", "until": "to", "till": "to"}
_LABELS = {"from": "from", "source": "from", "origin": "from", "to": "to", "destination": "to", "target": "to"}


def end_of_field(label: str) -> str:
    """`from` for "From account" and "Redirect from", `to` for their opposites, and nothing for any other."""
    words = english(label)
    found = {_LABELS[word] for word in (*words[:1], *words[-1:]) if word in _LABELS and len(words) <= 2}
    return found.pop() if len(found) == 1 else ""


def end_of_value(task: Task, first: Term) -> str:
    """The same for the value that begins with this term."""
    before = reversed(task.terms[: task.terms.index(first)])
    return _LEADS.get(next((term.lower for term in before if term.lower not in lexicon.DETERMINERS), ""), "")
