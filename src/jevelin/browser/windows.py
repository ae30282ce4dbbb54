"""A run's tabs: the one that it began in, and the pop-ups that it followed from there."""

import asyncio
import contextlib

from jevelin.browser.auth import Credentials
from jevelin.browser.connection import Connection, Json
from jevelin.browser.news import News
from jevelin.browser.tab import Tab
from jevelin.core.errors import BrowserError

_ANNOUNCE_SECONDS = 2.0


class Windows:
    def __init__(self, connection: Connection, credentials: Credentials, locale: str) -> None:
        self.news = News()
        self.tabs: list[Tab] = []
        self._connection, self._credentials, self._locale = connection, credentials, locale
        self._watching = False
        self._unclaimed: list[tuple[Tab, Tab]] = []

    @property
    def current(self) -> Tab:
        """The latest pop-up that is still open, or else the first tab."""
        self.tabs[1:] = [tab for tab in self.tabs[1:] if not tab.closed]
        return self.tabs[-1]

    async def take(self, target: str) -> None:
        reply = await self._connection.send("Target.attachToTarget", targetId=target, flatten=True)
        await asyncio.gather(*self._add(target, reply["sessionId"]).begin(self._locale))

    def _add(self, target: str, session: str) -> Tab:
        self.tabs.append(Tab(self._connection, target, session, self.news, self._credentials))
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
        opener = next((tab for tab in self.tabs if tab.target == about.get("openerId")), None)
        if opener is None or not params["waitingForDebugger"]:
            self._connection.send("Runtime.runIfWaitingForDebugger", session)
            self._connection.send("Target.detachFromTarget", sessionId=session)
            return
        tab = self._add(about["targetId"], session)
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
        if (tab := self.current) is self.tabs[0]:
            return False
        self.tabs.pop().forget()
        with contextlib.suppress(BrowserError):
            await self._connection.send("Target.closeTarget", targetId=tab.target)
        return True

    async def leave(self, close: bool) -> None:
        for tab in reversed(self.tabs):
            tab.forget()
            with contextlib.suppress(BrowserError):
                if close:
                    await self._connection.send("Target.closeTarget", targetId=tab.target)
                else:
                    await self._connection.send("Target.detachFromTarget", sessionId=tab.session)
