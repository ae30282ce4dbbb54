"""Gives the input that a task names, and the inputs that only a file or a prompt calls for."""

from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.goals.gestures import gesture_of, is_named, menu_name, speaks_of_a_board, surplus
from jevelin.core.goals.goal import Task
from jevelin.core.goals.terms import Role, Sort, Term
from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.ports import Situation
from jevelin.core.steps.actions import Action, Operation
from jevelin.deciders.embedded.operate.attempt import Attempt

_UPLOADS = key_set("upload attach import")
_CHOOSES = _UPLOADS | key_set("browse choose select add change pick")
_FILES = _UPLOADS | key_set("browse file document photo picture image attachment avatar")


def _thing(terms: Sequence[Term], task: Task, page: Page) -> Control | None:
    """The one control or line that the terms name most exactly."""
    found = [c for c in [*page.controls, *page.pointable] if c.in_reach and is_named(c, terms, task)]
    found.sort(key=lambda control: surplus(control, terms))
    rivals = [c for c in found[1:] if (c.label, c.role) == (found[0].label, found[0].role) and c.row != found[0].row]
    return found[0] if found and not rivals else None


def named_gesture(attempt: Attempt) -> Action | None:
    task, page = attempt.task, attempt.page
    gesture = gesture_of(task)
    if gesture is None or any(step.action.operation is gesture.operation for step in attempt.acted):
        return None
    if gesture.operation in (Operation.PRESS, Operation.SCROLL, Operation.SEEK, Operation.BACK):
        return Action(gesture.operation, text=gesture.text)
    target, onto = _thing(gesture.on, task, page), _thing(gesture.onto, task, page) if gesture.onto else None
    if target is None or (gesture.onto and onto is None):
        return None
    looks_movable = speaks_of_a_board(task) or (target.kind == "plain" and onto is not None and not onto.href)
    return Action(gesture.operation, target, onto=onto) if looks_movable or not gesture.optional else None


def hover_menu(situation: Situation) -> Action | None:
    """A menu under a plain caption or a link opens by the pointer alone. One under a button is left to exploring."""
    name, page = menu_name(situation.task), situation.page
    caption = _thing(name, situation.task, page) if name and not situation.own_steps else None
    hovers = caption and (
        caption.role == "text" or (caption.href and any(c.opener == caption.ref for c in page.controls))
    )
    return Action(Operation.HOVER, caption) if hovers else None


def upload_by_chooser(attempt: Attempt) -> Action | None:
    """Where a page has no file input, the button that asks for a file."""
    situation, page = attempt.situation, attempt.page
    spent = {step.action.value for step in situation.steps if step.acted}
    value = next((value for value in situation.values if value.file and value.name not in spent), None)
    if value is None or not attempt.task.vocabulary & _UPLOADS or any(f.role == "file" for f in page.fields):
        return None
    tried = {step.label for step in situation.own_steps}
    buttons = [c for c in page.controls if c.usable and c.role == "button" and not c.submits and c.label not in tried]
    button = next((c for c in buttons if words_of(c) & _CHOOSES and words_of(c) & _FILES), None)
    return Action(Operation.UPLOAD, button, value.file, value.name) if button else None


def _reply_in(attempt: Attempt) -> str:
    task = attempt.task
    values = next(iter(task.phrases(Role.VALUE, Role.CHOICE)), [])
    values = values or [term for term in task.terms if term.sort is Sort.QUOTE][-1:]
    given = [value.text for value in attempt.situation.values if not value.secret]
    return task.spell(values) if values else given[0] if len(given) == 1 else ""


def with_reply(attempt: Attempt, click: Action) -> Action:
    """A button that is to change something, and has no field for it, may ask in a prompt."""
    button, page = click.target, attempt.page
    if button is None or button.role != "button" or button.submits:
        return click
    asked = any(d.kind == "prompt" for step in attempt.acted if step.label == button.label for d in step.effect.dialogs)
    edits = attempt.task.edits and key_set(button.name) & attempt.task.control_verbs & lexicon.EDIT
    retitles = attempt.task.having(Role.VALUE) and key_set(button.name) & key_set("rename edit change set")
    may_ask = edits and retitles and not any(control.takes_text for control in page.beside(button))
    return replace(click, reply=_reply_in(attempt)) if asked or may_ask or attempt.task.says("prompt") else click
