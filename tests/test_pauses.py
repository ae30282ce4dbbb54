"""Pausing for an approval or a value, and resuming. A new `Agent` shares nothing with the last but the store."""

import shlex
import threading

import pytest

from jevelin import Agent, UsageError
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.pages import CONTACT, FLAGS, GOAL, PASSWORD, SENT, VALUES, behind_sign_in, contact
from tests.support.site import Reply, page, redirect


@pytest.fixture
def pause(chrome):
    def pause(goal, url, status="needs_approval", **given):
        with Agent(cdp=chrome.address) as agent:
            result = agent.run(goal, url, **given)
        assert result.status == status, result.detail
        return result

    return pause


@pytest.fixture
def resume(chrome):
    """Unless `tab` is "open", the run's tab and cookies are gone by then."""

    def resume(paused, tab="closed", approve=True, **given):
        if tab == "closed":
            chrome.reset()
        with Agent(cdp=chrome.address) as agent:
            return agent.resume(paused.run_id, approve=approve, **given)

    return resume


def pasted(next_step, **options):
    command, *arguments = shlex.split(next_step)
    assert command == "jevelin"
    return cli.jevelin(*arguments, "--json", **options)


@pytest.mark.parametrize("browser", ["launched", "tab open", "tab closed"])
def test_the_next_step_works_when_pasted(site, chrome, browser):
    url, env = behind_sign_in(site, page("Contact", CONTACT)), {"SITE_PASSWORD": PASSWORD}
    flags = [*FLAGS, "--value", "username=ada", "--secret", "SITE_PASSWORD", "--json"]
    flags += [] if browser == "launched" else ["--cdp", chrome.address]
    paused = cli.jevelin("run", "Sign in and send a message", url, *flags, env=env)
    assert (paused.code, paused.json["status"], site.posted("/send")) == (3, "needs_approval", [])
    assert paused.json["commitment"]["values"] == {"Name": "Ada", "Message": "Hello there"}
    assert "--secret SITE_PASSWORD" in paused.json["next_step"]
    if browser == "tab closed":
        chrome.reset()
    loads = len(site.got("/"))
    resumed = pasted(paused.json["next_step"], env=env)
    assert (resumed.code, resumed.json["run_id"]) == (0, paused.json["run_id"])
    assert (site.posted("/send"), len(site.posted("/in"))) == ([VALUES], 1)
    assert len(site.got("/")) - loads == (0 if browser == "tab open" else 1)
    assert pasted(paused.json["next_step"], env=env).code == 2
    assert len(site.posted("/send")) == 1


def test_a_run_can_pause_for_a_value_and_then_for_approval(site, pause, resume):
    first = pause(GOAL, contact(site), "needs_value", values={"name": "Ada"})
    assert first.missing == ["message"]
    assert pasted(first.next_step).code == 2  # Its blank has not been filled in.
    second = resume(first, approve=False, values={"message": "Hello there"})
    assert (second.status, site.posted()) == ("needs_approval", [])
    assert resume(second).done
    assert site.posted() == [VALUES]


def test_a_missing_password_is_asked_for_as_a_secret(site, pause):
    paused = pause("Sign in", behind_sign_in(site, page("Home")), "needs_value", values={"username": "ada"})
    assert pasted(paused.next_step, env={"PASSWORD": PASSWORD}).code == 0
    assert site.posted() == [{"user": "ada", "password": PASSWORD}]


def test_resuming_without_a_yes_sends_nothing(site, pause, resume):
    again = resume(pause(GOAL, contact(site), values=VALUES), approve=False)
    assert (again.status, site.posted()) == ("needs_approval", [])


def test_a_yes_does_not_cover_values_given_with_it(site, pause, resume):
    resume(pause(GOAL, contact(site), values=VALUES), values={"message": "Something else"})
    assert site.posted() in ([], [VALUES])


@pytest.mark.parametrize("tab", ["open", "closed"])
def test_a_page_that_a_post_produced_is_reached_again(site, pause, resume, tab):
    def review(request):
        hidden = "".join(f'<input type=hidden name={name} value="{text}">' for name, text in request.form.items())
        form = f"<form method=post action=/send>{hidden}<button>Send message</button></form>"
        return page("Your message", f"<p>{request.form['name']}: {request.form['message']}</p>{form}")

    first = CONTACT.replace("/send", "/step2").replace("Send message", "Next")
    url = site.serve({"/": page("Contact", "<p>Step 1 of 2</p>" + first), "POST /step2": review, "POST /send": SENT})
    assert resume(pause(GOAL, url, values=VALUES), tab).done
    assert site.posted("/send") == [VALUES]


