"""The pieces of a page that could answer a question: cells, labelled values, fields and sentences."""

import re
from collections.abc import Iterator

from jevelin.core.language.words import shorten
from jevelin.core.pages.excerpt import best_first, relevance
from jevelin.core.pages.page import Page
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.actions import Answer

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_LENGTH = 240
_LABEL_LENGTH = 60


def _facts(page: Page) -> Iterator[tuple[Answer, str]]:
    for field in page.fields:
        if field.in_reach and field.value and not field.is_toggle and not is_secret_name(field.label):
            yield Answer(f"{field.label}: {field.value}", field.value, ref=field.ref), field.row
    for at, line in enumerate(page.lines):
        titles = page.lines[line.header].cells if line.header is not None else ()
        above = page.lines[line.parent].text if line.parent is not None else ""
        before = page.lines[at - 1]
        if titles and len(titles) == len(line.cells):
            for title, cell in zip(titles, line.cells, strict=True):
                if cell:
                    yield Answer(f"{title}: {cell}" if title else cell, cell, at), line.text
        elif at and before.term and not before.cells and len(before.text) <= _LABEL_LENGTH:
            yield Answer(f"{before.text.rstrip(': ')}: {line.text}", line.text, at), above
        elif not (line.only_controls or line.term):
            yield from ((Answer(sentence, sentence, at), above) for sentence in _SENTENCE_END.split(line.text))


def facts_about(question: str, page: Page, most: int) -> list[tuple[Answer, str]]:
    """Likeliest first, each with the row or heading that it stands in. An answer's text is not cut yet."""
    facts = list(_facts(page))
    own, around = (relevance(texts, question) for texts in ([a.text for a, _ in facts], [text for _, text in facts]))
    return [facts[at] for at in best_first([a + 0.6 * b for a, b in zip(own, around, strict=True)])[:most]]


def one_line(answer: Answer) -> Answer:
    return Answer(shorten(answer.text, _LENGTH), answer.quote, answer.line, answer.ref)
