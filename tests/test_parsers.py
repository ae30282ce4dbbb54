"""Whatever our parsers are given, they answer or refuse it by name. What they should make of it is tested elsewhere."""

import contextlib
import io
import json
import tomllib
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import tomli_w
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from jevelin import UsageError
from jevelin.api.flows import replay_of
from jevelin.api.given import read_given
from jevelin.api.request import new_run
from jevelin.api.settings import Settings
from jevelin.batch.table import read_table
from jevelin.cli import jsonc
from jevelin.core.flows import template
from jevelin.core.language import dates, phrasebook
from jevelin.core.language.keyboard import read_chord
from jevelin.core.language.words import plain
from jevelin.core.pages import moments
from jevelin.store.flows import read_flow, write_flow

SAMPLE_FLOW = Path(__file__).parent / "flows/version-1.toml"
quick = settings(
    max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def made_of(*pieces, most=12):
    """Text from a parser's own pieces finds its corners, where any text would only meet its first check."""
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=most).map("".join)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | made_of("/*", "*/", "//", '"', "\\", ",]", most=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "//"]), inner),
    max_leaves=6,
)


@quick
@given(JSON, st.sampled_from(["", '// "}\n', "/* , ] \n*/"]), JSON)
def test_comments_and_trailing_commas_change_nothing_and_survive_an_edit(held, comment, value):
    lines = json.dumps({"a": {"c": held}, "z": held}, indent=1).split("\n")
    text = "".join(
        line + "," * (line[-1] not in ",{[" and at < len(lines)) + comment for at, line in enumerate(lines, 1)
    )
    assert jsonc.loads(text) == {"a": {"c": held}, "z": held}
    edited = jsonc.with_value(text, ["a", "b"], value)
    assert jsonc.loads(edited) == {"a": {"b": value, "c": held}, "z": held}
    assert edited.count(comment or "\0") == text.count(comment or "\0")


@quick
@given(made_of(*'{ } [ ] , : "a" 1 null /* */ // {"a": \\'.split(), "\n", " "))
@example("{,}")
def test_json_that_is_read_can_be_edited(text):
    try:
        held = jsonc.loads(text)
    except ValueError:
        return
    if isinstance(held, dict):
        assert jsonc.loads(jsonc.with_value(text, ["b"], 1)) == held | {"b": 1}


NUMBERS = st.sampled_from("0 00 1 12 13 29 31 32 99 999 0000 0001 2032 9999 ١٢ ２０３１".split())
MONTHS = st.sampled_from("Feb sept March marzo février MAİ ſept Dezember".split())
DATES = st.one_of(
    st.builds("{}{}{}{}{}".format, NUMBERS, mark := st.sampled_from("/.-"), NUMBERS, mark, NUMBERS),
    st.builds("{} {} {}".format, NUMBERS | MONTHS, NUMBERS | MONTHS, NUMBERS | st.just("")),
    st.builds("in {} {}".format, NUMBERS, st.sampled_from(["days", "weeks", "months", "years"])),
    st.builds("{}{}{}".format, NUMBERS, st.sampled_from([":", "h", " pm", " uhr", "."]), NUMBERS | st.just("")),
    made_of("next ", "friday", "end of ", "month", " ago", "12 ", "years", "mañana", "1st ", "of ", "May", most=5),
)


@settings(quick, max_examples=600)
@given(DATES)
def test_any_text_is_a_day_or_none(text):
    for day in filter(None, [dates.find_date(text), dates.as_date(text, date(2031, 2, 28))]):
        assert dates.shows_date(f"due {day.isoformat()}", day) or day.year < 1000
    assert dates.shows_written_date("nothing", text) is False
    assert not (month := dates.find_month(text)) or 1 <= month[1] <= 12
    assert bool(moments.spoken_times(text)) == bool(moments.find_time(text))


@quick
@given(
    st.dates(date(1900, 1, 1), date(2199, 12, 31)), st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%B %d, %Y", "%d %b %Y"])
)
def test_a_day_is_read_as_it_was_written(day, form):
    assert dates.as_date(day.strftime(form)) == day


BRACES = made_of("{", "}", "{{", "{a}", "{ }", "{_}", '"', "'", "”", "»", "`", "a", " ")


@quick
@given(BRACES, BRACES)
def test_a_template_fills_every_name_that_it_lists_and_never_a_value_twice(text, value):
    values = dict.fromkeys(template.names_in(text), value)
    for fill in (template.fill, template.fill_address, template.fill_goal):
        assert fill(template.literal(text), values) == text
        fill(text, values)
    assert template.fill("<{a}>", {"a": value}) == f"<{value}>"


