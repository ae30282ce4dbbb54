"""Trusted mouse and keyboard events. Each function sends its events together, and returns the last reply."""

import asyncio

from jevelin.browser.connection import Json
from jevelin.browser.tab import Tab
from jevelin.core.ports import Refused

_KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "PageUp": 33, "PageDown": 34, "End": 35,
    "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
}  # fmt: skip
_KEY_TEXT = {"Enter": "\r", "Space": " "}


def move(tab: Tab, x: float, y: float) -> asyncio.Future[Json]:
    return tab.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)


def click(tab: Tab, x: float, y: float) -> asyncio.Future[Json]:
    # Waiting for the move's reply would cost a frame; the press flushes it anyway.
    move(tab, x, y)
    tab.send("Input.dispatchMouseEvent", type="mousePressed", x=x, y=y, button="left", buttons=1, clickCount=1)
    return tab.send("Input.dispatchMouseEvent", type="mouseReleased", x=x, y=y, button="left", clickCount=1)


def press(tab: Tab, name: str) -> asyncio.Future[Json]:
    if name not in _KEY_CODES:
        raise Refused(f'there is no key "{name}"')
    key = {"key": " " if name == "Space" else name, "code": name, "windowsVirtualKeyCode": _KEY_CODES[name]}
    tab.send("Input.dispatchKeyEvent", type="keyDown", text=_KEY_TEXT.get(name, ""), **key)
    return tab.send("Input.dispatchKeyEvent", type="keyUp", **key)


def insert(tab: Tab, text: str) -> asyncio.Future[Json]:
    """The text goes in as one edit, inside one key stroke for the scripts that listen only to keys."""
    if not text:
        return press(tab, "Delete")
    key = {
        "key": text[-1],
        "windowsVirtualKeyCode": ord(text[-1].upper()) if text[-1].isascii() and text[-1].isalnum() else 0,
    }
    tab.send("Input.dispatchKeyEvent", type="rawKeyDown", **key)
    tab.send("Input.insertText", text=text)
    return tab.send("Input.dispatchKeyEvent", type="keyUp", **key)
