"""The replay decider.

It takes the flow's next steps for as long as the page holds their controls. Where it does not, the healer leads until
its choice is one of the flow's steps again. The healer is held to the flow: it may not use a look-alike, nor commit
while one of the flow's values has gone nowhere. How far a replay has come is read from the steps taken, each of which
names the move that it stood for, so that it can be resumed in any process.
"""

from collections.abc import Sequence
from dataclasses import replace

from jevelin.core import guard, lexicon
from jevelin.core.actions import ENTRIES, Action, Decision, Operation, Plan
from jevelin.core.flows.model import Move
from jevelin.core.flows.template import key_of
from jevelin.core.forms import is_sign_in
from jevelin.core.page import CHROME, Control
from jevelin.core.ports import Decider, Situation
from jevelin.core.state import Status
from jevelin.core.stops import Stop
from jevelin.core.trail import Outcome
from jevelin.deciders.replay.finding import Likeness, candidates, form_for, is_in_place, named_like, same

NAME = "replay"
Pending = dict[int, Move]
"""The moves still to make, by their number in the route."""


def _unsure(reason: str, detail: str) -> Stop:
    return Stop(Status.STUCK, reason, detail, "Check the page, then run the goal afresh and save the flow again.")


class ReplayDecider:
    """Serves one run."""

    def __init__(self, route: Sequence[Move], healer: Decider) -> None:
        self._route, self._healer = route, healer
        self._waited_on: set[int] = set()
        self._told: set[str] = set()

    async def decide(self, situation: Situation) -> Decision:
        if not (pending := self._pending(situation)):
            return self._announced(await self._healer.decide(situation), "The page asks for more than the flow holds")
        turn = _Turn(situation, pending, self._route)
        actions = turn.as_recorded()
        if actions and turn.needs_second_opinion(actions[-1]):
            if len(actions) > 1:
                return Decision(NAME, [Plan(actions[:-1])])
            if other := turn.overruled(actions[0], await self._healer.decide(situation)):
                return self._announced(other, "The flow has no step for this")
        if actions:
            return Decision(NAME, [Plan(actions, aside=pending[actions[0].move].aside)])
        head, page = turn.head, situation.page
        if page.more_coming and not head.stale and page.fingerprint not in self._waited_on:
            self._waited_on.add(page.fingerprint)
            return Decision(NAME, [Plan([Action(Operation.WAIT)])])
        why = "was saved for another value" if head.stale else "no longer fits the page"
        return self._announced(turn.healed(await self._healer.decide(situation)), f"The step to {head} {why}")

    def _pending(self, situation: Situation) -> Pending:
        """A press closes the presses before it. An entry stays open until it is made, on whichever page."""
        made = {step.action.move for step in situation.steps if step.outcome is not Outcome.NOT_EXECUTED} - {0}
        passed = max((number for number in made if not self._route[number - 1].is_entry), default=0)
        return {
            number: move
            for number, move in enumerate(self._route, 1)
            if number not in made and (number > passed or (move.is_entry and not move.stale))
        }

    def _announced(self, decision: Decision, cause: str) -> Decision:
        plans = [plan for plan in decision.plans[:1] if plan.actions[0].operation is not Operation.WAIT]
        if not plans or decision.answer or cause in self._told or decision.notice:
            return decision
        self._told.add(cause)
        return replace(decision, notice=f"{cause}. Healed: {', '.join(map(str, plans[0].actions))}.")


