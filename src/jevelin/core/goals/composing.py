"""Finds where a goal asks for words that nobody gave: text to compose, or an answer in prose.

The deciders and the verifier get the goal without its instructions to the writer. To them "write a short note
thanking Ada" is "write a note", and the note is a value like any other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, plain, stem
from jevelin.core.pages.forms import is_search_field, words_of
from jevelin.core.pages.page import Control, Page
from jevelin.core.pages.place import page_labels
from jevelin.core.secrecy.values import Value, spaced

_KINDS = (
    "message|note|comment|review|reply|response|summary|description|bio|biography|poem|haiku|letter|paragraph"
    "|greeting|apology|introduction|caption|tagline|slogan|story|joke|explanation|feedback|email|post|sentence"
)
_CUES = frozenset(f"{_KINDS}|summarize|summarise|explain|describe".split("|"))
# A site keeps these in a place of their own, so not just any box will do.
_HAVE_THEIR_PLACE = ("review", "comment", "description", "bio", "biography", "caption")
_MANNERS = (
    r"short|brief|long|polite|friendly|kind|nice|warm|funny|witty|formal|casual|professional|positive|negative"
    r"|enthusiastic|glowing|honest|helpful|catchy|creative|suitable|thank[- ]you|\w+-(?:word|sentence|line|paragraph)"
)
_NEXT_CLAUSE = r"(?:,? (?:and then|and|then|but)|,) (?:send|submit|post|save|publish|click|press|report|tell|stop|do)\b"
_TEXT_TO_COMPOSE = (
    rf"(?i)\b(?P<verb>write|compose|draft|make up|come up with|leave|post|send|add|enter|type|with)"
    rf"(?P<lead>(?: (?!an? |some )[\w']+){{0,2}}? (?:an?|some) )(?P<manner>(?:(?:{_MANNERS}),? (?:and )?)*)"
    rf"(?P<kind>{_KINDS})\b(?P<rest>.*?)(?={_NEXT_CLAUSE}|,? then |[.;!?](?:\s|$)|$)"
)
_TOPIC = (
    r"(?i),? \b(?:about|in your own words|(?:thank|explain|ask|apologi[sz]|describ|summari[sz]|prais|invit|declin"
    r"|congratulat|complain|tell|request|introduc|welcom|recommend)ing)\b"
    r".*?(?= (?:in|into) the [\w ]{1,30}(?:field|box|form)\b|$)"
)
_SPELLED_OUT = r"(?i)[\"“«`:]|(?<!\w)['‘]|\b(?:saying|says|reading|reads|called|named|titled|text|body)\b"
_ABOUT_THE_TEXT = r"(?i)\W*$|,? (?:to|for|in|into|on|about|of|as|with|from|that|under|\w+ing)\b"
_ONLY_LOOKS = r"(?i)$|(?:please )?(?:open|go|visit|find|search|look|read)\b"
_PROSE_ANSWER = (
    r"(?i)(?:^|(?<=[.;]) |,? (?:and then|and|then) |, )(?:please )?"
    r"(?:(?:summari[sz]e|give me an? (?:\w+ )?summary of)|(?P<explains>explain|describe))\b"
    r"(?P<subject>(?:[^.;\"“]|\.\w)*)\.?$"
)
_HOW_TO_WRITE = r"(?i)\b(?:for me|briefly|in (?:\w+ ){1,3}(?:words|sentences?|lines?|paragraphs?))\b"
_THIS_PAGE = r"(?i)(?:it|them|its .*|(?:this|that|what|why|how|whether) ?.*|the (?:page|article|results?))?"


@dataclass(slots=True)
class Composing:
    goal: str
    """What is left for the deciders; empty if the goal only asks for prose about the open page."""
    kinds: list[str] = field(default_factory=list)
    """The texts to compose, each by its noun, which also names its value."""
    prose: bool = False


def read_composing(goal: str) -> Composing:
    found = Composing(goal)
    # Most goals ask for neither, and are spared compiling the patterns.
    if _CUES.isdisjoint(plain(goal)):
        return found

    def plainly(text: re.Match[str]) -> str:
        topic = re.search(_TOPIC, text["rest"])
        composes = text["verb"].lower() in ("write", "compose", "draft", "make up", "come up with")
        quoted = len(re.findall(r'["“”]', goal[: text.start()])) % 2
        # In "write a comment Great job" the text itself follows.
        dictated = re.search(_SPELLED_OUT, text["rest"]) or not re.match(_ABOUT_THE_TEXT, text["rest"])
        if quoted or dictated or not (composes or text["manner"] or topic):
            return text[0]
        found.kinds.append(text["kind"].lower())
        verb = "write" if composes else text["verb"]
        return f"{verb}{text['lead']}{text['kind']}{re.sub(_TOPIC, '', text['rest'])}"

    found.goal = re.sub(_TEXT_TO_COMPOSE, plainly, goal)
    asked = re.search(_PROSE_ANSWER, found.goal)
    # "Report the fault and describe it" fills a field.
    if asked and (not asked["explains"] or re.match(_ONLY_LOOKS, found.goal[: asked.start()])):
        subject, before = re.sub(_HOW_TO_WRITE, "", asked["subject"]).strip(" ,?"), found.goal[: asked.start()]
        here = re.fullmatch(_THIS_PAGE, subject) or (before and asked["explains"])
        found.goal, found.prose = before if here else f"{before}{before and ', then '}open {subject}", True
    return found


def field_for(kind: str, page: Page, values: Sequence[Value]) -> Control | None:
    """The field that a text of this kind belongs in: one named after it, or else a box for long text."""
    kin = lexicon.kin(stem(kind))
    fields = [f for f in page.fields if f.usable and f.takes_text and not (f.secret or f.readonly)]
    fields = [f for f in fields if f.kind != "email" and not is_search_field(f, page)]
    if named := [f for f in fields if words_of(f) & kin and kind != "email"]:
        return min(named, key=lambda f: f.kind != "multiline")
    for box in (f for f in fields if f.kind == "multiline" and (not f.filled or given_for(kind, f, values))):
        around = " ".join([*page_labels(page), box.section, *(control.name for control in page.beside(box))])
        if kind not in _HAVE_THEIR_PLACE or key_set(around) & kin:
            return box
    return None


def given_for(kind: str, box: Control, values: Sequence[Value]) -> Value | None:
    names = (lexicon.kin(stem(kind)), key_set(box.label))
    return next((v for v in values if (own := key_set(spaced(v.name))) and any(own <= name for name in names)), None)
