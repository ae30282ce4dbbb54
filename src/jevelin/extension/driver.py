"""The `Driver` on the person's own tab. The panel speaks DevTools' protocol for it, in either browser."""

import asyncio
import contextlib
import json
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path

from jevelin.browser.connection import Connection, Json
from jevelin.browser.downloads import Downloads
from jevelin.browser.driver import TabDriver
from jevelin.browser.options import Options
from jevelin.browser.tab import Document, DocumentGone, Tab
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import BrowserError
from jevelin.core.pages.page import Control, Form, Line, Page
from jevelin.core.ports import Patience, Refused
from jevelin.core.runs.state import Visit
from jevelin.core.steps.actions import Action

# A commitment's mark has to be seen first. Any other is seen while the site answers and the run goes on.
_SEEN_SECONDS = 0.12
_MARK_SECONDS = 1.5
# A password manager fills several fields and sends them before one call could be answered and made again.
_LISTENERS = 6


@dataclass
class Entry:
    """What the person has typed into one field."""

    document: str
    label: str
    value: str
    secret: bool


def _decode_page(text: str) -> Page:
    page = json.loads(text)
    page["controls"] = [Control(**c | {"options": tuple(c.get("options", ()))}) for c in page["controls"]]
    page["lines"] = [Line(**line | {"cells": tuple(line.get("cells", ()))}) for line in page["lines"]]
    page["forms"] = [Form(**form) for form in page["forms"]]
    return Page(**page)


class _OwnDownloads(Downloads):
    """The browser keeps them where it always does, and only their names are known."""

    def watch(self) -> None:
        self._staging = Path()

    def _keep(self, file: Path) -> str:
        return self._names[file.name]

    def _tidy(self) -> None:
        return

    def close(self) -> None:
        return


