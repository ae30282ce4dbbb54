"""The loop: read → verify → decide → guard → journal → act → settle → read …

It does no I/O of its own and keeps all it knows in a `RunState`. A pause is simply an end whose state is stored; to
resume is to build a new `Run` from that state, in this process or another.
"""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, replace

from jevelin.core import guard, stops
from jevelin.core.actions import Action, Answer, Decision, Operation, Plan
from jevelin.core.approval import approval_for
from jevelin.core.effects import awaited_confirmation, effect_of
from jevelin.core.errors import JevelinError
from jevelin.core.events import Acted, Asked, Decided, Event, Finished, Observed, Result, StepReport, Verified
from jevelin.core.extract import lines_about
from jevelin.core.forms import is_search_field, is_sign_in
from jevelin.core.goal import Intent, read_goal
from jevelin.core.page import Page
from jevelin.core.place import place_of
from jevelin.core.ports import Decider, Driver, Meaning, Patience, Refused, Situation, Store
from jevelin.core.restore import same_action, way_back
from jevelin.core.scope import check_host, check_secret
from jevelin.core.secrets import Mask
from jevelin.core.state import Finding, RunState, Status, Verdict
from jevelin.core.stops import Stop
from jevelin.core.trail import Outcome, Step
from jevelin.core.values import Value
from jevelin.core.verify import Verifier, refusal

_REPEATS = 2
_EXPLORING_SECONDS = 15.0
_ASKS_FOR_MORE = re.compile(r"(?i)\brequired\b|\b(blank|empty|missing)\b")


@dataclass
class Ports:
    driver: Driver
    decider: Decider
    meaning: Meaning
    store: Store
    clock: Callable[[], float]


