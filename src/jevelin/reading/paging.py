"""Finds the way to a list's next page."""

from jevelin.core.guards import guard
from jevelin.core.guards.scope import host_of
from jevelin.core.language.words import key_set
from jevelin.core.pages.page import Page
from jevelin.core.steps.actions import Action, Operation

_ONWARD = key_set("next older more")
_BESIDE = key_set("go to the page results posts entries items load show")
_ARROWS = ("›", ">", "→", "»")


def next_page(page: Page) -> Action | None:
    """A click that stays on the site and commits nothing."""
    usable = [c for c in page.controls if c.usable and c.role in ("link", "button") and c.href != page.url]
    worded = [c for c in usable if (words := key_set(c.name)) & _ONWARD and words <= _ONWARD | _BESIDE]
    # A bare "More" opens a menu or one article.
    worded = [c for c in worded if key_set(c.name) != key_set("more") and c.expanded is None and not c.popup]
    numbers = [int(c.name) for c in page.controls if c.current and c.name.isdecimal()]
    numbered = [c for c in usable if numbers and c.name == str(numbers[0] + 1)]
    for control in worded + numbered + [c for arrow in _ARROWS for c in usable if c.name == arrow]:
        click = Action(Operation.CLICK, control)
        leaves = control.href.startswith("http") and host_of(control.href) != host_of(page.url)
        if not leaves and not guard.commits(click, page):
            return click
    return None
