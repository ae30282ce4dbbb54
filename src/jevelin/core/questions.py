"""What a question asks for, and whether a given piece of the page answers it."""

import re
from dataclasses import dataclass

from jevelin.core import coverage, lexicon
from jevelin.core.dates import DATE
from jevelin.core.goal import Task
from jevelin.core.names import near_miss
from jevelin.core.page import Control, Page
from jevelin.core.place import address_words, page_labels, site_words
from jevelin.core.ports import Meaning
from jevelin.core.terms import Term
from jevelin.core.words import Bag, key_set

_NUMBER = r"\d|(?i:\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b)"
_TIME = rf"{DATE}|\b\d{{4}}\b|\d:\d\d|(?i:\d ?[ap]m\b|day\b|\bago\b|version \d|\bnoon\b|\d+(st|nd|rd|th)\b)"
_SHAPES = [
    (key_set("email"), r"\S@\S"),
    (key_set("year"), r"\b\d{4}\b"),
    (key_set("date deadline"), _TIME),
    (key_set("price cost total phone version number amount limit port"), r"\d"),
]
# They say what shape the answer has; a page need not repeat them.
_SHAPE_WORDS = key_set("number year date name amount total address time day long")


PRICE = r"[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[$€£]"
_FACT_NOUNS = key_set("reference link result")
_MONEY = r"[$€£¥₹] ?\d|\d ?(?:[$€£]|USD|EUR|GBP)|\d[.,]\d\d\b"


def shape_of(task: Task) -> re.Pattern[str]:
    """What any answer must contain."""
    if task.says("much") and all(term.named for term in task.needed):
        return re.compile(_MONEY)
    if task.says("many", "much") or task.verb == "count":
        return re.compile(_NUMBER)
    if task.says("when"):
        return re.compile(_TIME)
    asked = frozenset(term.key for term in head_of(task))
    return re.compile(next((shape for words, shape in _SHAPES if words & asked), r"\w"))


def head_of(task: Task) -> list[Term]:
    """The words for the fact itself, as opposed to the thing that it is a fact about."""
    terms = task.terms
    owner = next((at for at, term in enumerate(terms) if term.owns and term.is_content), None)
    asks = next((at for at, t in enumerate(terms) if t.verb or t.lower in lexicon.QUESTION_WORDS), 0)
    head: list[Term] = []
    for term in terms[asks if owner is None else owner + 1 :]:
        if term.matters and not (term.named and head):
            head.append(term)
        elif head:
            break
    return head


def wanted(task: Task) -> list[Term]:
    """The terms that the answer and its surroundings must account for."""
    telling = [term for term in task.needed if term.named or term.key not in _SHAPE_WORDS]
    # In "the booking reference", the last noun is the fact, however common a word it is.
    head = head_of(task)
    last = task.terms[task.terms.index(head[-1]) + 1 :][:1] if head and not head[-1].named else []
    telling += [term for term in last if term.key in _FACT_NOUNS]
    beside_head = [term for term in telling if not term.named]
    return telling if beside_head else task.needed


@dataclass
class Surroundings:
    """The texts that say what a line or field is about, from its own outward."""

    own: list[str]
    near: list[str]
    far: list[str]

    @property
    def all(self) -> list[str]:
        return self.own + self.near + self.far


def page_context(page: Page, path: list[str]) -> list[str]:
    return [*page_labels(page), address_words(page.url), *path[:1]]


def around_line(page: Page, index: int, quote: str, context: list[str]) -> Surroundings:
    """In a table, only the header of the column that holds `quote` speaks for it."""
    line = page.lines[index]
    own = [line.text]
    if line.header is not None:
        own += [title for title, cell in zip(page.lines[line.header].cells, line.cells, strict=False) if quote in cell]
    elif index and is_label(page, index - 1):
        own.append(page.lines[index - 1].text)
    above = [parent.text for parent in page.above(index)]
    return Surroundings(own, above[:1], above[1:] + context)


def around_field(field: Control, context: list[str]) -> Surroundings:
    return Surroundings([field.name], [field.row], [field.section, *context])


def is_label(page: Page, index: int) -> bool:
    """Whether a line names the one after it."""
    line = page.lines[index]
    following = "".join(line.text for line in page.lines[index + 1 : index + 2])
    # A tile shows a few words over a figure.
    is_tile = (
        not line.only_controls
        and not re.search(r"[\d.:]", line.text)
        and bool(re.fullmatch(r"\W{0,2}\d[\d.,]*\W?\w{0,3}", following))
    )
    return len(line.text) <= 60 and not line.cells and (line.term or line.text.endswith(":") or is_tile)


def value_of(field: Control) -> str:
    return ("yes" if field.checked else "no") if field.is_toggle else field.value


async def objection(task: Task, around: Surroundings, page: Page, meaning: Meaning) -> str:
    """Why a text in these surroundings is not about what the task asks, or nothing if it is."""
    terms, everything = wanted(task), Bag(around.all + implied(around.own))
    head = head_of(task)
    # The word for the fact itself must stand by the answer; a page about "status" does not make every line one.
    close = Bag(around.own + around.near + implied(around.own))
    attribute = [
        t
        for t in [t for t in head if t in terms][-1:]
        if not t.named and not task.says("many", "which", "who", "when", "where", "how")
    ]
    missing = [term for term in terms if not term.within(close if term in attribute else everything)]
    unexcused = coverage.without_classifiers(missing, task, everything, site_words(page))
    missing = [term for term in missing if term in unexcused or term in head]
    if missing := await coverage.beyond_meaning(missing, around.own, task, site_words(page), meaning):
        return f'the text does not speak of "{missing[0].text}"'
    if all(term.named for term in terms) and not _defines(terms, around) and not task.says("when", "many", "much"):
        return "the text mentions the name without saying what it is"
    own = Bag(around.own)
    subject = [term for term in terms if term not in head and not term.owns and (term.named or not term.within(own))]
    if longer := near_miss(task, subject, [text for text in around.all if len(text) < 300]):
        return f'the page shows "{longer}", which is not what the goal names'
    return ""


def _defines(terms: list[Term], around: Surroundings) -> bool:
    """The text begins with the name, or stands under it."""
    openings = [" ".join(text.split()[: len(terms) + 2]) for text in around.own + around.near]
    return all(term.within(Bag(openings)) for term in terms)


def implied(texts: list[str]) -> list[str]:
    """`size=10` in a signature says "default" without the word, and a sum by itself says "price"."""
    if len(texts) == 1 and re.fullmatch(PRICE, texts[0]):
        return ["price"]
    return ["default parameter"] if any(re.search(r"\(.*\w ?= ?\S", text) for text in texts) else []
