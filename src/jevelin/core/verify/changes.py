"""Tasks that make the site keep something. A press is not enough: the site must show that it took."""

from collections.abc import Sequence

from jevelin.core import lexicon, names, pickers, switches
from jevelin.core.actions import Action, Operation
from jevelin.core.effects import awaited_confirmation, refusal, was_declined
from jevelin.core.episode import episode, path_labels, picked, unentered
from jevelin.core.forms import buttons_of, is_code_field, is_search_field
from jevelin.core.goal import Act, Intent, Task
from jevelin.core.guard import commits, forbidden
from jevelin.core.page import CHROME, Page
from jevelin.core.place import asks_to_sign_in, page_labels
from jevelin.core.state import Verdict
from jevelin.core.survey import takes_all
from jevelin.core.terms import Role
from jevelin.core.trail import Step
from jevelin.core.verify.case import Case, Judgement, confirmed, not_met
from jevelin.core.verify.entries import was_kept
from jevelin.core.words import Bag, key_set, keys, segments, shorten

_BY_A_TICK = key_set("complete uncomplete finish reopen check uncheck tick untick")


def changed(case: Case) -> Judgement:
    task, page = case.task, case.page
    if stopped := _stopped_short(case):
        return confirmed(f'stopped before "{stopped}", as the goal says')
    if not (steps := case.own or _shared_press(case)):
        return not_met("nothing has been done")
    last, own = steps[-1], episode(task, steps)
    entries = [step for step in own if step.is_entry]
    does_it = any(lexicon.commands_in(step.label) & task.control_verbs for step in own)
    does_it = does_it or (last.is_press and not pickers.picks(own) and switches.says_the_choice(task, last.label))
    if _is_waypoint(case, last):
        return confirmed(next(iter(page_labels(page)), page.url))
    if last.is_entry and _was_so_already(task, entries) and not case.objection(steps):
        return confirmed(f"{last.action}: it was so already")
    # A one-time code is part of signing in, which is no commitment.
    sends_code = last.is_press and any(s.action.target and is_code_field(s.action.target) for s in entries)
    has_the_verb = not last.is_entry and bool(lexicon.commands_in(last.label) & (task.control_verbs | lexicon.CART))
    if not (last.commits or has_the_verb or sends_code):
        return not_met("nothing has been sent")
    if not does_it and not ((entries or picked(own)) and _form_does_it(case, own)):
        return not_met(f'"{last.label}" is not what the goal asks for')
    if task.closer and task.closer not in lexicon.SAVE | lexicon.PRESS | lexicon.SEND and not _closes(case, own):
        return not_met(f"nothing was pressed to {task.closer}")
    if why := refusal(last) or case.objection(steps):
        return not_met(why)
    if awaited_confirmation(last, page) or was_declined(last):
        return not_met("the site asks for confirmation")
    if proof := _proof(case, own, entries):
        return confirmed(proof)
    return Verdict.UNKNOWN if last.commits else Verdict.NOT_MET, f"the page shows no sign that {last.action} worked"


def _form_does_it(case: Case, own: Sequence[Step]) -> bool:
    """Saving any form makes or edits its record, but only a form that says so books, pays or archives."""
    task = case.task
    if task.closer or task.act in (Act.CREATE, Act.EDIT, Act.SIGN_UP, Act.COLLECT) or task.verb in lexicon.SAVE:
        return True
    signs = [text for step in own for text in (*step.place.labels, step.effect.success, step.action.text)]
    verbs = [term for term in task.terms if term.verb]
    by_a_box = any(switches.shares_root(verb, step.label) for verb in verbs for step in own if step.is_entry)
    completes = task.verb in _BY_A_TICK and all(step.action.operation is Operation.CHECK for step in own)
    return by_a_box or completes or bool(Bag([*signs, *path_labels(case.acted)]).keys & task.control_verbs)


def _closes(case: Case, own: Sequence[Step]) -> bool:
    """A form's plain "Submit" will do for "book the visit", but a tick alone will not."""
    verbs = lexicon.verb_family(case.task.closer) | lexicon.SAVE | lexicon.AFFIRM
    return any(step.is_press and key_set(step.label) & verbs for step in own)


def _sets_something(task: Task) -> bool:
    return bool(task.having(Role.VALUE, Role.CHOICE, Role.ON, Role.OFF))


