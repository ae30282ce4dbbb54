"""Works one control: the page script checks it and says where it is, and the browser sends the input."""

import asyncio
import contextlib
from collections.abc import Sequence
from typing import Any

from jevelin.browser import input as trusted
from jevelin.browser.connection import CommandFailed, Json
from jevelin.browser.tab import Document, DocumentGone, Tab
from jevelin.core.pages.page import Control
from jevelin.core.ports import Refused

_SET_NOT_TYPED = frozenset({"date", "time", "datetime-local", "month", "week", "range", "color"})
_KEY_BY_KEY_LIMIT = 200
_CHOOSER_SECONDS = 3.0
_FRAME_PAUSES = (0, 0.05, 0.2, 0.5, 1.0)
_SLIDER_KEYS = 1000


async def ready(tab: Tab, document: Document, function: str, *arguments: Any) -> Any:
    """A call that comes before any input, so that its failure means that nothing was done."""
    try:
        reply = await tab.call(document, function, *arguments)
    except DocumentGone:
        raise Refused("the page changed first") from None
    if isinstance(reply, dict) and "refused" in reply:
        raise Refused(reply["refused"])
    return reply


class Hands:
    def __init__(self, tab: Tab, target: Control) -> None:
        if not (document := tab.document_of(target.ref)):
            raise Refused("the page changed first")
        self.tab, self.target, self.document = tab, target, document

    async def ready(self, function: str, *arguments: Any) -> Any:
        return await ready(self.tab, self.document, function, self.target.ref, *arguments)

    def _holders(self) -> list[tuple[Document, str]]:
        """The frames around the control, from the nearest out."""
        holders, document = [], self.document
        while document.holder:
            holders.append(document.holder)
            document = document.holder[0]
        return holders

    async def _aim(self, for_click: bool = False, function: str = "aim") -> Json:
        point: Json = await self.ready(function, for_click)
        for outer, frame in self._holders():
            point = await ready(self.tab, outer, "aimThrough", frame, point, for_click)
        return point

    async def _focus_frames(self) -> None:
        """Keys go to the frame that has the focus, and a frame from another site cannot always take it itself."""
        for outer, frame in reversed(self._holders()):
            await ready(self.tab, outer, "focusForKey", frame)

    async def hover(self) -> None:
        await trusted.move(self.tab, **await self._aim())

    async def click(self, button: str = "left", times: int = 1) -> None:
        # Until a new frame is drawn, the browser gives its clicks to the document around it, which swallows them.
        for pause in _FRAME_PAUSES if self.document.holder else (0,):
            if pause:
                await asyncio.sleep(pause)
            await trusted.click(self.tab, **await self._aim(for_click=True), button=button, times=times)
            if self.tab.navigating or not await self._was_swallowed():
                return
        raise Refused("the page moved under the pointer")

    async def _was_swallowed(self) -> bool:
        documents = [self.document, *(outer for outer, _ in self._holders())]
        fates = [await self.tab.call(document, "landed") for document in documents]
        return fates[0] != "arrived" and "intercepted" in fates

    async def check(self, on: bool) -> None:
        if await self.ready("checked") != on:
            await self.click()

    async def select(self, option: str, on: bool) -> None:
        await self.ready("choose", option, on)

    async def press(self, keys: str) -> None:
        await self._focus_frames()
        await self.ready("focusForKey")
        await trusted.press(self.tab, keys)

    async def drag(self, onto: Control) -> None:
        other = Hands(self.tab, onto)
        await other._aim(function="aimDrop")  # Nothing is picked up that cannot be put down.
        start = await self._aim()
        await trusted.grab(self.tab, **start)
        end = start
        try:
            end = await other._aim(function="aimDrop")
            await trusted.carry(self.tab, start, end)
        finally:
            await trusted.release(self.tab, **end)

    async def type(self, text: str, over: tuple[int, int] | None) -> None:
        if self.target.kind in _SET_NOT_TYPED:
            await self.select(text, True)
            return
        await self._focus_frames()
        await (self._slide(text) if self.target.role == "slider" else self._enter(text, over))

    async def _enter(self, text: str, over: tuple[int, int] | None) -> None:
        if self.target.kind == "code":
            text = "".join(filter(str.isalnum, text))
            await self._fill_boxes(text)
        else:
            await self._select_text(await self.ready("focus", over), over)
            await trusted.insert(self.tab, text)
        held = await self.tab.call(self.document, "readBack", text, over is None)
        if held is not None and over is None and self._may_want_keys(text):
            with contextlib.suppress(Refused):
                held = await self._type_key_by_key(text)
        if held is not None:
            raise Refused("the field did not take the text" if self.target.secret else f'the field holds "{held}"')

    def _may_want_keys(self, text: str) -> bool:
        return self.target.kind != "code" and 0 < len(text) <= _KEY_BY_KEY_LIMIT

    async def _select_text(self, sort: str, over: tuple[int, int] | None) -> None:
        if sort == "editor":
            await trusted.press(self.tab, trusted.TO_THE_END if over else trusted.SELECT_ALL)

    async def _fill_boxes(self, code: str) -> None:
        for index, character in enumerate(code):
            await self.ready("focusBox", index, len(code))
            await trusted.type_character(self.tab, character)

    async def _type_key_by_key(self, text: str) -> str | None:
        """As a person would: for a mask that takes one key at a time, or a field that a click opens."""
        await self.click()
        await self._select_text(await ready(self.tab, self.document, "focusAfterClick"), None)
        await trusted.press(self.tab, "Backspace")
        for character in text:
            await trusted.type_character(self.tab, character)
            await self.tab.call(self.document, "settle", "glance", False, 100)  # A mask moves the caret by a timer.
        held: str | None = await self.tab.call(self.document, "readBack", text, True)
        return held

    async def _slide(self, text: str) -> None:
        """A drawn slider is moved by its arrow keys."""
        await self.ready("focusForKey")
        first = left = await self.ready("distanceTo", text)
        for _ in range(_SLIDER_KEYS):
            if left * first <= 0:
                break
            await trusted.press(self.tab, "ArrowRight" if left > 0 else "ArrowLeft")
            before, left = left, await self.ready("distanceTo", text)
            if left == before:
                break
        if left:
            raise Refused(f'the field holds "{float(text) - left:g}"')

    async def upload(self, files: Sequence[str]) -> None:
        tab = self.tab
        if self.target.role == "file":
            await self.ready("beginUpload", len(files))
            element = await tab.evaluate(self.document, "resolve", self.target.ref)
            session, node = self.document.session, {"objectId": element.get("objectId", "")}
        else:
            session, number = await self._open_chooser()
            node = {"backendNodeId": number}
        try:
            await tab.connection.send("DOM.setFileInputFiles", session, files=list(files), **node)
        except CommandFailed:
            raise Refused("the field did not take the file") from None

    async def _open_chooser(self) -> tuple[str, int]:
        tab, hold_back = self.tab, "Page.setInterceptFileChooserDialog"
        tab.chooser = None
        await tab.connection.send(hold_back, self.document.session, enabled=True)
        try:
            await self.click()
            await tab.until(lambda: tab.chooser, _CHOOSER_SECONDS)
        finally:
            tab.connection.send(hold_back, self.document.session, enabled=False)
        if tab.chooser is None:
            raise Refused("it was clicked, and asked for no file")
        return tab.chooser
