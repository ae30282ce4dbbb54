"""The short cuts of the command line's start change nothing but the time."""

import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from jevelin.cli import session
from jevelin.cli.commands import app
from jevelin.cli.plain import read_run
from tests.support import cli
from tests.support.pages import PRICING

WORDS = [
    "Go on",
    "http://a.test/",
    "7",
    "0",
    "1.5",
    "a=b",
    "a=c",
    "b=x=[1]",
    "c=",
    "=d",
    "None",
    "é,f",
    "[1]",
    "-x",
    "",
]
FLAGS = "--url --value --secret --allow --cdp --profile --steps --timeout --extract".split()
PARTS = st.one_of(
    st.tuples(st.sampled_from(FLAGS), st.sampled_from(WORDS)),
    st.tuples(st.sampled_from(["--yes", "--json", "--headed", "--url", "--", *WORDS])),
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(WORDS), st.lists(PARTS, max_size=4))
@example("Go", [("http://a.test/",), ("--value", "a=b"), ("--value", "c="), ("--yes",), ("--timeout", "7")])
def test_a_plain_run_is_read_as_the_framework_reads_it(goal, parts):
    arguments = ["run", goal, *(word for part in parts for word in part)]
    if plain := read_run(arguments):
        with mock.patch.object(session, "carry_out", return_value=0) as carry_out:
            app(arguments, exit_on_error=False, print_error=False)
        (order, chosen), keywords = carry_out.call_args
        assert (session.Order(**plain.order), plain.as_json) == (order, keywords["as_json"])
        assert dict.fromkeys(chosen) | plain.settings == chosen


def imported_by(*arguments):
    ended = subprocess.run([sys.executable, "-X", "importtime", "-m", "jevelin", *arguments], capture_output=True)
    assert ended.returncode == 0
    return {line.rpartition("|")[2].strip() for line in ended.stderr.decode().splitlines()}


def test_a_plain_run_loads_no_framework(site, chrome):
    loaded = imported_by("run", "Open the pricing page", site.serve(PRICING), "--cdp", chrome.address, "--json")
    assert "jevelin.core.loop" in loaded
    assert not loaded & {"cyclopts", "rich", "numpy", "pydantic"}


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_the_overview_lists_every_command(arguments):
    listed = {line.split()[0] for line in cli.jevelin(*arguments).stdout.splitlines() if line.startswith("  ")}
    assert listed == {name for name in app if not name.startswith("-")}
    assert not imported_by(*arguments) & {"cyclopts", "jevelin.api"}
