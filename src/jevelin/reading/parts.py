"""A page's links, controls and tables as plain rows."""

from typing import TypeVar

from jevelin.core.pages.page import Page
from jevelin.reading.extraction import Row

T = TypeVar("T")


def links_of(page: Page) -> list[Row]:
    pairs = dict.fromkeys((c.name, c.href) for c in page.controls if c.href and not c.href.startswith("javascript:"))
    return [{"text": text, "url": url} for text, url in pairs]


def controls_of(page: Page) -> list[Row]:
    return [
        {
            "role": control.role,
            "label": control.label,
            "value": control.value,
            "checked": control.checked,
            "row": control.row,
            "url": control.href,
            "usable": control.usable,
        }
        for control in page.controls
    ]


def tables_of(page: Page) -> list[Row]:
    """A table without a header has empty column names. One that only lays out a menu is left out."""
    tables: list[Row] = []
    for at, line in enumerate(page.lines):
        if not line.cells or line.landmark == "navigation":
            continue
        before = page.lines[at - 1] if at else None
        continues = before and before.cells and before.landmark != "navigation" and not (line.term and not before.term)
        if not continues or (line.header is None and not line.term and before and before.header is not None):
            named = before if before and before.term and not before.cells else next(iter(page.above(at)), None)
            tables.append({"title": named.text if named else "", "columns": [], "rows": []})
        if line.term:
            tables[-1]["columns"] = list(line.cells)
        else:
            tables[-1]["rows"].append(list(line.cells))
    for table in tables:
        width = max(map(len, [table["columns"], *table["rows"]]))
        for row in (table["columns"], *table["rows"]):
            row += [""] * (width - len(row))
    return [table for table in tables if table["rows"]]


def join_tables(tables: list[Row], later: list[Row]) -> None:
    """Adds the tables of a following page, each to the one that it continues if there is one."""
    earlier = list(tables)
    for table in later:
        if continued := next((t for t in earlier if t["columns"] == table["columns"]), None):
            earlier.remove(continued)
            continued["rows"] = joined(continued["rows"], table["rows"])
        else:
            tables.append(table)


def joined(items: list[T], later: list[T]) -> list[T]:
    """After "load more" the page still shows what it showed before."""
    return later if later[: len(items)] == items else items + later
