"""What the ranker knows about one (task, control) pair."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from jevelin.core import lexicon, names
from jevelin.core.goal import Intent, Task
from jevelin.core.page import CHROME, Control, Page
from jevelin.core.place import address_words, page_labels
from jevelin.core.scope import host_of, is_under
from jevelin.core.terms import Role, Sort, Term
from jevelin.core.words import Bag, key_set, keys, segments

_ACTION_WORDS = key_set("add create new edit change delete remove")
_PAGE_WORDS = ("about", "more", "all")
_PLACE_WEIGHT = 0.5
_NOTABLE = 0.16
_SAMPLED_CONTROLS = 600


@dataclass(slots=True)
class Features:
    bias: float = 1.0
    gain: float = 0.0
    """The share of the task that the control accounts for and the page does not."""
    coverage: float = 0.0
    """The share that both account for together."""
    precision: float = 0.0
    """The share of the control's words that the task has."""
    whole_name: float = 0.0
    same_spelling: float = 0.0
    """The goal spells its label to the letter."""
    verb: float = 0.0
    verb_on_subject: float = 0.0
    """It does what the task says, to the thing that the task says."""
    other_verb: float = 0.0
    similarity: float = 0.0
    around_content: float = 0.0
    hidden: float = 0.0
    same_page: float = 0.0
    other_site: float = 0.0
    list_member: float = 0.0
    """One record of a list, with no word in common with the task."""
    tried_label: float = 0.0


@dataclass(slots=True)
class Wanted:
    term: Term
    weight: float
    known: bool
    """The page is already about it."""


def _match(term: Term, text: str) -> float:
    """How well a text says the term."""
    words = key_set(text)
    present = sum(key in words for key in term.keys)
    if present == len(term.keys):
        return 1.0 if present == 1 or Bag([text]).has(term.keys) else 0.8
    if present or len(term.keys) > 1 or term.sort is not Sort.WORD:
        # "json" is a way to "json.dumps"; "ORD-1006" is none to "ORD-1007".
        numbered = any(key[0].isdigit() and key not in words for key in term.keys)
        return 0.0 if numbered else 0.7 * present / len(term.keys)
    if not lexicon.kin(term.key).isdisjoint(words):
        return 0.8
    clipped = len(term.key) > 3 and any(
        len(w) > 3 and (w.startswith(term.key) or term.key.startswith(w)) for w in words
    )
    return 0.5 * clipped


def _weight(term: Term, task: Task) -> float:
    if term.role in (Role.VALUE, Role.NEW_VALUE) or (task.creates and term.key in lexicon.COLLECTIONS):
        return 0.12
    return 0.15 if not term.matters else 1.4 if term.named else 1.0


def _label(control: Control) -> str:
    return control.name if any(c.isalnum() for c in control.name) else f"{control.name} {control.hint}"


