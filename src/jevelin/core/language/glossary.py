"""Reads a goal, or a message of a site, in its own language.

Once the language is known, a word that English spells alike ("pain", "sale") can be translated too.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from jevelin.core.language import lexicon, phrasebook
from jevelin.core.language.words import Bag, english, is_foreign, keys, plain, senses

__all__ = ["Gloss", "cut", "gloss", "in_english", "language_of", "meanings", "senses", "translated"]

GOAL_LANGUAGES = ("es", "pt", "fr")
Span = tuple[int, int]

_ELISION = re.compile(r"(?i)(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|dell|all|nell)['’](?=\w)")
_ATTACHED = {
    "es": re.compile(r"(?i)(?<=\w\w)(me|nos|se)?(l[oae]s?)?$"),
    "pt": re.compile(r"(?i)-(me|nos|se|lhes?|[ln]?[oa]s?)$"),
    "fr": re.compile(r"(?i)(?:-(les?|la|t))?-(les?|la|moi|toi|nous|vous|lui|leur|y|en|tu|je|ils?|elles?|ce|on)$"),
}
_LONGEST_WORD = 60
_PRONOUNS = {"o": "it", "a": "it", "lo": "it", "la": "it", "le": "it", "os": "them", "as": "them"}
_PRONOUNS |= dict.fromkeys(["los", "las", "les"], "them")
_BEGINS_A_CLAUSE = frozenset(". ; then please can could want need must should not never".split())
_MAY_BEGIN_ONE = frozenset(", : and but also now first to you me".split())
_WORD = re.compile(r"\w+(?:[-'’]\w+)*")
# Word for word, "no es válido" and "se guardó" are not yet the English that messages are known by.
_WORD_ORDER = [
    (r"\bnot (?:it )?(is|are|was|were|has|have)\b(?: not)?", r"\1 not"),
    (r"\bnot it\b", "was not"),
    (r"\bit (?=\w+ed\b|sent\b)", "was "),
    (r"(\bcan\b.*) will\b", r"\1"),
    (r"(?<!not )\bbe\b", "will be"),
    (r"\b(exist) (already)\b", r"\2 \1"),
]
_COGNATE_SPELLINGS = [
    (r"^es(?=[cpt])", "s"),
    (r"(cion|cao|coe|tion|zion)e?s?$", "tion"),
    (r"(dade?|te|ty|tie)s?$", "t"),
    (r"ph", "f"),
    (r"th", "t"),
    (r"y", "i"),
    (r"qu|ch|k", "c"),
    (r"(.)\1", r"\1"),
    (r"[aeio]*s?$", ""),
]
_COGNATE_LENGTH = 5


@lru_cache(maxsize=65_536)
def _skeleton(word: str) -> str:
    """What is left of a word without the spelling habits of its language."""
    for pattern, spelling in _COGNATE_SPELLINGS:
        word = re.sub(pattern, spelling, word)
    return word


@dataclass(frozen=True)
class Gloss:
    english: str
    """The sense that fits here, or else the word itself."""
    others: tuple[str, ...] = ()
    unknown: bool = False

    def within(self, bag: Bag) -> bool:
        """By another of its senses or, for a word that the glossary lacks, by a close cognate."""
        if self.unknown and len(skeleton := _skeleton(" ".join(plain(self.english)))) >= _COGNATE_LENGTH:
            return any(key[:1] in (skeleton[0], "p", "k", "q") and _skeleton(key) == skeleton for key in bag.keys)
        return any(bag.has(keys(sense)) for sense in self.others)


@lru_cache(maxsize=65_536)
def meanings(text: str, language: str) -> list[str]:
    """The senses of a word or phrase, the main one first. Its accents count where they were typed."""
    spellings = (unicodedata.normalize("NFC", text.lower()), " ".join(plain(text)))
    found = (entry.senses.get(language) for entry in map(phrasebook.entry, spellings) if entry)
    return next(filter(None, found), [])


def _is_verb(word: str, language: str) -> bool:
    own = meanings(word, language)
    return any(sense.startswith(phrasebook.OPENS) and sense[1:] not in lexicon.GLUE for sense in own)


def _pieces(goal: str, span: Span, language: str) -> Iterator[Span]:
    """A word without the article before it and the pronouns after it, and those."""
    start, end = span
    if end - start > _LONGEST_WORD or meanings(goal[start:end], language):
        yield span
    elif language in ("fr", "it") and (elided := _ELISION.match(goal, start, end)):
        yield elided.span()
        yield from _pieces(goal, (elided.end(), end), language)
    elif (
        language in _ATTACHED
        and (tail := _ATTACHED[language].search(goal, start, end))
        and tail[0]
        and (language != "es" or _is_verb(goal[start : tail.start()], language))
    ):
        yield from _pieces(goal, (start, tail.start()), language)
        yield from (tail.span(at) for at, pronoun in enumerate(tail.groups(), 1) if pronoun not in (None, "t"))
    else:
        yield span


def cut(goal: str, words: Sequence[Span], language: str) -> list[Span]:
    """Where each term lies in a run of words. A fixed phrase is one term."""
    pieces = [piece for word in words for piece in _pieces(goal, word, language)]
    terms, at = [], 0
    while at < len(pieces):
        start = pieces[at][0]
        longer = range(min(at + phrasebook.LONGEST, len(pieces)) - 1, at, -1)
        last = next((last for last in longer if meanings(goal[start : pieces[last][1]], language)), at)
        terms.append((start, pieces[last][1]))
        at = last + 1
    return terms


def gloss(goal: str, span: Span, language: str, named: bool, before: str, following: str) -> Gloss:
    """`before` is the English of the term before it, and `following` the next word as typed."""
    text, is_attached = goal[span[0] : span[1]], re.search(r"\w-?$", goal[max(span[0] - 2, 0) : span[0]])
    if is_attached and text.lower() in _PRONOUNS:
        return Gloss(_PRONOUNS[text.lower()])
    own = meanings(text, language)
    found = [sense.lstrip(phrasebook.OPENS) for sense in own]
    if named and not (found and found[0] in lexicon.GLUE and len(text) > 1 and not text.isupper()):
        return Gloss(" ".join(english(text)) if english(text) != plain(text) else text.lower())
    if not found:
        return Gloss(text.lower(), unknown=True)
    has_object = not lexicon.DETERMINERS.isdisjoint(meanings(following, language)[:1])
    has_pronoun = re.match(r"-?\w", goal[span[1] : span[1] + 2]) and not _ELISION.match(goal, span[0])
    opens = has_pronoun or before in _BEGINS_A_CLAUSE or (before in _MAY_BEGIN_ONE and has_object)
    opening = next((sense[1:] for sense in own if sense.startswith(phrasebook.OPENS)), found[0])
    return Gloss(opening if opens else found[0], tuple(found))


@lru_cache(maxsize=65_536)
def _english_weight(word: str) -> int:
    word = re.split("['’]", word.lower())[0] if not _ELISION.match(word) else ""
    known = english(word) == plain(word) and " ".join(keys(word)) in lexicon.VERBS | lexicon.FILLER
    if word not in lexicon.GLUE:
        return int(known)
    return 2 if any(meanings(word, language) for language in GOAL_LANGUAGES) else 4


@lru_cache(maxsize=65_536)
def _weight(word: str, language: str) -> int:
    pieces = [meanings(word[start:end], language) for start, end in _pieces(word, (0, len(word)), language)]
    return sum(2 if own[0] in lexicon.GLUE else 1 for own in pieces if own)


def language_of(words: Sequence[str], languages: Sequence[str] = GOAL_LANGUAGES) -> str:
    """Function words say most, and so does the first word, since a command's object may be in any language."""
    words = [*words[:1], *words[:1], *words]
    if not any(english(word) != plain(word) or not word.isascii() or _is_particle(word) for word in words):
        return "en"
    weights = {"en": sum(map(_english_weight, words))}
    for language in languages:
        weights[language] = sum(
            min(_weight(word, language), _english_weight(word) or 9) for word in words if not _is_borrowed(word)
        )
    return max(weights, key=weights.__getitem__)


