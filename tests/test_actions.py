"""Each action in a real browser, and the ways in which a run ends `stuck`."""

import json
import sqlite3
import threading

import pytest

from jevelin import Agent
from jevelin.core.runs.state import Limits, RunState
from jevelin.core.secrecy.values import Value
from tests.support.chrome import eventually
from tests.support.scripted import Script, act, play
from tests.support.site import Reply, page

TELL = "<script>const tell = (what) => fetch('/told?' + new URLSearchParams(what))</script>"


@pytest.fixture
def perform(site, chrome, home):
    """Plays moves on a page, toward a goal that is never met."""

    def perform(body, *moves, secrets=(), **state):
        url = site.serve({"/": page("Start", TELL + body), "/told": ""})
        script = Script(moves)
        result = play(script, RunState("r1", "Open the observatory", url, **state), chrome.address, home, secrets)
        perform.pages = script.pages
        return result

    return perform


def outcomes(result):
    return [step.outcome for step in result.steps]


def test_a_link_is_followed(site, run):
    url = site.serve({"/": page("Home", '<a href="/prices">Pricing</a>'), "/prices": page("Pricing")})
    assert run("Open the pricing page", url).done
    assert site.got("/prices") == [{}]


def test_clicks_and_keys_are_trusted(site, perform):
    body = """<button onclick="tell({click: event.isTrusted})">Show</button><input type=search aria-label=Find
        oninput="tell({input: event.isTrusted})" onkeydown="if (event.key == 'Escape') tell({key: event.isTrusted})">"""
    perform(body, act("click", "Show"), act("press", "Find", "Escape"), act("type", "Find", "owl"))
    assert site.got("/told") == [{"click": "true"}, {"key": "true"}, {"input": "true"}]


def test_type_select_check_and_enter_reach_the_server(site, perform):
    body = """<form action=/told><input aria-label=Name name=name value=old>
        <textarea aria-label=Note name=note></textarea>
        <input aria-label=Day name=day type=date><select aria-label=Size name=size><option>S<option>L</select>
        <input type=checkbox aria-label=Red name=red><input type=checkbox aria-label=Blue name=blue checked>
        <input type=checkbox aria-label=Green name=green checked><button>Search</button></form>"""
    perform(
        body,
        act("type", "Name", "Zoë 🦉 <b>"),
        act("type", "Note", "one\ntwo"),
        act("type", "Day", "2031-02-03"),
        act("select", "Size", "L"),
        act("check", "Red"),
        act("check", "Blue", on=False),
        act("check", "Green"),
        act("press", "Name", "Enter"),
    )
    sent = {"name": "Zoë 🦉 <b>", "note": "one\r\ntwo", "day": "2031-02-03", "size": "L", "red": "on", "green": "on"}
    assert site.got("/told") == [sent]


def test_text_that_a_field_does_not_keep_is_not_executed(perform):
    result = perform("<input aria-label=Code maxlength=2>", act("type", "Code", "12345"))
    assert outcomes(result) == ["not_executed"]
    assert "12" in result.steps[0].problem


def test_scrolling_brings_in_what_loads_late(perform):
    body = """<div style="height:1500px"></div><script>
        addEventListener('scroll', () => document.body.append('Further rows'), {once: true})</script>"""
    result = perform(body, act("scroll", text="up"), act("scroll", text="down"))
    assert outcomes(result) == ["not_executed", "executed"]
    assert "Further rows" in perform.pages[-1].texts


def test_back_returns_and_stops_at_the_first_page(site, perform):
    site.serve({"/next": page("Next")})
    result = perform('<a href="/next">Next</a>', act("click", "Next"), act("back"), act("back"))
    assert [seen.title for seen in perform.pages] == ["Start", "Next", "Start", "Start"]
    assert outcomes(result) == ["executed", "executed", "not_executed"]


def test_waiting_ends_with_the_next_change(perform):
    perform("<script>setTimeout(() => document.body.append('Late news'), 1800)</script>", act("wait"))
    assert "Late news" in perform.pages[1].texts


