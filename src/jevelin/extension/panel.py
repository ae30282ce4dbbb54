"""The panel's agent: one task at a time, on the tab that was in front when it was given."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from functools import partial

from jevelin.core.conversation import messages
from jevelin.core.conversation.attending import Attended
from jevelin.core.conversation.concluding import conclusion_of
from jevelin.core.conversation.dialogue import Dialogue, Refusal
from jevelin.core.conversation.turn import Conclusion, PersonRequest, Turn, TurnState, ValuesRequest
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import JevelinError
from jevelin.core.loop import Ports, Run
from jevelin.core.pages.page import Page
from jevelin.core.ports import Patience
from jevelin.core.runs.events import Acted, Finished, StepReport
from jevelin.core.runs.state import RunState, Status, Verdict
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.values import Value, flag_name
from jevelin.core.steps.trail import Outcome, Step
from jevelin.extension.bridge import Bridge
from jevelin.extension.driver import PanelDriver
from jevelin.extension.jev import Choice, decider_for
from jevelin.extension.login import take_up_login
from jevelin.extension.meaning import WebEncoder
from jevelin.extension.message import read_message

# Any other question may be answered from elsewhere on the site.
_THIS_PAGE = re.compile(r"(?i)\b(this|current) (page|screen|tab)\b|\b[nd]?esta p[aá]gina\b|\bcette page\b")


class _NoJournal:
    """A run ends with its panel and is never taken up again, so nothing of it is stored."""

    def save_run(self, state: RunState) -> None:
        return

    def save_step(self, run_id: str, step: Step) -> None:
        return


def _file_fields(request: ValuesRequest, page: Page) -> list[str]:
    """An extension cannot reach the person's files, so they choose those in the page."""
    files = {flag_name(field.label) for field in page.fields if field.role == "file"}
    return [wanted.label for wanted in request.wanted if wanted.name in files]


