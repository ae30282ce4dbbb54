"""Consent banners, error pages, human checks, the pace, and the browser's settings."""

import base64
import socket
import threading
from pathlib import Path

import pytest

import jevelin
from jevelin import Agent, UsageError
from jevelin.browser import driver, pace
from tests.support.chrome import Chrome
from tests.support.pages import CONTACT, GOAL, PRICING, SENT, VALUES
from tests.support.site import Reply, page
from tests.web.helpers import assert_done, form, on_another_site

LINK = "<a href=/pricing>Pricing</a>"
OPEN = "Open the pricing page"


def choice(label):
    return f"""<button onclick="fetch('/consent?choice={label}&ticked=' + document.querySelectorAll(':checked').length);
        top == self ? banner.remove() : top.postMessage(1, '*')">{label}</button>"""


def banner(inside):
    return f'<div id=banner style="position:fixed;inset:auto 0 0"><p>We use cookies to improve this site.</p>{inside}</div>'


MANAGED = f"""{choice("Accept all")}<button onclick="more.hidden = false">Manage preferences</button><div id=more hidden>
    <label><input type=checkbox checked disabled>Necessary</label><label><input type=checkbox checked>Marketing</label>
    {choice("Save choices")}</div>"""


@pytest.mark.parametrize(
    ("inside", "chosen", "ticked"),
    [
        (choice("Accept all") + choice("Reject all"), "Reject all", 0),
        (choice("Allow all") + choice("Only necessary cookies"), "Only necessary cookies", 0),
        (MANAGED, "Save choices", 1),
        (choice("OK"), "OK", 0),
    ],
)
def test_a_consent_banner_is_cleared_first_with_the_least_consent(site, run, inside, chosen, ticked):
    assert_done(run(OPEN, site.serve(PRICING | {"/": page("Home", LINK + banner(inside)), "/consent": ""})))
    assert site.got("/consent") == [{"choice": chosen, "ticked": str(ticked)}]


def test_a_consent_banner_in_a_frame_is_cleared(site, other_site, run):
    other_site.serve({"/": "<p>We and our 812 partners store cookies.</p>" + choice("Agree") + choice("Disagree")})
    body = f"""{LINK}<iframe id=f src={on_another_site(other_site.url)} style="position:fixed;inset:0;width:100%;height:100%">
        </iframe><script>onmessage = () => f.remove()</script>"""
    assert_done(run(OPEN, site.serve(PRICING | {"/": page("Home", body)})))
    assert [query["choice"] for query in other_site.got("/consent")] == ["Disagree"]


def test_an_offer_of_cookies_to_eat_is_no_banner(site, run):
    offer = f'<div style="position:fixed;bottom:0"><p>Ada ordered 12 cookies.</p>{choice("Accept")}{choice("Decline")}</div>'
    assert_done(run(OPEN, site.serve(PRICING | {"/": page("Home", LINK + offer)})))
    assert site.got("/consent") == []


def test_an_accounts_privacy_settings_are_no_banner(site, run):
    panel = f"""<div class=consent-settings><p>Your privacy preferences</p>
        <label><input type=checkbox checked>Marketing</label>{choice("Save")}</div>"""
    assert_done(run(OPEN, site.serve(PRICING | {"/": page("Home", LINK + panel)})))
    assert site.got("/consent") == []


def test_a_cross_that_removes_a_row_is_not_used_to_close_a_panel(site, run):
    rows = "".join(f"<li>{item} {choice('×')}" for item in ("Milk", "Tea"))
    run(OPEN, site.serve(PRICING | {"/": page("Home", f'{LINK}<ul style="position:fixed;inset:0">{rows}</ul>')}))
    assert site.got("/consent") == []


def in_turn(*replies):
    """The last reply is given from then on."""
    left = list(replies)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


def test_an_error_is_waited_out_and_reloaded_once(site, run):
    assert_done(run(OPEN, site.serve(PRICING | {"/pricing": in_turn(Reply("Busy", 503), page("Pricing"))})))
    assert len(site.got("/pricing")) == 2


