"""Signing in, because the goal says so or because the site asks."""

from jevelin.core.goals.goal import Act, Intent
from jevelin.core.goals.subjects import account_in
from jevelin.core.goals.terms import Sort
from jevelin.core.language import lexicon
from jevelin.core.language.words import Bag, key_set
from jevelin.core.pages.forms import buttons_of, sign_in_form, words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.pages.place import page_labels
from jevelin.core.ports import Situation
from jevelin.core.secrecy.values import ACCOUNT_WORDS, Value, account_name, spaced
from jevelin.core.steps.actions import Action, Lack, Operation, Plan
from jevelin.deciders.embedded.explore import reach

_PASSWORD = key_set("password passwd pass pw pwd passphrase passcode pin")


def password_for(situation: Situation, field: Control | None) -> Value | None:
    secrets = [value for value in situation.values if value.secret]
    asked = words_of(field) if field else _PASSWORD
    if asked & key_set("code otp token") and not asked & _PASSWORD:
        return next(
            (value for value in secrets if key_set(spaced(value.name)) & key_set("code otp totp 2fa token")), None
        )
    # A password written in another part of the goal is for that part.
    elsewhere = {
        t.secret_name
        for task in situation.goal.tasks
        if task.intent is not Intent.SIGN_IN and task.verb in lexicon.CREATE | lexicon.EDIT
        for t in task.terms
        if t.sort is Sort.SECRET
    }
    current = [
        v
        for v in secrets
        if not key_set(spaced(v.name)) & key_set("new card code") and (v.name not in elsewhere or "old" in v.name)
    ]
    return min(current, key=lambda value: not key_set(spaced(value.name)) & (_PASSWORD | asked), default=None)


def has_credentials(situation: Situation) -> bool:
    """A password was given, has not been used, and is not meant for a new account."""
    password, task = password_for(situation, None), situation.task
    registers = task.act is Act.SIGN_UP or any(
        term.key in lexicon.kin("signup") or (term.key == "account" and task.verb in lexicon.CREATE)
        for term in task.terms
    )
    return (
        bool(password)
        and not registers
        and not any(s.acted and s.action.target and s.action.target.secret for s in situation.steps)
    )


def way_in(page: Page, guess: bool = False) -> Plan | None:
    """The link or button that leads to the sign-in form."""
    doors = [
        c for c in page.controls if not c.is_field and key_set(c.name) - key_set("or signup register") == {"signin"}
    ]
    # A shop's door often says only "My account".
    if not doors and guess and not any("signout" in key_set(control.name) for control in page.controls):
        doors = [c for c in page.controls if c.href != page.url and lexicon.telling_keys(c.label) == ("account",)]
    doors = [door for door in doors if not (door.submits and any(c.takes_text for c in page.beside(door)))]
    action = next(filter(None, (reach(door, page) for door in sorted(doors, key=lambda door: door.hidden))), None)
    return Plan([action], 0.9) if action else None


def _first_of_two_steps(page: Page) -> list[Control]:
    """A sign-in that asks for the account alone, or for the password alone."""
    signs_in = "signin" in Bag([*page_labels(page), page.url]).keys
    for field in page.fields if signs_in else []:
        if field.usable and field.takes_text and (field.secret or words_of(field) & ACCOUNT_WORDS):
            controls = page.beside(field)
            if sum(control.takes_text for control in controls) == 1:
                return controls
    return []


def fill_in(situation: Situation) -> Plan | Lack | None:
    page = situation.page
    if not (controls := sign_in_form(page) or _first_of_two_steps(page)):
        return None
    signing = next((task for task in situation.goal.tasks if task.intent is Intent.SIGN_IN), situation.task)
    given = account_name(situation.values)
    actions, lacking = [], []
    for field in (control for control in controls if control.takes_text and control.usable and not control.readonly):
        if field.secret:
            if password := password_for(situation, field):
                actions.append(Action(Operation.TYPE, field, value=password.name))
            elif not field.filled:  # A password manager may have filled it.
                lacking.append("verification code" if words_of(field) & key_set("code otp") else "password")
            continue
        labelled = next(
            (v for v in situation.values if not v.secret and key_set(spaced(v.name)) == key_set(field.name)), given
        )
        if account := labelled.text if labelled else account_in(signing, situation.values):
            actions.append(Action(Operation.TYPE, field, account, labelled.name if labelled else ""))
        elif not field.filled:
            lacking.append("username" if len(actions + lacking) == 0 else field.label)
    if lacking:
        return Lack(lacking)
    last = next((control for control in reversed(controls) if control.takes_text and control.usable), None)
    if last is None or not (actions or (last.secret and last.filled and situation.task.intent is Intent.SIGN_IN)):
        return None
    buttons = [
        button
        for button in buttons_of(controls)
        if not key_set(button.name) & (lexicon.DISMISS | key_set("show forgot google"))
    ]
    button = min(buttons, key=lambda button: "signin" not in key_set(button.name), default=None)
    return Plan(
        [*actions, Action(Operation.CLICK, button) if button else Action(Operation.PRESS, last, "Enter")],
        0.98,
    )
