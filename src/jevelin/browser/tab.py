"""One tab: its DevTools sessions, the document in each of its frames, and what happens in it unasked."""

import asyncio
import contextlib
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from jevelin.browser.checkpoint import Checkpoint
from jevelin.browser.connection import CommandFailed, Connection, Json
from jevelin.browser.news import News
from jevelin.browser.scripts import bundle
from jevelin.browser.traffic import Response, Traffic
from jevelin.core.errors import BrowserError

WORLD = "jevelin"
_document_numbers = itertools.count(1)


@dataclass(eq=False)
class Document:
    """A frame's document, and our isolated world in it. A ref begins with its label."""

    label: str
    session: str
    context: str
    context_number: int
    holder: "tuple[Document, str] | None" = None
    """Inside a frame: the document around it, and the ref of the frame's element there."""
    frames: dict[str, str] = field(default_factory=dict)
    """Frame ids, by the ref of the element."""
    latest: tuple[int, str] = (0, "")
    """The last reading's edition and text."""


class DocumentGone(Exception):
    """The document was replaced before or during a call."""


class Tab:
    def __init__(self, connection: Connection, target: str, session: str, news: News, checkpoint: Checkpoint) -> None:
        self.connection, self.target, self.session, self.news = connection, target, session, news
        self.traffic = Traffic(news)
        self.documents: dict[str, Document] = {}
        """By frame id. The top frame's id is the target's."""
        self.navigating = self.has_navigated = False
        self.loads = 0
        self.loading_frames: set[str] = set()
        self.slow_frames: set[str] = set()
        self.response = Response()
        self.unreachable = ""
        self.windows_asked: list[str] = []
        """Addresses of the pop-ups that the page has asked for and the browser has yet to announce."""
        self.chooser: tuple[str, int] | None = None
        """The session and the input of a file chooser that was held back."""
        self.lost: BrowserError | None = None
        self.closed = self.is_popup = self.was_empty = False
        self.borrowed = False
        """It was open in someone else's browser, and stays open."""
        self._checkpoint = checkpoint
        self._locale = ""
        self._sessions: set[str] = set()

    def begin(self, locale: str) -> list[asyncio.Future[Json]]:
        self._locale = locale
        return self._prepare(self.session)

    def _prepare(self, session: str) -> list[asyncio.Future[Json]]:
        """A frame from another site has a session of its own, which waits for this before it runs."""
        self._sessions.add(session)
        self.connection.listeners[session] = partial(self._on_event, session)
        inject = "Page.addScriptToEvaluateOnNewDocument"
        commands: list[tuple[str, Json]] = [
            ("Page.enable", {}),
            ("Runtime.enable", {}),
            ("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 0}),
            # A tab in the background would otherwise run no frames and few timers.
            ("Emulation.setFocusEmulationEnabled", {"enabled": True}),
            (inject, {"source": bundle("probe"), "runImmediately": True}),
            (inject, {"source": bundle("reader"), "worldName": WORLD, "runImmediately": True}),
        ]
        sent = [self.connection.send(method, session, **params) for method, params in commands]
        self._checkpoint.admit(session, self.target, self._cause_of)
        if self._locale:  # Refused where another tab of the same process has set it already.
            self.connection.send("Emulation.setLocaleOverride", session, locale=self._locale)
            self.connection.send("Emulation.setUserAgentOverride", session, userAgent="", acceptLanguage=self._locale)
        return [*sent, self.connection.send("Runtime.runIfWaitingForDebugger", session)]

    def forget(self) -> None:
        for session in self._sessions:
            self.connection.listeners.pop(session, None)
            self._checkpoint.forget(session)

    async def _cause_of(self, frame: str, url: str) -> str | None:
        with contextlib.suppress(DocumentGone, BrowserError, KeyError):
            return str(await self.call(self.documents.get(frame) or self.documents[self.target], "causeOf", url))
        return None

    def send(self, method: str, /, **params: Any) -> asyncio.Future[Json]:
        return self.connection.send(method, self.session, **params)

    async def evaluate(self, document: Document, function: str, *arguments: Any, **options: Any) -> Json:
        """Calls the page script, and gives DevTools' description of the result."""
        try:
            reply = await self.connection.send(
                "Runtime.evaluate",
                document.session,
                expression=f"jevelin.{function}(...{json.dumps(arguments)})",
                uniqueContextId=document.context,
                awaitPromise=True,
                **options,
            )
        except CommandFailed as failure:
            raise self.lost or DocumentGone() from failure
        if details := reply.get("exceptionDetails"):
            text = details.get("exception", {}).get("description", details["text"]).partition("\n")[0]
            raise BrowserError(f"The page could not be read: {text}.", "Try another page of the site.")
        return dict(reply["result"])

    async def call(self, document: Document, function: str, *arguments: Any) -> Any:
        return (await self.evaluate(document, function, *arguments, returnByValue=True)).get("value")

    def document_of(self, ref: str) -> Document | None:
        label = ref.rpartition("e")[0]
        return next((document for document in self.documents.values() if document.label == label), None)

    async def until(self, ready: Callable[[], object], seconds: float | None = None) -> bool:
        """Waits for the tab's events to make `ready` true."""
        await self.news.until(lambda: ready() or self.lost, seconds)
        if self.lost:
            raise self.lost
        return bool(ready())

    async def top_document(self) -> Document:
        await self.until(lambda: not self.navigating and self.target in self.documents)
        return self.documents[self.target]

    def _on_event(self, session: str, method: str, params: Json) -> None:
        match method:
            case "Runtime.executionContextCreated" if params["context"]["name"] == WORLD:
                context = params["context"]
                document = Document(f"d{next(_document_numbers)}", session, context["uniqueId"], context["id"])
                self.documents[context["auxData"]["frameId"]] = document
            case "Runtime.executionContextDestroyed":
                gone = params["executionContextUniqueId"]
                self.documents = {frame: d for frame, d in self.documents.items() if d.context != gone}
            case "Runtime.executionContextsCleared":
                self._drop_documents(session)
            case "Target.attachedToTarget" if params["targetInfo"]["type"] != "iframe":
                self._checkpoint.admit_worker(params["sessionId"], session)
            case "Target.attachedToTarget":
                self._prepare(params["sessionId"])
                if not params["waitingForDebugger"]:  # It has its document already, and will not say so again.
                    self.loading_frames.discard(params["targetInfo"]["targetId"])
            case "Page.windowOpen":
                self.windows_asked.append(params["url"])
            case "Page.fileChooserOpened" if "backendNodeId" in params:  # A script's own picker has no input.
                self.chooser = session, params["backendNodeId"]
            case "Page.javascriptDialogOpening":
                answer = partial(self.connection.send, "Page.handleJavaScriptDialog", session)
                self.news.meet_dialog(params["type"], params["message"], answer)
            case "Fetch.requestPaused" | "Fetch.authRequired":
                self._checkpoint.on_event(session, method, params)
            case "Inspector.targetCrashed" | "Target.detachedFromTarget":
                self._end(session, crashed="Crashed" in method)
            case "Connection.lost":
                self.lost = self.connection.lost
            case _ if method.startswith("Page."):
                self._on_navigation(method, params)
            case _:
                self.traffic.on_event(method, params)
                self._checkpoint.on_event(session, method, params)
                self.news.recorder.on_event(method, params)
        self.news.tell()

    def _on_navigation(self, method: str, params: Json) -> None:
        frame = params.get("frameId") or params.get("frame", {}).get("id", "")
        match method:
            case "Page.frameRequestedNavigation":
                if params["disposition"] == "currentTab" and params["url"].startswith(("http", "file")):
                    self._set_loading(frame, True)
            case "Page.frameStartedNavigating":
                is_inline = frame != self.target and params["url"].startswith("about:")
                if "samedocument" not in params["navigationType"].lower() and not is_inline:
                    self._set_loading(frame, True)
            case "Page.frameStoppedLoading" | "Page.navigatedWithinDocument" | "Page.downloadWillBegin":
                self._set_loading(frame, False)
            case "Page.frameNavigated":
                self._set_loading(frame, False)
                if frame == self.target:
                    self.unreachable = params["frame"].get("unreachableUrl", "")
                    self.response = self.traffic.commit(params["frame"]["loaderId"])
                    self.loading_frames.clear()
                    self.loads += 1

    def _set_loading(self, frame: str, loading: bool) -> None:
        if frame == self.target:
            self.navigating, self.has_navigated = loading, True
        elif loading:
            self.loading_frames.add(frame)
        else:
            self.loading_frames.discard(frame)

    def _drop_documents(self, session: str) -> None:
        self.documents = {frame: d for frame, d in self.documents.items() if d.session != session}

    def _end(self, session: str, crashed: bool) -> None:
        if session == self.session:
            self.lost = BrowserError(f"The tab {'crashed' if crashed else 'was closed'}.", "Run the goal again.")
            self.closed = not crashed
        self._drop_documents(session)
        self.connection.fail(self.lost or CommandFailed("The frame is gone."), session)
        if not crashed:
            self._checkpoint.forget(session)
            self.connection.listeners.pop(session, None)
