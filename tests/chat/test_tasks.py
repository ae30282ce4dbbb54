import re
import threading

from playwright.sync_api import expect

from tests.chat.window import CORNER, stored
from tests.support import pages
from tests.support.site import Reply, page

TOWER = page("Belem Tower", "<p>The height of the Belem Tower is 30 metres.</p>")
MARKUP = "<img src=x onerror=alert(1)>"


def test_missing_values_are_asked_for_and_a_pages_text_stays_text(window, site):
    thanks = page("Contact", f"<p class=success>Your message has been sent. {MARKUP.replace('<', '&lt;')}</p>")
    url = site.serve({"/": page("Contact", pages.CONTACT), "POST /send": thanks})
    window.box.fill(f"Go to {url} and")
    window.box.press("Shift+Enter")
    window.keys("send a message")
    window.page.reload()
    expect(window.box).to_have_value(f"Go to {url} and\nsend a message")
    window.box.press("Enter")
    window.card("values")
    window.assert_accessible()
    window.press("Cancel")
    expect(window.card("note")).to_contain_text("Paused")
    window.write("continue")
    expect(window.card("values").get_by_label("Name")).to_be_focused()
    window.keys("Ada", "Tab", "Hello there", "Enter")
    expect(window.card("approval")).to_contain_text(f"NameAdaMessageHello thereSent to{url}send")
    window.press("Approve")
    expect(window.card("confirmed")).to_contain_text(MARKUP)
    assert site.posted() == [pages.VALUES]
    expect(window.turns.locator("img")).to_have_count(0)


def test_a_request_that_was_held_gets_a_card(window, site):
    url = site.serve({"/": page("Shop", pages.TRAP), "/orders": ""})
    window.say(f"Go to {url} and press Show details")
    expect(window.card("approval")).to_contain_text(f"itemkettleSent toPOST {url}orders")
    assert site.posted() == []
    window.press("Approve")
    window.card("confirmed")
    assert site.posted() == [{"item": "kettle"}]


def test_an_approval_does_not_outlast_the_page_that_it_was_for(window, site):
    raise_price = "<button type=button " + CORNER + " onclick=\"total.textContent='Total: €90'\">More</button>"
    body = f"{raise_price}<p id=total>Total: €10</p><form method=post action=/send><button>Send message</button></form>"
    window.say(f"Go to {site.serve({'/': page('Contact', body), 'POST /send': pages.SENT})} and press Send message")
    window.card("approval")
    window.click_corner()
    window.press("Approve")
    expect(window.page.locator(".approval")).to_contain_text("The page has changed")
    assert site.posted() == []
    window.press("Stop")
    expect(window.card("note")).to_contain_text("Stopped")
    assert site.posted() == []


def test_pause_holds_the_next_action_and_stop_warns_of_what_was_sent(window, window_on, chat, site):
    loaded, answered = threading.Event(), threading.Event()
    form = page("Contact", "<form method=post action=/send><button>Send message</button></form>")
    url = site.serve(
        {
            "/": lambda _: loaded.wait(90) and page("Home", "<a href=/contact>Contact</a>"),
            "/contact": form,
            "POST /send": lambda _: answered.wait(90) and pages.SENT,
        }
    )
    window.say(f"Go to {url} and open Contact, then press Send message")
    window.until(lambda: site.got("/"))
    window.press("Pause")
    expect(window.turns.last).to_contain_text("Pausing")
    loaded.set()
    expect(window.card("note")).to_contain_text("Paused")
    assert site.got("/contact") == []
    window.press("Continue")
    window.card("approval")
    window.press("Approve")
    window.until(site.posted)
    expect(window.page.locator(".highlight:not(.lasting)")).to_be_attached()
    other = window_on(chat.address)  # Another conversation goes on meanwhile, into a new tab.
    site.serve({"/menu": page("Menu", "<a href=/fees target=_blank>Fees</a>"), "/fees": page("Fees")})
    other.say(f"Go to {url}menu and open Fees")
    other.card("confirmed")
    other.shows("Fees")
    window.press("Stop")
    expect(window.card("note")).to_contain_text("may already have been sent")
    answered.set()
    window.shows("Thank you")
    window.press("Check again")
    expect(window.page.locator(".verdict")).to_contain_text("Checked again")
    assert len(site.posted()) == 1


