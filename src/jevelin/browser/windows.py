"""A run's tabs: the one that it began in, and the pop-ups that it followed from there."""

import asyncio
import contextlib

from jevelin.browser.auth import Credentials
from jevelin.browser.checkpoint import Checkpoint
from jevelin.browser.connection import Connection, Json
from jevelin.browser.news import News
from jevelin.browser.tab import Tab
from jevelin.core.errors import BrowserError

_ANNOUNCE_SECONDS = 2.0


class Windows:
    def __init__(self, connection: Connection, credentials: Credentials, locale: str) -> None:
        self.news = News()
        self.tabs: list[Tab] = []
        self.checkpoint = Checkpoint(connection, credentials, self.news)
        self._connection, self._locale = connection, locale
        self._watching = False
        self._unclaimed: list[tuple[Tab, Tab]] = []

    @property
    def current(self) -> Tab:
        """The open tab that was last opened or switched to."""
        self.tabs = [tab for tab in self.tabs if not tab.closed] or self.tabs[:1]
        return self.tabs[-1]

    async def take(self, target: str) -> None:
        self._connection.attaching.add(target)
        try:
            reply = await self._connection.send("Target.attachToTarget", targetId=target, flatten=True)
        finally:
            self._connection.attaching.discard(target)
        tab = self._add(target, reply["sessionId"])
        # A renderer that died before we attached answers nothing. This makes the browser say so.
        asking = asyncio.get_running_loop().call_later(_ANNOUNCE_SECONDS, tab.send, "Inspector.enable")
        try:
            await asyncio.gather(*tab.begin(self._locale))
        finally:
            asking.cancel()

    async def open(self, behind: bool) -> None:
        created = await self._connection.send("Target.createTarget", url="about:blank", background=behind)
        await self.take(created["targetId"])

    async def listed(self) -> list[Json]:
        """Our tabs and, in someone else's browser, its other web pages."""
        ours = {tab.target for tab in self.tabs}
        targets = (await self._connection.send("Target.getTargets"))["targetInfos"]
        theirs = [t for t in targets if self._connection.shared and t["type"] == "page" and t["url"].startswith("http")]
        return [target for target in targets if target["targetId"] in ours or target in theirs]

    async def switch(self, target: str) -> None:
        if all(tab.target != target for tab in self.tabs):
            await self.take(target)
            self.current.borrowed = True
        self.tabs.sort(key=lambda tab: tab.target == target)
        await self.current.send("Page.bringToFront")

    async def close(self, target: str) -> None:
        for tab in [tab for tab in self.tabs if tab.target == target]:
            self.tabs.remove(tab)
            tab.forget()
        with contextlib.suppress(BrowserError):
            await self._connection.send("Target.closeTarget", targetId=target)

    def _add(self, target: str, session: str) -> Tab:
        self.tabs.append(Tab(self._connection, target, session, self.news, self.checkpoint))
        return self.tabs[-1]

    def watch(self) -> None:
        """From the first input on, a new tab waits for us, so that ours are ready before their scripts run."""
        if not self._watching:
            self._watching = True
            pages = [{"type": "page"}]
            self._connection.send(
                "Target.setAutoAttach", autoAttach=True, flatten=True, waitForDebuggerOnStart=True, filter=pages
            )

    def on_attached(self, params: Json) -> None:
        if not self._watching:
            return
        about, session = params["targetInfo"], params["sessionId"]
        if about["targetId"] in self._connection.attaching and not params["waitingForDebugger"]:
            return
        opener = next((tab for tab in self.tabs if tab.target == about.get("openerId")), None)
        if opener is None or not params["waitingForDebugger"]:
            self._connection.send("Runtime.runIfWaitingForDebugger", session)
            self._connection.send("Target.detachFromTarget", sessionId=session)
            return
        tab = self._add(about["targetId"], session)
        tab.is_popup = True
        tab.begin(self._locale)
        self._unclaimed.append((opener, tab))

    async def await_popups(self) -> None:
        """The page and the browser each tell of a pop-up, in either order. Only the page knows its address."""
        if self._watching and any(tab.windows_asked for tab in self.tabs):
            await self.news.until(lambda: self._unclaimed, _ANNOUNCE_SECONDS)  # It may have been blocked.
        while self._unclaimed:
            opener, popup = self._unclaimed.pop(0)
            await self.news.until(lambda: opener.windows_asked or popup.has_navigated, _ANNOUNCE_SECONDS)  # noqa: B023
            address = opener.windows_asked.pop(0) if opener.windows_asked else ""
            popup.navigating |= address.startswith(("http", "file")) and not popup.has_navigated
        for tab in self.tabs:
            tab.windows_asked.clear()

    async def close_popup(self) -> bool:
        """Returns to the opener. False if there is none."""
        if not (tab := self.current).is_popup or len(self.tabs) == 1:
            return False
        await self.close(tab.target)
        return True

    async def leave(self, close: bool) -> None:
        for tab in reversed(self.tabs):
            tab.forget()
            with contextlib.suppress(BrowserError):
                if close and not tab.borrowed:
                    await self._connection.send("Target.closeTarget", targetId=tab.target)
                else:
                    await self._connection.send("Target.detachFromTarget", sessionId=tab.session)
