"""A note of each browser that a home folder has started, so that `clean` stops those and no others."""

import contextlib
import shutil
from pathlib import Path

from jevelin.owner_only import make_file

_EXIT_SECONDS = 5


def _noted(home: Path) -> dict[Path, Path]:
    """Scratch folders, by their note. A note names its folder twice, so a damaged one cannot point elsewhere."""
    found = {}
    for file in home.glob("browsers/jevelin-*"):
        with contextlib.suppress(OSError, ValueError):
            if (scratch := Path(file.read_text(encoding="utf-8"))).name == file.name:
                found[file] = scratch
    return found


def note(home: Path, scratch: str) -> None:
    """Also drops the notes of browsers that have gone."""
    with contextlib.suppress(OSError):  # The store reports a home that cannot be written.
        for file, earlier in _noted(home).items():
            if not earlier.exists():
                file.unlink(missing_ok=True)
        make_file(home / "browsers" / Path(scratch).name).write_text(scratch, encoding="utf-8")


def stop_all(home: Path) -> int:
    """Stops the noted browsers and removes their scratch folders. Gives the number that were running."""
    import psutil

    stopped = 0
    for file, scratch in _noted(home).items():
        for shell in psutil.process_iter(["cmdline"]):
            if (shell.info["cmdline"] or [])[3:5] != ["jevelin-browser", str(scratch)]:
                continue
            stopped += 1
            with contextlib.suppress(psutil.Error):
                family = shell.children(recursive=True)
                for browser in shell.children():
                    browser.terminate()  # So that a named profile is written out.
                for process in psutil.wait_procs(shell.children(), _EXIT_SECONDS)[1] + family:
                    with contextlib.suppress(psutil.Error):
                        process.kill()
        shutil.rmtree(scratch, ignore_errors=True)
        file.unlink(missing_ok=True)
    return stopped