class _Turn:
    """One decision, on one reading of the page."""

    def __init__(self, situation: Situation, pending: Pending, route: Sequence[Move]) -> None:
        self.situation, self.page, self.pending, self._route = situation, situation.page, pending, route
        self.head = next(iter(pending.values()))
        self._likeness = Likeness(situation.goal.text)
        self._stretch: Pending = {}
        """The entries that come next, and the press that ends them."""
        for number, move in pending.items():
            self._stretch[number] = move
            if not move.is_entry:
                break
        self._form = self._form_in_use()

    def _form_in_use(self) -> int | None:
        """The flow's fields and their button share a form, which tells them from another form's of the same name."""
        first = next(iter(self.pending))
        while first > 1 and self._route[first - 2].is_entry:
            first -= 1
        moves = self._route[first - 1 : max(self._stretch)]
        form = self.head.target.form if self.head.target else ""
        return form_for([m.target for m in moves if m.target and form and m.target.form == form], self.page)

    def _candidates(self, move: Move) -> list[Control]:
        if move.target is None:
            return []
        shares_form = self.head.target and move in self._stretch.values() and move.target.form == self.head.target.form
        return candidates(move.target, self.page, self._form if shares_form else None)

    def _action(self, number: int, move: Move) -> Action | None:
        """The move, if it can be made on this page just as it was saved."""
        refusals = [s for s in self.situation.steps if s.action.move == number and "covered" not in s.problem]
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
        found, ends = self._candidates(move), candidates(move.onto, self.page) if move.onto else []
        if len(found) != 1 or found[0].disabled or len(ends) != bool(move.onto):
            return None
        if not is_in_place(move.target, found[0]) or self._likeness.impostor(move.target, found[0], self.page):
            return None
        action.target, action.onto = found[0], next(iter(ends), None)
        action.saves = move.downloads and bool(found[0].href)
        if move.do is Operation.SELECT:
            options = [option for option in found[0].options if option.casefold() == move.text.casefold()]
            return replace(action, text=move.text if move.text in options else options[0]) if options else None
        return action

    def as_recorded(self) -> list[Action]:
        """The entries that can be made, in any order; and once all are, the press that follows them."""
        found = {number: self._action(number, move) for number, move in self._stretch.items()}
        entries = [action for action in found.values() if action and action.operation in ENTRIES]
        # What an entry sets off, such as a list of suggestions or another field, has to be read first.
        last = list(found.values())[-1]
        sends = last and last.target and (last.target.submits or last.operation is Operation.PRESS)
        if all(found.values()) and (sends or not entries):
            return [action for action in found.values() if action]
        return entries

    def _loose_values(self) -> list[str]:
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
        target, move = action.target, self.pending[action.move]
        if target is None or move.is_entry or not (move.commits or move.sends or target.submits):
            return False
        if is_sign_in(self.page.beside(target)):
            return False
        planned = {control.ref for other in self._stretch.values() for control in self._candidates(other)}
        fields = [c for c in self.page.beside(target) if c.is_field and c.usable and c.ref not in planned]
        ticked = {c.group for c in self.page.fields if c.role == "radio" and c.checked}
        empty = [c for c in fields if c.required and not (c.filled or c.checked or (c.group and c.group in ticked))]
        return bool(empty and target.form is not None) or bool(self._loose_values())

    def overruled(self, action: Action, opinion: Decision) -> Decision | None:
        """What the healer would do instead of the press, if that has to be heeded."""
        if opinion.lack:
            return opinion
        plan = next((plan for plan in opinion.plans[:1] if not plan.exploring), None)
        first = plan.actions[0].target if plan else None
        if first and action.target and first.ref == action.target.ref:
            return None
        if plan and first and (first.is_field or not self._commits(plan.actions[0])):
            entries = [other for other in plan.actions if other.operation in ENTRIES]
            return replace(opinion, plans=[replace(plan, actions=entries or plan.actions[:1])])
        move = self.pending[action.move]
        if (loose := self._loose_values()) and (plan or (move.target and move.target.row)):
            raise _unsure(
                "flow_mismatch", f'The flow has no use for "{loose[0]}", which may bear on the step to {move}.'
            )
        return None

    def _commits(self, action: Action) -> bool:
        situation = self.situation
        return guard.commits(action, self.page, situation.goal, situation.index, situation.steps)

    def healed(self, opinion: Decision) -> Decision:
        """The healer's choice, as far as it is safe, with each action put down to the move that it stands for."""
        plan = next(iter(opinion.plans), None)
        is_sure = opinion.answer or opinion.lack or (plan and not plan.exploring)
        if not is_sure:
            if later := self._further_on():
                return Decision(NAME, [Plan([later])])
            self._refuse_twins()
            if way_on := self._way_on():
                return Decision(NAME, [Plan([Action(Operation.CLICK, way_on)], 0.8)])
        if plan is None or opinion.answer:
            return replace(opinion, note=opinion.note or f"the flow's next step was to {self.head}")
        entries = [action for action in plan.actions if action.operation in ENTRIES]
        actions = entries if plan.actions[0] in entries else plan.actions[:1]
        taken: list[Action] = []
        for action in actions:
            taken.append(replace(action, move=self._move_for(action, plan, {other.move for other in taken})))
        return replace(opinion, plans=[replace(plan, actions=taken), *opinion.plans[1:] * plan.exploring])

    def _further_on(self) -> Action | None:
        """A page on the way may have been dropped, or there may be no need to sign in again."""
        for number, move in self.pending.items():
            if move is not self.head and move.target and (action := self._action(number, move)):
                skips_an_entry = any(m.is_entry for n, m in self.pending.items() if n < number)
                return None if skips_an_entry or move.commits or not action.target or action.target.covered else action
            if move.commits or move.sends or move.stale:
                break
        return None

    def _way_on(self) -> Control | None:
        """The only button of a page that has been put in between, and asks for nothing."""
        controls = [c for c in self.page.controls if c.usable and c.landmark not in CHROME]
        onward = [c for c in controls if c.role in ("button", "link") and lexicon.advances(c.label)]
        asks = any(c.is_field and c.required and not (c.filled or c.checked) for c in controls)
        tried = any(onward and step.action.target == onward[0] for step in self.situation.steps)
        return onward[0] if len(onward) == 1 and not (asks or tried or self.head.stale) else None

    def _refuse_twins(self) -> None:
        """The step's control is gone, or cannot be told from others, and the healer knows no better."""
        target = self.head.target
        if target is None or self.head.stale or not self.head.commits:
            return
        if len(found := self._candidates(self.head)) > 1:
            raise _unsure(
                "look_alike", f"{len(found)} controls fit the step to {self.head}, and nothing tells them apart."
            )
        for control in named_like(target, self.page) if not target.row else []:
            self._refuse_impostor(self.head, control)

    def _refuse_impostor(self, move: Move, control: Control) -> None:
        if move.target and (sign := self._likeness.impostor(move.target, control, self.page)):
            raise _unsure("look_alike", f'The flow would {move}, and the page has only a look-alike: "{sign}".')

    def _move_for(self, action: Action, plan: Plan, taken: set[int]) -> int:
        """0 for an action that the flow does not have."""
        control, is_entry = action.target, action.operation in ENTRIES
        if control is None:
            return 0
        kin = {n: m for n, m in self.pending.items() if m.is_entry == is_entry and m.target and n not in taken}
        number = next((n for n, move in kin.items() if control in self._candidates(move)), 0)
        if is_entry:
            number = number or next((n for n, move in kin.items() if _enters_the_same(move, action)), 0)
        elif not number and not plan.exploring:
            number = self._reworded(action, control, kin)
        move = self.pending.get(number)
        commits = self._commits(action) and not lexicon.advances(control.label)
        if move and not move.stale:
            self._refuse_impostor(move, control)
            if commits and len(found := self._candidates(move)) > 1:
                raise _unsure(
                    "look_alike", f"{len(found)} controls fit the step to {move}, and nothing tells them apart."
                )
        if commits and not is_entry:
            self._check_commitment(action, number)
        return number

    def _reworded(self, action: Action, control: Control, kin: Pending) -> int:
        """The press that this one takes the place of."""
        if lexicon.advances(control.label) and not any(
            lexicon.advances(m.target.name) for m in kin.values() if m.target
        ):
            return 0
        if self._commits(action):
            return next((number for number, move in kin.items() if move.commits), 0)
        number, move = next(iter(kin.items()), (0, self.head))
        target = move.target
        if (
            target is None
            or move.stale
            or move.commits
            or any(m.is_entry and not m.stale for m in self._stretch.values())
        ):
            return 0
        return number if target.role == control.role else 0

    def _check_commitment(self, action: Action, number: int) -> None:
        earlier = [move for at, move in self.pending.items() if at < number or not number]
        has_signed_in = any(move.target and move.target.kind == "secret" for move in earlier)
        lost = [move for move in earlier if move.is_entry and not move.stale and not has_signed_in]
        if lost:
            raise _unsure("flow_mismatch", f"There is nowhere to {lost[0]}, so the flow does not {action}.")
        if not number:
            raise _unsure("flow_mismatch", f"The page calls for a commitment that the flow does not have: {action}.")


def _enters_the_same(move: Move, action: Action) -> bool:
    if move.value or action.value:
        return key_of(move.value) == key_of(action.value)
    target = move.target
    is_a_tick = move.do is Operation.CHECK and action.operation is Operation.CHECK and move.on == action.on
    return bool(move.text and same(move.text, action.text)) or bool(is_a_tick and target and not target.row)
