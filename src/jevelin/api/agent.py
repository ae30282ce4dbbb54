"""The agent: wires a browser, a decider and the store to the loop."""

import asyncio
import contextlib
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterator, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from jevelin.api.request import Secrets, new_run, read_given, resume_flags, resumed_run
from jevelin.api.settings import load_settings
from jevelin.browser.connection import Connection
from jevelin.browser.driver import TabDriver
from jevelin.core.errors import BrowserError, JevelinError, UsageError
from jevelin.core.events import Event, Finished, Result
from jevelin.core.loop import Ports, Run
from jevelin.core.state import RunState, Status
from jevelin.core.values import Value
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

Values = Mapping[str, object] | None
Prepare = Callable[[], tuple[RunState, list[Value]]]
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
        """Of paused runs, by id."""
        self._run: Run | None = None
        """The last one to use the tab."""
        self._stream: AsyncGenerator[Event, None] | None = None
        self._busy = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        await self.close()

    async def close(self) -> None:
        if not self._busy:
            await self._drop_stream()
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
        state, hidden = new_run(goal, url, read_given(values, secrets), approve, self.settings)
        state.extract = extract or ""
        if not (state.start_url or self._driver or self.settings.cdp):
            raise UsageError("There is no page to start from.", "Give an address after the goal, or attach with --cdp.")
        return self._events(lambda: (state, hidden), state.id)

    def stream_resume(
        self, run_id: str, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> AsyncGenerator[Event, None]:
        given, kept = read_given(values, secrets), self._secrets.get(run_id, [])
        return self._events(lambda: resumed_run(self._runs().paused(run_id), given, kept, approve), run_id)

    def _runs(self) -> RunStore:
        self._store = self._store or RunStore(Path(self.settings.home))
        return self._store

    async def _events(self, prepare: Prepare, run_id: str) -> AsyncGenerator[Event, None]:
        """Python does not close an async stream at a `break`, so a new goal ends one that was left waiting."""
        with self._working():
            await self._drop_stream()
        stream = self._stream = self._carry_out(prepare, run_id)
        try:
            while self._stream is stream:
                with self._working():
                    event = await anext(stream)
                yield event
                if isinstance(event, Finished):
                    return
            raise UsageError("This stream's goal was ended by a later call.", "Use a second agent for a second goal.")
        finally:
            await stream.aclose()

    @contextlib.contextmanager
    def _working(self) -> Iterator[None]:
        if self._busy:
            raise UsageError("This agent is still running a goal.", "Let it finish, or use a second agent.")
        self._busy = True
        try:
            yield
        finally:
            self._busy = False

    async def _drop_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            await stream.aclose()

    async def _carry_out(self, prepare: Prepare, run_id: str) -> AsyncGenerator[Event, None]:
        try:
            run = await self._begin(*prepare())
        except UsageError:
            raise
        except JevelinError as error:
            failed = Result(Status.ERROR, run_id, reason=error.reason, detail=error.message, next_step=error.next_step)
            yield Finished(failed)
            return
        async with contextlib.aclosing(run.events()) as events:
            async for event in events:
                if isinstance(event, Finished):
                    self._prepare_resume(run, event.result)
                yield event

    def _prepare_resume(self, run: Run, result: Result) -> None:
        self._secrets.pop(result.run_id, None)
        if run.state.status.is_pause:
            self._secrets[result.run_id] = list(run.vault.secrets.values())
        if result.status.is_pause and result.next_step:
            for flag in resume_flags(run.state, run.vault.secrets, self.settings):
                if f"{flag} " not in f"{result.next_step} ":
                    result.next_step += f" {flag}"

    async def _begin(self, state: RunState, secrets: list[Value]) -> Run:
        store = self._runs()
        await self._encoder.fetch()
        if self._driver and self._driver.tab.lost:
            await self._close_browser()
            if not (state.start_url or state.visit):
                raise BrowserError("The tab is gone, and its page with it.", "Give the goal an address to start from.")
        began = time.perf_counter()
        if not self._driver:
            self._driver, began = await self._start_browser(state)
        if state.visit:
            store.claim(state.id)
            if self._run and self._run.state.id != state.id:
                state.visit.tab = ""  # Another goal has used the tab since.
        self._driver.begin_run()
        ports = Ports(self._driver, EmbeddedDecider(self._encoder), self._encoder, store, time.perf_counter)
        self._run = Run(state, secrets, ports, began)
        return self._run

    async def _start_browser(self, state: RunState) -> tuple[TabDriver, float]:
        """Also gives the time of the first command, from which a run is timed."""
        try:
            async with asyncio.timeout(_START_SECONDS):
                connection = await self._connect(state)
                began = time.perf_counter()
                return await self._take_tab(connection, state), began
        except BaseException as error:
            await self._close_browser()
            if isinstance(error, TimeoutError):
                raise BrowserError("The browser does not answer.", "Close its dialogs, or start it again.") from None
            raise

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
            from jevelin.browser.attach import open_tabs

            tabs = await open_tabs(connection, self.settings.cdp)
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
                driver.owned &= not (self._run and self._run.state.status.is_pause)
                await driver.close()
        finally:
            await self._resources.aclose()


async def result_of(events: AsyncIterator[Event]) -> Result:
    results = [event.result async for event in events if isinstance(event, Finished)]
    return results[0]
