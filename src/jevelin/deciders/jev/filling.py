"""Sees a bound form through without asking again, for as long as the page does nothing unforeseen."""

from dataclasses import dataclass, replace

from jevelin.core.ports import Situation
from jevelin.core.steps.actions import Action
from jevelin.core.steps.trail import Step
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.operate import widgets

_MOST_PICKING_STEPS = 30


@dataclass
class Filling:
    entries: list[Entry]
    ending: list[Action]
    """The press that sends the form, if it is to be sent."""
    probability: float
    began: Situation
    since: int
    """How many steps the run had taken when Jev bound the form."""

    def next_actions(self, situation: Situation) -> list[Action]:
        """Empty once it is finished, or when Jev must look at the page again."""
        page, steps = situation.page, situation.steps[self.since :]
        moved_on = (situation.index, page.document) != (self.began.index, self.began.page.document)
        if moved_on or len(steps) > len(self.entries) + _MOST_PICKING_STEPS or any(map(_surprises, steps)):
            return []
        actions: list[Action] = []
        for entry in (entry for entry in self.entries if not _is_made(entry, situation, self.since)):
            if entry.needs_picking:
                return actions or list(filter(None, [widgets.pick(entry, situation)]))
            actions.append(entry.action())
            if entry.field.popup or entry.field.role in ("combobox", "select", "radio"):
                return actions  # These often change the rest of the form.
        # The form is sent only from a page that has been read with the entries in it.
        return actions or self._ending(situation)

    def _ending(self, situation: Situation) -> list[Action]:
        pressed = {s.action.target.ref for s in situation.steps[self.since :] if s.is_press and s.action.target}
        for action in self.ending:
            now = situation.page.by_ref.get(action.target.ref) if action.target else None
            if now and now.usable and now.ref not in pressed and action.target and now.label == action.target.label:
                return [replace(action, target=now)]
        return []


def _surprises(step: Step) -> bool:
    return not step.acted or bool(step.effect.complaint) or (step.is_entry and bool(step.effect.appeared))


def _is_made(entry: Entry, situation: Situation, since: int) -> bool:
    if entry.needs_picking:
        return widgets.is_picked(entry, situation.page)
    return any(step.action.target and step.action.target.ref == entry.field.ref for step in situation.steps[since:])
