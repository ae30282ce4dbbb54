"""Goals over MCP: the result, pauses, steps, slow runs, progress, cancellation and sessions."""

import json
import threading

import pytest

from tests.mcp.clients import Python, served
from tests.support.chrome import eventually
from tests.support.pages import GOAL, VALUES, contact
from tests.support.site import page

TRAIL = {
    "/": page("Home", "<a href=/docs>Docs</a>"),
    "/docs": page("Docs", "<a href=/billing>Billing</a>"),
    "/billing": page("Billing", "<p>The fee is 12 euros.</p>"),
}
ALONG_THE_TRAIL = "Open Docs, then Billing"


def follow(call, answer, **more):
    """Makes the call that a result suggests."""
    tool, _, arguments = answer.data["next_step"].partition(" ")
    return call(tool, **json.loads(arguments) | more)


def held_back(site, path):
    """The page at `path` is served only once the event is set."""
    release, content = threading.Event(), site.routes[path]
    site.serve({path: lambda _: release.wait(60) and content})
    return release


def test_run_returns_the_result_with_progress(call, site):
    heard = []
    arguments = {"goal": ALONG_THE_TRAIL, "url": site.serve(TRAIL), "extract": "fee", "network_wait": False, "steps": 5}
    answer = call("run", on_progress=heard.append, run_id="trail-1", **arguments)
    assert answer.data.keys() >= {"status", "url", "answer", "evidence", "steps", "elapsed_ms", "run_id", "untrusted"}
    assert (answer.data["status"], answer.data["extracted"]) == ("done", ["The fee is 12 euros."])
    assert json.loads(answer.text) == answer.data
    assert 'click link "Docs"' in heard
    assert 'click link "Billing"' in call("status", run_id="trail-1")
    assert "already a run" in call("run", run_id="trail-1", **arguments)
    stopped = call("run", **arguments | {"steps": 1})
    assert (stopped.failed, stopped.data["status"], stopped.data["reason"]) == (False, "stuck", "step_limit")


def test_each_pause_names_the_call_that_carries_on(call, site):
    lacking = call("run", goal=GOAL, url=contact(site), values={"name": "Ada"})
    assert (lacking.data["status"], lacking.data["missing"]) == ("needs_value", ["message"])
    asking = follow(call, lacking, values=VALUES)
    assert (asking.data["status"], site.posted()) == ("needs_approval", [])
    call("observe")
    assert (follow(call, asking).data["status"], site.posted()) == ("done", [VALUES])
    assert follow(call, asking).failed
    assert site.posted() == [VALUES]


@pytest.mark.parametrize("modern", [True, False])
@pytest.mark.parametrize("says", ["accept", "decline", "cancel"])
def test_a_run_asks_through_the_clients_prompt(stack, server, site, modern, says):
    client = Python(stack, "http", server, modern, says)
    status = client("run", goal=GOAL, url=contact(site), values=VALUES).data["status"]
    assert (status, site.posted()) == (("done", [VALUES]) if says == "accept" else ("needs_approval", []))
    assert ["Hello there" in question for question in client.questions] == [True]


def test_approve_needs_no_prompt(stack, server, site):
    client = Python(stack, "http", server, says="decline")
    assert client("run", goal=GOAL, url=contact(site), values=VALUES, approve=True).data["status"] == "done"
    assert (client.questions, site.posted()) == ([], [VALUES])


def test_one_step_at_a_time(call, site):
    first = call("run", goal=ALONG_THE_TRAIL, url=site.serve(TRAIL), step=True)
    assert (first.data["status"], len(first.data["steps"]), site.got("/billing")) == ("running", 1, [])
    assert 'Page "Docs"' in call("observe")
    assert follow(call, first).data["status"] == "done"
    overtaken = call("run", goal=ALONG_THE_TRAIL, url=site.url, step=True)
    call("interact", action="back")
    assert "ended by a later call" in follow(call, overtaken)


def test_a_slow_call_answers_with_an_id_and_an_idle_session_is_closed(stack, site, monkeypatch):
    monkeypatch.setenv("JEVELIN_ANSWER_WITHIN", "0.5")
    monkeypatch.setenv("JEVELIN_IDLE", "3")
    url, release = site.serve(TRAIL), held_back(site, "/billing")
    client = Python(stack, "http", stack.enter_context(served()))
    answer = client("run", goal=ALONG_THE_TRAIL, url=url, session="slow")
    assert answer.data["status"] == "running"
    assert "still working" in client("observe", session="slow")
    assert f"working on {answer.data['run_id']}" in client("status")
    release.set()
    while answer.data["status"] == "running":
        answer = client("run", resume=answer.data["run_id"])
    assert (answer.data["status"], len(site.got("/billing"))) == ("done", 1)
    eventually(lambda: "Sessions open: 0" in client("status"))
    assert "closed after 3 s" in client("observe", session="slow")


@pytest.mark.parametrize("modern", [True, False])
def test_cancelling_stops_the_run(stack, server, site, modern):
    url, release = site.serve(TRAIL), held_back(site, "/docs")
    client = Python(stack, "http", server, modern)
    running = client.begin("run", goal=ALONG_THE_TRAIL, url=url)
    eventually(lambda: site.got("/docs"))
    running.cancel()
    eventually(lambda: "default: ready" in client("status"))
    release.set()
    assert 'Page "Docs"' in client("observe")
    assert site.got("/billing") == []


def test_sessions_work_in_parallel_and_each_takes_one_call_at_a_time(call, site):
    url, release = site.serve(TRAIL), held_back(site, "/docs")
    slow = call.begin("open", url=url + "docs")
    eventually(lambda: site.got("/docs"))
    queued = call.begin("open", url=url + "billing")
    assert 'Page "Home"' in call("open", url=url, session="second")
    assert "which is the limit" in call("open", url=url, session="third")
    assert (slow.done(), queued.done(), site.got("/billing")) == (False, False, [])
    release.set()
    assert ('Page "Docs"' in slow.result(), 'Page "Billing"' in queued.result()) == (True, True)
    assert "is closed" in call("close", session="second")
