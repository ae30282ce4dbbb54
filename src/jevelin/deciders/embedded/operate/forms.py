"""Fills and sends the form that a task is about."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from jevelin.core.evidence.episode import path_labels
from jevelin.core.goals.gestures import chord_in
from jevelin.core.goals.goal import Act, Intent, Task
from jevelin.core.goals.terms import Role
from jevelin.core.guards import guard
from jevelin.core.guards.presses import fills_cart
from jevelin.core.language import lexicon
from jevelin.core.language.dates import as_date
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import buttons_of, is_code_field, is_search_field, is_sign_in, words_of
from jevelin.core.pages.page import CHROME, Control, Page, group_of
from jevelin.core.pages.place import page_labels
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Lack, Operation, Plan
from jevelin.deciders.embedded.binding.entries import Entry
from jevelin.deciders.embedded.binding.form import Binding, bind
from jevelin.deciders.embedded.explore import reach
from jevelin.deciders.embedded.operate import widgets
from jevelin.deciders.embedded.operate.attempt import Attempt

_FORMS = 8
_GUESS = 0.3


async def bindings_of(attempt: Attempt) -> list[Binding]:
    """The page's likeliest forms, the one that takes the most of the task first."""
    task, page = attempt.task, attempt.page
    if beneath := _under_its_list(attempt):
        return [await bind(attempt.situation, beneath, attempt.meaning)]
    firsts = {group_of(field): field for field in reversed(page.fields) if field.usable}
    named = Bag(term.text for term in task.needed).keys
    likely = sorted(firsts.values(), key=lambda field: -len(key_set(field.row) & named))[:_FORMS]
    about_signing_in = task.intent is Intent.FILL and bool(task.vocabulary & key_set("signin password"))
    about_signing_in |= bool(task.vocabulary & key_set("code otp verify")) or any(t.secret_name for t in task.terms)
    forms = [
        controls
        for controls in map(page.beside, likely)
        if about_signing_in or not is_sign_in(controls) or (task.buys and any(c.role == "radio" for c in controls))
    ]
    bindings = [await bind(attempt.situation, _with_folded(controls, page), attempt.meaning) for controls in forms]
    return sorted(
        bindings, key=lambda binding: (not binding.entries, _leaves_the_site(binding, page), -len(binding.entries))
    )


def _under_its_list(attempt: Attempt) -> list[Control]:
    """A field's open list may cover the whole form."""
    opening, page = pickers.opening_step(attempt.acted), attempt.page
    field = page.by_ref.get(opening.action.target.ref) if opening and opening.action.target else None
    if field is None or not field.covered:
        return []
    return [replace(c, covered=False) for c in page.controls if c.covered and group_of(c) == group_of(field)]


def _with_folded(controls: list[Control], page: Page) -> list[Control]:
    """A form goes on behind its tabs and folds."""
    form, shown = controls[0].form, {control.name for control in controls}
    openers = {c.ref for c in page.controls if c.usable}
    folded = [f for f in page.fields if f.hidden and f.form == form and f.opener in openers and f.name not in shown]
    return controls + folded if form is not None else controls


def _leaves_the_site(binding: Binding, page: Page) -> bool:
    """The site's own form comes before one that sends its values elsewhere, whatever the page says of them."""
    field = binding.controls[0]
    form = page.form_of(field)
    goes_to = form.action if form and form.action.startswith("http") else field.frame or page.url
    return urlsplit(goes_to).netloc != urlsplit(page.url).netloc


