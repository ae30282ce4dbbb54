"""Finds an installed Chrome, Chromium or Edge."""

import os
import shutil
import sys
from pathlib import Path

from jevelin.core.errors import BrowserError

_COMMANDS = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "msedge",
    "chrome",
]
_MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"]
_WINDOWS_APPS = [
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
]
_INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}


def candidates(platform: str) -> list[str]:
    if platform == "darwin":
        folders = [Path("/Applications"), Path.home() / "Applications"]
        return [str(folder / f"{app}.app/Contents/MacOS/{app}") for app in _MAC_APPS for folder in folders] + _COMMANDS
    if platform == "win32":
        roots = filter(None, map(os.environ.get, ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]))
        folders = [Path(root) for root in roots]
        return [str(folder / app) for app in _WINDOWS_APPS for folder in folders] + _COMMANDS
    return _COMMANDS


def find_browser(named: str = "") -> str:
    if found := next(filter(None, map(shutil.which, [named] if named else candidates(sys.platform))), None):
        return found
    if named:
        raise BrowserError(f"There is no browser at {named}.", "Correct JEVELIN_BROWSER, or unset it.")
    install = _INSTALL.get(sys.platform, "sudo apt-get install chromium")
    raise BrowserError(
        "No Chrome, Chromium or Edge was found.", f"Run `{install}`, or set JEVELIN_BROWSER to its path."
    )


def data_folders(platform: str) -> list[Path]:
    """Where a user's own browser keeps its profiles."""
    if platform == "darwin":
        root, names = Path.home() / "Library/Application Support", ["Google/Chrome", "Chromium", "Microsoft Edge"]
    elif platform == "win32":
        root = Path(os.environ.get("LOCALAPPDATA", ""))
        names = [f"{name}/User Data" for name in ("Google/Chrome", "Chromium", "Microsoft/Edge")]
    else:
        root = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        names = ["google-chrome", "chromium", "microsoft-edge"]
    return [root / name for name in names]
