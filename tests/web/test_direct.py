"""Actions by ref: each says what changed, and is checked, journalled and masked as a run's is."""

import asyncio
import sqlite3

import pytest

from jevelin import AsyncAgent, UsageError
from tests.support.chrome import eventually
from tests.support.pages import PASSWORD, SIGN_IN
from tests.support.site import page
from tests.web.helpers import assert_done, form, ref
from tests.web.test_controls import GESTURES


def test_a_form_is_filled_and_each_reply_says_what_changed(site, agent, show):
    fields = """<label>Name <input name=name value=Ada></label><label><input type=checkbox name=news>News</label>
        <label>Size <select name=size><option>Small<option>Large</select></label>"""
    name, news, size, save = (control.ref for control in agent.open(show("Profile", form(fields))).appeared)
    assert [control.value for control in agent.type(name, " Byron", append=True).updated] == ["Ada Byron"]
    assert agent.check(news).changed
    assert not agent.check(news).changed
    agent.select(size, "large")
    sent = agent.click(save)
    assert (sent.navigated, sent.commits, sent.success) == (True, True, "Saved")
    assert site.posted() == [{"name": "Ada Byron", "news": "on", "size": "Large"}]
    assert "observe it again" in agent.click(save).problem
    assert agent.back().title == "Profile"


def test_gestures_work_on_plain_text(site, agent, show):
    agent.open(show("Board", GESTURES["native drag"][0]))
    agent.drag(ref(agent, "Fix login"), ref(agent, "Done"))
    menu = "<script>oncontextmenu = (event) => { save({menu: event.target.innerText}); return false }</script>"
    agent.open(show("Files", GESTURES["double click"][0] + GESTURES["chord"][0] + menu))
    agent.double_click(ref(agent, "budget.xls"))
    agent.right_click(ref(agent, "notes.txt"))
    agent.press("ctrl+shift+k")
    agent.open(show("Home", GESTURES["hover"][0]))
    assert [control.name for control in agent.hover(ref(agent, "Account")).appeared] == ["Activate"]
    assert site.posted() == [{"Fix login": "done"}, {"opened": "budget.xls"}, {"menu": "notes.txt"}, {"key": "K"}]


def test_dialogs_are_answered_as_told(site, agent, show):
    agent.open(show("Report", """<button onclick="save({sure: confirm('Sure?'), to: prompt('Name?')})">Go</button>"""))
    assert [dialog.message for dialog in agent.click(ref(agent, "Go")).dialogs] == ["Sure?", "Name?"]
    agent.click(ref(agent, "Go"), confirm=True, reply="Q1")
    assert site.posted() == [{"sure": False, "to": None}, {"sure": True, "to": "Q1"}]


def test_a_control_that_changed_since_it_was_observed_is_not_clicked(site, agent, show):
    body = """<button id=b onclick="save({})">Show</button><script>
        fetch('/go').then(() => b.textContent = 'Delete all').then(() => fetch('/went'))
        </script>"""
    site.serve({"/go": lambda _: str(site.closing.wait() and "")})
    agent.open(show("Home", body))
    stale = ref(agent, "Show")
    site.closing.set()
    eventually(lambda: site.got("/went"))
    assert ("changed" in agent.click(stale).problem, site.posted()) == (True, [])


@pytest.mark.parametrize("how", [{"text": PASSWORD}, {"secret": "SHOP_PASSWORD"}])
def test_a_password_is_in_no_reply_and_not_in_the_journal(site, agent, home, monkeypatch, how):
    monkeypatch.setenv("SHOP_PASSWORD", PASSWORD)
    echo = "<p id=p></p><script>oninput = (event) => p.textContent = event.target.value</script>"
    agent.open(site.serve({"/": page("Sign in", SIGN_IN + echo), "POST /in": page("Home")}))
    replies = [agent.type("d0e0", **how), agent.type(ref(agent, "Password"), **how), agent.observe()]
    agent.type(ref(agent, "Username"), "ada")
    agent.press("Enter")
    assert site.posted() == [{"user": "ada", "password": PASSWORD}]
    with sqlite3.connect(home / "jevelin.db") as database:
        journal = database.execute("SELECT step FROM journal").fetchall()
    assert len(journal) == 5
    assert "s3cret" not in repr([replies, journal])


def test_direct_actions_and_goals_share_the_tab(site, chrome):
    late = "<script>setTimeout(() => document.body.append('Ready now'), 1800)</script>"
    url = site.serve({"/": page("Home", f"<p><a href=/pricing>Pricing</a></p>{late}"), "/pricing": page("Pricing")})

    async def main():
        async with AsyncAgent(cdp=chrome.address) as agent:
            await agent.open(url)
            assert (await agent.wait("ready now")).added == ["Ready now"]
            assert_done(await agent.run("Open the pricing page"))
            assert (await agent.back()).title == "Home"

    asyncio.run(main())


@pytest.mark.parametrize(
    "call",
    [
        lambda agent: agent.open("file:///notes.txt"),
        lambda agent: agent.press("Control+Nothing"),
        lambda agent: agent.upload("d1e1", "absent.txt"),
        lambda agent: agent.click(""),
    ],
)
def test_wrong_usage_is_turned_down(agent, call):
    with pytest.raises(UsageError):
        call(agent)