def sending_button(task: Task, controls: list[Control]) -> Control | None:
    said = frozenset(key for term in task.terms for key in term.keys) | task.control_verbs
    wanted = lexicon.SAVE | lexicon.ADVANCE | task.control_verbs | key_set("search filter")
    unasked = (lexicon.DELETE | lexicon.DISMISS | lexicon.OTHER_COMMITS) - said

    def merit(button: Control) -> float:
        """ "Save" beats "Save and add another"; the goal's own verb beats both."""
        words = set(lexicon.telling_keys(button.label))
        is_named = task.closer in words or (task.closer in lexicon.PRESS and words <= said)
        saves = bool(words & lexicon.SAVE - lexicon.CREATE)
        extra = len(words - said - lexicon.SAVE) + 0.3 * len(words)
        extra += 3 * (saves and not words.isdisjoint(("next", "another")) and not words <= said)
        return 3 * is_named + 2 * bool(words & wanted) + 0.5 * saves + 0.5 * (task.verb in words) - 0.5 * extra

    if any(control.role == "file" for control in controls):
        unasked -= key_set("upload import")
    nouns = frozenset(term.key for term in task.needed if not term.named)
    # "Save draft" is seldom the form's own submit button.
    asked = [c for c in controls if c.role == "button" and key_set(c.name) & nouns and key_set(c.name) & lexicon.SAVE]
    buttons = [button for button in asked or buttons_of(controls) if not key_set(button.label) & unasked]
    return max(
        (button for button in buttons if button.submits or key_set(button.label) & wanted), key=merit, default=None
    )


def _is_entered(attempt: Attempt, entry: Entry) -> bool:
    if entry.needs_picking:
        return widgets.is_picked(entry, attempt.page, attempt.acted)
    action, now = entry.action(), attempt.page.by_ref.get(entry.field.ref)
    # A field that suggests may turn its text into a tag; any other that is empty again has lost it.
    if action.text and now and now.takes_text and not now.filled and not now.popup and now.role != "combobox":
        return False
    same = (step.action for step in attempt.acted if step.action.target and step.action.target.ref == entry.field.ref)
    return any((done.text, done.value, done.on) == (action.text, action.value, action.on) for done in same)


def pending_entries(attempt: Attempt, binding: Binding) -> list[Entry]:
    return [entry for entry in binding.entries if not _is_entered(attempt, entry)]


def fill(attempt: Attempt, entries: Sequence[Entry]) -> Plan | None:
    """Enters as much as can be entered before the page has to be read again."""
    actions: list[Action] = []
    for entry in sorted(entries, key=lambda entry: entry.field.hidden):
        if (field := attempt.page.by_ref.get(entry.field.ref, entry.field)).hidden:
            actions = actions or list(filter(None, [reach(field, attempt.page)]))
            break
        if entry.needs_picking:
            actions = actions or list(filter(None, [widgets.pick(entry, attempt.situation)]))
            break
        actions.append(entry.action())
        may_open_a_calendar = entry.field.kind == "text" and as_date(entry.text)
        if entry.field.popup or entry.field.role in ("combobox", "select", "radio") or may_open_a_calendar:
            break
    return Plan(actions, 0.95) if actions else None


def _lack(fields: Sequence[Control]) -> Lack:
    return Lack([(field.section or field.group) if field.role == "radio" else field.label for field in fields])


def _required(task: Task, binding: Binding, page: Page) -> list[Control]:
    """A new record needs its name, whether or not the form marks it so."""
    texts = [control for control in binding.controls if control.takes_text and control.usable and not control.readonly]
    texts = [control for control in texts if not is_search_field(control, page)]
    typed = any(entry.field.takes_text for entry in binding.entries) or any(control.filled for control in texts[:1])
    nameless = (
        task.creates
        and not (task.verb in lexicon.FILL and binding.entries)
        and not task.fills_cart
        and not typed
        and (len(texts) == 1 or any(key_set(c.name) & lexicon.TITLES or c.kind == "multiline" for c in texts[:1]))
    )
    return binding.lacking or (texts[:1] if nameless else [])


def _can_change(attempt: Attempt, button: Control | None) -> bool:
    """A form that only looks something up cannot be the one that a change is made in."""
    if attempt.task.fills_cart:
        return button is not None and fills_cart(button)
    if button is None or lexicon.advances(button.label) or any(map(is_code_field, attempt.page.beside(button))):
        return True
    return not guard.only_looks(Action(Operation.CLICK, button), attempt.page)