def _was_so_already(task: Task, entries: Sequence[Step]) -> bool:
    boxes = [step.action for step in entries if step.action.operation is Operation.CHECK]
    unchanged = all(box.target and box.target.checked == box.on for box in boxes)
    return not (task.makes or task.closer) and 0 < len(boxes) == len(entries) and unchanged


def _shared_press(case: Case) -> Sequence[Step]:
    """ "Delete Pride and Prejudice" reads as two tasks, as does "add it and tag it", and one press may meet both."""
    previous = case.goal.tasks[case.index - 1] if case.index else None
    is_a_twin = previous and previous.terms[0] is case.task.terms[0] and not case.task.creates
    return case.acted if is_a_twin or (previous and case.task.amends(previous) and _sets_something(case.task)) else []


def _is_waypoint(case: Case, last: Step) -> bool:
    """With a purchase still to follow, "check out" only asks to enter the checkout."""
    later = case.goal.tasks[case.index + 1 :]
    entered = "checkout" in key_set(last.label) and last.effect.changed and not refusal(last)
    return case.task.verb == "checkout" and entered and any(task.intent is Intent.CHANGE for task in later)


def _stopped_short(case: Case) -> str:
    """The control that the goal forbids, once all that comes before it has been done."""
    if not case.goal.limits or not case.own or (case.next_task and case.next_task.intent is not Intent.ASK):
        return ""
    page, entered = case.page, any(step.is_entry for step in episode(case.task, case.own))
    for button in buttons_of([c for c in page.controls if c.in_reach and c.landmark not in CHROME]):
        press = Action(Operation.CLICK, button)
        words = key_set(button.name)
        finishes = words & (lexicon.BUY | lexicon.AFFIRM) if case.task.buys else entered and not words & lexicon.DELETE
        if finishes and commits(press, page, case.goal, case.index) and forbidden(press, case.goal):
            complete = not unentered(case.values, case.acted, page) and not case.objection(case.own)
            return button.label if complete else ""
    return ""


def _proof(case: Case, own: Sequence[Step], entries: Sequence[Step]) -> str:
    last, page = own[-1], case.page
    effect = last.effect
    deletes = bool(case.task.verbs & lexicon.DELETE) and not entries and not key_set(last.label) & lexicon.UNMARKING
    if deletes and any(_still_offered(step, page) for step in own):
        return ""
    marked = any(line.tone and shorten(line.text) == effect.success for line in page.lines)
    only_browsed = effect.navigated and not effect.requests and not last.commits
    if effect.success and (marked or not only_browsed):
        return effect.success
    if only_browsed or not effect.changed or lexicon.advances(last.label) or asks_to_sign_in(page):
        return ""
    if deletes:
        return _gone(case, own)
    return _entries_shown(last, entries, page) if entries else _state_changed(case, own)


def _still_offered(step: Step, page: Page) -> bool:
    target = step.action.target
    return bool(target and target.row and any(c.identity == target.identity and c.usable for c in page.controls))


def _gone(case: Case, own: Sequence[Step]) -> str:
    if takes_all(case.task):  # "Clear completed" has nothing left to clear.
        last = own[-1]
        is_spent = all(control.label != last.label or not control.usable for control in case.page.controls)
        return (
            f'"{last.effect.removed[0]}" is gone'
            if is_spent and last.effect.removed and not last.effect.navigated
            else ""
        )
    rows = Bag(step.action.target.row for step in own if step.action.target)
    needed = case.task.needed
    subject = (
        [term for term in needed if term.named and term not in case.task.containers]
        or [term for term in needed if term.within(rows)]
        or needed[-1:]
    )

    def names_it(text: str) -> bool:
        return all(term.within(Bag([text])) for term in subject) and not names.near_miss(case.task, subject, [text])

    gone = next((text for step in own for text in step.effect.removed if names_it(text)), "")
    # "Buy oat milk" may stay when "Buy milk" has gone.
    spelled = tuple(key for term in subject for key in term.keys)
    left = (t for t in case.page.texts if Bag([t]).has(spelled) or not Bag([gone]).has(spelled))
    # Having merely left its page is not its removal.
    took = own[-1].effect.requests or not own[-1].effect.navigated
    return f'"{gone}" is gone' if gone and took and not any(map(names_it, left)) else ""


