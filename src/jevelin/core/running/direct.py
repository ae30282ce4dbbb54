"""Actions that the caller picks by ref. They skip the decider and the verifier, and nothing else."""

import asyncio
import contextlib
import time
from dataclasses import dataclass, field, replace

from jevelin.core.errors import JevelinError, PageError, StoreError
from jevelin.core.goals.goal import Goal
from jevelin.core.guards import guard
from jevelin.core.guards.gate import as_received, needs_approval
from jevelin.core.guards.scope import check_action, check_host, within_reach
from jevelin.core.language.words import plain, shorten
from jevelin.core.pages import walls
from jevelin.core.pages.human_check import is_part_of_check
from jevelin.core.pages.page import Control, Dialog, Download, Line, Page, Request
from jevelin.core.pages.place import place_of
from jevelin.core.ports import Driver, Patience, Refused
from jevelin.core.running.hold import Hold
from jevelin.core.running.journal import Journal
from jevelin.core.runs.approval import Approval, Commitment, approval_for
from jevelin.core.runs.state import RunState
from jevelin.core.runs.stops import CHECK_FIRST, Stop, may_have_sent
from jevelin.core.runs.vault import Vault
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import effect_of
from jevelin.core.steps.trail import Effect, Outcome, Step

_KEPT_CONTROLS = 200
_LOOK_SECONDS = 0.05
_TICKS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(slots=True)
class Order:
    """One direct action, as plain data."""

    operation: Operation
    ref: str = ""
    text: str = ""
    secret: str = ""
    """The name of the secret that is typed in place of `text`."""
    on: bool = True
    over: tuple[int, int] | None = None
    onto: str = ""
    confirm: bool = False
    """Says yes to the confirm dialog that the action raises."""
    reply: str = ""
    """Answers the prompt dialog that the action raises."""
    by_role: bool = False
    """The text is typed, selected or ticked, whichever the field takes."""
    guarded: bool = False
    """A recognisable commitment is held back unless `confirm` is set, and a dialog with no answer is left open."""


@dataclass(slots=True)
class Observation:
    url: str
    title: str
    status: int
    controls: list[Control]
    lines: list[Line]
    """A short line has a ref too, for clicking and dragging."""
    truncated: bool = False
    wall: str = field(default="", metadata=OURS)
    """`human_check`, `refusal` or `error`, where the page is one."""
    anchor: int = -1
    """The line that the address's fragment points to."""


@dataclass(slots=True)
class Change:
    """What came of one direct action."""

    action: str
    outcome: Outcome
    problem: str
    """Why it was not executed."""
    url: str
    title: str
    status: int
    commits: bool = False
    changed: bool = False
    navigated: bool = False
    appeared: list[Control] = field(default_factory=list)
    updated: list[Control] = field(default_factory=list)
    gone: list[str] = field(default_factory=list, metadata=OURS)
    """Refs. After a navigation all the earlier ones are gone, and none is listed."""
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    success: str = ""
    complaint: str = ""
    requests: list[Request] = field(default_factory=list)
    dialogs: list[Dialog] = field(default_factory=list)
    downloads: list[Download] = field(default_factory=list)
    wall: str = field(default="", metadata=OURS)
    redrawn: bool | None = False
    """Whether the page itself differs, where `changed` also counts what was sent. None if it could not be read."""
    commitment: Commitment | None = None
    """What a guarded action was held back from."""
    open_dialog: Dialog | None = None
    """The page is frozen until `answer_dialog`, which gives the rest of the change."""

    @property
    def executed(self) -> bool:
        return self.outcome is Outcome.EXECUTED


def _wall_of(page: Page) -> str:
    return (
        "human_check" if walls.is_check_page(page) else walls.kind_of(page).value if walls.is_error_page(page) else ""
    )


def _state_of(control: Control) -> tuple[object, ...]:
    return (
        control.name,
        control.row,
        control.value,
        control.filled,
        control.checked,
        control.expanded,
        control.current,
        control.usable,
    )


