"""Removes what a home folder's browsers have left."""

import shutil
from pathlib import Path

from jevelin.browser.leftovers import stop_all as stop_browsers

__all__ = ["remove_profiles", "stop_browsers"]


def remove_profiles(home: Path) -> list[str]:
    """Gives their names. A link to a profile elsewhere is removed, and what it points to is not."""
    folders = sorted(folder for folder in home.glob("profiles/*") if folder.is_dir())
    for folder in folders:
        if folder.is_symlink():
            folder.unlink()
        else:
            shutil.rmtree(folder)
    return [folder.name for folder in folders]
