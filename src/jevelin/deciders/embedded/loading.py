"""Loads the encoder's files once in a process. Both libraries let go of the interpreter while they work."""

import contextlib
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

from jevelin.deciders.embedded.runtime import Session

FOLDER = Path(__file__).with_name("model")
MODEL, TOKENIZER = "encoder.onnx", "tokenizer.json"
Model = tuple[Callable[[str], list[int]], Session]
"""What cuts a text into pieces, and what runs on them."""

_loading = threading.Lock()
_preloaded: set[Path] = set()


@cache
def _load(folder: Path) -> Model:
    from tokenizers import Tokenizer

    editable = Tokenizer.from_file(str(folder / TOKENIZER))
    editable.padding, editable.truncation = None, None
    tokenizer = editable.compile()
    return lambda text: tokenizer.encode(text).ids[1:-1], Session(folder / MODEL)


def model_in(folder: Path) -> Model:
    with _loading:
        return _load(folder)


def preload(folder: Path = FOLDER) -> None:
    def load() -> None:
        with contextlib.suppress(Exception):  # Its first use says what is wrong.
            model_in(folder)

    if folder not in _preloaded:
        _preloaded.add(folder)
        threading.Thread(target=load).start()