@pytest.mark.parametrize("tab", ["open", "closed"])
@pytest.mark.parametrize("route", ["", "history.pushState(0, '', '#/message')"])
def test_a_single_page_app_gets_back_what_it_held_in_memory(site, pause, resume, tab, route):
    app = f"""<p>Step 1 of 2</p><main id=view><form onsubmit="next(); return false">
        <label>Name <input id=who required></label><button>Next</button></form></main><script>let held;
        function next() {{ held = who.value; {route}; view.innerHTML = `<form onsubmit="send(); return false">
            <label>Message <textarea id=text required></textarea></label><button>Send message</button></form>` }}
        async function send() {{
            await fetch('/send', {{method: 'POST', body: JSON.stringify({{name: held, message: text.value}})}});
            view.innerHTML = '<p role=status>Your message has been sent.</p>' }}</script>"""
    assert resume(pause(GOAL, site.serve({"/": page("Contact", app), "/send": ""}), values=VALUES), tab).done
    assert site.posted() == [VALUES]


def test_storage_is_restored(site, pause, resume):
    once = iter(["<script>localStorage.a = 'kept'; sessionStorage.b = 'too'</script>"])
    tell = "<script>fetch(`/told?a=${localStorage.a}&b=${sessionStorage.b}`)</script>"
    url = site.serve({"/": lambda _: page("Contact", next(once, "") + tell + CONTACT), "/told": "", "/send": SENT})
    assert resume(pause(GOAL, url, values=VALUES)).done
    assert site.got("/told") == [{"a": "kept", "b": "too"}] * 2


PAY = """<form method=post action=/pay><label>Name <input name=name required></label>
    <label>Card number <input name=card autocomplete=cc-number required></label><button>Pay invoice</button></form>"""
PAID = page("Thank you", "<p role=status>The invoice has been paid.</p>")
CARD = "4000056655665556"


def test_a_secret_is_read_afresh_from_its_variable(site, pause, resume, monkeypatch):
    monkeypatch.setenv("CARD_NUMBER", CARD)
    url = site.serve({"/": page("Invoice", PAY), "/pay": PAID})
    assert resume(pause("Pay the invoice", url, values={"name": "Ada"}, secrets=["CARD_NUMBER"])).done
    assert site.posted() == [{"name": "Ada", "card": CARD}]


def test_a_secret_that_was_lost_is_asked_for_and_the_yes_is_kept(site, pause, resume):
    url = site.serve({"/": page("Invoice", PAY), "/pay": PAID})
    lacking = resume(pause("Pay the invoice", url, values={"name": "Ada", "card number": CARD}))
    assert (lacking.status, site.posted()) == ("needs_value", [])
    assert pasted(lacking.next_step, env={"CARD_NUMBER": CARD}).code == 0
    assert site.posted() == [{"name": "Ada", "card": CARD}]


def test_the_next_step_names_a_secret_that_must_be_typed_again(site):
    url = site.serve({"/": page("Invoice", PAY), "/pay": PAID})
    with Agent() as agent:
        paused = agent.run("Pay the invoice", url, values={"name": "Ada", "card number": CARD})
    assert pasted(paused.next_step, env={"CARD_NUMBER": CARD}).code == 0
    assert site.posted() == [{"name": "Ada", "card": CARD}]


def test_the_next_step_names_a_secret_that_is_yet_to_be_typed(site, pause):
    paused = pause(f'Sign in with password "{PASSWORD}"', behind_sign_in(site, page("Home")), "needs_value")
    assert pasted(paused.next_step.replace("…", "ada"), env={"PASSWORD": PASSWORD}).code == 0
    assert site.posted() == [{"user": "ada", "password": PASSWORD}]


def test_a_cart_is_not_filled_again(site, pause, resume):
    def cart(request):
        order = "<form method=post action=/order><button>Place order</button></form>"
        return page("Cart", f"<p>Lantern, quantity {len(site.posted('/cart'))}</p>{order}")

    add = "<form method=post action=/cart><button>Add to cart</button></form>"
    placed = page("Thank you", "<p role=status>Your order has been placed.</p>")
    url = site.serve({"/": page("Lantern", add), "/cart": cart, "/order": placed})
    assert resume(pause("Add the Lantern to the cart and place the order", url)).done
    assert (len(site.posted("/cart")), len(site.posted("/order"))) == (1, 1)


