"""In-memory tables of text, read from a seed file.

A seed is blocks of lines: `[table]`, the columns, then a row a line, all split by `|`. A column written `name=value`
gives new rows, and seeded rows that stop short, that value. Rows are numbered from 1 in the column `id`.
`{+3}` is the date three days from now.
"""

import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path

Row = dict[str, str]


class NotFoundError(Exception):
    pass


class Table:
    def __init__(self, columns: list[str]) -> None:
        self.defaults = {name: value for name, _, value in (column.partition("=") for column in columns)}
        self._rows: dict[str, Row] = {}
        self._last_id = 0

    def __iter__(self) -> Iterator[Row]:
        return iter(list(self._rows.values()))

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, key: str) -> Row:
        if key not in self._rows:
            raise NotFoundError(key)
        return self._rows[key]

    def where(self, **fields: str) -> list[Row]:
        return [row for row in self if fields.items() <= row.items()]

    def search(self, text: str, *columns: str) -> list[Row]:
        """The rows that hold every word of the text, somewhere in these columns."""
        words = text.casefold().replace('"', "").split()
        return [row for row in self if all(any(word in row[name].casefold() for name in columns) for word in words)]

    def add(self, fields: Mapping[str, str]) -> Row:
        self._last_id += 1
        key = str(self._last_id)
        self._rows[key] = {"id": key, **self.defaults}
        return self.change(key, fields)

    def change(self, key: str, fields: Mapping[str, str]) -> Row:
        row = self.row(key)
        row.update({name: value for name, value in fields.items() if name in self.defaults})
        return row

    def flip(self, key: str, column: str) -> Row:
        return self.change(key, {column: "" if self.row(key)[column] else "yes"})

    def remove(self, key: str) -> Row:
        return self._rows.pop(self.row(key)["id"])


def day(offset: int) -> str:
    return (date.today() + timedelta(days=offset)).isoformat()


def read_seed(path: Path) -> dict[str, Table]:
    text = re.sub(r"\{([+-]\d+)\}", lambda found: day(int(found[1])), path.read_text(encoding="utf-8"))
    tables = {}
    for block in text.strip().split("\n\n"):
        (name,), columns, *rows = ([cell.strip() for cell in line.split("|")] for line in block.splitlines())
        table = tables[name.strip("[]")] = Table(columns)
        for row in rows:
            table.add(dict(zip(table.defaults, row, strict=False)))
    return tables
