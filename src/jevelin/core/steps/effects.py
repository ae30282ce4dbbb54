"""Reads what an action did from the pages before and after it."""

import re
from collections.abc import Collection
from functools import reduce
from urllib.parse import urlsplit

from jevelin.core.language import lexicon
from jevelin.core.language.glossary import translated
from jevelin.core.language.words import key_set, keys, plain, senses, shorten
from jevelin.core.pages.page import CHROME, Control, Line, Page, Request
from jevelin.core.steps.trail import Effect, Step

_KEPT_LINES = 60
_KEPT_CONTROLS = 200
_EDGE_LINES = 150
_MESSAGE_LENGTH = 240
_PAST = (
    "saved|added|created|updated|changed|deleted|removed|sent|placed|booked|published|submitted|confirmed|received"
    "|registered|subscribed|cancell?ed|completed?|archived|posted|paid|reserved|approved|recorded|edited"
)
_END = r"([.!]?$|[.!]? (Undo|Dismiss|×)$|[.!] (Undo|View|Dismiss|Edit|Go|Close|×)\b.{0,40}$)"
_SUCCESS = re.compile(
    rf"(?i)\bsuccess|^thank(s| you)\b|\b(has been|have been|was|were|is now|you are( now)?) ({_PAST})\b"
    rf"|\b(added|moved|saved) to (your |the )?\w+{_END}|^(\S+ ){{0,3}}({_PAST})( correctly)?{_END}"
    r"|\b(confirmation|reference|order|booking) (code|number)\b.*\d"
)
_NOT_YET = re.compile(r"(?i)\b(not|no|never|will|would|once|if|until|unless|last)\b|n['’]t\b|\?")
_COMPLAINT = re.compile(
    r"(?i)^(error|sorry|oops|failed)\b|\b(invalid|incorrect|unsuccessful|denied|declined|went wrong|try again|failed"
    rf"|unable to|could ?n[o'’]t|(is|are) (required|wrong)|not (be |been )?(allowed|permitted|valid|available"
    rf"|stored|{_PAST})"
    r"|insufficient|already (exists?|taken|in use|registered)|error occurred|out of stock|wrong (password|user))\b"
)
_ASKS_TO_CONFIRM = re.compile(r"(?i)\b(are you sure|really|confirm|review|cannot be undone|permanently)\b|\?$")


def site_of(url: str) -> str:
    return ".".join((urlsplit(url).hostname or "").split(".")[-2:])


def failed_request(requests: list[Request], page_url: str) -> Request | None:
    """Another site's failure counts only if the page's own site took nothing, since analytics often fail."""
    own = [request for request in requests if site_of(request.url) == site_of(page_url)]
    # A form that has gone through cuts off whatever the page was sending in the background.
    went_through = any(300 <= request.status < 400 for request in own)
    return next((r for r in own or requests if r.failed and (r.status or not went_through)), None)


def was_declined(step: Step) -> bool:
    """The step raised a confirm dialog that got a no, so what it stood for has not happened."""
    return not all(dialog.accepted for dialog in step.effect.dialogs)


def refusal(step: Step) -> str:
    """The complaint or the failed request with which the site met a step."""
    failed = failed_request(step.effect.requests, step.place.url)
    return " ".join(filter(None, [step.effect.complaint, f"({failed})" if failed else ""]))


def _messages(new: list[Line], entered: Collection[str]) -> tuple[str, str]:
    """What the site says went well, and what it complains of."""

    def says(pattern: re.Pattern[str], line: Line) -> bool:
        # Our own text, echoed, is not the site speaking: a note may well be titled "Login failed".
        return bool(pattern.search(translated(reduce(lambda text, ours: text.replace(ours, "it"), entered, line.text))))

    lines = [line for line in new if not (line.only_controls or line.ticking or line.cells[1:] or line.term)]
    # In the depths of a long text, only what is marked as a message is one.
    lines = [line for at, line in enumerate(lines) if line.tone or line.layer or min(at, len(lines) - at) < _EDGE_LINES]
    prose = [line for line in lines if len(line.text) <= _MESSAGE_LENGTH and (line.tone or line.landmark not in CHROME)]
    good = [line for line in lines if line.tone == "success" and not says(_COMPLAINT, line)]
    # A warning before a deletion is styled as an error too.
    bad = [line for line in lines if line.tone == "error" and not says(_ASKS_TO_CONFIRM, line)]
    bad += [line for line in prose if says(_COMPLAINT, line) and (line.tone or not good)]
    claims = [line for line in prose if says(_SUCCESS, line) and line not in bad and line.text not in entered]
    good += [line for line in claims if not says(_NOT_YET, line)]
    complaint = " ".join(list(dict.fromkeys(line.text for line in bad))[:3])
    return shorten(good[0].text) if good else "", shorten(complaint, 400)


