"""Chromium and Firefox with the extension installed, behind one small interface."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import time
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from websockets.sync.client import connect

from jevelin.browser.find import find_browser
from jevelin.browser.launch import UNUSED_FEATURES

T = TypeVar("T")
WIDTH, HEIGHT = 1280, 900
"""Of the page, as for the command line."""


class Failed(Exception):
    """The browser refused a command, or a script threw."""


def eventually(ready: Callable[[], T | None], seconds: float = 90) -> T:
    """The first true value. A page that is being replaced fails a script, which is then tried again."""
    deadline, failure = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if value := ready():
                return value
        except Failed as error:
            failure = error
        time.sleep(0.05)
    raise TimeoutError(f"It never happened. {failure or ''}")


class Browser(ABC):
    """A tab is known by the browser's own id for it. So is the panel."""

    name: str

    def _start(self, command: list[str], announcement: Path, address: Callable[[str], str]) -> None:
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True
        )
        self._ids, self._closing = itertools.count(1), contextlib.ExitStack()
        try:
            said = eventually(lambda: announcement.exists() and "\n" in (text := announcement.read_text()) and text)
            connecting = connect(address(str(said)), proxy=None, max_size=None, ping_interval=None)
            self._socket = self._closing.enter_context(connecting)
        except BaseException:
            self.close()
            raise

    def send(self, method: str, session: str = "", /, **params: Any) -> Any:
        number, routing = next(self._ids), {"sessionId": session} if session else {}
        self._socket.send(json.dumps({"id": number, "method": method, "params": params, **routing}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            pass
        if "error" in reply:
            raise Failed(f"{method}: {reply['error']} {reply.get('message', '')}")
        return reply["result"]

    def close(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._closing.close()

    def open(self, url: str) -> str:
        """In a new tab, in front."""
        tab = self._open(url)
        loaded = f"document.readyState === 'complete' && (location.href !== 'about:blank' || {json.dumps(not url)})"
        eventually(lambda: self.run(tab, loaded))
        return tab

    @abstractmethod
    def _open(self, url: str) -> str: ...

    @abstractmethod
    def navigate(self, tab: str, url: str) -> None: ...

    @abstractmethod
    def tabs(self) -> dict[str, str]:
        """The address of each."""

    @abstractmethod
    def close_tab(self, tab: str) -> None: ...

    @abstractmethod
    def run(self, tab: str, script: str) -> Any: ...

    @abstractmethod
    def click(self, panel: str, x: int, y: int) -> None: ...

    @abstractmethod
    def open_panel(self) -> str:
        """As the toolbar icon does."""

    @abstractmethod
    def forget_logins(self) -> None: ...

    @abstractmethod
    def close_panel(self, panel: str) -> None: ...


class Chromium(Browser):
    name = "chromium"

    def __init__(self, dist: Path, folder: Path, headless: bool = True) -> None:
        with zipfile.ZipFile(dist / "extension.zip") as package:
            package.extractall(folder / "extension")
        flags = """--disable-gpu --no-first-run --remote-debugging-port=0 --enable-unsafe-extension-debugging
            --disable-background-networking --disable-component-update --password-store=basic""".split()
        flags += ["--headless"] * headless + ["--no-sandbox"] * (os.geteuid() == 0)
        flags += [f"--disable-features={','.join(UNUSED_FEATURES)}", f"--window-size={WIDTH + 380},{HEIGHT}"]
        command = [str(find_browser()), *flags, f"--user-data-dir={folder / 'profile'}", "about:blank"]
        port = folder / "profile/DevToolsActivePort"
        self._start(command, port, lambda said: "ws://127.0.0.1:" + "".join(said.split()))
        self._sessions: dict[str, str] = {}
        self._extension = self.send("Extensions.loadUnpacked", path=str(folder / "extension"))["id"]
        worker = eventually(lambda: self._own("background.js"))
        eventually(lambda: self.run(worker, "chrome.sidePanel.getPanelBehavior()")["openPanelOnActionClick"])

    def _own(self, file: str) -> str:
        url = f"chrome-extension://{self._extension}/{file}"
        return next((t["targetId"] for t in self.send("Target.getTargets")["targetInfos"] if t["url"] == url), "")

    def _open(self, url: str) -> str:
        return str(self.send("Target.createTarget", url=url or "about:blank")["targetId"])

    def navigate(self, tab: str, url: str) -> None:
        self.send("Page.navigate", self.session(tab), url=url)
        eventually(lambda: self.run(tab, "document.readyState === 'complete' ? location.href : ''").startswith(url))

    def tabs(self) -> dict[str, str]:
        pages = (target for target in self.send("Target.getTargets")["targetInfos"] if target["type"] == "page")
        return {page["targetId"]: page["url"] for page in pages if not page["url"].startswith("chrome-extension:")}

    def close_tab(self, tab: str) -> None:
        self.send("Target.closeTarget", targetId=tab)

    def session(self, tab: str) -> str:
        if tab not in self._sessions:
            self._sessions[tab] = self.send("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
        return self._sessions[tab]

    def run(self, tab: str, script: str) -> Any:
        how = {"awaitPromise": True, "returnByValue": True}
        reply = self.send("Runtime.evaluate", self.session(tab), expression=script, **how)
        if details := reply.get("exceptionDetails"):
            raise Failed(details.get("exception", {}).get("description", details["text"]))
        return reply["result"].get("value")

    def click(self, panel: str, x: int, y: int) -> None:
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", self.session(panel), type=kind, x=x, y=y, button="left", clickCount=1)

    def open_panel(self) -> str:
        tabs = self.send("Target.getTargets", filter=[{"type": "tab"}])["targetInfos"]
        tab = next(tab for tab in tabs if not tab["url"].startswith("chrome"))
        self.send("Extensions.triggerAction", id=self._extension, targetId=tab["targetId"])
        return eventually(lambda: self._own("panel.html"))

    def close_panel(self, panel: str) -> None:
        self.run(panel, "setTimeout(() => window.close())")
        eventually(lambda: not self._own("panel.html"))

    def forget_logins(self) -> None:
        self.send("Storage.clearCookies")


class Firefox(Browser):
    name = "firefox"
    _ORIGIN = "0b6e6400-0000-4000-8000-000000000001"
    _SIDEBAR = "sidebar"

    def __init__(self, dist: Path, folder: Path, headless: bool = True) -> None:
        if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
            raise FileNotFoundError("Firefox is not on the PATH.")
        with zipfile.ZipFile(dist / "extension.xpi") as package:
            name = json.loads(package.read("manifest.json"))["browser_specific_settings"]["gecko"]["id"]
        preferences = {
            "extensions.webextensions.uuids": json.dumps({name: self._ORIGIN}),
            "extensions.webextOptionalPermissionPrompts": False,  # Nobody is there to say yes.
        }
        lines = (f'user_pref("{preference}", {json.dumps(value)});\n' for preference, value in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        flags = ["--no-remote", "--remote-debugging-port", "0", "--remote-allow-system-access"]
        flags += ["--headless"] * headless + ["--width", str(WIDTH + 380), "--height", str(HEIGHT)]
        flags += ["--profile", str(folder)]
        port = folder / "WebDriverBiDiServer.json"
        self._start([program, *flags], port, lambda said: f"ws://127.0.0.1:{json.loads(said)['ws_port']}/session")
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "ignore"}})
        self.send("webExtension.install", extensionData={"type": "archivePath", "path": str(dist / "extension.xpi")})
        self._first = next(iter(self.tabs()))
        self._window = self._own_windows()[0]["context"]
        # The protocol does not reach into a sidebar, but any other page of the extension does.
        self._peephole = self.send("browsingContext.create", type="window")["context"]
        self.navigate(self._peephole, f"moz-extension://{self._ORIGIN}/NOTICE.txt")

    def _own_windows(self) -> Any:
        return self.send("browsingContext.getTree", **{"moz:scope": "chrome"})["contexts"]

    def _open(self, url: str) -> str:
        tab: str = self.send("browsingContext.create", type="tab", referenceContext=self._first)["context"]
        self.navigate(tab, url or "about:blank")
        return tab

    def navigate(self, tab: str, url: str) -> None:
        self.send("browsingContext.navigate", context=tab, url=url, wait="complete")

    def tabs(self) -> dict[str, str]:
        tabs = self.send("browsingContext.getTree", maxDepth=0)["contexts"]
        return {tab["context"]: tab["url"] for tab in tabs if not tab["url"].startswith("moz-extension:")}

    def close_tab(self, tab: str) -> None:
        self.send("browsingContext.close", context=tab)

    def run(self, tab: str, script: str) -> Any:
        if tab == self._SIDEBAR:
            view = 'browser.extension.getViews({type: "sidebar"})[0]'
            tab, script = self._peephole, f"(({{document, performance}}) => {script})({view})"
        expression = f"Promise.resolve({script}).then((value) => JSON.stringify(value ?? null))"
        reply = self.send("script.evaluate", expression=expression, target={"context": tab}, awaitPromise=True)
        if reply["type"] != "success":
            raise Failed(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def click(self, panel: str, x: int, y: int) -> None:
        script = f"""["mousedown", "mouseup"].forEach((type) => {{
            const panel = SidebarController.browser.contentDocument.querySelector("browser");
            const at = [panel.screenX - mozInnerScreenX + {x}, panel.screenY - mozInnerScreenY + {y}];
            synthesizeMouseEvent(type, ...at, {{clickCount: 1}});
        }})"""
        self.run(self._window, script)

    def open_panel(self) -> str:
        ours = '[...SidebarController.sidebars.keys()].find((name) => name.endsWith("-sidebar-action"))'
        eventually(lambda: self.run(self._window, f"SidebarController.show({ours})"))
        eventually(lambda: self.run(self._SIDEBAR, "document.title"))
        return self._SIDEBAR

    def close_panel(self, panel: str) -> None:
        self.run(self._window, "SidebarController.hide()")
        eventually(lambda: self.run(self._peephole, '!browser.extension.getViews({type: "sidebar"}).length'))

    def forget_logins(self) -> None:
        self.send("storage.deleteCookies")


BROWSERS: dict[str, Callable[..., Browser]] = {"chromium": Chromium, "firefox": Firefox}
