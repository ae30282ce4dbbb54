"""Finds the secrets that a goal spells out in other languages, or after a field's foreign name."""

import re
from collections.abc import Iterator

from jevelin.core.language import glossary, lexicon, phrasebook
from jevelin.core.language.words import english, keys, plain
from jevelin.core.secrecy.values import is_secret_name

_PIECE = re.compile(
    r""""[^"]+"|“[^”]+”|«[^»]+»|`[^`]+`|'[^']+'(?!\w)|\d[\d -]{10,}\d(?![^\s.,;)])|\S+?(?=[.,;)]?(?:\s|$))"""
)
_WORD = re.compile(r"[^\W\d_]+")
_LINKS = frozenset("is to as in by for be will should must : =".split())
_AGES = frozenset("new old current".split())
_OWNER_LENGTH = 4
LIFTED = "\0"
"""Covers each placeholder, whose own words are not the user's."""
Found = tuple[str, int, int]
"""A secret's name in English, and where its text lies."""


class _Reader:
    def __init__(self, goal: str) -> None:
        self.goal = goal
        self.language = glossary.language_of(_WORD.findall(re.sub(r'"[^"]*"', "", goal)))

    def meaning(self, text: str) -> str:
        own = glossary.meanings(text, self.language) if _WORD.fullmatch(re.sub("[-'’ ]", "", text)) else []
        return own[0].lstrip(phrasebook.OPENS) if own else text.lower()

    def pieces(self, start: int) -> list[re.Match[str]]:
        """What follows, to the end of its clause. A colon may stand against the word before it."""
        start += len(self.goal[start:]) - len(self.goal[start:].lstrip(" :=\xa0\u202f"))
        found = []
        for piece in _PIECE.finditer(self.goal, start):
            found.append(piece)
            if self.goal[piece.end() : piece.end() + 1].strip() or len(found) > 2 * _OWNER_LENGTH:
                break
        return found

    def is_ordinary(self, text: str, introduced: bool) -> bool:
        """After "is" or a colon, any word but a function word is the secret. Elsewhere a known word is none."""
        word = text.removesuffix("?")
        if text.startswith(LIFTED) or text in "?!" or (is_secret_name(word) and word.isalpha() and not introduced):
            return True
        if not _WORD.fullmatch(re.sub("['’]", "", word)):
            return False
        first = glossary.in_english(word, self.language).partition(" ")[0] if self.language != "en" else word.lower()
        is_known = first != word.lower() or keys(word)[0] in lexicon.VERBS | lexicon.FILLER
        return first in lexicon.GLUE - {"hello"} or text.endswith("?") or (is_known and not introduced)

    def names(self) -> Iterator[tuple[str, int, int]]:
        """Each phrase that means a secret or signing in. English goals leave their English ones to other patterns."""
        words, at, secret = list(_WORD.finditer(self.goal)), 0, ""
        while at < len(words):
            for last in reversed(range(at, min(at + phrasebook.LONGEST, len(words)))):
                text = self.goal[words[at].start() : words[last].end()]
                if last == at or phrasebook.entry(" ".join(plain(text))):
                    break
            name = self.meaning(text) if glossary.meanings(text, self.language) else " ".join(english(text))
            name = "sign in" if f"{phrasebook.OPENS}sign in" in glossary.meanings(text, self.language) else name
            # "La contraseña actual es … y la nueva es …".
            stands_alone = last + 1 < len(words) and self.meaning(words[last + 1][0]) == "is"
            if secret and name in _AGES and (stands_alone or self.goal[words[last].end() :].lstrip()[:1] == ":"):
                name = f"{name} {secret}" if at and self.meaning(words[at - 1][0]) != secret else name
            secret = secret or name * is_secret_name(name)
            is_ours = self.language != "en" or english(text) != plain(text)
            if is_ours and (is_secret_name(name) or keys(name) == ("signin",)):
                yield name, words[at].start(), words[last].end()
            at = last + 1

    def after_its_name(self, name: str, start: int, end: int) -> Iterator[Found]:
        before = [self.meaning(word) for word in _WORD.findall(self.goal[:start])[-2:]]
        name = f"{before[-1]} {name}" if before and before[-1] in _AGES else name
        if (age := re.match(r" (\w+)\b(?=[ :=])", self.goal[end:])) and self.meaning(age[1]) in _AGES:
            name, end = f"{self.meaning(age[1])} {name}", end + age.end()
        pieces = self.pieces(end)
        if not pieces or not re.match(r"[\s:=]", self.goal[end:]):
            return
        said = [self.meaning(piece[0]) for piece in pieces]
        marked = bool(re.match(r"\s*[:=]", self.goal[end:]))
        at = 0
        if not marked and (said[0] in ("of", "from") or re.match(r"(?i)d['’]", said[0])):
            # Whose it is, or what it was: "de Ana a …", "de old123 a …".
            owner = range(1, min(_OWNER_LENGTH + 1, len(said)))
            link = next((n for n in owner if said[n] in _LINKS or pieces[n - 1][0].endswith(":")), None)
            odd = next((n for n in owner if re.search(r"[\d!#$%&*]", said[n]) and "@" not in said[n]), None)
            if link == 2 and said[2] != "is" and LIFTED not in said[1] and ("my" in before or odd == 1):
                yield f"old {name}", *pieces[1].span()
            if (at := link or (odd if odd != 1 else 0) or 0) == 0:
                return
            marked = True
        while at < len(said) - 1 and said[at] in _LINKS | {"now"}:
            at, marked = at + 1, True
        at += 2 * (said[at : at + 2] == ["and", "confirmation"] and len(said) > at + 2)
        introduced = marked or self.goal[:start].rstrip().endswith(",") or bool({"with", "and", "using"} & set(before))
        if not self.is_ordinary(pieces[at][0], introduced):
            yield name, *pieces[at].span()

    def after_the_account(self, end: int) -> Iterator[Found]:
        """ "Inicia sesión como ana / …", "entre com ana e …"."""
        lead = r"(?i) (?:como|con|com|comme|avec|en tant qu(?:e|['’])) ?(?P<account>[^\s/]+)"
        found = re.compile(lead + r"(?: ?/ ?| (?P<link>con|com|avec|y|e|et) )").match(self.goal, end)
        if not found or not (pieces := self.pieces(found.end())) or is_secret_name(self.meaning(found["account"])):
            return
        text, joined = pieces[0][0], self.meaning(found["link"] or "/") == "and"
        has_object = len(pieces) > 1 and self.meaning(pieces[1][0]) not in ("and", "then", "for", "to")
        is_a_command = joined and has_object and _WORD.fullmatch(text.replace("-", ""))
        begins_a_name = any(start == pieces[0].start() for _, start, _ in self.names()) and len(pieces) > 1
        if not (is_a_command or begins_a_name or self.is_ordinary(text, introduced=not joined)):
            yield "password", *pieces[0].span()


def foreign_secrets(goal: str) -> list[Found]:
    """In the order of the goal, and none within another."""
    reader, found = _Reader(goal), list[Found]()
    for name, start, end in reader.names():
        if not any(begins <= start < ends for _, begins, ends in found):
            signs_in = keys(name) == ("signin",)
            found += reader.after_the_account(end) if signs_in else reader.after_its_name(name, start, end)
    return list({start: (name, start, end) for name, start, end in sorted(found, key=lambda f: f[1])}.values())
