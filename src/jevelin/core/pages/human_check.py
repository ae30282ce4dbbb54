"""Whether a page asks its visitor to prove that they are a person."""

import re

from jevelin.core.pages.page import Control, Page

# A challenge is a short instruction. A paragraph that mentions one is not a challenge.
_INSTRUCTION_LENGTH = 160
_CHALLENGE = (
    r"(?i)\b(?:verify(?:ing)?|confirm|prove|show us|make sure)\b.{0,20}\byou(?: are|['’]re) (?:a |an )?"
    r"(?:human|real person|not a (?:ro)?bot)|\bi(?: am|['’]m) (?:not a robot|human)\b"
    r"|\bchecking (?:your browser|if the site connection is secure)|\bhuman verification\b|\bpress (?:&|and) hold\W*$"
    r"|\bunusual traffic from your\b|\b(?:solve|complete|enter|type)\b.{0,30}captcha|\bcomplete the security check\b"
    r"|\b(?:type|enter) the (?:characters|letters|text) (?:you see|shown|in the (?:image|picture))"
    r"|\bselect all (?:images|squares) (?:with|containing)\b|\bare you (?:a )?(?:robot|human)\b"
)
_CHECK_FRAME = re.compile(r"(?i)captcha|turnstile|challenges?[./]")
_CHECK_FIELD = re.compile(r"(?i)(?:re|h)?captcha(?: (?:code|text|answer|response))?\W*")
_LEAD_IN = r"(?i)(?:^|[.!?] )(?:(?:please|to continue,?|you must|we need to|help us|our systems have detected) )*"
_ORDER = re.compile(_LEAD_IN + f"(?:{_CHALLENGE.removeprefix('(?i)')})")


def is_part_of_check(control: Control) -> bool:
    """The box, field or button with which a check is answered."""
    if control.role == "link":
        return False
    if control.is_field and control.frame and _CHECK_FRAME.search(control.frame.partition("?")[0]):
        return True
    return is_an_order(control.name) or bool(control.takes_text and _CHECK_FIELD.fullmatch(control.label))


def is_an_order(text: str) -> bool:
    """ "Please verify you are human" is one; "sites ask you to verify you are human" is only talk of one."""
    return len(text) <= _INSTRUCTION_LENGTH and bool(_ORDER.search(text))


def shows_human_check(page: Page) -> bool:
    fields = [field.label for field in page.fields if field.in_reach]
    texts = [page.title, *fields, *(line.text for line in page.lines if not line.only_controls)]
    texts += [control.name for control in page.controls if control.role == "button" and control.in_reach]
    return any("captcha" in label.lower() for label in fields) or any(
        re.search(_CHALLENGE, text) for text in texts if len(text) <= _INSTRUCTION_LENGTH
    )
