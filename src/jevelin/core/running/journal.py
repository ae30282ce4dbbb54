"""What a run writes to the store. All of it is masked on the way."""

import contextlib
from dataclasses import replace

from jevelin.core.errors import StoreError
from jevelin.core.flows.parameters import values_used
from jevelin.core.ports import Store
from jevelin.core.runs.state import RunState, Status, Visit
from jevelin.core.runs.vault import Vault
from jevelin.core.steps.trail import Outcome, Step


class Journal:
    def __init__(self, state: RunState, vault: Vault, store: Store) -> None:
        self._state, self._vault, self._store = state, vault, store
        self._status_before = state.status
        self._pause: Visit | None = None
        """Of the pause that this run was resumed from, for as long as the store holds it."""

    def begin(self) -> None:
        """A stored pause stands until the next step, so that a kill on the way back to its page does not lose it."""
        self._pause, self._state.status = self._state.visit, Status.RUNNING
        if not self._pause:
            self._save(Status.RUNNING)

    def announce(self, step: Step) -> None:
        """Notes a step that is about to be taken. If that fails, it is not."""
        try:
            self.note(step)
        except StoreError:
            step.outcome, step.problem = Outcome.NOT_EXECUTED, "it could not be recorded"
            raise

    def note(self, step: Step) -> None:
        if self._pause:
            self._save(Status.RUNNING)
            self._pause = None
        self._store.save_step(self._state.id, self._vault.hide(step))

    def end(self, status: Status, resumable: bool = False, by_fault: bool = False) -> None:
        self._state.visit, self._pause = self._state.visit or (self._pause if by_fault else None), None
        if self._state.visit and not resumable:
            # It never got past its pause, so nothing was sent and it can be resumed again.
            status = self._status_before
        # The last step's effect may have grown since it was noted, and resuming aims earlier steps anew.
        for step in self._state.steps if self._state.visit else self._state.steps[-1:]:
            self.note(step)
        self._save(status)

    def abandon(self) -> None:
        with contextlib.suppress(StoreError):
            self.end(Status.STUCK, by_fault=True)

    def _save(self, status: Status) -> None:
        self._state.status = status
        kept = replace(self._state, steps=[])
        # Values and cookies are kept only for as long as a resume needs them. A flow needs those that were used.
        if status is Status.RUNNING or not kept.visit:
            used = values_used(kept.values, self._state.steps) if status is Status.DONE else []
            kept = replace(kept, values=used, route=[], visit=None)
        self._store.save_run(self._vault.hide(kept))
