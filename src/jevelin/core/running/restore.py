"""Takes a tab back to where a paused run stood."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.goals.goal import Goal
from jevelin.core.guards import guard
from jevelin.core.guards.scope import check_action
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, shorten
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Driver, Patience, Refused
from jevelin.core.runs import stops
from jevelin.core.runs.state import RunState, Visit
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import effect_of
from jevelin.core.steps.trail import Outcome, Step


async def come_back(state: RunState, visit: Visit, goal: Goal, vault: Vault, driver: Driver) -> Page:
    """Loads the page again if it was lost, refills it, and returns it as it is now."""
    lost: list[Step] = []
    is_open = await driver.restore(visit)
    if visit.spoiled or not is_open:
        url, lost = way_back(state.steps, visit)
        await (load_afresh if is_open else _load)(url, driver)
    page = await driver.read(Patience.THOROUGH)
    for step in lost:
        action = _aimed_anew(step.action, page)
        if action is None or guard.commits(action, page, goal, step.task):
            continue
        if vault.lacks(action):
            raise stops.lacking([action.value], state.id, secret=True)
        check_action(action, page, state, with_secret=action.value in vault.secrets)
        try:
            await driver.perform(action, vault.text_of(action), confirm=False)
        except Refused:
            continue
        before, page = page, await driver.read(Patience.THOROUGH if step is lost[-1] else Patience.BRISK)
        step.place.document = before.document
        step.effect = effect_of(before, page, replace(step.effect, requests=[]), (), ())
    _renew_refs([step for step in state.steps if step.acted], page)
    return page


async def _load(url: str, driver: Driver) -> None:
    await driver.perform(Action(Operation.OPEN, text=url), url, confirm=False)


async def load_afresh(url: str, driver: Driver) -> None:
    """An address with a fragment only moves within a page that is open already."""
    await _load(url, driver)
    if "#" in url:
        await driver.read(Patience.BRISK)
        with contextlib.suppress(Refused):
            await driver.perform(Action(Operation.RELOAD), "", confirm=False)


def way_back(steps: Sequence[Step], visit: Visit) -> tuple[str, list[Step]]:
    """The last address that can simply be loaded, and the harmless steps taken since.

    Nothing before a commitment is taken again, and neither is a step whose effect the server already holds.
    """
    url, reloadable, document = visit.url, visit.reloadable, visit.document
    taken = [step for step in steps if step.outcome is not Outcome.NOT_EXECUTED]
    lost: list[Step] = []
    while taken:
        step = taken.pop()
        if step.commits:
            break
        if step.effect.navigated:
            fills_cart = bool(step.effect.requests and key_set(step.label) & lexicon.CART)
            if fills_cart or (reloadable and not _carries_entries(step, taken, document)):
                break
            url, reloadable = step.place.url, not step.place.from_post
        if step.acted and (step.effect.navigated or step.is_entry or not step.effect.requests):
            lost.insert(0, step)
        document = step.place.document
    return url, lost


def _carries_entries(step: Step, earlier: Sequence[Step], document: str) -> bool:
    """A single-page app changes its address and keeps, in memory alone, what was entered on the way."""
    entered = any(s.is_entry and not s.searches and s.place.document == document for s in earlier)
    return entered and step.place.document == document and not step.effect.requests


def _twin(control: Control, page: Page) -> Control | None:
    """The same control on another load of its page."""
    twins = [other for other in page.controls if other.identity == control.identity and other.usable]
    if len(twins) > 1:
        twins = [other for other in twins if (other.section, other.group) == (control.section, control.group)]
    return twins[0] if len(twins) == 1 else None


def _aimed_anew(action: Action, page: Page) -> Action | None:
    if action.target is None or action.operation is Operation.OPEN:
        return action
    twin = _twin(action.target, page)
    return replace(action, target=twin) if twin else None


def _renew_refs(acted: Sequence[Step], page: Page) -> None:
    """A ref from another process means nothing here, or worse, another control."""
    on_this_page = True
    for step in reversed(acted):
        on_this_page &= not step.effect.navigated
        if target := step.action.target:
            twin = _twin(target, page) if on_this_page else None
            step.action.target = replace(target, ref=twin.ref if twin else "")
        shown = step.effect.added
        step.effect.appeared = [
            control.ref
            for control in (page.controls if step is acted[-1] and step.effect.appeared else [])
            if control.in_reach and (step.effect.navigated or _came_with(control, page, shown))
        ]


def _came_with(control: Control, page: Page, lines: Sequence[str]) -> bool:
    own_line = page.lines[control.line : control.line + 1]
    return control.landmark == "dialog" or any(shorten(line.text) in lines for line in own_line)
