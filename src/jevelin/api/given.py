"""The values, secrets and files that a caller gives."""

import math
import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from jevelin.api.checks import QUERY_LIMIT, checked_text
from jevelin.api.settings import environment
from jevelin.core.errors import UsageError
from jevelin.core.secrecy.values import (
    BLANK,
    MOST_VALUES,
    SECRET_LIMIT,
    VALUE_LIMIT,
    Value,
    is_secret_name,
)

_PATH = re.compile(r"""\"[^"]+\.\w+"|'[^']+\.\w+'|\S+\.\w+(?=[.,;)]?(?:\s|$))""")

Secrets = Mapping[str, str] | Iterable[str]
"""Secrets by name, or the names of the environment variables that hold them."""


@dataclass
class Given:
    values: list[Value]
    variables: list[str]
    """The environment variables that the secrets among them came from."""

    @property
    def plain(self) -> list[Value]:
        return [value for value in self.values if not value.secret]

    @property
    def secrets(self) -> list[Value]:
        return [value for value in self.values if value.secret]


def existing_file(text: str) -> str:
    """The whole path of the file that the text names, if there is one."""
    path = os.path.expanduser(text)
    return os.path.abspath(path) if os.path.isfile(path) and "\n" not in text else ""


def lift_files(goal: str) -> tuple[str, list[Value]]:
    """Moves the files that a goal says to upload into values, leaving their names."""
    files: list[Value] = []

    def lift(found: re.Match[str]) -> str:
        if not (path := existing_file(found[0].strip("\"'"))):
            return found[0]
        files.append(Value(f"file {len(files) + 1}" if files else "file", path, file=path))
        return f'"{os.path.basename(path)}"'

    return (_PATH.sub(lift, goal) if re.search(r"(?i)\b(upload|attach|import)", goal) else goal), files


def texts_of(values: Mapping[str, object]) -> dict[str, str]:
    """Without None and NaN, which stand for an empty cell and must never be typed as words."""
    if not isinstance(values, Mapping):
        raise UsageError("The values have no names.", 'Give them as in {"name": "Ada"}.')
    texts = {}
    for name, given in values.items():
        if isinstance(given, Collection) and not isinstance(given, str):
            raise UsageError(f'The value "{name}" is not text.', f"Give a string, not {type(given).__name__}.")
        if not (given is None or (isinstance(given, float) and math.isnan(given))):
            texts[name] = str(given)
    return texts


def read_given(values: Mapping[str, object] | None, secrets: Secrets) -> Given:
    found, names = {}, [secrets] if isinstance(secrets, str) else list(secrets or ())
    texts = texts_of(values or {})
    if (count := len(texts) + len(names)) > MOST_VALUES:
        raise UsageError(f"There are {count:,} values, and the limit is {MOST_VALUES:,}.", "Give only those it needs.")
    for name, given in texts.items():
        if not (name := checked_text(name, "A value's name", QUERY_LIMIT).strip()):
            raise UsageError("A value has no name.", "Give it as NAME=VALUE.")
        if given == BLANK:
            raise UsageError(f'The value "{name}" has not been filled in.', f"Put your text in place of {BLANK}")
        secret_name = is_secret_name(name)
        text = checked_text(given, f'The value "{name}"', SECRET_LIMIT if secret_name else VALUE_LIMIT)
        found[name] = Value(name, text, secret_name, "" if secret_name else existing_file(text))
    source = texts_of(secrets) if isinstance(secrets, Mapping) else environment() if names else {}
    for name in names:
        # `--value pin=… --secret pin` marks a given value as secret.
        if not (secret := source.get(name) or (found[name].text if name in found else "")):
            raise _unset(name)
        found[name] = Value(name, checked_text(secret, f'The secret "{name}"', SECRET_LIMIT), secret=True)
    variables = [] if isinstance(secrets, Mapping) else [name for name in names if source.get(name)]
    return Given(list(found.values()), variables)


def secrets_named(names: list[str], values: Mapping[str, object] | None = None) -> dict[str, str]:
    """What these environment variables hold or, failing that, the values of those names."""
    return {value.name: value.text for value in read_given(values, names).secrets if value.name in names}


def _unset(name: str) -> UsageError:
    # The name is not repeated unless it looks like one: people pass the secret itself here by mistake.
    is_a_name = re.fullmatch(r"[A-Z_]+", name) or (re.fullmatch(r"[a-z_]+", name) and is_secret_name(name))
    which = name if is_a_name else "named as a secret"
    return UsageError(f"The environment variable {which} is not set.", "Set it to the secret, and give only its name.")