class PanelDriver(TabDriver):
    decode = staticmethod(_decode_page)

    def __init__(self, connection: Connection, typed: Typed, on_lost: Callable[[str], None]) -> None:
        """`on_lost` is told why the run's tab can no longer be driven."""
        super().__init__(connection, Options(), owned=False, visible=False)
        self._downloads = _OwnDownloads(connection, None, self.news, self._has_frame)
        self.may_act: Callable[[], bool] = lambda: True
        self.on_action: Callable[[], None] = lambda: None
        self.on_withheld: Callable[[], None] = lambda: None
        """Told of an action that was stopped before any of it reached the page."""
        self.said = ""
        """What the person has written for the present task."""
        self._typed, self._on_lost = typed, on_lost
        self.checkpoint.veil = lambda text: typed.hide_in(text, self.said)
        self._is_working = self._news_is_theirs = False
        self._meanwhile: list[asyncio.Task[None]] = []
        self._entries: dict[tuple[str, str], Entry] = {}
        """What the person has typed since the run was held, by document and field."""
        connection.intercept = self._intercept

    def _intercept(self, session: str, method: str, params: Json) -> bool:
        if method == "Target.detachedFromTarget" and "reason" in params:
            tabs = self.windows.tabs
            is_a_popup_closing = params["reason"] == "tab_closed" and bool(tabs) and session != tabs[0].session
            if any(tab.session == session for tab in tabs) and not is_a_popup_closing:
                self._on_lost(params["reason"])
        # While the person has the tab, its dialogs are theirs to answer.
        return method == "Page.javascriptDialogOpening" and not self._is_working

    def work(self) -> list[Entry]:
        """Takes the tab back, and gives what the person typed meanwhile."""
        entries = list(self._entries.values())
        self._end_wait()
        self._is_working = True
        self.connection.send("Jevelin.work", working=True)
        return entries

    def wait(self, marked: Action | None) -> None:
        """Gives the person the tab. The target of an action that waits for approval stays marked."""
        self._end_wait()
        self._is_working, self._news_is_theirs = False, True
        self.connection.send("Jevelin.work", working=False)
        self._while_waiting(self._note_typing())
        if marked:
            self._while_waiting(self._keep_marked(marked))

    async def until_listening(self) -> None:
        """A page answers calls in order, so those that `wait` made are in place once a later one returns."""
        for _ in range(2):  # One turn for the task that finds the documents, and one for those that it starts.
            await asyncio.sleep(0)
        if document := self.tab.documents.get(self.tab.target):
            with contextlib.suppress(DocumentGone, BrowserError):
                await self.tab.call(document, "landed")

    def _while_waiting(self, work: Coroutine[None, None, None]) -> None:
        self._meanwhile.append(asyncio.create_task(work))

    def _end_wait(self) -> None:
        while self._meanwhile:
            self._meanwhile.pop().cancel()
        while self._entries:
            entry = self._entries.popitem()[1]
            self._typed.add(entry.value, entry.secret)

    async def close(self) -> None:
        self._end_wait()
        self._is_working = False
        await super().close()

    async def _note_typing(self) -> None:
        """The site may show a password again, and it can be cut out only if it is known."""
        heard: set[Document] = set()

        def new() -> list[tuple[Tab, Document]]:
            return [(tab, d) for tab in self.windows.tabs for d in tab.documents.values() if d not in heard]

        while await self.news.until(new):
            for tab, document in new():
                heard.add(document)
                for number in range(_LISTENERS):
                    self._while_waiting(self._note_typing_in(tab, document, is_first=not number))

    async def _note_typing_in(self, tab: Tab, document: Document, is_first: bool) -> None:
        with contextlib.suppress(DocumentGone, BrowserError):
            while (entries := await tab.call(document, "nextEntries", is_first)) is not None:
                is_first = False
                for entry in (Entry(document.label, **fields) for fields in entries):
                    earlier = self._entries.get(key := (entry.document, entry.label))
                    if earlier and len(earlier.value) > len(entry.value) + 1:  # It is being typed anew.
                        self._typed.add(earlier.value, earlier.secret)
                    self._entries[key] = entry

    async def _mark(self, action: Action) -> None:
        if action.target and (document := self.tab.document_of(action.target.ref)):
            with contextlib.suppress(DocumentGone, BrowserError):
                await self.tab.call(document, "highlight", action.target.ref, _MARK_SECONDS * 1000)

    async def _keep_marked(self, action: Action) -> None:
        """Each mark ends by itself, so that a panel that is closed leaves none behind."""
        while True:
            await self._mark(action)
            await asyncio.sleep(_MARK_SECONDS / 2)

    async def read(self, patience: Patience) -> Page:
        page = await super().read(patience)
        self._tell_answers(False, "")
        if self._news_is_theirs:  # What the person set off is no action's effect.
            page.requests, page.dialogs, page.downloads, self._news_is_theirs = [], [], [], False
        return self._typed.hide(page, self.said)

    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        self.on_action()
        try:
            await self._mark(action)
            await asyncio.sleep(_SEEN_SECONDS if confirm else 0)
        except asyncio.CancelledError:
            self.on_withheld()
            raise
        if not self.may_act():
            raise Refused("the run was paused first")
        self._tell_answers(confirm, action.reply)
        await super().perform(action, text, confirm=confirm)

    def _tell_answers(self, confirm: bool, prompt: str) -> None:
        """Firefox cannot hold a dialog open while it asks us, so it is told beforehand."""
        self.connection.send("Jevelin.answers", confirm=confirm, prompt=prompt)

    async def leave_if_hung(self) -> None:
        """The tab is the person's, and the browser itself offers to end a hung page."""

    async def _reload(self) -> None:
        if not self.tab.has_navigated:
            raise Refused("the page was open before the run, and loading it again might send a form again")
        await super()._reload()

    async def suspend(self) -> Visit:
        """The tab stays as it is for as long as the run can be resumed, so no cookie is read."""
        return Visit(self._url, tab=self.tab.target)

    async def restore(self, visit: Visit) -> bool:
        return True
