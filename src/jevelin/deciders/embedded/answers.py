"""Finds the cell, field, label's value or sentence that answers a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jevelin.core.evidence import questions
from jevelin.core.evidence.episode import path_labels
from jevelin.core.evidence.questions import Surroundings
from jevelin.core.goals.goal import Act
from jevelin.core.goals.terms import Role, Term
from jevelin.core.language import lexicon
from jevelin.core.language.lexicon import telling_keys
from jevelin.core.language.words import Bag, key_set, keys, shorten
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import CHROME, Line
from jevelin.core.ports import Situation
from jevelin.core.steps.actions import Answer

_CHECKED = 8
_TELLS = {
    "who": key_set("assignee assigned owner author member by"),
    "when": key_set("date time when"),
    "long": key_set("duration length time"),
    "often": key_set("interval frequency schedule"),
    "where": key_set("location place address venue room where"),
}
_LENGTH = 240
_SMALL_PAGE = 400
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!e\.g\.)(?<!i\.e\.)\s+(?=[A-Z“\"(])")
_LABELLED = re.compile(r"(?:^|[|·•;] )([^:|·•;]{1,50}?) ?: +([^|·•;]+)")
_ASSIGNED = re.compile(r"(\w+) ?= ?('[^']*'|\"[^\"]*\"|[^\s,)]+)")
_DONE_BY = re.compile(r"\b(\w+ed) by ([A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*|[a-z][\w-]*(?=[.,]|$))")
_COUNTED = re.compile(r"(?<![\w.])(\d[\d,]*) ((?:[^\W\d]+ ?){1,2})")


@dataclass(slots=True)
class Candidate:
    answer: Answer
    label: str
    """What the page calls the fact; empty for a sentence."""
    around: Surroundings
    score: float = 0.0


class Reader:
    def __init__(self, situation: Situation) -> None:
        self.task, self.page = situation.task, situation.page
        self.terms = questions.wanted(self.task)
        self.head = questions.head_of(self.task)
        self.said = frozenset(k for term in self.task.terms for key in term.keys for k in lexicon.kin(key))
        self.sought = frozenset(k for term in self.task.needed for key in term.keys for k in lexicon.kin(key))
        aliases = frozenset(key for term in self.task.terms for alias in term.aliases for key in alias)
        self.said, self.sought = self.said | aliases, self.sought | aliases
        self.context = questions.page_context(self.page, path_labels(situation.steps))
        self._fields = {field.name for field in self.page.fields if field.in_reach}
        self._labels = {control.name for control in self.page.controls}
        self.counts = self.task.says("many") or self.task.act is Act.COUNT

    def answer(self) -> Answer | None:
        shape = questions.shape_of(self.task)
        if not self._may_answer():
            return None
        candidates = [
            c
            for c in self._candidates()
            if (shape.search(c.answer.quote) and set(telling_keys(c.answer.quote)) - self.said)
            or (c.label and re.fullmatch(r"yes|no|'.+'|[a-z]+\d+", c.answer.quote) and shape.search(c.answer.quote))
            or (self.task.act is Act.WHETHER and c.answer.line >= 0 and len(c.answer.quote) < 30 and not c.label)
            or self._is_under_its_answer(c)
        ]
        context = Bag(self.context)
        for candidate in candidates:
            candidate.score = self._score(candidate, context)
        candidates.sort(key=lambda candidate: -candidate.score)
        passed: list[Candidate] = []
        for candidate in [c for c in candidates if c.score > 0][:_CHECKED]:
            if passed and candidate.score < passed[0].score - 0.01:
                break
            if not questions.objection(self.task, candidate.around, self.page):
                passed.append(candidate)
        # Two rows that fit alike and differ leave the question open.
        if len({candidate.answer.quote for candidate in passed if candidate.label}) > 1:
            return None
        return passed[0].answer if passed else None

    def _may_answer(self) -> bool:
        """Most pages lack one of the question's names, which is far quicker to find than their facts."""
        page = self.page
        everything = Bag(
            [*self.context, *page.texts, *(text for f in page.fields for text in (f.name, f.value, f.row))]
        )
        return all(term.within(everything) for term in self.terms if term.named)

    def _candidates(self) -> Iterator[Candidate]:
        page = self.page
        for field in page.fields:
            value = questions.value_of(field)
            if (
                value
                and field.in_reach
                and field.name
                and len(value) < _LENGTH
                and not is_search_field(field, page)
                and field.role != "radio"
            ):
                text = " ".join(f"{field.name.rstrip(': ')}: {value}".split())
                yield Candidate(
                    Answer(text, value, ref=field.ref), field.name, questions.around_field(field, page, self.context)
                )
        hits = [not self.sought.isdisjoint(key_set(line.text)) for line in page.lines]
        is_small = len(page.lines) < _SMALL_PAGE
        results = "Search results" in self.context
        counts_results = self.counts and bool(self.said & key_set("result hit match search find found"))
        for index, line in enumerate(page.lines):
            under = (
                (line.parent is not None and hits[line.parent])
                or (index > 0 and hits[index - 1])
                or (line.header is not None and hits[line.header])
            )
            if (
                hits[index] or under or (is_small and (line.cells or len(line.text) < 80 or ":" in line.text[:40]))
            ) and not (results and not line.cells and not counts_results):
                for label, quote, text in self._pieces(index, line):
                    around = questions.around_line(page, index, quote, self.context)
                    yield Candidate(Answer(shorten(text, _LENGTH), quote, index), label, around)

    def _pieces(self, index: int, line: Line) -> Iterator[tuple[str, str, str]]:
        """Each fact in a line, as its label, its value and the line to report."""
        page = self.page
        if line.cells:
            titles = page.lines[line.header].cells if line.header is not None else ()
            if line.term:
                return
            if len(titles) == len(line.cells):
                yield from (
                    (title or "name", cell, f"{title}: {cell}" if title else cell)
                    for title, cell in zip(titles, line.cells, strict=True)
                    if cell
                )
            # An address may stand under a name, in one cell.
            inside = (fact for fact in questions.unlabelled_facts(line.text) if fact[0] == "email")
            yield from ((label, found, found) for label, found in inside if found not in line.cells)
            yield from ((label, value, f"{label.rstrip(':')}: {value}") for label, value in questions.pairs_in(line))
            return
        above = questions.label_above(page, index)
        if re.fullmatch(questions.PRICE, line.text) and not above:
            yield "Price", line.text, line.text
        if self.counts:
            yield from (
                (found[2], found[0].strip(), found[0].strip())
                for found in _COUNTED.finditer(line.text)
                if len(line.text) < 80
            )
        if above and not line.term and len(line.text) < 120 and above not in self._fields:
            yield above, line.text, f"{above.rstrip(': ')}: {line.text}"
        if len(line.text) < 400:
            yield from (
                (found[1], found[2].strip(), f"{found[1]}: {found[2].strip()}")
                for found in _LABELLED.finditer(line.text)
            )
            yield from ((found[1], found[0], found[0]) for found in _ASSIGNED.finditer(line.text) if line.term)
        if len(line.text) < 200:
            yield from ((f"{verb} by", name, f"{verb} by {name}") for verb, name in _DONE_BY.findall(line.text))
        # A box's label is also the text of its item.
        is_a_term = line.term and not line.begins
        if not is_a_term and ":" not in re.sub(r"^By:|\d:\d", "", line.text.partition("http")[0])[:30]:
            yield from ((label, found, line.text) for label, found in questions.unlabelled_facts(line.text))
        if not (line.only_controls or line.level or is_a_term or line.text in self._labels):
            yield from (
                ("", sentence, sentence)
                for sentence in _SENTENCE_END.split(line.text)
                if not sentence.endswith(("?", ":"))
            )

    def _score(self, candidate: Candidate, context: Bag) -> float:
        """0 for a text that cannot be the answer."""
        around, label = candidate.around, Bag([candidate.label])
        own = Bag([candidate.answer.quote] if not candidate.label else around.own + questions.implied(around.own))
        tiers = [
            (label, 1.3),
            (own, 1.0),
            (Bag(around.near), 0.9),
            (Bag(around.own), 0.6),
            (context, 0.55),
            (Bag(around.far), 0.5),
        ]
        grades = [next((grade for bag, grade in tiers if term.within(bag)), 0.0) for term in self.terms]
        if not grades or any(term.named and not grade for term, grade in zip(self.terms, grades, strict=True)):
            return 0.0
        own_words = [
            t
            for t in self.task.needed
            if t not in self.task.containers
            and (t.role is not Role.KIND or not self.task.having(Role.NAME, Role.QUERY))
        ]
        asked = self.head or [term for term in own_words if not term.named] or own_words
        if self._is_under_its_answer(candidate):
            candidate.answer = replace(
                candidate.answer, text=shorten(f"{around.heading}: {candidate.answer.text}", _LENGTH)
            )
            return 2.0
        if candidate.label:
            # A count is a figure, with at most its noun beside it.
            if self.counts and len(candidate.answer.quote.split()) > 3:
                return 0.0
            words = set(telling_keys(candidate.label)) - lexicon.FILLER
            fit = len(words & self.said) / len(words) if words else 0.0
            by_its_word = not self.head and self.task.says("who", "when", "where", "long", "often")
            if (
                (by_its_word or not any(term.within(label) for term in self._soft_head() or asked))
                and not self._is_a_case(candidate)
                and not self._asks_which_row(candidate)
            ):
                # The label may still say it in other words, which the check decides.
                is_unsaid = any(not grade and term in asked for term, grade in zip(self.terms, grades, strict=True))
                return 0.01 * sum(grades) if is_unsaid and len(candidate.label) < 30 else 0.0
            bonus = 0.3 + 0.4 * fit + 0.1 * any(term.within(label) for term in self.head)
        else:
            if self._follows_its_question(candidate):
                return 1.5
            unsaid = [t for t in asked if not t.within(context)]
            # "Who" and "when" with only a name to go by would take any sentence near that name.
            if not self.head and self.task.says("who", "where") and not all(t.within(own) for t in self.terms):
                return 0.0
            if self.counts and not re.search(r"\d", candidate.answer.quote) and len(asked) < 2:
                return 0.0
            is_a_span_of_time = self.task.says("long", "often") and all(t.within(context) for t in self.terms)
            # What opens a definition answers for it, unless a line beside it has the very word.
            is_defined = self._is_defined(around) and not any(t.within(Bag(around.near[1:])) for t in self.head)
            if (
                not is_a_span_of_time
                and not any(term.within(own) for term in unsaid or asked)
                and not (is_defined and self._opens(candidate) and not self.counts)
            ):
                return 0.0
            bonus = 0.1 * self._opens(candidate) + 0.25 * self._is_defined(around) - len(candidate.answer.quote) / 4000
        # "The total balance" is in the row that says so.
        bonus += 0.05 * any(term.within(own) for term in self.task.needed if term not in self.terms)
        line = self.page.lines[candidate.answer.line] if candidate.answer.line >= 0 else None
        return (
            sum(grades) / len(grades) + bonus - 0.2 * bool(line and line.landmark in CHROME) - 0.3 * grades.count(0.0)
        )

    def _follows_its_question(self, candidate: Candidate) -> bool:
        at = candidate.answer.line
        question = self.page.lines[at - 1].text if at > 0 else ""
        is_ours = question.endswith("?") and len(set(telling_keys(question)) - self.said) < 2
        opens = self.page.lines[at].text.startswith(candidate.answer.quote)
        return is_ours and opens and len(self.terms) > 1 and all(t.within(Bag([question])) for t in self.terms)

    def _is_under_its_answer(self, candidate: Candidate) -> bool:
        return not candidate.label and questions.is_headed_by_the_answer(
            self.task, candidate.answer.quote, candidate.around
        )

    def _is_a_case(self, candidate: Candidate) -> bool:
        """Under "Opening hours", the line "Saturday: 9 to 1" is labelled by the case that is asked about."""
        head, label = self._soft_head(), Bag([candidate.label])
        named = self.said.issuperset(label.keys) and any(term.within(label) for term in self.terms if term not in head)
        if not self.head and any(
            self.task.says(word) and key_set(candidate.label) & nouns for word, nouns in _TELLS.items()
        ):
            return True
        by_its_word = {"when": questions.BARE_DATE, "who": questions.BYLINE}
        if any(self.task.says(word) and keys(candidate.label) == keys(label) for word, label in by_its_word.items()):
            return True
        return bool(head) and named and all(term.within(Bag(candidate.around.near)) for term in head)

    def _soft_head(self) -> list[Term]:
        return [
            term
            for term in [t for t in self.head if t in self.terms][-1:]
            if not term.named and not self.counts and not self.task.says("when", "who")
        ]

    def _asks_which_row(self, candidate: Candidate) -> bool:
        """ "Which book costs 12?" is answered by the row's first cell."""
        line = self.page.lines[candidate.answer.line] if candidate.answer.line >= 0 else None
        first = next((cell for cell in line.cells if cell), "") if line else ""
        row = Bag(candidate.around.own[:1])
        return (
            self.task.says("which", "who")
            and first == candidate.answer.quote
            and any(t.within(row) for t in self.terms)
            and all(t.within(row) for t in self.terms if t.named and t not in self.task.containers)
        )

    def _is_defined(self, around: Surroundings) -> bool:
        """The text stands right under the very thing that the question names."""
        names: Sequence[Term] = [term for term in self.terms if term.named] or self.terms
        return bool(around.near) and all(term.within(Bag([around.near[0].partition("(")[0]])) for term in names)

    def _opens(self, candidate: Candidate) -> bool:
        line = self.page.lines[candidate.answer.line]
        return line.parent == candidate.answer.line - 1 and line.text.startswith(candidate.answer.quote)
