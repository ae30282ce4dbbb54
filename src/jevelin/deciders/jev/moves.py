"""The whole actions that Jev may choose among: operation, target, field and value in one option."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jevelin.core.guards import guard
from jevelin.core.language.words import key_set
from jevelin.core.pages.excerpt import clip, content_keys, likely_controls
from jevelin.core.pages.forms import buttons_of
from jevelin.core.pages.page import Control, group_of
from jevelin.core.ports import Situation
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.steps.actions import Action, Decision, Lack, Operation
from jevelin.core.steps.trail import Outcome
from jevelin.deciders.embedded.explore import reach
from jevelin.deciders.jev.fields import Slot

_NAMED_FIELDS = 8


@dataclass
class Move:
    description: str
    actions: list[Action] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    """Filled in before the actions."""
    lack: Lack | None = None


def describe(action: Action, mask: Mask) -> str:
    text = str(mask.hide(action))
    if action.value and action.text:
        text += f" (the given {action.value})"
    if (target := action.target) and action.operation is Operation.CLICK:
        states = {"selected": target.current, "open": target.expanded, "closed": target.expanded is False}
        text += "".join(f" ({state})" for state, holds in states.items() if holds)
        if target.role == "button" and target.section and not target.row:
            text += f' under "{clip(target.section, 40, mask)}"'
    return text


def _advised(advice: Decision, situation: Situation, mask: Mask) -> Iterator[Move]:
    if advice.lack:
        yield Move(f"ask the user for a value that was not given: {', '.join(advice.lack.names)}", lack=advice.lack)
    goal = situation.goal.text
    for plan in advice.plans:
        # A span may be part of a secret that the goal spells out, and a part cannot be masked.
        if not any(action.text in goal and mask.hide(action.text) not in mask.hide(goal) for action in plan.actions):
            yield Move(", then ".join(describe(action, mask) for action in plan.actions), plan.actions)


def _through_forms(slots: Sequence[Slot], situation: Situation, mask: Mask) -> Iterator[Move]:
    for group in dict.fromkeys(group_of(slot.field) for slot in slots):
        own = [slot for slot in slots if group_of(slot.field) == group]
        labels = ", ".join(f'"{clip(slot.field.label, 30, mask)}"' for slot in own[:_NAMED_FIELDS])
        fill = f"fill in {labels}{' and more' * (len(own) > _NAMED_FIELDS)}"
        buttons = [b for b in buttons_of(situation.page.beside(own[0].field)) if b.submits]
        boxes = [slot.field for slot in own if slot.field.takes_text and slot.field.kind != "multiline"]
        ends = [Action(Operation.CLICK, button) for button in buttons]
        for end in ends or [Action(Operation.PRESS, box, "Enter") for box in boxes[-1:]]:
            yield Move(f"{fill} as needed, then {describe(end, mask)}", [end], own)
        yield Move(f"{fill} without sending anything", [], own)


def _clicks(situation: Situation, mask: Mask) -> Iterator[Move]:
    page, seen = situation.page, set()
    pressable = [c for c in page.controls if not (c.covered or c.disabled) and (not c.is_field or c.popup)]
    appeared = {ref for step in situation.own_steps[-1:] if not step.effect.navigated for ref in step.effect.appeared}
    ranked = likely_controls(pressable, situation.task.text, situation.goal.text)
    for control in sorted(ranked, key=lambda control: control.ref not in appeared):
        same = (control.label, control.href) if control.href.startswith("http") else control.ref
        if same in seen or not (action := reach(control, page)):
            continue
        seen.add(same)
        reveals = f' to reveal "{clip(control.label, 60, mask)}"' if control.hidden else ""
        yield Move(describe(action, mask) + reveals, [action])


def _is_wrong_row(target: Control, situation: Situation) -> bool:
    """A twin of the control stands in a row that the task names better."""
    if not target.row:
        return False
    said = content_keys(situation.task.text)
    own = said & key_set(target.row)
    return any(c.label == target.label and said & key_set(c.row) > own for c in situation.page.controls)


def _is_ruled_out(action: Action, situation: Situation) -> bool:
    """What was seen to do nothing here is not offered again, nor a commitment on a record that was not named."""
    page, target = situation.page, action.target
    for step in reversed(situation.own_steps):
        if step.effect.changed or step.place.url != page.url:
            break
        if str(step.action) == str(action) and step.outcome is Outcome.EXECUTED and not step.is_entry:
            return True
    return bool(target and not target.href and _is_wrong_row(target, situation) and guard.commits(action, page))


def moves_of(situation: Situation, advice: Decision, slots: Sequence[Slot], mask: Mask, most: int) -> list[Move]:
    """Likeliest first, since Jev leans toward the first option."""

    def candidates() -> Iterator[Move]:
        yield from _advised(advice, situation, mask)
        yield from _through_forms(slots, situation, mask)
        if any(step.effect.navigated for step in situation.own_steps):
            yield Move("go back to the previous page", [Action(Operation.BACK)])
        yield from _clicks(situation, mask)
        yield Move("scroll down to load more", [Action(Operation.SCROLL, text="down")])

    moves: list[Move] = []
    for move in candidates():
        if len(moves) == most:
            break
        # Two options for one action would split its probability. A menu's opener stands for each of its items.
        repeats = move.actions and "to reveal" not in move.description and any(m.actions == move.actions for m in moves)
        if not repeats and not any(_is_ruled_out(action, situation) for action in move.actions[-1:]):
            moves.append(move)
    return moves
