"""The same verbs from the shell, against a resident browser; and the commands that look after it all."""

import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from jevelin.cli.calls import Call, spell
from jevelin.cli.commands import app
from jevelin.relay import STEP_COMMANDS
from tests.support.chrome import eventually
from tests.support.cli import finish, jevelin, start
from tests.support.pages import CONTACT, PASSWORD, PRICING, SENT, SIGN_IN
from tests.support.processes import all_gone, browsers_of, scratch_of
from tests.support.site import page


def residents(home):
    return [p for p in psutil.process_iter(["cmdline"]) if str(home / "sessions") in (p.info["cmdline"] or [])]


@pytest.fixture(autouse=True)
def no_resident_is_left(home):
    yield
    for process in residents(home):
        process.terminate()


def ref(ended, name):
    return next(control["ref"] for control in ended.json["controls"] if control["name"] == name)


def test_a_job_from_the_shell(site, home):
    links = "<a href=/contact>Contact</a><table><tr><th>Item<th>Price<tr><td>Lamp<td>12</table><p>\x1b[31mred</p>"
    routes = {"/": page("Sign in", SIGN_IN), "POST /in": page("Shop", links), "/contact": page("Contact", CONTACT)}
    seen = jevelin("open", site.serve(routes | {"POST /send": SENT}), "--json")
    assert {path.stat().st_mode & 0o077 for path in (home / "sessions", home / "sessions/default.sock")} == {0}
    assert not [c for p in residents(home) for c in p.net_connections("inet")]
    assert '= "-ada"' in jevelin("type", ref(seen, "Username"), "-ada").stdout
    inside = jevelin("type", ref(seen, "Password"), "--secret", "PIN", "--submit", env={"PIN": PASSWORD}).stdout
    assert ('Page "Shop"' in inside, "s3cret" in inside, "\x1b" in inside) == (True, False, False)
    assert jevelin("extract", "--what", "tables", "--out", "items.csv").code == 0
    assert Path("items.csv").read_text().split() == ["Item,Price", "Lamp,12"]
    assert jevelin("screenshot", "shop.png").stdout.strip() == str(Path("shop.png").absolute())
    assert Path("shop.png").read_bytes().startswith(b"\x89PNG")
    form = jevelin("act", "open Contact", "--json")
    assert jevelin("fill", f"{ref(form, 'Name')}=Ada", f"{ref(form, 'Message')}=a=b").code == 0
    asked = jevelin("click", ref(form, "Send message"), "--json")
    assert (asked.code, asked.json["status"], site.posted("/send")) == (3, "needs_approval", [])
    assert "has been sent" in jevelin(*shlex.split(asked.json["next_step"])[1:]).stdout
    assert site.posted() == [{"user": "-ada", "password": PASSWORD}, {"name": "Ada", "message": "a=b"}]
    assert (jevelin("click", ref(form, "Send message")).code, jevelin("click").code) == (1, 2)
    assert "another --profile" in jevelin("open", site.url, "--profile", "work").stderr
    assert "POST" in jevelin("logs", "network", "--query", "send").stdout
    loaded = "import sys; from jevelin.relay import shortcut; shortcut(['status']); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", loaded], capture_output=True, text=True).stdout
    assert "Sessions open: 1" in said
    assert not {"asyncio", "cyclopts", "jevelin.api"} & set(said.split())
    running = [*residents(home), *browsers_of(residents(home)[0].pid)]
    assert jevelin("close").code == 0
    eventually(lambda: all_gone(running))
    assert "jevelin open" in jevelin("observe").stderr


def test_one_resident_starts_for_two_commands_and_ends_when_idle(site, home):
    url, env = site.serve(PRICING), {"JEVELIN_IDLE": "4"}
    both = [start("open", url, "--session", "brief", env=env) for _ in range(2)]
    assert [finish(process).code for process in both] == [0, 0]
    [resident] = residents(home)
    running = [resident, *browsers_of(resident.pid)]
    eventually(lambda: all_gone(running))
    assert not list(home.glob("sessions/*.sock"))


def test_an_interrupt_cancels_and_a_killed_resident_is_owned_up_to(site, home):
    url = site.serve(PRICING | {"/slow": lambda _: str(site.closing.wait())})
    waiting = start("open", url + "slow")
    eventually(lambda: site.got("/slow"))
    waiting.send_signal(signal.SIGINT)
    assert finish(waiting).code == 130
    assert jevelin("run", "Open Pricing", url, "--session", "default", "--json").json["status"] == "done"
    [resident] = residents(home)
    running = [resident, *browsers_of(resident.pid)]
    resident.kill()
    eventually(lambda: all_gone(running))
    assert "had been killed" in jevelin("observe").stderr


