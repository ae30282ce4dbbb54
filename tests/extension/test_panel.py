"""The built packages in real Chromium and real Firefox, used through the panel and judged by what the site received."""

import json

import pytest

from bench.extension.browsers import eventually
from bench.extension.panel import fill, press
from bench.jev.standin import KEY, StandIn
from tests.jev.conftest import picks
from tests.support.pages import CONTACT, PASSWORD, PRICING, SENT, SIGN_IN, TRAP, VALUES, behind_sign_in, contact
from tests.support.site import Reply, page

pytestmark = pytest.mark.timeout(600)

SEND = "Send a message\nname=Ada\nmessage=Hello there"
MARKED = "document.getAnimations().map((mark) => mark.effect.target.textContent)"
STORED = "chrome.storage.local.get()"


def test_a_task_asks_for_a_login_a_value_and_leave_and_keeps_to_its_tab(panel, browser, site, other_site):
    tab = browser.open(behind_sign_in(site, page("Contact", CONTACT)))
    assert panel.do("Send a message\nname=Ada")["card"] == "person"
    fill(browser, tab, "Username", "ada")
    fill(browser, tab, "Password", "not-the-0ne")
    press(browser, tab, "Sign in")
    eventually(lambda: "not-the-0ne" in browser.run(tab, "document.body.innerText"))
    panel.send("not-the-0ne")
    panel.shows("Please do not write passwords")
    fill(browser, tab, "Username", "ada")
    fill(browser, tab, "Password", PASSWORD)
    echo = page("Contact", "<p role=status>Your message has been sent. Ref: not-the-0ne</p>")
    site.serve({"POST /send": echo})
    press(browser, tab, "Sign in")
    eventually(lambda: browser.run(tab, "document.title") == "Contact")
    assert panel.answer("Continue")["card"] == "values"

    browser.open(contact(other_site))
    fill(browser, panel.id, "Message", "Hello there", within=".card")
    asked = panel.answer("Send and continue")
    assert (asked["card"], site.posted("/send")) == ("approval", [])
    assert "Hello there" in asked["text"]
    eventually(lambda: "Send message" in browser.run(tab, MARKED))
    ended = panel.answer("Approve")
    assert (ended["card"], site.posted("/send"), other_site.posted()) == ("confirmed", [VALUES], [])
    assert ended["evidence"] == ["Your message has been sent. Ref: ••••"]


@pytest.mark.parametrize("who_sends", ["person", "agent"])
def test_a_password_typed_in_the_page_meets_a_goal_to_sign_in(panel, browser, site, who_sends):
    tab = browser.open(site.serve({"/": page("Sign in", SIGN_IN), "POST /in": page("Products")}))
    assert panel.do("Sign in as ada")["card"] == "person"
    fill(browser, tab, "Username", "ada")
    fill(browser, tab, "Password", PASSWORD)
    if who_sends == "person":
        press(browser, tab, "Sign in")
        eventually(lambda: browser.run(tab, "document.title") == "Products")
    assert panel.answer("Continue")["card"] == "confirmed"
    assert site.posted() == [{"user": "ada", "password": PASSWORD}]
    assert "s3cret" not in panel.run("document.body.textContent") + json.dumps(panel.run(STORED))


def test_a_question_is_answered_and_a_recent_goal_runs_again(panel, browser, site):
    site.serve(PRICING | {"/pricing": page("Pricing", "<dl><dt>Delivery fee<dd>€4.90<dt>Returns<dd>Free</dl>")})
    browser.open(site.url)
    assert panel.do("Open Pricing")["card"] == "confirmed"
    assert "€4.90" in panel.do("What is the delivery fee on this page?")["answer"]
    browser.open(site.url)
    panel.press("Recent goals")
    panel.press("Open Pricing")
    eventually(lambda: len(site.got("/pricing")) == 2)
    assert panel.rested()["card"] == "confirmed"


def test_it_follows_a_new_tab_into_a_foreign_frame_and_a_closed_shadow_root(panel, browser, site, other_site):
    sealed = f"""<div id=host></div><script>
        const root = host.attachShadow({{mode: "closed"}});
        root.innerHTML = `{CONTACT}<input type=hidden name=trusted>`;
        root.firstChild.append(root.lastChild);
        root.querySelector("button").onclick = (click) => {{
            root.querySelector("[name=trusted]").value = click.isTrusted;
            return confirm("Send it?");
        }};</script>"""
    other_site.serve({"/": page("Write to us", sealed), "POST /send": SENT})
    foreign = other_site.url.replace("127.0.0.1", "localhost")
    frame = f'<div style="height: 1500px"></div><iframe src="{foreign}" width=600 height=400></iframe>'
    home = page("Home", "<a href=/contact target=_blank>Contact</a>")
    browser.open(site.serve({"/": home, "/contact": page("Contact", frame)}))
    assert panel.do("Open Contact, then send a message\nname=Ada\nmessage=Hello there")["card"] == "approval"
    assert panel.answer("Approve")["card"] == "confirmed"
    assert other_site.posted() == [VALUES | {"trusted": json.dumps(browser.name == "chromium")}]


def test_a_request_that_fails_is_not_confirmed_whatever_the_page_says(panel, browser, site):
    script = """<p role=status id=said></p><script>document.forms[0].onsubmit = (event) => {
        event.preventDefault();
        fetch("/api", {method: "POST"}).then(() => (said.textContent = "Your message has been sent."));
    }</script>"""
    browser.open(site.serve({"/": page("Contact", CONTACT + script), "POST /api": Reply(status=500)}))
    panel.do(SEND)
    assert panel.answer("Approve")["card"] == "not_met"
    assert len(site.posted()) == 1