def test_a_verdict_is_unknown_until_the_page_shows_it_and_not_met_when_the_site_refuses(window, site):
    is_shown = threading.Event()
    script = """<script>new EventSource('/news').onmessage = (e) => { note.textContent = e.data; fetch('/seen') }
        </script><p id=note role=status></p><button onclick="fetch('/send', {method: 'POST'})">Send message</button>"""

    def news():
        yield ": open\n\n"
        is_shown.wait(90)
        yield "data: Your message has been sent.\n\n"
        site.closing.wait()

    refused = page("Contact", "<p role=alert>Sorry, the mailbox is full.</p>")
    routes = {"/": page("Contact", script), "POST /send": "", "POST /full": refused}
    routes["/news"] = lambda _: Reply(news(), headers={"Content-Type": "text/event-stream"})
    routes["/other"] = page("Contact", "<form method=post action=/full><button>Send message</button></form>")
    window.say(f"Go to {site.serve(routes)} and send the message")
    window.card("approval")
    window.press("Approve")
    window.card("unknown")
    is_shown.set()
    window.until(lambda: site.got("/seen"))
    window.press("Check again")
    expect(window.card("confirmed")).to_contain_text("Your message has been sent.")
    assert len(site.posted("/send")) == 1
    window.say(f"Go to {site.url}/other and send the message")
    window.card("approval")
    window.press("Approve")
    expect(window.card("not_met").locator("blockquote")).to_have_text("Sorry, the mailbox is full.")
    window.press("Reload")
    expect(window.page.get_by_role("alert")).to_contain_text("send its form again")


def test_the_site_comes_from_a_name_or_a_search_and_a_question_never_acts(window, site, other_site, engine):
    home = page("Tramways", "<p>A day ticket costs €7.</p><a href=/tower>Belem Tower height</a>")
    site.serve({"/": home, "/tower": TOWER})
    other_site.serve({"/tower": TOWER})
    listed = {True: f"<a href={site.url}/>Tramways</a>", False: f"<a href={other_site.url}/tower>Belem Tower</a>"}
    engine.serve({"/find": lambda request: page("Results", listed["Tramways" in request.query["q"]])})
    window.say("On Tramways, how much does a day ticket cost?")
    expect(window.card("confirmed")).to_contain_text("€7")
    window.say("What is the height of the Belem Tower?")
    expect(window.card("unknown")).to_contain_text(re.compile("searched the web.*is 30 metres"))
    assert site.got("/tower") == []
    searches = len(engine.got("/find"))
    window.say("Who wrote this page?")
    expect(window.card("not_met")).to_contain_text("could not find the answer")
    assert len(engine.got("/find")) == searches
    window.say("Search the web for Belem Tower")
    window.card("unknown").get_by_role("button", name="Open the source").click()
    window.shows("Belem Tower")
    site.serve({"/files": page("Files", "<a href=/a.csv download>Timetable</a>"), "/a.csv": Reply("1,2")})
    window.say(f"Go to {site.url}/files and download the Timetable")
    expect(window.card("confirmed")).to_contain_text("Saved as")


def test_a_password_in_a_message_is_used_and_never_kept(window, site, chat):
    url = pages.behind_sign_in(site, page("Inbox"), password="Tr0ub4dor-x9")
    window.say(f"Go to {url} and sign in as ada with password Tr0ub4dor-x9")
    window.card("confirmed")
    assert site.posted() == [{"user": "ada", "password": "Tr0ub4dor-x9"}]
    assert "Tr0ub4dor" not in window.page.content() + stored(chat.home)