@pytest.mark.parametrize("tab", ["open", "closed"])
def test_a_run_resumes_on_a_confirmation_page(site, pause, resume, tab):
    sure = page("Are you sure?", "<p>Delete the draft?</p><form method=post><button>Yes, I am sure</button></form>")
    routes = {"/": page("Draft", "<a href=/delete>Delete draft</a>"), "/delete": sure, "POST /delete": DELETED}
    result = resume(pause("Delete the draft", site.serve(routes)), tab)
    assert (result.status, len(site.posted())) == ("done", 1)


def test_a_yes_covers_one_commitment_and_repeats_none(site, pause, resume):
    def reports(request):
        done = {form["which"] for form in site.posted()}
        forms = [
            f"<p role=status>The {name} report was published.</p>"
            if name in done
            else f"<form method=post><button name=which value={name}>Publish {name} report</button></form>"
            for name in ("Alpha", "Beta")
        ]
        return page("Reports", "".join(forms))

    url = site.serve({"/": reports, "POST /": redirect("/")})
    second = resume(pause("Publish the Alpha report, then publish the Beta report", url))
    assert (second.status, site.posted()) == ("needs_approval", [{"which": "Alpha"}])
    assert resume(second).done
    assert site.posted() == [{"which": "Alpha"}, {"which": "Beta"}]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<p>Postage: $2</p>", "<p>Postage: $20</p>"),
        ("<p>Recipient: Grace</p>", "<p>Recipient: Mallory</p>"),
        ("<aside>Recipient: Grace</aside>", "<aside>Recipient: Mallory</aside>"),
        ("<label>Copies <input name=n value=1></label>", "<label>Copies <input name=n value=9></label>"),
        ("<label><input type=checkbox> Public</label>", "<label><input type=checkbox checked> Public</label>"),
    ],
)
def test_an_approval_is_void_once_the_page_has_changed(site, pause, resume, before, after):
    def serve(part):
        return site.serve({"/": page("Contact", CONTACT.replace("<button", part + "<button")), "/send": SENT})

    paused = pause(GOAL, serve(before), values=VALUES)
    serve(after)
    again = resume(paused)
    assert (again.status, again.reason, site.posted()) == ("needs_approval", "page_changed", [])
    assert resume(again).done
    assert len(site.posted()) == 1


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        ("Heartbeat 3", "Heartbeat 12", "done"),
        ("It is 10:15:02", "It is 10:17:40", "done"),
        ("It is 10:15", "It is 10:17", "done"),
        ("Recipient: Grace", "Recipient: Mallory", "needs_approval"),
        ("Quantity: 1", "Quantity: 10", "needs_approval"),
        ("Postage $2", "Postage $9", "needs_approval"),
    ],
)
def test_an_approval_survives_only_a_clock_or_a_counter(site, pause, resume, before, after, status):
    poll = f"""<p id=news>{before}</p><script>
        setInterval(async () => {{ news.textContent = await (await fetch('/news')).text() }}, 30)</script>"""
    site.serve({"/news": before})
    paused = pause(GOAL, contact(site, poll), values=VALUES)
    site.serve({"/news": after})
    polls = len(site.got("/news"))
    eventually(lambda: len(site.got("/news")) > polls + 3)
    assert resume(paused, "open").status == status
    assert len(site.posted()) == (status == "done")


def test_an_approval_survives_a_counter_that_the_server_writes(site, pause, resume):
    paused = pause(GOAL, contact(site, "<p>3 visitors online at 10:15:02</p>"), values=VALUES)
    contact(site, "<p>12 visitors online at 10:17:40</p>")
    assert resume(paused).done
    assert site.posted() == [VALUES]


DELETED = page("Drafts", "<p role=status>The draft was deleted.</p>")
CONFIRMING = {
    "dialog": """<form method=post action=/delete onsubmit="return confirm('Sure?')">
        <button>Delete draft</button></form>""",
    "in the page": """<button onclick="sure.showModal()">Delete draft</button><dialog id=sure><p>Are you sure?</p>
        <form method=post action=/delete><button>Yes, delete</button></form></dialog>""",
}


