"""The agent: wires a browser, a decider and the store to the loop."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from jevelin.api.browsing import Browsing, options_of
from jevelin.api.checks import allowed_hosts, checked_query, checked_topic, checked_url, checked_yes
from jevelin.api.clock import Clock
from jevelin.api.given import Secrets, read_given
from jevelin.api.logging import log_event, start_logging
from jevelin.api.models import Models
from jevelin.api.orders import Orders, checked_order
from jevelin.api.request import RunOptions, new_run, resume_flags, resumed_run
from jevelin.api.settings import load_settings
from jevelin.api.tabs import OpenTab, arrange
from jevelin.api.verbs import Verbs
from jevelin.browser.capture import screenshot
from jevelin.browser.driver import TabDriver
from jevelin.browser.logs import Logs
from jevelin.core.errors import BrowserError, JevelinError, StoreError, UsageError
from jevelin.core.loop import Ports, Run
from jevelin.core.pages.page import Dialog, Page
from jevelin.core.running.direct import Change, Observation, Order
from jevelin.core.runs.events import Event, Finished, Result, Stepped
from jevelin.core.runs.state import RunState, Status
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Operation
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

if TYPE_CHECKING:
    from jevelin.api.answering import Answers
    from jevelin.api.flows import FlowSource
    from jevelin.api.searching import Searcher
    from jevelin.core.goals.asking import Question
    from jevelin.reading.extraction import Extraction, Part
    from jevelin.reading.results import Search

T = TypeVar("T")
Values = Mapping[str, object] | None
_USUAL = RunOptions()
Prepare = Callable[[], tuple[RunState, list[Value]]]


class AsyncAgent(Verbs[Coroutine[Any, Any, Change]]):
    """One tab, in which goals run one after another. The browser starts with the first goal.

    Keyword arguments are settings (see docs/settings.md), such as `cdp`, `headed`, `profile` and `timeout`.
    """

    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        start_logging(self.settings.log_level)
        self._encoder = shared_encoder(self.settings.model_dir)
        self._models, self._clock = Models(self.settings, self._encoder), Clock()
        self._browsing = Browsing(self.settings, self._clock)
        self._store: RunStore | None = None
        self._typed: list[Value] = []
        """The secrets of every run so far, since the site may show them again."""
        self._secrets: dict[str, list[Value]] = {}
        """Of paused runs, by id."""
        self._run: Run | None = None
        self._orders = Orders(self.settings, self._runs, self._typed)
        self._tab_user = ""
        """The id of the last run to use the tab, or `reading`, or `direct`."""
        self._stream: AsyncGenerator[Event, None] | None = None
        self._busy = False
        self.cut_short: Result | None = None
        """What the last run had done, if it was cancelled or interrupted and so gave no result."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        await self.close()

    async def close(self) -> None:
        if not self._busy:
            await self._drop_stream()
        await self._browsing.close(keep_tab=bool(self._run and _is_left_to_finish(self._run)))
        await self._models.close()
        self._orders.end()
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
        options: RunOptions = _USUAL,
    ) -> AsyncGenerator[Event, None]:
        """As `run`, event by event. The last event is `Finished`."""
        state, hidden = new_run(goal, url, read_given(values, secrets), approve, self.settings)
        state.extract = checked_topic(extract or "")
        return self._started(state, hidden, options)

    async def replay(
        self,
        flow: "FlowSource",
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
    ) -> Result:
        """Runs a saved flow, with its own values or with these. `url` replaces the address that it starts from."""
        return await result_of(self.stream_replay(flow, url, values=values, secrets=secrets, approve=approve))

    def stream_replay(
        self,
        flow: "FlowSource",
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        options: RunOptions = _USUAL,
    ) -> AsyncGenerator[Event, None]:
        from jevelin.api.flows import Flows, replay_of

        replay = replay_of(Flows(self.settings.home).load(flow), read_given(values, secrets), url)
        state, hidden = new_run(replay.goal, replay.url, replay.given, approve, self.settings)
        state.route = replay.route
        return self._started(state, hidden, options)

    def _started(self, state: RunState, hidden: list[Value], options: RunOptions) -> AsyncGenerator[Event, None]:
        options.apply(state)

        def prepare() -> tuple[RunState, list[Value]]:
            if options.run_id:
                self._runs().check_unused(state.id)
            return state, hidden

        return self._events(prepare, state.id, options)

    async def steps(
        self, goal: str, url: str | None = None, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> AsyncGenerator[Result, None]:
        """As `run`, one step at a time. Nothing happens, and no time is counted, until the next result is asked for."""
        stream = self.stream(
            goal, url, values=values, secrets=secrets, approve=approve, options=RunOptions(stepwise=True)
        )
        async with contextlib.aclosing(stream) as events:
            async for event in events:
                if isinstance(event, Stepped | Finished):
                    yield event.result

    def stream_resume(
        self,
        run_id: str,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        options: RunOptions = _USUAL,
    ) -> AsyncGenerator[Event, None]:
        given, kept = read_given(values, secrets), self._secrets.get(run_id, [])

        def prepare() -> tuple[RunState, list[Value]]:
            stored = replace(options, run_id="").apply(self._runs().paused(run_id))
            stored.allowed_hosts = stored.allowed_hosts or allowed_hosts(self.settings)
            return resumed_run(stored, given, kept, approve)

        return self._events(prepare, run_id, options)

    @property
    def has_browser(self) -> bool:
        return self._browsing.is_open

    @property
    def lost(self) -> BrowserError | None:
        """Why the browser or its last tab has gone, if it has. The next address that is opened starts another."""
        return self._browsing.lost

    @property
    def last_observation(self) -> Observation | None:
        """The page as the last observation or direct action left it, without reading it again."""
        return self._orders.observation

    @property
    def open_dialog(self) -> Dialog | None:
        return self._orders.open_dialog

    def hide(self, data: T) -> T:
        """A copy without any secret that this agent has been given."""
        return Mask(self._typed).hide(data)

    async def observe(self) -> Observation:
        """The whole page as it is now. Its refs are for the direct actions, such as `click` and `type`."""
        with self._working():
            return await self._orders.observe(await self._tab_for("", only_looks=True))

    async def changes(self) -> Change:
        """What has changed since the last observation or action."""
        with self._working():
            return await self._orders.changes(await self._tab_for("", only_looks=True))

    async def perform(self, *orders: Order, secrets: Mapping[str, str] | None = None) -> Change:
        """Direct actions given as data, up to the first that fails. `secrets` stands in for the environment."""
        if not (checked := [checked_order(order, self.settings) for order in orders]):
            raise UsageError("There is nothing to do.", "Give at least one field or order.")
        with self._working():
            driver = await self._tab_for(checked[0].text if checked[0].operation is Operation.OPEN else "")
            self._tab_user = "direct"
            try:
                return await self._orders.perform(driver, checked, secrets)
            finally:
                self._remember(self._orders.secrets)

    def _carry(self, *orders: Order) -> Coroutine[Any, Any, Change]:
        return self.perform(*orders)

    async def answer_dialog(self, accept: bool, reply: str = "") -> Change:
        """Answers the dialog that a guarded action left open."""
        with self._working():
            return await self._orders.answer_dialog(checked_yes(accept, "accept"), reply)

    async def open_tab(self, url: str) -> Change:
        """As `open`, in a new tab."""
        checked_url(url, self.settings)
        if self._browsing.is_open and self._browsing.has_page:
            with self._working():
                await (await self._tab_for(url)).new_tab()
        return await self.open(url)

    async def tabs(self, *, switch: str = "", close: str = "") -> list[OpenTab]:
        """Lists the tabs, after switching to or closing one."""
        with self._working():
            driver = await self._tab_for("", only_looks=not (switch or close))
            if switch or close:
                self._tab_user = "direct"
                self._orders.forget_page()
            return self.hide(await arrange(driver, switch, close))

    async def screenshot(self, *, full_page: bool = False, format: Literal["png", "jpeg"] = "png") -> bytes:
        with self._working():
            driver = await self._tab_for("", only_looks=True)
            async with self._loading():
                return await screenshot(driver.tab, full_page, format)

    async def logs(self, *, clear: bool = False) -> Logs:
        """The latest console messages and requests, oldest first."""
        with self._working():
            recorder = (await self._tab_for("", only_looks=True)).news.recorder
            logs = self.hide(recorder.logs())
            if clear:
                recorder.clear()
            return logs

    async def ask(self, questions: "Mapping[str, Question]", url: str | None = None) -> "Answers":
        """Answers typed questions, by name, about the page at `url` or the open one. It never acts."""
        from jevelin.api.answering import answer, check_questions

        check_questions(questions)
        with self._working():
            self._models.warm()
            _, page = await self._look_at(url)
            only_jev = self.settings.decider == "jev"
            return await answer(questions, page, Mask(self._typed), self._models, self._encoder, only_jev)

    async def extract(
        self,
        url: str | None = None,
        *,
        what: "Part | None" = None,
        schema: Any = None,
        about: str | None = None,
        pages: int = 1,
    ) -> "Extraction":
        """The main `text`, `links`, `tables` or `controls`; or the records of a `schema`; or the lines `about` a topic.

        `schema` is a JSON schema or a pydantic model. With `pages`, the tab follows "next page" up to that many.
        """
        from jevelin.api.extracting import Extractor

        extractor = Extractor(what, schema, about, pages)
        with self._working():
            driver, page = await self._look_at(url, moves_on=pages > 1)
            return await extractor.extract(driver, page, Mask(self._typed), self.settings.timeout)

    async def search(self, query: str, *, pages: int = 3) -> "Search":
        """Searches the web, reads the best `pages`, and quotes the answer. The tab and its cookies are not touched."""
        query = checked_query(query, pages)
        with self._working():
            return await (await self._searcher()).search(Mask(self._typed).hide(query), pages)

    async def _tab_for(self, url: str, only_looks: bool = False) -> TabDriver:
        """Whatever does more than look ends a run that was left between two steps."""
        if not (url or self._browsing.has_page):
            raise UsageError("There is no page to read.", "Give its address, or attach with --cdp.")
        await self._orders.dismiss_dialogs()
        if not only_looks:
            await self._drop_stream()
        driver, _ = await self._browsing.tab_for(RunState("", "", url))
        self._browsing.tune(network_wait=self.settings.network_wait, renew_refs=True)
        return driver

    async def _look_at(self, url: str | None, moves_on: bool = False) -> tuple[TabDriver, Page]:
        url = checked_url(url, self.settings) if url else ""
        driver = await self._tab_for(url, only_looks=not (url or moves_on))
        if url or moves_on:
            self._tab_user = "reading"
            self._orders.forget_page()
        async with self._loading():
            return driver, await driver.visit(url)

    @contextlib.asynccontextmanager
    async def _loading(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self.settings.timeout):
                yield
        except TimeoutError:
            raise BrowserError("The page did not finish loading.", "Allow it longer with --timeout.") from None

    async def _searcher(self) -> "Searcher":
        from jevelin.api.searching import Searcher

        connection, options = await self._browsing.connection(), options_of(self.settings)
        return Searcher(connection, options, self.settings.search_url, allowed_hosts(self.settings), self._encoder)

    async def _find_start(self, state: RunState, mask: Mask) -> None:
        from jevelin.core.goals.start import address_in

        goal = mask.hide(state.goal)
        if address := address_in(goal):
            state.start_url = checked_url(mask.reveal(address), self.settings)
        else:
            state.start_url = await (await self._searcher()).start_for(goal)
            # The user never saw this site, so it gets no secret unless --allow names it.
            state.secret_origin = self.settings.search_url

    def _runs(self) -> RunStore:
        self._store = self._store or RunStore(Path(self.settings.home))
        return self._store

    async def _events(self, prepare: Prepare, run_id: str, options: RunOptions = _USUAL) -> AsyncGenerator[Event, None]:
        """Python does not close an async stream at a `break`, so a new goal ends one that was left waiting."""
        with self._working():
            await self._orders.dismiss_dialogs()
            await self._drop_stream()
        stream = self._stream = self._carry_out(prepare, run_id, options)
        self.cut_short = None
        try:
            while self._stream is stream:
                with self._working():
                    event = await anext(stream)
                log_event(run_id, event)
                with self._clock.stopped() if isinstance(event, Stepped) else contextlib.nullcontext():
                    yield event
                if isinstance(event, Finished):
                    return
            raise UsageError("This stream's goal was ended by a later call.", "Use a second agent for a second goal.")
        except (asyncio.CancelledError, KeyboardInterrupt):
            if self._run and self._run.state.id == run_id:
                self.cut_short = self._run.cut_short()
                self._prepare_resume(self._run, self.cut_short)
            raise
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

    async def _carry_out(self, prepare: Prepare, run_id: str, options: RunOptions) -> AsyncGenerator[Event, None]:
        try:
            run = await self._begin(*prepare())
        except UsageError:
            raise
        except JevelinError as error:
            failed = Result(Status.ERROR, run_id, reason=error.reason, detail=error.message, next_step=error.next_step)
            yield Finished(failed)
            return
        network_wait = self.settings.network_wait if options.network_wait is None else options.network_wait
        self._browsing.tune(network_wait=network_wait, renew_refs=False)
        async with contextlib.aclosing(run.events(options.stepwise)) as events:
            async for event in events:
                self._remember(run.vault.secrets.values())
                if isinstance(event, Finished):
                    self._prepare_resume(run, event.result)
                    with contextlib.suppress(StoreError):  # A verdict stands even if it cannot be stored.
                        self._runs().save_ending(event.result)
                yield event
                if isinstance(event, Stepped):  # The caller may have looked at the page meanwhile.
                    self._browsing.tune(network_wait=network_wait, renew_refs=False)
                    self._orders.forget_page()

    def _remember(self, typed: Iterable[Value]) -> None:
        secrets = (Value(f"earlier {value.name}", value.text, secret=True) for value in typed)
        self._typed += [value for value in secrets if value not in self._typed]

    def _prepare_resume(self, run: Run, result: Result) -> None:
        self._secrets.pop(result.run_id, None)
        if result.resumable:
            self._secrets[result.run_id] = list(run.vault.secrets.values())
        if result.resumable and result.next_step and "--resume" in result.next_step:
            for flag in resume_flags(run.state, run.vault.secrets, self.settings):
                if f"{flag} " not in f"{result.next_step} ":
                    result.next_step += f" {flag}"

    async def _begin(self, state: RunState, secrets: list[Value]) -> Run:
        store = self._runs()
        vault = Vault(state, secrets, list(self._typed))
        self._models.warm()
        self._encoder.warm()
        if not (state.start_url or state.visit or self._browsing.has_page):
            await self._find_start(state, vault.mask)
        driver, began = await self._browsing.tab_for(state)
        if state.visit:
            store.claim(state.id)
            if self._tab_user not in ("", state.id):
                state.visit.tab = ""  # The tab has been elsewhere since.
        self._tab_user = state.id
        self._orders.forget_page()
        driver.begin_run(state.start_url if state.secret_origin in ("", state.start_url) else "")
        decider, foresight = self._models.decider(state.calls, driver.glance, state.route)
        ports = Ports(driver, decider, self._encoder, store, self._clock, self._models.writer(state.calls), foresight)
        self._run = Run(state, vault, ports, began)
        return self._run


def _is_left_to_finish(run: Run) -> bool:
    """By a resume, or by the person who said to stop short. Closing its tab would lose what was entered."""
    holds_entries = any(step.is_entry and step.place.document == run.page.document for step in run.state.steps)
    return run.state.status.is_pause or (holds_entries and bool(run.goal.limits))


async def result_of(events: AsyncIterator[Event]) -> Result:
    results = [event.result async for event in events if isinstance(event, Finished)]
    return results[0]
