"""A browser with a debugging port, as a user would start it for `--cdp`."""

import itertools
import json
import os
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from jevelin.browser.find import find_browser
from jevelin.browser.launch import UNUSED_FEATURES

_FLAGS = """--headless --no-sandbox --disable-gpu --no-first-run --remote-debugging-port=0 --window-size=1280,900
    --disable-background-networking --disable-component-update --password-store=basic --use-mock-keychain""".split()
_FLAGS.append(f"--disable-features={','.join(UNUSED_FEATURES)}")


def eventually(ready: Callable[[], Any], seconds: float = 30) -> Any:
    """Returns `ready`'s first true value, or fails the test."""
    deadline = time.monotonic() + seconds
    while not (value := ready()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Chrome:
    def __init__(self, folder: Path) -> None:
        command = [find_browser(), *_FLAGS, f"--user-data-dir={folder}", "about:blank"]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        announcement = folder / "DevToolsActivePort"
        eventually(lambda: announcement.exists() and len(announcement.read_text().split()) == 2)
        port, path = announcement.read_text().split()
        self.address = f"http://127.0.0.1:{port}"
        self._socket_address = f"ws://127.0.0.1:{port}{path}"
        self._ids = itertools.count(1)
        self._first_tab = eventually(self.tabs).popitem()[0]

    def send(self, method: str, **params: Any) -> Any:
        with connect(self._socket_address, proxy=None, max_size=None) as socket:
            number = next(self._ids)
            socket.send(json.dumps({"id": number, "method": method, "params": params}))
            return next(reply for reply in map(json.loads, socket) if reply.get("id") == number).get("result")

    def tabs(self) -> dict[str, str]:
        """The address of each tab, by its id."""
        return {t["targetId"]: t["url"] for t in self.send("Target.getTargets")["targetInfos"] if t["type"] == "page"}

    def open(self, url: str) -> str:
        return self.send("Target.createTarget", url=url)["targetId"]

    def reset(self) -> None:
        """Closes the tabs that were opened, and forgets every cookie."""
        for tab in self.tabs().keys() - {self._first_tab}:
            self.send("Target.closeTarget", targetId=tab)
        eventually(lambda: len(self.tabs()) == 1)
        self.send("Storage.clearCookies")

    def close(self) -> None:
        if os.name == "nt":
            self._process.kill()
        elif self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
