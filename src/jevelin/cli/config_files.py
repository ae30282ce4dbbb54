"""Sets some keys of one table in another program's JSON, TOML or YAML file, and keeps all else, comments included."""

import io
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from jevelin.api import UsageError
from jevelin.cli import jsonc

Wanted = Callable[[Mapping[str, Any]], dict[str, Any]]
"""From the table as it is, the keys that it should have."""


def _differing(document: Any, path: Sequence[str], wanted: Wanted) -> dict[str, Any]:
    for key in [*path, None]:
        document = {} if document is None else document
        if not isinstance(document, Mapping):
            raise ValueError(f"{'.'.join(path)} is not where a table can be")
        document = document.get(key) if key else document
    return {key: value for key, value in wanted(document).items() if document.get(key) != value}


def _update(document: Any, path: Sequence[str], changes: dict[str, Any]) -> None:
    if document.get(path[0]) is None:
        document[path[0]] = {path[1]: changes} if path[1:] else changes
    elif path[1:]:
        _update(document[path[0]], path[1:], changes)
    else:
        document[path[0]].update(changes)


def _in_json(text: str, path: Sequence[str], wanted: Wanted) -> str:
    # Each new key goes in first.
    for key, value in reversed(_differing(jsonc.loads(text), path, wanted).items()):
        text = jsonc.with_value(text, [*path, key], value)
    return text


def _in_toml(text: str, path: Sequence[str], wanted: Wanted) -> str:
    import tomlkit

    document = tomlkit.parse(text)
    if not (changes := _differing(document, path, wanted)):
        return text
    _update(document, path, changes)
    return tomlkit.dumps(document)


def _in_yaml(text: str, path: Sequence[str], wanted: Wanted) -> str:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.util import load_yaml_guess_indent

    yaml, out = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 1 << 20
    yaml.representer.add_representer(type(None), _null_as_in(text))
    try:
        document, indent, offset = load_yaml_guess_indent(text, yaml=yaml)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)  # Its message quotes the file, which may hold keys.
        raise ValueError(f"it is not valid YAML{f' at line {mark.line + 1}' if mark else ''}") from None
    if not (changes := _differing(document, path, wanted)):
        return text
    yaml.indent(mapping=2, sequence=indent or 4, offset=2 if offset is None else offset)
    if document is None or (document and path[0] not in document and not document.fa.flow_style()):
        yaml.dump({path[0]: {path[1]: changes}}, out)
        return text + "\n" * (text[-1:] not in ("", "\n")) + out.getvalue()
    _update(document, path, changes)
    yaml.dump(document, out)
    return out.getvalue()


def _null_as_in(text: str) -> Callable[[Any, None], Any]:
    spelling = "null" if ": null" in text else ""
    return lambda representer, _: representer.represent_scalar("tag:yaml.org,2002:null", spelling)


def _replace(file: Path, content: bytes) -> None:
    """In one step, since the client may be reading it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, prefix=file.name, delete=False) as new:
        new.write(content)
    if file.exists():
        shutil.copymode(file, new.name)
    os.replace(new.name, file)


def set_keys(file: Path, path: Sequence[str], wanted: Wanted) -> bool:
    """False if the file needed no change."""
    edit = {".toml": _in_toml, ".yaml": _in_yaml}.get(file.suffix, _in_json)
    try:
        stored = file.read_bytes().decode() if file.exists() else ""
        before = stored.removeprefix("\ufeff").replace("\r\n", "\n")
        if (after := edit(before, path, wanted)) == before:
            return False
        if edit(after, path, wanted) != after:
            raise ValueError("its layout is one that cannot be added to safely")
        after = "\ufeff" * stored.startswith("\ufeff") + after.replace("\n", "\r\n" if "\r\n" in stored else "\n")
        _replace(file.resolve(), after.encode())
    except (OSError, ValueError) as error:
        advice = "Correct the file, or add the entry that `--print` shows by hand."
        raise UsageError(f"{file} was left as it is: {str(error).rstrip('.')}.", advice) from None
    return True
