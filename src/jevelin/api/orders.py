"""Checks a direct action before anything is sent to the browser."""

from dataclasses import replace

from jevelin.api.request import VALUE_LIMIT, checked_text, checked_url, existing_file
from jevelin.api.settings import Settings
from jevelin.core.actions import Operation
from jevelin.core.direct import Order
from jevelin.core.errors import UsageError
from jevelin.core.keyboard import read_chord

_ON_THE_PAGE = (Operation.OPEN, Operation.BACK, Operation.WAIT, Operation.PRESS, Operation.SCROLL, Operation.SEEK)


def checked_order(order: Order, settings: Settings) -> Order:
    operation, text = order.operation, checked_text(order.text, "The text", VALUE_LIMIT)
    if (not order.ref and operation not in _ON_THE_PAGE) or (operation is Operation.DRAG and not order.onto):
        raise UsageError(f"There is nothing to {operation}.", "Give a ref from an observation.")
    if operation is Operation.PRESS and not read_chord(text):
        raise UsageError("There is no such key.", "Give one as in Enter, Escape, ArrowDown or Control+K.")
    if operation is Operation.SCROLL and text not in ("up", "down", "top", "bottom"):
        raise UsageError("There is no such way to scroll.", "Give up, down, top or bottom.")
    if operation is Operation.OPEN:
        text = checked_url(text, settings)
    if operation is Operation.UPLOAD:
        files = [existing_file(name) for name in text.split("\n")]
        if not all(files):
            raise UsageError("A file to upload does not exist.", "Give its path on this machine.")
        text = "\n".join(files)
    return replace(order, text=text)
