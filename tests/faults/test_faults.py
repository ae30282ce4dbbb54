"""Every fault ends with its cause named, no traceback, nothing left running, and nothing sent twice.

Each is tried on one interface, in turn. `ALL_FAULTS=1 pytest tests/faults` tries each on all of them.
"""

import contextlib
import itertools
import os
import re
import signal
import sqlite3
import subprocess
import tempfile
import threading
from pathlib import Path

import psutil
import pytest

import jevelin
from jevelin.api.history import list_runs, trace_of
from jevelin.deciders.embedded.loading import FOLDER, MODEL, TOKENIZER
from tests.faults.interfaces import INTERFACES, Batch, CommandLine
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.processes import all_gone
from tests.support.site import Reply, page, redirect

pytestmark = pytest.mark.linux

GOAL = 'click "Send report"'
FORM = page("Report", "<form method=post action=/send><button>Send report</button></form>")
SENT = page("Thank you", "<p role=status>The report has been sent.</p>")
CONFIRMED = '"verdict": "confirmed"'
CHECK_FIRST = "(?i)check (on the site )?whether|unverified"


def spread(*cases):
    """Each case is a fault with the interfaces that it is always tried on."""
    everywhere = os.environ.get("ALL_FAULTS")
    pairs = [(name, fault) for fault, usual in cases for name in (INTERFACES if everywhere else usual.split())]
    return pytest.mark.parametrize(("name", "fault"), pairs)


@pytest.fixture
def scratch():
    """No process or profile that is made under it outlives the test's interface."""

    def users():
        processes = psutil.process_iter(["environ"])
        return [process for process in processes if (process.info["environ"] or {}).get("TMPDIR", "").startswith(path)]

    with tempfile.TemporaryDirectory(dir="/tmp") as path:
        yield path
        eventually(lambda: all_gone(users()) and not os.listdir(path))


@pytest.fixture
def start(name, scratch, site):
    site.serve(
        {"/": FORM, "POST /send": SENT, "/pricing": page("Home", "<a href=/p>Pricing</a>"), "/p": page("Pricing")}
    )
    with contextlib.ExitStack() as stack:

        def start(on_start=lambda process: None, **settings):
            env = {f"JEVELIN_{key.upper()}": str(value) for key, value in settings.items()} | {"TMPDIR": scratch}
            return stack.enter_context(contextlib.closing(INTERFACES[name](env, on_start)))

        yield start


def assert_takes_another_goal(interface, site):
    if interface.stays:
        interface.give("open Pricing", site.url + "/pricing")
        assert CONFIRMED in interface.told()


def kill_in_browser(owner, mark):
    for process in owner.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            if mark in " ".join(process.cmdline()):
                process.kill()


def send_and_hold(interface, site):
    """Gives the event that lets the site answer the commitment."""
    answer = threading.Event()
    site.serve({"POST /send": lambda request: SENT if answer.wait(150) else ""})
    interface.give(GOAL, site.url)
    eventually(site.posted, 120)
    return answer


def assert_recorded_as_sent():
    (run,) = list_runs()
    assert run.status in ("stuck", "error")
    assert "is a commitment and" in trace_of(run.run_id).ending.detail
    with jevelin.Agent() as agent, pytest.raises(jevelin.UsageError, match="Check on the site"):
        agent.resume(run.run_id, approve=True)


@spread(("browser", "library chat"), ("renderer", "steps"))
def test_a_crash_after_a_commitment_never_advises_to_repeat_it(start, site, fault):
    answer = send_and_hold(interface := start(), site)
    if fault == "browser":
        interface.owner.children()[0].children()[0].kill()
    else:
        kill_in_browser(interface.owner, "--type=renderer")
    told = interface.told()
    answer.set()
    assert re.search(CHECK_FIRST, told) and CONFIRMED not in told
    if not isinstance(interface, Batch):
        assert_recorded_as_sent()
    assert_takes_another_goal(interface, site)
    assert len(site.posted()) == 1


@spread(("SIGINT", "library"), ("SIGTERM", "cli"), ("SIGKILL", "mcp"))
def test_a_signal_after_a_commitment_leaves_it_on_record(start, site, fault):
    answer = send_and_hold(interface := start(), site)
    interface.owner.send_signal(getattr(signal, fault))
    if isinstance(interface, Batch):
        if fault != "SIGKILL":  # It lets the row end.
            answer.set()
        interface.told()
        interface.give(GOAL, site.url)
        assert re.search(CHECK_FIRST if fault == "SIGKILL" else CONFIRMED, interface.told())
    else:
        told = interface.told()
        if isinstance(interface, CommandLine) and fault != "SIGKILL":
            assert re.search(CHECK_FIRST, told)
        interface.close()
        assert_recorded_as_sent()
    answer.set()
    assert len(site.posted()) == 1


def endless(site, first, each=""):
    yield first
    while not site.closing.wait(0 if len(each) > 1 else 0.5):
        yield each


def pages_of(site):
    """Each with the seconds that a run has, and what it must say."""
    return {
        "hangs": (page("Report", "<script>for (;;);</script>"), 40, "has not responded"),
        "never answers": (lambda _: str(site.closing.wait()), 8, "before the first page had loaded"),
        "never ends": (lambda _: Reply(endless(site, FORM + " " * 2000, " ")), 60, CONFIRMED),
        "server redirects": (redirect("/"), 60, "TOO_MANY_REDIRECTS"),
        "script redirects": ("<script>location.replace('?' + Math.random())</script>", 60, "keeps redirecting"),
    }


