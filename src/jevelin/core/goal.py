"""Reads a goal into ordered tasks. A task is what one page, form or answer can satisfy.

Only the goal's outline is fixed here. Which words are a field's label, a value or a place is left to the page.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from jevelin.core import lexicon
from jevelin.core.clauses import Clause, read_clauses
from jevelin.core.terms import Sort, Term, read_terms
from jevelin.core.values import Value, account_name, spaced
from jevelin.core.words import keys


class Intent(StrEnum):
    OPEN = "open"
    SEARCH = "search"
    SIGN_IN = "sign_in"
    PRESS = "press"
    """Operate the control that the goal names."""
    FILL = "fill"
    """Set fields or filters, and commit nothing."""
    CHANGE = "change"
    """Make the site keep something."""
    ASK = "ask"


@dataclass
class Task:
    intent: Intent
    terms: list[Term]
    source: str = field(repr=False)
    verb: str = ""
    closer: str = ""
    """The verb of a last clause such as "and submit it"."""

    @property
    def text(self) -> str:
        own = [t for t in self.terms if not t.inherited]
        while len(own) > 1 and (own[-1].sort is Sort.MARK or own[-1].lower in ("and", "then", "but")):
            own.pop()
        return self.source[own[0].start : own[-1].end] if own else self.source

    @cached_property
    def needed(self) -> list[Term]:
        return [term for term in self.terms if term.matters]

    @property
    def verbs(self) -> frozenset[str]:
        return frozenset({self.verb, self.closer}) - {""}

    def says(self, *words: str) -> bool:
        return any(term.lower in words for term in self.terms)

    def spell(self, run: Sequence[Term]) -> str:
        """Consecutive terms, exactly as the user wrote them."""
        return run[0].text if len(run) == 1 else self.source[run[0].start : run[-1].end]


@dataclass
class Goal:
    text: str
    tasks: list[Task]
    limits: list[frozenset[str]]
    """The words of each thing that the goal says not to do."""


def _intent(clause: Clause) -> Intent:
    verb, words = clause.verb, clause.words
    after = next((words[at + 1 : at + 4] for at, term in enumerate(clause.terms) if term.verb), words[:3])
    wonders = any(word in lexicon.QUESTION_WORDS or word in ("whether", "if") for word in after[:2])
    # "The price of X" is a fact; "the list of X" is a place.
    first = next((term for term in clause.terms if term.is_content), None)
    a_fact = "of" in words or any(term.owns for term in clause.terms)
    a_fact = (
        a_fact
        and not any(t.key in lexicon.FILLER - {"valu"} for t in clause.terms)
        and not (first and first.named and not first.owns)
    )
    fetches = verb in ("", "find", "get", "look", "read", "check") or (verb == "giv" and after[:1] == ["me"])
    if clause.question or verb in lexicon.ASK or (wonders and verb in lexicon.OPEN | lexicon.SEARCH | {"check", "get"}):
        return Intent.ASK
    if (fetches and a_fact) or (verb, *after[:1]) in (("find", "out"), ("giv", "me"), ("read", "me"), ("read", "out")):
        return Intent.ASK
    if verb == "signin":
        return Intent.SIGN_IN
    if (verb in lexicon.SEARCH and after[:1] != ["at"]) or (verb in ("use", "do", "run") and "search" in words):
        return Intent.SEARCH
    if verb in lexicon.OPEN | {"", "get", "list", "look"} or (verb == "switch" and after[:1] == ["to"]):
        return Intent.ASK if not verb and "?" in words else Intent.OPEN
    if verb in lexicon.PRESS | {"signout", "download", "continu", "proceed"}:
        return Intent.PRESS
    if verb in lexicon.FILL | lexicon.VIEW and not any(term.key in lexicon.CART for term in clause.terms):
        return Intent.FILL
    return Intent.CHANGE


def _joins(task: Task, clause: Clause, intent: Intent) -> bool:
    """Whether the clause goes on with the form that the task has open."""
    has_form = task.intent is Intent.FILL or (task.intent is Intent.CHANGE and task.verb not in lexicon.DELETE | lexicon.ADVANCE)
    if not has_form or task.closer or any(term.key in lexicon.CART for term in task.terms):
        return False
    names = any(term.named and term.is_content for term in clause.terms)
    if intent is Intent.FILL:
        return clause.verb not in lexicon.VIEW and task.verb not in lexicon.VIEW
    if intent is Intent.PRESS:
        return clause.verb != "signout"
    if intent is not Intent.CHANGE:
        return False
    if task.intent is Intent.FILL:
        return task.verb not in lexicon.VIEW
    if clause.verb in lexicon.EDIT:
        # "Set X to 1 and set Y to 2" is one form, unless the second part names another record.
        subject = clause.terms[: clause.words.index("to")] if "to" in clause.words else clause.terms
        return not any(term.named or term.owns for term in subject)
    only_opens = not any(t.lower in ("to", "with") for t in task.terms[2:]) and task.verb == "edit"
    return only_opens or (
        clause.verb in lexicon.SAVE | lexicon.SEND and not names and clause.verb not in ("add", "creat")
    )


def _join(task: Task, clause: Clause, intent: Intent) -> None:
    task.terms += clause.terms
    if intent is Intent.FILL:
        return
    sets_more = clause.verb in lexicon.EDIT or (task.verb == "edit" and clause.verb in lexicon.CREATE - {"post"})
    if not sets_more:
        task.closer = clause.verb
    elif task.intent is Intent.FILL:
        task.verb = clause.verb
    task.intent = Intent.CHANGE


def _mark_polarity(clause: Clause) -> None:
    words = clause.words
    all_off = clause.verb in lexicon.SWITCH_OFF or (clause.verb in ("turn", "switch") and "off" in words)
    all_off = all_off or any(word in ("false", "unchecked", "unticked", "disabled") for word in words)
    negated = False
    for term in clause.terms:
        negated = term.lower in ("not", "no", "without") or (negated and term.lower not in (",", "and", "but", "with"))
        term.off = all_off != negated


def _mention_values(task: Task, values: Sequence[Value]) -> None:
    """Puts each given value behind the words that name it: "search for the city" becomes "… the city 'Porto'"."""
    account = account_name(values) if any(value.secret for value in values) else None
    for value in values:
        name = keys(spaced(value.name))
        if value.secret or value is account or not name or any(t.text == value.text for t in task.terms):
            continue
        for at in range(len(task.terms) - len(name) + 1):
            run, following = task.terms[at : at + len(name)], task.terms[at + len(name) : at + len(name) + 1]
            asked = task.intent is Intent.ASK and not any(t.lower in ("of", "for") for t in task.terms[:at])
            spelled_out = any(t.named or t.lower in ("to", "of") for t in following)
            if tuple(term.key for term in run) == name and not (asked or spelled_out or run[0].verb):
                end = run[-1].end
                task.terms.insert(at + len(name), Term(value.text, end, end, Sort.QUOTE, named=True))
                break


def _inherit(task: Task, previous: Task) -> None:
    """ "Open the Orion project and publish it" publishes Orion, and nothing else."""
    if previous.intent is Intent.OPEN and task.intent is Intent.CHANGE and task.says("it", "its", "them", "their"):
        subject = [term for term in previous.needed if term.named] or previous.needed
        task.terms += [replace(term, inherited=True) for term in subject]


def read_goal(text: str, values: Sequence[Value] = ()) -> Goal:
    tasks: list[Task] = []
    limits: list[frozenset[str]] = []
    for clause in read_clauses(read_terms(text)):
        if clause.forbids:
            limits.append(frozenset(key for term in clause.terms if term.is_content for key in term.keys) - {"stop"})
            continue
        _mark_polarity(clause)
        intent = _intent(clause)
        if tasks and _joins(tasks[-1], clause, intent):
            _join(tasks[-1], clause, intent)
        else:
            tasks.append(Task(intent, list(clause.terms), text, clause.verb))
    for at, task in enumerate(tasks):
        _mention_values(task, values)
        if at:
            _inherit(task, tasks[at - 1])
    # "Go to https://…" only says where to start.
    addresses = [t for t in tasks if t.intent is Intent.OPEN and t.needed and all(n.sort is Sort.URL for n in t.needed)]
    return Goal(text, [task for task in tasks if task not in addresses] or tasks, limits)
