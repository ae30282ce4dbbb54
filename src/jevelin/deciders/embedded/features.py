"""What the ranker knows about one (task, control) pair."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from jevelin.core.goals.goal import Intent, Phrase, Task, phrases_in
from jevelin.core.goals.names import near_miss
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.guards.presses import is_an_avatar
from jevelin.core.guards.scope import are_related, host_of
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, segments
from jevelin.core.pages.page import CHROME, Control, Page
from jevelin.core.pages.place import address_words, page_labels

_ACTION_WORDS = key_set("add create new edit change delete remove")
_OPENING_WORDS = key_set("more actions options menu manage details view open show settings")
_PAGE_WORDS = ("about", "more", "all", "my", "me", "mine", "next")
_PLACE_WEIGHT = 0.5
_PLURAL = re.compile(r"(?!Settings)(All )?[A-Z][a-z]+[^su]s( \(?\d+\)?)?")
_NOTABLE = 0.16
_BEGINNING = 4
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
    whole_phrase: float = 0.0
    """It says all of some name or noun of the task that the page does not."""
    whole_name: float = 0.0
    longer_name: float = 0.0
    """It has the task's name only as part of another."""
    same_spelling: float = 0.0
    """The goal spells its label to the letter."""
    verb: float = 0.0
    verb_on_subject: float = 0.0
    """It does what the task says, to the thing that the task says."""
    other_verb: float = 0.0
    similarity: float = 0.0
    hub: float = 0.0
    """How likely the encoder finds it that what is sought lies under this label."""
    opens: float = 0.0
    """It reveals more of this page."""
    site_menu: float = 0.0
    """It is the avatar or the menu button, behind which sites keep their settings."""
    opens_subject: float = 0.0
    """It reveals more about the thing that the task names."""
    leaves_subject: float = 0.0
    """The page is about what the task names, and it leads elsewhere."""
    just_appeared: float = 0.0
    drills_down: float = 0.0
    """No earlier page had it, and a likely step or a search led to this one."""
    around_content: float = 0.0
    hidden: float = 0.0
    same_page: float = 0.0
    other_site: float = 0.0
    list_member: float = 0.0
    """Part of one record of a list, which the task does not name."""
    tried_label: float = 0.0
    lists_records: float = 0.0
    """Its label is a plural, and the task seeks a name that the page is not about."""


@lru_cache(maxsize=65_536)
def _beginnings(text: str) -> frozenset[str]:
    """Words that match in any way begin alike, which rules most texts out at once."""
    return frozenset(key[:_BEGINNING] for key in keys(text))


@dataclass
class Wanted:
    terms: Phrase
    weight: float
    known: bool
    """The page is already about it."""

    def __post_init__(self) -> None:
        by_its_letters = not any(term.gloss or term.aliases or term.sort is Sort.DATE for term in self.terms)
        words = (key for term in self.terms for key in (*term.keys, *term.kin))
        self._beginnings = frozenset(key[:_BEGINNING] for key in words) if by_its_letters else None
        self.grade = cache(self._grade)

    def _grade(self, text: str) -> float:
        """Half of a name is far less than half a match: it is usually another name."""
        if self._beginnings is not None and self._beginnings.isdisjoint(_beginnings(text)):
            return 0.0
        share = sum(_match(term, text) for term in self.terms) / len(self.terms) if text else 0.0
        return share**2 if self.terms[0].role is Role.NAME and share < 0.8 else share


def _match(term: Term, text: str) -> float:
    """How well a text says the term."""
    words = key_set(text)
    present = sum(key in words for key in term.keys)
    if present == len(term.keys):
        return 1.0 if present == 1 or Bag([text]).has(term.keys) else 0.85
    if (term.aliases or term.gloss or term.sort is Sort.DATE) and term.within(Bag([text])):
        return 0.85
    if present or len(term.keys) > 1 or term.sort is not Sort.WORD:
        # "json" is a way to "json.dumps"; "ORD-1006" is none to "ORD-1007".
        numbered = any(key[0].isdigit() and key not in words for key in term.keys)
        return 0.0 if numbered else 0.79 * (present / len(term.keys)) ** (1 if term.sort is Sort.QUOTE else 0.3)
    if not term.kin.isdisjoint(words):
        return 0.8
    clipped = (w for w in words if len(w) > 3 and (w.startswith(term.key) or term.key.startswith(w)))
    return 0.6 * (len(term.key) > 3 and any(clipped))