def _option_named(text: str, options: tuple[str, ...]) -> str:
    return text if text in options else next((option for option in options if plain(option) == plain(text)), text)


def _control_at(ref: str, page: Page) -> Control | None:
    return page.by_ref.get(ref) or next((line for line in page.pointable if line.ref == ref), None)


def _fitted(order: Order, field: Control) -> Order:
    if field.is_toggle:
        if (on := _TICKS.get(order.text.lower())) is None:
            raise Refused(f"a {field.role} takes true or false")
        return replace(order, operation=Operation.CHECK, text="", on=on)
    return order if field.takes_text else replace(order, operation=Operation.SELECT)


def _ms_since(began: float) -> float:
    return (time.perf_counter() - began) * 1000


class Direct:
    def __init__(self, state: RunState, vault: Vault, driver: Driver, journal: Journal) -> None:
        self.state, self.vault, self.driver, self.journal = state, vault, driver, journal
        self.page = Page("")
        """The last reading that the caller was told of. Only its refs are valid."""
        self.outdated = False
        """Something else has used the tab since."""
        self.unread = False
        """The last action or reading did not get to its end, so nothing is known of the page."""
        self._limit: asyncio.Timeout | None = None
        self._hold = Hold(state, Goal("", [], []), vault, journal, driver)
        self._shown: tuple[Order, Approval] | None = None
        """The commitment that was last held back. A yes to it covers only the page as it was then."""

    @property
    def observation(self) -> Observation:
        page = self.page
        seen = Observation(page.url, page.title, page.status, page.controls, page.lines, page.truncated, _wall_of(page))
        return self.vault.hide(replace(seen, anchor=page.anchor))

    async def observe(self) -> Observation:
        await self._read(Patience.BRISK)
        return self.observation

    async def changes(self) -> Change:
        before = self.page
        effect = effect_of(before, await self._read(Patience.BRISK), Effect(), (), ())
        return self.vault.hide(self._change([], effect, before))

    async def act(self, *orders: Order) -> Change:
        """Several orders are taken in turn, up to the first that fails, and reported as one change."""
        told, steps = self.page, list[Step]()
        for order in orders:
            steps.append(await self._take(order))
            if steps[-1].problem:
                break
        earlier = Effect()
        for step in steps[:-1]:
            earlier.requests += step.effect.requests
            earlier.dialogs += step.effect.dialogs
            earlier.downloads += step.effect.downloads
        is_whole = steps[-1].place.document == told.document and len(steps) == 1
        effect = steps[-1].effect if is_whole or self.page is told else effect_of(told, self.page, earlier, (), ())
        return self.vault.hide(self._change(steps, effect, told))

    def hold_at(self, dialog: Dialog) -> Change:
        """The action under way has raised a dialog. Its time limit rests until `go_on`."""
        if self._limit:
            self._limit.reschedule(None)
        change = self._change(self.state.steps[-1:], Effect(), self.page)
        return self.vault.hide(replace(change, outcome=Outcome.EXECUTED, open_dialog=dialog))

    def go_on(self, commits: bool) -> None:
        self.state.steps[-1].commits |= commits
        if self._hold.taken:
            self._hold.taken.approved |= commits
        self.journal.note(self.state.steps[-1])
        if self._limit:
            self._limit.reschedule(asyncio.get_running_loop().time() + self.state.limits.seconds)

    async def _take(self, order: Order) -> Step:
        state, before = self.state, self.page
        # Until its field is known, typed text may be a password.
        unaimed = Action(order.operation, text="…" if order.operation is Operation.TYPE else order.text)
        step = Step(len(state.steps) + 1, 0, unaimed, place_of(before), decider="caller")
        state.steps.append(step)
        began = time.perf_counter()
        try:
            async with asyncio.timeout(state.limits.seconds) as self._limit:
                await self._perform(step, order)
                step.act_ms, began = _ms_since(began), time.perf_counter()
                await self._read(Patience.THOROUGH if step.commits and not step.problem else Patience.BRISK)
                await self._show_what_was_held(step, order)
        except TimeoutError:
            self.unread = True
            step.problem = step.problem or f"the page had not settled after {state.limits.seconds:g} s"
        except Stop as stop:
            step.problem = stop.detail
        except PageError as error:
            self.unread, step.problem = True, error.message
        except JevelinError as error:
            if sent := may_have_sent([step]):
                raise type(error)(f"{error.message} {self.vault.hide(sent)} {CHECK_FIRST}") from error
            raise
        finally:
            self._limit = None
            if not (self._hold.taken and self._hold.taken.held):  # Otherwise the page may try again by itself.
                self._hold.lift()
        step.settle_ms = _ms_since(began)
        if self.page is not before:
            step.effect = effect_of(before, self.page, step.effect, (), ())
        with contextlib.suppress(StoreError):  # The caller must hear of what has happened. The next action will stop.
            self.journal.note(step)
        return step

    async def _show_what_was_held(self, step: Step, order: Order) -> None:
        if not (taken := self._hold.taken) or taken.step is not step:
            return
        await self.driver.checkpoint.drain()
        if taken.held and not taken.released:
            if step.action.operation is Operation.CHECK:  # Left as it is, the box could not be set a second time.
                held = list(taken.held)
                with contextlib.suppress(Refused):
                    await self.driver.perform(replace(step.action, on=not step.action.on), "", confirm=False)
                await self._read(Patience.BRISK)
                taken.held = held
            taken.page = self.page  # The page stays as the failure left it, and a yes is given to that.
        try:
            self._hold.check()
        finally:
            if self.state.approval and not self.state.approval.granted:
                self._shown = replace(order, confirm=True), replace(self.state.approval, granted=True)

    async def _read(self, patience: Patience) -> Page:
        self.unread = True
        page = await self.driver.read(patience)
        self.state.secret_origin = self.state.secret_origin or page.url
        self.driver.checkpoint.keep_to(within_reach(self.state.allowed_hosts, self.state.secret_origin))
        check_host(page.url, self.state)
        self.page, self.outdated, self.unread = page, False, False
        return page

    def _target(self, ref: str, told: Page) -> Control | None:
        if not ref:
            return None
        target, known = _control_at(ref, self.page), _control_at(ref, told)
        if target is None or known is None or target.identity != known.identity:
            raise Refused(f"{shorten(ref, 40)} is not on the page as it was last observed; observe it again")
        if is_part_of_check(target):
            raise Refused("it is part of a human check, which is for a person to answer")
        return target

    def _action(self, order: Order, told: Page) -> Action:
        target = self._target(order.ref, told)
        order = _fitted(order, target) if target and order.by_role else order
        text = order.text
        if target and order.operation is Operation.CHECK and not target.is_toggle:
            raise Refused(f"a {target.role} cannot be checked")
        if target and order.operation is Operation.SELECT:
            if not (target.popup or target.role in ("select", "combobox")):
                raise Refused(f"a {target.role} has no options")
            text = _option_named(text, target.options)
        if target and order.operation is Operation.TYPE and is_secret_name(target.name):
            target = replace(target, secret=True)
        onto = self._target(order.onto, told)
        return Action(order.operation, target, text, order.secret, order.on, order.over, onto, order.reply)

    async def _hold_back(self, order: Order, shown: Approval | None) -> None:
        """Refuses, unless this is a yes to what was shown and the page is still the same."""
        told = self.page
        page = await self._read(Patience.BRISK)
        asked = approval_for(as_received(self._action(order, told), page), page, self.vault.hide)
        if not (order.confirm and shown and shown.covers(asked)):
            self._shown = replace(order, confirm=True), replace(asked, granted=True)
            raise Refused("the page has changed, so it needs approval again" if order.confirm else "it needs approval")

    async def _perform(self, step: Step, order: Order) -> None:
        told, shown, self._shown = self.page, self._shown[1] if self._shown and self._shown[0] == order else None, None
        try:
            self.state.approval = held = shown if shown and shown.requests else None
            if (self.outdated or held or not told.url) and order.operation is not Operation.OPEN:
                await self._read(Patience.BRISK)
            action = step.action = self._action(order, told)
            self.vault.conceal(action)
            check_action(action, self.page, self.state, with_secret=bool(order.secret))
            step.commits = guard.commits(action, self.page)
            if order.guarded and (shown or not order.confirm) and needs_approval(action, self.page):
                await self._hold_back(order, shown)
            await self._hold.before(step, self.page, approved=not order.guarded or (order.confirm and not held))
            self.journal.announce(step)
            if action.operation is Operation.WAIT:
                await self._wait_for(action.text)
            elif action.operation is Operation.SELECT and action.target and action.target.role != "select":
                await self._pick(action)
            else:
                await self.driver.perform(action, self.vault.text_of(action), confirm=order.confirm)
            step.outcome = Outcome.EXECUTED
        except (Refused, Stop) as refused:
            step.outcome = Outcome.NOT_EXECUTED
            step.problem = refused.detail if isinstance(refused, Stop) else str(refused)

    async def _pick(self, action: Action) -> None:
        """A list that the page draws itself is opened, and its option clicked."""
        known = {control.ref for control in self.page.controls if control.in_reach and control.role != "option"}
        page, opens = self.page, Action(Operation.CLICK, action.target)
        for way in [None] if action.target and action.target.expanded else [opens, None]:
            offered = [c for c in page.controls if c.usable and c.name and c.ref not in known and not c.takes_text]
            if way is None and offered and all(plain(c.name) != plain(action.text) for c in offered):
                way = Action(Operation.SEEK, offered[-1], action.text)
            if way:
                await self.driver.perform(way, way.text, confirm=False)
                page = await self.driver.read(Patience.BRISK)
        options = (c for c in page.controls if c.usable and c.ref not in known and plain(c.name) == plain(action.text))
        if (option := next(options, None)) is None:
            raise Refused("the list has no such option")
        await self.driver.perform(Action(Operation.CLICK, option), "", confirm=False)

    async def _wait_for(self, text: str) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.state.limits.seconds / 2):
                page = await self.driver.read(Patience.BRISK if text else Patience.FULL)
                while text and not any(text.casefold() in shown.casefold() for shown in page.texts):
                    await self.driver.back_off(_LOOK_SECONDS, slow_down=False)
                    page = await self.driver.read(Patience.FULL)
                return
        raise Refused(f'"{text}" did not appear')

    def _change(self, steps: list[Step], effect: Effect, before: Page) -> Change:
        page, actions = self.page, ", then ".join(str(step.action) for step in steps)
        outcome, problem = (steps[-1].outcome, steps[-1].problem) if steps else (Outcome.EXECUTED, "")
        change = Change(actions, outcome, problem, page.url, page.title, page.status, any(s.commits for s in steps))
        change.redrawn = None if self.unread else effect.changed
        change.commitment = self._shown[1].commitment if steps and self._shown else None
        change.changed, change.navigated, change.wall = effect.happened, effect.navigated, _wall_of(page)
        change.appeared = [page.by_ref[ref] for ref in effect.appeared]
        kept = [(before.by_ref[c.ref], c) for c in page.controls if c.in_reach and c.ref in before.by_ref]
        change.updated = [now for was, now in kept if was.in_reach and _state_of(was) != _state_of(now)][
            :_KEPT_CONTROLS
        ]
        if page.document == before.document:
            in_reach = {control.ref for control in page.controls if control.in_reach}
            change.gone = [c.ref for c in before.controls if c.in_reach and c.ref not in in_reach][:_KEPT_CONTROLS]
        change.added, change.removed = effect.added, effect.removed
        change.success, change.complaint = effect.success, effect.complaint
        change.requests, change.dialogs, change.downloads = effect.requests, effect.dialogs, effect.downloads
        return change
