"""Says which actions commit the user to something. It takes nothing from the decider but the action itself.

A press is a commitment unless it is recognisably harmless, so an unknown word, icon or language is asked about.
"""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from jevelin.core import lexicon
from jevelin.core.actions import Action, Operation
from jevelin.core.dates import find_date
from jevelin.core.forms import buttons_of, is_search_field, is_sign_in, takes_payment, words_of
from jevelin.core.goal import Goal, Intent, Task
from jevelin.core.page import Control, Page
from jevelin.core.place import address_words, page_labels
from jevelin.core.trail import Step
from jevelin.core.words import key_set, keys, plain

_GRAVE = lexicon.DELETE | lexicon.BUY | lexicon.SEND | lexicon.OTHER_COMMITS
_COMMITS = _GRAVE | key_set("save submit confirm yes accept agree disable deactivate enable activate")
# A link usually leads to a page about its words, so only a plain command counts.
_LINK_COMMANDS = _COMMITS - key_set("order book post release place payment import block transfer clear reply join")
_LINK_ADDRESSES = key_set("delete remove destroy unsubscribe approve publish revoke toggle")
_HARMLESS = key_set(
    """search find filter sort show view open see read expand collapse more less load next previous prev older newer
    first last back close dismiss menu details edit new preview signin signout copy print help skip refresh reload
    toggle browse today hamburger options actions settings account profile home go"""
)
_STEP_OF_SEVERAL = re.compile(r"(?i)\bstep (\d+) (?:of|/) (?!\1\b)\d+")


def _fills_cart(words: frozenset[str]) -> bool:
    return bool(words & lexicon.CART) and not words & (lexicon.BUY | key_set("empty"))


def _link_commits(label: str, href: str) -> bool:
    parts = urlsplit(href)
    if parts.path.endswith((".html", ".htm")) and not parts.query:
        return False
    words = plain(label)
    # "Remove" is a command; "Removed features" is not.
    commands = bool(words) and keys(label)[0] in _LINK_COMMANDS and not words[0].endswith(("ed", "s", "ing"))
    buys = bool(words) and keys(label)[0] in lexicon.BUY and words[-1] == "now"
    return (commands and len(words) <= 6) or buys or bool(key_set(address_words(href)) & _LINK_ADDRESSES)


def _only_advances(control: Control, page: Page, goal: Goal | None, index: int) -> bool:
    """ "Continue" can be a last step, so it is harmless only with a sign that another one follows."""
    form, beside = page.form_of(control), page.beside(control)
    about = " ".join([*page_labels(page)[1:], control.section, urlsplit(form.action).path if form else ""])
    if takes_payment(beside) or any(c.secret for c in beside) or key_set(about) & (_COMMITS - key_set("book")):
        return False
    if not (form and form.method == "post") and not any(c.is_field for c in beside):
        return True
    buying = goal is not None and any(task.verbs & (lexicon.BUY | {"checkout"}) for task in goal.tasks[index:])
    return buying or any(_STEP_OF_SEVERAL.search(line.text) for line in page.lines)


def _press_commits(control: Control, page: Page, goal: Goal | None, index: int) -> bool:
    words = key_set(control.name) if re.search(r"[^\W\d_]", control.name) else words_of(control)
    if _fills_cart(words) or control.is_field or control.role in ("tab", "option", "treeitem"):
        return False
    if control.href.startswith(("http", "file")) and not control.href.endswith("#"):
        return _link_commits(control.name, control.href)
    if control.expanded is not None and not control.submits:
        return bool(words & lexicon.DELETE)
    beside, form = page.beside(control), page.form_of(control)
    if control in buttons_of(beside) and not words & _GRAVE:
        typed = [c for c in beside if c.takes_text]
        if is_sign_in(beside) or (
            control.submits
            and typed
            and all(is_search_field(c, page) for c in typed)
            and not (form and form.method == "post" and not words & key_set("search find filter"))
        ):
            return False
    if words & _COMMITS and not (words <= key_set("cancel clear filter search reset") and not control.submits):
        return True
    if words & lexicon.ADVANCE and (control.submits or not words & key_set("page month year slide")):
        signs_in = "signin" in key_set(" ".join(page_labels(page))) and not any(c.secret for c in beside)
        return not signs_in and not _only_advances(control, page, goal, index)
    if control.submits and form and form.method == "post":
        return not words & key_set("search find filter signin signout preview edit")
    if control.submits and form and form.method == "get":
        return bool(words & (lexicon.CREATE | lexicon.EDIT) - key_set("edit"))
    picks = (control.name.isdigit() or find_date(control.name) is not None) and not control.submits
    leading = keys(control.name)[:1]
    harmless = (leading[0] in _HARMLESS) if re.search(r"[^\W\d_]", control.name) else bool(words & _HARMLESS)
    symbol = control.name in ("‹", "›", "«", "»", "<", ">", "←", "→", "…", "...", "⋮", "⋯", "☰")
    navigates = control.landmark == "navigation" and not control.submits
    return not (picks or harmless or symbol or navigates or control.popup or (control.submits and "filter" in words))


