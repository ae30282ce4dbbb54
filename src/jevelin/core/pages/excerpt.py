"""The part of a page that bears on some words, for a reader who cannot take all of it."""

import math
from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, shorten
from jevelin.core.pages.page import CHROME, Control, Page
from jevelin.core.secrecy.secrets import Mask

_BACKGROUND = 0.3
_LINE_LENGTH = 600


def content_keys(text: str) -> frozenset[str]:
    return frozenset(lexicon.telling_keys(text))


def relevance(texts: Sequence[str], about: str, background: str = "") -> list[float]:
    """For each text, the words that it shares with `about` and `background`, rare words counting most."""
    weights = {
        kin: weight
        for words, weight in ((background, _BACKGROUND), (about, 1.0))
        for key in content_keys(words)
        for kin in lexicon.kin(key)
    }
    shared = [key_set(text).intersection(weights) for text in texts]
    spread = Counter(key for found in shared for key in found)
    return [sum(weights[key] / math.log2(1 + spread[key]) for key in sorted(found)) for found in shared]


def best_first(scores: Sequence[float]) -> list[int]:
    """Positions by score. Equal ones keep their order."""
    return sorted(range(len(scores)), key=lambda at: -scores[at])


def likely_controls(controls: Sequence[Control], about: str, background: str = "") -> list[Control]:
    named = relevance([f"{c.name} {c.hint}" for c in controls], about, background)
    placed = relevance([f"{c.row} {c.section}" for c in controls], about, background)
    scores = [
        name + 0.6 * place + 0.3 * (c.landmark == "dialog") - 0.02 * (c.landmark in CHROME) - 0.05 * c.hidden
        for c, name, place in zip(controls, named, placed, strict=True)
    ]
    return [controls[at] for at in best_first(scores)]


def bare_address(url: str) -> str:
    """Without the parts that carry credentials and session tokens."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()


def clip(text: str, limit: int, mask: Mask) -> str:
    """Masks before it cuts: half a secret would no longer be recognised."""
    return shorten(mask.hide(text), limit)


def excerpt(page: Page, about: str, length: int, mask: Mask, *, steady: bool = False) -> dict[str, str]:
    """The page in about `length` characters, without secrets. `steady` leaves out bare controls and what ticks."""
    lines = [line for line in page.lines if not (steady and (line.ticking or line.only_controls))]
    own = relevance([line.text for line in lines], about)
    scores = [
        # A label's value is often on the next line.
        max(own[at], 0.7 * own[at - 1] if at else 0)
        + 2 * (bool(line.tone) or line.landmark == "dialog" or line.level == 1)
        + 0.1 * (bool(line.level) or line.term)
        - 0.2 * (line.landmark in CHROME)
        for at, line in enumerate(lines)
    ]
    kept: dict[int, str] = {}
    for at in best_first(scores):
        if length <= 0:
            break
        kept[at] = clip(lines[at].text, max(min(length, _LINE_LENGTH), length // 4, 40), mask)
        length -= len(kept[at]) + 1
    return {
        "address": shorten(bare_address(mask.hide(page.url)), 200),
        "title": clip(page.title, 200, mask),
        "text": "\n".join(kept[at] for at in sorted(kept)),
    }
