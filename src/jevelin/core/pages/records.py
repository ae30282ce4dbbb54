"""The lists of records on a page: a table's rows, or items that repeat."""

import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass

from jevelin.core.language import lexicon
from jevelin.core.language.words import key_set, keys
from jevelin.core.pages.page import CHROME, Control, Line, Page

_LABELLED = re.compile(r"(?:^|[|·•;,] )([^\W\d][^:|·•;,]{0,30}): +([^|·•;]+)")
_ONWARD = key_set("next older more")
_PAGING = _ONWARD | key_set("load show page results go to")
_PART_OF = re.compile(
    r"(?i)\b(?:page|seite|p[aá]gina) (\d+) (?:of|von|de|sur|/) (\d+)|\d ?[-–] ?\d+ (?:of|von|de|sur) (\d+)"
)
_TOTAL = re.compile(r"(?i)(\d{1,3}(?:,\d{3})+|\d+) (?:rows|records|results|items|entries)")
_TITLES = [key_set(title) for title in ("name", "title", "subject", "summary")]
_SUMS = key_set("total subtotal sum")


@dataclass(slots=True)
class Record:
    name: str
    text: str
    facts: dict[str, str]
    """Its values, by their column or label."""


@dataclass(slots=True)
class Listing:
    records: list[Record]
    titles: list[str]
    """Its columns' titles, if it is a table."""
    heading: str


def _is_a_command(label: str) -> bool:
    words = () if re.fullmatch(r"[a-z\d]+([-_.][a-z\d]+)+", label) else lexicon.telling_keys(label)
    return len(words) < 3 and not (lexicon.VERBS - key_set("order book post report review list")).isdisjoint(words[:1])


def _name(lines: list[Line], controls: list[Control], shared: frozenset[str]) -> str:
    links = [c.name for c in controls if c.role == "link" and c.name not in shared]
    cells = [cell for line in lines for cell in line.cells or [line.text] if any(map(str.isalpha, cell))]
    cells = [cell for cell in cells if not (cell in shared and _is_a_command(cell))]
    worded = [name for name in links if any(map(str.isalpha, name))]
    name = next(iter([line.text for line in lines if line.level] + worded + links + cells), "")
    if (start := name.rstrip(".… ")) != name:  # Its whole title may be in a tooltip.
        name = next((hint for c in controls if (hint := c.hint.partition(" | ")[0]).startswith(start)), name)
    for button in (c.name for c in controls if c.role == "button" and c.name and c.name != name):
        name = name.removesuffix(button).strip()
    return name


def _record(page: Page, start: int, length: int, controls: dict[int, list[Control]], shared: frozenset[str]) -> Record:
    lines = page.lines[start : start + length]
    own = [control for at in range(start, start + length) for control in controls.get(at, [])]
    facts = {label: value.strip() for line in lines for label, value in _LABELLED.findall(line.text)}
    if (header := lines[0].header) is not None:
        facts |= zip(page.lines[header].cells, lines[0].cells, strict=False)
    name = _name(lines, own, shared)
    # Where a record's own link is its number, any worded link leads to another record.
    if lines[0].cells[:1] and lines[0].cells[0].isdecimal():
        name = next((text for label, text in facts.items() if text and key_set(label) in _TITLES), name)
    return Record(name, " | ".join(line.text for line in lines), facts)


def _heading(page: Page, first: int) -> str:
    above = page.lines[first - 1] if first else None
    caption = above.text if above and above.term and not above.cells else ""
    return caption or next((line.text for line in page.above(first)), "")


def listings_of(page: Page) -> list[Listing]:
    controls: dict[int, list[Control]] = defaultdict(list)
    for control in page.controls:
        controls[control.line].append(control)
    # A link that several records have, such as a tag or "Edit", names none of them.
    counts = Counter(control.name for control in page.controls if control.row and control.landmark not in CHROME)
    shared = frozenset(name for name, count in counts.items() if count > 1 or _is_a_command(name))
    spans: dict[int | str, list[tuple[int, int]]] = defaultdict(list)
    for at, line in enumerate(page.lines):
        if line.landmark in CHROME:
            continue
        if line.header is not None:
            # A row that spans the table heads a group, and a last one may add the others up.
            is_whole = len(line.cells) == len(page.lines[line.header].cells)
            spans[line.header] += [(at, 1)] if is_whole and not key_set(line.cells[0]) & _SUMS else []
        for owner, length in line.begins:
            spans[owner].append((at, length))
    return [
        Listing(
            [_record(page, start, length, controls, shared) for start, length in items],
            list(page.lines[owner].cells) if isinstance(owner, int) else [],
            _heading(page, owner if isinstance(owner, int) else items[0][0]),
        )
        for owner, items in spans.items()
        if items
    ]


def stated_total(page: Page) -> int:
    """The least number of records that "1-20 of 57" or "Page 1 of 3" implies; 0 if the page does not say."""
    short = (line.text for line in page.lines if len(line.text) < 80 and any(map(str.isdigit, line.text)))
    found = (match for text in short for match in _PART_OF.finditer(text))
    totals = [int(m[3]) if m[3] else sys.maxsize * (int(m[1]) < int(m[2])) for m in found]
    return max([*totals, *(count for count, _ in stated_counts(page))], default=0)


def stated_counts(page: Page) -> list[tuple[int, str]]:
    """The lines that say only how long a list is, as "1,204 rows" does."""
    lines = (line.text for line in page.lines if len(line.text) < 24 and not line.only_controls and not line.begins)
    return [(int(found[1].replace(",", "")), text) for text in lines if (found := _TOTAL.fullmatch(text))]


def next_page(page: Page) -> Control | None:
    ways = [c for c in page.controls if c.usable and c.role in ("link", "button") and not c.submits]
    turning = (way for way in ways if way.expanded is None and not way.popup)
    worded = (way for way in turning if key_set(way.name) & _ONWARD and key_set(way.name) <= _PAGING)
    arrows = (
        way for way in ways if way.role == "link" and (way.name in ("›", ">", "→") or keys(way.name) == ("continu",))
    )
    # Among page numbers, the current one is the first that is not a link.
    numbers = {int(w.name): w for w in ways if w.name.isdecimal() and len(w.name) < 4 and not w.current}
    current = next(number for number in range(1, 1001) if number not in numbers)
    following = numbers.get(current + 1)
    is_cell = following and 0 <= following.line < len(page.lines) and page.lines[following.line].cells
    return next(worded, None) or (None if is_cell else following) or next(arrows, None)
