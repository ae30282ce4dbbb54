"""The agent: wires a browser, a decider and the store to the loop."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from jevelin.api.request import Secrets, new_run, read_values, resumed_run
from jevelin.api.settings import load_settings
from jevelin.browser.connection import Connection
from jevelin.browser.driver import TabDriver, open_tabs
from jevelin.core.errors import BrowserError, JevelinError, UsageError
from jevelin.core.events import Event, Finished, Result
from jevelin.core.loop import Ports, Run
from jevelin.core.secrets import Mask
from jevelin.core.state import RunState, Status
from jevelin.core.values import Value
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

Values = Mapping[str, object] | None
_START_SECONDS = 30


class AsyncAgent:
    """One tab, in which goals run one after another. The browser starts with the first goal.

    Keyword arguments are settings (see docs/settings.md), such as `cdp`, `headed`, `profile` and `timeout`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        if self.settings.decider == "jev":
            raise UsageError("This version has only the embedded decider.", "Use --decider embedded or auto.")
        self._encoder = shared_encoder(self.settings.model_dir)
        self._resources = contextlib.AsyncExitStack()
        self._store: RunStore | None = None
        self._driver: TabDriver | None = None
        self._secrets: dict[str, list[Value]] = {}
        self._last: Result | None = None
        self._busy = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        await self.close()

    async def close(self) -> None:
        await self._close_browser()
        if self._store:
            self._store.close()
            self._store = None

    async def run(
        self,
        goal: str,
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        extract: str | None = None,
    ) -> Result:
        """Runs a goal to its end. Without `url`, it starts from the page that the tab is on."""
        return await result_of(self.stream(goal, url, values=values, secrets=secrets, approve=approve, extract=extract))

    async def resume(
        self, run_id: str, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> Result:
        """Carries on with a paused run. `approve` agrees to the commitment that it showed."""
        return await result_of(self.stream_resume(run_id, values=values, secrets=secrets, approve=approve))

    def stream(
        self,
        goal: str,
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        extract: str | None = None,
    ) -> AsyncGenerator[Event, None]:
        """As `run`, event by event. The last event is `Finished`."""
        state, hidden = new_run(goal, url, read_values(values, secrets), approve, self.settings)
        state.extract = extract or ""
        if not (state.start_url or self._driver or self.settings.cdp):
            raise UsageError("There is no page to start from.", "Give an address after the goal, or attach with --cdp.")
        return self._events(lambda: (state, hidden), state.id)

    def stream_resume(
        self, run_id: str, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> AsyncGenerator[Event, None]:
        given = read_values(values, secrets)
        kept = [value for value in self._secrets.get(run_id, []) if all(value.name != new.name for new in given)]
        return self._events(lambda: resumed_run(self._runs().paused(run_id), kept + given, approve), run_id)

    def _runs(self) -> RunStore:
        self._store = self._store or RunStore(Path(self.settings.home))
        return self._store

    async def _events(
        self, prepare: Callable[[], tuple[RunState, list[Value]]], run_id: str
    ) -> AsyncGenerator[Event, None]:
        if self._busy:
            raise UsageError("This agent is still running a goal.", "Let it finish, or use a second agent.")
        self._busy = True
        secrets: list[Value] = []
        try:
            try:
                state, secrets = prepare()
                run = await self._begin(state, secrets)
            except UsageError:
                raise
            except JevelinError as error:
                failed = Result(
                    Status.ERROR, run_id, reason=error.reason, detail=error.message, next_step=error.next_step
                )
                yield Finished(Mask(secrets).hide(failed))
                return
            async for event in run.events():
                if isinstance(event, Finished):
                    self._last, self._busy = event.result, False
                    self._secrets.pop(run_id, None)
                    if event.result.status.is_pause:
                        self._secrets[run_id] = secrets
                yield event
        finally:
            self._busy = False

    async def _begin(self, state: RunState, secrets: list[Value]) -> Run:
        store = self._runs()
        await self._encoder.fetch()
        if self._driver and self._driver.tab.lost:
            await self._close_browser()
        connection = None if self._driver else await self._connect(state)
        began = time.perf_counter()
        if connection:
            try:
                async with asyncio.timeout(_START_SECONDS):
                    self._driver = await self._take_tab(connection, state)
            except TimeoutError:
                raise BrowserError("The browser does not answer.", "Close its dialogs, or start it again.") from None
            finally:
                if not self._driver:
                    await self._close_browser()
        assert self._driver
        if state.visit:
            store.claim(state)
            if self._last and self._last.run_id != state.id:
                state.visit.tab = ""  # Another goal has used the tab since.
        ports = Ports(self._driver, EmbeddedDecider(self._encoder), self._encoder, store, time.perf_counter)
        return Run(state, secrets, ports, began)

    async def _connect(self, state: RunState) -> Connection:
        settings, enter = self.settings, self._resources.enter_async_context
        if settings.cdp:
            from jevelin.browser.attach import attached

            return await enter(attached(settings.cdp))
        from jevelin.browser.find import find_browser
        from jevelin.browser.launch import launched
        from jevelin.browser.profiles import held_profile

        binary, name = find_browser(settings.browser), settings.profile or state.profile
        profile = self._resources.enter_context(held_profile(Path(settings.home), name)) if name else None
        return await enter(launched(binary, profile, settings.headed))

    async def _take_tab(self, connection: Connection, state: RunState) -> TabDriver:
        target = ""
        if self.settings.cdp and (state.visit or not state.start_url):
            tabs = await open_tabs(connection)
            if state.visit:
                target = state.visit.tab if state.visit.tab in tabs else ""
            elif not (target := next(iter(tabs), "")):
                raise UsageError("The attached browser has no web page open.", "Open one there, or give an address.")
        driver = await TabDriver.open(connection, target=target, network_wait=self.settings.network_wait)
        driver.owned |= bool(state.start_url)
        return driver

    async def _close_browser(self) -> None:
        driver, self._driver = self._driver, None
        try:
            if driver and self.settings.cdp:
                # A paused run keeps its tab, so that resuming it loses nothing.
                driver.owned &= not (self._last and self._last.status.is_pause)
                await driver.close()
        finally:
            await self._resources.aclose()


async def result_of(events: AsyncIterator[Event]) -> Result:
    results = [event.result async for event in events if isinstance(event, Finished)]
    return results[0]
