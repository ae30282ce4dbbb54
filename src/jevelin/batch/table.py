"""Finds the table in a file: its separator or sheet, its header, and the rows under it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from jevelin.api import UsageError
from jevelin.api.chores import MOST_VALUES, key_of
from jevelin.batch import sources
from jevelin.batch.sources import Line

_SAMPLE_LINES = 60
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_UNREADABLE = {b"\xd0\xcf\x11\xe0": "an old XLS workbook, or one with a password", b"%PDF": "a PDF"}
_FOOTER = re.compile(r"(?i)(grand |sub)?totals?:?|sum:?")
_REMARK = re.compile(r"(?i)# |\* |(note|source|generated|exported|printed)\b.* |\(?\d+ (rows|records)")
Lines = Callable[[], Iterator[Line]]


@dataclass(slots=True)
class Row:
    line: int
    """Where it begins in the file."""
    cells: dict[str, str]
    fault: str = ""


@dataclass
class Table:
    columns: list[str]
    rows: Iterator[Row]


@dataclass
class _Header:
    line: Line
    known: int
    """How many of its names were expected."""
    fitting: int
    """How many of the lines under it have several cells, and no more than it has."""


def _width(line: Line) -> int:
    return sum(map(bool, line.cells))


def _header_in(lines: Iterable[Line], expected: Collection[str]) -> _Header | None:
    """The line with the most expected names. With none, the first that is not a title or a note above the table."""
    sample = list(islice((line for line in lines if line.cells), _SAMPLE_LINES))
    sample = [line for line in sample if not re.fullmatch(r"(?i)sep=.?", line.cells[0])]
    if not sample:
        return None

    def known(line: Line) -> int:
        return len({key_of(cell) for cell in line.cells if cell} & {*expected})

    best = max(sample, key=known)
    if not known(best):
        widest, wide = max(map(_width, sample)), {line.number for line in sample if _width(line) > 1}
        leads = (line for line in sample if _width(line) * 2 > widest and {line.number, line.number + 1} <= wide)
        best = min(next(leads, sample[-1]), max(sample, key=_width), key=lambda line: line.number)
    below = [line for line in sample if line.number > best.number]
    return _Header(best, known(best), sum(1 < len(line.cells) <= len(best.cells) for line in below))


def _best(
    found: dict[str, _Header | None], merit: Callable[[_Header], tuple[int, ...]], path: Path
) -> dict[str, _Header]:
    headers = {name: header for name, header in found.items() if header}
    if not headers:
        raise UsageError(f"{path} is empty.", "Give it a header, and a row for each run.")
    top = max(map(merit, headers.values()))
    return {name: header for name, header in headers.items() if merit(header) == top}


def _separated(path: Path, encoding: str | None, expected: Collection[str]) -> tuple[Lines, _Header]:
    lines = partial(sources.separated_lines, path, encoding)
    found = {mark: _header_in(lines(mark, strict=False), expected) for mark in sources.SEPARATORS}
    best = _best(found, lambda header: (header.known, header.fitting, len(header.line.cells) > 1), path)
    (separator, header), *rivals = best.items()
    if rivals and len(header.line.cells) > 1:
        message = f"{path} can be split at {' or at '.join(map(repr, best))}."
        raise UsageError(message, "Put its cells in quotes, or save it as XLSX.")
    return partial(lines, separator), header


def _sheet(path: Path, wanted: str | None, expected: Collection[str]) -> tuple[Lines, _Header]:
    names = sources.sheet_names(path)
    if wanted and wanted not in names:
        raise UsageError(f'{path} has no sheet "{wanted}".', f"Its sheets are: {', '.join(names)}.")
    found = {name: _header_in(sources.sheet_lines(path, name), expected) for name in ([wanted] if wanted else names)}
    (name, header), *rivals = (best := _best(found, lambda one: (one.known, one.fitting > 0), path)).items()
    if rivals:
        raise UsageError(f"{path} has a table on each of the sheets {', '.join(best)}.", "Name one with --sheet.")
    if merged := sources.merged_down(path, name, header.line.number):
        raise UsageError(f"The cells {merged} are merged across rows.", "Unmerge them, and fill in each row.")
    return partial(sources.sheet_lines, path, name), header


def _check_names(names: list[str], line: int, known: int) -> None:
    keys = [key_of(name) for name in names if name]
    if len(keys) > MOST_VALUES:
        message = f"Line {line} has {len(keys):,} columns, and the limit is {MOST_VALUES:,}."
        raise UsageError(message, "Leave out those that the goal does not need.")
    if doubled := [key for key in keys if keys.count(key) > 1]:
        raise UsageError(f'Two columns in line {line} are both named "{doubled[0]}".', "Rename or remove one.")
    if not known and (data := [name for name in names if re.search(r"://|\w@\w|^[\d.,/ -]+$", name)]):
        message = f'Line {line} does not look like a header: it holds "{data[0]}".'
        raise UsageError(message, "Put a line of column names above the rows.")


def _rows(lines: Lines, header: _Header) -> Iterator[Row]:
    names, previous = header.line.cells, header.line.number
    for line in lines():
        if line.number <= header.line.number or not line.cells or line.cells == names:
            continue
        unnamed = [at for at, cell in enumerate(line.cells) if cell and not (at < len(names) and names[at])]
        cells = {name: cell for name, cell in zip(names, line.cells + [""] * len(names), strict=False) if name}
        fault, first = line.fault, next(filter(None, line.cells))
        if unnamed and unnamed[-1] < len(names) and not (unnamed == [0] and first.isdecimal()):
            raise UsageError(f"Column {unnamed[-1] + 1} has no name, and line {line.number} fills it.", "Name it.")
        if unnamed and unnamed[-1] >= len(names):
            if previous == header.line.number and not header.known:
                message = f"Line {line.number} has more cells than line {previous}, so either may be the header."
                raise UsageError(message, "Remove the title, or name every column.")
            fault = f"The row has {len(line.cells)} cells, and the header {len(names)}. A separator may need quotes."
        elif _FOOTER.fullmatch(first) or (_width(line) == 1 < len(cells) and _is_a_note(line, previous, cells)):
            fault = "The line looks like a note or a total, not a row."
        yield Row(line.number, cells, fault)
        previous = line.number


def _is_a_note(line: Line, previous: int, cells: dict[str, str]) -> bool:
    """Of a line with one cell filled."""
    if any(text and key_of(name) in ("goal", "url") for name, text in cells.items()):
        return False
    return bool(line.cells[0]) and (line.number > previous + 1 or bool(_REMARK.match(line.cells[0])))


def _json_table(path: Path, encoding: str | None) -> Table:
    columns: dict[str, str] = {}
    for number, cells, fault in sources.json_lines(path, encoding):
        if fault and not columns and number == 1 and path.suffix == ".json":
            break
        _check_names(list(cells), number, known=True)
        columns |= {key_of(name): name for name in cells if key_of(name) not in columns}
    if not columns:
        raise UsageError(f"No line of {path} is a JSON object.", "Write one whole object on each line.")
    blank = dict.fromkeys(columns.values(), "")
    rows = (
        Row(number, blank | {columns[key_of(name)]: text for name, text in cells.items()}, fault)
        for number, cells, fault in sources.json_lines(path, encoding)
        if fault or any(cells.values())
    )
    return Table(list(blank), rows)


def read_table(path: Path, expected: Collection[str], encoding: str | None = None, sheet: str | None = None) -> Table:
    """The rows come one at a time. Reading them may still find a fault of the whole file."""
    try:
        with path.open("rb") as file:
            start = file.read(4)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.", "Check the path.") from None
    if kind := _UNREADABLE.get(start):
        raise UsageError(f"{path} is {kind}.", "Save it as XLSX without a password, or as CSV.")
    if path.suffix.lower() in _JSON_SUFFIXES or start.removeprefix(b"\xef\xbb\xbf").startswith(b'{"'):
        return _json_table(path, encoding)
    is_a_workbook = start == b"PK\x03\x04"
    lines, header = _sheet(path, sheet, expected) if is_a_workbook else _separated(path, encoding, expected)
    _check_names(header.line.cells, header.line.number, header.known)
    return Table([name for name in header.line.cells if name], _rows(lines, header))
