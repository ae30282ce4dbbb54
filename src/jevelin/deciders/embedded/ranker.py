"""Ranks controls as ways toward a task: a logistic model over lexical, semantic and structural features.

`weights.json` is all that training has to replace. The encoder is asked only when the words leave doubt.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from jevelin.core import coverage, lexicon
from jevelin.core.goal import Intent, Task
from jevelin.core.page import CHROME, Control, Page
from jevelin.core.place import address_words
from jevelin.core.ports import Meaning
from jevelin.core.scope import host_of, is_under
from jevelin.core.terms import Term
from jevelin.core.words import Bag, key_set, keys, plain, segments

SURE = 0.85
_SHORTLIST = 40
_SMALL_PAGE = 600
_OPENING_VERBS = key_set("add create new edit delete remove")


@dataclass(slots=True)
class Features:
    gain: float = 0.0
    """The share of the task that the control accounts for and the page does not."""
    coverage: float = 0.0
    """The share that both account for together."""
    precision: float = 0.0
    """The share of the control's words that the task has."""
    whole_name: float = 0.0
    verb: float = 0.0
    verb_on_subject: float = 0.0
    other_verb: float = 0.0
    similarity: float = 0.0
    around_content: float = 0.0
    hidden: float = 0.0
    same_page: float = 0.0
    other_site: float = 0.0
    list_member: float = 0.0
    """One record of a list, with no word in common with the task."""

    def probability(self) -> float:
        weights = _weights()
        return 1 / (1 + math.exp(-weights["bias"] - sum(weights[f.name] * getattr(self, f.name) for f in fields(self))))


@dataclass(slots=True)
class Ranked:
    control: Control
    features: Features
    probability: float


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(Path(__file__).with_name("weights.json").read_text()))


def _match(term: Term, words: frozenset[str], text: str) -> float:
    """How well a text, whose keys are `words`, says the term."""
    present = sum(key in words for key in term.keys)
    if present == len(term.keys):
        return 1.0 if present == 1 or Bag([text]).has(term.keys) else 0.8
    if present:
        return 0.7 * present / len(term.keys)
    if len(term.keys) > 1 or (term.named and term.sort != "word"):
        return 0.0
    if not lexicon.kin(term.key).isdisjoint(words):
        return 0.8
    stem = term.key
    return (
        0.5 if len(stem) > 3 and any(len(w) > 3 and (w.startswith(stem) or stem.startswith(w)) for w in words) else 0.0
    )