class Query:
    """What a task is looking for, given what the page already is."""

    def __init__(self, task: Task, page: Page, terms: Sequence[Term] = (), tried: Collection[str] = ()) -> None:
        """`terms` narrows the task to some of its terms; `tried` holds the labels that exploring has followed."""
        self.page, self._tried, self._text = page, tried, task.source
        context = Bag([*page_labels(page), address_words(page.url)])
        sample = page.controls[:_SAMPLED_CONTROLS]
        spread = Counter(key for control in sample for key in key_set(control.name))
        self._twins = Counter(control.name for control in sample)
        self.wanted = [
            Wanted(term, _weight(term, task) / (1 + 0.15 * math.log1p(spread[term.key])), term.within(context))
            for term in terms or task.terms
            if term.is_content or (not task.needed and term.lower in _PAGE_WORDS)
        ]
        self._total = sum(wanted.weight for wanted in self.wanted) or 1.0
        acts = task.intent in (Intent.CHANGE, Intent.FILL, Intent.PRESS)
        self._verbs = task.control_verbs if acts else frozenset()
        adds_to_a_record = (
            task.intent is Intent.CHANGE
            and not task.verbs & lexicon.DELETE
            and (not task.makes or task.says("to", "on", "of"))
        )
        self._opening_verbs = key_set("edit") if adds_to_a_record else frozenset()
        self._said = task.vocabulary | self._verbs
        places = [wanted for wanted in self.wanted if wanted.weight > _PLACE_WEIGHT]
        # With no name to go by, a new thing is known by its kind and an existing one by its last word.
        first_name = next(iter(names.runs(task, [wanted.term for wanted in places])), [])
        self._subject = [w for w in places if w.term in first_name] or (places[:1] if task.makes else places[-1:])
        self._subject += [
            w for w in places if task.creates and task.says("to") and not first_name and w not in self._subject
        ]
        unknown = [wanted.term for wanted in places if not wanted.known] or [wanted.term for wanted in self.wanted]
        phrases = [unknown, [term for term in unknown if not term.named]]
        self.texts = list(dict.fromkeys(" ".join(t.text for t in phrase) for phrase in phrases if phrase)) or [
            task.text
        ]

    def touches(self, control: Control) -> bool:
        return not key_set(_label(control)).isdisjoint(self._said - lexicon.FILLER | self._opening_verbs)

    def features(self, control: Control) -> Features:
        label = _label(control)
        own = key_set(label)
        found = Features(hidden=control.hidden, around_content=control.landmark in CHROME)
        found.verb = 1.0 if own & self._verbs else 0.6 if own & self._opening_verbs else 0.0
        # A row speaks for a control that has no telling name of its own.
        generic = found.verb or self._twins[control.name] > 1
        sources = [(label, 1.0), (control.hint, 0.8), (control.row, 0.8 if generic else 0.35)]
        sources += [(control.row.partition(" | ")[0], 0.8 if "|" in control.row else 0.0)]
        sources += [(address_words(control.href), 0.55), (control.section, 0.4 if generic else 0.15)]
        grades = {w.term: max(trust * _match(w.term, text) for text, trust in sources) for w in self.wanted}
        found.gain = sum(w.weight * grades[w.term] * (0.15 if w.known else 1) for w in self.wanted) / self._total
        found.coverage = sum(w.weight * max(grades[w.term], w.known) for w in self.wanted) / self._total
        named = any(w.weight > _PLACE_WEIGHT and _match(w.term, label) for w in self.wanted)
        names = [label, *segments(label)[:1]] if named or not generic else segments(control.row)[:2] or [label]
        found.precision = max(self._precision(name) * (0.9 if at and named else 1) for at, name in enumerate(names))
        if found.verb:
            on_subject = all(w.known or grades[w.term] >= 0.55 for w in self._subject)
            only_that = self._precision(label, self._opening_verbs) == 1
            found.verb_on_subject = (
                found.verb
                * on_subject
                * (1.0 if only_that else 0.6 if control.landmark == "navigation" and found.verb == 1 else 0.25)
            )
        if found.gain < _NOTABLE and found.verb_on_subject < 0.5:
            found.precision *= 0.2
        found.whole_name = float(named and found.precision >= 0.9)
        found.same_spelling = float(named and label in self._text)
        acts = bool(keys(label)) and keys(label)[0] in _ACTION_WORDS
        found.other_verb = float(acts and found.verb_on_subject < 0.5 and not found.whole_name)
        found.similarity = 0.7 * math.sqrt(found.coverage * found.precision)
        is_record = "|" in control.row and not key_set(control.row) & _ACTION_WORDS
        found.list_member = float(is_record and found.gain < _NOTABLE and not found.verb_on_subject)
        found.tried_label = float(control.name in self._tried and not generic)
        self._locate(control, found)
        return found

    def _locate(self, control: Control, found: Features) -> None:
        if control.href.startswith("http"):
            there, here = host_of(control.href), host_of(control.frame or self.page.url)
            found.other_site = float(not (is_under(there, here) or is_under(here, there)))
            address, _, fragment = control.href.partition("#")
            found.same_page = float(address == self.page.url.partition("#")[0] and fragment[:1] not in "/!")

    def _precision(self, text: str, also: frozenset[str] = frozenset()) -> float:
        words = [key for key in lexicon.telling_keys(text) if key in self._said or not key[0].isdigit()]
        return sum(key in self._said or key in also for key in words) / len(words) if words else 0.0
