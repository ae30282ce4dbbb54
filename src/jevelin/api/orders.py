"""An agent's direct actions: each is checked, and all share one record in the store."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from jevelin.api.browsing import options_of
from jevelin.api.checks import allowed_hosts, checked_text, checked_url, checked_yes
from jevelin.api.given import existing_file, read_given
from jevelin.api.settings import Settings
from jevelin.browser.driver import TabDriver
from jevelin.core.errors import BrowserError, StoreError, UsageError
from jevelin.core.language.keyboard import read_chord
from jevelin.core.pages.page import Dialog
from jevelin.core.running.direct import Change, Direct, Observation, Order
from jevelin.core.running.journal import Journal
from jevelin.core.runs.state import Limits, RunState, Status, new_run_id
from jevelin.core.runs.stops import Stop
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.values import VALUE_LIMIT, Value
from jevelin.core.steps.actions import Operation
from jevelin.store.runs import RunStore

T = TypeVar("T")

DIRECT_GOAL = "(direct actions)"
_ON_THE_PAGE = (Operation.OPEN, Operation.BACK, Operation.WAIT, Operation.PRESS, Operation.SCROLL, Operation.SEEK)


def checked_order(order: Order, settings: Settings) -> Order:
    operation, text = order.operation, checked_text(order.text, "The text", VALUE_LIMIT)
    checked_text(order.ref, "The ref", VALUE_LIMIT)
    if (not order.ref and operation not in _ON_THE_PAGE) or (operation is Operation.DRAG and not order.onto):
        raise UsageError(f"There is nothing to {operation}.", "Give a ref from an observation.")
    if operation is Operation.PRESS and not read_chord(text):
        raise UsageError("There is no such key.", "Give one as in Enter, Escape, ArrowDown or Control+K.")
    if operation is Operation.SCROLL and text not in ("up", "down", "top", "bottom"):
        raise UsageError("There is no such way to scroll.", "Give up, down, top or bottom.")
    if operation is Operation.OPEN:
        text = checked_url(text, settings)
    if operation is Operation.UPLOAD:
        if not all(map(options_of(settings).may_upload, text.split("\n"))):
            advice = "The server's operator names that folder with --uploads."
            raise UsageError("A file is outside the folder that uploads are allowed from.", advice)
        files = [existing_file(name) for name in text.split("\n")]
        if not all(files):
            raise UsageError("A file to upload does not exist.", "Give its path on this machine.")
        text = "\n".join(files)
    return replace(order, text=text, confirm=checked_yes(order.confirm, "confirm"))


class Orders:
    def __init__(self, settings: Settings, store: Callable[[], RunStore], typed: list[Value]) -> None:
        """`typed` is the agent's growing list of secrets, which every reply hides."""
        self._settings, self._store, self._typed = settings, store, typed
        self._direct: Direct | None = None
        self._held: tuple[TabDriver, asyncio.Task[Change]] | None = None
        """The action that waits for its dialog to be answered."""

    @property
    def secrets(self) -> list[Value]:
        return list(self._direct.vault.secrets.values()) if self._direct else []

    @property
    def observation(self) -> Observation | None:
        return self._direct.observation if self._direct and self._direct.page.url else None

    @property
    def open_dialog(self) -> Dialog | None:
        if not (self._held and self._direct):
            return None
        return self._direct.vault.hide(self._held[0].news.open_dialog)

    def forget_page(self) -> None:
        """Something else has used the tab, so a ref is valid only if its control is found unchanged."""
        if self._direct:
            self._direct.outdated = True

    def end(self) -> None:
        direct, self._direct = self._direct, None
        if self._held:
            self._held[1].cancel()
            self._held = None
        if direct and direct.state.steps:
            with contextlib.suppress(StoreError):  # Each step is stored already.
                direct.journal.end(Status.DONE)

    async def observe(self, driver: TabDriver) -> Observation:
        return await self._in_time(self._on(driver).observe())

    async def changes(self, driver: TabDriver) -> Change:
        return await self._in_time(self._on(driver).changes())

    async def perform(self, driver: TabDriver, orders: Sequence[Order], secrets: Mapping[str, str] | None) -> Change:
        direct = self._on(driver)
        if orders[0].operation is Operation.OPEN:
            driver.begin_run(orders[0].text)
            direct.state.start_url = direct.state.secret_origin = orders[0].text
        names = [order.secret for order in orders if order.secret]
        direct.vault.add(read_given(None, {n: secrets.get(n, "") for n in names} if secrets else names).secrets)
        if not direct.state.steps:
            direct.journal.begin()
        if not any(order.guarded for order in orders):
            return await direct.act(*orders)
        return await self._until_dialog(driver, asyncio.create_task(direct.act(*orders)))

    async def answer_dialog(self, accept: bool, reply: str) -> Change:
        if not (self._held and self._direct and (dialog := self.open_dialog)):
            raise UsageError("No dialog is open.", "Take the action that raises it first.")
        driver, acting = self._held
        self._direct.go_on(commits=accept and dialog.kind == "confirm")
        driver.news.answer_dialog(accept, reply)
        return await self._until_dialog(driver, acting)

    async def dismiss_dialogs(self) -> None:
        """An open dialog freezes the page for whatever comes next."""
        with contextlib.suppress(BrowserError):
            while self.open_dialog:
                await self.answer_dialog(False, "")

    async def _until_dialog(self, driver: TabDriver, acting: asyncio.Task[Change]) -> Change:
        """The action's change; or, if it raises a dialog first, that, with the action left waiting."""
        news, self._held = driver.news, None
        news.holds_dialogs = True
        acting.add_done_callback(lambda _: news.tell())
        try:
            await news.until(lambda: acting.done() or news.open_dialog)
            if news.open_dialog and not acting.done():
                self._held = driver, acting
                return self._on(driver).hold_at(news.open_dialog)
            return acting.result()
        finally:
            news.holds_dialogs = False
            if not self._held:
                acting.cancel()
                news.answer_dialog(False)

    async def _in_time(self, reading: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(self._settings.timeout):
                return await reading
        except TimeoutError:
            raise BrowserError("The page did not finish loading.", "Allow it longer with --timeout.") from None
        except Stop as stop:
            raise BrowserError(stop.detail, stop.next_step) from None

    def _on(self, driver: TabDriver) -> Direct:
        if self._direct is None or self._direct.driver is not driver:
            self.end()
            limits = Limits(seconds=self._settings.timeout)
            state = RunState(new_run_id(), DIRECT_GOAL, limits=limits, allowed_hosts=allowed_hosts(self._settings))
            vault = Vault(state, [], self._typed)
            self._direct = Direct(state, vault, driver, Journal(state, vault, self._store()))
        self._direct.vault.add([])
        return self._direct
