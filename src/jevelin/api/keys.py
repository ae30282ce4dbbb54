"""Providers' keys: from the environment, then `.env`, then the system keyring.

The keyring is slow to load and may prompt, so it is opened only for a key that a file in the home folder says it has.
"""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType

from jevelin.api.settings import environment, load_settings
from jevelin.core.errors import StoreError, UsageError
from jevelin.deciders.jev.providers import CUSTOM, OPENROUTER, TYPESAFE
from jevelin.owner_only import make_file

VARIABLES = {p.name: p.variable for p in (TYPESAFE, OPENROUTER, CUSTOM)} | {"writer": "JEVELIN_WRITER_KEY"}
_SERVICE = "jevelin"


def store_key(name: str, key: str) -> None:
    """Puts a key in the system keyring. `name` is typesafe, openrouter, custom or writer."""
    note = _note(load_settings().home, name)
    if not (key := _checked(key, "The key")):
        raise UsageError("The key is empty.", "Paste it at the prompt, or pipe it in.")
    with _keyring(name) as keyring:
        keyring.set_password(_SERVICE, name, key)
        make_file(note)


def remove_key(name: str) -> None:
    if (note := _note(load_settings().home, name)).exists():
        with _keyring(name) as keyring:
            note.unlink()
            if keyring.get_password(_SERVICE, name) is not None:
                keyring.delete_password(_SERVICE, name)


def key_sources() -> dict[str, str | None]:
    """Where each key comes from: its variable's name, or `keyring`. Never the key."""
    home, variables = load_settings().home, environment()
    return {name: key_source(name, home, variables) for name in VARIABLES}


def key_source(name: str, home: str, variables: Mapping[str, str]) -> str | None:
    if variables.get(VARIABLES[name], "").strip():
        return VARIABLES[name]
    return "keyring" if _note(home, name).exists() else None


def find_key(name: str, home: str, variables: Mapping[str, str]) -> str:
    source = key_source(name, home, variables)
    if source != "keyring":
        return _checked(variables[source], source) if source else ""
    with _keyring(name) as keyring:
        return str(keyring.get_password(_SERVICE, name) or "")


def _checked(key: str, what: str) -> str:
    if not re.fullmatch("[!-~]*", key.strip()):
        raise UsageError(f"{what} holds a space or a character that no key has.", "Copy the key again.")
    return key.strip()


def _note(home: str, name: str) -> Path:
    if name not in VARIABLES:  # It is not repeated, as it may be the key.
        raise UsageError("There is no key of that name.", f"The names are: {', '.join(VARIABLES)}.")
    return Path(home, "keys", name)


@contextlib.contextmanager
def _keyring(name: str) -> Iterator[ModuleType]:
    import keyring

    try:
        yield keyring
    except Exception as error:  # Each backend has failures of its own.
        advice = f"Unlock or install one, or set {VARIABLES[name]} in the environment or in .env."
        raise StoreError(f"The system keyring cannot be used ({type(error).__name__}).", advice) from None
