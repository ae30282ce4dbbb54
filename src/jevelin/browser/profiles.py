"""Named profiles, which keep their logins from one run to the next."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from jevelin.core.errors import BrowserError
from jevelin.owner_only import make_folder, restrict


@contextlib.contextmanager
def held_profile(home: Path, name: str) -> Iterator[Path]:
    import filelock

    folder = home / "profiles" / name
    make_folder(folder)
    restrict(folder)
    lock = filelock.FileLock(folder / "jevelin.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise BrowserError(
            f'The profile "{name}" is in use.', "Let the other run end, or use another --profile."
        ) from None
    try:
        # We hold the only claim, so any lock of the browser's own was left by one that died.
        (folder / "SingletonLock").unlink(missing_ok=True)
        yield folder
    finally:
        # The browser notes each tab's forms there, card numbers included, for a restore that we never ask for.
        for notes in folder.glob("Default/Sessions*"):
            shutil.rmtree(notes, ignore_errors=True)
        lock.release()
