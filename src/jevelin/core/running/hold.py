"""The second line behind the guard: what an unapproved action sends is judged as it leaves the browser.

A request that needs approval is failed there and then. It is never left waiting, because a browser sends whatever is
waiting when its debugger goes away. The run pauses as if the step had not been taken; resumed, it takes the step again,
and the request that was shown goes through once.
"""

import asyncio
import contextlib
from dataclasses import dataclass, field, replace

from jevelin.core.errors import BrowserError
from jevelin.core.goals.goal import Goal, Intent
from jevelin.core.guards import guard
from jevelin.core.guards.writes import Sending, Weight
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.pages.page import Page
from jevelin.core.ports import AskCause, Driver, Patience, Refused
from jevelin.core.running.journal import Journal
from jevelin.core.running.restore import load_afresh, way_back
from jevelin.core.runs import stops
from jevelin.core.runs.approval import Approval, approval_of_requests, digest_of
from jevelin.core.runs.state import RunState, Visit
from jevelin.core.runs.stops import Stop
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.actions import Operation
from jevelin.core.steps.outgoing import Cause, Outgoing, Passage
from jevelin.core.steps.trail import Effect, Outcome, Step

HELD_BACK = "the request that it made needs approval"
_LAST_LOOK_SECONDS = 5


@dataclass
class Taken:
    """A step, and what has become of its requests."""

    step: Step
    page: Page
    approved: bool
    """All that it sends may go."""
    in_advance: bool = False
    """The decider is sure that it is the step that the goal means."""
    is_restoring: bool = False
    """The step was held before a pause, and its page is being brought back."""
    released: bool = False
    reported: bool = False
    held: list[Sending] = field(default_factory=list)


def _kind_of(verbs: frozenset[str]) -> frozenset[str]:
    """With the other words for the same commitment."""
    kinds = [kind for kind in guard.KINDS if kind & verbs]
    return verbs.union(*kinds, *map(lexicon.verb_family, verbs))


