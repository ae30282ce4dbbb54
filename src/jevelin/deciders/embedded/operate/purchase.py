"""A purchase goes through the cart and the checkout, whatever the goal calls it."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from jevelin.core.goals.goal import Act, Task
from jevelin.core.guards.presses import fills_cart
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import CHROME, Control
from jevelin.core.pages.place import address_words, page_labels
from jevelin.core.steps.actions import Lack, Plan
from jevelin.deciders.embedded.binding.form import Binding
from jevelin.deciders.embedded.explore import reach
from jevelin.deciders.embedded.operate import forms, press
from jevelin.deciders.embedded.operate.attempt import Attempt

_NOT_THE_ITEM = lexicon.PURCHASE | lexicon.CART | key_set("payment")
_AFTER_THE_ITEM = lexicon.PREPOSITIONS - {"of"} | {",", "and", ".", "through"}


def _adding(task: Task) -> Task | None:
    """The task of putting the item in the cart, if the goal names one."""
    terms = takewhile(
        lambda term: term.named or term.lower not in _AFTER_THE_ITEM, dropwhile(lambda t: not t.matters, task.terms)
    )
    item = [term for term in terms if not term.inherited and not term.verb] + [t for t in task.terms if t.inherited]
    first = next((at for at, term in enumerate(task.terms) if term.matters), 0)
    is_an_object = not any(term.lower in lexicon.PREPOSITIONS - {"to"} for term in task.terms[:first][-2:])
    names_one = any(term.matters and term.is_place and term.key not in _NOT_THE_ITEM for term in item)
    wanted = names_one and is_an_object and task.verb != "checkout"
    return replace(task, act=Act.COLLECT, terms=item, verb="add", closer="") if wanted else None


def _way_on(attempt: Attempt) -> Control | None:
    page, said = attempt.page, frozenset(key for term in attempt.task.needed for key in term.keys)
    ways = [c for c in page.controls if not (c.is_field or c.disabled or c.covered or fills_cart(c))]
    ways = sorted(
        (c for c in ways if c.href != page.url and not attempt.has_pressed(c)), key=lambda c: (c.hidden, not c.href)
    )
    buttons = [c for c in ways if c.role == "button" and not c.hidden and c.landmark not in CHROME]
    in_checkout = "checkout" in Bag([*page_labels(page), address_words(page.url)]).keys
    choices = [
        [
            button
            for button in buttons
            if in_checkout and button.submits and key_set(button.name) & said - lexicon.VERBS
        ],
        [way for way in ways if "checkout" in key_set(way.name) and not way.hidden and not in_checkout],
        [
            way
            for way in ways
            if key_set(way.name) & key_set("continue next proceed") and (in_checkout or way in buttons)
        ],
        [way for way in ways if words_of(way) & lexicon.CART and not in_checkout],
    ]
    backwards = key_set("shopping browsing empty clear remove")
    return next(
        (
            way
            for group in choices
            for way in group
            if not key_set(way.name) & backwards or (words_of(way) & lexicon.CART and way.href)
        ),
        None,
    )


def next_move(attempt: Attempt, bindings: list[Binding]) -> Plan | Lack | None:
    in_cart = any(
        step.action.target and fills_cart(step.action.target) for step in attempt.situation.steps if step.acted
    )
    if (adding := _adding(attempt.task)) and not in_cart:
        plan = press.named_control(attempt, adding)
        return plan if plan and (target := plan.actions[0].target) and fills_cart(target) else None
    way = _way_on(attempt)
    # A button in the goal's own words ("Ship to this address") spares the form beside it.
    spared = way is not None and way.submits and not lexicon.advances(way.name)
    for binding in [] if spared else bindings:
        if move := forms.pass_through(attempt, binding):
            return move
    action = reach(way, attempt.page) if way else None
    return Plan([action], 0.9) if action else None
