"""Holds the healer to the flow. It may not use a look-alike, nor commit while one of the values has gone nowhere."""

from dataclasses import replace

from jevelin.core.flows.model import Move
from jevelin.core.flows.template import key_of, mentions
from jevelin.core.guards import guard
from jevelin.core.language import lexicon
from jevelin.core.pages.page import CHROME, Control
from jevelin.core.runs.state import Status
from jevelin.core.runs.stops import Stop
from jevelin.core.steps.actions import ENTRIES, Action, Decision, Operation, Plan
from jevelin.deciders.replay.finding import named_like, same
from jevelin.deciders.replay.following import NAME, Following, Pending


def _unsure(reason: str, detail: str) -> Stop:
    return Stop(Status.STUCK, reason, detail, "Check the page, then run the goal afresh and save the flow again.")


def _enters_the_same(move: Move, action: Action) -> bool:
    if move.value or action.value:
        return key_of(move.value) == key_of(action.value)
    is_a_tick = move.do is Operation.CHECK and action.operation is Operation.CHECK and move.on == action.on
    return bool(move.text and same(move.text, action.text)) or bool(is_a_tick and move.target and not move.target.row)


class Healing:
    def __init__(self, following: Following) -> None:
        self._following, self._situation, self._page = following, following.situation, following.page
        self._pending, self._head = following.pending, following.head

    def instead_of(self, press: Action, opinion: Decision) -> Decision | None:
        """What the healer would do before the press, if that has to be heeded."""
        if opinion.lack:
            return opinion
        plan = next((plan for plan in opinion.plans[:1] if not plan.exploring), None)
        first = plan.actions[0].target if plan else None
        if first and press.target and first.ref == press.target.ref:
            return None
        if plan and first and (first.is_field or not self._commits(plan.actions[0])):
            return self.healed(opinion)
        move = self._pending[press.move]
        if (loose := self._following.loose_values()) and (plan or (move.target and move.target.row)):
            raise _unsure("flow_mismatch", f'The flow has no use for "{loose[0]}", which may bear on how to {move}.')
        return None

    def healed(self, opinion: Decision) -> Decision:
        """The healer's choice, as far as it is safe, with each action put down to the move that it stands for."""
        plans = [plan for plan in opinion.plans if not (plan.exploring and self._mistaken_for(plan.actions[0]))]
        if not (opinion.answer or opinion.lack or (plans and not plans[0].exploring)):
            if later := self._further_on():
                return Decision(NAME, [Plan([later])])
            self._refuse_twins()
            if way_on := self._way_on():
                return Decision(NAME, [Plan([way_on], 0.8)])
        if not plans or opinion.answer:
            return replace(opinion, plans=plans, note=opinion.note or f"the flow's next step was to {self._head}")
        plan = plans[0]
        entries = [action for action in plan.actions if action.operation in ENTRIES]
        taken: list[Action] = []
        for action in entries if plan.actions[0] in entries else plan.actions[:1]:
            taken.append(replace(action, move=self._move_for(action, plan, {other.move for other in taken})))
        if plan.exploring:  # A search is typed and sent as one.
            taken += plan.actions[len(taken) :]
        return replace(opinion, plans=[replace(plan, actions=taken), *plans[1:] * plan.exploring])

    def _commits(self, action: Action) -> bool:
        situation = self._situation
        return guard.commits(action, self._page, situation.goal, situation.index, situation.steps)

    def _picks_a_record(self, move: Move) -> bool:
        """What comes after such a move is done to what it picked."""
        target, situation = move.target, self._situation
        said = [situation.goal.text, *(value.text for value in situation.values)]
        if target is None or target.row or target.twins:
            return target is not None
        return any(mentions(text, target.name) or mentions(target.name, text) for text in said)

    def _mistaken_for(self, action: Action) -> Move | None:
        """The move whose record the action would miss for a look-alike."""
        control, likeness = action.target, self._following.likeness
        if control is None or control.is_field or action.operation is Operation.OPEN:
            return None
        moves = [move for move in self._pending.values() if not move.stale and self._picks_a_record(move)]
        if any(control in self._following.candidates_for(move) for move in self._pending.values()):
            return None
        return next((move for move in moves if move.target and likeness.is_its_double(move.target, control)), None)

    def _further_on(self) -> Action | None:
        """A page on the way may have been dropped."""
        for number, move in self._pending.items():
            if move is not self._head and move.target and (action := self._following.action_for(number, move)):
                return action if action.target and action.target.usable and not move.commits else None
            if move.is_entry or move.commits or move.sends or move.stale or self._picks_a_record(move):
                break
        return None

    def _way_on(self) -> Action | None:
        """The only button of a page that has been put in between, and asks for nothing."""
        controls = [c for c in self._page.controls if c.usable and c.landmark not in CHROME]
        onward = [c for c in controls if c.role in ("button", "link") and lexicon.advances(c.label)]
        asks = any(c.is_field and c.required and not (c.filled or c.checked) for c in controls)
        if len(onward) != 1 or asks or self._head.stale:
            return None
        click = Action(Operation.CLICK, onward[0])
        tried = any(step.action.target == onward[0] for step in self._situation.steps)
        return None if tried or self._commits(click) else click

    def _refuse_twins(self) -> None:
        """The step's control is gone, or cannot be told from others, and the healer knows no better."""
        head = self._head
        if head.target and head.commits and not head.stale:
            self._refuse_doubt(head)
            for control in named_like(head.target, self._page) if not head.target.row else []:
                self._refuse_impostor(head, control)

    def _refuse_doubt(self, move: Move) -> None:
        if (count := len(self._following.candidates_for(move))) > 1:
            raise _unsure("look_alike", f"{count} controls fit the step to {move}, and nothing tells them apart.")

    def _refuse_impostor(self, move: Move, control: Control) -> None:
        if move.target and (sign := self._following.likeness.impostor(move.target, control, self._page)):
            raise _unsure("look_alike", f'The flow would {move}, and the page has only a look-alike: "{sign}".')

    def _move_for(self, action: Action, plan: Plan, taken: set[int]) -> int:
        """0 for an action that the flow does not have."""
        control, is_entry = action.target, action.operation in ENTRIES
        if control is None:
            return 0
        if mistaken := self._mistaken_for(action):
            self._refuse_impostor(mistaken, control)
        kin = {n: m for n, m in self._pending.items() if m.is_entry == is_entry and m.target and n not in taken}
        number = next((n for n, move in kin.items() if control in self._following.candidates_for(move)), 0)
        if not (number or plan.exploring):
            alike = (n for n, move in kin.items() if _enters_the_same(move, action))
            number = next(alike, 0) if is_entry else self._reworded(action, control, kin)
        move = self._pending.get(number)
        commits = self._commits(action) and (not lexicon.advances(control.label) or bool(move and move.commits))
        if move and not move.stale:
            self._refuse_impostor(move, control)
            if commits or self._picks_a_record(move):
                self._refuse_doubt(move)
        if commits and not is_entry:
            self._check_commitment(action, number)
        return number

    def _reworded(self, action: Action, control: Control, kin: Pending) -> int:
        """The press that this one takes the place of."""
        names = [move.target.name for move in kin.values() if move.target]
        if lexicon.advances(control.label) and not any(map(lexicon.advances, names)):
            return 0
        if self._commits(action):
            return next((number for number, move in kin.items() if move.commits), 0)
        number, move = next(iter(kin.items()), (0, self._head))
        is_next = move is self._head and not (move.stale or move.commits or move.is_entry)
        return number if is_next and move.target and move.target.role == control.role else 0

    def _check_commitment(self, action: Action, number: int) -> None:
        earlier = [move for at, move in self._pending.items() if at < number or not number]
        if lost := [move for move in earlier if move.is_entry and not move.stale]:
            raise _unsure("flow_mismatch", f"There is nowhere to {lost[0]}, so the flow does not {action}.")
        if not number:
            raise _unsure("flow_mismatch", f"The page calls for a commitment that the flow does not have: {action}.")
