"""Takes a run on from a sign-in that the person has made, or begun, in the page."""

from collections.abc import Sequence

from jevelin.core.goals.goal import Intent
from jevelin.core.goals.subjects import account_in
from jevelin.core.loop import Run
from jevelin.core.pages.forms import sign_in_form
from jevelin.core.pages.page import Page
from jevelin.core.pages.place import place_of
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.trail import Effect, Outcome, Step
from jevelin.extension.driver import Entry

PERSON = "person"


def take_up_login(paused: Run, entries: Sequence[Entry], now: Page) -> None:
    password = next((entry for entry in reversed(entries) if entry.secret and entry.value), None)
    if password is None:
        return
    waiting = [field for field in now.fields if field.secret and field.filled and field.in_reach]
    if any(field.ref.startswith(f"{password.document}e") for field in waiting):
        # They typed it and left the sending to us, which the run does as with any password that it was given.
        paused.vault.add([Value("password", password.value, secret=True)])
    elif not sign_in_form(now):
        _record(paused, entries)


def _record(paused: Run, entries: Sequence[Entry]) -> None:
    """The verifier judges a sign-in by its steps, so the person's go into the record, marked as theirs."""
    state, page = paused.state, paused.page
    task = paused.goal.tasks[index := len(state.findings)]
    field = next((field for field in page.fields if field.secret and field.in_reach), None)
    if field is None or task.intent is not Intent.SIGN_IN:
        return
    names = [e.value for e in entries if not e.secret] or [control.value for control in page.beside(field)]
    if (account := account_in(task, state.values)) and account.lower() not in map(str.lower, names):
        return
    button = next((control for control in page.beside(field) if control.submits), None)
    sending = Action(Operation.CLICK, button) if button else Action(Operation.PRESS, field, "Enter")
    for action in (Action(Operation.TYPE, field, value="password"), sending):
        step = Step(len(state.steps) + 1, index, action, place_of(page, action.target), Outcome.EXECUTED)
        step.decider, step.confidence, step.effect = PERSON, 1.0, Effect(navigated=action is sending)
        state.steps.append(step)