class Hold:
    def __init__(self, state: RunState, goal: Goal, vault: Vault, journal: Journal, driver: Driver) -> None:
        self._state, self._goal, self._vault, self._journal, self._driver = state, goal, vault, journal, driver
        self.taken: Taken | None = None
        self._granted: list[str] = []
        """Digests of the approved requests that have yet to go."""
        self._owed: Step | None = None
        """An approved step that has sent nothing yet, as when a site offers "Undo" first."""
        self._screening = False

    async def before(self, step: Step, page: Page, *, approved: bool, in_advance: bool = False) -> None:
        """Screening costs each request a moment, so it begins only with a step that could send something unseen."""
        if last := self.taken:
            sent = last.step.effect.requests or last.step.effect.navigated
            self._owed = None if sent else last.step if last.approved else self._owed
        self.taken, self._granted = Taken(step, page, approved, in_advance), []
        target = step.action.target
        sends_a_form = (target is not None and target.submits) or step.action.operation is Operation.PRESS
        if not approved and (page.scripted or sends_a_form):
            await self._screen()

    async def before_restoring(self, visit: Visit) -> None:
        """Filling a page again may set off the request that was held, if the page sends it late."""
        if self._state.approval and self._state.approval.requests:
            step = next(step for step in reversed(self._state.steps) if step.problem == HELD_BACK)
            self.taken = Taken(step, Page(visit.url), approved=False, is_restoring=True)
            await self._screen()

    async def _screen(self) -> None:
        self._screening = True
        await self._driver.checkpoint.screen(self._judge)

    def lift(self) -> None:
        """The tab is a person's, or no one's."""
        self._screening = False
        self._driver.checkpoint.lift()

    async def _judge(self, request: Outgoing, ask_cause: AskCause) -> Passage:
        taken = self.taken
        if taken is None or taken.approved:
            self._owed = None
            return Passage.PASS
        step, steps = taken.step, self._state.steps
        entries = [s.action for s in steps if s.action.operation is Operation.TYPE and not s.searches]
        sending = Sending(request, step.action, taken.page, [entry.text for entry in entries])
        if not (weight := sending.weight()) or self._pays_a_debt(sending):
            return Passage.PASS
        if not self._was_granted(request, taken):
            if not self._counts(sending, weight, await ask_cause(), taken):
                return Passage.PASS
            if not self._is_asked_for(sending, weight, taken):
                taken.held.append(sending)
                return Passage.HOLD
        taken.released = True
        step.commits |= weight >= Weight.WRITES and not taken.is_restoring
        self._journal.note(step if taken.is_restoring else replace(step, outcome=Outcome.UNCERTAIN))
        return Passage.RELEASE

    def _counts(self, sending: Sending, weight: Weight, cause: Cause, taken: Taken) -> bool:
        """The less surely the step caused a request, the more plainly the request must say that it writes."""
        if cause is Cause.AMBIENT:
            return weight >= Weight.WRITES and sending.carries_an_entry
        last = self._state.steps[-1]
        if last.decider == "caller" and not sending.names_a_commitment:
            return False  # The caller picked the control, and meant whatever it plainly does.
        if cause is Cause.LOAD or last.decider == "clearing":
            return weight is Weight.GRAVE
        return weight >= Weight.WRITES or not (taken.released or taken.is_restoring)

    def _pays_a_debt(self, sending: Sending) -> bool:
        if self._owed and _kind_of(key_set(self._owed.label)) & sending.says:
            self._owed = None
            return True
        return False

    def _was_granted(self, request: Outgoing, taken: Taken) -> bool:
        shown, digest = self._state.approval, digest_of(request, self._vault.hide)
        is_shown = shown is not None and shown.granted and digest in shown.requests
        if shown and is_shown and (taken.is_restoring or shown.covers(self._approval(taken, [request]))):
            self._state.approval, self._granted = None, list(shown.requests)
        if digest not in self._granted:
            return False
        self._granted.remove(digest)
        return True

    def _is_asked_for(self, sending: Sending, weight: Weight, taken: Taken) -> bool:
        """Approval in advance covers a step that enters or presses what the goal names, if it does no other thing."""
        state, step = self._state, taken.step
        if not (state.approve_all and taken.in_advance) or state.approval or self._is_forbidden(sending):
            return False
        task = self._goal.tasks[step.task]
        said = frozenset(key for term in task.terms for key in term.keys)
        named = bool(sending.says & _kind_of(task.verbs | said))
        if task.intent not in (Intent.CHANGE, Intent.PRESS, Intent.FILL) or (sending.names_a_commitment and not named):
            return False
        own = [s for s in state.steps if s.acted and s.task == step.task and not s.searches]
        has_entries = any(s.is_entry or (s.action.target and s.action.target.role == "option") for s in own)
        sends_entries = has_entries and task.intent is not Intent.FILL
        return named or step.is_entry or sends_entries or bool(step.label and key_set(step.label) <= said)

    def _is_forbidden(self, sending: Sending) -> bool:
        action = sending.action
        renamed = replace(action.target, name=" ".join(sending.says), hint="") if action.target else None
        return guard.forbidden(replace(action, target=renamed), self._goal)

    def _approval(self, taken: Taken, requests: list[Outgoing]) -> Approval:
        return approval_of_requests(requests, taken.step.action, taken.page, self._vault.hide)

    async def catch_up(self) -> None:
        """As `check`, once the requests that are on their way have been judged."""
        if self._screening:
            await self._driver.checkpoint.drain()
        self.check()

    def check(self) -> None:
        """Raises a `Stop` if a request has been held, and takes its step back."""
        if not ((taken := self.taken) and taken.held) or taken.reported:
            return
        state, step, taken.reported = self._state, taken.step, True
        asked, shown = self._approval(taken, [sending.request for sending in taken.held]), state.approval
        if taken.released:  # Taking the step again would repeat what has gone.
            raise stops.partly_sent(step.action, asked.commitment)
        step.outcome, step.problem, step.aside, step.effect = Outcome.NOT_EXECUTED, HELD_BACK, True, Effect()
        state.findings[:] = [finding for finding in state.findings if finding.step < step.number]
        self._journal.note(step)
        if any(sending.weight() >= Weight.WRITES and self._is_forbidden(sending) for sending in taken.held):
            raise stops.told_not_to(step.action)
        state.approval = asked
        raise stops.held_request(asked.commitment, state.id, changed=bool(shown and shown.granted))

    async def last_word(self, stop: Stop | None, page: Page) -> Stop | None:
        """A request that is held as the run ends overrules its ending."""
        if not (self._screening and self.taken) or self.taken.reported:
            return stop
        with contextlib.suppress(BrowserError, TimeoutError):
            async with asyncio.timeout(_LAST_LOOK_SECONDS):
                if stop and stop.status.is_pause and page.more_coming:  # A field may be about to save itself.
                    await self._driver.read(Patience.THOROUGH)
                await self._driver.checkpoint.drain()
        try:
            self.check()
        except Stop as held:
            return held
        return stop

    async def wind_back(self, page: Page) -> None:
        """A page may show a failed request as done, or try it again once no one is watching. So it is left."""
        if not ((taken := self.taken) and taken.held):
            return
        before, visit = taken.page, self._state.visit
        if before.document and all(s.request.navigates for s in taken.held) and page.fingerprint == before.fingerprint:
            return
        back = visit or Visit(before.url)
        if before.document:
            back.url, back.reloadable, back.document = before.url, not before.from_post, before.document
        back.spoiled = True
        with contextlib.suppress(BrowserError, Refused, TimeoutError):
            async with asyncio.timeout(_LAST_LOOK_SECONDS):
                await load_afresh(way_back(self._state.steps, back)[0], self._driver)
                await self._driver.read(Patience.BRISK)
                await self._driver.checkpoint.drain()
