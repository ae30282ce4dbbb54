"""Which direct actions wait for approval.

A goal asks about every press that is not recognisably harmless, because a decider picked it. Here the caller has read
the page and picked the control, so only what is recognisably a commitment is held back.
"""

import re
from dataclasses import replace

from jevelin.core.guards import guard
from jevelin.core.guards.presses import address_commits, names_a_commitment
from jevelin.core.language import lexicon
from jevelin.core.language.keyboard import read_chord
from jevelin.core.language.words import plain
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Page
from jevelin.core.steps.actions import Action, Operation

_SENDING_KEYS = ("Enter", "Delete", "Backspace")


def as_received(action: Action, page: Page) -> Action:
    """A key goes to the control that has the focus, and a line of text is clicked as a button is."""
    target = action.target
    if action.operation is Operation.PRESS and (chord := read_chord(action.text)):
        focused = next((control for control in page.controls if control.focused), None)
        return replace(action, target=target or focused, text=str(chord))
    return replace(action, target=replace(target, role="button")) if target and target.role == "text" else action


def needs_approval(action: Action, page: Page) -> bool:
    action = as_received(action, page)
    control = action.target
    if action.operation is Operation.OPEN or not guard.commits(action, page):
        return False
    if action.operation is Operation.DRAG:
        return bool(action.onto and names_a_commitment(action.onto))
    if action.operation is Operation.PRESS and not (control and action.text in ("Enter", "Space")):
        return action.text.endswith(_SENDING_KEYS) and action.text != "Enter"
    if control is None or action.operation is Operation.UPLOAD:
        return True  # With no button to send it, the file leaves at once.
    if action.operation is Operation.SELECT:
        return names_a_commitment(replace(control, name=action.text))
    if control.takes_text or control.submits or control.role == "switch":
        return True
    if names_a_commitment(control) or address_commits(control.href):
        return True
    if control.is_field or control.role == "text":
        return False
    # Words in a script that the guard cannot read could say anything.
    unreadable = any(re.search(r"[^\W\da-z]", word) for word in plain(control.name))
    filled_in = any(other.takes_text and (other.value or other.filled) for other in page.beside(control))
    return unreadable or (filled_in and bool(words_of(control) & (lexicon.SAVE | lexicon.EDIT | lexicon.ADVANCE)))
