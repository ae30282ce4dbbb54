"""Trusted mouse and keyboard events. Each function sends its events together, and returns the last reply."""

import asyncio
import re
import sys

from jevelin.browser.connection import Json
from jevelin.browser.tab import Tab
from jevelin.core.language.keyboard import Chord, read_chord
from jevelin.core.ports import Refused

_KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "Space": 32,
    "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39,
    "ArrowDown": 40, "Insert": 45, "Delete": 46, "Meta": 91, **{f"F{number}": 111 + number for number in range(1, 13)},
}  # fmt: skip
_PUNCTUATION = {
    ";": ("Semicolon", 186), "=": ("Equal", 187), "+": ("Equal", 187), ",": ("Comma", 188), "-": ("Minus", 189),
    ".": ("Period", 190), "/": ("Slash", 191), "?": ("Slash", 191), "`": ("Backquote", 192), " ": ("Space", 32),
    "[": ("BracketLeft", 219), "\\": ("Backslash", 220), "]": ("BracketRight", 221), "'": ("Quote", 222),
}  # fmt: skip
_KEY_TEXT = {"Enter": "\r", "Space": " "}
_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_BUTTON_BITS = {"left": 1, "right": 2}
_ON_MAC = sys.platform == "darwin"
# On a Mac the system, not the page, turns these keys into editing commands.
_COMMANDS = {"Meta+a": "selectAll", "Meta+ArrowDown": "moveToEndOfDocument", "Meta+z": "undo"} if _ON_MAC else {}
SELECT_ALL, TO_THE_END = ("Meta+a", "Meta+ArrowDown") if _ON_MAC else ("Control+a", "Control+End")
_DRAG_STEPS = 6


def move(tab: Tab, x: float, y: float) -> asyncio.Future[Json]:
    return tab.send("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)


def _button(tab: Tab, down: bool, x: float, y: float, button: str = "left", count: int = 1) -> asyncio.Future[Json]:
    kind, held = ("mousePressed", _BUTTON_BITS[button]) if down else ("mouseReleased", 0)
    return tab.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, buttons=held, clickCount=count)


def click(tab: Tab, x: float, y: float, button: str = "left", times: int = 1) -> asyncio.Future[Json]:
    # Waiting for the move's reply would cost a frame; the press flushes it anyway.
    last = move(tab, x, y)
    for count in range(1, times + 1):
        _button(tab, True, x, y, button, count)
        last = _button(tab, False, x, y, button, count)
    return last


async def grab(tab: Tab, x: float, y: float) -> None:
    move(tab, x, y)
    await _button(tab, True, x, y)


async def carry(tab: Tab, start: Json, end: Json) -> None:
    """In steps, each awaited: drag scripts wait for some movement, and note what the pointer passes over."""
    for step in (0.2, *range(1, _DRAG_STEPS + 1), _DRAG_STEPS):
        point = {axis: start[axis] + (end[axis] - start[axis]) * step / _DRAG_STEPS for axis in "xy"}
        await tab.send("Input.dispatchMouseEvent", type="mouseMoved", button="left", buttons=1, **point)


def release(tab: Tab, x: float, y: float) -> asyncio.Future[Json]:
    return _button(tab, False, x, y)


def _describe(key: str) -> Json:
    code, number = _PUNCTUATION.get(key, (key, _KEY_CODES[key]) if key in _KEY_CODES else ("", 0))
    if re.fullmatch("[A-Za-z0-9]", key):
        code, number = f"{'Digit' if key.isdigit() else 'Key'}{key.upper()}", ord(key.upper())
    code += "Left" if key in _MODIFIER_BITS else ""
    return {"key": " " if key == "Space" else key, "code": code, "windowsVirtualKeyCode": number}


def _strike(tab: Tab, chord: Chord) -> asyncio.Future[Json]:
    key = chord.key.upper() if "Shift" in chord.modifiers and len(chord.key) == 1 else chord.key
    types = set(chord.modifiers) <= {"Shift"}
    text = _KEY_TEXT.get(key, key if len(key) == 1 else "") if types else ""
    commands = [command] if (command := _COMMANDS.get(str(chord))) else []
    held = 0
    for modifier in chord.modifiers:
        held |= _MODIFIER_BITS[modifier]
        tab.send("Input.dispatchKeyEvent", type="rawKeyDown", modifiers=held, **_describe(modifier))
    tab.send("Input.dispatchKeyEvent", type="keyDown", text=text, modifiers=held, commands=commands, **_describe(key))
    last = tab.send("Input.dispatchKeyEvent", type="keyUp", modifiers=held, **_describe(key))
    for modifier in reversed(chord.modifiers):
        held &= ~_MODIFIER_BITS[modifier]
        last = tab.send("Input.dispatchKeyEvent", type="keyUp", modifiers=held, **_describe(modifier))
    return last


def press(tab: Tab, keys: str) -> asyncio.Future[Json]:
    if (chord := read_chord(keys)) is None:
        raise Refused(f'there is no key "{keys}"')
    return _strike(tab, chord)


def type_character(tab: Tab, character: str) -> asyncio.Future[Json]:
    # A line break is inserted, since the Enter key could send the form.
    return _strike(tab, Chord((), character)) if character.isprintable() else insert(tab, character)


def insert(tab: Tab, text: str) -> asyncio.Future[Json]:
    """The text goes in as one edit, inside one key stroke for the scripts that listen only to keys."""
    if not text:
        return press(tab, "Delete")
    key = _describe(text[-1] if text[-1].isprintable() else "Unidentified")
    tab.send("Input.dispatchKeyEvent", type="rawKeyDown", **key)
    tab.send("Input.insertText", text=text)
    return tab.send("Input.dispatchKeyEvent", type="keyUp", **key)
