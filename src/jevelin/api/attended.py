"""The agent of one conversation: it works in a live tab, can be held at any step, and can look without acting."""

import asyncio
import copy
from collections.abc import AsyncGenerator, Callable

from jevelin.api.agent import AsyncAgent
from jevelin.api.browsing import Browsing
from jevelin.api.models import Models
from jevelin.api.settings import Settings
from jevelin.api.shared_browser import SharedBrowser
from jevelin.browser.connection import Connection
from jevelin.browser.live import LiveDriver
from jevelin.core.conversation.attending import Attended
from jevelin.core.loop import Run
from jevelin.core.runs.events import Event, Result
from jevelin.core.runs.state import RunState, Status, new_run_id
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Action
from jevelin.store.runs import RunStore


class _Lent(Browsing):
    """A tab that someone else opened, and will close."""

    def __init__(self, driver: LiveDriver, settings: Settings, clock: Callable[[], float]) -> None:
        super().__init__(settings, clock)
        self._live = driver

    @property
    def has_page(self) -> bool:
        return self._live.has_page

    async def connection(self, profile: str = "") -> Connection:
        return self._live.connection

    async def tab_for(self, state: RunState) -> tuple[LiveDriver, float]:
        return self._live, self._clock()


class AttendedAgent(AsyncAgent):
    def __init__(self, browser: SharedBrowser, driver: LiveDriver, store: RunStore) -> None:
        super().__init__()
        self.driver, self._browser, self._shared_store = driver, browser, store
        self.settings, self._typed = browser.settings, browser.secrets
        self._models = Models(self.settings, self._encoder)
        self._browsing = _Lent(driver, self.settings, self._clock)
        self.hold = asyncio.Event()
        """Set to pause before the next action."""
        self.only_looks = False
        self._attended: Attended | None = None
        self._earlier: Run | None = None
        driver.may_act = lambda: not (self.only_looks or self.hold.is_set())

    @property
    def latest(self) -> Run | None:
        return self._run

    def forget_run(self) -> None:
        self._run = None

    async def take_settings(self) -> None:
        """Changes apply from the next message or reply on."""
        if self.settings is not self._browser.settings:
            await self._models.close()
            self.settings = self._browser.settings
            self._models = Models(self.settings, self._encoder)

    def committing(self, result: Result) -> Action | None:
        return self._attended.committing(result, self._run.vault.hide) if self._run and self._attended else None

    async def check_again(self, earlier: Run) -> AsyncGenerator[Event, None]:
        """Judges the page as it is now against a run's steps, under an id of its own."""
        state = copy.deepcopy(earlier.state)
        if state.status is Status.DONE:
            del state.findings[len(earlier.goal.tasks) - 1 :]
        state.id, state.start_url, state.visit, state.approval = new_run_id(), "", None, None
        secrets = list(earlier.vault.secrets.values())
        self._earlier = None if self.driver.touched else earlier
        async for event in self._events(lambda: (state, secrets), state.id):
            yield event

    def _runs(self) -> RunStore:
        return self._shared_store

    async def _begin(self, state: RunState, secrets: list[Value]) -> Run:
        earlier, self._earlier = self._earlier, None
        run = await super()._begin(state, secrets)
        run.ports.decider = self._attended = Attended(run.ports.decider, self.hold, self.only_looks)
        run.ports.foresight = None  # Its glance would go round the driver, which hides what the person typed.
        if earlier:
            run.look_on_from(earlier)
        return run
