"""What floats over a page, and the click that clears it: consent banners, with the least consent, and pop-overs."""

import re
from collections.abc import Collection

from jevelin.core.language import lexicon
from jevelin.core.pages.forms import words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.steps.actions import Action, Operation

_ASKS_CONSENT = re.compile(
    r"(?i)\b(us(e|es|ing)|stores?|sets?|places?|utili[sz]\w+|usamos|verwend\w+|nutz\w+)\b.{0,50}\bcookies\b"
    r"|\bcookies\b.{0,30}\b(to (improve|help|give|make|personali[sz]e|analy[sz]e)|are used|on this (web)?site)"
    r"|\bcookie (consent|notice|preferences|settings|choices)|\b(accept|allow|reject) (all |our )?cookies"
    r"|\b(value|respect|care about) your privacy|\bprivacy (preferences|choices)|\btracking technolog"
    r"|\b(we and our|our \d+) partners\b"
)
_GOAL_IS_CONSENT = re.compile(
    r"(?i)\b(accept|allow|reject|decline|refuse|manage)( \w+){0,3} cookies|\b(cookie|consent) "
    r"(settings|preferences|banner|notice|choices)"
)
_OPTIONAL = r"( all)?( (optional|non-?essential|additional|analytics|unnecessary))?( cookies)?( (and|&) close)?"
_REJECT = re.compile(
    rf"(?i)(i )?(reject|decline|deny|refuse|disagree|do not (accept|agree|consent)|opt out){_OPTIONAL}"
    r"|no,? thanks?( you)?"
    r"|((use|accept|allow|continue with|keep) )?(only )?(the )?(strictly )?(necessary|essential|required)( cookies)?"
    r"( only)?|continue without (accepting|agreeing|cookies)|(alle )?ablehnen|nur (notwendige|essenzielle)( cookies)?"
    r"|(tout )?refuser|continuer sans accepter|(rechazar|rejeitar|recusar|rifiuta)( t\w+)?|(alles )?weigeren"
)
_MANAGE = re.compile(
    r"(?i)(manage|customi[sz]e)( \w+){0,2}|(cookie |privacy |more |show )?(settings|preferences|options|purposes)"
)
_SAVE = re.compile(
    r"(?i)(save|confirm|apply)( (my |and |& )?(choices?|preferences|settings|selection|close|exit))?"
    r"|(allow|accept) select\w+"
)
_CLOSE = re.compile(
    r"(?i)(close|dismiss)( (this |the )?(dialog|modal|pop-?up|banner|window|message|notice|offer|ad))?|[×✕✖x]"
    r"|no,? thanks?( you)?|not now|(maybe|remind me) later|skip( for now)?|got it|continue to (the )?site"
)
_ACCEPT = re.compile(
    rf"(?i)(yes,? )?(i )?(accept|agree|allow|understand|ok(ay)?){_OPTIONAL}|(alle )?akzeptieren|(tout )?accepter"
    r"|aceptar( t\w+)?"
)
_ASKS_TO_CLOSE = re.compile(r"(?i)\bare you sure|\b(close|dismiss|skip) (your|the|this|my)\b|\bcannot be undone")
_BANNER_LINES, _BANNER_LINKS = 60, 12


def _named(controls: Collection[Control], pattern: re.Pattern[str]) -> Action | None:
    buttons = (c for c in controls if not c.is_field and not c.disabled and not _leads_away(c))
    found = next(
        (button for button in buttons if any(pattern.fullmatch(t.strip(".! ")) for t in (button.name, button.label))),
        None,
    )
    return Action(Operation.CLICK, found) if found else None


def _leads_away(control: Control) -> bool:
    return (
        control.href.startswith("http")
        and "#" not in control.href
        and not re.search("(?i)cookie|consent", control.href)
    )


def _layers(page: Page) -> dict[str, list[Control]]:
    """The controls in reach of each floating part, the last drawn first."""
    layers: dict[str, list[Control]] = {}
    for control in page.controls:
        if control.layer and control.in_reach:
            layers.setdefault(control.layer, []).append(control)
    return dict(reversed(layers.items()))


def _prose_of(layer: str, page: Page) -> list[str]:
    return [line.text for line in page.lines if line.layer == layer and not line.only_controls]


def _is_consent_banner(layer: str, controls: list[Control], page: Page) -> bool:
    if any(control.takes_text and control.role != "searchbox" for control in controls):
        return False
    if any(control.landmark == "main" and control.href for control in controls[_BANNER_LINKS:]):
        return False  # A whole app can float, too.
    prose = _prose_of(layer, page)
    return len(prose) <= _BANNER_LINES and any(map(_ASKS_CONSENT.search, prose))


def least_consent(page: Page, goal: str, tried: Collection[str]) -> Action | None:
    """The next action toward clearing a consent banner. `tried` holds the refs that have been acted on."""
    if _GOAL_IS_CONSENT.search(goal):
        return None
    for layer, controls in _layers(page).items():
        if not _is_consent_banner(layer, controls, page):
            continue
        untried = [control for control in controls if control.ref not in tried]
        ticked = [c for c in untried if c.is_toggle and c.checked and c.role != "radio" and not c.disabled]
        # An account's own privacy settings can be saved too, but they do not offer to accept everything.
        saving = _named(untried, _SAVE) if tried or _named(controls, _ACCEPT) else None
        ways = [
            _named(untried, _REJECT),
            Action(Operation.CHECK, ticked[0], on=False) if ticked and saving else None,
            saving,
            _named(untried, _MANAGE),
            _named(untried, _CLOSE),
        ]
        if way := next(filter(None, ways), None):
            return way
        # Consent is given only where nothing less was ever on offer.
        of_cookies = any("cookie" in text.lower() for text in _prose_of(layer, page))
        if of_cookies and not _named(controls, _REJECT) and not _named(controls, _SAVE):
            return _named(untried, _ACCEPT)
    return None


def _only_closes(control: Control, beside: list[Control]) -> bool:
    """A cross in a row of a list removes that row."""
    has_twin = sum(other.name == control.name for other in beside[:_BANNER_LINES]) > 1
    return not (has_twin or words_of(control) & lexicon.DELETE or (len(control.name) == 1 and "|" in control.row))


def dismissal(page: Page, tried: Collection[str]) -> Action:
    """Closes what covers the page: by its own button, or else with the Escape key."""
    for layer, controls in _layers(page).items():
        untried = [control for control in controls if control.ref not in tried and _only_closes(control, controls)]
        if not any(map(_ASKS_TO_CLOSE.search, _prose_of(layer, page))) and (click := _named(untried, _CLOSE)):
            return click
    return Action(Operation.PRESS, text="Escape")
