"""The tagged goals: read from their files, varied, and aligned with the terms that the product cuts a goal into."""

import random
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from jevelin.core.goals.terms import Role, Sort, Term, read_terms

FOLDER = Path(__file__).parent / "data" / "goals"
ROLES = "".join(Role)
_PIECE = re.compile(rf"<([a-z]+(?::[\w -]+)?)> ?|\[([{ROLES[1:]}]) ([^\]]+)\]|((?:(?!<[a-z][\w: -]*>)[^\[])+)")
_QUOTED = re.compile(r"""^(["'“‘«`]) ?(.*?) ?["'”’»`]$""")
_LITERAL = "nxque"
_JOINERS = {"en": [", then ", " and then ", ". Then ", ". After that, ", "; ", " and "], "es": [" y luego "]}
_JOINERS |= {"pt": [" e depois "], "fr": [" puis "]}


@dataclass(frozen=True)
class Piece:
    text: str
    role: str = "-"
    act: str = ""
    """Set on an empty piece that begins a task."""


@dataclass(frozen=True)
class Example:
    language: str
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % 12 == 0


@dataclass
class Labelled:
    terms: list[Term]
    roles: list[str]
    opens_phrase: list[bool]
    tasks: list[tuple[int, int, str]]
    """Each task's first term, the term after its last, and its act."""


def examples() -> list[Example]:
    return [
        Example(file.name[:2], tuple(Piece(m[3] or m[4] or "", m[2] or "-", m[1] or "") for m in _PIECE.finditer(line)))
        for file in sorted(FOLDER.glob("*.txt"))
        for line in file.read_text(encoding="utf-8").splitlines()
        if line.startswith("<")
    ]


def labelled(example: Example) -> Labelled:
    owners = [at for at, piece in enumerate(example.pieces) for _ in piece.text]
    terms = read_terms(example.text)
    # A term that spans pieces, such as a date after its preposition, goes with the last one that is marked.
    spans = [[owners[at] for at in range(term.start, term.end)] for term in terms]
    own = [max(span, key=lambda at: (example.pieces[at].role != "-", at)) for span in spans]
    acts = [(at, piece.act) for at, piece in enumerate(example.pieces) if piece.act]
    starts = {next((i for i, owner in enumerate(own) if owner > at), len(terms)): act for at, act in acts}
    # Whether "and then" ends one task or begins the next is no part of the lesson.
    edges = [0, *(_after_joiners(terms, start) for start in list(starts)[1:]), len(terms)]
    tasks = [(a, b, act) for a, b, act in zip(edges, edges[1:], starts.values(), strict=False) if a < b]
    roles = [example.pieces[at].role for at in own]
    return Labelled(terms, roles, [at == 0 or own[at] != own[at - 1] for at in range(len(terms))], tasks)


def _after_joiners(terms: list[Term], start: int) -> int:
    while start < len(terms) - 1 and (terms[start].sort is Sort.MARK or terms[start].lower in ("and", "then", "but")):
        start += 1
    return start


def _shape(piece: Piece) -> str:
    """Phrases of one shape can stand in for each other."""
    bare = _QUOTED.sub(r"\2", piece.text)
    return "special" if re.search(r"[\d@/]", bare) else "long" if len(bare.split()) > 4 else "short"


class Variety:
    """New goals from old: other names and nouns, other habits of case and quoting, and several goals in one."""

    def __init__(self, sources: list[Example], phrases: dict[str, list[str]], seed: int) -> None:
        """`phrases` has further English phrases for some roles."""
        self._random, self._by_language = random.Random(seed), defaultdict(list)
        self._pools: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for example in sources:
            self._by_language[example.language].append(example)
            for piece in example.pieces:
                self._pools[example.language, piece.role, _shape(piece)].append(_QUOTED.sub(r"\2", piece.text))
        for role, more in phrases.items():
            self._pools["en", role, "short"] += more

    def of(self, example: Example) -> Example:
        chance, pieces = self._random.random, example.pieces
        if chance() < 0.1:
            other = self._random.choice(self._by_language[example.language]).pieces
            joiner = Piece(self._random.choice(_JOINERS[example.language]))
            first = replace(other[1], text=other[1].text[:1].lower() + other[1].text[1:])
            if first.role == "v" and pieces[-1].text.strip() != "?":
                pieces = (*pieces[:-1], replace(pieces[-1], text=pieces[-1].text.rstrip(".")), joiner, other[0], first)
                pieces += other[2:]
        quoting = self._random.choices(["same", "none", "all"], [0.65, 0.22, 0.13])[0]
        pieces = tuple(self._other(piece, example.language, quoting) for piece in pieces)
        if chance() < 0.22:
            pieces = tuple(replace(piece, text=piece.text.lower()) for piece in pieces)
        elif chance() < 0.3:
            pieces = (pieces[0], replace(pieces[1], text=pieces[1].text[:1].upper() + pieces[1].text[1:]), *pieces[2:])
        return Example(example.language, pieces)

    def _other(self, piece: Piece, language: str, quoting: str) -> Piece:
        if piece.role in "-vsp":
            return piece
        chance, literal = self._random.random, piece.role in _LITERAL
        text, quoted = _QUOTED.sub(r"\2", piece.text), bool(_QUOTED.match(piece.text))
        if _shape(piece) != "special" and chance() < (0.55 if literal else 0.25):
            role = self._random.choice("nx") if piece.role in "nxq" and chance() < 0.5 else piece.role
            source = "en" if literal and chance() < 0.4 else language
            text = self._random.choice(self._pools[source, role, _shape(piece)] or [text])
        if chance() < 0.12:
            text = text[:1].upper() + text[1:] if chance() < 0.6 else text.title()
        unreadable_bare = re.search(r"[.!?;:,]", text) and _shape(piece) != "special"
        if (quoting == "all" and piece.role in "nxqoe") or (quoted and (quoting == "same" or unreadable_bare)):
            text = '"' + text.replace('"', "") + '"'
        return replace(piece, text=text)
