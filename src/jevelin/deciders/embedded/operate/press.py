"""Presses the control that does what a task says."""

from dataclasses import replace

from jevelin.core.evidence.episode import episode, route
from jevelin.core.goals.goal import Intent, Task
from jevelin.core.goals.switches import says_the_choice
from jevelin.core.goals.terms import Role
from jevelin.core.guards import guard
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import Control
from jevelin.core.pages.place import site_words
from jevelin.core.steps.actions import Action, Operation, Plan
from jevelin.core.steps.pickers import opening_step
from jevelin.deciders.embedded.binding.form import Binding
from jevelin.deciders.embedded.explore import is_a_file, reach
from jevelin.deciders.embedded.features import Query
from jevelin.deciders.embedded.operate.attempt import Attempt
from jevelin.deciders.embedded.operate.gestures import with_reply
from jevelin.deciders.embedded.ranker import Ranked, rank_by_words

_CANDIDATES = 6
_OPENER_WORDS = 4
_OPENERS = key_set("add create new compose write invite") | lexicon.RESPOND


def _opens_a_form(attempt: Attempt, ranked: Ranked) -> bool:
    """ "Add contact", "Reply" or "Move", with no field of its own, can only ask for the details."""
    task, control, page = attempt.task, ranked.control, attempt.page
    words = lexicon.telling_keys(control.label)
    has_fields = any(c.is_field and not is_search_field(c, page) for c in page.beside(control))
    ends_a_form = has_fields and (control.form is not None or control.landmark == "dialog" or words[:1] == ("updat",))
    if (
        not words
        or (control.submits and (has_fields or not task.makes))
        or task.buys
        or (ends_a_form and (len(words) < 2 or words[0] in lexicon.SAVE - {"add"}))
    ):
        return False
    # "Assign to me" has all its details already.
    if {"me", "myself"} & set(plain(control.label)) or len(words) > _OPENER_WORDS:
        return False
    if any(step.is_entry and not step.searches for step in episode(task, attempt.acted)):
        return False
    is_bare = (
        task.makes and not task.having(Role.KIND) and bool(control.row or control.section) and task.having(Role.CHOICE)
    )
    says_no_more = set(words) <= task.vocabulary | task.control_verbs | _OPENERS or bool(
        is_bare and words[0] in _OPENERS
    )
    has_details = bool(task.having(Role.VALUE, Role.CHOICE)) or task.makes
    is_a_state = any(term.within(Bag([control.label])) for term in task.having(Role.VALUE, Role.CHOICE))
    if (
        says_no_more
        and has_details
        and not is_a_state
        and not task.fills_cart
        and not key_set(words[0]) & lexicon.DELETE
    ):
        # What the form will ask for is left out. A new record's names may be among its options.
        later = (Role.VALUE, Role.CHOICE, Role.FIELD, Role.ON, Role.OFF, Role.TRAIT)
        # A button in each column of a board is for that column.
        columns = [
            t
            for t in task.having(Role.CHOICE)
            if any(
                c.label == control.label and t.within(Bag([c.row.partition(" | ")[0], c.section]))
                for c in page.controls
            )
        ]
        if is_bare and not columns:
            return False
        places = replace(task, terms=[term for term in task.terms if term.role not in later or term in columns])
        if attempt.would_do([Action(Operation.CLICK, control)], places):
            return True
    is_an_opener = words[0] in _OPENERS and control.role == "button" and lexicon.CART.isdisjoint(words)
    is_general = "|" not in control.row and task.verb not in lexicon.RESPOND
    names_its_kind = any(term.within(Bag([control.label])) for term in task.having(Role.KIND)) or len(words) == 1
    rivals = {c.label for c in page.controls if c.role == "button" and c.usable and keys(c.label)[:1] == words[:1]}
    is_the_only = len(rivals) == 1 and not any(term.within(site_words(page)) for term in task.having(Role.KIND))
    fits = names_its_kind or (is_the_only and ranked.features.verb_on_subject >= 0.4)
    return task.makes and is_an_opener and is_general and fits and not control.submits


