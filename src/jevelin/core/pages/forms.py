"""What kind of form a control belongs to."""

from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set
from jevelin.core.pages.page import Control, Page

_SEARCH_WORDS = key_set("search q query find keyword filter lookup")
REPEATS = key_set("confirm confirmation repeat again retype verify")
_PAYMENT = key_set("card cc cvv cvc iban")


def words_of(control: Control) -> frozenset[str]:
    return key_set(f"{control.label if control.name or control.hint else ''} {control.hint}")


def repeats_another(control: Control) -> bool:
    return bool(key_set(control.name) & REPEATS)


def is_search_field(control: Control, page: Page) -> bool:
    if not control.takes_text or control.secret or control.kind == "multiline":
        return False
    form = page.form_of(control)
    # A form that posts may well be about a keyword or a filter.
    signs = key_set("search q") if form and form.method == "post" else _SEARCH_WORDS
    if control.role == "searchbox" or control.landmark == "search" or words_of(control) & signs:
        return True
    return form is not None and form.method != "post" and "search" in key_set(form.name)


def is_code_field(control: Control) -> bool:
    return control.secret and bool(words_of(control) & key_set("code otp")) and not words_of(control) & _PAYMENT


def takes_payment(controls: list[Control]) -> bool:
    return any(control.takes_text and words_of(control) & _PAYMENT for control in controls)


def buttons_of(controls: list[Control]) -> list[Control]:
    """Those that can send a form: its submit buttons or, with none, its other buttons."""
    buttons = [c for c in controls if c.role == "button" and c.expanded is None and not c.popup]
    return [button for button in buttons if button.submits] or buttons


def is_sign_in(controls: list[Control]) -> bool:
    """One secret field, at most two others, and no sign of making an account or of confirming something else."""
    secrets = [c for c in controls if c.secret]
    others = [c for c in controls if c.takes_text and not c.secret]
    if len(secrets) != 1 or words_of(secrets[0]) & (REPEATS | _PAYMENT | {"new"}):
        return False
    actions = frozenset().union(*(key_set(button.name) for button in buttons_of(controls)))
    if "signin" in actions:
        return True
    commits = lexicon.CREATE | lexicon.EDIT | lexicon.DELETE | lexicon.BUY | key_set("save join")
    one_time = bool(words_of(secrets[0]) & key_set("code otp"))
    return not actions & commits and (len(others) == 1 or (one_time and not others))


def sign_in_form(page: Page) -> list[Control]:
    forms = (page.beside(control) for control in page.fields if control.secret and control.usable)
    return next((controls for controls in forms if is_sign_in(controls)), [])