class Query:
    """What a task is looking for, given what the page already is."""

    def __init__(self, task: Task, terms: Sequence[Term], page: Page, context: Bag) -> None:
        self.page = page
        entered = coverage.new_values(task)
        creates = task.intent is Intent.CHANGE and task.verb in lexicon.CREATE
        spread = Counter(key for control in page.controls[:_SMALL_PAGE] for key in key_set(control.name))
        self.terms: list[tuple[Term, float, bool]] = []
        introduced = False
        for at, term in enumerate(terms):
            # In "add a book called X at price 5" only the book is a place to go to.
            introduced = creates and (
                introduced
                or (at > 0 and terms[at - 1].end < term.start - 1 and term.named)
                or (at > 0 and terms[at - 1].named)
            )
            weight = (
                0.1
                if term in entered
                else 0.3
                if introduced or (creates and term.named)
                else 1.4
                if term.named
                else 1.0
            )
            weight *= 1.0 if term.matters else 0.15
            self.terms.append((term, weight / (1 + 0.15 * math.log1p(spread[term.key])), term.within(context)))
        self.total = sum(weight for _, weight, _ in self.terms) or 1.0
        self.said = frozenset(k for term in task.terms for key in term.keys for k in lexicon.kin(key)) | lexicon.FILLER
        acts = task.intent in (Intent.CHANGE, Intent.FILL, Intent.PRESS)
        self.verbs = frozenset().union(*map(coverage.verb_family, task.verbs)) if acts else frozenset()
        self.verbs |= key_set("checkout cart basket") if self.verbs & key_set("buy pay") else frozenset()
        self.fallback_verbs = key_set("edit") if acts else frozenset()
        self.said |= self.verbs
        self.text = " ".join(t.text for t, weight, known in self.terms if weight > 0.25 and not known) or task.text
        self.host = host_of(page.url)

    def features(self, control: Control, thorough: bool) -> Features | None:
        """None for a control with nothing in common with the task, unless `thorough`."""
        label = (
            control.name
            if any(c.isalpha() for c in control.name) or control.name.isdigit()
            else f"{control.name} {control.hint}"
        )
        own = key_set(label)
        verb = 1.0 if own & self.verbs else 0.6 if own & self.fallback_verbs else 0.0
        if not thorough and not verb and own.isdisjoint(self.said - lexicon.FILLER):
            return None
        address = address_words(control.href) if control.href else ""
        others = [(control.row, 0.75), (control.hint, 0.8), (address, 0.55), (control.section if verb else "", 0.4)]
        sources = [(key_set(text), text, trust) for text, trust in others if text]
        found = Features(verb=verb, hidden=control.hidden, around_content=control.landmark in CHROME)
        in_name = 0.0
        for term, weight, known in self.terms:
            direct = _match(term, own, label)
            best = max(
                [direct, *(trust * _match(term, words, text) for words, text, trust in sources if direct < trust)]
            )
            in_name += direct * term.matters
            found.gain += weight * best * (0.15 if known else 1.0) / self.total
            found.coverage += weight * max(best, known) / self.total
        if in_name or verb or found.gain > 0.15:
            parts = [label, *segments(label)[:1]] if in_name or not control.row else segments(control.row)[:2]
            found.precision = max(map(self._precision, parts), default=0.0) * (
                1.0 if found.gain > 0.16 or verb else 0.3
            )
            found.whole_name = float(found.precision == 1 and in_name > 0 and found.gain > 0.16)
        if verb:
            subject = [
                (w, known or any(_match(t, words, text) >= 0.8 for words, text, _ in [(own, label, 1), *sources]))
                for t, w, known in self.terms
                if t.matters and w > 0.25 and (t.named or t is self._head)
            ]
            found.verb_on_subject = verb * (
                all(met for _, met in subject) and (bool(subject) or found.coverage > 0.3 or not self.terms)
            )
            found.precision *= 1.0 if found.verb_on_subject else 0.3
        found.other_verb = float(
            not verb and bool(own & _OPENING_VERBS - self.said) and keys(label)[0] in _OPENING_VERBS
        )
        found.similarity = 0.7 * math.sqrt(found.coverage * found.precision)
        found.list_member = float(
            control.row.count("|") > 0
            and found.gain < 0.1
            and not verb
            and control.landmark not in CHROME
            and not key_set(control.row) & _OPENING_VERBS
        )
        if control.href.startswith("http"):
            host = host_of(control.href)
            found.other_site = float(not (is_under(host, self.host) or is_under(self.host, host)))
            found.same_page = float(
                control.href.partition("#")[0] == self.page.url.partition("#")[0] and "#/" not in control.href
            )
        return found

    @property
    def _head(self) -> Term | None:
        """With no name to go by, the last plain noun is the thing acted on."""
        if any(term.named and weight > 0.5 for term, weight, _ in self.terms):
            return None
        return next((term for term, weight, _ in self.terms if term.matters and weight > 0.5), None)

    def _precision(self, text: str) -> float:
        words = [key for word, key in zip(plain(text), keys(text), strict=True) if word not in lexicon.GLUE]
        telling = [key for key in words if key in self.said or not key[0].isdigit()]
        return sum(key in self.said for key in telling) / len(telling) if telling else 0.0


def rank_by_words(query: Query, controls: Sequence[Control]) -> list[Ranked]:
    thorough = len(controls) <= _SMALL_PAGE
    scored = ((c, query.features(c, thorough or c.landmark in CHROME)) for c in controls)
    return sorted((Ranked(c, f, f.probability()) for c, f in scored if f), key=lambda ranked: -ranked.probability)


async def rank_by_meaning(query: Query, ranked: list[Ranked], meaning: Meaning) -> list[Ranked]:
    """Encodes the best distinct names, and ranks again."""
    names = list(dict.fromkeys(r.control.label for r in ranked if not r.features.other_site))[:_SHORTLIST]
    similar = dict(zip(names, await meaning.similarities(query.text, names), strict=True))
    for entry in ranked:
        entry.features.similarity = max(entry.features.similarity, similar.get(entry.control.label, 0.0))
        entry.probability = entry.features.probability()
    return sorted(ranked, key=lambda entry: -entry.probability)
