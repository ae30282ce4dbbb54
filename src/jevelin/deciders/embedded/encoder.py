"""The sentence encoder: fetched on first use, loaded only when words alone do not decide."""

import asyncio
import hashlib
import shutil
import sys
import tempfile
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from jevelin.core.errors import ModelError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MODEL, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
CHECKSUMS = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_TOKENS = 48
_CACHED_TEXTS = 20_000


def _download(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    print(f"jevelin: fetching the encoder {REPOSITORY} (23 MB, once)", file=sys.stderr)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        for name, checksum in CHECKSUMS.items():
            file = Path(hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=scratch))
            if hashlib.sha256(file.read_bytes()).hexdigest() != checksum:
                raise ValueError(f"{name} has the wrong checksum")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, folder / name)


class Encoder:
    def __init__(self, folder: str = "") -> None:
        self._own_folder = not folder
        self._folder = (
            Path(folder).expanduser() if folder else platformdirs.user_cache_path("jevelin") / "models" / REVISION
        )
        self._lock = threading.Lock()
        self._model: tuple[Any, Any] | None = None
        self._vectors: dict[str, Any] = {}

    async def fetch(self) -> None:
        if not (absent := [name for name in CHECKSUMS if not (self._folder / name).is_file()]):
            return
        if not self._own_folder:
            raise ModelError(
                f"{self._folder} has no {absent[0]}.", f"Copy it from {REPOSITORY}, or unset JEVELIN_MODEL_DIR."
            )
        try:
            await asyncio.to_thread(_download, self._folder)
        except Exception as error:  # The hub's client raises several families of its own.
            advice = f"Check the connection, or set JEVELIN_MODEL_DIR to a copy of {REPOSITORY}."
            raise ModelError(f"The encoder could not be fetched: {str(error).partition(chr(10))[0]}", advice) from error

    def _loaded(self) -> tuple[Any, Any]:
        with self._lock:
            if self._model is None:
                import onnxruntime
                from tokenizers import Tokenizer, Truncation

                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads, options.log_severity_level = 1, 3
                try:
                    editable = Tokenizer.from_file(str(self._folder / TOKENIZER))
                    editable.padding, editable.truncation = None, Truncation(max_length=_TOKENS)
                    tokenizer = editable.compile()
                    session = onnxruntime.InferenceSession(self._folder / MODEL, options, ["CPUExecutionProvider"])
                except Exception as error:  # Neither library has an exception class of its own.
                    raise ModelError(
                        f"The encoder in {self._folder} is damaged.", "Delete that folder and run again."
                    ) from error
                self._model = tokenizer, session
            return self._model

    def _compare(self, text: str, others: Sequence[str]) -> list[float]:
        import numpy as np

        tokenizer, session = self._loaded()
        if len(self._vectors) > _CACHED_TEXTS:
            self._vectors = {}
        vectors = self._vectors
        for new in {text, *others} - vectors.keys():
            # One at a time: no padding to pay for, and a text's vector never depends on its batch.
            ids = np.array([tokenizer.encode(new[:300]).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            mean = session.run(None, inputs)[0][0].mean(axis=0)
            vectors[new] = mean / np.linalg.norm(mean)
        return [float(vectors[text] @ vectors[other]) for other in others]

    async def similarities(self, text: str, others: Sequence[str]) -> list[float]:
        return await asyncio.to_thread(self._compare, text, others) if others else []


@cache
def shared_encoder(folder: str) -> Encoder:
    """Agents in one process share the model and its cache of vectors."""
    return Encoder(folder)
