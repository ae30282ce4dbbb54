"""The steps of a run that led somewhere, without the wrong turns."""

from collections.abc import Sequence

from jevelin.core.steps.actions import Operation
from jevelin.core.steps.trail import Outcome, Step


def _only_looked(step: Step) -> bool:
    return (step.exploring or step.aside) and not step.commits and not step.effect.requests


def direct_path(steps: Sequence[Step]) -> list[Step]:
    path: list[Step] = []
    for step in steps:
        operation = step.action.operation
        if step.outcome is not Outcome.EXECUTED or operation is Operation.WAIT:
            continue
        if step.aside and operation is Operation.RELOAD:
            continue
        looks = len(path)
        while looks and _only_looked(path[looks - 1]):
            looks -= 1
        # A look that came back to the page that it began on was a dead end, and so is any before a jump.
        departures = [at for at in range(looks, len(path)) if path[at].effect.navigated]
        returned = next((at for at in departures if path[at].place.url == step.place.url), None)
        if operation is Operation.OPEN:
            del path[looks:]
        elif returned is not None and path[-1].effect.navigated:
            del path[returned:]
        path.append(step)
    return path