@spread(
    ("hangs", "chat"),
    ("never answers", ""),
    ("never ends", ""),
    ("server redirects", "batch"),
    ("script redirects", "mcp"),
)
def test_a_page_that_never_settles_is_named_and_can_be_left(start, site, fault):
    route, seconds, expected = pages_of(site)[fault]
    interface = start(timeout=seconds)
    interface.give(GOAL, site.serve({"/": route}))
    assert expected in interface.told()
    assert_takes_another_goal(interface, site)


@spread(("garbage", "batch"), ("flood", "cli"), ("silence", ""), ("trickle", ""))
def test_a_provider_that_gives_no_answer_sends_nothing(start, site, other_site, fault):
    route, expected = {
        "garbage": (Reply(b"\xff\x00{{"), "System One server"),
        "flood": (lambda _: Reply(endless(other_site, "", "x" * 100_000)), "over the limit of 8,000,000 bytes"),
        "silence": (lambda _: str(other_site.closing.wait()), "could not be reached|no whole answer"),
        "trickle": (lambda _: Reply(endless(other_site, "", " ")), "no whole answer within 20 s"),
    }[fault]
    interface = start(decider="jev", jev_url=other_site.serve({"POST /v1/systemone": route}))
    interface.give(GOAL, site.url)
    assert re.search(expected, interface.told())
    assert site.posted() == []


@spread(("missing", "cli"), ("cut short", "batch"))
def test_a_broken_model_is_named(start, site, fault, tmp_path):
    (folder := tmp_path / "model").mkdir()
    (folder / TOKENIZER).symlink_to(FOLDER / TOKENIZER)
    if fault == "cut short":
        (folder / MODEL).write_bytes((FOLDER / MODEL).read_bytes()[:1_000_000])
    interface = start(model_dir=folder)
    interface.give(GOAL, site.url)
    assert "cannot be loaded" in interface.told()
    assert site.posted() == []


def fill_disk(process):
    """As far as that process can tell."""
    process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))


@spread(("from the start", "cli"), ("before the commitment", "cli batch"), ("after the commitment", "chat"))
def test_a_full_disk_sends_nothing_unrecorded(start, site, fault):
    interface = start(fill_disk) if fault == "from the start" else start()

    def filling(content):
        return lambda request: fill_disk(interface.owner) or content

    routes = {"before the commitment": {"/": filling(FORM)}, "after the commitment": {"POST /send": filling(SENT)}}
    interface.give(GOAL, site.serve(routes.get(fault, {})))
    told = interface.told()
    assert len(site.posted()) == (fault == "after the commitment")
    assert re.search("disk|space", told)
    if site.posted():
        assert re.search(f"{CHECK_FIRST}|then run it again" if isinstance(interface, Batch) else CHECK_FIRST, told)
    interface.close()
    assert all(trace_of(run.run_id).summary.status != "running" for run in list_runs())


@spread(("damaged", "chat steps"), ("newer", "batch"))
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_is(start, site, home, fault):
    interface = start()
    home.mkdir()
    file = Path("out.jsonl.ledger") if isinstance(interface, Batch) else home / "jevelin.db"
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE later (x); PRAGMA user_version = 99")
    if fault == "damaged":
        file.write_bytes(bytes(itertools.islice(itertools.cycle(range(251)), 8192)))
    before = file.read_bytes()
    interface.give(GOAL, site.url)
    assert ("newer jevelin" if fault == "newer" else "not a database") in interface.told()
    assert (site.requests, file.read_bytes()) == ([], before)


@spread(("another process", "cli"))
def test_another_process_on_the_home_neither_waits_nor_takes_a_run_over(start, site, fault):
    answer = send_and_hold(interface := start(), site)
    for run in list_runs():
        assert "running elsewhere" in cli.jevelin("run", "--resume", run.run_id, "--yes").stderr
    assert cli.jevelin("run", "Open Pricing", site.url + "/pricing").code == 0
    answer.set()
    assert CONFIRMED in interface.told()
    assert len(site.posted()) == 1


def test_a_kill_on_the_way_back_to_a_pause_does_not_lose_it(site, run):
    run_id = run(GOAL, site.serve({"/": FORM, "POST /send": SENT})).run_id
    site.serve({"/": lambda request: process.kill() or FORM})
    process = cli.start("run", "--resume", run_id, "--yes")
    assert cli.finish(process).code == -signal.SIGKILL
    assert [run.status for run in list_runs()] == ["needs_approval"]
    site.serve({"/": FORM})
    assert (cli.jevelin("run", "--resume", run_id, "--yes").code, len(site.posted())) == (0, 1)


def test_a_direct_action_that_its_tab_does_not_survive_is_owned_up_to(site, chrome, agent):
    def close_the_tab(request):
        chrome.send("Target.closeTarget", targetId=next(tab for tab, url in chrome.tabs().items() if site.url in url))
        return str(site.closing.wait())

    agent.open(site.serve({"/": FORM, "POST /send": close_the_tab}))
    with pytest.raises(jevelin.JevelinError, match="Check on the site"):
        agent.click(agent.observe().controls[0].ref)


def test_output_that_cannot_be_written_is_an_error_with_no_traceback():
    with open("/dev/full", "w") as full:
        ended = subprocess.run([*cli.COMMAND, "runs", "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (4, "jevelin: No space left on device. Check the disk and the folder.\n")
