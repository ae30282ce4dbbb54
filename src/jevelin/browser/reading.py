"""Reads a tab as one page: its top document, with each frame and closed shadow root in its place."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from jevelin.browser.connection import CommandFailed, Json
from jevelin.browser.splice import Frame, splice
from jevelin.browser.tab import Document, DocumentGone, Tab
from jevelin.core.errors import BrowserError
from jevelin.core.pages.page import Page
from jevelin.core.ports import Patience

SETTLE_LIMIT_MS = 30_000
_LOAD_SECONDS = {Patience.BRISK: 1.0, Patience.THOROUGH: 2.0, Patience.FULL: 10.0}
# A frame may be an advertisement that never rests or never answers, and must not hold its page up.
_FRAME_SECONDS = 3.0
_FRAMES, _FRAME_DEPTH, _SHADOW_DEPTH = 30, 5, 8
_DRAWINGS = ("RecalcStyleCount", "LayoutCount")
_SHADOW_ROOTS = {"serialization": "deep", "additionalParameters": {"includeShadowTree": "all", "maxNodeDepth": 0}}


def decode_page(text: str) -> Page:
    import msgspec  # Not at the top: the extension runs this module, and has no native wheels.

    return msgspec.json.decode(text, type=Page)


def _once_settled(patience: Patience) -> Patience:
    """A full wait is for one change, and is not made twice."""
    return Patience.BRISK if patience is Patience.FULL else patience


@dataclass
class Reading:
    """One attempt after another, until the top document holds still."""

    tab: Tab
    patience: Patience
    network_wait: bool
    renew_refs: bool
    decode: Callable[[str], Page]
    downloads: int = 0
    """How many the documents have asked for."""

    async def page(self) -> Page:
        tab, waits_for_scripts = self.tab, self.network_wait
        while True:
            document = await tab.top_document()
            try:
                page = await self._read(document, SETTLE_LIMIT_MS, _FRAME_DEPTH)
            except DocumentGone:
                await tab.until(lambda: tab.documents.get(tab.target) != document, 0.1)  # noqa: B023
                page = None
            self.patience = _once_settled(self.patience)
            if page is None or tab.navigating or tab.documents.get(tab.target) != document:
                continue
            if waits_for_scripts and tab.traffic.scripts:
                waits_for_scripts = await tab.until(lambda: not tab.traffic.scripts, _LOAD_SECONDS[self.patience])
                continue
            page.document = document.label
            page.more_coming |= self.network_wait and bool(tab.traffic.scripts)
            return page

    async def _read(self, document: Document, limit_ms: float, depth: int) -> Page | None:
        patience, reply = self.patience, None
        for _ in range(_SHADOW_DEPTH):
            edition, text = document.latest
            how = (patience, self.network_wait, limit_ms, self.renew_refs, edition)
            reply = await self.tab.call(document, "read", document.label, *how)
            if reply and "large" in reply:
                again = (_once_settled(patience), *how[1:], await self._times_drawn(document))
                reply = await self.tab.call(document, "read", document.label, *again)
            if reply:
                document.latest = reply["edition"], reply["page"] or text
            self.downloads += reply["downloads"] if reply else 0
            if not (reply and reply["suspects"] and await self._unseal(document)):
                break
            patience = Patience.BRISK
        if reply is None:
            return None
        page = self.decode(document.latest[1])
        if reply["frames"] and depth:
            frames = [Frame(**frame) for frame in reply["frames"][:_FRAMES]]
            insides = await asyncio.gather(*(self._inside(document, frame, depth - 1) for frame in frames))
            for frame, inside in reversed(list(zip(frames, insides, strict=True))):
                if inside:
                    splice(page, frame, inside)
        return page

    async def _times_drawn(self, document: Document) -> str:
        """While these counts stand, no style and no box has changed. Empty if the browser keeps none."""
        with contextlib.suppress(CommandFailed):
            self.tab.connection.send("Performance.enable", document.session)
            metrics = (await self._send(document, "Performance.getMetrics")).get("metrics", ())
            return " ".join(str(metric["value"]) for metric in metrics if metric["name"] in _DRAWINGS)
        return ""

    async def _unseal(self, document: Document) -> bool:
        """Hands the reader the closed shadow roots among its suspects. False if there are none."""
        found = await self.tab.evaluate(document, "takeSuspects", serializationOptions=_SHADOW_ROOTS)
        roots = [node.get("value", {}).get("shadowRoot") for node in found["deepSerializedValue"]["value"]]
        closed = [root["value"]["backendNodeId"] for root in roots if root]
        await asyncio.gather(*(self._hand_over(document, node) for node in closed))
        return bool(closed)

    async def _hand_over(self, document: Document, node: int) -> None:
        with contextlib.suppress(CommandFailed):
            context = document.context_number
            root = await self._send(document, "DOM.resolveNode", backendNodeId=node, executionContextId=context)
            call = {"objectId": root["object"]["objectId"], "functionDeclaration": "function() {jevelin.unseal(this)}"}
            await self._send(document, "Runtime.callFunctionOn", **call)

    async def _send(self, document: Document, method: str, **params: Any) -> Json:
        return await self.tab.connection.send(method, document.session, **params)

    async def _frame_id(self, outer: Document, frame: Frame) -> str:
        if outer.frames.get(frame.ref) not in self.tab.documents:
            element = await self.tab.evaluate(outer, "resolve", frame.ref)
            described = await self._send(outer, "DOM.describeNode", objectId=element.get("objectId", ""))
            outer.frames[frame.ref] = described["node"].get("frameId", "")
        return outer.frames[frame.ref]

    async def _inside(self, outer: Document, frame: Frame, depth: int) -> Page | None:
        """None for a frame that cannot be read; an empty page with more to come for one that is still loading."""
        tab, wait = self.tab, _LOAD_SECONDS[self.patience]
        with contextlib.suppress(BrowserError, DocumentGone, TimeoutError):
            async with asyncio.timeout(2 * wait + _FRAME_SECONDS * (depth + 1) / 2):
                key = await self._frame_id(outer, frame)
                return await self._when_loaded(key, (outer, frame.ref), depth)
        if tab.lost:
            raise tab.lost
        return None

    async def _when_loaded(self, key: str, holder: tuple[Document, str], depth: int) -> Page | None:
        tab, wait = self.tab, _LOAD_SECONDS[self.patience]
        while True:
            # Only the first reading waits for a slow frame, unless a longer wait is asked for.
            seconds = 0 if key in tab.slow_frames and self.patience is not Patience.FULL else wait
            if not await tab.until(lambda: key not in tab.loading_frames and key in tab.documents, seconds):
                tab.slow_frames.add(key)
                return Page("", more_coming=key in tab.loading_frames)
            document = tab.documents[key]
            document.holder = holder
            with contextlib.suppress(DocumentGone):
                page = await self._read(document, wait * 1000, depth)
                if page and key not in tab.loading_frames and tab.documents.get(key) is document:
                    return page
            await asyncio.sleep(0)
