"""What may follow a commitment: the site's "are you sure?", with what it wants typed first, or a look at the result."""

import re

from jevelin.core.evidence.episode import episode
from jevelin.core.goals.terms import Role
from jevelin.core.guards import guard
from jevelin.core.language.words import key_set
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import Control
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.core.steps.effects import awaited_confirmation, refusal
from jevelin.deciders.embedded.operate.attempt import Attempt
from jevelin.deciders.embedded.sign_in import password_for

_PROMPT_LINES = 4


def _proof(attempt: Attempt, field: Control) -> Action | None:
    """Only the goal's own words are typed, though in the letter case that the site asks for."""
    if field.secret:
        password = password_for(attempt.situation, field)
        return Action(Operation.TYPE, field, value=password.name) if password else None
    if field.is_toggle:
        return Action(Operation.CHECK, field)
    task, lines = attempt.task, attempt.page.lines[max(field.line - _PROMPT_LINES, 0) : field.line + 1]
    prompts = [
        text for text in (field.name, *(line.text for line in reversed(lines))) if key_set(text) & key_set("type enter")
    ]
    spans = [task.spell(phrase) for phrase in task.phrases(Role.NAME) + task.phrases(Role.VERB)]
    for prompt in prompts[:1]:
        for span in spans:
            if found := re.search(rf"(?i)(?:type|enter)\b(?:(?!\bto\b).)*?(?<!\w)({re.escape(span)})(?!\w)", prompt):
                return Action(Operation.TYPE, field, found[1])
    asks_for_the_name = any("nam" in key_set(text) for text in [field.label, *prompts[:1]])
    return Action(Operation.TYPE, field, spans[0]) if asks_for_the_name and task.having(Role.NAME) else None


def look_again(attempt: Attempt) -> Plan | None:
    """A form that was taken without a word is loaded afresh, to see what the site has kept."""
    last, page = attempt.situation.own_steps[-1], attempt.page
    last = attempt.acted[-1] if last.action.operation is Operation.WAIT else last
    entered = {step.label for step in episode(attempt.task, attempt.acted) if step.is_entry}
    is_still_there = bool(entered) and entered <= {field.label for field in page.fields}
    went_through = last.acted and last.effect.requests and not refusal(last)
    again = Action(Operation.OPEN, text=last.place.url)
    if any(step.aside and step.action == again for step in attempt.situation.steps[last.number :]):
        return None
    if page.more_coming or attempt.task.makes or not (is_still_there and went_through) or guard.commits(again, page):
        return None
    return Plan([again], 0.95, aside=True)


def confirmation(attempt: Attempt) -> Plan | None:
    page, presses = attempt.page, [step for step in attempt.acted if not step.is_entry]
    last = presses[-1] if presses else None
    was_the_task = last is not None and (last.commits or bool(key_set(last.label) & attempt.task.control_verbs))
    if not (last and was_the_task and (button := awaited_confirmation(last, page))):
        return None
    if not attempt.would_do([click := Action(Operation.CLICK, button)]):
        return None
    fields = [c for c in page.beside(button) if c.is_field and not (c.filled or c.checked or is_search_field(c, page))]
    wanted = (c for c in fields if c.takes_text or (c.role == "checkbox" and (c.required or button.disabled)))
    proofs = list(filter(None, (_proof(attempt, field) for field in wanted)))
    return Plan(proofs, 0.95) if proofs else None if button.disabled else Plan([click], 0.95)