@pytest.mark.parametrize("how", CONFIRMING)
def test_a_yes_covers_the_confirmation_of_its_action(site, pause, resume, run, how):
    url = site.serve({"/": page("Draft", CONFIRMING[how]), "/delete": DELETED})
    paused = pause("Delete the draft", url)
    assert site.posted() == []
    assert resume(paused).done
    assert len(site.posted()) == 1
    assert run("Delete the draft", url, approve=True).done
    assert len(site.posted()) == 2


def test_two_resumes_at_once_send_once(site, chrome, pause):
    paused, ends = pause(GOAL, contact(site), values=VALUES), []
    chrome.reset()

    def resume():
        with Agent(cdp=chrome.address) as agent:
            try:
                ends.append(agent.resume(paused.run_id, approve=True).status)
            except UsageError:
                ends.append("refused")

    threads = [threading.Thread(target=resume) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (sorted(ends), site.posted()) == (["done", "refused"], [VALUES])


def test_a_resume_that_cannot_reach_the_site_can_be_tried_again(site, pause, resume):
    paused = pause(GOAL, contact(site), values=VALUES)
    site.serve({"/": redirect("/")})
    assert resume(paused).status == "error"
    contact(site)
    assert resume(paused).done
    assert site.posted() == [VALUES]


@pytest.mark.parametrize("limit", [", but stop before sending it", " but do not submit it"])
def test_a_yes_never_overrides_a_limit_in_the_goal(site, run, limit):
    result = run(GOAL + limit, contact(site), values=VALUES, approve=True)
    assert result.status in ("done", "blocked")
    assert site.posted() == []


def test_a_commitment_that_the_site_turns_down_is_not_sent_again(site, run):
    url = contact(site)
    site.serve({"POST /send": Reply(page("Contact", CONTACT), 500)})
    assert run(GOAL, url, values=VALUES, approve=True).status == "blocked"
    assert len(site.posted()) == 1


def test_cookies_and_values_are_kept_only_while_paused(site, pause, resume, home):
    url = behind_sign_in(site, page("Contact", CONTACT))
    paused = pause("Sign in and send a message", url, values=VALUES | {"username": "ada", "password": PASSWORD})
    assert b'"session"' in (home / "jevelin.db").read_bytes()
    assert resume(paused).done
    assert b'"session"' not in (home / "jevelin.db").read_bytes()


def test_a_limit_can_be_raised_on_resuming(site, chrome):
    url = contact(site)
    with Agent(cdp=chrome.address, steps=1) as agent:
        stopped = agent.run(GOAL, url, values=VALUES, approve=True)
    assert stopped.reason == "step_limit"
    ended = cli.jevelin("run", "--resume", stopped.run_id, "--steps", "9", "--cdp", chrome.address)
    assert (ended.code, site.posted()) == (0, [VALUES])


def test_hosts_can_be_limited_on_resuming(site, other_site, chrome, pause):
    elsewhere = other_site.serve({"/send": SENT}).replace("127.0.0.1", "localhost")
    paused = pause(
        GOAL, site.serve({"/": page("Contact", CONTACT.replace("/send", f"{elsewhere}send"))}), values=VALUES
    )
    with Agent(cdp=chrome.address, allow=["allowed.test"]) as agent:
        assert agent.resume(paused.run_id, approve=True).reason == "host_not_allowed"
    assert other_site.requests == []


def test_a_file_is_asked_for_by_its_path_and_shown_by_its_name(site, pause, resume, tmp_path):
    form = "<form method=post><label>Attachment <input type=file name=f required></label><button>Upload</button></form>"
    url = site.serve({"/": page("Documents", form)})
    paused = pause("Upload the document", url, "needs_value", values={"attachment": "notes.txt"})
    assert "a path that exists" in paused.detail
    (tmp_path / "notes.txt").write_text("Tea")
    shown = resume(paused, approve=False, values={"attachment": "notes.txt"}).commitment
    assert shown.values == {"Attachment": "notes.txt"}


def test_a_pause_says_that_the_given_value_does_not_fit(site, pause):
    form = CONTACT.replace("<button>", "<label>Email <input name=email type=email required></label><button>")
    url = site.serve({"/": page("Contact", form)})
    paused = pause(GOAL, url, "needs_value", values=VALUES | {"email": "ada at home"})
    assert paused.detail == "A value is needed for: email. The email that was given does not fit its field."
