"""Files as people save them give the rows of a clean one, or a message that names the cause."""

import csv
import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jevelin import UsageError
from jevelin.api.chores import key_of
from jevelin.batch import run_batch
from jevelin.batch.table import read_table
from tests.flows.test_files import quick

CLEAN = 'name,zip,note\nJosé,00123,"1,5; ok"\nAnn,04000,2031-01-02\n'
ROWS = [{"name": "José", "zip": "00123", "note": "1,5; ok"}, {"name": "Ann", "zip": "04000", "note": "2031-01-02"}]
SEMICOLONS = 'name;zip;note\r\nJosé;00123;"1,5; ok"\r\nAnn;04000;2031-01-02\r\n'
TABS = "name\tzip\tnote\nJosé\t00123\t1,5; ok\nAnn\t04000\t2031-01-02"
JSON = '{"Name": "José", "zip": "00123", "note": "1,5; ok"}\n\n{"values": {"name": "Ann", "zip": "04000", "note": "2031-01-02"}}'  # noqa: E501


def rows_of(content, name="rows.csv", expected=(), **options):
    if isinstance(content, openpyxl.Workbook):
        content.save(name := "rows.xlsx")
    else:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    rows = read_table(Path(name), {"goal", "url", *expected}, **options).rows
    return [row.fault or {key_of(column): cell for column, cell in row.cells.items()} for row in rows]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}") if number else book.active
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize("expected", [(), ("name",)])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        SEMICOLONS.encode("utf-8-sig"),
        "sep=;\n" + SEMICOLONS,
        TABS.encode("utf-16"),
        TABS.replace("\t", "|").replace("\n", "\r"),
        CLEAN.replace("name,zip", " NAME , Zip"),
        "Members, March\nExported by Ann,,\n\n" + CLEAN,
        CLEAN.replace("\nAnn", "\n\n,,\n---,---,---\nname,zip,note\nAnn") + "\n \n",
        CLEAN.replace("00123", '="00123"').replace("\n", ",\n"),
        JSON,
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(content, expected):
    assert rows_of(content, expected=expected) == ROWS


def test_another_encoding_is_named_and_not_guessed():
    with pytest.raises(UsageError, match="--encoding"):
        rows_of(CLEAN.encode("cp1252"))
    assert rows_of(CLEAN.encode("cp1252"), encoding="windows-1252") == ROWS


def test_one_column_keeps_its_commas_and_numbers_stay_as_written():
    assert rows_of("who\nRoe, Ann\nLi; Bo\n", expected=["who"]) == [{"who": "Roe, Ann"}, {"who": "Li; Bo"}]
    line = '{"price": 12.50, "id": 12345678901234567890, "news": true, "fax": null}'
    assert rows_of(line, "rows.jsonl") == [{"price": "12.50", "id": "12345678901234567890", "news": "true", "fax": ""}]


def test_a_workbook_gives_zeros_dates_and_numbers_as_they_are_shown():
    cells = {
        "zip": (123, "00000", "00123"),
        "text": ("007", "@", "007"),
        "phone": (5550142, "000-0000", "555-0142"),
        "day": (datetime.date(2031, 1, 2), "dd/mm/yyyy", "2031-01-02"),
        "at": (datetime.datetime(2031, 1, 2, 9, 30), "dd/mm/yyyy hh:mm", "2031-01-02 09:30"),
        "price": (1234.5, "[$€-407] #,##0.00", "1234.50"),
        "rate": (0.07, "0%", "7%"),
        "sum": (0.1 + 0.2, "General", "0.3"),
        "long": (123456789012, "General", "123456789012"),
        "round": (1200, "General", "1200"),
    }
    book = workbook([["Read me first"]], [["Members"], [], list(cells), [value for value, _, _ in cells.values()]])
    for cell, (_, pattern, _) in zip(book["S1"][4], cells.values(), strict=True):
        cell.number_format = pattern
    assert rows_of(book) == [{name: shown for name, (_, _, shown) in cells.items()}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bo,1,2,3", "has 4 cells"),
        ("Bo,#N/A,", "error #N/A"),
        ("Bo,1.23457E+11,", "rounded"),
        ("Total,2,", "a total"),
        ("\nSource: the office", "a note"),
    ],
)
def test_a_doubtful_row_is_set_aside_with_its_cause(line, cause):
    *rows, fault = rows_of(CLEAN + line)
    assert (rows, cause in fault) == (ROWS, True)


def merged():
    book = workbook([["goal", "url"], ["Open Pricing", "http://127.0.0.1:1/"], ["Open Help"]])
    book.active.merge_cells("B2:B3")
    return book


TABLE = [["goal", "url"], ["Open Pricing", "http://127.0.0.1:1/"]]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("goal,url\n", {}, "no rows"),
        ("task,url\nOpen,http://127.0.0.1:1/", {}, "no goal column. Its columns are: task, url"),
        ("goal,url,Name,name\nOpen,,a,b", {}, 'both named "name"'),
        ("goal,,url\nOpen,Ann,", {}, "Column 2 has no name"),
        ('goal,url\nOpen Help,http://127.0.0.1:1/\n"Open Pricing,\nOpen,', {}, "from line 3 on"),
        ("Members, March\nname,zip,city\nAnn,1,", {"goal": "Send", "url": "http://127.0.0.1:1/"}, "either may be"),
        ("a,b;c\nd,e;f", {"goal": "Send"}, "split at ',' or at ';'"),
        ("Ann,ann@example.test\nBo,bo@example.test", {"goal": "Send"}, "does not look like a header"),
        ("url,name\nhttp://127.0.0.1:1/,Ann", {"goal": "Greet {nmae}"}, 'no column "nmae"'),
        ("goal,url\nOpen,", {"goal": "Send"}, "has a goal column"),
        (b"\xd0\xcf\x11\xe0", {}, "old XLS"),
        (b"PK\x03\x04 torn", {}, "not an XLSX"),
        (workbook(TABLE, TABLE), {}, "--sheet"),
        (workbook([*TABLE, ["Open Help", "=B2"]]), {}, "formula in cell B3"),
        (merged(), {}, "B2:B3 are merged"),
    ],
    ids=lambda part: part[:20] if isinstance(part, str) else "",
)
def test_an_ambiguous_file_is_refused_before_anything_runs(content, options, cause):
    if isinstance(content, openpyxl.Workbook):
        content.save("rows")
    else:
        Path("rows").write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(UsageError) as refused:
        run_batch("rows", "out.jsonl", **options)
    assert cause in str(refused.value)
    assert not list(Path().glob("out.*"))


def test_any_cells_come_back_whatever_the_separator():
    cell = st.text(',;\t|"\n a0é', max_size=6).map(lambda text: f"x{text}x")

    @quick
    @given(st.lists(st.tuples(cell, cell), min_size=1, max_size=4), st.sampled_from(",;\t|"))
    def check(rows, separator):
        with Path("any.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=separator).writerows([("goal", "url"), *rows])
        assert [tuple(row.cells.values()) for row in read_table(Path("any.csv"), {"goal", "url"}).rows] == rows

    check()
