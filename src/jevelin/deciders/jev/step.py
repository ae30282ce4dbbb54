"""The one request of a step: its state, its parallel questions, and what each option stands for."""

from jevelin.core.goals.goal import Intent
from jevelin.core.pages.excerpt import clip, excerpt
from jevelin.core.ports import Situation
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.steps.actions import Answer, Decision
from jevelin.core.steps.trail import Outcome, Step
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.jev import wire, wording
from jevelin.deciders.jev.facts import facts_about, one_line
from jevelin.deciders.jev.fields import Slot, describe_field, slots_of
from jevelin.deciders.jev.moves import describe, moves_of
from jevelin.deciders.jev.providers import Capacity
from jevelin.deciders.jev.wire import NONE, Json, Reading, Request

# Accuracy falls as the state grows, so these lie far below what a provider takes.
_TEXT_LENGTH = 3000
_FIELDS = 32
_ENTRIES = 40
_FACTS = 60
_STEPS = 8
_OTHER_QUESTIONS = 5


def _recalled(step: Step, mask: Mask) -> str:
    """A step with what the page was seen to do, which Jev is told rather than asked."""
    effect, text = step.effect, str(mask.hide(step.action))
    if step.outcome is Outcome.NOT_EXECUTED:
        return f"{text}: could not be done"
    if step.is_entry and not effect.complaint:
        return text
    seen = "a new page opened" if effect.navigated else "the page changed" if effect.changed else "nothing changed"
    return f"{text}: {'the site complained' if effect.complaint else seen}"


class StepDraft:
    def __init__(self, situation: Situation, advice: Decision, mask: Mask, capacity: Capacity, scale: float) -> None:
        self._situation, self._mask, self._scale = situation, mask, scale
        self._options = self._scaled(capacity.options - 1)
        slots = slots_of(situation, advice, mask, min(self._scaled(_FIELDS), capacity.questions - _OTHER_QUESTIONS))
        moves = moves_of(situation, advice, slots, mask, self._options)
        self.moves = {f"a{at}": move for at, move in enumerate(moves, 1)}
        self.slots = {f"field{at}": slot for at, slot in enumerate(slots, 1)}
        self.answers: dict[str, Answer] = {}
        options = {name: move.description for name, move in self.moves.items()}
        questions = {"next": wire.choice(wording.NEXT, options | {NONE: wording.NO_ACTION})}
        questions |= {name: self._about_field(slot) for name, slot in self.slots.items()}
        if situation.task.intent is Intent.ASK:
            questions |= self._about_answer(advice.answer)
        if any(step.acted for step in situation.own_steps):
            questions["worked"] = wire.yes_no(wording.WORKED)
        questions |= {"met": wire.yes_no(wording.MET), "blocked": wire.yes_no(wording.BLOCKED)}
        self.request = Request(self._state(), questions)

    def entries(self, slots: list[Slot], readings: dict[str, Reading]) -> list[Entry]:
        """What Jev chose for these fields."""
        chosen = ((slot, readings[name].choice) for name, slot in self.slots.items() if slot in slots)
        return [slot.entries[int(option.removeprefix("v"))] for slot, option in chosen if option != NONE]

    def _scaled(self, most: int) -> int:
        return max(int(most * self._scale), 1)

    def _state(self) -> Json:
        situation, mask = self._situation, self._mask
        goal, task = mask.hide(situation.goal.text), mask.hide(situation.task.text)
        steps = [step for step in situation.steps if step.acted or step.outcome is Outcome.NOT_EXECUTED]
        return {
            "goal": goal,
            # A task that ends in the middle of a secret would give part of it away.
            "task": task if task in goal else goal,
            "steps_taken": [_recalled(step, mask) for step in steps[-self._scaled(_STEPS) :]],
            "page": excerpt(situation.page, task, self._scaled(_TEXT_LENGTH), mask, steady=True),
        }

    def _about_field(self, slot: Slot) -> Json:
        entries = slot.entries[: min(self._scaled(_ENTRIES), self._options)]
        options = {f"v{at}": describe(entry.action(), self._mask) for at, entry in enumerate(entries)}
        leave = {NONE: wording.LEAVE}
        instructions = wording.FIELD.format(field=describe_field(slot.field, self._mask))
        return wire.choice(instructions, options | leave if slot.advised else leave | options)

    def _about_answer(self, advised: Answer | None) -> dict[str, Json]:
        situation, mask, options = self._situation, self._mask, dict[str, str]()
        facts = facts_about(situation.task.text, situation.page, min(self._scaled(_FACTS), self._options))
        for fact, around in sorted(facts, key=lambda f: not (advised and advised.line == f[0].line)):
            name = f"t{len(options) + 1}"
            # The local reader cuts a line down to its fact.
            sharper = advised and (advised.line, advised.ref) == (fact.line, fact.ref) and advised.quote in fact.quote
            self.answers[name] = advised if advised and sharper else one_line(fact)
            options[name] = f'"{clip(fact.text, 240, mask)}"' + (f' in "{clip(around, 100, mask)}"' if around else "")
        return {"answer": wire.choice(wording.ANSWER, options | {NONE: wording.NO_ANSWER})} if options else {}
