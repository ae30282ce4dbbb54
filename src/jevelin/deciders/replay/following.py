"""Turns a flow's next moves into actions on the page, where it is as they expect."""

from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.flows.model import Move
from jevelin.core.flows.template import key_of
from jevelin.core.pages.forms import is_sign_in
from jevelin.core.pages.page import Control
from jevelin.core.ports import Situation
from jevelin.core.steps.actions import ENTRIES, Action, Operation
from jevelin.deciders.replay.finding import Likeness, candidates, form_for, is_in_place, same

NAME = "replay"
Pending = dict[int, Move]
"""The moves still to make, by their number in the route."""


class Following:
    """The moves that can be made on one reading of the page."""

    def __init__(self, situation: Situation, pending: Pending, route: Sequence[Move]) -> None:
        self.situation, self.page, self.pending, self._route = situation, situation.page, pending, route
        self.head = next(iter(pending.values()))
        self.likeness = Likeness(situation.goal.text)
        self.stretch: Pending = {}
        """The entries that come next, and the press that ends them."""
        for number, move in pending.items():
            self.stretch[number] = move
            if not move.is_entry:
                break
        self._first = next(iter(pending))
        """Where the stretch began, with the entries that have been made."""
        while self._first > 1 and route[self._first - 2].is_entry:
            self._first -= 1
        self._form = self._form_in_use()

    def _form_in_use(self) -> int | None:
        """The flow's fields and their button share a form, which tells them from another form's of the same name."""
        moves = self._route[self._first - 1 : max(self.stretch)]
        form = self.head.target.form if self.head.target else ""
        return form_for([m.target for m in moves if m.target and form and m.target.form == form], self.page)

    def candidates_for(self, move: Move) -> list[Control]:
        if move.target is None:
            return []
        is_near = move in self._route[self._first - 1 : max(self.stretch)]
        shares_form = is_near and self.head.target and move.target.form == self.head.target.form
        return candidates(move.target, self.page, self._form if shares_form else None)

    def action_for(self, number: int, move: Move) -> Action | None:
        """The move, if it can be made on this page just as it was saved."""
        tries = [step for step in self.situation.steps if step.action.move == number]
        refusals = [step for step in tries if step.problem and "covered" not in step.problem]
        if move.stale or len(refusals) > (0 if move.is_entry and move.do is not Operation.CHECK else 1):
            return None
        action = Action(move.do, None, move.text, on=move.on, over=move.over, reply=move.reply, move=number)
        if given := next((v for v in self.situation.values if key_of(v.name) == key_of(move.value)), None):
            # A value that went into a secret field was saved by its name alone.
            action.value, action.text = given.name, move.text or given.text * (move.do is Operation.TYPE)
        elif move.do is Operation.TYPE and move.value and not move.text:
            return None
        if move.do is Operation.UPLOAD:
            # Only a file that this run was given, by its whole path: a flow cannot name one by itself.
            if not (given and given.file):
                return None
            action.text = given.file
        if move.target is None:
            return action
        found, ends = self.candidates_for(move), candidates(move.onto, self.page) if move.onto else []
        if len(found) != 1 or found[0].disabled or len(ends) != bool(move.onto):
            return None
        if not is_in_place(move.target, found[0]) or self.likeness.impostor(move.target, found[0], self.page):
            return None
        action.target, action.onto = found[0], next(iter(ends), None)
        action.saves = move.downloads and bool(found[0].href)
        if move.do is Operation.SELECT:
            options = [option for option in found[0].options if option.casefold() == move.text.casefold()]
            return replace(action, text=move.text if move.text in options else options[0]) if options else None
        return action

    def as_recorded(self) -> list[Action]:
        """The entries that can be made, in any order; and once all are, the press that follows them."""
        if emptied := self._emptied():
            return emptied
        found = {number: self.action_for(number, move) for number, move in self.stretch.items()}
        entries = [action for action in found.values() if action and action.operation in ENTRIES]
        # What an entry sets off, such as a list of suggestions or another field, has to be read first.
        last = list(found.values())[-1]
        sends = last and last.target and (last.target.submits or last.operation is Operation.PRESS)
        if all(found.values()) and (sends or not entries):
            return [action for action in found.values() if action]
        return entries

    def _emptied(self) -> list[Action]:
        """A form that has been drawn again has lost what was typed into it."""
        made = [n for n in range(self._first, max(self.stretch)) if n not in self.pending]
        typed = {step.action.move for step in self.situation.steps if step.action.operation is Operation.TYPE}
        again = (self.action_for(number, self._route[number - 1]) for number in made if number in typed)
        return [a for a in again if a and a.target and a.target.role == "textbox" and not a.target.filled]

    def loose_values(self) -> list[str]:
        """Given values that no move enters or goes by."""
        situation = self.situation
        used = {key_of(step.action.value) for step in situation.steps if step.acted}
        used |= {key_of(move.value) for move in self.pending.values()}
        aims = [text for move in self._route if move.target for text in (move.target.name, move.target.row, move.text)]
        return [
            value.name
            for value in situation.values
            if value.text and key_of(value.name) not in used and not any(same(value.text, aim) for aim in aims)
        ]

    def needs_second_opinion(self, action: Action) -> bool:
        """A form may have gained a field, and a row of a batch may have a value that the first one lacked."""
        target, move = action.target, self._route[action.move - 1]
        if target is None or move.is_entry or not (move.commits or move.sends or target.submits):
            return False
        if is_sign_in(self.page.beside(target)):
            return False
        planned = {control.ref for other in self.stretch.values() for control in self.candidates_for(other)}
        fields = [c for c in self.page.beside(target) if c.is_field and c.usable and c.ref not in planned]
        ticked = {c.group for c in self.page.fields if c.role == "radio" and c.checked}
        empty = [c for c in fields if c.required and not (c.filled or c.checked or (c.group and c.group in ticked))]
        return bool(empty and target.form is not None) or bool(self.loose_values())
