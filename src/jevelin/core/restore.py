"""Takes a fresh tab back to where a paused run stood."""

from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.actions import Action, Operation
from jevelin.core.page import Page
from jevelin.core.trail import Outcome, Step


def way_back(steps: Sequence[Step], url: str, reloadable: bool) -> tuple[str, list[Step]]:
    """The last address that can simply be loaded, and the harmless steps taken since.

    Nothing before a commitment is taken again, and neither is a step whose effect the server already holds.
    """
    retaken: list[Step] = []
    for step in reversed([step for step in steps if step.outcome is not Outcome.NOT_EXECUTED]):
        if step.commits or (step.effect.navigated and reloadable):
            break
        if step.acted and (step.effect.navigated or not step.effect.requests or step.is_entry):
            retaken.insert(0, step)
        if step.effect.navigated:
            url, reloadable = step.place.url, not step.place.from_post
    return url, retaken


def same_action(step: Step, page: Page) -> Action | None:
    """The step's action, aimed at the same control on another load of its page."""
    target = step.action.target
    if target is None or step.action.operation is Operation.OPEN:
        return step.action
    twins = [control for control in page.controls if control.identity == target.identity and control.usable]
    return replace(step.action, target=twins[0]) if len(twins) == 1 else None