def _weight(phrase: Phrase, task: Task) -> float:
    role = phrase[0].role
    is_to_set = role in (Role.FIELD, Role.CLEARED) and (task.makes or bool(task.having(Role.NAME)))
    is_to_enter = phrase[0].is_entry and task.intent is Intent.CHANGE
    if is_to_enter or (task.creates and phrase[0].key in lexicon.COLLECTIONS) or not any(t.matters for t in phrase):
        return 0.12
    return 0.3 if is_to_set else (1.6 if phrase[0].named else 1.0) * min(len(phrase), 3) ** 0.5


def _sought(task: Task, terms: Sequence[Term]) -> list[Phrase]:
    def counts(term: Term) -> bool:
        is_a_hint = term.is_content and term.key in lexicon.FILLER
        return term.matters or is_a_hint or (term.lower in _PAGE_WORDS and (not task.needed or term.role is Role.TRAIT))

    phrases = ([term for term in phrase if counts(term) and term.keys] for phrase in phrases_in(terms or task.terms))
    return [phrase for phrase in phrases if phrase and phrase[0].role is not Role.EXCLUDED]


@lru_cache(maxsize=16_384)
def _shape_of(href: str) -> str:
    """Links to the records of one list differ only in a number."""
    shape = re.sub(r"\d+", "0", href.partition("//")[2].partition("/")[2])
    return shape if "0" in shape else ""


def label_of(control: Control) -> str:
    return "account" if is_an_avatar(control) else control.label


def wording_of(control: Control) -> str:
    """A tab's count only blurs its meaning."""
    label = label_of(control)
    return label if label[-1].isalpha() else re.sub(r"(?<=[a-z]s) \(?\d+\)?$", "", label)


