"""What was extracted, and its three written forms. In each of them the page's text stays text."""

import csv
import io
import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from jevelin.reading.cells import inert

Part = Literal["text", "links", "tables", "controls"]
Kind = Part | Literal["records", "lines"]
Row = dict[str, Any]

_TERMINAL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=\d)[.)](?= )")


@dataclass
class Extraction:
    kind: Kind
    items: list[Any] = field(default_factory=list)
    """Dictionaries, or instances of the pydantic model that was given."""
    pages: list[str] = field(default_factory=list)
    """The address of each page that was read."""
    more: bool = False
    """The last of them still offers a next page."""
    notices: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        whole = {"kind": self.kind, "items": self._rows(), "pages": self.pages, "more": self.more}
        return json.dumps(whole | ({"notices": self.notices} if self.notices else {}), indent=2) + "\n"

    def to_csv(self) -> str:
        """Several tables are written one after another, with an empty line between them."""
        text = io.StringIO()
        writer = csv.writer(text)
        for at, grid in enumerate(self._grids()):
            writer.writerows([[]] * bool(at) + [[inert(_as_text(cell)) for cell in row] for row in grid])
        return text.getvalue()

    def to_markdown(self) -> str:
        if self.kind in ("text", "lines"):
            blocks = [f"{'#' * row.get('level', 0)} {_escaped(row['text'])}".lstrip() for row in self._rows()]
        else:
            blocks = [_markdown_table(grid) for grid in self._grids()]
        return "\n\n".join(blocks) + "\n"

    def _rows(self) -> list[Row]:
        return [item if isinstance(item, dict) else item.model_dump(mode="json") for item in self.items]

    def _grids(self) -> list[list[list[Any]]]:
        rows = self._rows()
        if self.kind == "tables":
            return [[table["columns"], *table["rows"]] for table in rows]
        columns = list(dict.fromkeys(name for row in rows for name in row))
        return [[columns, *([row.get(name) for name in columns] for row in rows)]] if rows else []


def _as_text(cell: Any) -> str:
    text = "" if cell is None else cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
    return _TERMINAL_CODES.sub("", text)


def _escaped(cell: Any) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(_as_text(cell).split()))


def _markdown_table(grid: list[list[Any]]) -> str:
    head, *body = [[_escaped(cell) for cell in row] for row in grid]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])
