"""Looks foreign words and phrases up in the table that training/glossary.py builds.

A line holds a spelling, the English that it stands for anywhere, and its senses in each language. The second is blank
where an English page could mean something else by the spelling ("pain", "Rosa"). Lines are sorted and are searched
where they lie, so loading is one read.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("phrasebook.tsv")
LANGUAGES = ("es", "pt", "fr", "de", "it")
LONGEST = 6
"""Words in a phrase."""
OPENS = ">"
"""Marks the sense that a word has where it begins a clause."""


class Entry(NamedTuple):
    anywhere: tuple[str, ...]
    senses: dict[str, list[str]]
    """By language, the main one first."""


@cache
def _lines() -> list[bytes]:
    return TABLE.read_bytes().splitlines()


def _line_from(beginning: str) -> str:
    lines, wanted = _lines(), beginning.encode(errors="replace")
    at = bisect_left(lines, wanted)
    return lines[at].decode() if at < len(lines) and lines[at].startswith(wanted) else ""


@lru_cache(maxsize=65_536)
def entry(spelling: str) -> Entry | None:
    if not (line := _line_from(f"{spelling}\t")):
        return None
    _, anywhere, *columns = line.split("\t")
    senses = {language: column.split(",") for language, column in zip(LANGUAGES, columns, strict=False) if column}
    return Entry(tuple(anywhere.split()), senses)


@lru_cache(maxsize=65_536)
def _goes_on(spelling: str) -> bool:
    return bool(_line_from(f"{spelling} "))


def _is_translated(word: str) -> bool:
    return bool((found := entry(word)) and found.anywhere)


@lru_cache(maxsize=65_536)
def _may_translate(word: str) -> bool:
    return bool(_line_from(word)) and (_goes_on(word) or _is_translated(word))


def read(words: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Entry | None]]:
    """Plain words, each with its entry. Those of a phrase that can only be foreign come together."""
    start = 0
    while start < len(words):
        end = start + 1
        while end < len(words) and _goes_on(" ".join(words[start:end])):
            end += 1
        while not ((found := entry(" ".join(words[start:end]))) and found.anywhere) and end > start + 1:
            end -= 1
        yield words[start:end], found
        start = end


def translate(words: tuple[str, ...]) -> tuple[str, ...]:
    """Plain words, with English in place of those that can only be foreign."""
    if not any(map(_may_translate, words)):
        return words
    # "a", "no" and "date" begin phrases, but seldom with the next word of an English text.
    pairs = zip(words, (*words[1:], ""), strict=True)
    if not any(_is_translated(a) or _line_from(f"{a} {b}") for a, b in pairs if _may_translate(a)):
        return words
    return tuple(word for said, found in read(words) for word in (found and found.anywhere) or said)
