"""Finding, starting, attaching to and leaving a browser."""

import contextlib
import signal
import socket
import tempfile
from pathlib import Path

import pytest

import jevelin
from jevelin import Agent
from jevelin.browser import find
from jevelin.core.errors import BrowserError
from tests.support import cli
from tests.support.chrome import Chrome, eventually
from tests.support.cli import assert_error
from tests.support.pages import CONTACT, GOAL, PASSWORD, PRICING, VALUES, behind_sign_in, contact
from tests.support.site import page, redirect


@pytest.fixture
def dead_address():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def program(path, text="#!/bin/sh\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("linux", "microsoft-edge"),
        ("darwin", "Applications/Chromium.app/Contents/MacOS/Chromium"),
        ("win32", "Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_each_platform_has_its_places(tmp_path, monkeypatch, platform, place):
    for variable in ("PATH", "HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path))
    installed = program(tmp_path / place)
    assert installed in map(find.shutil.which, find.candidates(platform))


def test_with_no_browser_the_error_says_how_to_get_one(monkeypatch):
    monkeypatch.setattr(find, "candidates", lambda platform: [])
    with pytest.raises(BrowserError, match="install"):
        find.find_browser()


@pytest.mark.parametrize("text", ["#!/bin/sh\necho no display >&2; exit 1", None])
def test_a_browser_that_does_not_start_is_an_error(site, tmp_path, text):
    browser = program(tmp_path / "browser", text) if text else str(tmp_path / "absent")
    assert_error(cli.jevelin("run", "Open pricing", site.url, "--json", env={"JEVELIN_BROWSER": browser}))


def test_the_error_quotes_why_the_browser_did_not_start(site, tmp_path):
    said = "[1:1:0104/1.2:ERROR:x11.cc:257] Missing X server" + "\n[1:2:0104/1.3:ERROR:dbus/bus.cc:405] No bus" * 2
    browser = program(tmp_path / "browser", f"#!/bin/sh\necho '{said}' >&2")
    assert (
        jevelin.run("Open pricing", site.url, browser=browser).detail == "The browser did not start. Missing X server"
    )


def test_a_dead_debugging_address_is_an_error(site, dead_address):
    assert_error(cli.jevelin("run", "Open pricing", site.url, "--json", "--cdp", dead_address))


def test_an_unreachable_site_is_an_error_even_as_a_follow_up(site, run, dead_address):
    assert run("Open the pricing page", dead_address).status == "error"
    assert run("Open the pricing page", site.serve(PRICING)).done
    assert run("Open the pricing page", dead_address).status == "error"


def test_a_browser_that_dies_is_an_error(site, tmp_path):
    chrome = Chrome(tmp_path / "chrome")
    try:
        url = site.serve({"/": lambda _: str(chrome.close())})
        assert_error(cli.jevelin("run", "Open pricing", url, "--json", "--cdp", chrome.address))
    finally:
        chrome.close()


def processes_naming(text):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            found += [command.parent.name] if text.encode() in command.read_bytes() else []
    return found


@pytest.mark.linux
@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_browser_or_profile_outlives_its_owner(site, ending):
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        url = site.serve({"/": lambda _: page("Pricing") if site.closing.wait() else ""})
        process = cli.start("run", "Open the pricing page", url, env={"TMPDIR": scratch})
        eventually(lambda: site.requests)
        assert processes_naming(scratch)
        process.send_signal(ending) if ending else site.closing.set()
        ended = cli.finish(process)
        assert ended.code == {None: 0, signal.SIGINT: 130, signal.SIGTERM: 143, signal.SIGKILL: -9}[ending]
        assert "Traceback" not in ended.stderr
        eventually(lambda: not processes_naming(scratch) and not list(Path(scratch).iterdir()))


def test_a_deep_temporary_folder_does_not_stop_the_browser(site, tmp_path):
    (deep := tmp_path / ("deep" * 20)).mkdir()
    assert cli.jevelin("run", "Open the pricing page", site.serve(PRICING), env={"TMPDIR": str(deep)}).code == 0


def test_a_named_profile_keeps_its_login_and_serves_one_run_at_a_time(site):
    url = behind_sign_in(site, page("Dashboard"))
    with Agent(profile="work") as agent:
        assert agent.run("Sign in", url, values={"username": "ada", "password": PASSWORD}).done
        busy = jevelin.run("Open the dashboard", url, profile="work")
        assert (busy.status, "in use" in busy.detail) == ("error", True)
    assert jevelin.run("Open the dashboard", url, profile="work").done
    assert len(site.posted()) == 1


def test_a_named_profile_keeps_no_card_number(site, home):
    form = "<form method=post action=/pay><label>Card number <input name=card></label><button>Pay</button></form>"
    url = site.serve({"/": page("Invoice", form), "POST /pay": page("Thank you", "<p role=status>It has been paid.")})
    card = "4000056655665556"
    assert jevelin.run("Pay the invoice", url, values={"card number": card}, approve=True, profile="work").done
    files = [file for file in home.rglob("*") if file.is_file()]
    assert [file for file in files if card.encode() in file.read_bytes().replace(b"\0", b"")] == []


def test_with_no_address_the_open_tab_is_used_and_left_open(site, chrome):
    tab = chrome.open(url := site.serve(PRICING))
    eventually(lambda: site.requests and chrome.tabs()[tab] == url)
    assert cli.jevelin("run", "Open the pricing page", "--cdp", chrome.address).code == 0
    assert chrome.tabs()[tab] == url + "pricing"
    assert len(site.got("/")) == 1


@pytest.mark.parametrize("front", range(3))
def test_of_several_open_tabs_the_front_one_is_used(site, chrome, front):
    url = site.serve(PRICING)
    tabs = [chrome.open(url) for _ in range(3)]
    eventually(lambda: len(site.got("/")) == 3 and list(chrome.tabs().values()).count(url) == 3)
    chrome.send("Target.activateTarget", targetId=tabs[front])
    assert jevelin.run("Open the pricing page", cdp=chrome.address).done
    assert chrome.tabs()[tabs[front]] == url + "pricing"


def test_a_form_that_the_goal_stops_short_of_sending_stays_open(site, chrome):
    url = contact(site)
    assert jevelin.run("Fill in the form, but stop before sending", url, values=VALUES, cdp=chrome.address).done
    assert (url in chrome.tabs().values(), site.posted()) == (True, [])


def test_with_an_address_the_users_tabs_are_left_alone(site, chrome):
    tab = chrome.open(url := site.serve(PRICING))
    eventually(lambda: chrome.tabs()[tab] == url)
    before = chrome.tabs()
    assert jevelin.run("Open the pricing page", url, cdp=chrome.address).done
    eventually(lambda: chrome.tabs() == before)


@pytest.mark.parametrize(("allowed", "status"), [("127.0.0.1", "blocked"), ("localhost", "done")])
def test_a_link_leads_only_to_an_allowed_host(site, other_site, chrome, allowed, status):
    elsewhere = other_site.serve({"/": page("Pricing")}).replace("127.0.0.1", "localhost")
    url = site.serve({"/": page("Home", f'<a href="{elsewhere}">Pricing</a>')})
    assert jevelin.run("Open the pricing page", url, cdp=chrome.address, allow=[allowed]).status == status
    assert bool(other_site.requests) == (status == "done")


@pytest.mark.parametrize("how", ["redirect", "form"])
def test_nothing_is_sent_to_a_host_that_is_not_allowed(site, other_site, chrome, how):
    elsewhere = other_site.serve({"/": page("Contact", CONTACT)}).replace("127.0.0.1", "localhost")
    start = redirect(elsewhere) if how == "redirect" else page("Contact", CONTACT.replace("/send", elsewhere))
    with Agent(cdp=chrome.address, allow=["127.0.0.1"]) as agent:
        result = agent.run(GOAL, site.serve({"/": start}), values=VALUES, approve=True)
    assert (result.status, result.reason, other_site.posted()) == ("blocked", "host_not_allowed", [])
