"""The `Meaning` port over any runtime: what the encoder is given, and what is made of its numbers."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from operator import mul

from jevelin.core.goal_reading.looks import WORD_PIECES, pieces_of
from jevelin.core.goal_reading.tags import OUTPUTS

_WIDTH, _SCORES = 384, sum(OUTPUTS)
_TEXT_PIECES, _WORDS_AT_ONCE, _CHARACTERS = 46, 100, 300
_CACHED_TEXTS = 10_000

Words = Sequence[tuple[str, int]]
Job = tuple[dict[str, list[int]], str, int]
"""The model's inputs by name, the output that is wanted, and how many numbers that should hold."""


class Encoding(ABC):
    def __init__(self) -> None:
        self._vectors: dict[str, Sequence[float]] = {}

    @abstractmethod
    async def _cut(self, texts: list[str]) -> list[list[int]]:
        """Each text's pieces, without the marks for its beginning and end."""

    @abstractmethod
    async def _run(self, jobs: list[Job]) -> list[Sequence[float]]:
        """One at a time: no padding to pay for, and a text's vector never depends on its batch."""

    async def _inputs(self, sentences: Sequence[Words], most: int) -> list[tuple[dict[str, list[int]], list[int]]]:
        texts = list({text for words in sentences for text, _ in words})
        pieces = dict(zip(texts, await self._cut([text[:_CHARACTERS] for text in texts]), strict=True))
        rows = (pieces_of(words, lambda text: pieces[text][:most]) for words in sentences)
        return [({"ids": ids, "looks": looks}, firsts) for ids, looks, firsts in rows]

    async def tag(self, words: Words) -> list[list[float]]:
        parts = [words[at : at + _WORDS_AT_ONCE] for at in range(0, len(words), _WORDS_AT_ONCE)]
        inputs = await self._inputs(parts, WORD_PIECES)
        outputs = await self._run([(rows, "scores", len(rows["ids"]) * _SCORES) for rows, _ in inputs])
        return [
            list(scores[at * _SCORES : (at + 1) * _SCORES])
            for (_, firsts), scores in zip(inputs, outputs, strict=True)
            for at in firsts
        ]

    async def similarities(self, text: str, others: Sequence[str]) -> list[float]:
        if len(self._vectors) > _CACHED_TEXTS:
            self._vectors = {}
        vectors = self._vectors
        if others and (new := [one for one in dict.fromkeys([text, *others]) if one not in vectors]):
            inputs = await self._inputs([[(one, 0)] for one in new], _TEXT_PIECES)
            outputs = await self._run([(rows, "vector", _WIDTH) for rows, _ in inputs])
            vectors.update((one, array("f", vector)) for one, vector in zip(new, outputs, strict=True))
        return [sum(map(mul, vectors[text], vectors[other])) for other in others]