class Panel(Dialogue):
    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self._meaning, self._typed = bridge, WebEncoder(bridge), Typed()
        self.turns = [Turn(0, "", TurnState.FINISHED)]
        """Only the last, since the panel keeps those that it has been sent."""
        self._state = RunState("", "")
        self._vault = Vault(self._state, [])
        self._earlier: list[Value] = []
        """The secrets of every run so far, since the site may show them again."""
        self._driver: PanelDriver | None = None
        self._at_login: Run | None = None
        self._hold = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None
        commands = (self.send, self.begin, self.approve, self.give_values, self.pause, self.carry_on, self.stop)
        bridge.commands = {command.__name__: command for command in commands}

    @property
    def _turn(self) -> Turn:
        return self.turns[-1]

    def begin(self, text: str) -> None:
        """Unlike a message, a recent goal is never taken for the reply to a card."""
        if self.state.is_working:
            raise Refusal("busy")
        self._begin_turn(text)

    def _begin_turn(self, message: str) -> None:
        self.stop()
        self._earlier += [Value(f"earlier {v.name}", v.text, secret=True) for v in self._vault.secrets.values()]
        given = read_message(message)
        self._state, self._vault = given.state, Vault(given.state, given.secrets, self._earlier)
        shown = self._typed.hide_in(self._vault.hide(given.shown), message)
        self.turns = [Turn(self._turn.number + 1, shown, requests=self._turn.requests)]
        self._start()

    def pause(self) -> None:
        """Also puts off a request."""
        if self.state.is_working:
            self._hold.set()
            self._enter(TurnState.PAUSING)
        elif self.state.is_held:
            self._turn.request = None
            if self._driver:
                self._driver.wait(None)
            self._enter(TurnState.PAUSED)

    def stop(self) -> None:
        self._end(TurnState.STOPPED)

    def _on_lost(self, reason: str) -> None:
        if reason == "cancelled":  # On the browser's own bar.
            self.stop()
        elif reason == "unscriptable" and self.state.is_held:
            # Chromium takes the tab back when a password manager opens its menu there. Resuming asks for it again.
            self._let_go()
        else:
            self._end(TurnState.FINISHED, Conclusion(Verdict.UNKNOWN, reason=reason))

    def _hide(self, given: dict[str, str]) -> dict[str, str]:
        return self._vault.hide(given)

    def _resume(self, approve: bool = False, values: Mapping[str, str] | None = None) -> None:
        if values:
            kept = [value for value in self._state.values if flag_name(value.name) not in values]
            self._state.values = kept + [Value(name, text) for name, text in values.items()]
        if approval := self._state.approval:
            # A yes is for what was shown, and for nothing after it. It outlasts a pause for a value.
            approval.granted = approve or (approval.granted and self._state.status is Status.NEEDS_VALUE)
        self._start()

    def _start(self) -> None:
        self._turn.request = None
        self._hold.clear()
        self._enter(TurnState.RUNNING)
        self._task = asyncio.create_task(self._work(self._turn))

    async def _work(self, turn: Turn) -> None:
        began = time.perf_counter()
        try:
            end = await self._follow(turn, self._driver or await self._take_tab())
        except JevelinError as error:
            end = Conclusion(Verdict.UNKNOWN, reason=error.reason, detail=self._vault.hide(error.message))
        except Exception as error:  # Its text is unmasked.
            end = Conclusion(Verdict.UNKNOWN, reason="internal_error", detail=type(error).__name__)
        self._task = None
        turn.elapsed_ms += (time.perf_counter() - began) * 1000
        if end:
            self._end(TurnState.FINISHED, end)
        else:
            self._enter(turn.state)

    async def _take_tab(self) -> PanelDriver:
        if self._leaving:
            await asyncio.wait([self._leaving])
        state, driver = self._state, PanelDriver(self._bridge.devtools, self._typed, self._on_lost)
        driver.may_act = lambda: not self._hold.is_set()
        driver.on_action, driver.on_withheld = self._show_progress, partial(self._withhold, self._turn)
        self._driver = driver
        again = state.visit is not None
        tab = await self._bridge.ask("tab", "" if again else state.start_url, again)
        await driver.windows.take(tab["target"])
        driver.begin_run(state.start_url)
        if tab["opened"]:
            state.secret_origin, state.start_url = state.start_url, ""
        return driver

    async def _follow(self, turn: Turn, driver: PanelDriver) -> Conclusion | None:
        """None if the run now waits for the person."""
        state = self._state
        only_looks = bool(_THIS_PAGE.search(state.goal)) and await messages.is_question(state.goal, self._meaning)
        turn.activity = "reading" if only_looks else "working"
        decider = decider_for(Choice(**await self._bridge.ask("choice")), self._bridge, self._meaning, state.calls)
        attended = Attended(decider, self._hold, only_looks)
        driver.said = "\n".join([turn.text, *turn.given.values()])
        entries, login, self._at_login = driver.work(), self._at_login, None
        if login and entries:
            take_up_login(login, entries, await driver.read(Patience.THOROUGH))
        run = Run(state, self._vault, Ports(driver, attended, self._meaning, _NoJournal(), time.perf_counter))
        async for event in run.events():
            if isinstance(event, Finished):
                result = event.result
            elif isinstance(event, Acted):
                self._show_progress()
        self._note_steps(turn, state)
        action = attended.committing(result, run.vault.hide)
        if not (result.resumable and self._wait_for_person(run, result, action, TurnState.PAUSED)):
            return conclusion_of(result, run, turn.activity)
        if isinstance(turn.request, ValuesRequest) and (files := _file_fields(turn.request, run.page)):
            turn.request = PersonRequest("file", files, result.url)
        if isinstance(turn.request, PersonRequest):  # The tab is their own, so there is no control to take first.
            turn.state, self._at_login = TurnState.DRIVING, run if turn.request.reason == "login" else None
        driver.wait(action if turn.request else None)
        await driver.until_listening()
        return None

    def _withhold(self, turn: Turn) -> None:
        if turn.steps and turn.steps[-1].outcome is Outcome.UNCERTAIN:
            turn.steps[-1].outcome = Outcome.NOT_EXECUTED
            self._bridge.tell("turn", turn)

    def _show_progress(self) -> None:
        self._note_steps(self._turn, self._state)
        self._enter(self.state)

    def _note_steps(self, turn: Turn, state: RunState) -> None:
        # Words of the message become a secret once they have gone into a secret field.
        turn.text, turn.given = self._vault.hide((turn.text, turn.given))
        turn.steps = self._vault.hide([StepReport.of(step) for step in state.steps])

    def _end(self, state: TurnState, conclusion: Conclusion | None = None) -> None:
        turn = self._turn
        if not (turn.state.is_working or turn.state.is_held):
            return
        if self._task:
            self._task.cancel()
        self._let_go()
        self._task = self._at_login = turn.request = None
        turn.conclusion = conclusion
        self._note_steps(turn, self._state)
        self._enter(state)

    def _let_go(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            self._leaving = asyncio.create_task(self._leave(driver))

    async def _leave(self, driver: PanelDriver) -> None:
        await driver.close()
        await self._bridge.ask("release")

    def _enter(self, state: TurnState) -> None:
        self._turn.state = state
        self._bridge.tell("turn", self._turn)


def start(post: Callable[[str, str], None]) -> Callable[[str, str], None]:
    """Gives what takes the panel's messages."""
    Panel(bridge := Bridge(post))
    return bridge.receive