def effect_of(before: Page, after: Page, earlier: Effect, entered: Collection[str], seen: Collection[str]) -> Effect:
    """`earlier` is what a previous reading after the same action found; `seen` holds lines of earlier pages."""
    navigated = after.document != before.document or after.url != before.url
    reloaded = after.document != before.document
    new = [line for line in after.lines if line.text not in before.texts or (reloaded and line.tone and after.requests)]
    dialogs = earlier.dialogs + after.dialogs
    alerts = [Line(dialog.message, tone="notice") for dialog in dialogs if dialog.kind == "alert"]
    success, complaint = _messages([line for line in new if line.tone or line.text not in seen] + alerts, entered)
    was_in_reach = {control.ref for control in before.controls if control.in_reach}
    return Effect(
        changed=earlier.changed or reloaded or after.fingerprint != before.fingerprint,
        navigated=navigated,
        tabs=after.tabs - before.tabs,
        shows_prose=any(not line.only_controls and not line.ticking for line in new),
        entered=[shorten(f.value) for f in after.fields if f.value != before.by_ref.get(f.ref, f).value],
        success=success or earlier.success,
        complaint=complaint or earlier.complaint,
        requests=earlier.requests + after.requests,
        dialogs=dialogs,
        downloads=earlier.downloads + after.downloads,
        appeared=[c.ref for c in after.controls if c.in_reach and c.ref not in was_in_reach][:_KEPT_CONTROLS],
        added=[shorten(line.text) for line in new if not line.ticking][:_KEPT_LINES],
        removed=[shorten(line.text) for line in before.lines if line.text not in after.texts][:_KEPT_LINES],
    )


def _is_a_rows(button: Control, page: Page) -> bool:
    """The list that a press leads back to has such buttons too."""
    is_in_a_table = 0 <= button.line < len(page.lines) and page.lines[button.line].header is not None
    has_twins = any(c.name == button.name and c.row != button.row and c.in_reach for c in page.controls)
    return button.row.count("|") > 1 and (is_in_a_table or has_twins or "?" not in button.row + button.section)


def awaited_confirmation(step: Step, page: Page) -> Control | None:
    """The button with which the site asks whether the step's press was really meant."""
    if not step.is_press or any(
        line.tone == "success" and shorten(line.text) == step.effect.success for line in page.lines
    ):
        return None
    pressed = key_set(step.label) & (lexicon.DELETE | lexicon.OTHER_COMMITS | lexicon.SEND | lexicon.BUY)
    echoes = pressed | (lexicon.DELETE if pressed & lexicon.DELETE else frozenset())
    asks = any(_ASKS_TO_CONFIRM.search(translated(text)) for text in step.effect.added)
    for control in filter(None, map(page.by_ref.get, step.effect.appeared)):
        words = keys(control.name)
        if control.role not in ("button", "link") or not words or (words[0] in lexicon.DISMISS - pressed):
            continue
        leads = {words[0], lexicon.command_in(control.name), *senses(plain(control.name)[0])}
        says_yes = not leads.isdisjoint(("yes", "confirm")) and words[0] not in lexicon.SAVE - {"confirm"}
        affirms = says_yes or (control.role == "button" and not leads.isdisjoint(lexicon.AFFIRM))
        leads |= set(words) if control.landmark == "dialog" else set()
        echoed = control.role == "button" and not leads.isdisjoint(echoes) and not _is_a_rows(control, page)
        if (asks and (affirms or echoed)) or (echoed and control.landmark == "dialog"):
            return control
        if says_yes and not step.effect.success:
            return control
    return None
