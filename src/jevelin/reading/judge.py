"""Answers typed questions from what a page says in so many words. Where it says nothing, there is no answer."""

import math
import operator
import re
from dataclasses import dataclass

from jevelin.core.evidence.questions import is_label, value_of
from jevelin.core.goals.asking import Choice, Question, Reply, Score, YesNo
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, shorten
from jevelin.core.pages.excerpt import best_first, content_keys, relevance
from jevelin.core.pages.page import CHROME, Page
from jevelin.core.pages.place import page_labels
from jevelin.core.ports import Meaning

_NEAREST = 12
_SAME_MEANING = 0.7
_RELATED = 0.2
_SHARPNESS = 20
_IDLE = key_set("page site item product show say mention contain include offer exist shown visible kind type sort")
_CLAUSE_END = re.compile(r"(?<=[.!?;])\s+|,? but ")
_NEGATION = re.compile(r"(?i)\b(no|not|never|none|cannot|without|out of|sold out|unavailable|false)\b|n['’]t\b")
_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_COMPARISONS = {
    "more than|greater than|higher than|over|above": operator.gt,
    "less than|fewer than|lower than|cheaper than|under|below": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}


@dataclass(slots=True)
class Statement:
    text: str
    around: str = ""
    """The headings that say what it is about."""


def _statements(page: Page) -> list[Statement]:
    found = []
    for at, line in enumerate(page.lines):
        around = " ".join(parent.text for parent in page.above(at)[:2])
        titles = page.lines[line.header].cells if line.header is not None else ()
        if titles and len(titles) == len(line.cells):
            found += [Statement(f"{t}: {c}", line.cells[0]) for t, c in zip(titles, line.cells, strict=True)]
        elif at and is_label(page, at - 1) and not line.term:
            found.append(Statement(f"{page.lines[at - 1].text.rstrip(':')}: {line.text}", around))
        elif not line.term and not (line.landmark in CHROME and (line.only_controls or line.level)):
            found += [Statement(clause, around) for clause in _CLAUSE_END.split(line.text)]
    return [Statement(f"{f.label}: {value_of(f)}", f.row) for f in page.fields if f.in_reach and value_of(f)] + found


def _holds(words: frozenset[str], wanted: frozenset[str]) -> bool:
    return all(lexicon.kin(key) & words for key in wanted)


