"""The direct actions, written once for `Agent` and `AsyncAgent`. A ref comes from `observe` or from a `Change`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Generic, Literal, TypeVar

from jevelin.api.given import texts_of
from jevelin.core.running.direct import Order
from jevelin.core.steps.actions import AT_END, Operation

R = TypeVar("R")


class Verbs(ABC, Generic[R]):
    """Each gives a `Change`. `confirm` accepts a confirm dialog that the action raises; `reply` answers a prompt."""

    @abstractmethod
    def _carry(self, *orders: Order) -> R: ...

    def open(self, url: str) -> R:
        return self._carry(Order(Operation.OPEN, text=url))

    def back(self) -> R:
        """In a pop-up with no earlier page, closes it."""
        return self._carry(Order(Operation.BACK))

    def click(self, ref: str, *, confirm: bool = False, reply: str = "") -> R:
        return self._carry(Order(Operation.CLICK, ref, confirm=confirm, reply=reply))

    def double_click(self, ref: str, *, confirm: bool = False, reply: str = "") -> R:
        return self._carry(Order(Operation.DOUBLE_CLICK, ref, confirm=confirm, reply=reply))

    def right_click(self, ref: str) -> R:
        return self._carry(Order(Operation.RIGHT_CLICK, ref))

    def hover(self, ref: str) -> R:
        return self._carry(Order(Operation.HOVER, ref))

    def drag(self, ref: str, onto: str, *, confirm: bool = False) -> R:
        return self._carry(Order(Operation.DRAG, ref, onto=onto, confirm=confirm))

    def type(self, ref: str, text: str = "", *, secret: str = "", append: bool = False) -> R:
        """Replaces the field's text, or adds to it. `secret` names an environment variable to type instead."""
        return self._carry(Order(Operation.TYPE, ref, text, secret, over=AT_END if append else None))

    def fill(self, fields: Mapping[str, str | float | bool]) -> R:
        """Types, selects or ticks each field, by ref. It stops at the first that fails, and sends no form."""
        return self._carry(*(Order(Operation.TYPE, ref, text, by_role=True) for ref, text in texts_of(fields).items()))

    def select(self, ref: str, option: str, *, on: bool = True) -> R:
        """In a native list or one that the page draws. `on=False` takes an option out of a native multiple list."""
        return self._carry(Order(Operation.SELECT, ref, option, on=on))

    def check(self, ref: str, on: bool = True, *, confirm: bool = False) -> R:
        return self._carry(Order(Operation.CHECK, ref, on=on, confirm=confirm))

    def press(self, keys: str, ref: str = "", *, confirm: bool = False, reply: str = "") -> R:
        """A key or a chord, such as `Enter` or `Control+Shift+K`, in a control or wherever the focus is."""
        return self._carry(Order(Operation.PRESS, ref, keys, confirm=confirm, reply=reply))

    def scroll(self, way: Literal["up", "down", "top", "bottom"] = "down", ref: str = "", *, until: str = "") -> R:
        """The pane around `ref`, or else the page: one screen, to an end, or `until` some words are drawn."""
        return self._carry(Order(Operation.SEEK, ref, until) if until else Order(Operation.SCROLL, ref, way))

    def upload(self, ref: str, *files: str | Path) -> R:
        """`ref` is a file input, or the control that opens a file chooser."""
        return self._carry(Order(Operation.UPLOAD, ref, "\n".join(map(str, files))))

    def wait(self, text: str = "") -> R:
        """Until the page shows the text, for at most half of `timeout`; with none, until its next change."""
        return self._carry(Order(Operation.WAIT, text=text))
