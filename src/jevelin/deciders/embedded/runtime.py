"""Runs an ONNX model through ONNX Runtime's C interface.

Every run needs the encoder at once. The Python binding of the same library imports NumPy first, which takes longer than
many runs do, and holds the interpreter meanwhile. This way the model loads beside the rest of the start.
"""

import ctypes
import os
from array import array
from collections.abc import Mapping, Sequence
from ctypes import byref, c_char_p, c_int64, c_size_t, c_void_p
from importlib.util import find_spec
from pathlib import Path

# Places in `OrtApi`, a table that only ever grows at its end.
_FUNCTIONS = {
    "GetErrorMessage": 2,
    "CreateEnv": 3,
    "DisableTelemetryEvents": 6,
    "CreateSession": 7,
    "Run": 9,
    "CreateSessionOptions": 10,
    "SetIntraOpNumThreads": 24,
    "CreateTensorWithDataAsOrtValue": 49,
    "GetTensorMutableData": 51,
    "GetTensorShapeElementCount": 64,
    "GetTensorTypeAndShape": 65,
    "CreateCpuMemoryInfo": 69,
    "ReleaseValue": 96,
    "ReleaseTensorTypeAndShapeInfo": 99,
}
_API_VERSION, _ONLY_FATAL, _INT64 = 20, 4, 7
_Table = ctypes.POINTER(c_void_p)


def _library() -> ctypes.CDLL:
    package = find_spec("onnxruntime")
    folder = Path(package.origin or "" if package else "").with_name("capi")
    files = [file for name in ("libonnxruntime.*", "onnxruntime.dll") for file in folder.glob(name)]
    if not files:
        raise OSError(f"ONNX Runtime's library is not in {folder}")
    return ctypes.CDLL(str(files[0]))


class Session:
    """Raises `OSError` for whatever the library refuses. It lives as long as the process, and threads may share it."""

    def __init__(self, model: Path) -> None:
        # Otherwise the library reports to its makers, and leaves files behind for that.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        entry = _library().OrtGetApiBase
        entry.restype = _Table
        self._table = ctypes.CFUNCTYPE(_Table, ctypes.c_uint32)(entry()[0])(_API_VERSION)
        environment, options = self._make("CreateEnv", _ONLY_FATAL, b"jevelin"), self._make("CreateSessionOptions")
        self._call("DisableTelemetryEvents", environment)
        self._call("SetIntraOpNumThreads", options, 1)
        path = str(model) if os.name == "nt" else os.fsencode(model)  # Windows takes wide characters.
        self._session = self._make("CreateSession", environment, path, options)
        self._memory = self._make("CreateCpuMemoryInfo", 0, 0)

    def _call(self, name: str, *arguments: object) -> None:
        if status := ctypes.CFUNCTYPE(c_void_p)(self._table[_FUNCTIONS[name]])(*arguments):
            message = ctypes.CFUNCTYPE(c_char_p, c_void_p)(self._table[_FUNCTIONS["GetErrorMessage"]])(status)
            raise OSError(message.decode(errors="replace"))

    def _make(self, name: str, *arguments: object) -> c_void_p:
        self._call(name, *arguments, byref(made := c_void_p()))
        return made

    def _release(self, name: str, made: c_void_p) -> None:
        ctypes.CFUNCTYPE(None)(self._table[_FUNCTIONS[name]])(made)

    def run(self, rows: Mapping[str, Sequence[int]], output: str, size: int) -> Sequence[float]:
        """Each input is a batch of one row. `size` is how many numbers the output should then hold."""
        buffers = [(c_int64 * len(row))(*row) for row in rows.values()]
        shapes = [(c_size_t(ctypes.sizeof(row)), (c_int64 * 2)(1, len(row)), c_size_t(2), _INT64) for row in buffers]
        tensors = [
            self._make("CreateTensorWithDataAsOrtValue", self._memory, row, *shape)
            for row, shape in zip(buffers, shapes, strict=True)
        ]
        try:
            inputs = (
                (c_char_p * len(rows))(*map(str.encode, rows)),
                (c_void_p * len(rows))(*tensors),
                c_size_t(len(rows)),
            )
            tensors.append(
                self._make("Run", self._session, None, *inputs, byref(c_char_p(output.encode())), c_size_t(1))
            )
            self._call(
                "GetTensorShapeElementCount",
                shape := self._make("GetTensorTypeAndShape", tensors[-1]),
                byref(held := c_size_t()),
            )
            self._release("ReleaseTensorTypeAndShapeInfo", shape)
            if held.value != size:
                raise OSError(f"the model's {output} has {held.value} numbers, not {size}")
            return array("f", ctypes.string_at(self._make("GetTensorMutableData", tensors[-1]), 4 * size))
        finally:
            for tensor in tensors:
                self._release("ReleaseValue", tensor)
