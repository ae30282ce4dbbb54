"""Text as comparable words: case, accents, inflection and language folded away."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache

from jevelin.core.language import phrasebook

# Written as one word or two, by sites and people alike.
COMPOUND = (
    r"\b(?:(?:sign|log)(?:g?ed|g?ing)?(?: me)?[ -](?:into|in|on|out|off|up)|check[ -]out|e-mail|user name"
    r"|(?:double|right)[ -]click|drag[ -](?:and|n)[ -]drop"
    r"|to-do|wish ?lists?|(?:last|family|first|given) names?|(?:zip|post|postal) codes?)\b"
)
_COMPOUND = re.compile(COMPOUND)
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_ACCOUNT_VERB = re.compile(r"(?:sign|log)(?:g?ed|g?ing)?(?:me)?(into|in|on|out|off|up)")
_ACCOUNT_VERBS = {"into": "signin", "in": "signin", "on": "signin", "out": "signout", "off": "signout", "up": "signup"}
_SEPARATOR = re.compile(r"\s[-–—:/]\s|:\s|[|·•»›>()\[\]“”\"¶]")
_IRREGULAR = {"wrote": "writ", "written": "writ", "paid": "pay", "sent": "send", "bought": "buy", "made": "mak"}
_IRREGULAR |= {month[:3]: month for month in "january february august september october november december".split()}
_IRREGULAR |= {"apr": "april", "jul": "july", "sept": "september"}
_IRREGULAR |= dict.fromkeys(["setting", "settings"], "setting")
_IRREGULAR |= dict.fromkeys(["draganddrop", "dragndrop"], "drag")
_IRREGULAR |= dict.fromkeys(["lastname", "familyname", "surname", "lname"], "lastnam")
_IRREGULAR |= dict.fromkeys(["firstname", "givenname", "forename", "fname"], "firstnam")
_IRREGULAR |= dict.fromkeys(["zipcode", "postcode", "postalcode", "zip"], "postcod")


@lru_cache(maxsize=65_536)
def plain(text: str) -> tuple[str, ...]:
    """The words as spelled, in lower case and without accents."""
    text = text.casefold().replace("_", " ")
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(_WORD.findall(_COMPOUND.sub(lambda found: re.sub("[ -]", "", found[0]), text)))


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if account := _ACCOUNT_VERB.fullmatch(word):
        return _ACCOUNT_VERBS[account[1]]
    if word in _IRREGULAR or len(word) < 4 or not word.isalpha() or word == "news":
        return _IRREGULAR.get(word, word)
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            word = word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "slfz" else word
            break
    return word[:-1] if (len(word) > 3 and word[-1] == "e") or (len(word) > 5 and word.endswith("ll")) else word


@lru_cache(maxsize=65_536)
def english(text: str) -> tuple[str, ...]:
    """The plain words, in English where they can only be foreign."""
    return phrasebook.translate(plain(text))


@lru_cache(maxsize=65_536)
def is_foreign(text: str) -> bool:
    return english(text) != plain(text)


@lru_cache(maxsize=65_536)
def keys(text: str) -> tuple[str, ...]:
    return tuple(map(stem, english(text)))


def _keys_of(entry: phrasebook.Entry | None) -> frozenset[str]:
    return frozenset(" ".join(keys(sense)) for own in (entry.senses.values() if entry else ()) for sense in own)


def senses(word: str) -> frozenset[str]:
    """The keys of all that a foreign word or phrase can mean, in any language. A key of several words has spaces."""
    return _keys_of(phrasebook.entry(" ".join(plain(word))))


@lru_cache(maxsize=65_536)
def senses_in(text: str) -> frozenset[str]:
    """The same for every word of a text, if it is a foreign one."""
    entries = phrasebook.read(plain(text)) if is_foreign(text) else ()
    return frozenset().union(*(_keys_of(entry) for _, entry in entries))


@lru_cache(maxsize=65_536)
def key_set(words: str) -> frozenset[str]:
    return frozenset(keys(words))


def segments(text: str) -> list[str]:
    """The separate labels in a title, heading or row."""
    return [part.strip() for part in _SEPARATOR.split(text) if part.strip()]


def shorten(text: str, limit: int = 200) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


class Bag:
    """Some texts, searched for whole words and phrases. A phrase never matches across two texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = [text for text in texts if text]
        self._stems = " " + " | ".join(" ".join(keys(text)) for text in self.texts) + " "

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(self._stems.split()) - {"|"}

    @cached_property
    def senses(self) -> frozenset[str]:
        """What else the words of its foreign texts can mean."""
        return frozenset().union(*map(senses_in, self.texts))

    def has(self, phrase: tuple[str, ...]) -> bool:
        return bool(phrase) and f" {' '.join(phrase)} " in self._stems
