"""A page as rows of text, one for each line or control, in the order in which they are worth reading."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from jevelin.api.tools.replies import PAGE_BUDGET, Reply, cut, one_line, pour, size
from jevelin.api.tools.session import Session
from jevelin.browser.auth import without_credentials
from jevelin.core.language.words import shorten
from jevelin.core.pages.excerpt import best_first, relevance
from jevelin.core.pages.page import CHROME, Control, Line
from jevelin.core.running.direct import Observation

Entry = Control | Line

WALLS = {
    "human_check": "The page is a human check, which only a person may answer.",
    "refusal": "The site refuses access.",
    "error": "The page is an error page.",
}
_STATES = ("disabled", "required", "readonly", "invalid", "current", "focused", "covered")
_SHOWN_FIELDS = {"ref", "role", "name", "value", "href", "row", "options", "text", "level", "tone", "hidden", *_STATES}
_OPTIONS, _ALL_OPTIONS = 12, 300
_LEAST_MATCH = 0.3
"""Of the best match's score."""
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
            at_line.setdefault(control.line, []).append(control)
    names = {control.name for controls in at_line.values() for control in controls}
    field_names = {control.name for control in seen.controls if control.kind and not control.hidden}
    entries: list[Entry] = []
    for number, line in enumerate(seen.lines):
        controls = at_line.get(number, ())
        is_a_label = line.text in field_names and (line.term or bool(controls))
        if line.level or line.tone or not (is_a_label or (line.only_controls and (controls or line.text in names))):
            entries.append(line)
        entries += controls
    return entries + [control for number in at_line if number >= len(seen.lines) for control in at_line[number]]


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
    """The good matches, best first. A label or a heading brings the line after it, which is often its value."""
    controls, lines = seen.controls, [line for line in seen.lines if line.level or not line.only_controls]
    own = relevance([*(f"{c.name} {c.hint} {c.role} {c.value}" for c in controls), *(one.text for one in lines)], query)
    around = relevance([f"{c.row} {' '.join(c.options)}" for c in controls], query)
    # Of two that match alike, a control in reach or a short line says more.
    scores = [(own[at] + 0.6 * around[at]) * (0.6 if c.hidden else 1.1) for at, c in enumerate(controls)]
    lent = 0.0
    for line, score in zip(lines, own[len(controls) :], strict=True):
        scores.append(max(score / (1 + len(line.text) / 2000), lent))
        lent = 0.99 * scores[-1] if score and (line.term or line.level) else 0.0
    entries: list[Entry] = [*controls, *lines]
    least = _LEAST_MATCH * max(scores, default=0)
    return [entries[at] for at in best_first(scores) if scores[at] > least]


def _rows(entries: Iterable[Entry], seen: Observation, ranked: bool) -> Iterable[str]:
    """One of several controls of the same name is given its row, unless the line before it says as much."""
    names = Counter(name for name, _ in {(c.name, c.href or c.ref) for c in seen.controls if not c.hidden})
    for entry in entries:
        if isinstance(entry, Line):
            yield line_row(entry)
        else:
            stands_alone = entry.line >= len(seen.lines) or seen.lines[entry.line].only_controls
            placed = ranked or (names[entry.name] > 1 and stands_alone)
            yield control_row(entry, placed=placed, options=_ALL_OPTIONS if ranked else _OPTIONS)


def add_outline(reply: Reply, session: Session, seen: Observation, query: str = "", offset: int | None = None) -> Reply:
    """With no `offset`, a long page begins where its address points."""
    entries = _ranked(seen, query) if query else _by_worth(_in_page_order(seen))
    if offset is None:
        anchor = seen.lines[seen.anchor] if 0 <= seen.anchor < len(seen.lines) and not query else None
        jumps = anchor and len(entries) > _LONG_PAGE and entries[0].landmark != "dialog"
        offset = next((at for at, entry in enumerate(entries) if entry is anchor), 0) if jumps else 0
    reply.page.append(title_row(seen.url, seen.title))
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
