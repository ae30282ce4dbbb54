"""Finds a step's control on a page by what it means, and tells a control that was reworded from a look-alike."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from jevelin.core.flows.model import Target
from jevelin.core.language import lexicon
from jevelin.core.pages.page import Control, Page

# A count in brackets, a price and a required field's star change while the control stays the same.
_PASSING = re.compile(r"\(\d+\)|[$€£¥₹] ?\d[\d.,]*|\d[\d.,]* ?[€£¥₹]|[\s:*…]+$")
_SPELLED_ALIKE = 0.8
_HARMLESS = lexicon.FILLER | lexicon.SAVE | lexicon.ADVANCE


@lru_cache(maxsize=4096)
def _essence(text: str) -> str:
    return " ".join((_PASSING.sub("", text).strip(" :*") or text).casefold().split())


def same(old: str, new: str) -> bool:
    return _essence(old) == _essence(new)


def _words(text: str) -> set[str]:
    return set(lexicon.telling_keys(_PASSING.sub("", text)))


def _in_row(target: Target, control: Control) -> bool:
    cells = control.row.split(" | ")
    return not target.row or all(any(same(wanted, cell) for cell in cells) for wanted in target.row.split(" | "))


def _is_named(target: Target, control: Control) -> bool:
    if control.role != target.role or not same(target.name, control.name):
        return False
    # With no name, the markup's words are all that there is, and any one of them may have been renamed.
    return bool(target.name) or not target.hint or not {*target.hint.split(" | ")}.isdisjoint(control.hint.split(" | "))


def named_like(target: Target, page: Page) -> list[Control]:
    controls = page.pointable if target.role == "text" else page.controls
    return [control for control in controls if not control.hidden and _is_named(target, control)]


def form_for(targets: Sequence[Target], page: Page) -> int | None:
    """The one form that holds more of these controls than any other."""
    held = Counter(form for target in targets for form in {control.form for control in named_like(target, page)})
    ranked = [(form, count) for form, count in held.most_common() if form is not None][:2]
    return ranked[0][0] if ranked and ranked[0][1] > max([1, *(count for _, count in ranked[1:])]) else None


def _form_name(control: Control, page: Page) -> str:
    return form.name if (form := page.form_of(control)) else ""


def candidates(target: Target, page: Page, form: int | None = None) -> list[Control]:
    """Those with the role, name and row, narrowed by their surroundings. More than one means that there is doubt."""
    found = [c for c in named_like(target, page) if _in_row(target, c) and form in (None, c.form)]
    for fits in (
        lambda c: not c.covered,
        lambda c: (c.landmark == "dialog") == (target.landmark == "dialog"),
        lambda c: same(target.section or target.page, c.section),
        lambda c: same(target.group, c.group),
        lambda c: same(target.form, _form_name(c, page)),
        lambda c: c.landmark == target.landmark or (c.landmark, target.landmark) == ("main", ""),
        lambda c: c.name == target.name,
    ):
        found = list(filter(fits, found)) or found
    leads_to_one_place = len({c.href for c in found}) == 1 and found[0].href and not found[0].href.endswith("#")
    sends_one_form = len({(c.form, c.row) for c in found}) == 1 and all(c.submits for c in found)
    return found[:1] if leads_to_one_place or (sends_one_form and found[0].form is not None) else found


def is_in_place(target: Target, control: Control) -> bool:
    """Whether what surrounds it is as it was. A plain link is the same wherever it stands."""
    if control.role == "link" and not control.submits and control.href and not control.href.endswith("#"):
        return True
    was_in_dialog, is_in_dialog = target.landmark == "dialog", control.landmark == "dialog"
    is_a_button = not control.is_field
    return (
        (not target.section or same(target.section, control.section))
        and (control.role == "radio" or same(target.group, control.group))
        and not (is_a_button and was_in_dialog != is_in_dialog)
    )


class Likeness:
    """Judges a change of wording by the goal, which says which words matter."""

    def __init__(self, goal: str) -> None:
        self._goal = _words(goal)

    def _loses_the_point(self, old: str, new: str, elsewhere: str = "") -> bool:
        return bool((_words(old) - _words(f"{new} {elsewhere}")) & self._goal - _HARMLESS - lexicon.VERBS)

    def _means_more(self, old: str, new: str) -> bool:
        return bool(_words(new) - _words(old) - self._goal - _HARMLESS)

    def _passes_for(self, old: str, new: str) -> bool:
        """Much like the old words, and yet about something else: "Invoice 13", "Ada Byron Jr", "Send to all"."""
        if same(old, new) or not (old and new):
            return False
        old_text, new_text = _essence(old), _essence(new)
        alike = _words(old) & _words(new) or SequenceMatcher(None, old_text, new_text).ratio() >= _SPELLED_ALIKE
        widens = {"all", "every", "everyone", "everything"} & {*new_text.split()} - {*old_text.split()}
        return bool(alike) and (bool(widens) or self._means_more(old, new))

    def elsewhere(self, target: Target, control: Control, page: Page) -> str:
        """The heading or the form that shows the control to be about something else, if any does."""
        around = f"{control.section} {control.group} {_form_name(control, page)} {page.title} {control.name}"
        places = [(target.section, control.section), (target.group, control.group), (target.page, control.section)]
        for old, new in places:
            if self._loses_the_point(old, new, around) or (old != target.page and self._passes_for(old, new)):
                return new or page.title
        name = _form_name(control, page)
        return name if name and self._loses_the_point(target.form, name, around) else ""

    def is_its_double(self, target: Target, control: Control) -> bool:
        """The same button in another row, or a link to a record of nearly the same name."""
        if control.role != target.role:
            return False
        if same(target.name, control.name):
            return not _in_row(target, control)
        return not target.row and self._passes_for(target.name, control.name)

    def impostor(self, target: Target, control: Control, page: Page) -> str:
        """What gives the control away as a look-alike of the target, or nothing if it may be the target reworded."""
        # A field's label is free to change, since the value says what belongs in it.
        is_labelled = control.is_field and not control.is_toggle
        if not is_labelled and self._passes_for(target.name, control.name):
            return control.name
        if not _in_row(target, control):
            cells = control.row.split(" | ")
            for wanted in target.row.split(" | "):
                if not any(_words(wanted) <= _words(cell) and not self._means_more(wanted, cell) for cell in cells):
                    return control.row or control.label
        return "" if control.href and not control.submits else self.elsewhere(target, control, page)
