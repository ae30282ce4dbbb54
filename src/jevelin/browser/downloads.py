"""Files that a run's tabs download: each is kept once, under a safe version of the name that the site suggests."""

import contextlib
import itertools
import re
import shutil
import uuid
from collections.abc import Callable
from pathlib import Path

from jevelin.browser.connection import Connection, Json
from jevelin.browser.news import News
from jevelin.core.errors import BrowserError
from jevelin.core.language.words import shorten
from jevelin.core.pages.page import Download
from jevelin.owner_only import make_folder, restrict

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_STEM_BYTES = 150
DOWNLOAD_BYTES = 20_000_000_000
_BEGIN_SECONDS = 10.0


def safe_name(suggested: str) -> str:
    name = _UNSAFE.sub("_", re.split(r"[/\\]", suggested)[-1]).strip(". ").lstrip("-") or "download"
    path = Path(f"_{name}" if _DEVICE.match(name) else name)
    return path.stem.encode()[:_STEM_BYTES].decode(errors="ignore") + path.suffix[:20]


def _claim(folder: Path, name: str) -> Path:
    """Makes an empty file of that name, numbered if the name is taken."""
    stem, suffix = Path(name).stem, Path(name).suffix
    for number in itertools.count():
        path = folder / (f"{stem} ({number}){suffix}" if number else name)
        with contextlib.suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
            return path
    raise AssertionError


class Downloads:
    def __init__(self, connection: Connection, folder: Path | None, news: News, is_ours: Callable[[str], bool]) -> None:
        """`is_ours` is asked of a frame id: the browser also tells of its owner's downloads."""
        self._connection, self._folder, self._news, self._is_ours = connection, folder, news, is_ours
        self._staging: Path | None = None
        self._names: dict[str, str] = {}
        """Of every download, by its id."""
        self._running: dict[str, Download] = {}
        self._ended: list[Download] = []
        self._begun = self._expected = 0
        self._too_large = False

    @property
    def has_begun(self) -> bool:
        return self._begun > 0

    def expect(self) -> None:
        self._expected += 1

    def watch(self) -> None:
        if self._folder and not self._staging:
            self._staging = self._folder / f".partial-{uuid.uuid4().hex[:8]}"
            behavior = {"behavior": "allowAndName", "downloadPath": str(self._staging), "eventsEnabled": True}
            self._connection.send("Browser.setDownloadBehavior", **behavior)

    def on_event(self, method: str, params: Json) -> None:
        key = params["guid"]
        if method == "Browser.downloadWillBegin":
            self._names[key] = safe_name(params["suggestedFilename"])
            if self._is_ours(params["frameId"]):
                self._running[key] = Download(self._names[key], shorten(params["url"], 500))
                self._begun += 1
        elif params["state"] == "inProgress":
            size = max(params.get("totalBytes", 0), params.get("receivedBytes", 0))
            if size > DOWNLOAD_BYTES and key in self._running:
                self._too_large = True
                self._connection.send("Browser.cancelDownload", guid=key)
        elif download := self._running.pop(key, None):
            if params["state"] == "completed" and self._staging:
                download.path = self._keep(Path(params.get("filePath") or self._staging / key))
            self._ended.append(download)
            self._tidy()

    def _keep(self, file: Path) -> str:
        assert self._folder
        try:
            make_folder(self._folder)
            restrict(file)
            return str(shutil.move(file, _claim(self._folder, self._names[file.name])))
        except (OSError, KeyError):
            return ""

    async def take(self, expected: int) -> list[Download]:
        """Waits for those that the page has asked for, and for all that are under way."""
        expected, self._expected = expected + self._expected, 0
        if expected and self._staging:
            await self._news.until(lambda: self._begun >= expected, _BEGIN_SECONDS)
        await self._news.until(lambda: not self._running or self._connection.lost)
        ended, self._ended, self._begun = self._ended, [], 0
        if self._too_large:
            self._too_large = False
            raise BrowserError(f"The download is over the limit of {DOWNLOAD_BYTES:,} bytes.", "Fetch it by hand.")
        return ended

    def close(self) -> None:
        """What the browser's owner downloaded meanwhile gets its name too."""
        if self._staging and self._staging.is_dir():
            for file in self._staging.iterdir():
                if file.name in self._names:
                    self._keep(file)
            self._tidy()

    def _tidy(self) -> None:
        if self._staging and not self._running:
            with contextlib.suppress(OSError):  # The browser makes the folder again when it needs it.
                self._staging.rmdir()