@pytest.mark.parametrize(
    ("path", "reply", "kind"),
    [
        ("/", Reply(page("Slow down"), 429, {"Retry-After": "1"}), "refusal"),
        ("/pricing", Reply("", 500), "error"),
        ("/pricing", Reply(page("Access denied"), 403), "refusal"),
        ("/pricing", Reply(page("Something went wrong")), "error"),
    ],
)
def test_a_wall_that_stays_ends_blocked(site, run, path, reply, kind):
    result = run(OPEN, site.serve(PRICING | {path: reply})).to_dict()
    told = [result[name] for name in ("status", "reason", "kind", "http_status")]
    assert (told, len(site.got(path))) == (["blocked", "blocked_by_site", kind, reply.status], 2)


def test_a_post_is_never_sent_again(site, run):
    url = site.serve({"/": page("Contact", CONTACT), "POST /send": Reply(page("Busy"), 503)})
    result = run(GOAL, url, values=VALUES, approve=True)
    assert (result.reason, result.http_status, len(site.posted())) == ("blocked_by_site", 503, 1)


BOX = """<label><input type=checkbox onclick="fetch('/touched')">I'm not a robot</label>"""
CHECK = Reply(page("Just a moment...", f"<p>Verify you are human.</p>{BOX}"), 403)


def test_a_check_is_asked_for_once_more_and_then_left_to_a_person(site, agent):
    paused = agent.run(OPEN, site.serve(PRICING | {"/pricing": CHECK}))
    assert (paused.status, len(site.got("/pricing"))) == ("needs_human", 2)
    assert not agent.click(agent.observe().controls[0].ref).executed
    site.serve(PRICING)
    assert_done(agent.resume(paused.run_id))
    assert site.got("/touched") == []


@pytest.mark.parametrize(
    ("title", "body", "status"),
    [
        ("Security check", "<p>Please complete the CAPTCHA to continue.</p><input name=c><button>Submit</button>", 200),
        ("Just a moment...", "<p>Checking your browser before accessing the site.</p>", 503),
        ("Are you a robot?", "<a href=/privacy>Privacy</a>", 200),
        ("Shop", "<iframe src=/box></iframe>", 200),
    ],
)
def test_checks_are_known_in_their_usual_forms(site, run, title, body, status):
    assert run(OPEN, site.serve({"/": Reply(page(title, body), status), "/box": BOX})).status == "needs_human"


def test_a_setting_about_captchas_is_no_check(site, run, show):
    fields = "<label><input type=checkbox name=v>Enable captcha</label><label>Captcha site key <input></label>"
    assert_done(run("Tick Enable captcha and save", show("Settings", form(fields)), approve=True))


def test_a_form_is_not_sent_past_its_check(site, run):
    url = site.serve({"/": page("Contact", CONTACT.replace("<button>", BOX + "<button>")), "POST /send": SENT})
    result = run(GOAL, url, values=VALUES, approve=True)
    assert (result.status, site.posted(), site.got("/touched")) == ("needs_human", [], [])


def test_a_page_that_mentions_a_check_is_not_one(site, run):
    body = f"<p>Sites ask you to verify you are human, or to solve a captcha.</p>{LINK}"
    assert_done(run(OPEN, site.serve(PRICING | {"/": page("How to solve a captcha", body)})))
    assert len(site.got("/")) == 1


@pytest.mark.parametrize("passes", [True, False])
def test_in_a_visible_browser_a_person_is_called_and_waited_for(site, chrome, monkeypatch, passes):
    called = threading.Event()

    async def notify():
        called.set()

    monkeypatch.setattr(driver, "notify", notify)
    monkeypatch.setattr(driver, "_is_visible", lambda version: True)
    # The person's answer, which comes only after the run's own time is up.
    person = "<script>fetch('/answer').then(() => setTimeout(() => location = '/passed', 6500))</script>"
    routes = {"/": Reply(CHECK.body + person, 403), "/passed": page("Home", LINK)}
    routes["/answer"] = lambda _: str(called.wait(30) if passes else site.closing.wait())
    with Agent(cdp=chrome.address, timeout=6, human_wait=30 if passes else 0.5) as agent:
        result = agent.run(OPEN, site.serve(PRICING | routes))
    assert (result.status, called.is_set()) == ("done" if passes else "needs_human", True)