class Judge:
    def __init__(self, page: Page, meaning: Meaning) -> None:
        self._page, self._meaning = page, meaning
        self._statements = _statements(page)
        self._subject = key_set(" ".join(page_labels(page)))

    async def reply(self, question: Question) -> Reply:
        if isinstance(question, YesNo):
            return self._compared(question.text) or await self._yes_or_no(question.text)
        return await self._among(question)

    def _nearest(self, text: str) -> list[tuple[Statement, float]]:
        own = relevance([s.text for s in self._statements], text)
        around = relevance([s.around for s in self._statements], text)
        scores = [a + 0.6 * b for a, b in zip(own, around, strict=True)]
        return [(self._statements[at], scores[at]) for at in best_first(scores)]

    def _stating(self, text: str) -> list[Statement]:
        """Those that, with their headings, hold every telling word of the text, and at least one themselves."""
        wanted = content_keys(text) - _IDLE
        own = (wanted - self._subject) or wanted
        return [
            statement
            for statement, _ in self._nearest(text)[:_NEAREST]
            if _holds(key_set(f"{statement.text} {statement.around}") | self._subject, wanted)
            and any(_holds(key_set(statement.text), frozenset({key})) for key in own)
        ]

    def _compared(self, question: str) -> Reply | None:
        for words, compare in _COMPARISONS.items():
            if asked := re.search(rf"(?i)\b(?:{words}) [$€£]?({_NUMBER})", question):
                for statement in self._stating(question.replace(asked[0], "")):
                    if len(numbers := re.findall(_NUMBER, statement.text)) == 1:
                        shown, limit = (float(n.replace(",", "")) for n in (numbers[0], asked[1]))
                        return _verdict(compare(shown, limit), 0.85, statement.text)
                return Reply(None)
        return None

    async def _yes_or_no(self, question: str) -> Reply:
        def agrees(statement: Statement) -> bool:
            return bool(_NEGATION.search(statement.text)) == bool(_NEGATION.search(question))

        if stating := self._stating(question):
            return _verdict(agrees(stating[0]), 0.85 if len(set(map(agrees, stating))) == 1 else 0.6, stating[0].text)
        wanted = content_keys(question) - _IDLE
        for control in (control for control in self._page.controls if control.in_reach):
            if wanted - lexicon.FILLER and _holds(key_set(control.label), wanted - lexicon.FILLER - {"field"}):
                return _verdict(True, 0.75, f'{control.role} "{control.label}"')
        if re.match(r"(?i)\s*(is|are) there\b|.*\b(mention|contain|show|list|have|has)\b", question):
            return _verdict(False, 0.6, "")
        near = [statement for statement, _ in self._nearest(question)[:_NEAREST]]
        similar = await self._meaning.similarities(question, [statement.text for statement in near])
        # Similarity cannot tell one name or number from another.
        exact = key_set(" ".join(re.findall(r"\b\d\S*|(?<= )[A-Z]\w+", question)))
        for statement, similarity in ((near[at], similar[at]) for at in best_first(similar)[:1]):
            if similarity >= _SAME_MEANING and exact <= key_set(f"{statement.text} {statement.around}") | self._subject:
                return _verdict(agrees(statement), 0.6, statement.text)
        return Reply(None)

    async def _among(self, question: Choice | Score) -> Reply:
        options = list(question.options if isinstance(question, Choice) else question.levels)
        nearest = self._nearest(question.text)
        # An option that the page spells out where it speaks of the question needs no model.
        for statement, score in nearest[:_NEAREST]:
            named = _named_in(statement.text, options)
            if len(named) == 1 and score >= 0.7 * nearest[0][1] > 0:
                return _picked(question, {o: float(o == named[0]) for o in options}, 0.85, statement.text)
        anywhere = [(name, s) for s in self._statements for name in _named_in(s.text, options)]
        if len({name for name, _ in anywhere}) == 1:
            return _picked(question, {o: float(o == anywhere[0][0]) for o in options}, 0.7, anywhere[0][1].text)
        texts = [self._page.title, *(statement.text for statement, _ in nearest[:_NEAREST])]
        similar = {option: await self._meaning.similarities(option, texts) for option in options}
        best = max(options, key=lambda option: max(similar[option]))
        if max(similar[best]) < _RELATED:
            return Reply(None)
        weights = {option: math.exp(_SHARPNESS * max(similar[option])) for option in options}
        spread = {option: weight / sum(weights.values()) for option, weight in weights.items()}
        return _picked(question, spread, min(spread[best], 0.6), texts[best_first(similar[best])[0]])


def _named_in(text: str, options: list[str]) -> list[str]:
    """ "Very good" does not also name "good", and "not red" does not name "red"."""
    bag = Bag([text])
    named = [o for o in options if bag.has(keys(o)) and not bag.has(("not", *keys(o)))]
    return [o for o in named if not any(other != o and Bag([other]).has(keys(o)) for other in named)]


def _verdict(yes: bool, confidence: float, evidence: str) -> Reply:
    chance = round(confidence if yes else 1 - confidence, 2)
    return Reply(yes, confidence, {"yes": chance, "no": round(1 - chance, 2)}, shorten(evidence))


def _picked(question: Choice | Score, spread: dict[str, float], confidence: float, evidence: str) -> Reply:
    level = round(sum(at * p for at, p in enumerate(spread.values())), 2)
    answer = max(spread, key=spread.__getitem__) if isinstance(question, Choice) else level
    return Reply(answer, round(confidence, 2), {name: round(p, 2) for name, p in spread.items()}, shorten(evidence))
