"""The loop's `Driver`, on one tab of a DevTools connection and the pop-ups that it opens."""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from dataclasses import astuple
from typing import Self
from urllib.parse import urldefrag

from jevelin.browser import input as trusted
from jevelin.browser import pace, visits
from jevelin.browser.auth import Credentials, without_credentials
from jevelin.browser.connection import Connection, Json
from jevelin.browser.downloads import Downloads
from jevelin.browser.hands import Hands, ready
from jevelin.browser.notify import notify
from jevelin.browser.options import Options
from jevelin.browser.reading import SETTLE_LIMIT_MS, Reading, decode_page
from jevelin.browser.tab import Document, DocumentGone, Tab
from jevelin.browser.watchdog import watched
from jevelin.browser.windows import Windows
from jevelin.core.errors import BrowserError
from jevelin.core.guards.scope import host_of, within_reach
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Patience, Refused
from jevelin.core.runs.state import Visit
from jevelin.core.steps.actions import PRESSES, Action, Operation

_SEEK_MS = 12_000
_EMPTY_POPUP_SECONDS = 3.0
_GLANCE_MS = 60
_HUNG_SECONDS = 3
_ANSWERED = ("HTTP_RESPONSE_CODE", "INVALID_AUTH_CREDENTIALS", "BLOCKED_BY_CLIENT")
_NO_OPTIONS = Options()


def _is_visible(version: Json) -> bool:
    return "Headless" not in version["userAgent"]


