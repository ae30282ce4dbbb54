"""Splits a goal's terms into clauses, each with at most one verb."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from jevelin.core import lexicon
from jevelin.core.terms import SENTENCE_ENDS, Sort, Term
from jevelin.core.words import key_set

_STEP_MARKS = frozenset({"then", ">", "→", "›"})
_JOINERS = frozenset({",", "and", "but", "&", "-", "–", "—", ":"})
_NEGATIONS = frozenset({"don't", "don’t", "dont", "never", "without", "not"})
_SPEAKERS = frozenset("i we he she they it you that there nobody".split())
_CREDENTIALS = key_set("password pass pin code username user email name")
_REASONS = frozenset({"because", "since", "so"})
_CONDITIONS = frozenset("if only unless when provided except".split())


class Mood(Enum):
    COMMAND = auto()
    QUESTION = auto()
    LIMIT = auto()
    """What not to do."""
    REMARK = auto()
    """No verb of ours: background, a reason, or a bare name."""


@dataclass
class Clause:
    terms: list[Term]
    mood: Mood = Mood.REMARK
    verb: str = ""

    @property
    def words(self) -> list[str]:
        return [term.lower for term in self.terms]

    @property
    def object(self) -> list[Term]:
        """All that follows the verb."""
        return self.terms[next((at + 1 for at, term in enumerate(self.terms) if term.verb), 0) :]

    @property
    def has_names(self) -> bool:
        return any(term.named and term.is_content for term in self.terms)

    @property
    def is_statement(self) -> bool:
        first = self.terms[0]
        leads = (
            first.sort is not Sort.WORD
            or first.named
            or first.owns
            or first.lower in ("new", "check", "note", "see", "verify")
        )
        tensed = any(word in lexicon.AUXILIARIES or word.endswith("ed") or word == "just" for word in self.words[1:4])
        return leads or tensed or lexicon.is_inflected(first.lower) or ":" in self.words[1:3]

    @property
    def qualifies(self) -> bool:
        """ "On the Billing page" and "only if it is free" are no asides: they narrow a command."""
        first = next((word for word in self.words if word not in _JOINERS | {"(", "please"}), "")
        return self.mood is Mood.REMARK and first in lexicon.PREPOSITIONS | _CONDITIONS


class _Splitter:
    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.clauses = [Clause([])]

    def word(self, at: int) -> str:
        return self.terms[at].lower if 0 <= at < len(self.terms) else "."

    def split(self) -> list[Clause]:
        settled = -1
        quoting = False
        for at, term in enumerate(self.terms):
            before = self.word(at - 1)
            # After "saying", the rest of the sentence is the text to write.
            quoting = quoting and before not in SENTENCE_ENDS | _STEP_MARKS
            quoting |= at > 0 and self.terms[at - 1].key in lexicon.QUOTERS and term.sort is not Sort.QUOTE
            if at > settled and not quoting and (found := self._beginning(at)):
                clause, settled = found
                if self.clauses[-1].qualifies and before not in SENTENCE_ENDS:
                    clause.terms = self.clauses.pop().terms
                self.clauses.append(clause)
            self.clauses[-1].terms.append(term)
        return [clause for clause in self.clauses if any(term.sort is not Sort.MARK for term in clause.terms)]

    def _beginning(self, at: int) -> tuple[Clause, int] | None:
        """The clause that begins at this term, if one does, and where its first telling word stands."""
        before, word, current = self.word(at - 1), self.word(at), self.clauses[-1]
        opens = before in SENTENCE_ENDS | _STEP_MARKS
        lead_in = current.mood is Mood.REMARK
        ends_sign_in = current.verb == "signin" and before in ("and", "to", ",")
        if opens or before in _JOINERS or word == "without" or ends_sign_in:
            if found := self._opening(at, opens or ends_sign_in or (lead_in and before in (",", ":"))):
                return found
            term = self.terms[at]
            if ends_sign_in and before == "and" and term.matters and not term.named and term.key not in _CREDENTIALS:
                return self._command(at)
        elif (current.verb == "use" and before == "to" and not self._seeks_text(at) and self._is_verb(at, True)) or (
            lead_in and self._is_late_verb(at)
        ):
            return self._command(at)
        if before in _STEP_MARKS and current.verb and word not in _STEP_MARKS:
            return Clause([], Mood.COMMAND, current.verb), at
        speaks = word.replace("’", "'").split("'")[0] in _SPEAKERS and not self.terms[at].named
        aside = speaks and before in (",", "(", "-", "–", "—")
        excludes = before == "," and word == "not" and self.word(at + 1) in lexicon.DETERMINERS
        if before in SENTENCE_ENDS or aside or excludes or (word in _REASONS and not self.terms[at].named):
            return Clause([]), at
        return None

    def _opening(self, start: int, opens: bool) -> tuple[Clause, int] | None:
        """Reads past "please" and "I would like to"."""
        for at in range(start, len(self.terms)):
            term, word, following = self.terms[at], self.word(at), self.word(at + 1)
            if word in _NEGATIONS or word == "stop":
                acts = word == "stop" or any(t.key in lexicon.VERBS for t in self.terms[at + 1 : at + 2])
                return (Clause([], Mood.LIMIT), at) if acts else None
            if self._asks(at, opens, first=at == start):
                return Clause([], Mood.QUESTION), at
            if self._is_verb(at, opens) and not (word in ("check", "see", "verify") and following == "that"):
                return self._command(at)
            polite = (term.sort is Sort.GLUE or word == "first") and word not in lexicon.DETERMINERS - {"me"}
            if not polite or (word in lexicon.PREPOSITIONS - {"to"} and following not in lexicon.QUESTION_WORDS):
                return None
            # In "she has left", what follows is her doing, not ours.
            if word in _SPEAKERS - {"i", "we", "you"} or (word == "you" and at == start):
                return None
        return None

    def _seeks_text(self, at: int) -> bool:
        """After "use the search to", whether the results themselves are what is wanted."""
        return self.word(at) == "find" or any(term.key in lexicon.CONTAINING for term in self.terms[at:])

    def _command(self, at: int) -> tuple[Clause, int]:
        term = self.terms[at]
        term.verb, term.named = True, False
        return Clause([], Mood.COMMAND, term.key), at

    def _asks(self, at: int, opens: bool, first: bool) -> bool:
        word = self.word(at).replace("’", "'").split("'")[0]
        if word in lexicon.QUESTION_WORDS:
            return opens or word not in ("which", "who", "whose")
        inverted = word in lexicon.AUXILIARIES and opens and first
        return inverted and self.word(at + 1) not in ("you", "not", "i", "a", "an")

    def _is_verb(self, at: int, opens: bool) -> bool:
        """`opens` says that a sentence or a step begins here, where a command is what one expects."""
        term, following = self.terms[at], self.terms[at + 1 : at + 2]
        if term.key == "signin" and self.word(at - 1) in ("after", "once"):
            return True
        if term.sort is not Sort.WORD or term.owns or lexicon.is_inflected(term.lower) or term.lower == "new":
            return False
        takes_object = self.word(at + 1) in lexicon.DETERMINERS - {"that"}
        if term.key not in lexicon.VERBS:
            takes_quote = any(after.sort is Sort.QUOTE for after in following)
            fills_cart = any(t.key in lexicon.CART for t in self.terms[at + 3 :]) and term.key not in lexicon.CART
            return not term.named and (takes_object or (opens and (takes_quote or fills_cart)))
        if term.named:
            # "Settings > Delete Account" names a page.
            return opens and self.word(at - 1) == "then" and not any(after.named for after in following)
        after_colon = (
            self.word(at - 1) in (",", ":")
            and not self.clauses[-1].qualifies
            and len(self.clauses) > 1
            and any(c.mood is Mood.COMMAND for c in self.clauses)
        )
        return (opens and not after_colon) or takes_object or term.key not in lexicon.ALSO_NOUNS

    def _is_late_verb(self, at: int) -> bool:
        """The verb after a lead-in with no comma: "on the Billing page change …", "Sam asked me to delete …"."""
        term, before = self.terms[at], self.terms[at - 1]
        follows_lead_in = self.clauses[-1].qualifies and before.is_content and (before.named or not before.matters)
        requested = before.lower == "please" or (before.lower == "to" and self.word(at - 2) in ("me", "you", "us"))
        return (follows_lead_in or requested) and term.key not in lexicon.ALSO_NOUNS and self._is_verb(at, False)


def _one_per_object(clause: Clause) -> list[Clause]:
    """ "Add A and B to the cart" is "add A to the cart" and "add B to the cart"."""
    takes_lists = clause.verb not in lexicon.FILL | lexicon.SEARCH | lexicon.OPEN | lexicon.ASK | {"", "signin"}
    if not takes_lists or (clause.verb in lexicon.EDIT and "to" in clause.words):
        return [clause]
    rest = clause.object
    end = next((at for at, t in enumerate(rest) if t.lower in lexicon.PREPOSITIONS | SENTENCE_ENDS), len(rest))
    objects: list[list[Term]] = [[]]
    for term in rest[:end]:
        if term.lower in (",", "and"):
            objects.append([])
        else:
            objects[-1].append(term)
    objects = [terms for terms in objects if any(term.is_content for term in terms)]
    if len(objects) < 2:
        return [clause]
    # A new record's details are listed the same way, so making things needs a clearer sign.
    marked = all(terms[0].lower in lexicon.DETERMINERS or terms[0].sort is Sort.QUOTE for terms in objects[1:])
    all_named = all(any(term.named for term in terms) for terms in objects)
    into_cart = any(term.key in lexicon.CART for term in rest[end:])
    if not into_cart and not (all_named and (marked or clause.verb not in lexicon.CREATE)):
        return [clause]
    head = clause.terms[: len(clause.terms) - len(rest)]
    return [replace(clause, terms=[*head, *terms, *rest[end:]]) for terms in objects]


def read_clauses(terms: list[Term]) -> list[Clause]:
    return [part for clause in _Splitter(terms).split() for part in _one_per_object(clause)]
