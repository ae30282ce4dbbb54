"""A person's own mouse and keyboard, passed on to a tab. All that they type is noted, so that it can be hidden."""

import asyncio
import contextlib
from typing import Annotated, Literal

import msgspec

from jevelin.browser import input as trusted
from jevelin.browser.tab import DocumentGone, Tab
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import BrowserError
from jevelin.core.ports import Refused

Fraction = Annotated[float, msgspec.Meta(ge=0, le=1)]
_EVENTS = {"down": "mousePressed", "up": "mouseReleased", "move": "mouseMoved", "wheel": "mouseWheel"}
_PASTE_LIMIT = 100_000
# A page that hangs, or is on its way out, must not hold up the next key.
_ANSWER_SECONDS = 1.0


class Pointer(msgspec.Struct, tag="pointer"):
    action: Literal["down", "up", "move", "wheel"]
    x: Fraction
    y: Fraction
    held: bool = False
    clicks: Annotated[int, msgspec.Meta(ge=0, le=3)] = 0
    modifiers: Annotated[int, msgspec.Meta(ge=0, le=15)] = 0
    dx: float = 0
    dy: float = 0
    """Like `x` and `y`, in widths and heights of the view."""


class Key(msgspec.Struct, tag="key"):
    chord: Annotated[str, msgspec.Meta(max_length=40)]


class Text(msgspec.Struct, tag="text"):
    text: Annotated[str, msgspec.Meta(min_length=1, max_length=_PASTE_LIMIT)]


Input = Pointer | Key | Text


class Focus(msgspec.Struct):
    label: str = ""
    value: str = ""
    secret: bool = False
    selection: str = ""


class Person:
    def __init__(self, typed: Typed) -> None:
        self._typed = typed
        self._keys = ""
        """Typed since the last click or Enter. A code can be spread over boxes, and sent before any is read back."""
        self._field = Focus()
        """The field as it stood after the latest edit, which the keys alone do not tell."""
        self.focus = Focus()

    async def give(self, tab: Tab, given: Input, width: int, height: int) -> None:
        with contextlib.suppress(BrowserError, Refused, TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                match given:
                    case Pointer():
                        await self._point(tab, given, width, height)
                    case Key(chord):
                        await self._press(tab, chord)
                    case Text(text):
                        self._keys += text
                        await (trusted.type_character if len(text) == 1 else trusted.insert)(tab, text)
                        await self._read_back(tab, edited=True)

    def finish(self) -> None:
        """Ends the entry under way."""
        self._typed.add(self._keys, self._field.secret)
        self._typed.add(self._field.value, self._field.secret)
        self._keys, self._field = "", Focus()

    async def _point(self, tab: Tab, pointer: Pointer, width: int, height: int) -> None:
        presses = pointer.action in ("down", "up")
        if pointer.action == "down":
            self.finish()
            await self._in_each_frame(tab, "drawListsInPage")
        sent = tab.send(
            "Input.dispatchMouseEvent",
            type=_EVENTS[pointer.action],
            x=pointer.x * width,
            y=pointer.y * height,
            button="left" if presses or pointer.held else "none",
            buttons=int(pointer.held),
            clickCount=pointer.clicks,
            modifiers=pointer.modifiers,
            **({"deltaX": pointer.dx * width, "deltaY": pointer.dy * height} if pointer.action == "wheel" else {}),
        )
        if pointer.action == "up":
            await sent
            await self._read_back(tab, edited=False)

    async def _press(self, tab: Tab, chord: str) -> None:
        edits = chord.endswith(("Backspace", "Delete"))
        if edits:
            self._keys = self._keys[:-1]
        elif chord.endswith(("Enter", "Tab")):
            self.finish()
        await trusted.press(tab, chord)
        await self._read_back(tab, edited=edits)

    async def _read_back(self, tab: Tab, edited: bool) -> None:
        if tab.navigating:
            return
        found = await self._in_each_frame(tab, "focused")
        self.focus = msgspec.convert(found[-1], Focus) if found else Focus()
        if edited and self.focus.value:
            if self.focus.label != self._field.label:
                self._typed.add(self._field.value, self._field.secret)
            self._field = self.focus

    async def _in_each_frame(self, tab: Tab, function: str) -> list[object]:
        async def call(frame: str) -> object:
            with contextlib.suppress(DocumentGone, KeyError):
                return await tab.call(tab.documents[frame], function)
            return None

        return [reply for reply in await asyncio.gather(*map(call, list(tab.documents))) if reply]
