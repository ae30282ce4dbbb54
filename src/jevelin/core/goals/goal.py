"""A goal as ordered tasks. A task is what one page, form or answer can satisfy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import keys


class Intent(StrEnum):
    """What kind of evidence a task needs."""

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


class Act(StrEnum):
    """What the tagger says that a task does. `training/data/README.md` defines each."""

    OPEN = "open"
    SEARCH = "search"
    SIGN_IN = "signin"
    SIGN_OUT = "signout"
    SIGN_UP = "signup"
    PRESS = "press"
    DOWNLOAD = "download"
    FILL = "fill"
    FILTER = "filter"
    SORT = "sort"
    CREATE = "create"
    EDIT = "edit"
    DELETE = "delete"
    COLLECT = "collect"
    BUY = "buy"
    SEND = "send"
    DO = "do"
    ASK = "ask"
    COUNT = "count"
    WHETHER = "whether"
    LIMIT = "limit"


_INTENTS = {
    Act.OPEN: Intent.OPEN,
    Act.SEARCH: Intent.SEARCH,
    Act.SIGN_IN: Intent.SIGN_IN,
    **dict.fromkeys([Act.SIGN_OUT, Act.PRESS, Act.DOWNLOAD], Intent.PRESS),
    **dict.fromkeys([Act.FILL, Act.FILTER, Act.SORT], Intent.FILL),
    **dict.fromkeys([Act.ASK, Act.COUNT, Act.WHETHER], Intent.ASK),
}
_INSIDE = frozenset("in on from under at inside within".split())
Phrase = list[Term]


def phrases_in(terms: Sequence[Term]) -> list[Phrase]:
    found: list[Phrase] = []
    for at, term in enumerate(terms):
        found += [[]] if at == 0 or term.opens or term.role is not terms[at - 1].role else []
        found[-1].append(term)
    return found


@dataclass
class Task:
    act: Act
    terms: list[Term]
    source: str = field(repr=False)
    verb: str = ""
    """The usual word for what it does, which the user may have put otherwise."""
    closer: str = ""
    """The verb of a last clause such as "and submit it"."""

    @property
    def intent(self) -> Intent:
        return _INTENTS.get(self.act, Intent.CHANGE)

    @property
    def text(self) -> str:
        own = [term for term in self.terms if not term.inherited]
        while len(own) > 1 and (own[-1].sort is Sort.MARK or own[-1].lower in ("and", "then", "but")):
            own.pop()
        return self.source[own[0].start : own[-1].end] if own else self.source

    @cached_property
    def needed(self) -> list[Term]:
        return [term for term in self.terms if term.matters]

    @cached_property
    def containers(self) -> list[Term]:
        """The terms that say where the thing is: "the card X *on the Atlas board*"."""
        found: list[Term] = []
        places = self.phrases(Role.KIND, Role.NAME)
        for phrase in places:
            before = (
                t for t in reversed(self.terms[: self.terms.index(phrase[0])]) if t.lower not in lexicon.DETERMINERS
            )
            lead, after = next(before, phrase[0]), self.terms[self.terms.index(phrase[-1]) + 1 :][:1]
            is_a_step = any(term.lower in (">", "›", "→") for term in after)
            found += phrase if lead in found or lead.lower in _INSIDE or is_a_step else []
        has_more = self.makes or any(term not in found and term.role is not Role.KIND for term in self.needed)
        is_the_record = not self.makes and all(term in found for term in self.having(Role.NAME))
        return [] if not has_more or (is_the_record and len(self.phrases(Role.NAME)) == 1) else found

    def reconsider(self) -> None:
        """After its terms have changed roles."""
        for name in ("needed", "containers", "_own_control_verbs", "_own_vocabulary"):
            vars(self).pop(name, None)

    def phrases(self, *roles: Role) -> list[Phrase]:
        return [phrase for phrase in phrases_in(self.terms) if phrase[0].role in roles]

    def having(self, *roles: Role) -> list[Term]:
        return [term for term in self.needed if term.role in roles]

    @property
    def verbs(self) -> frozenset[str]:
        return frozenset({self.verb, self.closer}) - {""}

    @property
    def control_verbs(self) -> frozenset[str]:
        """The words on a control that does, or begins to do, what the task says."""
        aliases = (alias[0] for term in self.terms if term.verb for alias in term.aliases)
        return self._own_control_verbs.union(aliases)

    @cached_property
    def _own_control_verbs(self) -> frozenset[str]:
        words = set[str]().union(*map(lexicon.verb_family, self.verbs))
        if self.intent is Intent.CHANGE:
            spoken = {term.key for term in self.terms if term.role is Role.VERB and term.sort is Sort.WORD}
            words |= spoken - lexicon.OPEN - lexicon.FILL - lexicon.PRESS - lexicon.FILLER
        # "Mark it closed" may be a button that says "Close", and "switch it off" one that says "Pause".
        states = [phrase[0].key for phrase in self.phrases(Role.CHOICE, Role.ON) if len(phrase) == 1]
        words.update(state for state in states if self.edits and state in lexicon.VERBS - lexicon.OPEN)
        words.update(
            lexicon.SWITCH_ON if self.having(Role.ON) else (), lexicon.SWITCH_OFF if self.having(Role.OFF) else ()
        )
        if (
            self.verb == "send"
            and self.says("from")
            and any(term.sort is Sort.NUMBER for term in self.having(Role.VALUE))
        ):
            words.add("transfer")
        if self.act is Act.SIGN_UP and self.says("newsletter", "mailing"):
            words.add("subscrib")
        if any(term.key in lexicon.COLLECTIONS - lexicon.CART for term in self.needed):
            words.update(
                lexicon.verb_family("star")
                if self.act is Act.COLLECT
                else lexicon.UNMARKING
                if self.act is Act.DELETE
                else ()
            )
        return frozenset(words)

    @property
    def vocabulary(self) -> frozenset[str]:
        """Every word that the task says or implies."""
        return self._own_vocabulary.union(*(alias for term in self.terms for alias in term.aliases))

    @cached_property
    def _own_vocabulary(self) -> frozenset[str]:
        said = (term for term in self.terms if term.role is not Role.EXCLUDED and (term.matters or not term.named))
        return lexicon.FILLER.union(*({key} if term.named else lexicon.kin(key) for term in said for key in term.keys))

    @property
    def creates(self) -> bool:
        return self.act in (Act.CREATE, Act.SIGN_UP, Act.COLLECT)

    @property
    def makes(self) -> bool:
        """It brings something new about, such as a record, a message, a payment or a booking."""
        return self.creates or self.act is Act.SEND or (self.act is Act.DO and self.verb in lexicon.MAKE)

    @property
    def edits(self) -> bool:
        return self.act is Act.EDIT

    @property
    def narrows(self) -> bool:
        """It changes which records a list shows, or their order."""
        return self.act in (Act.FILTER, Act.SORT)

    @property
    def selects(self) -> bool:
        """It asks to see some of a list's records."""
        described = bool(self.having(Role.TRAIT) or (self.having(Role.FIELD) and self.having(Role.NAME)))
        return self.act is Act.FILTER or (self.act is Act.OPEN and described)

    @property
    def fills_cart(self) -> bool:
        return self.act is Act.COLLECT and any(term.key in lexicon.CART for term in self.terms)

    @property
    def buys(self) -> bool:
        return self.act is Act.BUY or (self.intent is Intent.CHANGE and self.closer in lexicon.PURCHASE)

    def amends(self, previous: "Task") -> bool:
        """It may be more of the same form as the task before it."""
        return (self.edits or self.act is Act.FILL) and (previous.creates or previous.edits)

    def says(self, *words: str) -> bool:
        # One foreign word may mean "how much".
        said = (
            (at, word)
            for at, t in enumerate(self.terms)
            for word in (t.lower.split() if t.lower.startswith("how ") else [t.lower])
        )
        return any(word in words and not self._only_joins(at) for at, word in said)

    def _only_joins(self, at: int) -> bool:
        """ "What happens when it fails?" asks for no time."""
        if self.terms[at].lower not in ("when", "where", "who") or self.intent is not Intent.ASK:
            return False
        before = [term.lower for term in self.terms[:at]]
        return not {"what", "which", "how"}.isdisjoint(before) and before[-1] != "and"

    def is_a_name(self, text: str) -> bool:
        """The text is the whole of a name that the task gives."""
        return any(keys(self.spell(name)) == keys(text) for name in self.phrases(Role.NAME))

    def spell(self, run: Sequence[Term]) -> str:
        """Consecutive terms, exactly as the user wrote them."""
        return run[0].text if len(run) == 1 else self.source[run[0].start : run[-1].end]


@dataclass
class Goal:
    text: str
    tasks: list[Task]
    limits: list[frozenset[str]]
    """The words of each thing that the goal says not to do."""
