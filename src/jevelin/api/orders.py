"""An agent's direct actions: each is checked, and all share one record in the store."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import replace

from jevelin.api.request import VALUE_LIMIT, allowed_host, checked_text, checked_url, existing_file, read_given
from jevelin.api.settings import Settings
from jevelin.browser.driver import TabDriver
from jevelin.core.actions import Operation
from jevelin.core.direct import Change, Direct, Observation, Order
from jevelin.core.errors import BrowserError, UsageError
from jevelin.core.journal import Journal
from jevelin.core.keyboard import read_chord
from jevelin.core.page import Page
from jevelin.core.state import Limits, RunState, Status
from jevelin.core.stops import Stop
from jevelin.core.values import Value
from jevelin.core.vault import Vault
from jevelin.store.runs import RunStore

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


class Orders:
    def __init__(self, settings: Settings, store: Callable[[], RunStore], typed: list[Value]) -> None:
        """`typed` is the agent's growing list of secrets, which every reply hides."""
        self._settings, self._store, self._typed = settings, store, typed
        self._direct: Direct | None = None

    @property
    def secrets(self) -> list[Value]:
        return list(self._direct.vault.secrets.values()) if self._direct else []

    def forget_page(self) -> None:
        """Something else has used the tab, so no earlier ref is valid."""
        if self._direct:
            self._direct.page = Page("")

    def end(self) -> None:
        direct, self._direct = self._direct, None
        if direct and direct.state.steps:
            direct.journal.end(Status.DONE)

    async def observe(self, driver: TabDriver) -> Observation:
        try:
            async with asyncio.timeout(self._settings.timeout):
                return await self._on(driver).observe()
        except TimeoutError:
            raise BrowserError("The page did not finish loading.", "Allow it longer with --timeout.") from None
        except Stop as stop:
            raise BrowserError(stop.detail, stop.next_step) from None

    async def perform(self, driver: TabDriver, order: Order) -> Change:
        direct = self._on(driver)
        if order.operation is Operation.OPEN:
            driver.begin_run(order.text)
            direct.state.start_url = direct.state.secret_origin = order.text
        direct.vault.add(read_given(None, [order.secret]).secrets if order.secret else [])
        if not direct.state.steps:
            direct.journal.begin()
        return await direct.act(order)

    def _on(self, driver: TabDriver) -> Direct:
        if self._direct is None or self._direct.driver is not driver:
            self.end()
            hosts = [allowed_host(host) for host in self._settings.allow]
            limits = Limits(seconds=self._settings.timeout)
            state = RunState(uuid.uuid4().hex[:12], "(direct actions)", limits=limits, allowed_hosts=hosts)
            vault = Vault(state, [], self._typed)
            self._direct = Direct(state, vault, driver, Journal(state, vault, self._store()))
        self._direct.vault.add([])
        return self._direct
