"""A fresh Chromium with a debugging port, and the least that can be done with it over DevTools."""

import contextlib
import itertools
import json
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from jevelin.browser.find import find_browser

_FLAGS = """--headless --no-sandbox --disable-gpu --no-first-run --remote-debugging-port=0 --window-size=1280,900
    --disable-background-networking --disable-component-update --password-store=basic --use-mock-keychain""".split()
_START_SECONDS = 60
_LIST_CONTROLS = """(window.listed = [...document.querySelectorAll("a,button,input,select")].filter((element) => {
  const box = element.getBoundingClientRect();
  return box.width && box.top < innerHeight;
})).map((element, at) => `${element.ariaLabel || element.textContent} [ref=${at}]`).join("\\n")"""


@dataclass
class Browser:
    address: str
    socket: str


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command, announcement = (
            [find_browser(), *_FLAGS, f"--user-data-dir={profile}"],
            Path(profile, "DevToolsActivePort"),
        )
        quiet = subprocess.DEVNULL
        with subprocess.Popen([*command, "about:blank"], stdout=quiet, stderr=quiet, start_new_session=True) as process:
            try:
                deadline = time.monotonic() + _START_SECONDS
                while len(said := announcement.read_text().split() if announcement.exists() else []) < 2:
                    if time.monotonic() > deadline:
                        raise TimeoutError("Chromium did not start.")
                    time.sleep(0.05)
                time.sleep(1.5)  # The rest of its start is no contender's doing.
                yield Browser(f"http://127.0.0.1:{said[0]}", f"ws://127.0.0.1:{said[0]}{said[1]}")
            finally:
                os.killpg(process.pid, signal.SIGKILL)


class DevTools:
    def __init__(self, line: ClientConnection) -> None:
        self._line, self._numbers, self.session = line, itertools.count(1), ""

    def send(self, method: str, **params: Any) -> int:
        routing = {"sessionId": self.session} if self.session else {}
        self._line.send(
            json.dumps({"id": (number := next(self._numbers)), "method": method, "params": params} | routing)
        )
        return number

    def call(self, method: str, **params: Any) -> Any:
        number = self.send(method, **params)
        return next(reply for reply in map(json.loads, self._line) if reply.get("id") == number).get("result", {})

    def pages(self, at: str = "") -> list[str]:
        targets = self.call("Target.getTargets")["targetInfos"]
        return [t["targetId"] for t in targets if t["type"] == "page" and t["url"].startswith(at)]

    def attach(self, at: str = "") -> None:
        self.session = self.call("Target.attachToTarget", targetId=self.pages(at)[0], flatten=True)["sessionId"]


@contextlib.contextmanager
def devtools(browser: Browser) -> Iterator[DevTools]:
    with connect(browser.socket, proxy=None, max_size=None, compression=None) as line:
        yield DevTools(line)


class Raw:
    """The floor: no server, no checks, no settling, and only the names of the controls in view."""

    ref_pattern = r"\[ref=(\d+)\]"

    def __init__(self, line: DevTools) -> None:
        self._line = line
        line.attach()

    def _value(self, expression: str) -> Any:
        return (
            self._line.call("Runtime.evaluate", expression=expression, returnByValue=True)
            .get("result", {})
            .get("value")
        )

    def open(self, url: str) -> str:
        self._line.call("Page.navigate", url=url)
        while self._value("document.readyState") != "complete":
            time.sleep(0.005)
        return ""

    def observe(self) -> str:
        return str(self._value(_LIST_CONTROLS))

    def click(self, ref: str) -> str:
        box = self._value(f"listed[{ref}].getBoundingClientRect().toJSON()")
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
        self._line.send("Input.dispatchMouseEvent", type="mousePressed", **at)
        self._line.call("Input.dispatchMouseEvent", type="mouseReleased", **at)
        return ""