def _entries_shown(last: Step, entries: Sequence[Step], page: Page) -> str:
    if last.action.operation is Operation.UPLOAD:  # A file that is only chosen has gone nowhere.
        return f"{last.action}: {last.effect.requests[-1]}" if last.effect.requests else ""
    if last.is_entry:
        return f"{last.action}: the page kept it" if was_kept(last, page) else ""
    typed = [keys(s.action.text) for s in entries if s.action.operation is Operation.TYPE and keys(s.action.text)]
    texts = typed or [keys(step.action.text) for step in entries if step.action.text]
    holders = [f for f in page.fields if f.in_reach and not is_search_field(f, page)]
    holding = next((f for f in holders if any(Bag([f.value]).has(text) for text in texts)), None)
    # A form that comes back filled is either refused or, after a redirect, loaded from what was stored.
    if any(300 <= request.status < 400 for request in last.effect.requests) and last.effect.navigated:
        boxes = {f.label: f.checked for f in holders if f.is_toggle}
        ticks = [boxes.get(s.label) == s.action.on for s in entries if s.action.operation is Operation.CHECK]
        if holding or (ticks and all(ticks) and not texts):
            return f'the reloaded page holds "{holding.value if holding else entries[0].label}"'
    elif holding and (typed or last.effect.navigated):
        return ""
    fresh = (line.text for line in page.lines if last.effect.navigated or shorten(line.text) in last.effect.added)
    return next((line for line in fresh if any(Bag([line]).has(text) for text in texts)), "")


def _is_the_reverse(label: str, pressed: str) -> bool:
    """ "Unpin" after "Pin", "Reopen" after "Close"."""
    ours, theirs = key_set(pressed) - key_set(label), key_set(label) - key_set(pressed)
    pairs = [(a, b) for a in ours for b in theirs]
    return any(f"un{a}" == b or f"un{b}" == a or any({a, b} <= pair for pair in lexicon.REVERSES) for a, b in pairs)


def _state_changed(case: Case, own: Sequence[Step]) -> str:
    """For a press with nothing entered: publish, approve, follow, add to the cart."""
    last = own[-1]
    page, target, effect = case.page, last.action.target, last.effect
    asks_more = any(
        f.ref in effect.appeared and f.required and not f.filled and f.landmark not in CHROME for f in page.fields
    )
    if target is None or (asks_more and not case.task.fills_cart):
        return ""
    if last.action.reply:
        return next((text for text in effect.added if last.action.reply in text), "")
    if pickers.picks(own)[-1:] == [last]:
        kept = any(Bag([field.value, field.row]).has(keys(last.label)) for field in page.fields)
        return f"{last.action}: the page kept it" if kept else ""
    same_row = (c for c in page.controls if c.role == target.role and _is_the_reverse(c.label, target.label))
    now = page.by_ref.get(target.ref) or next(
        (c for c in same_row if segments(c.row)[:1] == segments(target.row)[:1]), None
    )
    if now and not now.disabled and (now.label, now.current) != (target.label, target.current):
        return f'"{target.label}" now reads "{now.label}"'
    if switches.says_the_choice(case.task, last.label) and effect.requests and target.ref not in page.by_ref:
        chosen = (line.text for line in page.lines if Bag([line.text]).has(keys(last.label)))
        return next(chosen, "")
    if case.task.fills_cart:
        item = [term for term in case.task.needed if term.key not in lexicon.CART]
        shows_item = (t for t in effect.added if item and all(term.within(Bag([t])) for term in item))
        shows_count = (t for t in effect.added if key_set(t) & lexicon.CART and any(c.isdigit() for c in t))
        return next(shows_count, "") or next(shows_item, "")
    done = (
        t
        for t in effect.added
        for word in t.split()
        if key_set(word) & case.task.control_verbs and (word.rstrip(".!").endswith("ed") or f"now {word}" in t)
    )
    if shown := next(done, ""):
        return shown
    left = (
        (effect.requests or (last.commits and effect.navigated))
        and page.url == last.place.url
        and all(c.identity != target.identity for c in page.controls)
    )
    return f'"{target.label}" is no longer offered for "{shorten(target.row, 80)}"' if left and target.row else ""
