"""The public library."""

import asyncio
import sqlite3

import pytest

import jevelin
from jevelin import Acted, Agent, Asked, AsyncAgent, Decided, Finished, Observed, UsageError, Verified
from tests.support.pages import CONTACT, GOAL, PASSWORD, SENT, VALUES, behind_sign_in, contact
from tests.support.site import page

LINKS = "<nav><a href=/pricing>Pricing</a> <a href=/contact>Contact</a></nav>"
SITE = {
    "/": page("Home", LINKS),
    "/pricing": page("Pricing", LINKS),
    "/contact": page("Contact", LINKS + CONTACT),
    "/send": SENT,
}


def test_the_exported_names():
    names = """Acted Agent Answers Asked AsyncAgent Candidate Change Choice Commitment Control Decided Download Event
        Extraction Finding Finished Flow Flows Handover Hit JevelinError Line Logs Noticed Observation Observed
        OpenTab Operation Order ProviderError Question Reply Result RunOptions Score Search Status StepReport Stepped
        Usage UsageError Verdict Verified YesNo is_secret_name key_sources remove_key run store_key""".split()
    assert jevelin.__all__ == dir(jevelin) == names
    assert all(getattr(jevelin, name) for name in names)


def test_one_line_works_inside_a_running_event_loop(site):
    async def notebook_cell():
        return jevelin.run("Open the pricing page", site.serve(SITE))

    assert asyncio.run(notebook_cell()).done
    assert site.got("/pricing") == [{}]


def test_a_stream_tells_each_stage(site, agent):
    events = list(agent.stream("Open the pricing page", site.serve(SITE)))
    assert list(map(type, events)) == [Observed, Decided, Acted, Observed, Verified, Finished]
    paused = list(agent.stream(GOAL, contact(site), values=VALUES))
    assert list(map(type, paused[-2:])) == [Asked, Finished]


def test_follow_up_goals_share_the_tab(site, run):
    url = behind_sign_in(site, page("Home", LINKS))
    site.serve({"/pricing": SITE["/pricing"]})
    assert run("Sign in", url, values={"username": "ada", "password": PASSWORD}).done
    assert run("Open the pricing page").done
    assert "session=open" in site.requests[-1].cookies
    assert len(site.got("/")) == 2


def test_a_paused_run_can_be_resumed_after_another_goal(site, agent):
    paused = agent.run(GOAL, site.serve(SITE) + "contact", values=VALUES)
    assert agent.run("Open the pricing page").done
    assert site.posted() == []
    assert agent.resume(paused.run_id, approve=True).done
    assert site.posted() == [VALUES]


def test_leaving_a_stream_stops_its_run(site, agent, home):
    for event in agent.stream(GOAL, site.serve(SITE) + "contact", values=VALUES, approve=True):
        if isinstance(event, Decided):
            break
    assert agent.run("Open the pricing page").done
    assert site.posted() == []
    with sqlite3.connect(home / "jevelin.db") as database:
        assert sorted(database.execute("SELECT status FROM runs")) == [("done",), ("stuck",)]


def test_an_async_stream_can_be_left_and_a_run_cancelled(site, chrome):
    url = site.serve(SITE | {"/never": lambda _: str(site.closing.wait())})

    async def main():
        async with AsyncAgent(cdp=chrome.address) as agent:
            async for event in agent.stream(GOAL, url + "contact", values=VALUES, approve=True):
                if isinstance(event, Decided):
                    break
            hanging = asyncio.create_task(agent.run("Open the pricing page", url + "never"))
            while not site.got("/never"):
                await asyncio.sleep(0.01)
            with pytest.raises(UsageError, match="still running"):
                await agent.run("Open the pricing page", url)
            hanging.cancel()
            await asyncio.wait([hanging])
            return await agent.run("Open the pricing page", url)

    assert asyncio.run(main()).done
    assert site.posted() == []


def test_agents_run_side_by_side(site, chrome):
    async def visit(name):
        async with AsyncAgent(cdp=chrome.address) as agent:
            return (await agent.run(f"Open the {name} page", site.serve(SITE))).url

    async def main():
        return await asyncio.gather(visit("pricing"), visit("contact"))

    assert asyncio.run(main()) == [site.url + "/pricing", site.url + "/contact"]


def test_misuse_says_what_to_do(site):
    with pytest.raises(UsageError, match="The settings are"):
        Agent(headless=True)
    with Agent() as agent, pytest.raises(UsageError, match="Give its address"):
        agent.extract()
    with pytest.raises(UsageError, match="closed"):
        agent.run("Open the pricing page", site.url)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"approve": "no"}, "neither True nor False"),
        ({"values": {"name": ["Ada", "Bo"]}}, "not list"),
        ({"values": {"name": b"Ada"}}, "not bytes"),
        ({"values": ["name=Ada"]}, "no names"),
        ({"goal": None}, "The goal is not text"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(site, given, cause):
    with pytest.raises(UsageError, match=cause):
        jevelin.run(**{"goal": GOAL, "url": contact(site), "values": VALUES, "approve": True} | given)
    assert site.requests == []


def test_a_word_is_no_yes_to_a_pause_or_a_dialog(site, agent):
    paused = agent.run(GOAL, contact(site), values=VALUES)
    with pytest.raises(UsageError, match="approve is neither"):
        agent.resume(paused.run_id, approve="false")
    with pytest.raises(UsageError, match="confirm is neither"):
        agent.click(agent.observe().controls[-1].ref, confirm="false")
    assert site.posted() == []


def test_an_empty_cell_is_not_typed_as_a_word(site, run):
    more = "<label>Company <input name=company></label><label>City <input name=city></label><button>"
    url = site.serve({"/": page("Contact", CONTACT.replace("<button>", more)), "POST /send": SENT})
    assert run(GOAL, url, values=VALUES | {"company": None, "city": float("nan")}, secrets=None, approve=True).done
    assert site.posted() == [VALUES | {"company": "", "city": ""}]


def test_a_scheme_in_capitals_and_one_allowed_host_are_understood(site, chrome):
    url = site.serve(SITE).replace("http", "HTTP")
    assert jevelin.run("Open the pricing page", url, cdp=chrome.address, allow="localhost").done
