"""Says which actions commit the user to something. It takes nothing from the decider but the action itself.

A press is a commitment unless it is recognisably harmless, so an unknown word, icon or language is asked about.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from jevelin.core.goals.gestures import chord_in
from jevelin.core.goals.goal import Goal, Intent, Task
from jevelin.core.goals.terms import Sort
from jevelin.core.guards.presses import Press, address_commits, fills_cart
from jevelin.core.language import lexicon
from jevelin.core.language.keyboard import read_chord
from jevelin.core.language.words import key_set, keys
from jevelin.core.pages.forms import buttons_of, is_search_field, is_sign_in, words_of
from jevelin.core.pages.page import Control, Page, group_of
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.effects import was_declined
from jevelin.core.steps.trail import Step

_VIEWING = key_set("filter sort show view per")
_SENDING = (lexicon.SAVE | lexicon.ADVANCE | lexicon.BUY | key_set("search filter")) - key_set("add create new")
_CLICKS = (Operation.CLICK, Operation.DOUBLE_CLICK)
_MOVES = re.compile(r"(Shift\+)?(Tab|Escape|Arrow\w+|Page\w+|Home|End)")
_EDITS = re.compile(r"(Shift\+)?(.|Space|Backspace|Delete)|(Control|Meta)\+([acvxz]|Home|End|Arrow\w+|Backspace)")
KINDS = (lexicon.DELETE, lexicon.BUY | {"checkout"}, lexicon.SEND - lexicon.SAVE)


def _takes_effect_alone(field: Control, page: Page) -> bool:
    """With no button to send it, a setting is saved as soon as it is touched."""
    if key_set(f"{field.name} {field.section}") & _VIEWING or (field.role == "switch" and field.form is None):
        return not key_set(f"{field.name} {field.section}") & _VIEWING - {"show"}
    # An open list may have put its own form out of reach.
    form = [c for c in page.controls if not c.hidden and group_of(c) == group_of(field) and c.covered <= field.covered]
    form = form or [c for c in page.controls if not c.hidden and group_of(c) == group_of(field)]
    sending = _SENDING | lexicon.SAVE if field.landmark == "dialog" else _SENDING
    return not any(button.submits or key_set(button.name) & sending for button in buttons_of(form))


def _is_a_shortcut(action: Action) -> bool:
    """A page can bind any key to anything. Only those that move about, or edit a field's text, are harmless."""
    chord, control = read_chord(action.text), action.target
    if chord is None or _MOVES.fullmatch(str(chord)):
        return False
    if control and control.takes_text:
        return not (_EDITS.fullmatch(str(chord)) or str(chord) == "Enter")
    return control is None or str(chord) not in ("Enter", "Space")


def _list_offering(option: Control, page: Page, steps: Sequence[Step]) -> Control | None:
    """The field whose drawn list the option is in. Picking it is the same as selecting in a native list."""
    opening = pickers.opening_step(steps)
    is_offered = (option.role == "option" or option.kind == "plain") and option in pickers.options_shown(steps, page)
    return opening.action.target if opening and is_offered else None


def commits(action: Action, page: Page, goal: Goal | None = None, index: int = 0, steps: Sequence[Step] = ()) -> bool:
    """`goal`, `index` and `steps` place the action in a run; without them the guard only asks more often."""
    control, operation = action.target, action.operation
    tasks = goal.tasks[index:] if goal else []
    if operation is Operation.OPEN:
        return address_commits(action.text)
    if operation is Operation.DRAG or (operation is Operation.PRESS and _is_a_shortcut(action)):
        return True
    if control is None:
        return False
    # The site itself asked "are you sure?" the last time.
    if any(step.label == control.label and was_declined(step) for step in steps):
        return True
    if operation is Operation.PRESS and control.takes_text:
        if action.text != "Enter":
            return False
        if default := next((button for button in page.beside(control) if button.submits), None):
            return Press(default, page, tasks).commits()
        return not is_search_field(control, page) and not is_sign_in(page.beside(control))
    if operation is Operation.CHECK and control.checked == action.on:
        return False
    presses = operation in _CLICKS or (operation is Operation.PRESS and action.text in ("Enter", "Space"))
    if operation is Operation.UPLOAD:
        return not any(button.submits for button in page.beside(control))
    if operation in (Operation.CHECK, Operation.SELECT) or (presses and control.is_toggle):
        return _takes_effect_alone(control, page)
    if presses and (field := _list_offering(control, page, steps)):
        return _takes_effect_alone(field, page) or Press(replace(control, role="option"), page, tasks).commits()
    return presses and Press(control, page, tasks).commits()


def only_looks(
    action: Action, page: Page, goal: Goal | None = None, index: int = 0, steps: Sequence[Step] = ()
) -> bool:
    """Whether the action leaves no trace. Filling a cart and signing out need no approval, but they do leave one."""
    control = action.target
    if control and action.operation is Operation.CLICK:
        form = page.form_of(control)
        posts = control.submits and form is not None and form.method == "post"
        if posts or control.is_toggle or fills_cart(control) or "signout" in words_of(control):
            return False
    return not commits(action, page, goal, index, steps)


def asked_for(action: Action, task: Task) -> bool:
    """Whether approving the goal in advance covers this commitment."""
    # What a text field is called says nothing of what sending it does.
    label = action.target.label if action.target and not action.target.takes_text else ""
    said = frozenset(key for term in task.terms for key in term.keys)
    verbs = frozenset(term.key for term in task.terms if term.sort is Sort.WORD) | task.verbs
    sets_a_field = action.operation in (Operation.CHECK, Operation.SELECT, Operation.UPLOAD)
    if action.operation is Operation.PRESS and (action.target is None or chord_in(task) == action.text):
        return chord_in(task) == action.text
    if task.intent is Intent.FILL:
        return sets_a_field or bool(key_set(label) & said) or task.narrows
    if task.intent not in (Intent.CHANGE, Intent.PRESS):
        return bool(label) and key_set(label) <= said
    if sets_a_field or (label and key_set(label) <= said):
        return True
    lead = frozenset(keys(label)[:1])
    of_another_kind = any(lead & kind and not verbs & kind for kind in KINDS) and not lead & task.control_verbs
    return not of_another_kind and not (lead & lexicon.OTHER_COMMITS) - verbs - task.control_verbs


def forbidden(action: Action, goal: Goal) -> bool:
    """Whether the goal says to stop before this commitment."""
    words = words_of(action.target) if action.target else frozenset()
    for limit in goal.limits:
        same_kind = words & limit or any(limit & kind and words & kind for kind in KINDS)
        # "Don't submit" and "stop before paying" hold whatever the button is called.
        any_commitment = not limit & lexicon.VERBS or limit & key_set("save submit confirm finish complete apply")
        changes_nothing = limit & key_set("change edit modify") and not limit - lexicon.VERBS - lexicon.FILLER
        the_last_step = limit & (lexicon.BUY | lexicon.SEND | {"checkout"}) and not words & key_set("save add ship")
        if same_kind or any_commitment or changes_nothing or the_last_step:
            return True
    return False
