"""One conversation: a tab, its turns, and the one task at a time that runs there."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Protocol

from jevelin.api.attended import AttendedAgent
from jevelin.api.destinations import address_for, place_to_reopen, start_for
from jevelin.api.flows import Flows, checked_name, replay_of
from jevelin.api.given import read_given
from jevelin.api.shared_browser import SharedBrowser
from jevelin.browser.live import Audience, Highlight, Pane, View
from jevelin.browser.person import Input
from jevelin.core.conversation import messages
from jevelin.core.conversation.attending import HELD
from jevelin.core.conversation.concluding import conclusion_of, second_opinion
from jevelin.core.conversation.dialogue import Dialogue, Refusal
from jevelin.core.conversation.turn import Conclusion, PersonRequest, Turn, TurnState
from jevelin.core.errors import JevelinError
from jevelin.core.goals.start import query_for
from jevelin.core.loop import Run
from jevelin.core.ports import Refused
from jevelin.core.runs.events import Acted, Event, Finished, Result, StepReport
from jevelin.core.runs.state import Finding, Status, Verdict
from jevelin.core.secrecy.secrets import Mask, lift_secrets
from jevelin.core.steps.actions import Action
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.conversations import ConversationStore, Summary


class Watcher(Audience, Protocol):
    def on_turn(self, turn: Turn) -> None: ...


class Conversation(Dialogue):
    def __init__(
        self, summary: Summary, store: ConversationStore, browser: SharedBrowser, changed: Callable[[], None]
    ) -> None:
        """`changed` is told when the list of conversations would look different."""
        self.summary, self.turns = summary, store.turns(summary.id)
        self._store, self._browser, self._changed = store, browser, changed
        self.watchers: list[Watcher] = []
        self.used_at = time.monotonic()
        self._agent: AttendedAgent | None = None
        self._opening = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._pane = Pane()
        self._then_drive = False
        self._judged: Run | None = None
        """The run behind the last verdict."""

    @property
    def has_tab(self) -> bool:
        return self._agent is not None

    def watch(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.used_at = time.monotonic()
        if self._agent:
            self._agent.driver.watch_by(self)
            watcher.on_view(self._agent.driver.view)
            watcher.on_frame(self._agent.driver.screencast.latest)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        if self._agent and not self.watchers:
            self._agent.driver.watch_by(None)

    def on_frame(self, picture: bytes) -> None:
        for watcher in self.watchers:
            watcher.on_frame(picture)

    def on_view(self, view: View) -> None:
        for watcher in self.watchers:
            watcher.on_view(view)

    def on_highlight(self, highlight: Highlight | None) -> None:
        for watcher in self.watchers:
            watcher.on_highlight(highlight)

    def save_flow(self, turn: int, name: str) -> None:
        if not (runs := [run for other in self.turns if other.number == turn for run in other.runs]):
            raise Refusal("stale")
        Flows(self._browser.settings.home).save(checked_name(name), runs[0])

    def replay(self, name: str, values: Mapping[str, str], secrets: Mapping[str, str]) -> None:
        if self.state.is_working:
            raise Refusal("busy")
        flow = Flows(self._browser.settings.home).load(checked_name(name))
        replay = replay_of(flow, read_given(values, secrets))

        async def work(agent: AttendedAgent) -> None:
            agent.only_looks = False
            await self._follow(agent, agent.stream_replay(flow, values=values, secrets=secrets))

        self._begin_turn(replay.goal, work)
        self.turns[-1].given = Mask(self._browser.secrets).hide({v.name: v.text for v in replay.given.plain})

    def _begin_turn(self, message: str, work: Callable[[AttendedAgent], Awaitable[None]] | None = None) -> None:
        self._leave_last(TurnState.STOPPED)
        self._browser.end_entries()
        self._judged = None
        if self._agent:
            self._agent.forget_run()
        without_secrets, secrets = lift_secrets(messages.without_login(message), ())
        shown = self._browser.typed.hide_in(Mask([*secrets, *self._browser.secrets]).hide(without_secrets), message)
        self.turns.append(Turn(len(self.turns) + 1, shown, requests=self.turns[-1].requests if self.turns else 0))
        self.summary.title = self.summary.title or messages.title_for(shown)
        self.summary.archived = False
        self._start(work or (lambda agent: self._take_up(agent, message)))

    def pause(self, then_drive: bool = False) -> None:
        """Also puts off a request, and ends the person's own turn at the browser."""
        if self.state.is_working:
            self._then_drive = then_drive
            if self._agent:
                self._agent.hold.set()
            self._enter(TurnState.PAUSING)
        elif self.state.is_held:
            turn = self.turns[-1]
            turn.request = turn.request if then_drive and isinstance(turn.request, PersonRequest) else None
            self._mark(None)
            self._enter(TurnState.DRIVING if then_drive else TurnState.PAUSED)

    async def stop(self, state: TurnState = TurnState.STOPPED) -> None:
        if (task := self._task) and not task.done():
            task.cancel()
            await asyncio.wait([task])
            if task is not self._task:
                return
        if self.state.is_working or self.state.is_held:
            turn = self.turns[-1]
            if self._agent and not turn.conclusion and turn.activity != "checking":
                self._judged = self._agent.latest
            turn.can_check = state is TurnState.STOPPED and bool(self._judged and self._judged.page.url)
            self._end(TurnState.FINISHED if turn.conclusion else state)

    def check_again(self) -> None:
        if not (self.turns and self.turns[-1].can_check and (judged := self._judged)) or self.state.is_working:
            raise Refusal("stale")
        self._start(lambda agent: self._check(agent, judged), "checking")

    async def open(self, typed: str) -> None:
        await self.go(address_for(typed, self._browser))

    async def go(self, where: str) -> None:
        if self.state.is_working:
            raise Refusal("busy")
        try:
            await (await self._own_agent()).driver.go(where)
        except Refused:
            raise Refusal("would_resend") from None

    async def give(self, given: Input) -> None:
        if self._agent and not self.state.is_working:
            await self._agent.driver.give(given)

    def answer_dialog(self, accept: bool, reply: str) -> None:
        if self._agent:
            self._agent.driver.answer_dialog(accept, reply)

    def fit(self, pane: Pane) -> None:
        self._pane = pane
        if self._agent:
            self._agent.driver.fit(pane)

    async def close(self) -> None:
        """Gives up the tab. A later message opens another where this one was."""
        await self.stop(TurnState.INTERRUPTED)
        self._leave_last(TurnState.INTERRUPTED)
        await self._drop_tab()

    async def _drop_tab(self) -> None:
        agent, self._agent = self._agent, None
        if agent:
            if agent.driver.touched and self.turns:
                self.summary.url = place_to_reopen(agent.driver.view.url, self._browser)
                with contextlib.suppress(JevelinError):  # The tab must go all the same.
                    self._store.save(self.summary)
            agent.driver.watch_by(None)
            await self._browser.close_tab(agent.driver)
            await agent.close()
            self.on_view(View())

    async def _own_agent(self) -> AttendedAgent:
        async with self._opening:
            if self._agent and self._agent.driver.tab.lost:
                await self._drop_tab()
            if not self._agent:
                self._agent = AttendedAgent(self._browser, await self._browser.open_tab(), self._store)
                self._agent.driver.on_action = self._show_progress
                self._agent.driver.fit(self._pane)
                self._agent.driver.watch_by(self if self.watchers else None)
            self.used_at = time.monotonic()
            return self._agent

    def _hide(self, given: dict[str, str]) -> dict[str, str]:
        return Mask(self._browser.secrets).hide(given)

    def _resume(self, approve: bool = False, values: Mapping[str, str] | None = None) -> None:
        turn, agent = self.turns[-1], self._agent
        if agent is None or agent.driver.tab.lost or agent.latest is None:
            self._end(TurnState.INTERRUPTED)
            return
        run_id = agent.latest.state.id
        self._start(lambda a: self._follow(a, a.stream_resume(run_id, values=values, approve=approve)), turn.activity)

    def _start(self, work: Callable[[AttendedAgent], Awaitable[None]], activity: str = "working") -> None:
        turn = self.turns[-1]
        turn.request, turn.activity, self._then_drive = None, activity, False
        self._mark(None)
        self._enter(TurnState.RUNNING)
        self._task = asyncio.create_task(self._work(work))

    async def _work(self, work: Callable[[AttendedAgent], Awaitable[None]]) -> None:
        turn, agent, began = self.turns[-1], None, time.perf_counter()
        try:
            agent = await self._own_agent()
            await agent.take_settings()
            await agent.driver.lend_to_agent()
            self._browser.end_entries()
            agent.driver.said = "\n".join([turn.text, *turn.given.values()])
            (agent.hold.set if turn.state is TurnState.PAUSING else agent.hold.clear)()
            await work(agent)
        except JevelinError as error:
            self._conclude(Conclusion(Verdict.UNKNOWN, reason=error.reason, detail=str(error)))
        except (TimeoutError, Refused):  # Only from reopening the last page, which a pause or a slow site cut short.
            self._conclude(Conclusion(Verdict.UNKNOWN, reason="browser_error"))
        except Exception as error:
            logging.getLogger("jevelin").error("A task failed with %s.", type(error).__name__)  # Its text is unmasked.
            self._conclude(Conclusion(Verdict.UNKNOWN, reason="internal_error", detail=type(error).__name__))
        finally:
            if agent:
                agent.driver.take_back(only_looked=turn.activity == "checking")
                agent.driver.fit(self._pane)
                self._note_steps(agent)
            turn.elapsed_ms += (time.perf_counter() - began) * 1000 if turn.activity != "checking" else 0
            self._enter(turn.state)

    async def _take_up(self, agent: AttendedAgent, message: str) -> None:
        turn = self.turns[-1]
        agent.only_looks = False
        if query := messages.web_query_in(turn.text):
            await self._search(agent, query, "searched")
            return
        url = await start_for(message, turn.text, agent, self._browser)
        if not url and self.summary.url and not agent.driver.has_page:
            async with asyncio.timeout(agent.settings.timeout):
                await agent.driver.visit(self.summary.url)
            agent.driver.has_page = True
        if (
            not url
            and agent.driver.has_page
            and await messages.is_question(turn.text, shared_encoder(agent.settings.model_dir))
        ):
            agent.only_looks, turn.activity = True, "reading"
        await self._follow(agent, agent.stream(message, url or None))

    async def _check(self, agent: AttendedAgent, judged: Run) -> None:
        agent.only_looks = True
        await self._follow(agent, agent.check_again(judged))

    async def _follow(self, agent: AttendedAgent, events: AsyncIterator[Event]) -> None:
        turn = self.turns[-1]
        async for event in events:
            if isinstance(event, Finished):
                result = event.result
            elif isinstance(event, Acted) or (agent.latest and agent.latest.state.id not in turn.runs):
                self._show_progress()
        run = agent.latest if agent.latest and agent.latest.state.id == result.run_id else None
        if run and run.page.url:
            last = next((step for step in reversed(result.steps) if step.outcome != "not_executed"), None)
            self.summary.url = place_to_reopen(last.url if last and last.commits else result.url, self._browser)
        if run and result.resumable and self._ask(agent, run, result):
            return
        unanswered = turn.activity == "reading" and result.status in (Status.STUCK, Status.BLOCKED)
        if unanswered and not messages.is_about_the_page(turn.text):
            await self._search(agent, turn.text, "from_search")
        else:
            self._judge(agent, run, result)

    def _ask(self, agent: AttendedAgent, run: Run, result: Result) -> bool:
        action, paused = agent.committing(result), TurnState.DRIVING if self._then_drive else TurnState.PAUSED
        waits = self._wait_for_person(run, result, action, paused)
        if self.state is TurnState.WAITING:
            self._mark(action)
        return waits

    async def _search(self, agent: AttendedAgent, query: str, reason: str) -> None:
        """No verifier has judged what a search quotes, so it is never shown as confirmed."""
        turn = self.turns[-1]
        turn.activity = "searching"
        self._enter(turn.state)
        found = await agent.search(query_for(query))
        quote, source = found.answer or "", found.source or ""
        if not quote and found.results and reason == "searched":
            quote, source = found.results[0].title, found.results[0].url
        quoted = [Finding(turn.text, Verdict.UNKNOWN, quote, source)] if quote else []
        self._conclude(Conclusion(Verdict.UNKNOWN, "", quoted, reason=reason if quote else "no_answer", source=source))

    def _judge(self, agent: AttendedAgent, run: Run | None, result: Result) -> None:
        turn = self.turns[-1]
        if turn.activity != "checking":
            self._judged, turn.can_check = run, bool(run and run.page.url)
            self._conclude(conclusion_of(result, run, turn.activity))
        elif run and self._judged and result.reason != HELD:
            turn.checks += 1
            self._conclude(second_opinion(result, run, self._judged, agent.driver.touched))
        else:
            turn.state = TurnState.FINISHED if turn.conclusion else TurnState.STOPPED

    def _conclude(self, end: Conclusion) -> None:
        turn = self.turns[-1]
        turn.conclusion, turn.state = end, TurnState.FINISHED
        self._retire(turn)

    def _show_progress(self) -> None:
        if self._agent:
            self._note_steps(self._agent)
            self._enter(self.state)

    def _note_steps(self, agent: AttendedAgent) -> None:
        """From the run's own record, which also has the step that a stop cut short."""
        turn, run = self.turns[-1], agent.latest
        if run and run.state.id not in turn.runs:
            turn.runs.append(run.state.id)
        if run and not agent.only_looks:
            # Words of the message become a secret once they have gone into a secret field.
            turn.text, turn.given, self.summary.title = run.vault.hide((turn.text, turn.given, self.summary.title))
            turn.steps = run.vault.hide([StepReport.of(step) for step in run.state.steps])

    def _leave_last(self, state: TurnState) -> None:
        if self.turns and (self.state.is_held or self.turns[-1].can_check):
            self.turns[-1].can_check = False
            self._end(state if self.state.is_held else self.state)

    def _end(self, state: TurnState) -> None:
        self.turns[-1].request = None
        self._retire(self.turns[-1])
        self._mark(None)
        self._enter(state)

    def _mark(self, action: Action | None) -> None:
        if self._agent:
            self._agent.driver.mark(action)

    def _retire(self, turn: Turn) -> None:
        with contextlib.suppress(JevelinError):  # A turn must be able to end on a full disk.
            for run_id in turn.runs:
                self._store.retire(run_id)

    def _enter(self, state: TurnState) -> None:
        turn = self.turns[-1]
        turn.state = state
        for watcher in self.watchers:
            watcher.on_turn(turn)
        with contextlib.suppress(JevelinError):  # The run's own journal meets the same fault, and ends it.
            self._store.save(self.summary, turn)
        self._changed()
