"""A tab that a person watches and can use, between the agent's own actions."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from jevelin.browser.auth import without_credentials
from jevelin.browser.connection import Connection, Json
from jevelin.browser.driver import TabDriver
from jevelin.browser.options import Options
from jevelin.browser.person import Input, Person, Pointer
from jevelin.browser.screencast import Screencast, resize
from jevelin.browser.tab import DocumentGone, Tab
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import BrowserError
from jevelin.core.pages.page import Page
from jevelin.core.ports import Patience, Refused
from jevelin.core.runs.state import Visit
from jevelin.core.steps.actions import Action

# Narrower than this, many sites fold their controls away, which makes the agent's work harder.
_DESKTOP_WIDTH = 1100
_PHONE_WIDTH = 560
_TALLEST = 2000
_MOVES = ("Page.frameNavigated", "Page.navigatedWithinDocument", "Page.frameStartedLoading", "Page.frameStoppedLoading")


@dataclass(frozen=True)
class Pane:
    """The room that the viewer has for the page."""

    width: int = _DESKTOP_WIDTH
    height: int = 800
    density: float = 1.0


@dataclass(frozen=True)
class Question:
    """A dialog of the page's own."""

    kind: str
    message: str


@dataclass(frozen=True)
class View:
    url: str = ""
    title: str = ""
    loading: bool = False
    can_go_back: bool = False
    can_go_forward: bool = False
    popup: bool = False
    focus: str = ""
    selection: str = ""
    dialog: Question | None = None


@dataclass(frozen=True)
class Highlight:
    box: list[float]
    """Left, top, width and height, as fractions of the view."""
    lasting: bool


class Audience(Protocol):
    def on_frame(self, picture: bytes) -> None: ...

    def on_view(self, view: View) -> None: ...

    def on_highlight(self, highlight: Highlight | None) -> None: ...


