"""The lines of a page that are about something, verbatim."""

from jevelin.core.evidence.questions import around_line
from jevelin.core.goals.terms import read_terms
from jevelin.core.language.words import Bag
from jevelin.core.pages.page import Page

_LIMIT = 200


def lines_about(what: str, page: Page) -> list[str]:
    """Those that hold the most of its words, in themselves or in their label or table header."""
    terms = [term for term in read_terms(what) if term.is_content]
    terms = [term for term in terms if term.matters] or terms
    bags = (Bag(around_line(page, index, "", []).own) for index in range(len(page.lines)))
    counts = [sum(term.within(bag) for term in terms) for bag in bags]
    best = max(counts, default=0)
    return [line.text for line, count in zip(page.lines, counts, strict=True) if count == best > 0][:_LIMIT]
