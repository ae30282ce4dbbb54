"""What has happened since the last reading, in any tab or frame of a run, and a way to wait for more."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field

from jevelin.browser.logs import Recorder
from jevelin.core.language.words import shorten
from jevelin.core.pages.page import Dialog, Request


@dataclass
class News:
    requests: list[Request] = field(default_factory=list)
    dialogs: list[Dialog] = field(default_factory=list)
    accepts_confirm: bool = False
    """The action under way was approved, and has not used its one yes."""
    prompt_reply: str = ""
    holds_dialogs: bool = False
    """The caller answers dialogs, so one that would be declined is left open."""
    open_dialog: Dialog | None = None
    recorder: Recorder = field(default_factory=Recorder)
    _send_answer: Callable[..., object] = field(init=False)
    _heard: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self) -> None:
        self._heard.set()

    async def until(self, ready: Callable[[], object], seconds: float | None = None) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not ready():
                    self._heard.clear()
                    await self._heard.wait()
        return bool(ready())

    def meet_dialog(self, kind: str, message: str, send: Callable[..., object]) -> None:
        """An open dialog freezes the page, so it is answered at once. Only an approved action's confirm gets a yes."""
        accept, reply = kind in ("alert", "beforeunload"), ""
        if kind == "confirm":
            accept, self.accepts_confirm = self.accepts_confirm, False
        elif kind == "prompt":
            reply, self.prompt_reply = self.prompt_reply, ""
            accept = bool(reply)
        self.open_dialog = Dialog(kind, shorten(message, 500).encode(errors="replace").decode(), False)
        self._send_answer = send
        if accept or not self.holds_dialogs:
            self.answer_dialog(accept, reply)

    def answer_dialog(self, accept: bool, reply: str = "") -> None:
        dialog, self.open_dialog = self.open_dialog, None
        if dialog:
            self.dialogs.append(Dialog(dialog.kind, dialog.message, accept))
            self._send_answer(accept=accept, promptText=reply)
