"""Cuts a goal into terms: words, and the quotations, dates and addresses that must stay whole."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, groupby, takewhile

from jevelin.core.language import glossary, lexicon
from jevelin.core.language.dates import DATE, DAY_AND_MONTH, shows_written_date
from jevelin.core.language.relative_dates import RELATIVE, WEEKDAYS
from jevelin.core.language.words import COMPOUND, Bag, key_set, keys
from jevelin.core.secrecy.secrets import PLACEHOLDER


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
    """What a term is for. `training/data/README.md` defines each by its letter."""

    ASIDE = "-"
    VERB = "v"
    CLOSER = "s"
    KIND = "k"
    NAME = "n"
    TRAIT = "w"
    PICK = "p"
    EXCLUDED = "e"
    FIELD = "f"
    VALUE = "x"
    CHOICE = "o"
    ON = "y"
    OFF = "z"
    CLEARED = "c"
    QUERY = "q"
    ACCOUNT = "u"


LITERAL = (Role.NAME, Role.VALUE, Role.QUERY, Role.ACCOUNT)
"""Nothing but their own words can stand for these."""
_TOKEN = re.compile(
    rf"""(?P<secret>{PLACEHOLDER})
    |(?P<quote>"[^"]*"|“[^”]*”|«[^»]*»|`[^`]*`|(?<!\w)['‘](?:[^'’]|(?<=\w)['’](?=\w))+['’](?!\w))
    |(?P<url>https?://\S+?(?=[.,;)]?(?:\s|$)))
    |(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)
    |(?P<date>(?-x:{DATE}|{DAY_AND_MONTH}))
    |(?P<number>(?<!\w)[-+$€£\#]?\d+(?:[.,:-]\d+)*%?(?![\w/-]))
    |(?P<word>(?i-x:{COMPOUND})|(?:(?<!\S)(?:~?/|--|\.(?=[a-z])))?\w+(?:(?:[-.:/+]|['’](?!s\b))\w+)*)(?P<owns>['’]s\b)?
    |(?P<mark>[,;:.!?=>→›\n]|\((?!\))|(?<!\()\)|(?<=\s)[-–—](?=\s)|&)""",
    re.VERBOSE,
)
SENTENCE_ENDS = frozenset(".!?;\n")
_LEADS_TO_A_DAY = frozenset("on by for to from until till before after in the".split())
_DATED = key_set("due date deadline starting ending")
_TIMES_OF_DAY = key_set("morning afternoon evening night noon")


@dataclass(eq=False)
class Term:
    text: str
    start: int
    end: int
    sort: Sort
    named: bool = False
    """It is a name or a value, which nothing but its own words can stand for."""
    role: Role = Role.KIND
    opens: bool = False
    """A phrase begins with it."""
    odds: dict[Role, float] = field(default_factory=dict, repr=False)
    aliases: list[tuple[str, ...]] = field(default_factory=list)
    """The keys of the site's own words for its phrase."""
    is_the_sites: bool = False
    """The site has been seen to have a field of this very name, so no other stands for it."""
    owns: bool = False
    inherited: bool = False
    """It comes from the task before, which this one refers back to."""
    gloss: glossary.Gloss | None = None
    """What it means, if it is a word of a goal in another language."""

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return keys(self.gloss.english if self.gloss else self.text)

    @cached_property
    def key(self) -> str:
        return " ".join(self.keys)

    @property
    def lower(self) -> str:
        """For comparing with function words and marks; a quotation is neither."""
        return "" if self.sort is Sort.QUOTE else self.gloss.english if self.gloss else self.text.lower()

    @property
    def secret_name(self) -> str:
        found = re.fullmatch(PLACEHOLDER, self.text)
        return found[1] if found else ""

    @property
    def is_content(self) -> bool:
        return self.sort not in (Sort.GLUE, Sort.MARK, Sort.SECRET) and not self.verb and bool(self.keys)

    @property
    def is_place(self) -> bool:
        return self.role in (Role.KIND, Role.NAME, Role.TRAIT)

    @property
    def is_entry(self) -> bool:
        return self.role in (Role.VALUE, Role.CHOICE)

    @property
    def verb(self) -> bool:
        return self.role in (Role.VERB, Role.CLOSER)

    def may_be(self, *roles: Role, least: float = 0.08) -> bool:
        """The tagger has not seen the page, which may speak for its second guess."""
        return self.role in roles or sum(self.odds.get(role, 0) for role in roles) >= least

    @property
    def matters(self) -> bool:
        """A result must account for it."""
        if self.role is Role.PICK:
            return self.is_content or self.lower in lexicon.ALL | {"next"}
        if self.role in LITERAL and self.sort is Sort.WORD:
            # "The guide to X" is more likely a description than a title.
            return not (
                self.role is Role.NAME and self.text.islower() and self.key in lexicon.EVERYWHERE | lexicon.TEXTS
            )
        is_set = self.role in (Role.CHOICE, Role.ON, Role.OFF, Role.CLEARED) and self.opens
        is_set |= self.role is Role.TRAIT and self.opens and self.key not in lexicon.AS_IT_STANDS
        telling = self.named or is_set or self.key not in lexicon.FILLER
        return self.is_content and self.role is not Role.ASIDE and telling

    @property
    def kin(self) -> frozenset[str]:
        """A bug is an issue, but the label "bug" is no word for "issue"."""
        is_a_value = self.role in (Role.CHOICE, Role.TRAIT) and self.key not in lexicon.STATES
        return frozenset({self.key}) if self.named or is_a_value else lexicon.kin(self.key)

    def within(self, bag: Bag) -> bool:
        return self.spelled_in(bag) or any(map(bag.has, self.aliases))

    def spelled_in(self, bag: Bag) -> bool:
        if self.sort is Sort.DATE and any(shows_written_date(text, self.text) for text in bag.texts):
            return True
        if bag.has(self.keys) or (self.gloss and bag.has(keys(self.text))):
            return True
        # A list may group "Berlin" under "Europe".
        if self.role is Role.CHOICE and self.text.rpartition("/")[2] in bag.texts:
            return True
        if self.named:
            return False
        if not self.kin.isdisjoint(bag.keys) or self.key in bag.senses:
            return True
        return self.gloss is not None and self.gloss.within(bag)


def _looks_named(text: str, goal: str, opens_sentence: bool) -> bool:
    capital = not goal.isupper() and text.lower() != text and not opens_sentence
    return (capital and not re.match(r"I\b", text)) or bool(re.search(r"[\d_.:/]", text))


def _is_glue(word: str) -> bool:
    return re.split("['’]", word)[0] in lexicon.GLUE or word.endswith(("n't", "n’t"))


def _glossed(terms: list[Term], goal: str, language: str) -> list[Term]:
    """The words cut anew, as their own language cuts them, each with its English."""
    glossed: list[Term] = []
    for is_word, run in groupby(terms, lambda term: term.sort in (Sort.WORD, Sort.GLUE)):
        if not is_word:
            glossed += run
            continue
        words = glossary.cut(goal, [(term.start, term.end) for term in run], language)
        for at, (start, end) in enumerate(words):
            text, before = goal[start:end], glossed[-1].lower if glossed else "."
            opens_sentence = before in SENTENCE_ENDS or goal[start - 1 : start] in ("¿", "¡")
            named = _looks_named(text, goal, opens_sentence)
            following = goal[slice(*words[at + 1])] if at + 1 < len(words) else ""
            gloss = glossary.gloss(goal, (start, end), language, named, "." if opens_sentence else before, following)
            sort = Sort.GLUE if _is_glue(gloss.english) else Sort.WORD
            glossed.append(Term(text, start, end, sort, named, gloss=gloss))
    return glossed


def _is_a_day(span: list[Term], before: Term | None, after: Term | None) -> bool:
    """Not so the link "Today", the "Friday standup" or "tomorrow's menu"."""
    first, names_more = span[0], after is not None and after.sort is Sort.WORD and after.key not in _TIMES_OF_DAY
    if span[-1].owns or (first.named and first.lower not in WEEKDAYS and len(span) == 1):
        return False
    if len(span) == 1 and first.lower in WEEKDAYS:
        return before is not None and (before.lower in _LEADS_TO_A_DAY or before.key in _DATED) and not names_more
    return True


def _with_relative_dates(terms: list[Term], goal: str) -> list[Term]:
    """Each "next Friday" or "dentro de tres días" as one term."""
    joined: list[Term] = []
    at = 0
    while at < len(terms):
        words = list(takewhile(lambda term: term.sort in (Sort.WORD, Sort.GLUE, Sort.NUMBER), terms[at : at + 6]))
        found = RELATIVE.match(" ".join(term.lower for term in words))
        ends = list(accumulate(len(term.lower) + 1 for term in words))
        span = words[: ends.index(found.end() + 1) + 1] if found and found.end() + 1 in ends else []
        after = next(iter(terms[at + len(span) :]), None)
        if span and _is_a_day(span, joined[-1] if joined else None, after):
            start, end = span[0].start, span[-1].end
            gloss = span[0].gloss and glossary.Gloss(" ".join(term.lower for term in span))
            joined.append(Term(goal[start:end], start, end, Sort.DATE, named=True, gloss=gloss))
            at += len(span)
        else:
            joined.append(terms[at])
            at += 1
    return joined


def language_of(terms: list[Term]) -> str:
    """`en`, `es`, `pt` or `fr`. Names and quotations are in any language, so they have no say."""
    return glossary.language_of([t.text for t in terms if t.sort in (Sort.WORD, Sort.GLUE) and not t.named])


def read_terms(goal: str) -> list[Term]:
    terms: list[Term] = []
    for found in _TOKEN.finditer(goal):
        sort = next(sort for sort in Sort if sort is not Sort.GLUE and found[sort.value])
        text, (start, end) = found[sort.value], found.span(sort.value)
        term = Term(text, start, end, sort, named=sort not in (Sort.WORD, Sort.MARK, Sort.SECRET))
        if sort is Sort.QUOTE:
            term.text = text[1:-1].strip() if text[0] == "«" else text[1:-1]
        elif sort is Sort.WORD:
            term.named = _looks_named(text, goal, not terms or terms[-1].lower in SENTENCE_ENDS)
            term.owns = bool(found["owns"])
            term.named |= term.owns and text.istitle() and text.lower() not in lexicon.GLUE
            if _is_glue(text.lower()):
                term.sort = Sort.GLUE
        terms.append(term)
    language = language_of(terms)
    return _with_relative_dates(terms if language == "en" else _glossed(terms, goal, language), goal)
