"""Lets a step go ahead only if its host is allowed, its secret is in place and its commitment is approved."""

from jevelin.core.goals.goal import Goal
from jevelin.core.guards import guard
from jevelin.core.guards.scope import check_action, check_upload
from jevelin.core.pages.page import Page
from jevelin.core.runs import stops
from jevelin.core.runs.approval import approval_for
from jevelin.core.runs.state import RunState
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.effects import awaited_confirmation
from jevelin.core.steps.trail import Step


class Clearance:
    def __init__(self, state: RunState, goal: Goal, vault: Vault) -> None:
        self._state, self._goal, self._vault = state, goal, vault
        self._approved: Step | None = None
        """The step that a person approved when it was shown."""

    def check(self, step: Step, page: Page, doubtful: bool) -> None:
        """Raises a `Stop` unless the step may be taken."""
        state, action = self._state, step.action
        check_action(action, page, state, with_secret=action.value in self._vault.secrets)
        check_upload(action, state)
        if not step.commits:
            return
        if guard.forbidden(action, self._goal):
            raise stops.told_not_to(action)
        asked, shown = approval_for(action, page, self._vault.hide), state.approval
        if shown and shown.covers(asked):
            state.approval, self._approved = None, step
        elif shown or not (self._confirms_approved(step, page) or (not doubtful and self._approved_in_advance(step))):
            # Once a commitment has been shown, only a yes to the present page will do.
            state.approval = asked
            raise stops.unapproved(asked.commitment, state.id, changed=bool(shown and shown.granted))

    def _confirms_approved(self, step: Step, page: Page) -> bool:
        """The site's own "are you sure?" belongs to the action that raised it."""
        previous = next(
            (earlier for earlier in reversed(self._state.steps) if earlier.acted and not earlier.is_entry), None
        )
        if previous is None or previous is not self._approved or step.action.target is None:
            return False
        button = awaited_confirmation(previous, page)
        return button is not None and button.ref == step.action.target.ref

    def _approved_in_advance(self, step: Step) -> bool:
        return self._state.approve_all and guard.asked_for(step.action, self._goal.tasks[step.task])
