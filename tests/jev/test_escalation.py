import time

import pytest

from jevelin import UsageError
from tests.support.cli import jevelin
from tests.support.site import page

SITE = {
    "/": page("Home", "<a href=/a>Handbook</a>"),
    "/a": page("Handbook", "<p>Edition: 7</p><a href=/n>News</a> <a href=/b>Travel</a>"),
    "/b": page("Travel", "<p>All about trips.</p>"),
}


def test_a_stop_hands_over_what_is_needed_to_carry_on(site, chrome):
    goal, flags = "Open the Handbook, report the edition, then open Travel", ["--cdp", chrome.address, "--json"]
    stop = jevelin("run", goal, site.serve(SITE), "--steps", "1", *flags).json
    assert (stop["reason"], stop["resumable"], stop["answer"]) == ("step_limit", True, "Edition: 7")
    handover = stop["handover"]
    [remaining] = handover["remaining"]
    assert handover["title"] == "Handbook" and "open Travel" in remaining
    assert "Edition: 7" in handover["text"] and len(stop["evidence"]) == 2
    assert [candidate["action"] for candidate in handover["candidates"]] == ['click link "Travel"', 'click link "News"']
    resumed = jevelin("run", "--resume", stop["run_id"], *flags).json
    assert (resumed["status"], resumed["answer"]) == ("done", "Edition: 7") and "handover" not in resumed


def test_reading_another_page_does_not_lose_a_stopped_run(site, agent_with):
    agent = agent_with(steps=1)
    stop = agent.run("Open the Handbook, then Travel", site.serve(SITE))
    agent.extract(site.url, what="links")
    assert [step.target for step in agent.resume(stop.run_id).steps] == ["Handbook", "Travel"]


def test_a_run_whose_commitment_is_unverified_cannot_be_resumed(site, agent):
    url = site.serve({"/": page("Draft", "<button>Publish</button>")})
    result = agent.run("Publish the draft", url, approve=True)
    assert (result.reason, result.resumable) == ("unverified", False)
    with pytest.raises(UsageError):
        agent.resume(result.run_id)


def test_a_run_can_be_taken_one_step_at_a_time(site, agent_with):
    steps = agent_with(timeout=4).steps("Open the Handbook, then Travel", site.serve(SITE))
    first = next(steps)
    assert (first.status, len(first.steps), first.handover.candidates[0].action) == (
        "running",
        1,
        'click link "Travel"',
    )
    time.sleep(4)  # The caller's time is not the run's.
    assert site.got("/b") == []
    assert [result.status for result in steps] == ["done"]
