"""Cuts a goal into terms: words, and the quotations, dates and addresses that must stay whole."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from jevelin.core import lexicon
from jevelin.core.dates import DATE, as_date, shows_date
from jevelin.core.secrets import PLACEHOLDER
from jevelin.core.words import COMPOUND, Bag, keys


class Sort(StrEnum):
    WORD = "word"
    GLUE = "glue"
    MARK = "mark"
    QUOTE = "quote"
    DATE = "date"
    NUMBER = "number"
    EMAIL = "email"
    URL = "url"
    SECRET = "secret"


class Role(StrEnum):
    PLAIN = "plain"
    SUBJECT = "subject"
    """The record that an edit is about. It must be there already, so typing its name does not account for it."""
    VALUE = "value"
    """Probably something to enter, so not a place to look for."""
    NEW_VALUE = "new_value"
    """What an edit changes something to. Finding it on the page is not enough: it must have been entered."""
    ASIDE = "aside"
    """A hint, which no result has to account for."""


_TOKEN = re.compile(
    rf"""(?P<secret>{PLACEHOLDER})
    |(?P<quote>"[^"]*"|“[^”]*”|«[^»]*»|`[^`]*`|(?<!\w)['‘](?:[^'’]|(?<=\w)['’](?=\w))+['’](?!\w))
    |(?P<url>https?://\S+?(?=[.,;)]?(?:\s|$)))
    |(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)
    |(?P<date>(?-x:{DATE}))
    |(?P<number>(?<!\w)[-+$€£\#]?\d+(?:[.,:-]\d+)*%?(?![\w/-]))
    |(?P<word>(?i-x:{COMPOUND})|\w+(?:(?:[-.:/+]|['’](?!s\b))\w+)*)(?P<owns>['’]s\b)?
    |(?P<mark>[,;:.!?=>→›\n]|\((?!\))|(?<!\()\)|(?<=\s)[-–—](?=\s)|&)""",
    re.VERBOSE,
)
SENTENCE_ENDS = frozenset(".!?;\n")


@dataclass(eq=False)
class Term:
    text: str
    start: int
    end: int
    sort: Sort
    named: bool = False
    """It is a name or a value, which nothing but its own words can stand for."""
    role: Role = Role.PLAIN
    owns: bool = False
    verb: bool = False
    off: bool = False
    """It stands in a clause that switches something off."""
    inherited: bool = False
    """It comes from the task before, which this one refers back to."""

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return keys(self.text)

    @cached_property
    def key(self) -> str:
        return " ".join(self.keys)

    @property
    def lower(self) -> str:
        """For comparing with function words and marks; a quotation is neither."""
        return "" if self.sort is Sort.QUOTE else self.text.lower()

    @property
    def secret_name(self) -> str:
        found = re.fullmatch(PLACEHOLDER, self.text)
        return found[1] if found else ""

    @property
    def is_content(self) -> bool:
        return self.sort not in (Sort.GLUE, Sort.MARK, Sort.SECRET) and not self.verb and bool(self.keys)

    @property
    def is_place(self) -> bool:
        return self.role in (Role.PLAIN, Role.SUBJECT)

    @property
    def matters(self) -> bool:
        """A result must account for it."""
        return self.is_content and self.role is not Role.ASIDE and (self.named or self.key not in lexicon.FILLER)

    def within(self, bag: Bag) -> bool:
        if self.sort is Sort.DATE and (day := as_date(self.text)) and any(shows_date(t, day) for t in bag.texts):
            return True
        return bag.has(self.keys) or (not self.named and not lexicon.kin(self.key).isdisjoint(bag.keys))


def read_terms(goal: str) -> list[Term]:
    terms: list[Term] = []
    shouted = goal.isupper()
    for found in _TOKEN.finditer(goal):
        sort = next(sort for sort in Sort if sort is not Sort.GLUE and found[sort.value])
        text, (start, end) = found[sort.value], found.span(sort.value)
        term = Term(text, start, end, sort, named=sort not in (Sort.WORD, Sort.MARK, Sort.SECRET))
        if sort is Sort.QUOTE:
            term.text = text[1:-1]
        elif sort is Sort.WORD:
            opens_sentence = not terms or terms[-1].lower in SENTENCE_ENDS
            capital = not shouted and not text.islower() and text.lower() != text and not opens_sentence
            term.named = (capital and not re.match(r"I\b", text)) or bool(re.search(r"[\d_.:/]", text))
            term.owns = bool(found["owns"])
            term.named |= term.owns and text.istitle() and text.lower() not in lexicon.GLUE
            if re.split("['’]", text.lower())[0] in lexicon.GLUE or text.lower().endswith(("n't", "n’t")):
                term.sort = Sort.GLUE
        terms.append(term)
    return terms
