"""Splits a goal's terms into clauses, each with at most one verb."""

from dataclasses import dataclass, replace

from jevelin.core import lexicon
from jevelin.core.terms import SENTENCE_ENDS, Sort, Term

_STEP_MARKS = frozenset({"then", ">", "→", "›"})
_JOINERS = frozenset({",", "and", "but", "&", "-", "–", "—", ":"})
_NEGATIONS = frozenset({"don't", "don’t", "dont", "never", "without", "not"})
_PREPOSITIONS = frozenset("in on at under from for to of with by as into within inside via using".split())


@dataclass
class Clause:
    terms: list[Term]
    verb: str = ""
    question: bool = False
    forbids: bool = False

    @property
    def words(self) -> list[str]:
        return [term.lower for term in self.terms]


def _is_verb(terms: list[Term], at: int, opens: bool) -> bool:
    """`opens` says that a new sentence or step begins here, where a command is what one expects."""
    term, after = terms[at], terms[at + 1] if at + 1 < len(terms) else None
    if term.sort is not Sort.WORD or term.owns or (term.named and not opens):
        return False
    takes_object = after is not None and after.lower in lexicon.DETERMINERS - {"that"}
    inflected = term.lower.endswith(("ed", "ing")) or (term.lower.endswith("s") and not term.lower.endswith("ss"))
    if inflected or term.key not in lexicon.VERBS:
        return not inflected and not term.named and (takes_object or (opens and bool(after and after.named)))
    if term.named:
        return takes_object or bool(
            after and after.sort is not Sort.MARK and not (after.named and after.sort is Sort.WORD)
        )
    return opens or takes_object or term.key not in lexicon.ALSO_NOUNS


def _opening(terms: list[Term], start: int, opens: bool) -> tuple[Clause, int] | None:
    """The clause that begins at `start`, if one does, and where its first telling word stands."""
    for at in range(start, len(terms)):
        term, word = terms[at], terms[at].lower
        following = terms[at + 1].lower if at + 1 < len(terms) else ""
        if word in _NEGATIONS or (word == "stop" and term.sort is Sort.WORD):
            acts = word == "stop" or any(t.key in lexicon.VERBS for t in terms[at + 1 : at + 3])
            return (Clause([], forbids=True), at) if acts else None
        asks = word in lexicon.AUXILIARIES and opens and at == start and following not in ("you", "not", "i")
        if asks or (word.split("'")[0] in lexicon.QUESTION_WORDS and (opens or word not in ("which", "who", "whose"))):
            return Clause([], question=True), at
        if _is_verb(terms, at, opens):
            term.verb, term.named = True, False
            return Clause([], verb=term.key), at
        if (term.sort is not Sort.GLUE and word != "first") or word in lexicon.DETERMINERS - {"me"}:
            return None
        if word in _PREPOSITIONS - {"to"} and (at == start or following not in lexicon.QUESTION_WORDS):
            if following not in lexicon.QUESTION_WORDS:
                return None
    return None


def read_clauses(terms: list[Term]) -> list[Clause]:
    clauses = [Clause([])]
    settled = -1
    quoting = False
    for at, term in enumerate(terms):
        before = terms[at - 1].lower if at else "."
        opens = before in SENTENCE_ENDS or before in _STEP_MARKS
        quoting = (quoting and not opens) or (terms[at - 1].key in lexicon.QUOTERS and term.sort is not Sort.QUOTE)
        current = clauses[-1]
        unstarted = not (current.verb or current.question or current.forbids)
        if at > settled and not quoting and (opens or before in _JOINERS or term.lower == "without"):
            if found := _opening(terms, at, opens or (unstarted and before in ",:")):
                clause, settled = found
                # A lead-in such as "On the Billing page," belongs to the clause that follows it.
                if unstarted:
                    clause.terms = clauses.pop().terms
                clauses.append(clause)
            elif before in _STEP_MARKS and current.verb and term.lower not in _STEP_MARKS:
                clauses.append(Clause([], verb=current.verb))
        clauses[-1].terms.append(term)
    return [part for clause in clauses for part in _one_per_object(clause)]


def _one_per_object(clause: Clause) -> list[Clause]:
    """ "Add A and B to the cart" is "add A to the cart" and "add B to the cart"."""
    words = clause.words
    if not clause.verb or clause.verb in lexicon.FILL | lexicon.SEARCH | lexicon.OPEN or clause.verb == "signin":
        return [clause]
    first = next((at + 1 for at, term in enumerate(clause.terms) if term.verb), 0)
    end = next((at for at in range(first, len(words)) if words[at] in _PREPOSITIONS | SENTENCE_ENDS), len(words))
    objects: list[list[Term]] = [[]]
    for term in clause.terms[first:end]:
        if term.lower in (",", "and"):
            objects.append([])
        else:
            objects[-1].append(term)
    objects = [terms for terms in objects if any(term.is_content for term in terms)]
    if len(objects) < 2 or clause.verb in lexicon.ASK or (clause.verb in lexicon.EDIT and "to" in words):
        return [clause]
    apart = all(terms[0].lower in lexicon.DETERMINERS or terms[0].sort is Sort.QUOTE for terms in objects[1:])
    apart = apart and all(any(term.named for term in terms) for terms in objects)
    into_a_place = words[end : end + 1] == ["to"] and not any(t.key in lexicon.INTRODUCERS for t in clause.terms)
    if clause.verb in lexicon.CREATE and not apart and not into_a_place:
        return [clause]
    return [replace(clause, terms=[*clause.terms[:first], *terms, *clause.terms[end:]]) for terms in objects]