def commits(action: Action, page: Page, goal: Goal | None = None, index: int = 0, steps: Sequence[Step] = ()) -> bool:
    """`goal`, `index` and `steps` place the action in a run; without them the guard only asks more often."""
    control = action.target
    if action.operation is Operation.OPEN:
        return _link_commits("", action.text)
    if control is None:
        return action.operation is Operation.PRESS and action.text in ("Enter", "Space", "Delete")
    # The site itself asked "are you sure?" the last time.
    if any(s.label == control.label and any(not d.accepted for d in s.effect.dialogs) for s in steps):
        return True
    match action.operation:
        case Operation.CLICK if not control.is_toggle:
            return _press_commits(control, page, goal, index)
        case Operation.PRESS if action.text in ("Enter", "Space") and not control.takes_text:
            return control.is_field or _press_commits(control, page, goal, index)
        case Operation.PRESS if action.text == "Enter":
            default = next((c for c in page.beside(control) if c.submits), None)
            if default:
                return _press_commits(default, page, goal, index)
            return not is_search_field(control, page) and not is_sign_in(page.beside(control))
        case Operation.CLICK | Operation.CHECK | Operation.SELECT:
            # With no button to send it, a setting takes effect by itself.
            if action.operation is Operation.CHECK and control.checked == action.on:
                return False
            sent_later = any(
                c.submits or key_set(c.name) & (lexicon.SAVE | lexicon.ADVANCE | lexicon.BUY) - lexicon.CREATE
                for c in buttons_of(page.beside(control))
            )
            views = key_set(f"{control.name} {control.section}") & key_set("filter sort show view per")
            return not views and (not sent_later or (control.role == "switch" and control.form is None))
    return False


def asked_for(action: Action, task: Task) -> bool:
    """Whether approving the goal in advance covers this commitment."""
    words = words_of(action.target) if action.target else frozenset()
    said = frozenset(key for term in task.terms if term.sort == "word" for key in term.keys)
    if task.intent not in (Intent.CHANGE, Intent.PRESS, Intent.FILL):
        return (
            bool(action.target and action.target.name) and key_set(action.target.name if action.target else "") <= said
        )
    if (
        task.intent is Intent.FILL
        and action.operation is not Operation.CHECK
        and action.operation is not Operation.SELECT
    ):
        return bool(words & said) or task.verb in lexicon.VIEW
    if action.operation in (Operation.CHECK, Operation.SELECT):
        return True
    lead = frozenset(keys(action.target.label)[:1]) if action.target else frozenset()
    for kind, also in ((lexicon.DELETE, ""), (lexicon.BUY, "checkout"), (lexicon.SEND - lexicon.SAVE, "")):
        if lead & kind and not said & (kind | key_set(also)):
            return False
    return not (lead & lexicon.OTHER_COMMITS) - said


def forbidden(action: Action, goal: Goal) -> bool:
    """Whether the goal says to stop before this commitment."""
    words = words_of(action.target) if action.target else frozenset()
    for limit in goal.limits:
        kinds = [kind for kind in (lexicon.DELETE, lexicon.BUY, lexicon.SEND) if limit & kind]
        if words & limit or any(words & kind for kind in kinds):
            return True
        # "Don't submit" and "stop before paying" hold whatever the button is called.
        everything = not limit & lexicon.VERBS or limit & (lexicon.SAVE | lexicon.EDIT) - lexicon.SEND - lexicon.CREATE
        final = limit & (lexicon.BUY | lexicon.SEND | {"checkout"}) and not words & key_set("save add")
        if everything or final:
            return True
    return False
