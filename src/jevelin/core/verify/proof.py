"""The site's own sign that a change took: a message, a record that came or went, or a control that changed."""

from collections.abc import Sequence

from jevelin.core.goals import names, switches
from jevelin.core.goals.survey import takes_all
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set, keys, plain, segments, shorten
from jevelin.core.pages.forms import is_search_field
from jevelin.core.pages.page import CHROME, Page
from jevelin.core.pages.place import asks_to_sign_in
from jevelin.core.steps import pickers
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.trail import Outcome, Step
from jevelin.core.verify.case import Case
from jevelin.core.verify.entries import was_kept


def sign_of_it(case: Case, own: Sequence[Step], entries: Sequence[Step]) -> str:
    last, page = own[-1], case.page
    effect = last.effect
    deletes = bool(case.task.verbs & lexicon.DELETE) and not entries and not key_set(last.label) & lexicon.UNMARKING
    if deletes and any(_still_offered(step, page) for step in own):
        return ""
    marked = any(line.tone and shorten(line.text) == effect.success for line in page.lines)
    only_browsed = effect.navigated and not effect.requests and not last.commits
    if effect.success and (marked or not only_browsed):
        return effect.success
    if entries and effect.requests and _was_opened_again(case, last):
        return _entries_stored(entries, page)
    if only_browsed or not effect.changed or lexicon.advances(last.label) or asks_to_sign_in(page):
        return ""
    if deletes:
        return _gone(case, own)
    return _entries_shown(last, entries, page) if entries else _state_changed(case, own)


def _was_opened_again(case: Case, last: Step) -> bool:
    opens = (s for s in case.steps if s.number > last.number and s.action.operation is Operation.OPEN)
    is_afresh = case.page.document != last.place.document and not case.page.from_post
    return is_afresh and any(step.outcome is Outcome.EXECUTED for step in opens)


def _entries_stored(entries: Sequence[Step], page: Page) -> str:
    """A page that is loaded afresh shows only what the site has kept."""
    now = {field.identity: field for field in page.fields}

    def is_held(action: Action) -> bool:
        field = now.get(action.target.identity) if action.target else None
        if field is None or field.secret:
            return False
        return field.checked == action.on if field.is_toggle else plain(field.value) == plain(action.text)

    held = all(is_held(step.action) for step in entries)
    return f'the reloaded page holds "{entries[0].action.text or entries[0].label}"' if held else ""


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
    if (
        effect.requests
        and page.document == last.place.document
        and (case.task.creates or "duplicat" in case.task.control_verbs)
    ):
        about = [term for term in case.task.terms if term.is_place and term.is_content]
        if new := next((t for t in effect.added if about and about[-1].within(Bag([t]))), ""):
            return new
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
