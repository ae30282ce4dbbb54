"""A step ends when what it set off has finished. What never ends must not be waited for, so no test needs a clock."""

import time

import pytest

from jevelin import Agent
from tests.support.site import Reply, page, redirect

SHOW = """<main id=view></main><script>const show = () => { document.title = 'Pricing';
    document.querySelector('h1').textContent = 'Pricing'; view.innerHTML = '<p>Team plan: $12</p>' }</script>"""


def slowly(reply, seconds=0.7):
    def route(request):
        time.sleep(seconds)
        return reply

    return route


@pytest.mark.parametrize(
    "cause",
    [
        pytest.param("setTimeout(show, 300)", id="timer"),
        pytest.param("setTimeout(() => setTimeout(show, 200), 200)", id="nested timers"),
        pytest.param("history.pushState(0, '', '/pricing'); setTimeout(show, 400)", id="late route"),
        pytest.param("history.pushState(0, '', '/pricing'); setTimeout(show, 2000)", id="very late route"),
        pytest.param("onhashchange = () => setTimeout(show, 200); location.hash = '/pricing'", id="hash route"),
        pytest.param("fetch('/slow').then((r) => r.text()).then(show)", id="fetch"),
        pytest.param("x = new XMLHttpRequest(); x.onload = show; x.open('GET', '/slow'); x.send()", id="xhr"),
        pytest.param("s = document.createElement('script'); s.src = '/part.js'; document.head.append(s)", id="script"),
        pytest.param("import('/part.js')", id="module"),
        pytest.param("setTimeout(() => location.assign('/moved'), 300)", id="late redirect"),
    ],
)
def test_what_a_click_sets_off_is_waited_for(site, run, cause):
    url = site.serve(
        {
            "/": page("Home", f'<a href="/pricing" onclick="event.preventDefault(); {cause}">Pricing</a>{SHOW}'),
            "/slow": slowly("ready"),
            "/part.js": slowly(Reply("show()", headers={"Content-Type": "text/javascript"})),
            "/moved": redirect("/pricing"),
            "/pricing": page("Pricing", "<p>Team plan: $12</p>"),
        }
    )
    result = run("Open Pricing and report the price of the Team plan", url)
    assert result.done
    assert "$12" in result.answer
    assert [step.operation for step in result.steps if step.operation != "wait"] == ["click"]


@pytest.mark.parametrize("cause", ["setTimeout(add, 300)", "setTimeout(add, 2000)", "fetch('/slow').then(add)"])
def test_what_a_load_sets_off_is_waited_for(site, run, cause):
    script = f"<script>add = () => document.body.innerHTML += '<a href=/pricing>Pricing</a>'; {cause}</script>"
    url = site.serve({"/": page("Home", script), "/slow": slowly("ready"), "/pricing": page("Pricing")})
    assert run("Open the pricing page", url).done
    assert len(site.got("/pricing")) == 1


def test_a_debounced_search_is_waited_for(site, run):
    body = """<input type=search aria-label=Search id=box><ul id=found></ul><script>let timer;
        box.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => {
            found.innerHTML = await (await fetch('/find?q=' + box.value)).text() }, 400) }</script>"""
    found = slowly('<li><a href="/lantern">Storm lantern</a>', 0.2)
    url = site.serve({"/": page("Shop", body), "/find": found, "/lantern": page("Storm lantern")})
    assert run('Search for "lantern" and open the Storm lantern', url).done
    assert (site.got("/find"), site.got("/lantern")) == ([{"q": "lantern"}], [{}])


@pytest.mark.parametrize("begins", ["on load", "on click"])
@pytest.mark.parametrize(
    "endless",
    [
        pytest.param("setInterval(() => fetch('/tick').then(tick), 50)", id="interval"),
        pytest.param("(function again() { fetch('/tick').then(tick); setTimeout(again, 100) })()", id="timeout chain"),
        pytest.param("(async () => { for (;;) tick(await fetch('/tick')) })()", id="fetch chain"),
        pytest.param("(function again() { tick(); requestAnimationFrame(again) })()", id="frames"),
        pytest.param("fetch('/never')", id="long poll"),
        pytest.param("new EventSource('/stream').onmessage = tick", id="event source"),
        pytest.param("fetch('/stream').then(async (r) => { for await (const _ of r.body) tick() })", id="fetch stream"),
    ],
)
def test_what_never_ends_is_not_waited_for(site, chrome, endless, begins):
    def stream():
        while not site.closing.wait(0.05):
            yield "data: tick\n\n"

    on_load, on_click = (endless, "") if begins == "on load" else ("", endless)
    body = f"""<button onclick="show(); {on_click}">Show pricing</button>{SHOW}<footer id=count></footer>
        <script>let n = 0; const tick = () => {{ count.textContent = 'Updates: ' + n++ }}; {on_load}</script>"""
    url = site.serve(
        {
            "/": page("Home", body),
            "/tick": slowly("", 0.02),
            "/never": lambda _: str(site.closing.wait()),
            "/stream": lambda _: Reply(stream(), headers={"Content-Type": "text/event-stream"}),
        }
    )
    # Shorter than the longest wait that settling allows itself, so only ignoring the work can pass.
    with Agent(cdp=chrome.address, timeout=9) as agent:
        assert agent.run("Open the pricing page", url).done


def test_no_network_wait_leaves_a_request_unanswered(site, chrome):
    body = f"<button onclick=\"show(); fetch('/never', {{method: 'POST'}})\">Show pricing</button>{SHOW}"
    url = site.serve({"/": page("Home", body), "/never": lambda _: str(site.closing.wait())})
    with Agent(cdp=chrome.address, timeout=9, network_wait=False) as agent:
        assert agent.run("Open the pricing page", url).done


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(Reply(status=204), id="no content"),
        pytest.param(redirect("/pricing"), id="redirect loop"),
    ],
)
def test_a_link_that_brings_no_page_does_not_hang(site, run, reply):
    result = run(
        "Open the pricing page", site.serve({"/": page("Home", "<a href=/pricing>Pricing</a>"), "/pricing": reply})
    )
    assert site.got("/pricing")
    assert result.reason != "timeout"
    assert result.status == ("stuck" if reply.status == 204 else "blocked")


def test_redirects_are_followed(site, run):
    refresh = '<meta http-equiv=refresh content="0; url=/c">'
    script = "<script>location.replace('/pricing')</script>"
    routes = {"/a": redirect("/b"), "/b": refresh, "/c": script, "/pricing": page("Pricing")}
    result = run("Open the pricing page", site.serve({"/": page("Home", "<a href=/a>Pricing</a>"), **routes}))
    assert (result.status, result.url) == ("done", site.url + "/pricing")
