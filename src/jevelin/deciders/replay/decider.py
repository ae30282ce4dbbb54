"""The replay decider.

It takes the flow's next steps for as long as the page holds their controls. Where it does not, the healer leads until
its choice is one of the flow's steps again. How far a replay has come is read from the steps taken, each of which names
the move that it stood for, so that it can be resumed in any process.
"""

from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.flows.model import Move
from jevelin.core.language.words import key_set
from jevelin.core.pages.forms import sign_in_form
from jevelin.core.ports import Decider, Situation
from jevelin.core.steps.actions import Action, Decision, Operation, Plan
from jevelin.core.steps.trail import Outcome
from jevelin.deciders.replay.following import NAME, Following, Pending
from jevelin.deciders.replay.healing import Healing


def _signing_in(route: Sequence[Move]) -> set[int]:
    """The numbers of the moves that open, fill and send a sign-in form."""
    numbers: set[int] = set()
    entries: list[int] = []
    for number, move in enumerate(route, 1):
        if move.is_entry:
            entries.append(number)
            continue
        has_secret = any((target := route[entry - 1].target) and target.kind == "secret" for entry in entries)
        if not move.commits and (has_secret or (move.target and "signin" in key_set(move.target.name))):
            numbers |= {*entries, number}
        entries = []
    return numbers


class ReplayDecider:
    """Serves one run."""

    def __init__(self, route: Sequence[Move], healer: Decider) -> None:
        self._route, self._healer, self._sign_in = route, healer, _signing_in(route)
        self._waited_on: set[int] = set()
        self._told: set[str] = set()

    async def decide(self, situation: Situation) -> Decision:
        if not (pending := self._pending(situation)):
            return self._announced(await self._healer.decide(situation), "The page asks for more than the flow holds")
        page, following = situation.page, Following(situation, pending, self._route)
        actions = following.as_recorded()
        if not actions and next(iter(pending)) in self._sign_in and not (sign_in_form(page) or page.more_coming):
            if not (rest := {number: move for number, move in pending.items() if number not in self._sign_in}):
                return await self._healer.decide(situation)
            following = Following(situation, rest, self._route)  # The browser is signed in already.
            actions = following.as_recorded()
        if actions and following.needs_second_opinion(actions[-1]):
            if len(actions) > 1:
                return Decision(NAME, [Plan(actions[:-1])])
            if other := Healing(following).instead_of(actions[0], await self._healer.decide(situation)):
                return self._announced(other, "The flow has no step for this")
        if actions:
            return Decision(NAME, [Plan(actions, aside=self._route[actions[0].move - 1].aside)])
        head = following.head
        if page.more_coming and not head.stale and page.fingerprint not in self._waited_on:
            self._waited_on.add(page.fingerprint)
            return Decision(NAME, [Plan([Action(Operation.WAIT)])])
        healed = Healing(following).healed(await self._healer.decide(situation))
        why = "was saved for another value" if head.stale else "no longer fits the page"
        return self._announced(healed, f"The step to {head} {why}")

    def _pending(self, situation: Situation) -> Pending:
        """A press closes the presses before it. An entry stays open until it is made, on whichever page."""
        made = {step.action.move for step in situation.steps if step.outcome is not Outcome.NOT_EXECUTED} - {0}
        passed = max((number for number in made if not self._route[number - 1].is_entry), default=0)
        signed_in = max([passed, *(made - self._sign_in)])
        return {
            number: move
            for number, move in enumerate(self._route, 1)
            if number not in made and not (number in self._sign_in and number < signed_in)
            if number > passed or (move.is_entry and not move.stale)
        }

    def _announced(self, decision: Decision, cause: str) -> Decision:
        plans = [plan for plan in decision.plans[:1] if plan.actions[0].operation is not Operation.WAIT]
        if not plans or decision.answer or cause in self._told or decision.notice:
            return decision
        self._told.add(cause)
        return replace(decision, notice=f"{cause}. Healed: {', '.join(map(str, plans[0].actions))}.")
