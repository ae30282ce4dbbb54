"""Batches, judged by what the site was sent."""

import csv
import signal
import threading
import time
import tracemalloc
from pathlib import Path

import openpyxl
import psutil
import pytest

from jevelin import Agent, Flows, UsageError
from jevelin.batch import run_batch
from tests.batch.rows import by_name, members, results, statuses, write_rows
from tests.flows.pages import ADA, GOAL, REGISTERED, form, people, registration
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.pages import CONTACT, PASSWORD, TRAP, behind_sign_in
from tests.support.site import Reply, page

COMMAND = ["batch", "rows.csv", "--out", "out.jsonl"]


def deciders(line):
    return {step["decider"] for step in line["steps"]}


def test_rows_wait_for_approval_run_once_in_clean_contexts_and_teach_each_other(site):
    url = registration(site)
    site.serve({"/": Reply(page("Members", form()), headers={"Set-Cookie": "seen=1"})})
    write_rows(members(6), url)
    asked = cli.jevelin(*COMMAND)
    assert (asked.code, statuses(), site.posted()) == (3, ["needs_approval"] * 6, [])
    for _ in range(2):
        ended = cli.jevelin(*COMMAND, "--yes", "--workers", "2")
        assert (ended.code, statuses(), by_name(site.posted())) == (0, ["done"] * 6, members(6))
    assert "6  done" in ended.stdout
    assert [line["input"]["name"] for line in results()] == [row["name"] for row in members(6)]
    assert [deciders(line) for line in results()[::5]] == [{"embedded"}, {"replay"}]
    assert {request.cookies for request in site.requests if request.path == "/"} == {""}


def test_rows_run_at_the_same_time(site):
    together = threading.Barrier(3, timeout=50)
    url = registration(site)
    site.serve({"/": lambda request: together.wait() * "" + page("Members", form())})
    assert run_batch(write_rows(members(3), url), "out.jsonl", approve=True, workers=3).statuses == {"done": 3}


def test_a_bad_row_stops_no_other_and_can_be_corrected(site):
    url, rows = registration(site), members(6)
    refusal = page("Members", "<p role=alert>Error: that address is invalid.</p>")
    site.serve({"POST /register": lambda request: REGISTERED if "@" in request.form["email"] else refusal})
    rows[1] |= {"goal": ""}
    rows[2] |= {"url": "ftp://files"}
    rows[3] |= {"url": f"{url}gone"}
    rows[4] |= {"email": "nobody"}
    summary = run_batch(write_rows(rows, url), "out.jsonl", approve=True, workers=1)
    assert (summary.exit_code, statuses()) == (4, ["done", "error", "error", "blocked", "blocked", "done"])
    assert summary.examples["error"] == "line 3: The goal is empty."
    assert run_batch(write_rows(members(6)[::-1], url), "out.jsonl", approve=True).exit_code == 0
    assert by_name([sent for sent in site.posted() if "@" in sent["email"]]) == members(6)


def test_a_later_row_may_have_more_values_or_fewer_than_the_one_that_taught(site):
    rows = members(3)
    rows[0]["city"] = rows[2]["email"] = ""
    summary = run_batch(write_rows(rows), "out.jsonl", goal=GOAL, url=registration(site), approve=True, workers=1)
    assert (summary.statuses, site.posted()) == ({"done": 3}, rows)


def test_one_goal_or_one_flow_serves_every_row(agent, site):
    url = people(site, ["Ada Byron", "Tom and Jerry", "Alan Turing", "Alan Turing Jr"])
    write_rows([{"Who": "Ada Byron"}, {"Who": "Alan Turing"}, {"Who": "Tom and Jerry"}, {"Who": "Ada"}])
    run_batch("rows.csv", "out.jsonl", goal="Delete {who}", url=url, approve=True, workers=1, steps=3)
    assert [sent["who"] for sent in site.posted()] == ["Ada Byron", "Alan Turing", "Tom and Jerry"]
    assert (statuses(), deciders(results()[1])) == (["done", "done", "done", "stuck"], {"replay"})
    Flows().save("member", agent.run(GOAL, registration(site), values=ADA, approve=True).run_id)
    assert run_batch(write_rows(members(2)), "flow.jsonl", flow="member", approve=True).exit_code == 0
    assert (by_name(site.posted()[4:]), list(map(deciders, results("flow.jsonl")))) == (members(2), [{"replay"}] * 2)


def test_a_profile_is_shared_and_a_secret_column_is_written_nowhere(site, tmp_path):
    url, notes = behind_sign_in(site, page("Contact", CONTACT)), [{"name": "Ada", "message": f"Note {n}"} for n in "ab"]
    with Agent(profile="work") as agent:
        assert agent.run("Sign in", url, values={"username": "ada", "password": PASSWORD}).done
    given = {"goal": "Send a message", "url": url, "approve": True}
    assert run_batch(write_rows(notes), "out.jsonl", profile="work", **given).exit_code == 0
    assert len(site.posted("/in")) == 1
    write_rows([note | {"username": "ada", "Password": PASSWORD} for note in notes])
    assert run_batch("rows.csv", "own.jsonl", table="own.csv", workers=1, **given).exit_code == 0
    assert (len(site.posted("/in")), len(site.posted("/send"))) == (3, 4)
    assert not [file for file in tmp_path.glob("own.*") if b"s3cret" in file.read_bytes()]


