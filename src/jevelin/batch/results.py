"""The files that results are written to. The ledger is the truth, and each of them can be written again from it."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO, Any

from jevelin.api.chores import inert

Result = dict[str, Any]
_OWN_COLUMNS = ("row", "status", "answer", "reason", "detail", "evidence", "page", "elapsed_ms")
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_CELL_LIMIT = 32_767
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
SUFFIXES = (*_SEPARATORS, ".xlsx")


class Results:
    """JSON Lines, unless the name ends in `.csv`, `.tsv` or `.xlsx`."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self.path, self._columns, self._suffix = path, columns, path.suffix.lower()
        self._file: IO[str] | None = None

    def _header(self) -> list[object]:
        return [*_OWN_COLUMNS, *(f"{name} (given)" if name.lower() in _OWN_COLUMNS else name for name in self._columns)]

    def _cells(self, result: Result) -> list[object]:
        own = result | {"evidence": " | ".join(result["evidence"]), "page": result["url"]}
        cells = [*(own.get(name) for name in _OWN_COLUMNS), *(result["input"].get(name) for name in self._columns)]
        return [_UNWRITABLE.sub("", cell)[:_CELL_LIMIT] if isinstance(cell, str) else cell for cell in cells]

    def _writer(self, file: IO[str]) -> Callable[[list[object]], object]:
        writer = csv.writer(file, delimiter=_SEPARATORS[self._suffix])
        return lambda cells: writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in cells)

    def _write(self, file: IO[str], result: Result) -> None:
        if self._suffix in _SEPARATORS:
            self._writer(file)(self._cells(result))
        else:
            file.write(json.dumps(result) + "\n")

    def rewrite(self, results: Iterable[Result]) -> None:
        """The whole file at once, so that a crash leaves the old one or the new."""
        self.close()
        draft = self.path.with_name(f".{self.path.name}.draft")
        try:
            (self._write_workbook if self._suffix == ".xlsx" else self._write_text)(draft, results)
            os.replace(draft, self.path)
        finally:
            draft.unlink(missing_ok=True)

    def _write_text(self, path: Path, results: Iterable[Result]) -> None:
        # Excel reads a CSV as UTF-8 only if it begins with the mark.
        with path.open("w", encoding="utf-8-sig" if self._suffix in _SEPARATORS else "utf-8", newline="") as file:
            if self._suffix in _SEPARATORS:
                self._writer(file)(self._header())
            for result in results:
                self._write(file, result)

    def add(self, result: Result) -> None:
        """A workbook cannot be added to: it gets its rows at the next `rewrite`."""
        if self._suffix != ".xlsx":
            self._file = self._file or self.path.open("a", encoding="utf-8", newline="")
            self._write(self._file, result)
            self._file.flush()

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _write_workbook(self, path: Path, results: Iterable[Result]) -> None:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell

        book = Workbook(write_only=True)
        sheet = book.create_sheet("Results")
        sheet.freeze_panes = "A2"

        def as_text(value: Any) -> Any:
            cell = WriteOnlyCell(sheet, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            return cell

        sheet.append([as_text(_UNWRITABLE.sub("", str(name))) for name in self._header()])
        for result in results:
            sheet.append([as_text(cell) for cell in self._cells(result)])
        book.save(path)
