"""Flows as TOML files, which can be read, edited and kept in git."""

import contextlib
import os
import re
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any

import msgspec

from jevelin.core.errors import StoreError, UsageError
from jevelin.core.flows.model import VERSION, Flow
from jevelin.core.flows.route import templates_of
from jevelin.core.flows.template import key_of, names_in
from jevelin.core.steps.actions import Operation
from jevelin.owner_only import make_file

SUFFIX = ".toml"
_SIZE_LIMIT = 5_000_000
_NEEDS_NO_TARGET = frozenset(
    {
        Operation.OPEN,
        Operation.BACK,
        Operation.RELOAD,
        Operation.WAIT,
        Operation.PRESS,
        Operation.SCROLL,
        Operation.SEEK,
    }
)


def _brief(data: Any) -> Any:
    """Without what is at its default."""
    if not is_dataclass(data):
        return [_brief(item) for item in data] if isinstance(data, list) else data
    defaults = {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(data)}
    return {name: _brief(getattr(data, name)) for name in defaults if getattr(data, name) != defaults[name]}


def flow_text(flow: Flow) -> str:
    import tomli_w

    data = msgspec.to_builtins(_brief(flow))
    # One table a step, however short, so that a change to a step is a change to its own lines.
    tables = [tomli_w.dumps({"steps": step}).replace("[steps]", "[[steps]]", 1) for step in data.pop("steps", [])]
    return "\n".join([tomli_w.dumps(data), *tables])


def _unknown_keys(written: Any, read: Any) -> list[str]:
    if isinstance(read, list):
        return [key for pair in zip(written, read, strict=True) for key in _unknown_keys(*pair)]
    if not is_dataclass(read):
        return []
    known = {field.name for field in fields(read)}
    inner = [key for name in written.keys() & known for key in _unknown_keys(written[name], getattr(read, name))]
    return sorted(written.keys() - known) + inner


def _checked(written: dict[str, Any]) -> Flow:
    if not isinstance(version := written.get("version"), int):
        raise ValueError("it has no version")
    if version != VERSION:
        raise ValueError(f"its version is {version}, and this jevelin reads version {VERSION}")
    flow = msgspec.convert(written, Flow)
    if unknown := _unknown_keys(written, flow):
        raise ValueError(f'a flow has no key "{unknown[0]}"')
    flow.parameters = {key_of(name): text for name, text in flow.parameters.items()}
    flow.values = [key_of(name) for name in flow.values]
    texts = [
        *(f"{{{name}}}" for name in flow.values),
        flow.goal,
        flow.url,
        flow.ends_with,
        flow.ends_without,
        *flow.answers,
    ]
    texts += [text for move in flow.steps for text in templates_of(move)]
    if undeclared := [name for text in texts for name in names_in(text) if name not in flow.parameters]:
        raise ValueError(f"{{{undeclared[0]}}} is not among its parameters")
    for number, move in enumerate(flow.steps, 1):
        if not (move.target or move.do in _NEEDS_NO_TARGET):
            raise ValueError(f"step {number} has no target")
    return flow


def read_flow(path: Path) -> Flow:
    try:
        if path.stat().st_size > _SIZE_LIMIT:
            raise ValueError(f"it is larger than {_SIZE_LIMIT:,} bytes")
        return _checked(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except RecursionError:
        raise UsageError(f"{path} is nested too deeply to be a flow.", "Save the flow again.") from None
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8 text.", "Save it as UTF-8.") from None
    except (OSError, ValueError, msgspec.ValidationError) as error:
        fault = str(error).replace("`$.", "`")
        raise UsageError(f"{path} cannot be read as a flow: {fault}.", "Correct it, or save the flow again.") from None


def write_flow(flow: Flow, path: Path) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        make_file(draft).write_text(flow_text(flow), encoding="utf-8", newline="\n")
        draft.replace(path)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise StoreError(f"{path} cannot be written: {error.strerror}.", "Check the folder and the disk.") from error


class FlowShelf:
    """The flows that go by a name."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "flows"

    def path_of(self, name: str) -> Path:
        if not re.fullmatch(r"\w[\w.-]{0,63}", name):
            raise UsageError("That cannot name a flow.", "Use at most 64 letters, digits, dots and dashes.")
        return self._folder / f"{name}{SUFFIX}"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob(f"[!.]*{SUFFIX}"))
