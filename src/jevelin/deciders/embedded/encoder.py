"""The encoder, which reads goals and compares wordings. `training/encoder.py` makes its files."""

import asyncio
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from jevelin.core.errors import ModelError
from jevelin.deciders.embedded.encoding import Encoding, Job
from jevelin.deciders.embedded.loading import FOLDER, Model, model_in, preload


class Encoder(Encoding):
    def __init__(self, folder: Path = FOLDER) -> None:
        super().__init__()
        self._folder = folder

    def warm(self) -> None:
        preload(self._folder)

    @cached_property
    def _model(self) -> Model:
        try:
            return model_in(self._folder)
        except Exception as error:  # The tokenizer has no exception class of its own.
            advice = "Install jevelin again." if self._folder == FOLDER else "Unset JEVELIN_MODEL_DIR."
            raise ModelError(f"The encoder in {self._folder} cannot be loaded: {error}", advice) from error

    async def _cut(self, texts: list[str]) -> list[list[int]]:
        return await asyncio.to_thread(lambda: list(map(self._model[0], texts)))

    async def _run(self, jobs: list[Job]) -> list[Sequence[float]]:
        return await asyncio.to_thread(lambda: [self._model[1].run(*job) for job in jobs])


@cache
def shared_encoder(folder: str) -> Encoder:
    """Agents in one process share the model and its cache of vectors."""
    return Encoder(Path(folder).expanduser() if folder else FOLDER)