def test_navigations_are_paced_by_host_and_loopback_never(monkeypatch):
    monkeypatch.setattr(pace, "_hosts", {})
    assert [pace.book_turn("https://a.example/", 1, now=0) for _ in range(3)] == [0, 1, 2]
    assert pace.book_turn("https://b.example/", 1, now=0) == 0
    pace.slow_down("https://b.example/")
    assert pace.book_turn("https://b.example/", 1, now=0) == 2
    for _ in range(9):
        pace.slow_down("https://b.example/")
    assert pace.book_turn("https://b.example/", 1, now=2) == 30
    assert {
        pace.book_turn(url, 1, now=0) for url in ["http://127.0.0.1:1", "http://localhost", "http://[::1]"] * 2
    } == {0}


def asks_for(login, header, challenge, status, content):
    expected = "Basic " + base64.b64encode(login.encode()).decode()
    return lambda r: content if r.headers.get(header) == expected else Reply("", status, {challenge: 'Basic realm="r"'})


def behind_basic_auth(site):
    return site.serve(
        {p: asks_for("ada:p@ss", "Authorization", "WWW-Authenticate", 401, c) for p, c in PRICING.items()}
    )


def test_basic_auth_is_answered_from_the_setting_or_the_address(site, other_site, chrome):
    assert_done(jevelin.run(OPEN, behind_basic_auth(site), cdp=chrome.address, http_auth="ada:p@ss"))
    result = jevelin.run(OPEN, behind_basic_auth(other_site).replace("//", "//ada:p%40ss@"), cdp=chrome.address)
    assert (result.done, "ss@" in repr(result)) == (True, False)


@pytest.mark.parametrize("login", ["", "ada:wrong"])
def test_basic_auth_without_the_password_is_a_refusal(site, chrome, login):
    result = jevelin.run(OPEN, behind_basic_auth(site), cdp=chrome.address, http_auth=login)
    assert (result.status, result.kind, result.http_status) == ("blocked", "refusal", 401)


def test_basic_auth_goes_only_to_the_start_site(site, other_site, chrome):
    url = site.serve({"/": page("Home", f"<a href={behind_basic_auth(other_site)}pricing>Pricing</a>")})
    assert not jevelin.run(OPEN, url, cdp=chrome.address, http_auth="ada:p@ss").done
    assert {request.headers.get("Authorization") for request in other_site.requests} == {None}


def test_a_proxy_with_a_password_carries_the_run_in_its_locale(site, other_site):
    """The proxy is a site that answers for any host."""
    home = page("Home", "<script>document.write(`<a href=/pricing?n=${(1.5).toLocaleString()}>Pricing</a>`)</script>")
    pages = PRICING | {"/": home}
    site.serve({p: asks_for("ada:p@ss", "Proxy-Authorization", "Proxy-Authenticate", 407, c) for p, c in pages.items()})
    assert_done(jevelin.run(OPEN, other_site.url, proxy=site.url.replace("//", "//ada:p%40ss@"), locale="de-DE"))
    (request,) = (request for request in site.requests if request.path == "/pricing")
    assert (request.query, request.headers["Accept-Language"][:5], other_site.requests) == ({"n": "1,5"}, "de-DE", [])


def test_the_users_own_browser_is_found_in_its_usual_folder(site, tmp_path, monkeypatch):
    monkeypatch.setattr("jevelin.browser.attach.data_folders", lambda platform: [tmp_path / "own"])
    assert "chrome://inspect" in jevelin.run(OPEN, site.url, cdp="chrome").next_step
    own = Chrome(tmp_path / "own")
    try:
        assert_done(jevelin.run(OPEN, site.serve(PRICING), cdp="chrome"))
    finally:
        own.close()


@pytest.mark.unix
def test_a_dead_browsers_lock_does_not_keep_its_profile(site, home):
    (folder := home / "profiles" / "work").mkdir(parents=True)
    (folder / "SingletonLock").symlink_to(f"not-{socket.gethostname()}-1")
    assert_done(jevelin.run(OPEN, site.serve(PRICING), profile="work"))


def test_a_file_is_opened_only_by_opting_in(site, chrome, tmp_path: Path):
    (file := tmp_path / "pricing.html").write_text(page("Pricing"))
    with pytest.raises(UsageError):
        jevelin.run(OPEN, file.as_uri(), cdp=chrome.address)
    linked = site.serve({"/": page("Home", f"<div hidden><a href={file.as_uri()}>Pricing</a></div>")})
    assert not jevelin.run(OPEN, linked, cdp=chrome.address).done
    assert_done(jevelin.run(OPEN, file.as_uri(), cdp=chrome.address, allow_file=True))
