"""Gets a run past what is in its way. These steps are journalled, and are no part of any task."""

import asyncio
import contextlib
from collections import Counter

from jevelin.core.guards.scope import check_host
from jevelin.core.pages import walls
from jevelin.core.pages.human_check import is_part_of_check
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Driver, Patience, Refused
from jevelin.core.running.journal import Journal
from jevelin.core.runs import stops
from jevelin.core.runs.state import RunState
from jevelin.core.steps import overlays
from jevelin.core.steps.actions import Action, Decision, Operation
from jevelin.core.steps.trail import Outcome, Step

_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1.0, 10.0
_LOOK_SECONDS = 0.25
_CONSENT_STEPS = 24
_DISMISSALS = 2
_LIKELY = 0.5


class Clearing:
    def __init__(self, state: RunState, driver: Driver, journal: Journal) -> None:
        self._state, self._driver, self._journal = state, driver, journal
        self._reloaded: set[str] = set()
        self._tried: set[str] = set()
        self._dismissed: Counter[int] = Counter()

    @property
    def _last(self) -> Step | None:
        return next((step for step in reversed(self._state.steps) if step.acted), None)

    async def clear(self, page: Page) -> Page:
        """The page after one more try at a wall, and without its consent banner."""
        if page.url not in self._reloaded and self._is_wall(page) and self._may_reload(page):
            self._reloaded.add(page.url)
            seconds = min(page.retry_after or _RETRY_SECONDS, _LONGEST_RETRY_SECONDS)
            too_fast = page.status == walls.TOO_MANY_REQUESTS or walls.is_check_page(page)
            await self._driver.back_off(seconds, slow_down=too_fast)
            page = await self._take(Action(Operation.RELOAD), page)
        while len(self._tried) < _CONSENT_STEPS and (
            way := overlays.least_consent(page, self._state.goal, self._tried)
        ):
            page = await self._take(way, page)
        return page

    def _is_wall(self, page: Page) -> bool:
        """An error at the end of a mere guess is only a dead end, unless it says that we go too fast."""
        if walls.is_check_page(page) or page.status == walls.TOO_MANY_REQUESTS:
            return True
        last = self._last
        return walls.is_error_page(page) and not (last and last.exploring and last.confidence < _LIKELY)

    def _may_reload(self, page: Page) -> bool:
        """Never what a POST produced, nor a link that is itself a commitment."""
        last = self._last
        return not page.from_post and not (last and last.commits and not (last.effect.requests or page.requests))

    def stop_at_error(self, page: Page) -> None:
        if self._is_wall(page) and not walls.is_check_page(page):
            raise stops.error_page(page, self._last)

    def needs_person(self, page: Page, action: Action) -> bool:
        """No action touches a check, and no form is sent past one."""
        if (target := action.target) is None:
            return False
        sends = target.form is not None and (target.submits or action.text == "Enter")
        return is_part_of_check(target) or (sends and any(c.form == target.form for c in walls.open_checks(page)))

    async def call_person(self, page: Page) -> None:
        if not self._state.limits.person_seconds or not await self._driver.call_person():
            raise stops.human_check(page, self._state.id)

    async def wait_for_person(self, page: Page) -> Page:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._state.limits.person_seconds):
                if not (walls.is_check_page(page) or walls.open_checks(page)):
                    raise TimeoutError  # It is answered already, so there is nothing to wait for.
                while walls.is_check_page(page) or walls.open_checks(page):
                    await self._driver.back_off(_LOOK_SECONDS, slow_down=False)
                    page = await self._driver.read(Patience.THOROUGH)
                return page
        raise stops.human_check(page, self._state.id)

    def is_covered(self, page: Page, decision: Decision | None = None) -> bool:
        """A click found something in its way; or, given a decision, a dialog that is of no use hides the page."""
        if self._dismissed[page.fingerprint] >= _DISMISSALS:
            return False
        if decision is None:
            return any("is covered" in step.problem for step in self._state.steps[-1:] if not step.aside)
        last = self._last
        in_use = last is not None and not last.effect.navigated and (last.commits or last.is_entry or decision.lack)
        # A dialog that was opened on purpose is looked through before it is closed.
        targets = [plan.actions[0].target for plan in decision.plans[:1]]
        was_meant = any(step.confidence >= _LIKELY and not step.aside for step in self._state.steps[-3:])
        goes_in = was_meant and any(target and target.layer and target.ref in page.by_ref for target in targets)
        has_way = decision.answer or goes_in or any(plan.probability >= _LIKELY for plan in decision.plans)
        return not (in_use or has_way) and any(c.covered and not c.hidden for c in page.controls)

    async def uncover(self, page: Page) -> Page:
        self._dismissed[page.fingerprint] += 1
        return await self._take(overlays.dismissal(page, self._tried), page)

    async def _take(self, action: Action, page: Page) -> Page:
        """The new reading keeps the news of the old one, and drops what the clearing itself sent."""
        state = self._state
        check_host(page.url, state)
        step = Step(len(state.steps) + 1, len(state.findings), action, place_of(page), aside=True, decider="clearing")
        state.steps.append(step)
        self._tried |= {action.target.ref} if action.target else set()
        self._journal.note(step)
        try:
            await self._driver.perform(action, action.text, confirm=False)
            step.outcome = Outcome.EXECUTED
        except Refused as refused:
            step.outcome, step.problem = Outcome.NOT_EXECUTED, str(refused)
        self._journal.note(step)
        after = await self._driver.read(Patience.BRISK)
        # Closing a picker may be what saves it.
        after.requests = page.requests + (after.requests if action.operation is Operation.PRESS else [])
        after.dialogs, after.downloads = page.dialogs, page.downloads + after.downloads
        return after
