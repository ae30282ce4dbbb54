"""Pages that stand between a run and the site: errors, refusals and human checks."""

import re
from enum import StrEnum

from jevelin.core.language.words import key_set
from jevelin.core.pages.forms import sign_in_form
from jevelin.core.pages.human_check import is_an_order, is_part_of_check, shows_human_check
from jevelin.core.pages.page import CHROME, Control, Page

TOO_MANY_REQUESTS = 429
_REFUSALS = (401, 403, 407, TOO_MANY_REQUESTS, 451)
# A wall says little and offers little. A page that says more is about the wall, and is not one.
_BARE_LINES, _BARE_CONTROLS = 12, 6
_PARAGRAPH = 300
_CODE = r"(?:(?:http )?(?:error )?\d{3}\W*)?"
_ERROR_TITLE = re.compile(
    rf"(?i){_CODE}(?:(?:oops|sorry)\W+)?(?:(?:internal )?server error|application error|bad gateway|gateway time-?out"
    r"|service (?:temporarily )?unavailable|something went wrong|an (?:unexpected )?error (?:has )?occurred)\W*"
)
_REFUSAL_TITLE = re.compile(
    rf"(?i){_CODE}(?:sorry\W+)?(?:access denied|forbidden|too many requests|rate limit exceeded|request blocked"
    r"|you have been blocked)\W*"
)
_HOLDING_TITLE = re.compile(r"(?i)(just a moment|attention required|security check|one more step)\b.{0,20}")


class WallKind(StrEnum):
    REFUSAL = "refusal"
    ERROR = "error"


def _is_bare(page: Page) -> bool:
    lines = sum(line.landmark not in CHROME for line in page.lines[: 20 * _BARE_LINES])
    return (
        lines <= _BARE_LINES and sum(c.in_reach and c.landmark not in CHROME for c in page.controls) <= _BARE_CONTROLS
    )


def _titles(page: Page) -> list[str]:
    return [page.title, *(line.text for line in page.lines[:_BARE_LINES] if line.level == 1)]


def kind_of(page: Page) -> WallKind:
    refuses = page.status in _REFUSALS or any(map(_REFUSAL_TITLE.fullmatch, _titles(page)))
    return WallKind.REFUSAL if refuses else WallKind.ERROR


def _offers_sign_in(page: Page) -> bool:
    links = (control.name for control in page.controls if control.in_reach and control.landmark not in CHROME)
    return bool(sign_in_form(page)) or any("signin" in key_set(name) for name in links)


def is_error_page(page: Page) -> bool:
    """One that may be gone in a moment. A page that is missing, or asks to sign in, is none."""
    if page.status >= 500 or page.status == TOO_MANY_REQUESTS:
        return True
    titled = any(_ERROR_TITLE.fullmatch(title) or _REFUSAL_TITLE.fullmatch(title) for title in _titles(page))
    return (titled or page.status in _REFUSALS) and _is_bare(page) and not _offers_sign_in(page)


def is_check_page(page: Page) -> bool:
    """The check is all that the page is for, as opposed to one field of a form."""
    if page.status < 400 and not _is_bare(page):
        return False
    fields = [f for f in page.fields if f.usable and not is_part_of_check(f) and f.landmark not in CHROME]
    # One plain field may be where the check's answer goes.
    if len(fields) > 1 or any(field.kind != "text" for field in fields):
        return False
    if page.status >= 400 and (_HOLDING_TITLE.fullmatch(page.title) or shows_human_check(page)):
        return True
    is_an_article = any(len(line.text) > _PARAGRAPH for line in page.lines)
    orders = not is_an_article and any(map(is_an_order, [page.title, *(line.text for line in page.lines)]))
    checks = [c for c in page.controls if is_part_of_check(c)]
    if fields:
        return orders and not checks
    return bool(open_checks(page)) or (orders and not any(check.checked for check in checks))


def open_checks(page: Page) -> list[Control]:
    """A check's own box or field, still unanswered."""
    return [c for c in page.controls if c.in_reach and not (c.checked or c.filled) and is_part_of_check(c)]
