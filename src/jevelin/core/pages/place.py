"""What a page says it is about, as opposed to all that it mentions."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import dropwhile, takewhile
from urllib.parse import parse_qsl, unquote, urlsplit

from jevelin.core.language.lexicon import telling_keys
from jevelin.core.language.words import Bag, keys, segments, shorten
from jevelin.core.pages.forms import is_search_field, sign_in_form
from jevelin.core.pages.page import CHROME, Control, Page, group_of

RESULTS = "Search results"
_FEW = 6
_HEADINGS = 2
_DIALOG_LINES = 4
_VALUE_LENGTH = 120
_SEARCH_NAMES = re.compile(
    r"(?i)[qsk]|query|.*search.*|term|keywords?|busca|buscar|busqueda|pesquisa|recherche|suche|cerca"
)
_CREDIT = re.compile(r"(?i)\b(powered|driven|built|made) (by|with)\b|©|\bv(ersion)?:? ?\d+\.\d")
_PASSING_NAMES = re.compile(rf"(?i){_SEARCH_NAMES.pattern[4:]}|next|return.*|redirect.*|highlight")


@dataclass(slots=True)
class Place:
    url: str = ""
    document: str = ""
    from_post: bool = False
    labels: list[str] = field(default_factory=list)
    """Its title, its leading headings, the open dialog, and the selected tab."""
    address: str = ""
    """The words of its address."""
    held: list[str] = field(default_factory=list)
    """What the text fields of the form in use hold."""
    form: str = ""
    """That form's name."""
    twins: bool = False
    """Another control has the role and name of the one in use."""


@lru_cache(maxsize=16_384)
def address_words(url: str) -> str:
    parts = urlsplit(url)
    query = [
        value
        for name, value in parse_qsl(parts.query)
        if not _PASSING_NAMES.fullmatch(name.removesuffix("[]")) and not re.search("[=,]", value)
    ]
    return " ".join([unquote(parts.path), *query, unquote(parts.fragment).partition("?")[0]])


def _leading_headings(page: Page) -> list[str]:
    """The first headings of the content. One of several at its level heads a card or a section, not the page."""
    headings = [line for line in page.lines if line.level and line.landmark not in CHROME - {"banner"}]
    # A lesser heading that is a link names another page.
    headings = [line for line in headings if line.level == 1 or not line.only_controls]
    if any(line.landmark == "main" for line in headings):
        headings = [line for line in headings if line.landmark == "main"]
    # Once the content has begun, a heading is a section's.
    if len(headings) > 1 and headings[0].landmark != "banner":
        between = takewhile(
            lambda line: line is not headings[1], dropwhile(lambda line: line is not headings[0], page.lines)
        )
        headings = (
            headings[:1] if sum(not line.only_controls for line in between) > 2 and headings[1].level > 1 else headings
        )
    levels = [line.level for line in headings]
    first_of_all = [line for line in headings[:_HEADINGS] if line.level == 1 or levels.count(line.level) == 1]
    return [line.text for line in first_of_all or headings[:1]]


def _queries(page: Page) -> list[str]:
    """What was searched for, where the address or a search box says so and nothing was opened since."""
    parameters = parse_qsl(urlsplit(page.url).query)
    boxes = [field.value for field in page.fields if field.value and is_search_field(field, page)]
    titled = not Bag([page.title, *_leading_headings(page)]).keys.isdisjoint(("search", "result"))
    sent = [
        value
        for name, value in parameters
        if value in boxes or (_SEARCH_NAMES.fullmatch(name) and (titled or name == "q"))
    ]
    return sent or (boxes if titled else [])


def page_labels(page: Page) -> list[str]:
    labels = [page.title, *_leading_headings(page)]
    labels += [line.text for line in page.lines if line.landmark == "dialog" and not line.only_controls][:_DIALOG_LINES]
    labels += [c.name for c in page.controls if c.current and c.in_reach and c.role in ("tab", "link")]
    if 0 <= page.anchor < len(page.lines):
        labels.append(page.lines[page.anchor].text)
    # A results page repeats the query in its title, and is no more about it for that.
    for query in map(keys, _queries(page)):
        labels = [RESULTS if "search" in keys(label) or Bag([label]).has(query) else label for label in labels]
    return [shorten(label) for label in dict.fromkeys(labels) if label]


def asks_to_sign_in(page: Page) -> bool:
    """Signing in is what the page is for, and not only something that its frame offers."""
    if not sign_in_form(page):
        return False
    bare = sum(c.role == "link" and c.in_reach for c in page.controls) <= _FEW and len(page.lines) <= 2 * _FEW
    # A ticket may well be titled "Login page times out".
    titles = [part for label in page_labels(page) for part in segments(label) if len(telling_keys(part)) < 4]
    return bare or page.status in (401, 403) or "signin" in Bag([*titles, urlsplit(page.url).path]).keys


def makers_of(page: Page) -> list[str]:
    """A goal may call a site by the name of its software, which often only the footer gives."""
    return [line.text for line in page.lines[-12:] if len(line.text) < 120 and _CREDIT.search(line.text)]


def site_words(page: Page) -> Bag:
    """The words that the site itself uses for its places and fields."""
    return Bag(control.name for control in page.controls[:500] if len(control.name) <= 40)


def place_of(page: Page, target: Control | None = None) -> Place:
    held = [
        control.value
        for control in page.fields
        if target and group_of(control) == group_of(target) and control.takes_text and not control.row
        if 0 < len(control.value) <= _VALUE_LENGTH and control.in_reach and not is_search_field(control, page)
    ]
    place = Place(page.url, page.document, page.from_post, page_labels(page), address_words(page.url), held)
    if target:
        place.form = form.name if (form := page.form_of(target)) else ""
        place.twins = sum(c.name == target.name and c.role == target.role and not c.hidden for c in page.controls) > 1
    return place