class Run:
    def __init__(self, state: RunState, secrets: Sequence[Value], ports: Ports, began: float | None = None) -> None:
        """`began` is the clock's reading at the first command to the browser, if that came earlier."""
        self.state, self.ports = state, ports
        self.secrets = {value.name: value.text for value in secrets}
        self._know_secrets()
        self.goal = read_goal(state.goal, self.values)
        self.page = Page("")
        self.began = ports.clock() if began is None else began
        self._first_step = len(state.steps)
        self._unmet: Finding | None = None
        self._answer: Answer | None = None
        self._settled = False
        self._before: Page | None = None
        self._seen_lines: set[str] = set()
        self._tried: Counter[tuple[int, str]] = Counter()
        self._exploring_since: float | None = None
        self._approved_step = 0

    async def events(self) -> AsyncIterator[Event]:
        """Ends with `Finished`, whatever happens. No event holds a secret."""
        stop: Stop | None = None
        steps = self._steps()
        try:
            while True:
                # The limit is taken afresh for each event, so that it never fires inside the consumer's code.
                async with asyncio.timeout(self.began + self.state.limits.seconds - self.ports.clock()):
                    event = await anext(steps, None)
                if event is None:
                    break
                yield self.mask.hide(event)
        except Stop as stopped:
            stop = stopped
        except TimeoutError:
            stop = stops.out_of_time(self.state.limits.seconds)
        except JevelinError as error:
            stop = Stop(Status.ERROR, error.reason, error.message, error.next_step)
        result = await self._finish(stop)
        if stop and result.status.is_pause:
            yield self.mask.hide(Asked(stop.detail))
        yield Finished(self.mask.hide(result))

    async def _steps(self) -> AsyncIterator[Event]:
        await self._start()
        while True:
            yield Observed(self.page.url, self.page.title, len(self.page.controls))
            for finding in await self._review():
                yield Verified(finding)
            if self._unmet is None:
                if self._settled:
                    return
                await self._read(Patience.THOROUGH)
                continue
            self._heed_the_site()
            began = self.ports.clock()
            decision = await self.ports.decider.decide(self._situation())
            decide_ms = (self.ports.clock() - began) * 1000
            if decision.answer and decision.answer != self._answer:
                self._answer = decision.answer
                continue
            plan = self._choose(decision)
            for action in plan.actions:
                self._conceal(action)
            yield Decided([str(action) for action in plan.actions], decision.decider, round(plan.probability, 2))
            taken = await self._carry_out(plan, decision.decider, decide_ms)
            for step in taken:
                yield Acted(StepReport.of(step))

    async def _start(self) -> None:
        state, driver = self.state, self.ports.driver
        visit, state.visit, state.status = state.visit, None, Status.RUNNING
        self._save()
        url = state.start_url
        retaken: list[Step] = []
        if visit:
            intact = await driver.restore(visit)
            url, retaken = ("", []) if intact else way_back(state.steps, visit.url, visit.reloadable)
        if url:
            await driver.perform(Action(Operation.OPEN, text=url), url, confirm=False)
        await self._read(Patience.THOROUGH if visit else Patience.BRISK)
        for step in retaken:
            action = same_action(step, self.page)
            if action is None or guard.commits(action, self.page, self.goal, step.task):
                break
            if action.value and not action.text and action.value not in self.secrets:
                raise stops.lacking([action.value], state.id)
            await self._retake(step, action)
        if state.secret_origin == "":
            state.secret_origin = state.start_url or self.page.url

    async def _retake(self, step: Step, action: Action) -> None:
        before = self.page
        try:
            await self.ports.driver.perform(action, self._text_of(action), confirm=False)
        except Refused:
            return
        await self._read(Patience.BRISK)
        step.action, step.place.document = action, before.document
        step.effect = effect_of(before, self.page, replace(step.effect, requests=[]), (), ())

    async def _read(self, patience: Patience) -> None:
        self.page = await self.ports.driver.read(patience)
        self._settled = patience is Patience.THOROUGH or not self.page.more_coming
        check_host(self.page.url, self.state.allowed_hosts)
        acted = [step for step in self.state.steps if step.acted]
        if self._before and acted:
            entered = {step.action.text for step in acted if step.is_entry and len(step.action.text) > 2}
            acted[-1].effect = effect_of(self._before, self.page, acted[-1].effect, entered, self._seen_lines)

    async def _review(self) -> list[Finding]:
        """Brings the findings up to date, and returns the new ones. Those made since the last action are made again."""
        state, known = self.state, list(self.state.findings)
        last = next((step.number for step in reversed(state.steps) if step.acted), 0)
        if last > self._first_step or not self._first_step:
            # An answer stands with the page it was read from, unless it is the run's last word.
            while (
                state.findings
                and state.findings[-1].step == last
                and (not state.findings[-1].answer or len(state.findings) == len(self.goal.tasks))
            ):
                state.findings.pop()
        self._unmet = None
        while (index := len(state.findings)) < len(self.goal.tasks):
            verifier = Verifier(
                self.goal, index, self.values, self.page, state.steps, self._since(), self.ports.meaning, self._answer
            )
            finding = await verifier.finding()
            if finding.verdict is not Verdict.CONFIRMED:
                self._unmet = finding
                break
            state.findings.append(finding)
            if finding.answer and index + 1 < len(self.goal.tasks):
                self._answer = None
        if len(state.findings) > len(known):
            self._exploring_since = None
        return [finding for finding in state.findings if finding not in known]

    def _since(self) -> int:
        return self.state.findings[-1].step if self.state.findings else 0

    def _situation(self) -> Situation:
        state = self.state
        own = [step for step in state.steps if step.number > self._since()]
        return Situation(
            state.id, self.goal, len(state.findings), self.values, self.page, state.steps, own, self._answer
        )

    def _heed_the_site(self) -> None:
        """A site that turns down a sign-in or a commitment is not asked a second time."""
        acted = [step for step in self.state.steps[self._first_step :] if step.acted]
        if not acted:
            if self.page.status >= 400:
                raise stops.error_page(self.page)
            return
        last = acted[-1]
        signs_in = last.is_press and len(acted) > 1 and bool(acted[-2].action.target and acted[-2].action.target.secret)
        if (last.commits or signs_in) and (refused := refusal(last)):
            empty = [
                c.label
                for c in self.page.fields
                if c.usable and not c.filled and not c.checked and (c.invalid or c.required)
            ]
            if empty and not signs_in and _ASKS_FOR_MORE.search(refused):
                raise stops.lacking(empty, self.state.id)
            raise stops.turned_down(last.action, refused)

    def _choose(self, decision: Decision) -> Plan:
        assert self._unmet
        plan = next((plan for plan in decision.plans if self._is_new(plan)), None)
        wait = Plan([Action(Operation.WAIT)])
        if (plan is None or plan.exploring) and self.page.more_coming and self._is_new(wait):
            return wait
        if decision.lack:
            raise stops.lacking(decision.lack.names, self.state.id)
        if plan is None:
            raise stops.no_way_on(self._unmet, decision.note, looping=bool(decision.plans))
        if plan.exploring:
            if self._unmet.verdict is Verdict.UNKNOWN:
                raise stops.no_way_on(self._unmet, decision.note, looping=False)
            self._exploring_since = self._exploring_since or self.ports.clock()
            if self.ports.clock() - self._exploring_since > _EXPLORING_SECONDS:
                raise stops.no_way_on(self._unmet, "exploring the site found nothing", looping=False)
        return plan

    def _is_new(self, plan: Plan) -> bool:
        first = plan.actions[0]
        if self._tried[self.page.fingerprint, str(first)] >= _REPEATS:
            return False
        # What may have changed something is never done twice for one task, unless the site asked for more.
        return not any(
            (step.commits or step.effect.requests)
            and step.outcome is not Outcome.NOT_EXECUTED
            and step.is_press
            and str(step.action) == str(first)
            and step.place.url == self.page.url
            and step.place.labels == place_of(self.page).labels
            and not _ASKS_FOR_MORE.search(step.effect.complaint)
            and all(d.accepted for d in step.effect.dialogs)
            for step in self.state.steps
            if step.number > self._since()
        )

    async def _carry_out(self, plan: Plan, decider: str, decide_ms: float) -> list[Step]:
        state, clock, page = self.state, self.ports.clock, self.page
        self._tried[page.fingerprint, str(plan.actions[0])] += 1
        taken: list[Step] = []
        for action in plan.actions:
            if len(state.steps) - self._first_step >= state.limits.steps:
                raise stops.out_of_steps(state.limits.steps)
            index = len(state.findings)
            commits = guard.commits(action, page, self.goal, index, state.steps)
            if commits and taken:
                break  # It is shown and approved on a page that has been read with the earlier entries in it.
            step = Step(len(state.steps) + 1, index, action, place_of(page, action.target), commits=commits)
            self._clear(step)
            step.decider, step.confidence, step.exploring = decider, plan.probability, plan.exploring
            step.decide_ms = 0.0 if taken else decide_ms
            step.searches = self._searches(action)
            taken.append(step)
            await self._perform(step)
            if step.outcome is not Outcome.EXECUTED or commits:
                break
        began, last = clock(), taken[-1]
        if any(step.acted for step in taken):
            self._seen_lines |= self._before.texts if self._before else set()
            self._before, self._answer = page, None
        waits = last.action.operation is Operation.WAIT
        await self._read(Patience.FULL if waits else Patience.THOROUGH if last.commits else Patience.BRISK)
        last.settle_ms = (clock() - began) * 1000
        self._journal(last)
        return taken

    def _conceal(self, action: Action) -> None:
        """Whatever goes into a secret field is a secret from then on, whatever its name."""
        if action.operation is Operation.TYPE and action.target and action.target.secret and action.text:
            action.value = action.value or action.target.label
            self.secrets[action.value], action.text = action.text, ""
            self.state.values = [value for value in self.state.values if value.name != action.value]
            self._know_secrets()

    def _know_secrets(self) -> None:
        secrets = [Value(name, text, secret=True) for name, text in self.secrets.items()]
        self.values = [*self.state.values, *(replace(value, text="") for value in secrets)]
        self.mask = Mask([*self.state.values, *secrets])

    def _searches(self, action: Action) -> bool:
        target = action.target
        if target is None or action.operation is Operation.OPEN or target.role in ("link", "option"):
            return False
        boxes = [target] if target.takes_text else [c for c in self.page.beside(target) if c.takes_text and c.filled]
        asked = self.goal.tasks[len(self.state.findings)].intent is Intent.SEARCH and not is_sign_in(
            self.page.beside(target)
        )
        return bool(boxes) and (asked or all(is_search_field(box, self.page) for box in boxes))

    def _clear(self, step: Step) -> None:
        """Raises unless the step may be taken."""
        action, state = step.action, self.state
        check_host(
            action.text if action.operation is Operation.OPEN else action.target.href if action.target else "",
            state.allowed_hosts,
        )
        if action.value in self.secrets:
            check_secret(action, self.page, state.secret_origin, state.allowed_hosts)
        if not step.commits:
            return
        if guard.forbidden(action, self.goal):
            raise stops.told_not_to(action)
        asked = approval_for(action, self.page, self.mask.hide)
        previous = next((earlier for earlier in reversed(state.steps) if earlier.acted), None)
        confirms = (
            previous
            and previous.number == self._approved_step
            and awaited_confirmation(previous, self.page) == action.target
        )
        if state.approval and state.approval.covers(asked):
            state.approval, self._approved_step = None, step.number
        elif not confirms and not (state.approve_all and guard.asked_for(action, self.goal.tasks[step.task])):
            changed = bool(state.approval and state.approval.granted)
            state.approval = asked
            raise stops.unapproved(asked.commitment, state.id, changed)

    def _text_of(self, action: Action) -> str:
        return self.secrets.get(action.value, action.text)

    async def _perform(self, step: Step) -> None:
        began = self.ports.clock()
        self.state.steps.append(step)
        self._journal(step)
        try:
            await self.ports.driver.perform(step.action, self._text_of(step.action), confirm=step.commits)
            step.outcome = Outcome.EXECUTED
        except Refused as refused:
            step.outcome, step.problem = Outcome.NOT_EXECUTED, str(refused)
        step.act_ms = (self.ports.clock() - began) * 1000
        self._journal(step)

    def _journal(self, step: Step) -> None:
        self.ports.store.save_step(self.state.id, self.mask.hide(step))

    def _save(self) -> None:
        kept = self.state.values if self.state.status.is_pause else []
        self.ports.store.save_run(self.mask.hide(replace(self.state, steps=[], values=kept)))

    async def _finish(self, stop: Stop | None) -> Result:
        state = self.state
        elapsed_ms = round((self.ports.clock() - self.began) * 1000, 1)
        try:
            state.status = stop.status if stop else Status.DONE
            if state.status.is_pause:
                state.visit = await self.ports.driver.suspend()
                state.visit.reloadable = not self.page.from_post
            for step in state.steps[self._first_step :][-1:] if not state.status.is_pause else state.steps:
                self._journal(step)
            self._save()
        except JevelinError as error:
            if stop and stop.status.is_pause:
                stop = Stop(Status.ERROR, error.reason, error.message, error.next_step)
        answers = [finding.answer for finding in state.findings if finding.answer]
        result = Result(stop.status if stop else Status.DONE, state.id, self.page.url, "; ".join(answers) or None)
        result.evidence = [f"{finding.task}: {finding.evidence}" for finding in state.findings]
        result.extracted = lines_about(state.extract, self.page) if state.extract else []
        result.steps, result.elapsed_ms = [StepReport.of(step) for step in state.steps], elapsed_ms
        result.verdict = Verdict.CONFIRMED if stop is None else self._unmet.verdict if self._unmet else Verdict.UNKNOWN
        if stop:
            result.reason, result.detail, result.next_step = stop.reason, stop.detail, stop.next_step
            result.commitment, result.missing = stop.commitment, stop.missing
        return result
