"""Presses the control that does what a task says."""

from dataclasses import replace

from jevelin.core import guard, lexicon
from jevelin.core.actions import Action, Operation, Plan
from jevelin.core.effects import awaited_confirmation
from jevelin.core.forms import is_search_field, words_of
from jevelin.core.goal import Intent, Task
from jevelin.core.page import Control
from jevelin.core.terms import Role
from jevelin.core.words import key_set
from jevelin.deciders.embedded.binding.form import Binding
from jevelin.deciders.embedded.explore import is_a_file, reach
from jevelin.deciders.embedded.features import Query
from jevelin.deciders.embedded.operate.attempt import Attempt
from jevelin.deciders.embedded.operate.gestures import with_reply
from jevelin.deciders.embedded.ranker import Ranked, rank_by_words

_CANDIDATES = 6
_OPENERS = key_set("add create new compose write invite") | lexicon.RESPOND


async def confirmation(attempt: Attempt) -> Action | None:
    """The yes to the site's "are you sure?"."""
    last = attempt.acted[-1] if attempt.acted else None
    was_the_task = last is not None and (last.commits or bool(key_set(last.label) & attempt.task.control_verbs))
    if last and was_the_task and (button := awaited_confirmation(last, attempt.page)):
        click = Action(Operation.CLICK, button)
        return click if await attempt.would_do([click]) else None
    return None


async def _opens_a_form(attempt: Attempt, ranked: Ranked) -> bool:
    """ "Add contact" or "Reply", with no field of its own, can only ask for the details."""
    task, control = attempt.task, ranked.control
    words = lexicon.telling_keys(control.name)
    if not words or words[0] not in _OPENERS or control.role != "button" or control.submits or "|" in control.row:
        return False
    if len(words) < 2 and any(
        c.takes_text and not is_search_field(c, attempt.page) for c in attempt.page.beside(control)
    ):
        return False
    if task.verb in lexicon.RESPOND:
        places = replace(task, terms=[term for term in task.terms if term.role is not Role.VALUE])
        return await attempt.would_do([Action(Operation.CLICK, control)], places)
    return (
        task.makes and lexicon.CART.isdisjoint(words) and (ranked.features.verb_on_subject == 1 or words == ("compos",))
    )


def _candidates(attempt: Attempt, task: Task) -> list[Ranked]:
    controls = [c for c in attempt.page.controls if not c.covered and not c.is_field]
    if task.intent is Intent.CHANGE or task.verb == "signout":
        verbs = task.control_verbs - (lexicon.PRESS if task.closer else frozenset())
        controls = [c for c in controls if (key_set(c.name) or words_of(c)) & verbs]
    ranked = rank_by_words(Query(task, attempt.page), controls)
    plausible = (
        r for r in ranked if not r.features.other_site and (r.features.verb == 1 or r.features.precision >= 0.5)
    )
    return [r for r in plausible if not attempt.has_pressed(r.control)][:_CANDIDATES]


def _is_a_twin(control: Control, other: Control) -> bool:
    return control.name == other.name and control.row != other.row and (not control.href or control.href != other.href)


async def named_control(attempt: Attempt, task: Task | None = None) -> Plan | None:
    """`task` is a part of the attempt's own, where that takes several presses."""
    task, page = task or attempt.task, attempt.page
    candidates = _candidates(attempt, task)
    for at, ranked in enumerate(candidates):
        control = ranked.control
        saves = "download" in task.verbs and is_a_file(control.href)
        click = with_reply(attempt, Action(Operation.CLICK, control, saves=saves))
        if not await attempt.would_do([click], task) and not await _opens_a_form(attempt, ranked):
            continue
        looks = guard.only_looks(click, page)
        if looks and control.href and task.intent is Intent.CHANGE and ranked.features.verb_on_subject < 1:
            continue
        # A bare "Trash" in the site's menu is a place, whatever the task's verb.
        if looks and control.landmark == "navigation" and task.verbs & lexicon.DELETE:
            continue
        if control.submits and Binding(page.beside(control), []).lacking:
            continue
        rivals = [
            r.control
            for r in candidates[at + 1 :]
            if ranked.probability - r.probability < 1e-6 and _is_a_twin(control, r.control)
        ]
        if not looks and rivals and await attempt.would_do([Action(Operation.CLICK, rivals[0])], task):
            attempt.note = f'"{control.row}" and "{rivals[0].row}" fit the goal equally'
            return None
        if control.disabled:
            attempt.note = f'"{control.label}" is disabled'
            return None
        if action := reach(control, page) if control.hidden else click:
            return Plan([action], max(ranked.probability, 0.9))
    return None