class LiveDriver(TabDriver):
    def __init__(self, connection: Connection, options: Options, typed: Typed) -> None:
        super().__init__(connection, options, owned=True, visible=False)
        self.audience: Audience | None = None
        self.view = View()
        self.has_page = False
        self.may_act: Callable[[], bool] = lambda: True
        self.on_action: Callable[[], None] = lambda: None
        """Told as each begins: its event comes only once the page has settled, which can take long."""
        self.said = ""
        """What the person has written for the present task."""
        self.touched = False
        """The person has used the tab since the agent last did."""
        self.screencast = Screencast(lambda picture: self.audience.on_frame(picture) if self.audience else None)
        self._typed, self.person = typed, Person(typed)
        self.checkpoint.veil = lambda text: typed.hide_in(text, self.said)
        self._agent_has_it = self._news_is_theirs = False
        self._pane = Pane()
        self._sized: tuple[Tab, int, int] | None = None
        self._marked: Action | None = None
        self._marking: asyncio.Task[None] | None = None
        self._dialog_session = ""
        self._inputs = asyncio.Lock()

    async def new_tab(self) -> None:
        """Only the front tab of a window is drawn, so each has a window of its own."""
        made = await self.connection.send("Target.createTarget", url="about:blank", newWindow=True)
        await self.windows.take(made["targetId"])
        self._watch(gives_input=True)
        self._follow()

    def opened(self, target: str) -> bool:
        return any(tab.target == target for tab in self.windows.tabs)

    def watch_by(self, audience: Audience | None) -> None:
        self.audience = audience
        self._follow()
        self.mark(self._marked)

    def fit(self, pane: Pane) -> None:
        """The page is never laid out anew under the agent."""
        if not self._agent_has_it:
            self._pane = pane
            self._follow()

    async def lend_to_agent(self) -> None:
        async with self._inputs:
            self.answer_dialog(False, "")
            self._agent_has_it = True
            self._follow()
            self._news_is_theirs = self.touched

    def take_back(self, only_looked: bool) -> None:
        self._agent_has_it, self.touched = False, self.touched and only_looked
        self._follow()

    def _follow(self) -> None:
        """Shows the latest pop-up, or the tab that it returned to, at a size that suits who is using it."""
        tab, width, height = self.tab, self._pane.width, self._pane.height
        if width < _DESKTOP_WIDTH and (self._agent_has_it or width > _PHONE_WIDTH):
            width, height = _DESKTOP_WIDTH, min(height * _DESKTOP_WIDTH // width, _TALLEST)
        if self._sized != (tab, width, height):
            self._sized = tab, width, height
            resized = resize(tab, width, height)
            resized.add_done_callback(lambda _: self.mark(self._marked) if self._marked else None)
        self.screencast.show(tab if self.audience else None, round(self._pane.width * self._pane.density))
        tab.send("Page.getNavigationHistory").add_done_callback(self._on_history)

    def _on_history(self, reply: asyncio.Future[Json]) -> None:
        if reply.cancelled() or reply.exception():
            return
        entries, at = reply.result()["entries"], reply.result()["currentIndex"]
        pages = [entry["url"] not in ("", "about:blank") for entry in entries]
        self.has_page |= any(pages)
        popup = self.tab is not self.windows.tabs[0]
        self._show(
            url=without_credentials(entries[at]["url"]) if any(pages[at : at + 1]) else "",
            title=entries[at]["title"] if any(pages[at : at + 1]) else "",
            can_go_back=popup or any(pages[:at]),
            can_go_forward=any(pages[at + 1 :]),
            popup=popup,
        )

    def _show(self, **changes: object) -> None:
        view = replace(self.view, **changes)  # type: ignore[arg-type]
        if view != self.view:
            self.view = view
            if self.audience:
                self.audience.on_view(view)

    def on_browser_event(self, method: str, params: Json) -> None:
        self._on_browser_event(method, params)
        if method == "Target.attachedToTarget":
            self._follow()

    def on_tab_event(self, session: str, method: str, params: Json) -> bool:
        """True if the event was for the live view alone."""
        if method == "Page.javascriptDialogOpening" and not self._agent_has_it:
            if not any(d.session == session for tab in self.windows.tabs for d in tab.documents.values()):
                return False
            self._dialog_session = session
            self._show(dialog=Question(params["type"], params["message"][:500].encode(errors="replace").decode()))
            return True
        if (tab := next((tab for tab in self.windows.tabs if tab.session == session), None)) is None:
            return False
        if method == "Page.screencastFrame":
            self.screencast.on_frame(tab, params)
            return True
        if method == "Page.javascriptDialogClosed":
            self._show(dialog=None)
        frame = params.get("frameId") or params.get("frame", {}).get("id")
        if method == "Target.detachedFromTarget" or (method in _MOVES and frame == tab.target):
            if method == "Page.frameNavigated":
                self.screencast.restart()
            if params.get("type") != "Navigation":  # A new document is still loading; a restored one is not.
                self._show(loading=method == "Page.frameStartedLoading")
            asyncio.get_running_loop().call_soon(self._follow)  # Once the tab itself has heard of it.
        return False

    async def read(self, patience: Patience) -> Page:
        page = await super().read(patience)
        if self._news_is_theirs:  # What the person set off is no action's effect.
            page.requests, page.dialogs, page.downloads, self._news_is_theirs = [], [], [], False
        return self._typed.hide(page, self.said)

    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        await self._highlight(action, lasting=False)
        if not self.may_act():
            raise Refused("the run was paused first")
        asyncio.get_running_loop().call_soon(self.on_action)  # While the browser works on it.
        await super().perform(action, text, confirm=confirm)

    async def suspend(self) -> Visit:
        """The tab stays open for as long as the run can be resumed, so no cookie needs to be stored."""
        return Visit(self._url, tab=self.tab.target)

    async def restore(self, visit: Visit) -> bool:
        return True

    def mark(self, action: Action | None) -> None:
        """Keeps the target of an action that waits for approval highlighted, for any viewer and at any size."""
        if self._marking:
            self._marking.cancel()
        self._marked = action
        if self.audience:
            self.audience.on_highlight(None)
        self._marking = asyncio.create_task(self._highlight(action, lasting=True)) if action else None

    async def _highlight(self, action: Action, lasting: bool) -> None:
        tab, target = self.tab, action.target
        if not (self.audience and target and self.may_act() and (document := tab.document_of(target.ref))):
            return
        with contextlib.suppress(DocumentGone, BrowserError):
            box = await tab.call(document, "boxOf", target.ref, None)
            while box and document.holder:
                document, frame = document.holder
                box = await tab.call(document, "boxOf", frame, box)
            if box and self.audience and self._sized:
                size = self._sized[1:] * 2
                self.audience.on_highlight(Highlight([n / whole for n, whole in zip(box, size, strict=True)], lasting))

    async def give(self, given: Input) -> None:
        async with self._inputs:
            if self._agent_has_it or self.view.dialog:
                return
            self.touched |= not isinstance(given, Pointer) or given.action == "down"
            await self.person.give(self.tab, given, self.screencast.width, self.screencast.height)
            self._show(focus=self.person.focus.label, selection=self.person.focus.selection)

    def answer_dialog(self, accept: bool, reply: str) -> None:
        if self.view.dialog:
            self._typed.add(reply, secret=False)
            self.connection.send("Page.handleJavaScriptDialog", self._dialog_session, accept=accept, promptText=reply)
            self._show(dialog=None)

    async def go(self, where: str) -> None:
        """`where` is `back`, `forward`, `reload`, `close` for a pop-up, or an address that has been checked."""
        if self._agent_has_it:
            return
        self.answer_dialog(False, "")
        self.person.finish()
        if where not in ("back", "forward", "reload", "close"):
            await self.leave_if_hung()
        self.touched, tab = True, self.tab
        if where == "reload" and not tab.response.from_post:
            tab.send("Page.reload")
        elif where in ("back", "forward"):
            history = await tab.send("Page.getNavigationHistory")
            at = history["currentIndex"] + (-1 if where == "back" else 1)
            if 0 <= at < len(history["entries"]) and history["entries"][at]["url"] not in ("", "about:blank"):
                tab.send("Page.navigateToHistoryEntry", entryId=history["entries"][at]["id"])
            elif where == "back":
                await self.windows.close_popup()
        elif where == "close":
            await self.windows.close_popup()
        elif where == "reload":
            raise Refused("loading the page again would send its form again")
        else:
            self.has_page = tab.navigating = True
            self.begin_run(where)
            tab.send("Page.navigate", url=without_credentials(where))
        self._follow()
