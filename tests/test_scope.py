"""Where a run's pages may reach, and which files leave."""

import pytest

from jevelin import Agent
from jevelin.core.runs.state import RunState
from jevelin.core.secrecy.values import Value
from tests.support.chrome import eventually
from tests.support.scripted import Script, act, play
from tests.support.site import Reply, page, redirect

SCRIPT = {"Content-Type": "text/javascript"}


@pytest.fixture
def elsewhere(other_site):
    """The second site, under a host name of its own."""
    return other_site.serve({"/": page("Pricing")}).replace("127.0.0.1", "localhost")


@pytest.fixture
def fenced(chrome):
    with Agent(cdp=chrome.address, allow=["allowed.test"]) as agent:
        yield agent


def reaching(address):
    """Code that asks an address for something in every way that it can, and then tells its own site."""
    return f"""Promise.allSettled([
        fetch('{address}fetch', {{mode: 'no-cors'}}), fetch('/away', {{mode: 'no-cors'}}),
        new Promise(done => new WebSocket('{address.replace("http", "ws")}socket').onclose = done),
        new Promise(done => new EventSource('{address}events').onerror = done),
    ]).then(() => fetch('/tried'))"""


def busy_page(site, address):
    code = reaching(address)
    body = f"""<img src="{address}image"><script src="{address}script"></script><iframe src="{address}frame"></iframe>
        <iframe src=/away></iframe><iframe src=/inner></iframe>
        <script>{code}; navigator.sendBeacon('{address}beacon'); new Worker('/worker.js');
        navigator.serviceWorker.register('/worker.js')</script>"""
    inner = page("Inner", f"<script>{code}</script>")
    routes = {"/inner": inner, "/worker.js": Reply(code, headers=SCRIPT), "/away": redirect(address + "redirected")}
    return site.serve({"/": page("Pricing", body), "/tried": "", **routes})


def test_nothing_in_a_page_reaches_a_host_that_is_not_allowed(site, other_site, elsewhere, fenced):
    assert fenced.run("Open the pricing page", busy_page(site, elsewhere)).done
    eventually(lambda: len(site.got("/tried")) >= 4)
    assert [request.path for request in other_site.requests] == []


def test_all_of_it_reaches_one_that_is(site, other_site, elsewhere, chrome):
    with Agent(cdp=chrome.address, allow=["localhost"]) as agent:
        agent.open(busy_page(site, elsewhere))
        eventually(lambda: len(site.got("/tried")) >= 4)
    ways = {"/fetch", "/redirected", "/socket", "/events", "/image", "/script", "/frame", "/beacon"}
    assert {request.path for request in other_site.requests} == ways


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(None, id="the start page redirects"),
        pytest.param("<a href=/away>Pricing</a>", id="a link redirects"),
        pytest.param("<a href=/away target=_blank>Pricing</a>", id="a new tab redirects"),
        pytest.param("""<button onclick="window.open('ELSEWHERE', '', 'noopener')">Pricing</button>""", id="a pop-up"),
    ],
)
def test_a_way_to_another_host_ends_the_run_before_it_is_asked(site, other_site, elsewhere, fenced, body):
    start = page("Start", body.replace("ELSEWHERE", elsewhere)) if body else redirect(elsewhere)
    result = fenced.run("Open Pricing", site.serve({"/": start, "/away": redirect(elsewhere)}))
    assert (result.status, result.reason, other_site.requests) == ("blocked", "host_not_allowed", [])


def test_reading_and_direct_actions_keep_to_the_hosts_too(site, other_site, elsewhere, fenced):
    url = site.serve({"/": page("Start", f'<img src="{elsewhere}"><a href=/away>Go</a>'), "/away": redirect(elsewhere)})
    fenced.extract(url)
    assert "not an allowed host" in fenced.click(fenced.observe().controls[0].ref).problem
    assert other_site.requests == []


def test_a_link_to_another_program_is_not_followed(site, agent):
    agent.open(site.serve({"/": page("Start", "<a href=some-app://open>Launch</a>")}))
    assert "not to a web address" in agent.click(agent.observe().controls[0].ref).problem


def test_only_a_file_that_was_given_is_uploaded(site, chrome, home, tmp_path):
    given, other = tmp_path / "given.txt", tmp_path / "other.txt"
    given.write_text("a")
    other.write_text("b")
    url = site.serve({"/": page("Start", "<form><input type=file aria-label=File><button>Send</button></form>")})
    state = RunState("r1", "Open the observatory", url, [Value("file", str(given), file=str(given))])
    script = Script([act("upload", "File", str(given)), act("upload", "File", str(other))])
    result = play(script, state, chrome.address, home)
    assert (result.reason, [step.outcome for step in result.steps]) == ("file_not_given", ["executed"])