def test_a_control_under_a_sticky_bar_is_scrolled_clear(site, perform):
    body = """<div style="position:fixed;inset:0 0 30% 0;background:white"></div><div style="height:2000px"></div>
        <button onclick="tell({shown: 1})">Show</button><div style="height:2000px"></div>"""
    perform(body, act("click", "Show"))
    assert site.got("/told") == [{"shown": "1"}]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("b.textContent = 'Delete everything'", "changed"),
        ("b.remove()", "changed"),
        ("b.disabled = true", "disabled"),
        ("cover.hidden = false", "covered"),
    ],
)
def test_a_choice_that_went_stale_is_dropped(site, perform, change, problem):
    decided = threading.Event()
    site.serve({"/news": lambda _: Reply("data: 1\n\n" * decided.wait(30), 200, {"Content-Type": "text/event-stream"})})
    body = f"""<button id=b onclick="tell({{clicked: 1}})">Show</button>
        <div id=cover hidden style="position:fixed;inset:0" onclick="tell({{clicked: 2}})">Offer</div><script>
        new EventSource('/news').onmessage = (e) => {{ e.target.close(); {change}; tell({{changed: 1}}) }}</script>"""

    def click_late(seen):
        decided.set()
        eventually(lambda: site.got("/told"))
        return act("click", "Show")(seen)

    result = perform(body, click_late)
    assert site.got("/told") == [{"changed": "1"}]
    assert outcomes(result)[0] == "not_executed"
    assert problem in result.steps[0].problem


def test_a_confirm_dialog_is_declined_and_makes_its_button_a_commitment(site, perform):
    body = """<button onclick="tell({agreed: confirm('Erase all?')})">Show</button>"""
    result = perform(body, act("click", "Show"), act("click", "Show"))
    assert (result.status, site.got("/told")) == ("needs_approval", [{"agreed": "false"}])


def test_a_loop_ends_stuck(perform):
    result = perform("<button>Show</button>", *[act("click", "Show")] * 10)
    assert (result.status, result.reason, len(result.steps)) == ("stuck", "loop", 2)


def test_a_press_that_wrote_is_not_repeated(site, perform):
    body = "<button onclick=\"fetch('/told', {method: 'POST'})\">Show</button>"
    assert perform(body, *[act("click", "Show")] * 3).status == "stuck"
    assert len(site.posted()) == 1


def test_the_step_limit_ends_stuck(perform):
    body = '<button onclick="document.body.append(Math.random())">More</button>'
    result = perform(body, *[act("click", "More")] * 10, limits=Limits(steps=3))
    assert (result.status, result.reason, len(result.steps)) == ("stuck", "step_limit", 3)


@pytest.mark.parametrize("trap", ["/never", "/frozen"])
def test_the_time_limit_ends_stuck(site, chrome, trap):
    site.serve({"/never": lambda _: str(site.closing.wait()), "/frozen": page("Frozen", "<script>for (;;);</script>")})
    with Agent(cdp=chrome.address, timeout=1) as agent:
        result = agent.run("Open the pricing page", site.url + trap)
    assert (result.status, result.reason) == ("stuck", "timeout")


def test_a_commitment_is_journalled_before_it_is_sent(site, chrome, home):
    noted = []

    def note_and_hang(request):
        with sqlite3.connect(home / "jevelin.db") as database:
            noted.extend(json.loads(step) for (step,) in database.execute("SELECT step FROM journal"))
        return str(site.closing.wait())

    form = "<form method=post><button>Publish report</button></form>"
    url = site.serve({"/": page("Report", form), "POST /": note_and_hang})
    with Agent(cdp=chrome.address, timeout=3) as agent:
        result = agent.run("Publish the report", url, approve=True)
    assert [step["commits"] for step in noted] == [True]
    assert (result.status, len(site.posted())) == ("stuck", 1)
    assert "whether it took effect" in result.next_step


def test_a_secret_is_not_typed_into_a_field_that_does_not_ask(site, perform):
    body = '<input aria-label=Comment oninput="tell({typed: this.value})">'
    secrets = [Value("password", "hunter2-x", secret=True)]
    result = perform(body, act("type", "Comment", value="password"), secrets=secrets)
    assert (result.status, result.reason, site.got("/told")) == ("blocked", "secret_out_of_place", [])


def test_a_fault_in_the_decider_ends_as_a_masked_error(perform):
    def fail(seen):
        raise KeyError("hunter2-x")

    result = perform("", fail, secrets=[Value("password", "hunter2-x", secret=True)])
    assert (result.status, result.reason) == ("error", "internal_error")
    assert "hunter2-x" not in result.detail