def test_chromium_holds_what_a_harmless_looking_button_sends(panel, browser, site):
    if browser.name != "chromium":
        pytest.skip("Firefox has the first guard only")
    browser.open(site.serve({"/": page("Shop", TRAP), "/orders": ""}))
    assert (panel.do("Click Show details")["card"], site.posted()) == ("approval", [])
    assert (panel.answer("Approve")["card"], site.posted()) == ("confirmed", [{"item": "kettle"}])


def test_a_link_to_a_site_that_is_down_is_reported(panel, browser, site, other_site):
    other_site.close()
    browser.open(site.serve({"/": page("Home", f"<a href={other_site.url}/pricing>Pricing</a>")}))
    assert "gave no answer" in panel.do("Open Pricing")["detail"]


def test_a_file_is_chosen_by_the_person_in_the_page(panel, browser, site):
    form = CONTACT.replace("<button>", "<label>Receipt <input type=file name=receipt required></label><button>")
    browser.open(site.serve({"/": page("Contact", form)}))
    assert "This site asks for a file" in panel.do(SEND)["text"]


def test_a_waiting_task_survives_a_visit_to_a_page_that_cannot_be_scripted(panel, browser, site):
    tab = browser.open(contact(site))
    assert panel.do(SEND)["card"] == "approval"
    panel.answer("Not now")
    browser.navigate(tab, "chrome://version/" if browser.name == "chromium" else "about:support")
    browser.navigate(tab, site.url)
    assert panel.answer("Continue")["card"] == "approval"
    assert panel.answer("Approve")["card"] == "confirmed"
    assert site.posted() == [VALUES]


def test_stop_halts_before_the_next_action(panel, browser, site):
    def slow(request):
        site.closing.wait()
        return page("Plans", "<a href=/pricing>Pricing</a>")

    tab = browser.open(site.serve(PRICING | {"/": page("Home", "<a href=/plans>Plans</a>"), "/plans": slow}))
    panel.send("Open Plans, then Pricing")
    eventually(lambda: site.got("/plans"))
    panel.press("Stop")
    panel.shows("You stopped this task")
    site.closing.set()
    eventually(lambda: browser.run(tab, "document.title") == "Plans")
    assert site.got("/pricing") == []
    assert panel.do("Open Pricing")["card"] == "confirmed"
    assert len(site.got("/pricing")) == 1


def test_closing_the_tab_or_the_panel_ends_the_task(panel, browser, site):
    tab = browser.open(contact(site))
    assert panel.do(SEND)["card"] == "approval"
    browser.close_tab(tab)
    panel.shows("The tab was closed")
    tab = browser.open(contact(site))
    assert panel.do(SEND)["card"] == "approval"
    panel.reopen()
    eventually(lambda: not browser.run(tab, MARKED))
    if browser.name == "firefox":
        eventually(lambda: panel.run("chrome.scripting.getRegisteredContentScripts()") == [])
    assert site.posted() == []
    assert panel.do(SEND)["card"] == "approval"  # Chromium refuses a tab that is still held.


def test_a_page_that_cannot_be_scripted_says_so_and_can_be_left(panel, browser, site):
    browser.open("")
    assert "does not let an extension work on this page" in panel.do("Open Pricing")["text"]
    assert panel.do(f"Go to {site.serve(PRICING)} and open Pricing")["card"] == "confirmed"


def test_the_key_goes_only_to_its_endpoint_and_never_to_the_page(panel, browser, site, other_site, request):
    jev = StandIn(picks("Pricing"))
    request.addfinalizer(jev.close)
    panel.press("Settings")
    panel.fill("Decider", "Jev")
    panel.fill("Server address", jev.url)
    panel.fill("Key", "wrong")
    panel.click("Test connection")
    panel.shows("The server refused the key")
    panel.fill("Key", KEY)
    panel.click("Test connection")
    panel.shows("The connection works")
    panel.click("Save")
    eventually(lambda: panel.run(STORED).get("key") == KEY)

    browser.open(site.serve(PRICING))
    ended = panel.do("Open Pricing")
    assert (ended["card"], "Jev" in ended["steps"][0]["facts"]) == ("confirmed", True)
    assert KEY not in repr(site.requests) + panel.run("document.body.innerHTML")

    panel.press("Settings")
    other_site.serve({"/v1/systemone": Reply(status=307, headers={"Location": f"{jev.url}/v1/systemone"})})
    asked = len(jev.bodies)
    panel.fill("Server address", other_site.url)
    panel.click("Test connection")
    panel.shows("sent the request elsewhere")
    assert (len(other_site.posted()), len(jev.bodies)) == (1, asked)
    assert KEY not in repr(other_site.requests)
    panel.fill("Decider", "Built-in")
    panel.press("Save")
    eventually(lambda: panel.run(STORED)["decider"] == "embedded")


def test_the_language_and_the_theme_are_kept(panel):
    panel.press("Settings")
    panel.fill("Theme", "Dark")
    panel.fill("Language", "Français")
    panel.shows("À quoi sert chaque autorisation")
    panel.reopen()
    panel.shows("Que dois-je faire sur cette page")
    assert panel.run("getComputedStyle(document.body).colorScheme") == "dark"
    panel.run("chrome.storage.local.clear()")
    panel.shows("What shall I do")
