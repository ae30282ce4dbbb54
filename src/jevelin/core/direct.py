"""Actions that the caller picks by ref. They skip the decider and the verifier, and nothing else."""

import asyncio
import contextlib
from dataclasses import dataclass, field

from jevelin.core import guard, walls
from jevelin.core.actions import Action, Operation
from jevelin.core.effects import effect_of
from jevelin.core.human_check import is_part_of_check
from jevelin.core.journal import Journal
from jevelin.core.page import Control, Dialog, Download, Line, Page, Request
from jevelin.core.place import place_of
from jevelin.core.ports import Driver, Patience, Refused
from jevelin.core.scope import check_action, check_host
from jevelin.core.secrets import OURS
from jevelin.core.state import RunState
from jevelin.core.stops import Stop
from jevelin.core.trail import Outcome, Step
from jevelin.core.vault import Vault
from jevelin.core.words import plain

_KEPT_CONTROLS = 200
_LOOK_SECONDS = 0.05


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
        control.value,
        control.filled,
        control.checked,
        control.expanded,
        control.current,
        control.usable,
    )


def _option_named(text: str, options: tuple[str, ...]) -> str:
    return text if text in options else next((option for option in options if plain(option) == plain(text)), text)


class Direct:
    def __init__(self, state: RunState, vault: Vault, driver: Driver, journal: Journal) -> None:
        self.state, self.vault, self.driver, self.journal = state, vault, driver, journal
        self.page = Page("")
        """The last reading that the caller was told of. Only its refs are valid."""

    async def observe(self) -> Observation:
        page = await self._read(Patience.BRISK)
        seen = Observation(page.url, page.title, page.status, page.controls, page.lines, page.truncated, _wall_of(page))
        return self.vault.hide(seen)

    async def act(self, order: Order) -> Change:
        state = self.state
        before = self.page if self.page.url or order.operation is Operation.OPEN else await self._read(Patience.BRISK)
        step = Step(
            len(state.steps) + 1, 0, Action(order.operation, text=order.text), place_of(before), decider="caller"
        )
        state.steps.append(step)
        try:
            async with asyncio.timeout(state.limits.seconds):
                await self._perform(step, order)
                await self._read(Patience.THOROUGH if step.commits else Patience.BRISK)
        except TimeoutError:
            step.problem = step.problem or f"the page had not settled after {state.limits.seconds:g} s"
        except Stop as stop:
            step.problem = stop.detail
        if self.page is not before:
            step.effect = effect_of(before, self.page, step.effect, (), ())
        self.journal.note(step)
        return self.vault.hide(self._change(step, before))

    async def _read(self, patience: Patience) -> Page:
        page = await self.driver.read(patience)
        self.state.secret_origin = self.state.secret_origin or page.url
        check_host(page.url, self.state)
        self.page = page
        return page

    def _target(self, ref: str) -> Control | None:
        if not ref:
            return None
        target = self.page.by_ref.get(ref) or next((line for line in self.page.pointable if line.ref == ref), None)
        if target is None:
            raise Refused(f"{ref} is not on the page as it was last observed; observe it again")
        if is_part_of_check(target):
            raise Refused("it is part of a human check, which is for a person to answer")
        return target

    def _action(self, order: Order) -> Action:
        target, text = self._target(order.ref), order.text
        if target and order.operation is Operation.CHECK and not target.is_toggle:
            raise Refused(f"a {target.role} cannot be checked")
        if target and order.operation is Operation.SELECT:
            if not (target.popup or target.role in ("select", "combobox")):
                raise Refused(f"a {target.role} has no options")
            text = _option_named(text, target.options)
        onto = self._target(order.onto)
        return Action(order.operation, target, text, order.secret, order.on, order.over, onto, order.reply)

    async def _perform(self, step: Step, order: Order) -> None:
        try:
            if order.operation is Operation.TYPE:
                step.action.text = "…"  # Until its field is known, it may be a password.
            action = step.action = self._action(order)
            self.vault.conceal(action)
            check_action(action, self.page, self.state, with_secret=bool(order.secret))
            step.commits = guard.commits(action, self.page)
            self.journal.note(step)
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

    def _change(self, step: Step, before: Page) -> Change:
        page, effect = self.page, step.effect
        change = Change(str(step.action), step.outcome, step.problem, page.url, page.title, page.status, step.commits)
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
