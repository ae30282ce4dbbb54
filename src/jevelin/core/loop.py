"""The loop: read → verify → decide → guard → journal → act → settle → read …

It does no I/O of its own and keeps all it knows in a `RunState`. A pause is simply an end whose state is stored; to
resume is to build a new `Run` from that state, in this process or another.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from dataclasses import dataclass

from jevelin.core.guards import guard
from jevelin.core.guards.clearance import Clearance
from jevelin.core.guards.scope import check_host, within_reach
from jevelin.core.pages import walls
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Decider, Driver, Foresight, Meaning, Patience, Refused, Store, Writer
from jevelin.core.running.choice import Chooser, heed_the_site
from jevelin.core.running.clearing import Clearing
from jevelin.core.running.hold import Hold
from jevelin.core.running.journal import Journal
from jevelin.core.running.progress import Progress
from jevelin.core.running.report import report
from jevelin.core.running.restore import come_back
from jevelin.core.running.writing import Writing
from jevelin.core.runs import stops
from jevelin.core.runs.events import (
    Acted,
    Asked,
    Decided,
    Event,
    Finished,
    Noticed,
    Observed,
    Result,
    Stepped,
    StepReport,
    Verified,
)
from jevelin.core.runs.handover import handover_at
from jevelin.core.runs.state import RunState, Status, Verdict
from jevelin.core.runs.stops import Stop
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.core.steps.effects import effect_of
from jevelin.core.steps.origins import Origins
from jevelin.core.steps.trail import Effect, Outcome, Step


@dataclass
class Ports:
    driver: Driver
    decider: Decider
    meaning: Meaning
    store: Store
    clock: Callable[[], float]
    writer: Writer | None = None
    foresight: Foresight | None = None


class Run:
    def __init__(self, state: RunState, vault: Vault, ports: Ports, began: float | None = None) -> None:
        """`began` is the clock's reading at the first command to the browser, if that came earlier."""
        self.state, self.ports = state, ports
        self.began = ports.clock() if began is None else began
        self.vault = vault
        self._writing = Writing(state, vault, ports.writer, ports.meaning)
        self.goal = self._writing.goal
        self.page = Page("")
        self._progress = Progress(state, self.goal, self.vault, ports.meaning)
        self._chooser = Chooser(state, ports.clock)
        self._clearance = Clearance(state, self.goal, self.vault)
        self._journal = Journal(state, self.vault, ports.store)
        self._clearing = Clearing(state, ports.driver, self._journal)
        self._hold = Hold(state, self.goal, self.vault, self._journal, ports.driver)
        self._origins = Origins()
        self._waited = 0.0
        """Seconds spent waiting for a person, which the time limit leaves out."""
        self._settled = False
        self._before: Page | None = None
        """The page on which the last action was taken."""
        self._seen_lines: set[str] = set()
        self._plans: list[Plan] = []
        """What the decider has proposed for the present page."""
        self._notices: list[str] = []

    def look_on_from(self, earlier: "Run") -> None:
        """Nothing has touched the tab since `earlier` ended, so what has changed is still its last action's doing."""
        self._before, self._seen_lines = earlier._before, earlier._seen_lines

    async def events(self, stepwise: bool = False) -> AsyncGenerator[Event, None]:
        """Ends with `Finished`, whatever happens. No event holds a secret."""
        stop: Stop | None = None
        steps = self._steps(stepwise)
        try:
            while event := await self._in_time(steps):
                yield self.vault.hide(event)
        except Stop as stopped:
            stop = stopped
        except TimeoutError:
            stop = stops.out_of_time(self.state, self.page)
        except Exception as error:
            stop = stops.failed(error)
        except BaseException:  # The caller left the stream, or was interrupted.
            self._hold.lift()
            self._journal.abandon()
            raise
        result = self.vault.hide(await self._finish(stop))
        if result.status.is_pause:
            yield Asked(result.detail or "")
        yield Finished(result)

    async def _in_time(self, steps: AsyncIterator[Event]) -> Event | None:
        # The limit is taken afresh for each event, so that it never fires inside the consumer's code.
        async with asyncio.timeout(self.began + self._waited + self.state.limits.seconds - self.ports.clock()):
            return await anext(steps, None)

    async def _steps(self, stepwise: bool) -> AsyncIterator[Event]:
        progress = self._progress
        await self._start()
        while True:
            yield Observed(self.page.url, self.page.title, len(self.page.controls))
            if walls.is_check_page(self.page):
                async for notice in self._leave_to_person():
                    yield notice
                continue
            self._clearing.stop_at_error(self.page)
            for finding in await progress.review(self.page):
                yield Verified(finding)
            if progress.unmet is None:
                if self._settled:
                    break
                await self._read(Patience.THOROUGH)
                continue
            heed_the_site(progress.fresh_steps, self.page, self.state.id)
            began, situation = self.ports.clock(), progress.situation(self.page)
            if await self._writing.compose(situation.task, self.page):
                continue
            decision = await self.ports.decider.decide(situation)
            decide_ms, self._plans = self._ms_since(began), decision.plans
            if decision.notice:
                self._notices.append(decision.notice)
                yield Noticed(decision.notice)
            if progress.propose(decision.answer) or await progress.learn_wording(self.page, decision):
                continue
            if self._clearing.is_covered(self.page, decision):
                self._see(await self._clearing.uncover(self.page), Patience.BRISK)
                continue
            plan = self._chooser.choose(decision, situation, progress.unmet)
            if self._clearing.needs_person(self.page, plan.actions[0]):
                async for notice in self._leave_to_person():
                    yield notice
                continue
            for action in plan.actions:
                self.vault.conceal(action)
            if stepwise and progress.fresh_steps:
                yield Stepped(self._so_far(plan))
            yield Decided([str(action) for action in plan.actions], decision.decider, round(plan.probability, 2))
            taken = await self._carry_out(plan, decision.decider, decide_ms)
            await self._settle(taken)
            for step in taken:
                yield Acted(StepReport.of(step))
        if prose := await self._writing.answer(self.page):
            self.state.findings.append(prose)
            yield Verified(prose)

    async def _leave_to_person(self) -> AsyncIterator[Noticed]:
        allowed = self.state.limits.person_seconds
        await self._clearing.call_person(self.page)
        self._hold.lift()
        self._waited += allowed
        yield Noticed(f"The site asks for a human check. Waiting up to {allowed:g} s for you to pass it.")
        began = self.ports.clock()
        page = await self._clearing.wait_for_person(self.page)
        self._waited += self.ports.clock() - began - allowed
        self._see(page, Patience.THOROUGH)
        yield Noticed("The check is passed.")

    async def _start(self) -> None:
        state, driver = self.state, self.ports.driver
        self._journal.begin()
        self._keep_to_hosts()
        if state.visit:
            await self._writing.read_goal()
            await self._hold.before_restoring(state.visit)
            page = await come_back(state, state.visit, self.goal, self.vault, driver)
            self._see(await self._clearing.clear(page), Patience.THOROUGH)
            state.visit = None
            return
        # The goal is read while the browser loads the page.
        loading = asyncio.ensure_future(self._first_page())
        try:
            await asyncio.sleep(0)
            await self._writing.read_goal()
            page = await loading
        finally:
            loading.cancel()
        if page.downloads:  # The start address was a file.
            fetch = Action(Operation.OPEN, text=state.start_url)
            state.steps.append(
                Step(1, 0, fetch, place_of(page), Outcome.EXECUTED, effect=Effect(downloads=page.downloads))
            )
        state.secret_origin = state.secret_origin or state.start_url or page.url
        self._keep_to_hosts()
        self._see(await self._clearing.clear(page), Patience.BRISK)

    def _keep_to_hosts(self) -> None:
        if start := self.state.secret_origin or self.state.start_url:
            self.ports.driver.checkpoint.keep_to(within_reach(self.state.allowed_hosts, start))

    async def _first_page(self) -> Page:
        driver, url = self.ports.driver, self.state.start_url
        if url:
            await driver.perform(Action(Operation.OPEN, text=url), url, confirm=False)
        return await driver.read(Patience.BRISK)

    async def _read(self, patience: Patience) -> None:
        self._see(await self._clearing.clear(await self.ports.driver.read(patience)), patience)

    def _see(self, page: Page, patience: Patience) -> None:
        """Takes a reading as the present page, and puts what changed down to the last action."""
        self.page, self._plans, self._progress.judged = page, [], []
        self._hold.check()
        self._origins.see(page, len(self.state.steps))
        self._settled = patience is Patience.THOROUGH or not page.more_coming
        check_host(page.url, self.state)
        acted = [step for step in self.state.steps if step.acted]
        if self._before and acted:
            entered = {step.action.text for step in acted if step.is_entry and len(step.action.text) > 2}
            acted[-1].effect = effect_of(self._before, page, acted[-1].effect, entered, self._seen_lines)

    async def _carry_out(self, plan: Plan, decider: str, decide_ms: float) -> list[Step]:
        state, page, task = self.state, self.page, len(self.state.findings)
        taken: list[Step] = []
        for action in plan.actions:
            if len(self._progress.fresh_steps) >= state.limits.steps:
                raise stops.out_of_steps(state.limits.steps)
            commits = guard.commits(action, page, self.goal, task, state.steps)
            if taken and (commits or self._clearing.needs_person(page, action)):
                break  # It is shown and approved on a page that has been read with the earlier entries in it.
            step = Step(len(state.steps) + 1, task, action, place_of(page, action.target), commits=commits)
            await self._hold.catch_up()
            self._clearance.check(step, page, plan.doubtful)
            step.decider, step.confidence, step.exploring = decider, plan.probability, plan.exploring
            step.aside = plan.aside and not commits
            step.decide_ms = 0.0 if taken else decide_ms
            step.tokens = sum(call.tokens for call in state.calls) - sum(s.tokens for s in state.steps)
            step.cost = max(sum(call.cost for call in state.calls) - sum(s.cost for s in state.steps), 0.0)
            step.origin = self._origins.of(action.target)
            step.searches = self._progress.searches(action, page)
            taken.append(step)
            await self._hold.before(step, page, approved=commits, in_advance=not (plan.doubtful or plan.exploring))
            await self._perform(step)
            if step.outcome is not Outcome.EXECUTED or commits:
                break
        return taken

    async def _perform(self, step: Step) -> None:
        began = self.ports.clock()
        self.state.steps.append(step)
        self._journal.announce(step)
        try:
            await self.ports.driver.perform(step.action, self.vault.text_of(step.action), confirm=step.commits)
            step.outcome = Outcome.EXECUTED
        except Refused as refused:
            step.outcome, step.problem = Outcome.NOT_EXECUTED, str(refused)
        step.act_ms = self._ms_since(began)
        self._journal.note(step)

    async def _settle(self, taken: list[Step]) -> None:
        began, last = self.ports.clock(), taken[-1]
        if any(step.acted for step in taken):
            self._seen_lines |= self._before.texts if self._before else set()
            self._before, self._progress.answer = self.page, None
        if last.action.operation is Operation.WAIT:
            await self._read(Patience.FULL)
        else:
            if self.ports.foresight and last.acted:
                await self._ask_early(self.ports.foresight, last)
            await self._read(Patience.THOROUGH if last.commits else Patience.BRISK)
        if self._clearing.is_covered(self.page):
            self._see(await self._clearing.uncover(self.page), Patience.BRISK)
        last.settle_ms = self._ms_since(began)
        self._journal.note(last)

    async def _ask_early(self, foresight: Foresight, last: Step) -> None:
        """Only once new controls show: until then the settled page is bound to differ."""
        page, effect = await foresight.glance(), last.effect
        known = {control.ref for control in self.page.controls if control.usable}
        if page is None or all(control.ref in known for control in page.controls if control.usable):
            return
        self._see(page, Patience.BRISK)
        if situation := await self._progress.situation_if(page):
            await foresight.foresee(situation)
        last.effect = effect

    async def _finish(self, stop: Stop | None) -> Result:
        state, elapsed_ms = self.state, self._ms_since(self.began)
        try:
            stop = await self._hold.last_word(stop, self.page)
            resumable = bool(stop and stop.resumable)
            if resumable and not state.visit:
                state.visit = await self.ports.driver.suspend()
                state.visit.reloadable, state.visit.document = not self.page.from_post, self.page.document
            await self._hold.wind_back(self.page)
            self._journal.end(stop.status if stop else Status.DONE, resumable, bool(stop and stop.is_a_fault))
        except asyncio.CancelledError:
            self._journal.abandon()
            raise
        except Exception as error:
            # A verdict stands even if it cannot be stored. A pause does not, since it could never be resumed.
            stop, state.visit = stops.failed(error) if stop and stop.status.is_pause else stop, None
        finally:
            self._hold.lift()
        return self._report(stop, elapsed_ms)

    def cut_short(self) -> Result:
        """For a run that was cancelled, and so has no `Finished`."""
        return self.vault.hide(self._report(stops.interrupted(), self._ms_since(self.began)))

    def _so_far(self, plan: Plan) -> Result:
        self._plans = [plan, *(other for other in self._plans if other is not plan)]
        result = self._report(None, self._ms_since(self.began))
        result.status, result.verdict = Status.RUNNING, Verdict.NOT_MET
        return result

    def _report(self, stop: Stop | None, elapsed_ms: float) -> Result:
        result = report(self.state, self.page, stop, self._progress.unmet, elapsed_ms)
        remaining = [task.text for task in self.goal.tasks[len(self.state.findings) :]]
        if (stop or remaining) and self.page.url:
            result.handover = handover_at(self.page, remaining, self._plans, self.vault.mask)
        result.notices = self._notices + self.page.notices
        return result

    def _ms_since(self, began: float) -> float:
        return (self.ports.clock() - began) * 1000
