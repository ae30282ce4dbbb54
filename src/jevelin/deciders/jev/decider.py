"""The Jev decider: one request a step, whose answers count only as far as the page bears them out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from jevelin.core.goals.goal import Intent
from jevelin.core.guards import guard
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.pages.human_check import shows_human_check
from jevelin.core.ports import Decider, Meaning, Situation
from jevelin.core.runs import stops
from jevelin.core.steps.actions import Action, Decision, Lack, Operation, Plan
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.operate.attempt import Attempt
from jevelin.deciders.jev.consultation import Consultation, Readings
from jevelin.deciders.jev.fields import mask_for
from jevelin.deciders.jev.filling import Filling
from jevelin.deciders.jev.moves import Move
from jevelin.deciders.jev.step import StepDraft
from jevelin.deciders.jev.wire import NONE

NAME = "jev"
_LIKELY = 0.5
_WORTH_TRYING = 0.1
_CERTAIN = 0.8


class JevDecider:
    """Serves one run. The local `adviser` only ranks: what it would do is offered first."""

    def __init__(self, consultation: Consultation, adviser: Decider, meaning: Meaning, done: float) -> None:
        self._consultation, self._adviser, self._meaning, self._done = consultation, adviser, meaning, done
        self._filling: Filling | None = None

    async def decide(self, situation: Situation) -> Decision:
        return await self.carry_on(situation) or await self.choose(situation, await self.advice(situation))

    async def foresee(self, situation: Situation) -> None:
        """Asks about a page that is still settling."""
        if not (shows_human_check(situation.page) or (self._filling and self._filling.next_actions(situation))):
            self._consultation.ask_early(self._draft(situation, await self.advice(situation)), mask_for(situation))

    async def carry_on(self, situation: Situation) -> Decision | None:
        """The next part of a form that an earlier request bound."""
        if self._filling and (actions := self._filling.next_actions(situation)):
            return Decision(NAME, [await self._plan(actions, self._filling.probability, situation)])
        self._filling = None
        return None

    async def advice(self, situation: Situation) -> Decision:
        advice = await self._adviser.decide(situation)
        if advice.answer not in situation.judged:
            return advice
        if advice.answer != situation.rejected:
            advice = await self._adviser.decide(replace(situation, rejected=advice.answer))
        return replace(advice, answer=None)

    async def choose(self, situation: Situation, advice: Decision) -> Decision:
        if shows_human_check(situation.page):
            raise stops.human_check(situation.page, situation.run_id)
        draft, readings = await self._consultation.ask(self._draft(situation, advice), mask_for(situation))
        answer = draft.answers.get(readings["answer"].choice) if "answer" in readings else None
        if answer and answer not in situation.judged:
            return Decision(NAME, answer=answer)
        acted = [step for step in situation.own_steps if step.acted]
        # Whatever Jev says, nothing was achieved by steps that changed neither address, text nor inputs.
        changed = any(step.effect.changed or step.effect.requests for step in acted)
        if (met := readings["met"].number) >= self._done and changed and situation.task.intent is not Intent.ASK:
            return Decision(NAME, note=f"Jev holds it achieved ({met:.2f}), which is not evidence")
        if (chosen := readings["next"]).choice == NONE:
            return self._without_a_move(situation, readings)
        move = draft.moves[chosen.choice]
        if move.lack:
            return Decision(NAME, lack=move.lack)
        if move.slots:
            return await self._fill(move, draft.entries(move.slots, readings), chosen.number, situation)
        ranked = sorted(chosen.probabilities.items(), key=lambda item: (item[0] != chosen.choice, -item[1]))
        plans = [
            await self._plan(other.actions, p, situation, any(other.actions == own.actions for own in advice.plans))
            for name, p in ranked
            if (other := draft.moves.get(name)) and other.actions and not other.slots
            if p >= _LIKELY or ((p >= _WORTH_TRYING or other is move) and not _commits(other.actions, situation))
        ]
        return Decision(NAME, plans, note="" if plans else "Jev is not sure enough to commit to anything")

    async def _plan(self, actions: list[Action], chance: float, situation: Situation, advised: bool = False) -> Plan:
        """Jev can be sure and wrong, so a commitment must also account for the words of the task."""
        plan = Plan(actions, chance, exploring=chance < _LIKELY)
        # "Continue" leaves the rest of the task to later pages.
        advances = any(action.target and key_set(action.target.label) & lexicon.ADVANCE for action in actions[-1:])
        if not (advised or advances) and _commits(actions, situation):
            plan.doubtful = not Attempt(situation, self._meaning).would_do(actions)
        return plan

    def _draft(self, situation: Situation, advice: Decision) -> Callable[[float], StepDraft]:
        return partial(StepDraft, situation, advice, mask_for(situation), self._consultation.capacity)

    def _without_a_move(self, situation: Situation, readings: Readings) -> Decision:
        if readings["blocked"].number >= _CERTAIN:
            raise stops.refused_access(situation.page)
        last = next((step for step in reversed(situation.own_steps) if step.acted), None)
        led_away = last and last.effect.navigated and not last.commits and last.action.operation is not Operation.BACK
        if led_away and readings["worked"].number < _LIKELY:
            return Decision(NAME, [Plan([Action(Operation.BACK)], 1 - readings["worked"].number, exploring=True)])
        return Decision(NAME, note="Jev finds no action that helps")

    async def _fill(self, move: Move, entries: list[Entry], probability: float, situation: Situation) -> Decision:
        sends = _commits(move.actions, situation)
        bound = {entry.field.ref for entry in entries}
        fields = [c for c in situation.page.beside(move.slots[0].field) if c.usable and c.takes_text]
        if move.actions and (empty := [c.label for c in fields if c.required and not c.filled and c.ref not in bound]):
            return Decision(NAME, lack=Lack(empty))
        has_content = entries or any(field.filled for field in fields) or not fields
        ending = move.actions if has_content and not (sends and probability < _LIKELY) else []
        self._filling = Filling(entries, ending, probability, situation, len(situation.steps))
        return await self.carry_on(situation) or Decision(NAME, note="Jev finds nothing to enter")


def _commits(actions: list[Action], situation: Situation) -> bool:
    return any(guard.commits(a, situation.page, situation.goal, situation.index, situation.steps) for a in actions)
