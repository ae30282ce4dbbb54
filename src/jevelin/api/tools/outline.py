"""A page as rows of text, one for each line or control, in the order in which they are worth reading."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from jevelin.api.tools.replies import PAGE_BUDGET, Reply, cut, one_line, pour, size
from jevelin.api.tools.session import Session
from jevelin.browser.auth import without_credentials
from jevelin.core.direct import Observation
from jevelin.core.excerpt import best_first, relevance
from jevelin.core.page import CHROME, Control, Line
from jevelin.core.words import shorten

Entry = Control | Line

WALLS = {
    "human_check": "The page is a human check, which only a person may answer.",
    "refusal": "The site refuses access.",
    "error": "The page is an error page.",
}
_STATES = ("disabled", "required", "readonly", "invalid", "current", "focused", "covered")
_SHOWN_FIELDS = {"ref", "role", "name", "value", "href", "row", "options", "text", "level", "tone", "hidden", *_STATES}
_OPTIONS = 12
# Of a long page's menus, only so many rows come before its content.
_FRAME_ROWS = 25
_LONG_PAGE = 150


def quoted(text: str, limit: int = 120) -> str:
    return json.dumps(shorten(one_line(text), limit), ensure_ascii=False)


def control_row(control: Control, *, placed: bool = False, options: int = _OPTIONS) -> str:
    """`placed` says where it is, for a row that is shown away from its surroundings."""
    parts = [f"[{control.ref}]", "password" if control.secret else control.role, quoted(control.name or control.hint)]
    if control.takes_text and control.kind not in ("text", "search", "password"):
        parts.append(f"({control.kind})")
    if control.secret or (control.value and control.checked is None):
        parts.append(("filled" if control.filled else "empty") if control.secret else f"= {quoted(control.value, 200)}")
    if control.checked is not None:
        parts.append("checked" if control.checked else "unchecked")
    if control.expanded is not None:
        parts.append("expanded" if control.expanded else "collapsed")
    parts += [state for state in _STATES if getattr(control, state)]
    if control.options:
        rest = len(control.options) - options
        parts.append("options: " + ", ".join(quoted(option, 40) for option in control.options[:options]))
        parts += [f"and {rest} more (observe with its name as the query)"] * (rest > 0)
    if control.hidden:
        parts.append(f"hidden, opened by [{control.opener}]" if control.opener else "hidden")
    if placed and control.row:
        parts.append(f"in {quoted(control.row, 80)}")
    if control.href.startswith("http") and not control.name:
        parts.append(f"to {shorten(control.href, 100)}")
    return " ".join(parts)


def line_row(line: Line) -> str:
    """The page's own text can never begin as a control's row does."""
    lead = "#" * line.level + " " * bool(line.level) + (f"({line.tone}) " if line.tone else "")
    text = one_line(line.text)
    return lead + ("\\" if text.startswith("[") else "") + text + (f" ({line.ref})" if line.ref else "")


def title_row(url: str, title: str) -> str:
    return cut(f"Page {quoted(title)} at {without_credentials(url)}", 700)


def as_data(entry: Entry) -> dict[str, Any]:
    fields = msgspec.to_builtins(entry)
    shown = {name: value for name, value in fields.items() if value and name in _SHOWN_FIELDS}
    return shown | {name: fields[name] for name in ("checked", "expanded") if fields.get(name) is not None}


def _in_page_order(seen: Observation) -> list[Entry]:
    """A line that only repeats its controls' names is left to them."""
    at_line: dict[int, list[Control]] = {}
    for control in seen.controls:
        if not control.hidden:
            at_line.setdefault(min(control.line, len(seen.lines)), []).append(control)
    entries: list[Entry] = []
    for number, line in enumerate(seen.lines):
        controls = at_line.get(number, ())
        repeats = line.only_controls or (len(controls) == 1 and controls[0].name == line.text)
        if line.level or not (controls and repeats):
            entries.append(line)
        entries += controls
    return [*entries, *at_line.get(len(seen.lines), ())]