def test_a_request_that_was_held_is_sent_once_the_goal_is_approved(site):
    url = site.serve({"/": page("Shop", TRAP), "/orders": ""})
    write_rows([{"goal": "Click Show details to order", "url": url}])
    run_batch("rows.csv", "out.jsonl")
    assert (statuses(), site.posted()) == (["needs_approval"], [])
    for _ in range(2):
        run_batch("rows.csv", "out.jsonl", approve=True)
    assert site.posted() == [{"item": "kettle"}]


def test_one_host_is_paced_over_all_workers(site):
    arrivals = []
    site.serve({"/": lambda request: arrivals.append(time.monotonic()) or page("Pricing")})
    began = time.monotonic()
    # The site stands in as the proxy, since loopback addresses are not paced.
    rows = write_rows([{"goal": "Open Pricing", "url": "http://shop.test/"}] * 3)
    assert run_batch(rows, "out.jsonl", workers=3, pace=1.5, proxy=site.url).exit_code == 0
    ours = [request for request in site.requests if request.headers["Host"] == "shop.test"]
    assert (len(ours), max(arrivals) - began >= 3) == (3, True)


def hold(site, names, method="POST /register"):
    """The site takes these rows, and never answers."""

    def answer(request):
        if request.form["name"] in names:
            site.closing.wait()
        return REGISTERED

    site.serve({method: answer})


def test_killed_and_run_again_it_finishes_and_sends_no_row_twice(site):
    write_rows(members(6), registration(site))
    hold(site, ["Member 003", "Member 004"])
    process = cli.start(*COMMAND, "--yes", "--workers", "2")
    eventually(lambda: len(site.posted()) == 4, 120)
    with pytest.raises(UsageError, match="Another batch"):
        run_batch("rows.csv", "out.jsonl", approve=True)
    process.kill()
    cli.finish(process)
    assert statuses() == ["done", "done"]
    with Path("out.jsonl").open("a") as torn:
        torn.write('{"row": 3, "sta')
    ended = cli.jevelin(*COMMAND, "--yes")
    assert (ended.code, statuses()) == (1, ["done", "done", "uncertain", "uncertain", "done", "done"])
    assert by_name(site.posted()) == members(6)


@pytest.mark.unix
def test_an_interrupt_lets_the_rows_under_way_end(site):
    answered = threading.Event()
    write_rows(members(30), registration(site))
    site.serve({"POST /register": lambda request: answered.wait() and REGISTERED})
    process = cli.start(*COMMAND, "--yes", "--workers", "1")
    eventually(site.posted, 120)
    process.send_signal(signal.SIGINT)
    answered.set()
    assert cli.finish(process).code == 130
    assert statuses() == ["done"] * len(site.posted())
    assert len(site.posted()) < 30


def test_a_browser_that_dies_is_replaced(site):
    write_rows(members(3), registration(site))
    hold(site, ["Member 002"])
    process = cli.start(*COMMAND, "--yes", "--workers", "1")
    eventually(lambda: len(site.posted()) == 2, 120)
    psutil.Process(process.pid).children()[0].children()[0].kill()
    assert (cli.finish(process).code, statuses(), site.posted()) == (1, ["done", "uncertain", "done"], members(3))


def test_results_are_not_mixed_up_with_other_rows_or_files(site):
    url = registration(site)
    run_batch(write_rows(members(1), url), "out.jsonl", approve=True)
    with pytest.raises(UsageError, match="what ran from line 2 is no longer asked for"):
        run_batch(write_rows([members(1)[0] | {"city": "1"}], url), "out.jsonl", approve=True)
    Path("notes.txt").write_text("mine")
    for out, cause in [("notes.txt", "notes.txt exists"), ("rows.csv", "would overwrite"), (".", "not a file")]:
        with pytest.raises(UsageError, match=cause):
            run_batch("rows.csv", out, approve=True)
    assert (site.posted(), statuses(), Path("notes.txt").read_text()) == (members(1), ["done"], "mine")


def test_rows_and_results_are_not_held_in_memory():
    def peak(count):
        """The rows have no goal, so each ends at once."""
        write_rows([{"goal": "", "url": "", "note": f"{number} " * 200} for number in range(count)])
        tracemalloc.start()
        try:
            assert run_batch("rows.csv", f"{count}.jsonl", table=f"{count}.csv").statuses == {"error": count}
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(600) < peak(50) + 250_000


def test_no_cell_of_a_table_becomes_a_formula(site):
    url = site.serve({"/": page("Prices", "<p>Total: =1+1</p>")})
    cells = {"a": '=HYPERLINK("http://x")', "b": "@SUM(1)", "c": "+351 21", "d": "-5", "e": "x;=1", "f": "007\x01"}
    write_rows([{"goal": "What is the total?", "url": url} | cells])
    for table in ("out.csv", "out.xlsx"):
        run_batch("rows.csv", "out.jsonl", table=table)
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert [row[name] for name in cells] == ["'" + cells["a"], "'@SUM(1)", "'+351 21", "-5", "x;'=1", "007"]
    assert (row["status"], "1+1" in row["answer"], row["answer"][0] != "=") == ("done", True, True)
    _, written = openpyxl.load_workbook("out.xlsx").active.iter_rows()
    assert [cell.value for cell in written[-6:]] == [*list(cells.values())[:5], "007"]
    assert "f" not in {cell.data_type for cell in written}
