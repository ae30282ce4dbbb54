"""What the encoder is told about each term. Training calls this too, so a change here needs new weights."""

from collections.abc import Callable, Sequence

from jevelin.core.goals.terms import SENTENCE_ENDS, Sort, Term

_CASES, _HABITS = ("lower", "upper", "title", "mixed"), ("first", "capitals", "none")
_LOOKS = ["", "further", *Sort, *(f"{case}:{habit}" for case in _CASES for habit in _HABITS)]
LOOKS = 2 * len(_LOOKS)
"""How many looks a word can have. Text that is not a goal has look 0."""
WORD_PIECES = 4
_FURTHER = _LOOKS.index("further")
_BEGINNING, _END, _UNKNOWN = 101, 102, 100
_QUOTED_WORDS = 3


def _case(text: str) -> str:
    return _CASES[[text.islower(), text.isupper(), text.istitle(), True].index(True)]


def _habits(terms: Sequence[Term]) -> list[str]:
    """What a capital would mean at each term. Where nothing has one, the lack of one says nothing."""
    capitals = any(not term.text.islower() for term in terms[1:] if term.sort is Sort.WORD)
    opens = (at == 0 or terms[at - 1].text in SENTENCE_ENDS for at in range(len(terms)))
    return ["first" if is_first else "capitals" if capitals else "none" for is_first in opens]


def words_of(terms: Sequence[Term]) -> list[tuple[str, int]]:
    """It knows only English in lower case, so: each term as such words, and how it really looks."""
    found = []
    for term, habit in zip(terms, _habits(terms), strict=True):
        look = f"{_case(term.text)}:{habit}" if term.sort in (Sort.WORD, Sort.GLUE) else term.sort
        if term.sort is Sort.QUOTE:
            text = '" ' + " ".join(term.text.split()[:_QUOTED_WORDS])
        else:
            text = term.sort if term.sort in (Sort.EMAIL, Sort.URL, Sort.SECRET) else term.lower.strip() or "."
        found.append((text + "'s" * term.owns, _LOOKS.index(look) + len(_LOOKS) * (term.gloss is not None)))
    return found


def pieces_of(
    words: Sequence[tuple[str, int]], cut: Callable[[str], list[int]]
) -> tuple[list[int], list[int], list[int]]:
    """The encoder's input: each piece's number and look, and where each word's first piece is."""
    ids, looks, firsts = [_BEGINNING], [0], []
    for text, look in words:
        pieces = cut(text) or [_UNKNOWN]
        firsts.append(len(ids))
        ids += pieces
        looks += [look, *[look and _FURTHER] * (len(pieces) - 1)]
    return [*ids, _END], [*looks, 0], firsts