def _speaks_of(attempt: Attempt, binding: Binding) -> bool:
    first = binding.controls[0]
    texts = [line.text for line in attempt.page.lines[max(first.line - 1, 0) : first.line + 1]]
    words = Bag([*texts, *(control.name for control in binding.controls)])
    said = attempt.task.having(Role.KIND, Role.FIELD, Role.ON, Role.OFF, Role.CHOICE)
    subscribes = "subscrib" in words.keys and any(term.key in key_set("newsletter mailing") for term in said)
    return subscribes or any(term.within(words) for term in said) or attempt.task.verb in words.keys - lexicon.SAVE


def _takes_away(entry: Entry) -> bool:
    return (
        not entry.on
        or bool(entry.field.takes_text and entry.field.filled)
        or bool(key_set(f"{entry.field.name} {entry.text}") & lexicon.DELETE)
    )


def _is_for_the_task(attempt: Attempt, binding: Binding, button: Control | None) -> bool:
    task = attempt.task
    signs = [
        *page_labels(attempt.page),
        button.label if button else "",
        *path_labels([step for step in attempt.acted if not step.is_entry])[: 1 + bool(binding.entries)],
    ]
    announced = bool(Bag(signs).keys & task.control_verbs)
    if task.intent is Intent.CHANGE and not _can_change(attempt, button):
        return False
    # A form in the site's frame, such as a newsletter's, is there whatever the page is about.
    first = binding.controls[0]
    if (
        task.intent is Intent.CHANGE
        and (first.landmark == "contentinfo" or (first.landmark == "banner" and "email" in words_of(first)))
        and not _speaks_of(attempt, binding)
    ):
        return False
    if not binding.entries:
        wants_a_form = announced or bool(task.closer) or task.says("fill") or (task.creates and button is None)
        return not task.verbs & lexicon.DELETE and (
            bool(binding.unvalued) or (wants_a_form and bool(_required(task, binding, attempt.page)))
        )
    if task.act is Act.DELETE and not announced and not any(_takes_away(entry) for entry in binding.entries):
        return False
    # With nothing to say what is to be made, a form that a mere guess has led to is not the one.
    way = next((step for step in reversed(attempt.acted) if step.effect.navigated), None)
    is_a_guess = way is not None and way.exploring and way.confidence < _GUESS
    if task.creates and is_a_guess and not task.having(Role.KIND, Role.NAME, Role.FIELD, Role.CHOICE):
        return False
    # It may be the form of a record that exists, which a new one must not overwrite.
    overwrites = any(e.field.takes_text and e.over is None and e.field.value.strip("0.") for e in binding.entries)
    if task.creates and overwrites and not announced:
        return False
    # A form that makes something new cannot change what is there.
    opener = next((step.label for step in reversed(attempt.acted) if step.is_press and step.effect.navigated), "")
    makes_another = bool(key_set(opener) & (lexicon.RESPOND | key_set("new add create"))) and "edit" not in key_set(
        opener
    )
    if (
        task.edits
        and makes_another
        and not key_set(opener) & task.control_verbs
        and not any(e.field.filled for e in binding.entries)
    ):
        return False
    # Text for the end of something needs that thing's editor, not a blank one that would make another.
    blank = any(e.field.kind == "multiline" and not e.field.filled for e in binding.entries)
    if blank and task.says("append", "line", "bottom", "end") and not task.says("address"):
        return False
    any_form_will_do = task.intent is not Intent.CHANGE or task.creates or task.edits or task.verb in lexicon.SAVE
    return (
        any_form_will_do
        or announced
        or bool(task.closer)
        or any(not entry.field.takes_text for entry in binding.entries)
    )


def _is_the_last_form(attempt: Attempt, button: Control | None) -> bool:
    """After it, a given value has nowhere left to go."""
    later = attempt.situation.goal.tasks[attempt.situation.index + 1 :]
    goes_on = button is not None and lexicon.advances(button.label)
    return attempt.task.act is Act.CREATE and not goes_on and all(t.intent in (Intent.ASK, Intent.OPEN) for t in later)


