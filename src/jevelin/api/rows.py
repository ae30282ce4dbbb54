"""Runs the rows of a batch, several at once in one browser."""

import asyncio
import time
from dataclasses import dataclass, replace
from typing import Any

from jevelin.api.browsing import Browsing, options_of
from jevelin.api.chores import Chore
from jevelin.api.clock import Clock
from jevelin.api.flows import replay_of
from jevelin.api.given import read_given
from jevelin.api.logging import log_event, start_logging
from jevelin.api.models import Models
from jevelin.api.request import new_run
from jevelin.api.settings import Settings
from jevelin.browser.gated import Gate, GatedDriver
from jevelin.browser.lanes import FLAGS, Lanes
from jevelin.browser.pace import slow_down, wait_turn
from jevelin.core.errors import BrowserError, UsageError
from jevelin.core.flows.model import Flow
from jevelin.core.flows.recording import record
from jevelin.core.flows.route import route_for
from jevelin.core.flows.template import key_of
from jevelin.core.loop import Ports, Run
from jevelin.core.runs.events import Finished, Result
from jevelin.core.runs.state import RunState, Status
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.trail import Outcome, Step
from jevelin.deciders.embedded.encoder import shared_encoder

__all__ = ["Ending", "Gate", "RowRunner", "slow_down", "wait_turn"]

_OPENING_SECONDS = 60
_FOR_ONE_RUN = ("handover", "resumable")


@dataclass
class Ending:
    result: dict[str, Any]
    committed: bool = False
    """A commitment went out, or may have."""
    lost: bool = False
    """The browser went away under it."""
    learned: Flow | None = None
    concealed: tuple[str, ...] = ()
    """The values that went into a secret field."""


class _Unrecorded:
    """A batch keeps its own account. A stored row could be resumed behind that account's back, and so sent twice."""

    def save_run(self, state: RunState) -> None:
        pass

    def save_step(self, run_id: str, step: Step) -> None:
        pass


class _Untimed:
    """Waiting behind other rows is no part of a row's time."""

    def __init__(self, gate: Gate, clock: Clock) -> None:
        self._gate, self._clock = gate, clock
        self.slow_down, self.about_to_send = gate.slow_down, gate.about_to_send

    async def wait_turn(self, url: str) -> None:
        with self._clock.stopped():
            await self._gate.wait_turn(url)


class RowRunner:
    def __init__(self, settings: Settings) -> None:
        start_logging(settings.log_level)
        self._settings, self._encoder = settings, shared_encoder(settings.model_dir)
        self._browsing = Browsing(settings, time.perf_counter, FLAGS)
        self._options = replace(options_of(settings), pace=0)
        self._lanes: Lanes | None = None
        self._idle: list[Models] = []
        self._starting = asyncio.Lock()

    async def start(self) -> Lanes:
        """Starts the browser, or starts it again."""
        async with self._starting:
            if self._lanes is None or self._lanes.browser.lost:
                browser = await self._browsing.connection()
                await browser.send("Browser.getVersion")
                await self._encoder.similarities("ready", ["set"])  # Or a broken model would fail every row in turn.
                self._lanes = Lanes(browser)
            return self._lanes

    async def aclose(self) -> None:
        await self._browsing.close()
        for models in self._idle:
            await models.close()

    async def run(self, chore: Chore, taught: Flow | None, gate: Gate) -> Ending:
        """A flow that an earlier row taught is only a short cut: where it fails with nothing sent, the goal is run."""
        ending, has_sent = await self._attempt(chore, taught, gate)
        if taught and not has_sent and ending.result["status"] in (Status.STUCK, Status.NEEDS_VALUE):
            ending, _ = await self._attempt(chore, None, gate)
        return ending

    def _prepared(self, chore: Chore, taught: Flow | None) -> tuple[RunState, Vault]:
        goal, url, given, route = chore.goal, chore.url, read_given(chore.values, chore.secrets), []
        if chore.flow:
            replay = replay_of(chore.flow, given, url)
            goal, url, given, route = replay.goal, replay.url, replay.given, replay.route
        state, secrets = new_run(goal, url, given, chore.approve, self._settings)
        if not state.start_url:
            raise UsageError("The row has no address.", "Fill in its url, or give --url.")
        if taught:
            texts = {name: chore.parameters.get(name, "") for name in taught.parameters}
            route = route_for(taught, texts, state.start_url)
        state.route = route
        return state, Vault(state, secrets)

    async def _attempt(self, chore: Chore, taught: Flow | None, gate: Gate) -> tuple[Ending, bool]:
        state, vault = self._prepared(chore, taught)
        lanes, clock = await self.start(), Clock()
        models = self._idle.pop() if self._idle else Models(self._settings, self._encoder)
        began, driver = clock(), None
        try:
            async with lanes.lane(isolated=not (self._settings.profile or self._settings.cdp)) as lane:
                async with asyncio.timeout(_OPENING_SECONDS):
                    driver = await GatedDriver.open(lane, self._options)
                try:
                    driver.gate = _Untimed(gate, clock)
                    driver.begin_run(state.start_url)
                    decider, foresight = models.decider(state.calls, driver.glance, state.route)
                    writer = models.writer(state.calls)
                    ports = Ports(driver, decider, self._encoder, _Unrecorded(), clock, writer, foresight)
                    result = await _finished(Run(state, vault, ports, began))
                finally:
                    await driver.close()
        except (BrowserError, TimeoutError) as error:
            detail = str(error) or "The browser does not answer."
            result = Result(Status.ERROR, state.id, state.start_url, reason=BrowserError.reason, detail=detail)
        finally:
            self._idle.append(models)
        ending = Ending({name: part for name, part in result.to_dict().items() if name not in _FOR_ONE_RUN})
        ending.committed = any(step.commits and step.outcome is not Outcome.NOT_EXECUTED for step in state.steps)
        ending.lost = result.status is Status.ERROR and bool(driver is None or driver.tab.lost)
        ending.concealed = tuple(vault.secrets)
        if result.done and not (chore.flow or (state.route and not result.notices)):
            known = {name: text for name, text in chore.parameters.items() if name not in map(key_of, vault.secrets)}
            ending.learned = record(vault.hide(state), known, lift=False)
        return ending, bool(driver and driver.has_sent)


async def _finished(run: Run) -> Result:
    async for event in run.events():
        log_event(run.state.id, event)
    assert isinstance(event, Finished)
    return event.result
