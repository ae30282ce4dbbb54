"""Makes the folders and files that hold what jevelin stores, so that only their owner can read them."""

import contextlib
from pathlib import Path


def restrict(path: Path) -> None:
    """A file that is someone else's, or on a disk that has no modes, stays as it is."""
    with contextlib.suppress(OSError):
        if (path.is_file() or path.is_dir()) and (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def make_folder(path: Path) -> None:
    """Any that exists already is left as it is: it may be the user's, and hold other things."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)


def make_file(path: Path) -> Path:
    """With its folder. Whatever is then written to it keeps the mode."""
    make_folder(path.parent)
    path.touch(mode=0o600)
    restrict(path)
    return path
