"""Reads a goal into ordered tasks. A task is what one page, form or answer can satisfy.

Only the goal's outline is fixed here. Which words are a field's label, a value or a place is left to the page.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import dropwhile, takewhile

from jevelin.core import lexicon
from jevelin.core.clauses import Clause, Mood, read_clauses
from jevelin.core.roles import mark_command, mark_remark
from jevelin.core.terms import Role, Sort, Term, read_terms
from jevelin.core.values import ACCOUNT_WORDS, Value, credential_name, spaced
from jevelin.core.words import key_set, keys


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
        own = [term for term in self.terms if not term.inherited]
        while len(own) > 1 and (own[-1].sort is Sort.MARK or own[-1].lower in ("and", "then", "but")):
            own.pop()
        return self.source[own[0].start : own[-1].end] if own else self.source

    @cached_property
    def needed(self) -> list[Term]:
        return [term for term in self.terms if term.matters]

    @property
    def verbs(self) -> frozenset[str]:
        return frozenset({self.verb, self.closer}) - {""}

    @cached_property
    def control_verbs(self) -> frozenset[str]:
        return frozenset().union(*map(lexicon.verb_family, self.verbs))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """Every word that the task says or implies."""
        return lexicon.FILLER.union(
            *(lexicon.kin(key) for term in self.terms if term.matters or not term.named for key in term.keys)
        )

    @property
    def creates(self) -> bool:
        return self.intent is Intent.CHANGE and self.verb in lexicon.CREATE

    @property
    def makes(self) -> bool:
        """It brings something new about, such as a record, a message, a payment or a booking."""
        return self.intent is Intent.CHANGE and self.verb in lexicon.MAKE

    @property
    def edits(self) -> bool:
        return self.intent is Intent.CHANGE and self.verb in lexicon.EDIT - lexicon.CREATE

    @property
    def fills_cart(self) -> bool:
        return self.creates and any(term.key in lexicon.CART for term in self.terms)

    @property
    def buys(self) -> bool:
        return self.intent is Intent.CHANGE and not self.verbs.isdisjoint(lexicon.PURCHASE)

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


_FETCHES = key_set("find get look read check") | {""}
_PRESSES = lexicon.PRESS | lexicon.GESTURES | key_set("signout download continue proceed")


def _wants_a_fact(clause: Clause) -> bool:
    following = [term.lower for term in clause.object[:2]]
    wonders = any(word in lexicon.QUESTION_WORDS or word in ("whether", "if") for word in following)
    if clause.mood is Mood.QUESTION or clause.verb in lexicon.ASK or (not clause.verb and "?" in clause.words):
        return True
    if wonders and clause.verb == "show":
        return following[-1] != "what" and following[0] != "what"
    if wonders:
        return clause.verb in lexicon.OPEN | lexicon.SEARCH | _FETCHES
    if (clause.verb, *following[:1]) in (("find", "out"), ("giv", "me"), ("read", "me"), ("read", "out")):
        return True
    # "The price of X" and "X's price" are facts; "the list of X" and "Terms of Use" are places.
    content = [term for term in clause.terms if term.is_content]
    attribute = any(term.owns for term in content) or ("of" in clause.words and bool(content) and not content[0].named)
    return clause.verb in _FETCHES and attribute and all(t.matters or t.key == "valu" for t in content)


def _wants_a_search(clause: Clause) -> bool:
    words = clause.words
    if clause.verb in lexicon.SEARCH:
        return clause.verb != "look" or "for" in words
    if clause.verb in key_set("put type enter") and "search" in words:
        return not {"in", "into"}.isdisjoint(words[: words.index("search")])
    rest = clause.terms[words.index("search") :] if "search" in words else []
    mentioned = any(term.lower in ("for", "find") or term.key in lexicon.CONTAINING for term in rest)
    return mentioned and clause.verb in lexicon.OPEN | key_set("use run perform start make try") | {""}


def _intent(clause: Clause) -> Intent:
    verb = clause.verb
    if _wants_a_fact(clause):
        return Intent.ASK
    if verb == "signin":
        return Intent.SIGN_IN
    if _wants_a_search(clause):
        return Intent.SEARCH
    if verb in lexicon.OPEN | {"", "get", "list", "look"} or (
        verb == "switch" and clause.object[:1] and clause.object[0].lower == "to"
    ):
        return Intent.OPEN
    if verb in _PRESSES:
        return Intent.PRESS
    return Intent.FILL if verb in lexicon.FILL | lexicon.VIEW else Intent.CHANGE


def _plain_verb(clause: Clause, goes_on: bool) -> str:
    """Some verbs mean one thing by their object: "put it in the cart", "leave a comment", "get rid of it"."""
    verb, words = clause.verb, clause.words
    if any(term.key in lexicon.COLLECTIONS for term in clause.terms) and not {"in", "into", "to"}.isdisjoint(words):
        return verb if verb in lexicon.DELETE | lexicon.OPEN | lexicon.EDIT | lexicon.ASK | {""} else "add"
    if phrasal := lexicon.PHRASAL_VERBS.get((verb, *(term.lower for term in clause.object[:1]))):
        return phrasal
    if verb == "mak" and not any(term.lower in ("a", "an", "new") for term in clause.object[:2]):
        return "mark"
    if verb in lexicon.CREATE and any(term.key == "account" for term in clause.object[:4]):
        return "register"
    in_object = [term.lower for term in clause.object]
    adds = verb in ("put", "leav") and not goes_on and {"field", "box", "search"}.isdisjoint(in_object)
    opens_a_record = (
        verb in key_set("file raise log open start")
        and clause.object[:1]
        and clause.object[0].lower in ("a", "an")
        and (verb != "open" or "new" in words)
    )
    return "add" if (adds and any(term.matters for term in clause.terms)) or opens_a_record else verb


def _refers_back(terms: Sequence[Term]) -> bool:
    return any(term.lower in lexicon.PRONOUNS and not term.named for term in terms)


def _joins(task: Task, clause: Clause, intent: Intent) -> bool:
    """Whether the clause goes on with the task, as one more thing in its form or as the button that sends it."""
    if intent is Intent.ASK:
        # "Look up X and tell me what it means" asks about X; where it is found does not matter.
        return task.intent is Intent.OPEN and task.verb in ("find", "look", "locat") and _refers_back(clause.terms)
    if task.verb == "drag":
        return clause.verb in key_set("drop release")
    if task.intent is Intent.PRESS and intent is Intent.FILL and "prompt" in clause.words:
        return True
    if clause.verb in lexicon.GESTURES | {"download"}:
        return False
    has_form = task.intent in (Intent.FILL, Intent.CHANGE) and task.verb not in lexicon.DELETE | lexicon.ADVANCE
    if not has_form or task.closer or any(term.key in lexicon.CART for term in task.terms):
        return False
    if lexicon.VIEW & {task.verb, clause.verb}:
        return clause.verb in ("apply", "submit")
    # "Add X, then tick it off" has nothing more for the form: it acts on what the form made.
    only_points_back = _refers_back(clause.terms) and not any(term.matters for term in clause.terms)
    if only_points_back and task.creates and clause.verb not in lexicon.SAVE | lexicon.SEND | lexicon.PRESS:
        return False
    if intent in (Intent.FILL, Intent.PRESS):
        return clause.verb != "signout"
    if intent is not Intent.CHANGE:
        return False
    if clause.verb in lexicon.DELETE and not _refers_back(clause.terms):
        return False
    if task.intent is Intent.FILL or (task.verb == "edit" and not task.says("to", "with")):
        return True
    if clause.verb in lexicon.EDIT:
        # "Set X to 1 and set Y to 2" is one form, unless the second part names another record.
        return not any((term.named and term.is_place) or term.owns for term in clause.terms) or _refers_back(
            clause.terms
        )
    closes = clause.verb in (lexicon.SAVE | lexicon.SEND) - key_set("add create")
    return not clause.has_names and (closes or (_refers_back(clause.terms) and clause.verb not in lexicon.DELETE))


def _join(task: Task, clause: Clause, intent: Intent) -> None:
    for term in clause.terms if task.creates or (task.edits and intent is Intent.FILL) else ():
        term.role = Role.VALUE if term.role is Role.PLAIN else term.role
    task.terms += clause.terms
    if task.verb == "drag":
        return
    if intent is Intent.ASK:
        task.intent, task.verb = intent, clause.verb
    elif intent is not Intent.FILL and task.verb not in lexicon.VIEW:
        if task.intent is Intent.FILL and clause.verb in lexicon.EDIT:
            task.verb = clause.verb
        elif task.intent is Intent.FILL or clause.verb in (lexicon.SAVE | lexicon.SEND | lexicon.PRESS) - {
            "add",
            "updat",
        }:
            task.closer = clause.verb
        task.intent = Intent.CHANGE


def _attach(remark: Clause, tasks: list[Task]) -> None:
    """A remark goes with the command that leans on it, or else with the nearest."""
    start = remark.terms[0].start
    gives_credentials = any(term.sort is Sort.SECRET for term in remark.terms)
    hosts = [task for task in tasks if (task.intent is Intent.SIGN_IN) == gives_credentials] or tasks
    earlier = [task for task in hosts if task.terms[0].start < start]
    later = [task for task in hosts if task not in earlier]
    host = later[0] if later and (not earlier or _refers_back(later[0].terms)) else earlier[-1]
    if not remark.qualifies:
        mark_remark(remark, host.terms, host.creates or host.intent is Intent.FILL)
    host.terms = sorted(host.terms + remark.terms, key=lambda term: term.start)


def _mention_values(task: Task, values: Sequence[Value]) -> None:
    """Puts each given value behind the words that name it: "search for the city" becomes "… the city 'Porto'"."""
    account = credential_name(values)
    for value in values:
        name = keys(spaced(value.name))
        if value.secret or value is account or not name or any(term.text == value.text for term in task.terms):
            continue
        for at in range(len(task.terms) - len(name) + 1):
            end = at + len(name)
            run = task.terms[at:end]
            if tuple(term.key for term in run) != name or run[0].verb:
                continue
            asked_for = task.intent is Intent.ASK and not any(term.lower in ("of", "for") for term in task.terms[:at])
            spelled_out = any(term.named or term.lower in ("to", "of") for term in task.terms[end : end + 1])
            if not asked_for and not spelled_out:
                role = Role.VALUE if task.edits or run[0].role is Role.VALUE else Role.PLAIN
                task.terms.insert(end, Term(value.text, run[-1].end, run[-1].end, Sort.QUOTE, named=True, role=role))
                break


def _first_name(task: Task) -> list[Term]:
    run = list(takewhile(lambda term: term.named, dropwhile(lambda term: not term.named, task.needed)))
    return run[:1] if run and run[0].sort is Sort.QUOTE else run


def _inherit(task: Task, previous: Task) -> None:
    """ "Open the Orion project and publish it" publishes Orion, and nothing else."""
    found_something = previous.intent in (Intent.OPEN, Intent.SEARCH)
    if found_something and task.intent is not Intent.SEARCH and _refers_back(task.terms):
        subject = [term for term in previous.needed if term.named] or previous.needed[-2:]
    elif previous.intent is Intent.CHANGE and task.intent is not Intent.ASK and _refers_back(task.terms):
        subject = [] if any(term.named for term in task.needed) else _first_name(previous)
    else:
        return
    task.terms += [replace(term, inherited=True, role=Role.SUBJECT, off=False) for term in subject]


def _says_nothing(task: Task, previous: Intent | None) -> bool:
    """ "Go to https://…" only says where to start, and "leave the results up" asks for no action."""
    only_address = task.intent is Intent.OPEN and bool(task.needed) and all(t.sort is Sort.URL for t in task.needed)
    means = {term.key for term in task.needed} <= key_set("search")
    sends_the_search = previous is Intent.SEARCH and {term.key for term in task.needed} <= key_set(
        "search enter go come"
    )
    return (
        only_address
        or (means and task.verb in ("leav", "keep", "use") and task.intent is Intent.FILL)
        or (sends_the_search and task.verb in lexicon.PRESS | key_set("submit show"))
    )


def _as_command(remarks: list[Clause]) -> Clause:
    """A goal with no verb names a page, asks for a fact, or begins with "new"."""
    clause = Clause(remarks.pop(0).terms, Mood.COMMAND)
    if clause.words[0] == "new":
        clause.verb, clause.terms[0].verb = "creat", True
    return clause


def read_goal(text: str, values: Sequence[Value] = ()) -> Goal:
    clauses = read_clauses(read_terms(text))
    remarks = [clause for clause in clauses if clause.mood is Mood.REMARK]
    orders = [clause for clause in clauses if clause.mood in (Mood.COMMAND, Mood.QUESTION)]
    # A bare name is itself the order, unless it only adds to a sign-in.
    adds_to_sign_in = bool(remarks) and any(t.sort is Sort.SECRET or t.key in ACCOUNT_WORDS for t in remarks[0].terms)
    if remarks and (not orders or (all(order.verb == "signin" for order in orders) and not adds_to_sign_in)):
        orders.append(_as_command(remarks))
    # Background is set aside only if it reads as a statement; the rest is an order whose verb we do not know.
    for remark in [remark for remark in remarks if not remark.qualifies and not remark.is_statement]:
        remarks.remove(remark)
        remark.terms[0].verb = True
        orders.append(Clause(remark.terms, Mood.COMMAND, remark.terms[0].key))
    orders.sort(key=lambda order: order.terms[0].start)
    tasks: list[Task] = []
    for clause in orders:
        in_a_form = bool(tasks) and tasks[-1].intent in (Intent.FILL, Intent.CHANGE) and not tasks[-1].closer
        clause.verb = _plain_verb(clause, in_a_form and tasks[-1].terms[-1].lower != "then")
        mark_command(clause)
        intent = _intent(clause)
        if tasks and _joins(tasks[-1], clause, intent):
            _join(tasks[-1], clause, intent)
        else:
            tasks.append(Task(intent, list(clause.terms), text, clause.verb))
    # With nothing to do, there is still one task, which nothing can meet.
    tasks = tasks or [Task(Intent.OPEN, [], text)]
    # What the goal rules out ("not the old one") must not count as one of its words.
    for remark in [remark for remark in remarks if orders and remark.words[0] != "not"]:
        _attach(remark, tasks)
    for at, task in enumerate(tasks):
        _mention_values(task, values)
        if at:
            _inherit(task, tasks[at - 1])
    limits = [clause for clause in clauses if clause.mood is Mood.LIMIT]
    forbidden = [frozenset(key for t in limit.terms if t.is_content for key in t.keys) - {"stop"} for limit in limits]
    return Goal(
        text,
        [
            task
            for task, previous in zip(tasks, [None, *(t.intent for t in tasks)], strict=False)
            if not _says_nothing(task, previous)
        ]
        or tasks,
        forbidden,
    )