def complete(attempt: Attempt, binding: Binding) -> Plan | Lack | None:
    task, button = attempt.task, sending_button(attempt.task, binding.controls)
    if not _is_for_the_task(attempt, binding, button):
        return None
    pending = pending_entries(attempt, binding)
    foreseen = [entry.action() for entry in binding.entries if entry in pending or entry.needs_picking]
    foreseen += [Action(Operation.CLICK, control) for control in [*binding.unvalued, button] if control]
    typed = [e.field for e in binding.entries if e.field.takes_text]
    keys = [Action(Operation.PRESS, field, chord) for field in typed[-1:] if (chord := chord_in(task))]
    if not attempt.would_do(foreseen + keys):
        attempt.doubts_wording |= bool(button) and not task.buys and not task.fills_cart
        return None
    required = _required(task, binding, attempt.page) if task.intent is Intent.CHANGE else []
    if lacking := required + [field for field in binding.unvalued if field not in required]:
        return _lack(lacking)
    if binding.unplaced and _is_the_last_form(attempt, button):
        attempt.note = f'no field fits the value "{binding.unplaced[0].name}"'
        return None
    if pending:
        return fill(attempt, pending)
    if closing := widgets.closing(attempt.situation):
        return closing
    if task.intent is not Intent.CHANGE and not (task.narrows or task.selects or keys):
        return None
    if keys and typed[-1].ref in attempt.page.by_ref:
        return Plan(keys, 0.95)
    if button and button.disabled:
        attempt.note = f'"{button.label}" is disabled'
        return None
    if button:
        return Plan([Action(Operation.CLICK, button)], 0.95)
    lines = [field.ref for field in typed if field.kind != "multiline" and not field.readonly]
    last = attempt.page.by_ref.get(lines[-1]) if lines else None
    return Plan([Action(Operation.PRESS, last, "Enter")], 0.9) if last else None


def last_step(attempt: Attempt) -> Plan | None:
    """The page after a form's last "Continue" only shows what was entered, whatever its one button says."""
    page, last = attempt.page, attempt.acted[-1] if attempt.acted else None
    if not (last and last.is_press and lexicon.advances(last.label) and any(step.is_entry for step in attempt.acted)):
        return None
    if attempt.task.buys:
        return None
    content = [control for control in page.controls if control.usable and control.landmark not in CHROME]
    buttons = [c for c in content if c.submits and not key_set(c.label) & (lexicon.DISMISS | lexicon.DELETE | {"edit"})]
    if len(buttons) != 1 or any(control.is_field for control in page.beside(buttons[0])):
        return None
    click = Action(Operation.CLICK, buttons[0])
    return Plan([click], 0.9) if attempt.would_do([click]) else None


def pass_through(attempt: Attempt, binding: Binding) -> Plan | Lack | None:
    """One page of several, whose button only leads to the next."""
    button = sending_button(attempt.task, binding.controls)
    if attempt.task.intent is not Intent.CHANGE or not button or not lexicon.advances(button.label):
        return None
    signs = Bag([*page_labels(attempt.page), *(step.label for step in attempt.acted[-2:])])
    related = signs.keys & attempt.task.control_verbs or any(
        t.is_place and t.within(signs) for t in attempt.task.needed
    )
    if not (
        attempt.task.buys
        or related
        or any(entry.value for entry in binding.entries)
        or any(s.is_entry for s in attempt.acted)
    ):
        return None
    # A choice may make required fields needless, so it comes first.
    pending = pending_entries(attempt, binding)
    if choices := [entry for entry in pending if entry.field.role == "radio"]:
        return fill(attempt, choices)
    if binding.lacking:
        return _lack(binding.lacking)
    return fill(attempt, pending) if pending else Plan([Action(Operation.CLICK, button)], 0.9)