class Query:
    """What a task is looking for, given what the page already is."""

    def __init__(
        self,
        task: Task,
        page: Page,
        terms: Sequence[Term] = (),
        tried: Collection[str] = (),
        route: Sequence[str] = (),
        appeared: Collection[str] = (),
        fresh: Collection[str] = (),
    ) -> None:
        """`terms` narrows the task to some of its terms; `tried` holds the labels that exploring has followed, `route`
        those that led here, `appeared` the refs that the last step revealed, and `fresh` the addresses that it did."""
        self.page, self._tried, self._text, self._appeared = page, tried, task.source, appeared
        self._task, self._fresh = task, fresh
        context, way = Bag([*page_labels(page), address_words(page.url)]), Bag(route)
        self._twins = Counter(control.label for control in page.controls[:_SAMPLED_CONTROLS])
        self._shapes = Counter(_shape_of(control.href) for control in page.controls[:_SAMPLED_CONTROLS])
        self._links = {control.name for control in page.controls[:_SAMPLED_CONTROLS] if control.role == "link"}

        def is_known(phrase: Phrase) -> bool:
            there = all(t.within(context) or (t in task.containers and t.within(way)) for t in phrase)
            return there and not (phrase[0].role is Role.NAME and near_miss(task, phrase, context.texts))

        self.wanted = [Wanted(phrase, _weight(phrase, task), is_known(phrase)) for phrase in _sought(task, terms)]
        # Once the page is about "scratch", the word "repo" beside that name leads nowhere further.
        for pair in pairwise(self.wanted):
            name, kind = sorted(pair, key=lambda wanted: wanted.terms[0].role is Role.KIND)
            adjoin = abs(task.terms.index(pair[1].terms[0]) - task.terms.index(pair[0].terms[-1])) == 1
            classifies = name.terms[0].role is Role.NAME and kind.terms[0].role is Role.KIND and not name.terms[-1].owns
            kind.known |= adjoin and classifies and name.known and not task.makes
        self._total = sum(wanted.weight for wanted in self.wanted) or 1.0
        acts = task.intent in (Intent.CHANGE, Intent.FILL, Intent.PRESS)
        self._verbs = task.control_verbs if acts else frozenset()
        is_of_a_record = task.intent is Intent.CHANGE and (not task.makes or bool(task.having(Role.NAME)))
        self._opening_verbs = key_set("edit") if is_of_a_record or task.intent is Intent.ASK else frozenset()
        self._opening_trust = 0.6 if acts and not task.verbs & lexicon.DELETE else 0.3
        self._said = task.vocabulary - _ACTION_WORDS.difference(t.key for t in task.terms if t.matters) | self._verbs
        # What is to be entered is no place to go to, although a filter may have its name.
        entered = {
            key for term in task.having(Role.VALUE, Role.CHOICE) for key in term.keys if task.intent is Intent.CHANGE
        }
        self._said -= entered - self._verbs - {key for term in task.needed if not term.is_entry for key in term.keys}
        places = [wanted for wanted in self.wanted if wanted.weight > _PLACE_WEIGHT]
        self._names = [wanted for wanted in places if wanted.terms[0].role is Role.NAME]
        own = [w for w in self._names if w.terms[0] not in task.containers]
        kinds = [w for w in places if w not in self._names]
        # With no name to go by, a new thing is known by its kind and an existing one by its last noun.
        self._subject = own[:1] or (kinds[:1] + self._names[:1] if task.makes else self._names[:1] or kinds[-1:])
        self.is_at_subject = bool(self._names) and all(wanted.known for wanted in own or self._names)
        unknown = [
            w for w in self.wanted if not (w.known or (w.terms[0].is_entry and task.intent is Intent.CHANGE))
        ] or self.wanted
        plain = [w for w in unknown if w not in self._names and w.terms[0].matters] or kinds
        verb = [term.lower for term in task.terms if term.role is Role.VERB and acts][:1]
        texts = [[" ".join(t.lower or t.text for t in w.terms) for w in group] for group in (unknown, plain)]
        self.texts = list(dict.fromkeys(" ".join(words) for words in texts if words)) or [task.text]
        self.thing = " ".join([*verb * (not task.edits), *texts[1]]) or self.texts[0]
        """What to ask the whereabouts of."""

    def touches(self, control: Control) -> bool:
        return not key_set(control.label).isdisjoint(self._said - lexicon.FILLER | self._opening_verbs)

    def features(self, control: Control) -> Features:
        label = label_of(control)
        own = key_set(label)
        found = Features(hidden=control.hidden, around_content=control.landmark in CHROME)
        found.verb = (
            1.0
            if lexicon.commands_in(label) & self._verbs
            else self._opening_trust
            if own & self._opening_verbs
            else 0.0
        )
        reveals = control.expanded is False or control.popup or control.role == "tab" or is_an_avatar(control)
        found.opens = float(reveals or (not control.href and bool(own) and own <= _OPENING_WORDS))
        found.site_menu = float(not control.href and own <= key_set("account menu current user") and bool(own))
        # A row speaks for its verbs and menus, and for a number that is its only link.
        is_its_number = any(key[0].isdigit() for key in own) and not self._links.intersection(
            segments(control.row)[1:2]
        )
        generic = bool(found.verb or found.opens or own & _OPENING_WORDS or is_its_number or not control.name)
        generic |= control.kind == "row" or ("|" in control.row and self._is_for_a_named_row(control))
        sources = [(label, 1.0), (control.hint, 0.8), (control.row, 0.85 if generic else 0.3)]
        sources += [(address_words(control.href), 0.55), (control.section, 0.6 if generic else 0.15)]
        if "|" in control.row and (segments(control.row)[:1] == [control.name]):
            sources.append((control.row, 0.75))
        if control.href in self._fresh and not control.row and 0 <= control.line < len(self.page.lines):
            # A search result says why it was found in the lines under its link.
            sources += [(line.text, 0.7) for line in self.page.item_around(control.line)[1:]]
        grades = [max([trust * wanted.grade(text) for text, trust in sources]) for wanted in self.wanted]
        pairs = list(zip(self.wanted, grades, strict=True))
        found.gain = sum(w.weight * grade * (0.1 if w.known else 1) for w, grade in pairs) / self._total
        found.coverage = sum(w.weight * max(grade, w.known) for w, grade in pairs) / self._total
        in_label = [(w, w.grade(label)) for w in self.wanted if w.weight > _PLACE_WEIGHT]
        named = any(grade > 0.3 for _, grade in in_label)
        found.whole_phrase = float(any(grade >= 0.8 and not w.known for w, grade in in_label))
        names = (
            [label, *segments(label)[:1]]
            if named or not generic
            else segments(control.row)[: 6 if control.kind == "row" else 2] or [label]
        )
        names += [w.terms[0].text for w in self.wanted if label != control.name and w.grade(control.hint) >= 0.8]
        found.precision = max(self._precision(name) * (0.9 if at and named else 1) for at, name in enumerate(names))
        in_its_row = any(
            w.grade(control.row) >= 0.5
            for w in self.wanted
            if w.weight > _PLACE_WEIGHT or w.terms[0].role is Role.CHOICE
        )
        is_in_another = self._twins[label] > 1 and bool(control.row) and found.gain < _NOTABLE and not in_its_row
        on_subject = not is_in_another and all(w.known or grade >= 0.5 for w, grade in pairs if w in self._subject)
        if found.verb:
            only_that = self._precision(label, self._opening_verbs) == 1
            in_a_menu = control.landmark == "navigation" and found.verb == 1
            found.verb_on_subject = found.verb * on_subject * (1.0 if only_that else 0.6 if in_a_menu else 0.4)
        # A setting that belongs to no record may be behind any "Edit …".
        if found.verb == 1 and self._task.edits and not (self._names or control.row or self._task.having(Role.KIND)):
            found.verb_on_subject = max(found.verb_on_subject, 0.3)
        leads_in = found.opens or bool(own & _OPENING_WORDS)
        found.opens_subject = float(leads_in and on_subject and bool(self._names))
        found.opens_subject *= not found.around_content or (control.href in self._fresh and self.is_at_subject)
        found.drills_down = float(control.href in self._fresh)
        if found.gain < _NOTABLE and found.verb_on_subject < 0.5:
            found.precision *= 0.2
        found.whole_name = float(named and found.precision >= 0.9)
        spelled = [term for w, grade in in_label if grade >= 0.8 and w in self._names for term in w.terms]
        found.longer_name = float(bool(spelled and near_miss(self._task, spelled, [label])))
        found.same_spelling = float(named and label in self._text)
        acts = bool(keys(label)) and keys(label)[0] in _ACTION_WORDS
        found.other_verb = float(
            acts and found.verb_on_subject < 0.25 and not (found.whole_name or (self._task.makes and found.verb == 1))
        )
        found.similarity = 0.7 * math.sqrt(found.coverage * found.precision)
        is_record = "|" in control.row and not key_set(control.row) & _ACTION_WORDS - own
        is_record &= not self._is_a_bar_of_tabs(control.row)
        is_record |= bool(shape := _shape_of(control.href)) and self._shapes[shape] > 3
        found.list_member = float((is_record or is_in_another) and found.gain < _NOTABLE and not found.verb_on_subject)
        found.tried_label = float(
            control.name in self._tried and not (generic and (control.row or self._twins[label] > 1))
        )
        found.just_appeared = float(control.ref in self._appeared)
        found.lists_records = float(bool(self._names and not self.is_at_subject and _PLURAL.fullmatch(label)))
        self._locate(control, found)
        return found

    def _is_for_a_named_row(self, control: Control) -> bool:
        """A record's first link stands for it, although its number or its sender has a cell of its own."""
        cells = control.row.split(" | ")
        first_link = next((cell for cell in cells if cell in self._links), "")
        spelled = (tuple(key for term in wanted.terms for key in term.keys) for wanted in self._names)
        return first_link == control.name and not set(map(keys, cells[:2])).isdisjoint(spelled)

    def _is_a_bar_of_tabs(self, row: str) -> bool:
        parts = row.split(" | ")
        return len(parts) > 2 and sum(part not in self._links for part in parts) < 2 and len(row) < 18 * len(parts)

    def _locate(self, control: Control, found: Features) -> None:
        if control.href.startswith("http"):
            there, here = host_of(control.href), host_of(control.frame or self.page.url)
            found.other_site = float(not are_related(there, here))
            address, _, fragment = control.href.partition("#")
            found.same_page = float(address == self.page.url.partition("#")[0] and fragment[:1] not in "/!")
            goes_deeper = address.startswith(self.page.url.partition("?")[0].rstrip("/")) and not found.same_page
            found.leaves_subject = float(self.is_at_subject and not (goes_deeper or found.verb_on_subject))

    def _precision(self, text: str, also: frozenset[str] = frozenset()) -> float:
        words = [key for key in lexicon.telling_keys(text) if key in self._said or not key[0].isdigit()]
        return sum(key in self._said or key in also for key in words) / len(words) if words else 0.0
