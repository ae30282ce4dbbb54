from urllib.parse import quote

import pytest

from jevelin import Agent, JevelinError, UsageError
from tests.support.cli import jevelin
from tests.support.site import Reply, page

TOWER = page("Belem Tower", "<p>The tower stands in Lisbon.</p><p>The height of the Belem Tower is 30 metres.</p>")
SIGN_IN = """<form method=post><label>Username <input name=u></label>
<label>Password <input type=password name=p></label><button>Sign in</button></form>"""


@pytest.fixture
def engine(other_site, site, monkeypatch):
    """`engine(**titles)` makes every search list those pages of `site`."""
    monkeypatch.setenv("JEVELIN_SEARCH_URL", other_site.url + "/find?q={query}")

    def lists(**titles):
        results = "".join(
            f"<p><a href='/out?to={quote(url, safe='')}'>{title}</a> <a href='{url}?utm_source=x#top'>{url}</a>"
            for path, title in titles.items()
            for url in [f"{site.url}/{path}"]
        )
        other_site.serve({"/find": page("Results", f"<a href=/settings>Settings</a>{results}")})
        return other_site

    return lists


def test_search_quotes_its_source_and_leaves_the_session_alone(site, engine, agent_with, chrome):
    searched = engine(gone="Gone", cakes="Cakes", tower="Belem Tower", extra="Extra")
    tracked = Reply(TOWER, headers={"Set-Cookie": "tracker=1"})
    mine = Reply(page("Mine", "<p>My own page.</p>"), headers={"Set-Cookie": "mine=1"})
    url = site.serve({"/": mine, "/cakes": page("Cakes", "<p>Custard tarts of Belem.</p>"), "/tower": tracked})
    agent = agent_with()
    agent.run("Open Mine", url)
    tabs = chrome.tabs()
    found = agent.search("What is the height of the Belem Tower?", pages=2)
    assert (found.answer, found.source) == ("The height of the Belem Tower is 30 metres.", url + "tower")
    assert [(hit.url.removeprefix(url), hit.read) for hit in found.results] == [
        ("gone", False),
        ("cakes", True),
        ("tower", True),
        ("extra", False),
    ]
    assert searched.got("/find") == [{"q": "What is the height of the Belem Tower?"}]
    assert chrome.tabs() == tabs and not any(request.cookies for request in site.requests)
    assert [cookie["name"] for cookie in chrome.send("Storage.getCookies")["cookies"]] == ["mine"]


def test_a_sites_own_search_lists_its_own_pages(site, other_site, agent_with):
    results = page("Results", f"<a href=/tower>Belem Tower</a> <a href={other_site.url}/give>Donate</a>")
    url = site.serve({"/find": results, "/tower": TOWER})
    found = agent_with(search_url=url + "find?q={query}").search("Belem Tower height")
    assert (found.source, other_site.requests) == (url + "tower", [])


def test_search_makes_up_no_answer(site, engine, chrome):
    engine(tower="Belem Tower")
    site.serve({"/tower": TOWER})
    ended = jevelin("search", "melting point of tin", "--cdp", chrome.address, "--json")
    assert (ended.code, ended.json["answer"], len(ended.json["results"])) == (1, None, 1)


def test_an_engine_that_fails_or_challenges_is_an_error(engine, agent_with):
    for reply in (Reply("", 503), page("Sorry", "<p>Please verify you are human.</p>")):
        engine().serve({"/find": reply})
        with pytest.raises(JevelinError, match="JEVELIN_SEARCH_URL"):
            agent_with().search("tin")
    with pytest.raises(UsageError):
        agent_with().search(" ")
    with pytest.raises(UsageError, match="query"):
        Agent(search_url="http://127.0.0.1/")


def test_a_goal_with_no_address_starts_from_a_search(site, engine):
    engine(cakes="Cakes", tower="Belem Tower")
    site.serve({"/cakes": page("Cakes", "<p>Tarts.</p>"), "/tower": TOWER})
    with Agent() as agent:
        result = agent.run("What is the height of the Belem Tower?")
    assert result.done and "30 metres" in result.answer


def test_a_goal_starts_from_the_address_in_its_words(site, engine):
    searched = engine()
    site.serve({"/tower": TOWER})
    with Agent() as agent:
        agent.run(f"On {site.url.removeprefix('http://')}/tower, what is the height of the Belem Tower?")
    assert site.got("/tower") and searched.requests == []


def test_a_named_site_is_looked_up_and_gets_no_secret(site, engine):
    searched = engine(other="Something else", northwind="Northwind, the shop")
    site.serve({"/northwind": page("Sign in", SIGN_IN)})
    with Agent() as agent:
        result = agent.run("Sign in to Northwind as ada with password hunter22")
    assert (searched.got("/find"), result.url) == ([{"q": "Northwind"}], site.url + "/northwind")
    assert (result.reason, site.posted()) == ("secret_out_of_place", [])
