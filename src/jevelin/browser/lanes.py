"""Lets several runs use one browser at once. Each gets what looks like a connection of its own."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Any

from jevelin.browser.connection import Connection, Json
from jevelin.browser.launch import SWITCHED_OFF
from jevelin.core.errors import BrowserError

# A spare renderer is started for the context last used, which here ends before it can have any use for it.
FLAGS = [f"{SWITCHED_OFF},SpareRendererForSitePerProcess"]
_OF_A_CONTEXT = """Target.createTarget Browser.setDownloadBehavior Browser.cancelDownload Storage.getCookies
    Storage.setCookies""".split()


class Lane(Connection):
    def __init__(self, browser: Connection, context: str) -> None:
        super().__init__(lambda text: None, shared=browser.shared)
        self._browser, self._context = browser, context
        self.targets: set[str] = set()

    def send(self, method: str, session: str = "", /, **params: Any) -> asyncio.Future[Json]:
        if self._context and method in _OF_A_CONTEXT:
            params["browserContextId"] = self._context
        if method == "Target.createTarget":
            params["newWindow"] = True  # Only the front tab of a window is drawn.
        if method == "Target.attachToTarget":
            self.targets.add(params["targetId"])
        return self._browser.send(method, session, **params)

    def fail(self, error: BrowserError, session: str | None = None) -> None:
        if session is None:
            super().fail(error)
        else:
            self._browser.fail(error, session)


class Lanes:
    def __init__(self, browser: Connection) -> None:
        self.browser = browser
        self._lanes: list[Lane] = []
        browser.intercept, browser.listeners[""] = self._route, self._on_lost

    @contextlib.asynccontextmanager
    async def lane(self, isolated: bool) -> AsyncIterator[Lane]:
        """An isolated one has its own cookies, storage and cache, which end with it."""
        made = await self.browser.send("Target.createBrowserContext", disposeOnDetach=True) if isolated else {}
        lane = Lane(self.browser, made.get("browserContextId", ""))
        self._lanes.append(lane)
        try:
            yield lane
        finally:
            self._lanes.remove(lane)
            if isolated:
                self.browser.send("Target.disposeBrowserContext", **made)

    def _on_lost(self, method: str, params: Json) -> None:
        for lane in self._lanes:
            lane.fail(self.browser.lost or BrowserError("The browser is gone."))

    def _route(self, session: str, method: str, params: Json) -> bool:
        lanes = self._lanes
        if not session and method == "Target.attachedToTarget":
            about, held = params["targetInfo"], params["waitingForDebugger"]
            lanes = [lane for lane in lanes if held and about.get("openerId") in lane.targets and "" in lane.listeners]
            for lane in lanes:
                lane.targets.add(about["targetId"])
            if held and not lanes:
                self.browser.send("Runtime.runIfWaitingForDebugger", params["sessionId"])
                self.browser.send("Target.detachFromTarget", sessionId=params["sessionId"])
        for lane in list(lanes):
            if listener := lane.listeners.get(session):
                listener(method, params)
        return True