class TabDriver:
    decode = staticmethod(decode_page)

    def __init__(self, connection: Connection, options: Options, *, owned: bool, visible: bool) -> None:
        self.connection, self.options, self.visible = connection, options, visible
        self.owned = owned
        """We opened the tab, so we close it."""
        self.windows = Windows(connection, Credentials(options.proxy, options.http_auth), options.locale)
        self.news, self.checkpoint = self.windows.news, self.windows.checkpoint
        self._downloads = Downloads(connection, options.downloads, self.news, self._has_frame)
        self._hosts: set[str] = set()
        self._url = ""
        self._storage_script = ""
        self._acted_in: Document | None = None
        self.was_cut_off = False

    @classmethod
    async def open(cls, connection: Connection, options: Options = _NO_OPTIONS, *, target: str = "") -> Self:
        """Takes the given tab, or opens a new one."""
        visible = _is_visible(await connection.send("Browser.getVersion"))
        driver = cls(connection, options, owned=not target, visible=visible)
        await (driver.windows.take(target) if target else driver.new_tab())
        return driver

    async def new_tab(self) -> None:
        # In a browser that someone is using, our tab opens behind theirs.
        await self.windows.open(behind=self.visible and self.connection.shared)

    async def leave_if_hung(self) -> None:
        """A page whose script never ends cannot even be left, so a new tab takes its place."""
        if not self.was_cut_off:
            return
        hung, self.was_cut_off = self.tab, False
        hung.send("Page.stopLoading")
        if not (await asyncio.wait([hung.send("Runtime.evaluate", expression="0")], timeout=_HUNG_SECONDS))[0]:
            await self.new_tab()
            if self.owned and not hung.borrowed:
                await self.windows.close(hung.target)

    @property
    def tab(self) -> Tab:
        return self.windows.current

    def begin_run(self, given: str) -> None:
        """The next address opened is a start page. `given` is the user's own, whose site may have their login."""
        self._url = ""
        self.checkpoint.lift()
        if given:
            self.checkpoint.trust(given)
            self.checkpoint.keep_to(within_reach(self.options.allow, given))

    async def close(self) -> None:
        self._downloads.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.options.silence):
                await self.windows.leave(close=self.owned)

    def _has_frame(self, frame: str) -> bool:
        return any(frame in (tab.target, *tab.documents, *tab.loading_frames) for tab in self.windows.tabs)

    def _on_browser_event(self, method: str, params: Json) -> None:
        if method == "Target.attachedToTarget":
            self.windows.on_attached(params)
        elif method.startswith("Browser.download"):
            self._downloads.on_event(method, params)
        self.news.tell()

    @watched
    async def read(self, patience: Patience) -> Page:
        await self._settle_frame(patience)
        asked = 0
        while True:
            await self.windows.await_popups()
            tab, options = self.tab, self.options
            reading = Reading(tab, patience, options.network_wait, options.renew_refs, self.decode)
            with self._unless_popup_closes(tab):
                loads, page = tab.loads, await reading.page()
                await self.windows.await_popups()
                if page.url == "about:blank" and not page.lines and await self._await_content(tab, loads):
                    asked += reading.downloads
                    continue
                if page.url == "about:blank" and self._downloads.has_begun and await self.windows.close_popup():
                    continue
            asked += reading.downloads
            if self.tab is tab:
                page.downloads = await self._downloads.take(asked)
                return self._with_news(page)
            patience = Patience.BRISK if patience is Patience.FULL else patience

    async def _await_content(self, tab: Tab, loads: int) -> bool:
        """A pop-up may be opened empty, and be given its address later. False if it is no such pop-up."""
        if not tab.is_popup or tab.was_empty or self._downloads.has_begun:
            return False
        tab.was_empty = True
        await self.news.until(
            lambda: tab.loads != loads or tab.navigating or tab.closed or self._downloads.has_begun,
            _EMPTY_POPUP_SECONDS,
        )
        return True

    @watched
    async def glance(self) -> Page | None:
        """The page as it stands after a moment, if it has not settled by then."""
        try:
            document, began = await self.tab.top_document(), time.perf_counter()
            text = await self.tab.call(document, "glance", document.label, self.options.network_wait, _GLANCE_MS)
        except (DocumentGone, BrowserError):  # The reading that follows deals with a tab that has closed.
            return None
        if text is None or (time.perf_counter() - began) * 1000 < _GLANCE_MS:
            return None
        page = self.decode(text)
        page.document, page.status = document.label, self.tab.response.status
        return page

    async def visit(self, url: str) -> Page:
        """The settled page at `url` or, with none, the one that the tab is on."""
        if url:
            self.begin_run(url)
            await self.perform(Action(Operation.OPEN, text=url), url, confirm=False)
        page = await self.read(Patience.THOROUGH)
        if page.status >= 400:
            raise BrowserError(f"The page answered with HTTP {page.status}.", "Check the address, or try again later.")
        return page

    @contextlib.contextmanager
    def _unless_popup_closes(self, tab: Tab) -> Iterator[None]:
        """A pop-up that closes itself has done its work."""
        try:
            yield
        except BrowserError:
            if self.tab is tab:
                raise

    async def _settle_frame(self, patience: Patience) -> None:
        """What an action set off in a frame may end in the page around it, so the frame settles first."""
        document, self._acted_in = self._acted_in, None
        if document and document.holder:
            with contextlib.suppress(DocumentGone, BrowserError):
                await self.tab.call(document, "settle", patience, self.options.network_wait, SETTLE_LIMIT_MS)
            frame = document.holder[0].frames.get(document.holder[1])
            await self.news.until(lambda: frame not in self.tab.loading_frames, SETTLE_LIMIT_MS / 1000)

    def _with_news(self, page: Page) -> Page:
        tab, news = self.tab, self.news
        page.status, page.from_post, page.retry_after = astuple(tab.response)
        page.tabs = len(self.windows.tabs)
        page.requests, page.dialogs, news.requests, news.dialogs = news.requests, news.dialogs, [], []
        news.accepts_confirm, news.prompt_reply = False, ""  # A dialog that comes later is no part of the action.
        if tab.unreachable:  # The browser's own error page, whose controls are not the site's.
            page.url, page.controls, page.unreachable = tab.unreachable, [], page.status < 400
            page.status = 502 if page.unreachable else page.status
        self._url = page.url
        self._hosts.add(host_of(page.url))
        if self._storage_script:
            tab.send("Page.removeScriptToEvaluateOnNewDocument", identifier=self._storage_script)
            self._storage_script = ""
        return page

    @watched
    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        if action.operation is Operation.WAIT:
            return
        if action.operation is Operation.OPEN:
            await self.leave_if_hung()
        self._watch(gives_input=action.operation is not Operation.OPEN)
        if address := self._leads_to(action, text):
            await pace.wait_turn(address, self.options.pace)
        self.news.accepts_confirm, self.news.prompt_reply = confirm, action.reply
        # Past its checks, a lost document is the action's own doing.
        with self._unless_popup_closes(self.tab), contextlib.suppress(DocumentGone):
            if action.operation is Operation.OPEN:
                await self._navigate(text, starts=not self._url)
            elif action.target:
                await self._on_control(action, action.target, text)
            else:
                await self._on_page(action.operation, text)

    def _watch(self, gives_input: bool) -> None:
        """A tab that is only read leaves the browser's own events to the one that acts."""
        gives_input |= self.checkpoint.is_fenced  # A pop-up must keep to the hosts too, whatever opens it.
        if gives_input or self.options.downloads:
            self.connection.listeners[""] = self._on_browser_event
            self._downloads.watch()
        if gives_input:
            self.windows.watch()

    def _leads_to(self, action: Action, text: str) -> str:
        """The address that the action will ask a site for, as far as that can be told beforehand."""
        target = action.target
        if action.operation is Operation.OPEN:
            return text
        if action.operation in (Operation.BACK, Operation.RELOAD):
            return self._url
        if target is None or action.operation not in (Operation.CLICK, Operation.PRESS):
            return ""
        if target.submits or (text == "Enter" and target.form is not None):
            return self._url
        stays = "#" in target.href and urldefrag(target.href).url == urldefrag(self._url).url
        return "" if stays else target.href

    async def _on_control(self, action: Action, target: Control, text: str) -> None:
        if (
            action.operation in PRESSES
            and target.href
            and not self._may_open(target.href, "javascript:", "blob:", "data:", "about:")
        ):
            raise Refused("it leads to another program, and not to a web address")
        hands = Hands(self.tab, target)
        self._acted_in = hands.document
        match action.operation:
            case Operation.CLICK:
                if action.saves:
                    await hands.ready("markToSave")
                await hands.click()
            case Operation.DOUBLE_CLICK:
                await hands.click(times=2)
            case Operation.RIGHT_CLICK:
                await hands.click("right")
            case Operation.TYPE:
                await hands.type(text, action.over)
            case Operation.SELECT:
                await hands.select(text, action.on)
            case Operation.CHECK:
                await hands.check(action.on)
            case Operation.PRESS:
                await hands.press(text)
            case Operation.HOVER:
                await hands.hover()
            case Operation.UPLOAD:
                if not all(map(self.options.may_upload, text.split("\n"))):
                    raise Refused("the file is outside the folder that uploads are allowed from")
                await hands.upload(text.split("\n"))
            case Operation.DRAG if action.onto:
                await hands.drag(action.onto)
            case _:
                await self._scroll(action.operation, hands.document, target.ref, text)

    async def _on_page(self, operation: Operation, text: str) -> None:
        tab = self.tab
        document = await tab.top_document()
        if operation is Operation.BACK:
            await self._back(document)
        elif operation is Operation.RELOAD:
            await self._reload()
        elif operation is Operation.PRESS:
            await ready(tab, document, "begin")
            await trusted.press(tab, text)
        else:
            await self._scroll(operation, document, "", text)

    async def _scroll(self, operation: Operation, document: Document, ref: str, text: str) -> None:
        """With no control to say where, frames are tried after the page."""
        frames = [] if ref else [other for other in self.tab.documents.values() if other.holder]
        seeks = operation is Operation.SEEK
        for where in [document, *frames]:
            if await ready(self.tab, where, "seek" if seeks else "scroll", ref, text, _SEEK_MS):
                return
        raise Refused(f'scrolling did not bring "{text}" into the page' if seeks else "the page scrolls no further")

    def _may_open(self, url: str, *also: str) -> bool:
        return url.startswith(("http:", "https:", *["file:"] * self.options.allow_file, *also))

    async def _navigate(self, url: str, starts: bool) -> None:
        if not self._may_open(url):
            raise Refused("it is not a web address")
        reply = await self.tab.send("Page.navigate", url=without_credentials(url))
        error = reply.get("errorText", "")
        if reply.get("isDownload"):
            self._downloads.expect()
        # A start page that fails ends the run; one met on the way is only a dead end.
        elif error and starts and not any(sign in error for sign in _ANSWERED):
            advice = "Check the address, and that the site is up."
            raise BrowserError(f"{without_credentials(url)} could not be opened ({error}).", advice)

    async def _back(self, document: Document) -> None:
        history = await self.tab.send("Page.getNavigationHistory")
        earlier = history["entries"][: history["currentIndex"]]
        if earlier and earlier[-1]["url"] not in ("", "about:blank"):
            await ready(self.tab, document, "begin")
            await self.tab.send("Page.navigateToHistoryEntry", entryId=earlier[-1]["id"])
        elif not await self.windows.close_popup():
            raise Refused("there is no earlier page")

    async def _reload(self) -> None:
        tab = self.tab
        if tab.response.from_post:
            raise Refused("loading the page again would send its form again")
        tab.navigating = True
        await tab.send("Page.reload")

    async def back_off(self, seconds: float, *, slow_down: bool) -> None:
        if slow_down:
            pace.slow_down(self._url)
        await asyncio.sleep(seconds)

    async def call_person(self) -> bool:
        if self.visible:
            await self.tab.send("Page.bringToFront")
            if self.options.notify:
                await notify()
        return self.visible

    @watched
    async def suspend(self) -> Visit:
        return await visits.save(self.tab, self._url, self._hosts)

    async def restore(self, visit: Visit) -> bool:
        if visit.tab == self.tab.target:
            return True
        self._storage_script = await visits.restore(self.tab, visit)
        return False
