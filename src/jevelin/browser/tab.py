"""One tab: its DevTools session, its current document, and what happens in it unasked."""

import asyncio
import contextlib
import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jevelin.browser.connection import CommandFailed, Connection, Json
from jevelin.browser.traffic import Traffic
from jevelin.core.errors import BrowserError
from jevelin.core.page import Dialog

WORLD = "jevelin"
_document_numbers = itertools.count(1)


@cache
def _bundle(name: str) -> str:
    return (Path(__file__).with_name("bundle") / f"{name}.js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Document:
    """A frame's document, and our isolated world in it. A ref begins with its label."""

    label: str
    session: str
    context: str


class DocumentGone(Exception):
    """The document was replaced before or during a call."""


class Tab:
    def __init__(self, connection: Connection, target: str, session: str) -> None:
        self.connection, self.target, self.session = connection, target, session
        self.traffic = Traffic()
        self.documents: dict[str, Document] = {}
        """By frame id. The top frame's id is the target's."""
        self.navigating = False
        self.status, self.from_post = 200, False
        self.unreachable = ""
        self.dialogs: list[Dialog] = []
        self.accepts_confirm = False
        self.lost: BrowserError | None = None
        self._news = asyncio.Event()
        connection.listeners[session] = self._on_event

    @classmethod
    async def attach(cls, connection: Connection, target: str) -> "Tab":
        session = (await connection.send("Target.attachToTarget", targetId=target, flatten=True))["sessionId"]
        tab = cls(connection, target, session)
        inject = "Page.addScriptToEvaluateOnNewDocument"
        await asyncio.gather(
            tab.send("Page.enable"),
            tab.send("Runtime.enable"),
            tab.send("Network.enable", maxTotalBufferSize=0, maxResourceBufferSize=0, maxPostDataSize=0),
            # A tab in the background would otherwise run no frames and few timers.
            tab.send("Emulation.setFocusEmulationEnabled", enabled=True),
            tab.send(inject, source=_bundle("probe"), runImmediately=True),
            tab.send(inject, source=_bundle("reader"), worldName=WORLD, runImmediately=True),
        )
        return tab

    def send(self, method: str, /, **params: Any) -> asyncio.Future[Json]:
        return self.connection.send(method, self.session, **params)

    def start(self, document: Document, function: str, *arguments: Any) -> asyncio.Future[Json]:
        """Sends a call to the page script; `result` gives its value."""
        return self.connection.send(
            "Runtime.evaluate",
            document.session,
            expression=f"jevelin.{function}(...{json.dumps(arguments)})",
            uniqueContextId=document.context,
            awaitPromise=True,
            returnByValue=True,
        )

    async def result(self, call: asyncio.Future[Json]) -> Any:
        try:
            reply = await call
        except CommandFailed as failure:
            raise self.lost or DocumentGone() from failure
        if details := reply.get("exceptionDetails"):
            text = details.get("exception", {}).get("description", details["text"]).partition("\n")[0]
            raise BrowserError(f"The page could not be read: {text}.", "Try another page of the site.")
        return reply["result"].get("value")

    async def call(self, document: Document, function: str, *arguments: Any) -> Any:
        return await self.result(self.start(document, function, *arguments))

    def document_of(self, ref: str) -> Document | None:
        label = ref.rpartition("e")[0]
        return next((document for document in self.documents.values() if document.label == label), None)

    async def until(self, ready: Callable[[], bool], seconds: float | None = None) -> bool:
        """Waits for the tab's events to make `ready` true."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (ready() or self.lost):
                    self._news.clear()
                    await self._news.wait()
        if self.lost:
            raise self.lost
        return ready()

    async def top_document(self) -> Document:
        await self.until(lambda: not self.navigating and self.target in self.documents)
        return self.documents[self.target]

    def _on_event(self, method: str, params: Json) -> None:
        on_top = params.get("frameId") == self.target
        match method:
            case "Runtime.executionContextCreated" if params["context"]["name"] == WORLD:
                context = params["context"]
                document = Document(f"d{next(_document_numbers)}", self.session, context["uniqueId"])
                self.documents[context["auxData"]["frameId"]] = document
            case "Runtime.executionContextDestroyed":
                gone = params["executionContextUniqueId"]
                self.documents = {frame: d for frame, d in self.documents.items() if d.context != gone}
            case "Runtime.executionContextsCleared":
                self.documents.clear()
            case "Page.frameRequestedNavigation" if on_top:
                self.navigating |= params["disposition"] == "currentTab" and params["url"].startswith(("http", "file"))
            case "Page.frameStartedNavigating" if on_top:
                self.navigating |= "samedocument" not in params["navigationType"].lower()
            case "Page.frameStoppedLoading" | "Page.navigatedWithinDocument" | "Page.downloadWillBegin" if on_top:
                self.navigating = False
            case "Page.frameNavigated" if params["frame"]["id"] == self.target:
                frame = params["frame"]
                self.navigating, self.unreachable = False, frame.get("unreachableUrl", "")
                self.status, self.from_post = self.traffic.documents.get(frame["loaderId"], (200, False))
                self.traffic.documents.clear()
                self.traffic.scripts.clear()
            case "Page.javascriptDialogOpening":
                self._answer_dialog(params["type"], params["message"])
            case "Inspector.targetCrashed" | "Target.detachedFromTarget":
                what = "crashed" if "Crashed" in method else "was closed"
                self.lost = BrowserError(f"The tab {what}.", "Run the goal again.")
                self.connection.fail(self.lost, self.session)
            case "Connection.lost":
                self.lost = self.connection.lost
            case _:
                self.traffic.on_event(method, params)
        self._news.set()

    def _answer_dialog(self, kind: str, message: str) -> None:
        """An open dialog freezes the page, so it is answered at once. Only an approved action's confirm gets a yes."""
        accept = kind in ("alert", "beforeunload") or (kind == "confirm" and self.accepts_confirm)
        self.dialogs.append(Dialog(kind, message[:500], accept))
        self.send("Page.handleJavaScriptDialog", accept=accept)
