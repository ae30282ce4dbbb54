"""The encoder, which reads goals and compares wordings. `training/encoder.py` makes its files."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from operator import mul
from pathlib import Path

from jevelin.core.errors import ModelError
from jevelin.core.goal_reading.looks import WORD_PIECES, pieces_of
from jevelin.core.goal_reading.tags import OUTPUTS
from jevelin.deciders.embedded.runtime import FOLDER, Session, preload, session_of

TOKENIZER = "tokenizer.json"
_WIDTH, _SCORES = 384, sum(OUTPUTS)
_TEXT_PIECES, _WORDS_AT_ONCE = 46, 100
_CACHED_TEXTS = 10_000


class Encoder:
    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder
        self._vector = lru_cache(_CACHED_TEXTS)(self._encode)

    def warm(self) -> None:
        preload(self._folder)

    @cached_property
    def _model(self) -> tuple[Callable[[str], list[int]], Session]:
        from tokenizers import Tokenizer

        try:
            editable = Tokenizer.from_file(str(self._folder / TOKENIZER))
            editable.padding, editable.truncation = None, None
            tokenizer = editable.compile()
            return lambda text: tokenizer.encode(text[:300]).ids[1:-1], session_of(self._folder)
        except Exception as error:  # The tokenizer has no exception class of its own.
            advice = "Install jevelin again." if self._folder == FOLDER else "Unset JEVELIN_MODEL_DIR."
            raise ModelError(f"The encoder in {self._folder} cannot be loaded: {error}", advice) from error

    def _encode(self, text: str) -> Sequence[float]:
        """One text at a time: no padding to pay for, and a text's vector never depends on its batch."""
        cut, session = self._model
        ids, looks, _ = pieces_of([(text, 0)], lambda whole: cut(whole)[:_TEXT_PIECES])
        return session.run({"ids": ids, "looks": looks}, "vector", _WIDTH)

    def _compare(self, text: str, others: Sequence[str]) -> list[float]:
        return [sum(map(mul, self._vector(text), self._vector(other))) for other in others]

    def _tag(self, words: Sequence[tuple[str, int]]) -> list[list[float]]:
        cut, session = self._model
        found = []
        for start in range(0, len(words), _WORDS_AT_ONCE):
            ids, looks, firsts = pieces_of(words[start : start + _WORDS_AT_ONCE], lambda word: cut(word)[:WORD_PIECES])
            scores = session.run({"ids": ids, "looks": looks}, "scores", len(ids) * _SCORES)
            found += [list(scores[at * _SCORES : (at + 1) * _SCORES]) for at in firsts]
        return found

    async def tag(self, words: Sequence[tuple[str, int]]) -> list[list[float]]:
        return await asyncio.to_thread(self._tag, words)

    async def similarities(self, text: str, others: Sequence[str]) -> list[float]:
        return await asyncio.to_thread(self._compare, text, others) if others else []


@cache
def shared_encoder(folder: str) -> Encoder:
    """Agents in one process share the model and its cache of vectors."""
    return Encoder(Path(folder).expanduser() if folder else FOLDER)
