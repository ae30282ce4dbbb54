"""The loop's `Driver`, on one tab of a DevTools connection."""

import contextlib
import json
from typing import Any
from urllib.parse import urlsplit

import msgspec

from jevelin.browser import input as trusted
from jevelin.browser.connection import CommandFailed, Connection
from jevelin.browser.cookies import all_cookies
from jevelin.browser.tab import WORLD, Document, DocumentGone, Tab
from jevelin.core.actions import Action, Operation
from jevelin.core.errors import BrowserError
from jevelin.core.page import Control, Page
from jevelin.core.ports import Patience, Refused
from jevelin.core.scope import host_of, is_under
from jevelin.core.state import Visit

_SETTLE_LIMIT_MS = 30_000
_SCRIPT_SECONDS = {Patience.BRISK: 1.0, Patience.THOROUGH: 2.0, Patience.FULL: 10.0}
_SET_NOT_TYPED = frozenset({"date", "time", "datetime-local", "month", "week", "range", "color"})
_decode_page = msgspec.json.Decoder(Page).decode


class TabDriver:
    def __init__(self, connection: Connection, tab: Tab, *, owned: bool, network_wait: bool) -> None:
        self.connection, self.tab = connection, tab
        self.owned = owned
        """We opened the tab, so we close it."""
        self._network_wait = network_wait
        self._hosts: set[str] = set()
        self._url = ""
        self._storage_script = ""

    @classmethod
    async def open(cls, connection: Connection, *, target: str = "", network_wait: bool = True) -> "TabDriver":
        """Takes the given tab, or opens a new one."""
        owned = not target
        if owned:
            target = (await connection.send("Target.createTarget", url="about:blank"))["targetId"]
        return cls(connection, await Tab.attach(connection, target), owned=owned, network_wait=network_wait)

    def begin_run(self) -> None:
        """The next address opened is a start page."""
        self._url = ""

    async def close(self) -> None:
        self.connection.listeners.pop(self.tab.session, None)
        with contextlib.suppress(BrowserError):
            if self.owned:
                await self.connection.send("Target.closeTarget", targetId=self.tab.target)
            else:
                await self.connection.send("Target.detachFromTarget", sessionId=self.tab.session)

    async def read(self, patience: Patience) -> Page:
        tab = self.tab
        waits_for_scripts = self._network_wait
        while True:
            document = await tab.top_document()
            try:
                text = await tab.call(document, "read", document.label, patience, self._network_wait, _SETTLE_LIMIT_MS)
            except DocumentGone:
                await tab.until(lambda: tab.documents.get(tab.target) != document, 0.1)  # noqa: B023
                text = None
            patience = Patience.BRISK if patience is Patience.FULL else patience
            if text is None or tab.navigating or tab.documents.get(tab.target) != document:
                continue
            if waits_for_scripts and tab.traffic.scripts:
                waits_for_scripts = await tab.until(lambda: not tab.traffic.scripts, _SCRIPT_SECONDS[patience])
                continue
            return await self._page_from(text, document)

    async def _page_from(self, text: str, document: Document) -> Page:
        tab, page = self.tab, _decode_page(text)
        page.document, page.status, page.from_post = document.label, tab.status, tab.from_post
        page.requests, page.dialogs, tab.dialogs = tab.traffic.take_ended(), tab.dialogs, []
        page.more_coming |= self._network_wait and bool(tab.traffic.scripts)
        if tab.unreachable:  # The browser's own error page, whose controls are not the site's.
            page.url, page.controls, page.status = tab.unreachable, [], page.status if page.status >= 400 else 502
        self._url = page.url
        self._hosts.add(host_of(page.url))
        if self._storage_script:
            tab.send("Page.removeScriptToEvaluateOnNewDocument", identifier=self._storage_script)
            self._storage_script = ""
        return page

    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        if action.operation is Operation.WAIT:
            return
        self.tab.accepts_confirm = confirm
        if action.operation is Operation.OPEN:
            await self._navigate(text, starts=not self._url)
        elif action.operation is Operation.BACK:
            await self._back()
        elif action.target:
            await self._operate(action, action.target, text)
        else:
            document = await self.tab.top_document()
            if action.operation is Operation.PRESS:
                await self._ready(document, "begin")
                await trusted.press(self.tab, text)
            elif not await self._ready(document, "scroll", -1 if text == "up" else 1):
                raise Refused("the page scrolls no further")

    async def _ready(self, document: Document, function: str, *arguments: Any) -> Any:
        """A call that comes before any input, so that its failure means that nothing was done."""
        try:
            reply = await self.tab.call(document, function, *arguments)
        except DocumentGone:
            raise Refused("the page changed first") from None
        if isinstance(reply, dict) and "refused" in reply:
            raise Refused(reply["refused"])
        return reply

    async def _operate(self, action: Action, target: Control, text: str) -> None:
        tab, operation = self.tab, action.operation
        if not (document := tab.document_of(target.ref)):
            raise Refused("the page changed first")
        # Past this point a lost document is the action's own doing.
        with contextlib.suppress(DocumentGone):
            if operation is Operation.SELECT or (operation is Operation.TYPE and target.kind in _SET_NOT_TYPED):
                await self._ready(document, "choose", target.ref, text)
            elif operation is Operation.TYPE:
                await self._ready(document, "focus", target.ref, action.over)
                await trusted.insert(tab, text)
                if (held := await tab.call(document, "readBack", text, action.over is None)) is not None:
                    raise Refused("the field did not take the text" if target.secret else f'the field holds "{held}"')
            elif operation is Operation.PRESS:
                await self._ready(document, "focusForKey", target.ref)
                await trusted.press(tab, text)
            elif operation is Operation.HOVER:
                await trusted.move(tab, **await self._ready(document, "aim", target.ref, False))
            elif operation is Operation.CLICK or await self._ready(document, "checked", target.ref) != action.on:
                await trusted.click(tab, **await self._ready(document, "aim", target.ref, True))
                if not tab.navigating and not await tab.call(document, "landed"):
                    raise Refused("the page moved under the pointer")

    async def _navigate(self, url: str, starts: bool) -> None:
        reply = await self.tab.send("Page.navigate", url=url)
        error = reply.get("errorText", "")
        # A start page that fails ends the run; one met on the way is only a dead end.
        if error and starts and "HTTP_RESPONSE_CODE" not in error and not reply.get("isDownload"):
            raise BrowserError(f"{url} could not be opened ({error}).", "Check the address, and that the site is up.")

    async def _back(self) -> None:
        history = await self.tab.send("Page.getNavigationHistory")
        earlier = history["entries"][: history["currentIndex"]]
        if not earlier or earlier[-1]["url"] == "about:blank":
            raise Refused("there is no earlier page")
        await self._ready(await self.tab.top_document(), "begin")
        await self.tab.send("Page.navigateToHistoryEntry", entryId=earlier[-1]["id"])

    async def suspend(self) -> Visit:
        everything = await all_cookies(self.connection)
        # Only those of the sites that this run was on: an attached browser holds its owner's others too.
        cookies = [cookie for cookie in everything if self._has_visited(cookie["domain"].lstrip("."))]
        local, session = {}, {}
        with contextlib.suppress(DocumentGone, BrowserError):  # Some documents may not touch storage.
            local, session = await self.tab.call(await self.tab.top_document(), "saveStorage")
        return Visit(self._url, tab=self.tab.target, cookies=cookies, local_storage=local, session_storage=session)

    def _has_visited(self, domain: str) -> bool:
        return any(is_under(host, domain) or is_under(domain, host) for host in self._hosts if host)

    async def restore(self, visit: Visit) -> bool:
        if visit.tab == self.tab.target:
            return True
        with contextlib.suppress(CommandFailed):
            await self.connection.send("Storage.setCookies", cookies=visit.cookies)
        if visit.local_storage or visit.session_storage:
            origin = urlsplit(visit.url)._replace(path="", query="", fragment="").geturl()
            saved = json.dumps([origin, visit.local_storage, visit.session_storage])
            source = f"jevelin.restoreStorage(...{saved})"
            script = await self.tab.send("Page.addScriptToEvaluateOnNewDocument", source=source, worldName=WORLD)
            self._storage_script = script["identifier"]
        return False
