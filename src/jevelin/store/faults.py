"""What can go wrong with the database, each with its own next step."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from jevelin.core.errors import StoreError

_ELSEWHERE = "or set JEVELIN_HOME to another folder."
_DAMAGED = "is damaged", "Move it away, with its -wal and -shm files, to start a new history. Flows and logins stay."
_BY_CODE = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,  # Our statements are fixed, so it is a table or its JSON that is wrong.
    sqlite3.SQLITE_FULL: ("cannot be written", f"Free some space on its disk, {_ELSEWHERE}"),
    sqlite3.SQLITE_BUSY: ("is held by another program", f"Close that program, {_ELSEWHERE}"),
}
_OTHER = "cannot be used", f"Check that its disk has space and that you may write there, {_ELSEWHERE}"


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if "decode to UTF-8" in str(error):  # Its text quotes the record.
            raise damaged(path) from None
        what, advice = _BY_CODE.get(code, _OTHER)
        raise StoreError(f"{path} {what}: {error}.", advice) from error


@contextlib.contextmanager
def decoding(path: Path) -> Iterator[None]:
    """SQLite checks its own structure, and not what a record holds."""
    with explained(path):
        try:
            yield
        except (ValueError, TypeError):
            raise damaged(path) from None


def damaged(path: Path) -> StoreError:
    return StoreError(f"{path} {_DAMAGED[0]}: a record cannot be read.", _DAMAGED[1])
