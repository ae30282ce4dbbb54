"""Past each limit of docs/reliability.md there is a refusal that names it, and at the limit there is none."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from jevelin import Agent, UsageError
from jevelin.api.given import read_given
from jevelin.api.request import new_run
from jevelin.api.settings import Settings, load_settings
from jevelin.batch import sources
from jevelin.batch.table import read_table
from jevelin.cli.read import extract
from jevelin.store.flows import read_flow
from tests.support.site import Reply, page

MANUAL = (Path(__file__).parent.parent / "docs/reliability.md").read_text(encoding="utf-8")
URL = "http://127.0.0.1:1/"


def request(goal="Open it", url=URL, values=None):
    new_run(goal, url, read_given(values, ()), False, Settings())


def filled(name, size, start=""):
    """A file of that many bytes, most of them a comment or blank."""
    (file := Path(name)).parent.mkdir(exist_ok=True)
    file.write_bytes(start.ljust(size).encode())
    return file


def rows(text, name="rows.csv"):
    Path(name).write_text(text)
    list(read_table(Path(name), {"goal"}).rows)


def topic(size):
    with Agent() as agent:
        agent.stream("Open it", URL, extract="x" * size)


LIMITS = {
    "goal": (10_000, lambda size: request(goal="x " * (size // 2) + "x" * (size % 2))),
    "value": (100_000, lambda size: request(values={"note": "x" * size})),
    "secret": (20_000, lambda size: request(values={"password": "x" * size})),
    "address": (100_000, lambda size: request(url=URL.ljust(size, "x"))),
    "name": (1000, lambda size: request(values={"x" * size: "1"})),
    "values": (1000, lambda size: request(values={f"field {n}": "1" for n in range(size)})),
    "topic": (1000, topic),
    "columns": (1000, lambda size: rows(",".join(["goal", *(f"c{n}" for n in range(size - 1))]) + "\nOpen it")),
    "cell": (1_000_000, lambda size: rows("goal\n" + "x" * size)),
    "line": (10_000_000, lambda size: rows('{"goal": "Open it"}'.ljust(size), "rows.jsonl")),
    "flow": (5_000_000, lambda size: read_flow(filled("f.toml", size, 'version = 1\ngoal = "x"\nurl = ""\n#'))),
    "config": (1_000_000, lambda size: load_settings(home=filled("home/config.toml", size, "#").parent)),
    ".env": (1_000_000, lambda size: filled(".env", size, "#") and load_settings()),
}


@pytest.mark.parametrize("what", LIMITS)
def test_a_limit_is_stated_taken_up_to_and_named(what):
    limit, use = LIMITS[what]
    assert f"{limit:,}" in MANUAL
    use(limit)
    with pytest.raises(UsageError) as refused:
        use(limit + 1)
    assert str(limit) in refused.value.message.replace(",", "")
    assert len(str(refused.value)) < 400


@pytest.mark.parametrize(
    "use",
    [
        lambda: read_flow(filled("f.toml", 0, "a = " + "[" * 100_000)),
        lambda: load_settings(home=filled("home/config.toml", 0, "a = " + "[" * 100_000).parent),
        lambda: extract(URL, schema=filled("schema.json", 0, "[" * 100_000)),
        lambda: extract(URL, schema=filled("schema.json", 1_000_001, "{}")),
    ],
)
def test_a_file_that_is_too_deep_or_too_large_is_refused(use):
    with pytest.raises(UsageError, match=r"nested|recursion|limit of 1,000,000"):
        use()


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    assert f"{sources.WORKBOOK_BYTES:,}" in MANUAL
    monkeypatch.setattr(sources, "WORKBOOK_BYTES", 100_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 100_001)
    Path("rows.xlsx").write_bytes(packed.getvalue())
    with pytest.raises(UsageError, match="unpacks to over the limit of 100,000 bytes"):
        read_table(Path("rows.xlsx"), {"goal"})


def test_a_download_that_announces_too_much_is_cancelled(site, run, home):
    def begun():
        yield "x" * 10_000
        site.closing.wait()

    headers = {"Content-Type": "application/zip", "Content-Length": "20000000001"}
    routes = {"/": page("Files", "<a href=/all.zip>Catalogue</a>"), "/all.zip": lambda _: Reply(begun(), 200, headers)}
    result = run("Download the Catalogue", site.serve(routes))
    assert (result.status, result.detail) == ("error", "The download is over the limit of 20,000,000,000 bytes.")
    assert "20,000,000,000" in MANUAL


def test_what_is_read_from_part_of_a_page_says_so(site, agent):
    url = site.serve({"/": page("Log", "<p>" + "x<br>" * 50_001)})
    notices = json.loads(agent.extract(url, what="links").to_json())["notices"]
    assert notices == ["The page is so large that only part of it was read."]
