"""The cells of a CSV, TSV, XLSX or JSON Lines file, as text, one line after another."""

import codecs
import contextlib
import csv
import datetime
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from jevelin.api import UsageError

# The tab is first, so that in a file of one column any other mark is part of a cell.
SEPARATORS = "\t,;|"
_CELL_LIMIT = 1_000_000
LINE_LIMIT = 10_000_000
WORKBOOK_BYTES = 2_000_000_000
_SHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!)|#{5,}")
_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+1\d")


@dataclass(slots=True)
class Line:
    number: int
    cells: list[str]
    fault: str = ""


def _tidied(number: int, cells: list[str]) -> Line:
    # ="007" is how a CSV keeps a spreadsheet from dropping the zeros.
    cells = [re.sub(r'(?s)^="([^"]*)"$', r"\1", cell.strip().strip("\ufeff\u200b\x1a")) for cell in cells]
    cells = [re.sub(r"\r\n?", "\n", cell) for cell in cells]
    cells *= any(re.search(r"[^\W_]", cell) for cell in cells)  # A rule of dashes is as good as blank.
    while cells and not cells[-1]:
        cells.pop()
    faults = [f"A cell holds the spreadsheet's error {cell}." for cell in cells if _SHEET_ERROR.fullmatch(cell)]
    faults += [f"A spreadsheet has rounded a long number to {cell}." for cell in cells if _ROUNDED.fullmatch(cell)]
    return Line(number, cells, next(iter(faults), ""))


def _bounded_lines(file: IO[str], path: Path) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(LINE_LIMIT + 1), ""), 1):
        if len(line) > LINE_LIMIT:
            message = f"Line {number} of {path} is over the limit of {LINE_LIMIT:,} characters."
            raise UsageError(message, "Put each row on a line of its own.")
        yield line


@contextlib.contextmanager
def _text(path: Path, encoding: str | None) -> Iterator[Iterator[str]]:
    with path.open("rb") as file:
        marked = "utf-16" if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
    try:
        with path.open(encoding=encoding or marked, newline="") as file:
            yield _bounded_lines(file, path)
    except UnicodeError:
        # Any guess could put another letter into a thousand forms.
        advice = "Save it as CSV UTF-8, or name its encoding, as in --encoding windows-1252."
        raise UsageError(f"{path} is not {encoding or 'UTF-8'} text.", advice) from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise UsageError(f'There is no encoding "{encoding}".', "Give one such as windows-1252.") from None


def separated_lines(path: Path, encoding: str | None, separator: str, strict: bool = True) -> Iterator[Line]:
    csv.field_size_limit(_CELL_LIMIT)
    with _text(path, encoding) as file:
        reader, number = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict), 1
        try:
            for cells in reader:
                if any("\0" in cell for cell in cells):
                    raise UsageError(f"{path} is not a text file.", "Save it as CSV UTF-8, or as XLSX.")
                yield _tidied(number, cells)
                number = reader.line_num + 1
        except csv.Error as error:
            advice = "Put each cell that holds a quotation mark in quotes, and double the mark."
            raise UsageError(f"{path} cannot be read from line {number} on: {error}.", advice) from None


def json_lines(path: Path, encoding: str | None) -> Iterator[tuple[int, dict[str, str], str]]:
    """Each line's number, its cells by name, and its fault. A number stays as it is written."""
    with _text(path, encoding) as file:
        for number, line in enumerate(file, 1):
            if not (line := line.strip().strip("\ufeff\x1a")):
                continue
            try:
                yield number, _flat(json.loads(line, parse_int=str, parse_float=str, object_pairs_hook=_object)), ""
            except (ValueError, RecursionError) as error:
                yield number, {}, f"The line is not one JSON object of values: {getattr(error, 'msg', error)}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := {name.strip(): part for name, part in pairs}) < len(pairs):
        raise ValueError("a name stands twice")
    return found


def _flat(record: object) -> dict[str, str]:
    if not isinstance(record, dict):
        raise ValueError("it has no braces around it")
    if isinstance(record.get("values"), dict):
        record |= record.pop("values")
    if nested := [name for name, part in record.items() if not isinstance(part, str | bool | None)]:
        raise ValueError(f'"{nested[0]}" is not text, a number, true, false or null')
    return {name: _spelled(part, "").strip() for name, part in record.items()}


def _number(number: float, pattern: str) -> str:
    """With the zeros that its format shows, but never rounded, and without a currency or thousands."""
    digits = Decimal(f"{number:.15g}") if isinstance(number, float) else Decimal(number)
    pattern = re.sub(r'\[[^\]]*\]|["\\]', "", pattern.split(";")[0])
    if re.fullmatch(r"0[0 ()-]*0", pattern) and digits == int(digits) and digits >= 0:
        text, places = str(int(digits)).zfill(pattern.count("0")), pattern.count("0")
        rest = iter(text)
        return re.sub("0", lambda _: next(rest), pattern) if len(text) == places else text
    digits *= 100 if "%" in pattern else 1
    shown = digits.normalize()
    if decimals := re.search(r"\.(0+)", pattern):
        padded = Decimal(f"{digits:.{len(decimals[1])}f}")
        shown = padded if padded == digits else shown
    return f"{shown:f}" + "%" * ("%" in pattern)


def _spelled(value: object, pattern: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case int() | float():
            return _number(value, pattern)
        case datetime.datetime():
            return f"{value.date()}" + (f" {_spelled(value.time(), '')}" if value.time() != datetime.time() else "")
        case datetime.time():
            return value.isoformat("seconds" if value.second else "minutes")
    return str(value)


@contextlib.contextmanager
def _workbook(path: Path, data_only: bool) -> Iterator[Any]:
    import openpyxl

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > WORKBOOK_BYTES:
                raise UsageError(f"{path} unpacks to over the limit of {WORKBOOK_BYTES:,} bytes.", "Save it as CSV.")
            yield openpyxl.load_workbook(file, read_only=True, data_only=data_only)
        except UsageError:
            raise
        except Exception as error:  # openpyxl has no class of its own for a damaged file.
            advice = "Save it again as XLSX, without a password, or as CSV."
            raise UsageError(
                f"{path} is damaged, or is not an XLSX workbook ({type(error).__name__}).", advice
            ) from None


def sheet_names(path: Path) -> list[str]:
    with _workbook(path, data_only=True) as book:
        return [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]


def merged_down(path: Path, name: str, header: int) -> str:
    """The first range that joins rows below the header. Streaming sees its value only in the top one."""
    with _workbook(path, data_only=True) as book, book[name]._get_source() as source:
        tail = b""
        while chunk := source.read(1 << 16):
            for found in re.finditer(rb'mergeCell ref="([A-Z]+(\d+):[A-Z]+(\d+))"', tail + chunk):
                if found[2] != found[3] and int(found[3]) > header:
                    return found[1].decode()
            tail = chunk[-64:]
    return ""


def sheet_lines(path: Path, name: str) -> Iterator[Line]:
    with _workbook(path, data_only=True) as book, _workbook(path, data_only=False) as formulas:
        sheets = book[name], formulas[name]
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state a size that leaves rows out.
        for number, (cells, written) in enumerate(zip(*(sheet.iter_rows() for sheet in sheets), strict=True), 1):
            line = _tidied(number, [_spelled(cell.value, cell.number_format or "") for cell in cells])
            for cell, source in zip(cells, written, strict=True):
                if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                    advice = "Open the file in a spreadsheet program, and save it."
                    raise UsageError(f"The formula in cell {source.coordinate} has never been worked out.", advice)
            yield line