def _says_only_the_verb(ranked: Ranked) -> bool:
    """ "Add images and other files" is not what any task that adds something means."""
    is_brief = len(lexicon.telling_keys(ranked.control.label)) <= _OPENER_WORDS
    return ranked.features.verb == 1 and (
        is_brief or ranked.features.gain > 0.2 or ranked.features.verb_on_subject > 0.5
    )


def _candidates(attempt: Attempt, task: Task) -> list[Ranked]:
    controls = [c for c in attempt.page.controls if not c.covered and not c.is_field]
    if task.intent is Intent.CHANGE or task.verb == "signout":
        verbs = task.control_verbs - (lexicon.PRESS if task.closer else frozenset())
        appeared = {ref for step in attempt.acted[-1:] if not step.effect.navigated for ref in step.effect.appeared}
        # What a field's own list offers is picked as part of its form.
        offered = [c for c in controls if c.ref in appeared and says_the_choice(task, c.label)]
        offered = [] if opening_step(attempt.acted) else offered
        # The menu under "New" lists kinds of things.
        if task.creates and any(key_set(step.label) & lexicon.NEW for step in attempt.acted[-1:]):
            kinds = {term.key for term in task.terms if term.role is Role.KIND and term.is_content}
            offered += [c for c in controls if c.ref in appeared and key_set(c.label) == kinds]
        controls = [c for c in controls if lexicon.commands_in(c.label) & verbs or c in offered]
    ranked = rank_by_words(Query(task, attempt.page, route=route(attempt.situation.steps)), controls)
    plausible = (
        r
        for r in ranked
        if not r.features.other_site
        and (_says_only_the_verb(r) or r.features.precision >= 0.5 or says_the_choice(task, r.control.label))
    )
    # What is hidden with nothing to reveal it, as in a closed dialog, comes after what can be pressed.
    untried = [r for r in plausible if not attempt.has_pressed(r.control)]
    return sorted(untried, key=lambda r: r.control.hidden and not (r.control.opener or r.control.row))[:_CANDIDATES]


def _is_a_twin(control: Control, other: Control) -> bool:
    return control.name == other.name and control.row != other.row and (not control.href or control.href != other.href)


def named_control(attempt: Attempt, task: Task | None = None) -> Plan | None:
    """`task` is a part of the attempt's own, where that takes several presses."""
    task, page = task or attempt.task, attempt.page
    candidates = _candidates(attempt, task)
    for at, ranked in enumerate(candidates):
        control = ranked.control
        saves = "download" in task.verbs and is_a_file(control.href)
        click = with_reply(attempt, Action(Operation.CLICK, control, saves=saves))
        if not attempt.would_do([click], task) and not _opens_a_form(attempt, ranked):
            continue
        looks = guard.only_looks(click, page)
        is_a_mere_link = looks and control.href and task.intent is Intent.CHANGE
        if is_a_mere_link and ranked.features.verb_on_subject < 1:
            continue
        # A bare "Trash" in the site's menu is a place, whatever the task's verb.
        if looks and control.landmark == "navigation" and task.verbs & lexicon.DELETE:
            continue
        if "selected" in plain(control.label) and not any(field.checked for field in page.fields if field.row):
            continue
        if control.submits and Binding(page.beside(control), []).lacking:
            continue
        rivals = [
            r.control
            for r in candidates[at + 1 :]
            if ranked.probability - r.probability < 1e-6 and _is_a_twin(control, r.control)
        ]
        if not looks and rivals and attempt.would_do([Action(Operation.CLICK, rivals[0])], task):
            attempt.note = f'"{control.row}" and "{rivals[0].row}" fit the goal equally'
            return None
        if control.disabled:
            attempt.note = f'"{control.label}" is disabled'
            return None
        action = reach(control, page) if control.hidden else click
        if action and not (control.hidden and any(step.action == action for step in attempt.acted[-1:])):
            return Plan([action], max(ranked.probability, 0.9))
    return None