def _by_worth(entries: Sequence[Entry]) -> list[Entry]:
    """An open dialog comes first. On a long page, so do the site's messages, and most of its menus come last."""
    first, body, last = list[Entry](), list[Entry](), list[Entry]()
    is_long, frame_rows = len(entries) > _LONG_PAGE, 0
    for entry in entries:
        if entry.landmark == "dialog" or (is_long and isinstance(entry, Line) and entry.tone in ("error", "success")):
            first.append(entry)
        elif is_long and entry.landmark in CHROME and not (isinstance(entry, Control) and entry.is_field):
            frame_rows += 1
            (body if frame_rows <= _FRAME_ROWS else last).append(entry)
        else:
            body.append(entry)
    return first + body + last


def _ranked(seen: Observation, query: str) -> list[Entry]:
    entries: list[Entry] = [*seen.controls, *(line for line in seen.lines if line.level or not line.only_controls)]
    own = relevance(
        [e.text if isinstance(e, Line) else f"{e.name} {e.hint} {e.role} {e.value}" for e in entries], query
    )
    around = relevance([f"{c.row} {' '.join(c.options)}" for c in seen.controls], query) + [0.0] * len(entries)
    scores = [
        # Of two that match alike, a control or a short line says more.
        (mine + 0.6 * near) * (1 / (1 + len(e.text) / 2000) if isinstance(e, Line) else 0.9 if e.hidden else 1.1)
        for e, mine, near in zip(entries, own, around, strict=False)
    ]
    return [entries[at] for at in best_first(scores) if scores[at] > 0]


def _rows(entries: Iterable[Entry], seen: Observation, ranked: bool) -> Iterable[str]:
    names = Counter(control.name for control in seen.controls)
    for entry in entries:
        if isinstance(entry, Line):
            yield line_row(entry)
        else:
            placed = ranked or (names[entry.name] > 1 and entry.role != "link")
            yield control_row(entry, placed=placed, options=300 if ranked else _OPTIONS)


def add_outline(reply: Reply, session: Session, seen: Observation, query: str = "", offset: int | None = None) -> Reply:
    """With no `offset`, a long page begins where its address points."""
    entries = _ranked(seen, query) if query else _by_worth(_in_page_order(seen))
    if offset is None:
        anchor = seen.lines[seen.anchor] if 0 <= seen.anchor < len(seen.lines) and not query else None
        jumps = anchor and len(entries) > _LONG_PAGE and entries[0].landmark != "dialog"
        offset = next((at for at, entry in enumerate(entries) if entry is anchor), 0) if jumps else 0
    reply.page.insert(0, title_row(seen.url, seen.title))
    rows = pour(_rows(entries[offset:], seen, bool(query)), PAGE_BUDGET - size(reply.page))
    reply.page += rows
    end, shown = offset + len(rows), entries[offset : offset + len(rows)]
    reply.head += [f"The site answered with HTTP {seen.status}."] * (seen.status >= 400)
    reply.head += [WALLS[seen.wall]] if seen.wall else []
    if not rows:
        lack = "Nothing on the page matches the query." if query else "The page shows no text and no controls."
        reply.head.append(f"There are only {len(entries)} rows." if entries else lack)
    elif offset or end < len(entries):
        more = f"Read on with {session.spell('observe', query=shorten(query, 100), offset=end)}. " * (
            end < len(entries)
        )
        reply.head.append(f"Rows {offset + 1} to {end} of {len(entries)}. {more}A query finds anything on the page.")
    if len(rows) == 1 and rows[0].endswith("…"):
        reply.head.append("The row is cut short; extract gives text in full.")
    if not query and (hidden := sum(bool(control.opener) for control in seen.controls)):
        reply.head.append(f"{hidden} controls in closed menus are left out; a query finds them.")
    reply.head += ["The page is so large that only part of it was read."] * seen.truncated
    reply.data |= {"url": without_credentials(seen.url), "title": seen.title, "http_status": seen.status}
    reply.data |= {"controls": [as_data(entry) for entry in shown if isinstance(entry, Control)]}
    reply.data |= {"lines": [as_data(entry) for entry in shown if isinstance(entry, Line)]}
    reply.data |= {"next_offset": end if end < len(entries) else None} | ({"wall": seen.wall} if seen.wall else {})
    return reply