@quick
@given(
    st.lists(
        st.sampled_from("iniciar sesión se connecter mot de passe no a date añadir al carrito".split()) | st.text()
    )
)
def test_the_phrasebook_drops_no_word_and_its_short_cut_changes_nothing(said):
    words = tuple(plain(" ".join(said)))
    read = list(phrasebook.read(words))
    assert tuple(word for part, _ in read for word in part) == words
    assert phrasebook.translate(words) == tuple(w for part, found in read for w in (found and found.anywhere) or part)


@quick
@given(made_of("ctrl", "Shift", "ſhift", "optİon", "+", "-", " ", "K", "page down", most=5))
def test_a_chord_is_read_again_as_itself(text):
    assert (chord := read_chord(text)) is None or read_chord(str(chord)) == chord


@quick
@given(
    made_of(
        "open ", "http://", "a.example", "[", ":", "99999", "@", "password ", "upload ", "~", "\0", ".txt", '"', " "
    ),
    st.none() | made_of("http://", "a", "[", "]", ":", "0", "@", "/", "℀", most=5),
    st.dictionaries(made_of("password", " ", most=2), made_of("~", "\0", "/", most=3), max_size=2),
)
def test_any_request_is_taken_or_refused(goal, url, values):
    with contextlib.suppress(UsageError):
        state, secrets = new_run(goal, url, read_given(values, ()), False, Settings())
        assert state.goal and not any(value.secret for value in state.values) and all(v.secret for v in secrets)


def assert_read_or_refused(content, name):
    Path(name).write_bytes(content)
    with contextlib.suppress(UsageError):
        table = read_table(Path(name), {"goal", "url"})
        assert all(row.fault or list(row.cells) == table.columns for row in table.rows)


@quick
@given(
    made_of(*'goal url a a 1 , , ; | " {"a": } total sep= = # null'.split(), "\n", "\n", "\r", "\t", " ", most=25),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]),
    st.sampled_from(["rows.csv", "rows.jsonl"]),
)
def test_any_text_file_gives_whole_rows_or_is_refused(text, encoding, name):
    assert_read_or_refused(text.encode(encoding), name)


def test_a_damaged_workbook_gives_whole_rows_or_is_refused():
    book, whole = openpyxl.Workbook(), io.BytesIO()
    for row in (["goal", "url", "day"], ["Open it", 12.5, date(2031, 3, 1)]):
        book.active.append(row)
    book.save(whole)
    with zipfile.ZipFile(whole) as archive:
        parts = {name: archive.read(name) for name in sorted(archive.namelist()) if "docProps" not in name}

    @settings(quick, max_examples=80)
    @given(st.randoms(use_true_random=True), st.booleans())
    def check(random, inside):
        def damaged(content):
            at = random.randrange(len(content))
            return content[:at] + random.choice([b"", b"x", b"99", b"-"]) + content[at + random.choice([1, 1, 9]) :]

        victim = random.choice(
            [name for name in parts if inside and name.startswith("xl/") and "theme" not in name] or [""]
        )
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(
                    zipfile.ZipInfo(name), damaged(content) if name == victim else content, zipfile.ZIP_DEFLATED
                )
        assert_read_or_refused(packed.getvalue() if inside else damaged(packed.getvalue()), "rows.xlsx")

    check()


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        yield from places_in(data[key]) if isinstance(data[key], dict | list) else ()


@settings(quick, max_examples=300)
@given(st.data(), st.none() | BRACES | st.sampled_from([True, -1, 2**62, 1.5, [], {}, ["{x}"], [1, 2], date.min]))
def test_an_edited_flow_is_refused_or_is_whole_enough_to_replay_and_to_save(data, wrong):
    written = tomllib.loads(SAMPLE_FLOW.read_text(encoding="utf-8"))
    places = list(places_in(written))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder.pop(key) if wrong is None else holder.__setitem__(key, wrong)
    (file := Path("edited.toml")).write_text(tomli_w.dumps(written), encoding="utf-8")
    try:
        flow = read_flow(file)
    except UsageError as refusal:
        assert "edited.toml" in refusal.message
        return
    write_flow(flow, file)
    assert read_flow(file) == flow
    with contextlib.suppress(UsageError):
        route = replay_of(flow, read_given(None, {"password": "s3cret"})).route
        assert [move.do for move in route] == [move.do for move in flow.steps if not move.clears]