def _is_particle(word: str) -> bool:
    return word.lower() not in lexicon.GLUE and any(_weight(word, language) > 1 for language in GOAL_LANGUAGES)


@lru_cache(maxsize=65_536)
def _is_borrowed(word: str) -> bool:
    """It means in the other languages what it means in English: "page", "total"."""
    return word.isascii() and senses(word) == {" ".join(keys(word))} and english(word) == plain(word)


@lru_cache(maxsize=4096)
def in_english(text: str, language: str) -> str:
    """Word for word, by main senses. What the glossary lacks stays, and so do the marks."""
    said, end = "", 0
    for run in re.finditer(rf"{_WORD.pattern}(?: {_WORD.pattern})*", text):
        for start, stop in cut(text, [word.span() for word in _WORD.finditer(text, *run.span())], language):
            sense = next(iter(meanings(text[start:stop], language)), text[start:stop]).lstrip(phrasebook.OPENS)
            said += (text[end:start].replace("-", " ") or " " * bool(said)) + sense
            end = stop
    return (said + text[end:]).lstrip("¿¡").lower()


@lru_cache(maxsize=4096)
def translated(message: str) -> str:
    """A site's message in English that is good enough for a pattern. An English one stays as it is."""
    language = language_of(_WORD.findall(message), phrasebook.LANGUAGES) if is_foreign(message) else "en"
    if language == "en":
        return message
    message = in_english(message, language)
    for pattern, order in _WORD_ORDER:
        message = re.sub(pattern, order, message)
    return message