def test_clean_stops_only_what_its_home_started_and_keeps_profiles(site, home, tmp_path):
    url, other = (
        site.serve(PRICING | {"/slow": lambda _: str(site.closing.wait())}),
        {"JEVELIN_HOME": str(tmp_path / "other")},
    )
    jevelin("open", url, "--profile", "work")
    run = start("run", "Open Pricing", url + "slow", "--json")
    eventually(lambda: site.got("/slow"))
    browsers = [browsers_of(process.pid) for process in (residents(home)[0], run)]
    scratch, running = list(map(scratch_of, browsers)), [*residents(home), *browsers[0][:2], *browsers[1][:2]]
    assert "Stopped 0 resident sessions and 0 other" in jevelin("clean", "--profiles", env=other).stdout
    assert not any(all_gone([process]) for process in running)
    assert "Stopped 1 resident sessions and 1 other" in jevelin("clean").stdout
    assert (all_gone(running), [folder for folder in scratch if folder.exists()]) == (True, [])
    assert finish(run).json["status"] == "error"
    assert (home / "profiles/work").is_dir()
    assert "work" in jevelin("clean", "--profiles").stdout
    assert not (home / "profiles/work").exists()


def test_a_run_is_listed_traced_and_profiled(site, chrome):
    url = site.serve({"/": page("Home", "<a href=/p>Pricing &lt;script&gt;</a>"), "/p": page("Pricing")})
    ran = jevelin(
        "run", "Open Pricing", url, "--cdp", chrome.address, "--run-id", "n-1", "--log-level", "info", "--json"
    )
    assert (ran.json["run_id"], "step 1 executed" in ran.stderr) == ("n-1", True)
    assert re.search(r"n-1 .* done +1 .* Open Pricing", jevelin("runs").stdout)
    assert 'click link "Pricing <script>"' in jevelin("trace").stdout
    html = jevelin("trace", "n-1", "--html").stdout
    assert ("Pricing &lt;script&gt;" in html, "<script" in html, 'class="settling"' in html) == (True, False, True)
    profile = jevelin("profile", "n-1", "--json").json
    assert profile["total_ms"] == pytest.approx(ran.json["elapsed_ms"], abs=1)
    assert profile["phases"]["settling"] == ran.json["steps"][0]["settle_ms"]
    assert jevelin("trace", "n-2").code == 2


def test_doctor_gives_each_fault_its_fix(tmp_path):
    well = jevelin("doctor", "--json")
    assert (well.code, [c["name"] for c in well.json["checks"]]) == (0, "python home browser model keys ports".split())
    broken = {"JEVELIN_BROWSER": str(tmp_path / "none"), "JEVELIN_MODEL_DIR": str(tmp_path), "TYPESAFE_API_KEY": "a b"}
    ill = jevelin("doctor", "--json", env=broken)
    fixes = {check["name"]: check["fix"] for check in ill.json["checks"] if check["state"] == "fail"}
    assert (ill.code, list(fixes), all(fixes.values())) == (1, ["browser", "model", "keys"], True)


def test_version_and_completion():
    assert re.fullmatch(r"\d+\.\d+\.\d+\S*\n", jevelin("--version").stdout)
    Path("script").write_text(jevelin("completion", "bash").stdout)
    ask = 'source ./script; COMP_WORDS=(jevelin obs); COMP_CWORD=1; _jevelin; echo "${COMPREPLY[@]}"'
    assert subprocess.run(["bash", "-c", ask], capture_output=True, text=True).stdout == "observe\n"


def parsed(command):
    return app(shlex.split(command, comments=True)[1:], exit_on_error=False, print_error=False)


def test_every_command_in_the_skill_is_one():
    commands = re.findall(r"(?m)^jevelin .*", jevelin("skill").stdout)
    assert all(isinstance(parsed(command.replace("extract", "extract --session x")), Call) for command in commands)
    assert len(commands) > 10
    assert {
        name for name in app if app[name].default_command and "steps" in app[name].default_command.__module__
    } == set(STEP_COMMANDS)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("observe", {"query": "it's here", "offset": 80}),
        ("logs", {"kind": "network", "errors": True, "offset": 9}),
        ("interact", {"action": "double_click", "ref": "d1e2", "approve": True}),
        ("interact", {"action": "uncheck", "ref": "d1e2", "approve": True}),
        ("interact", {"action": "press", "text": "Enter", "ref": "d1e2", "approve": True}),
        ("interact", {"action": "select", "ref": "d1e2", "text": "Delete all", "approve": True}),
        ("interact", {"action": "drag", "ref": "d1e2", "onto": "d1e3", "approve": True}),
        ("interact", {"action": "dialog", "accept": True, "approve": True}),
        (
            "run",
            {"resume": "r1", "approve": True, "values": {"name": "A B"}, "secrets": ["PIN"], "network_wait": False},
        ),
        ("act", {"resume": "r1", "approve": True}),
        ("extract", {"offset": 70}),
    ],
)
def test_a_suggested_command_makes_the_call_that_was_meant(tool, arguments):
    call = parsed(spell(tool, arguments | {"session": "work"}))
    assert (call.tool, call.session) == (tool, "work")
    assert json.dumps({name: call.arguments[name] for name in arguments}) == json.dumps(arguments)
