"""`jevelin run`, as its contract says."""

import os
import re
import select
import shutil
import subprocess

import pytest

import jevelin
from jevelin.api.settings import load_settings
from jevelin.cli import main
from jevelin.deciders.embedded.loading import FOLDER
from tests.support import cli
from tests.support.cli import assert_error
from tests.support.pages import FLAGS, GOAL, PASSWORD, PRICING, VALUES, behind_sign_in, contact
from tests.support.site import Reply, page

URL = "http://127.0.0.1:1/"


def test_json_is_one_object_with_the_promised_fields(site, chrome):
    url = site.serve({"/": page("Ticket", "<p>Opens at nine.</p><p>Booking code: QX-4821</p>")})
    goal = "Report the booking code"
    ended = cli.jevelin("run", goal, "--url", url, "--json", "--cdp", chrome.address, "--extract", "booking code")
    result = ended.json
    assert (ended.code, ended.stderr, result["status"], result["url"], result["steps"]) == (0, "", "done", url, [])
    assert all("QX-4821" in text for text in [result["answer"], *result["evidence"], *result["extracted"]])
    assert result["evidence"] and result["extracted"] and result["run_id"] and result["elapsed_ms"] > 0


def test_every_flag_is_taken(site, chrome):
    flags = "--text name=Ada --yes --decider embedded --steps 9 --done 0.9 --timeout 30 --allow localhost".split()
    ended = cli.jevelin("run", GOAL, contact(site), *flags, "--value", "message=-a=b, [c]", "--cdp", chrome.address)
    assert (ended.code, site.posted()) == (0, [{"name": "Ada", "message": "-a=b, [c]"}])


@pytest.mark.parametrize(("reply", "status", "code"), [(page("Home"), "stuck", 1), (Reply("No", 403), "blocked", 3)])
def test_a_stop_has_its_exit_code_reason_and_next_step(site, chrome, reply, status, code):
    ended = cli.jevelin("run", "Open the pricing page", site.serve({"/": reply}), "--json", "--cdp", chrome.address)
    assert (ended.code, ended.json["status"]) == (code, status)
    assert ended.json["reason"] and ended.json["next_step"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "Say what to do"),
        (["", URL], "Say what to do"),
        (["  ", URL], "Say what to do"),
        (["x" * 10_001, URL], "Shorten"),
        (["Go \udcff", URL], "encoding"),
        (["Go", "javascript:alert(1)"], "http://"),
        (["Go", "ftp://127.0.0.1/"], "http://"),
        (["Go", "http://"], "http://"),
        (["Go", "http://[::1"], "http://"),
        (["Go", "http://127.0.0.1 and sign in"], "http://"),
        (["Go", "file:///absent.html"], "JEVELIN_ALLOW_FILE=1"),
        (["Go", URL, "--url", URL + "b"], "Give one"),
        (["Go", URL, "more"], "quotes"),
        (["Go", URL, "--value", "=1"], "NAME=VALUE"),
        (["Go", URL, "--value", "a"], "NAME=VALUE"),
        (["Go", URL, "--value", "a=1", "--value", "a=2"], "once"),
        (["Go", URL, "--value"], "--value needs a value"),
        (["Go", URL, "--secret", "NOT_SET_ANYWHERE"], "NOT_SET_ANYWHERE"),
        (["Go", URL, "--steps", "0"], "steps"),
        (["Go", URL, "--steps", "many"], "--steps"),
        (["Go", URL, "--timeout", "-1"], "timeout"),
        (["Go", URL, "--timeout", "nan"], "timeout"),
        (["Go", URL, "--done", "2"], "done"),
        (["Go", URL, "--decider", "oracle"], "--decider takes one of: auto, embedded, jev"),
        (["Go", URL, "--profil", "work"], "Did you mean --profile?"),
        (["Go", URL, "--profile", "../up"], "letters"),
        (["Go", URL, "--cdp", "9222"], "http://127.0.0.1:PORT"),
        (["Go", URL, "--allow", "["], "--allow"),
        (["Go", URL, "--unheard-of"], "--unheard-of"),
        (["--resume", "absent"], "Check the id"),
        (["Go", "--resume", "absent"], "Leave them out"),
    ],
)
def test_wrong_usage_exits_2_with_the_next_step(monkeypatch, capsys, arguments, advice):
    monkeypatch.setattr("sys.argv", ["jevelin", "run", "--json", *arguments])
    with pytest.raises(SystemExit) as ended:
        main()
    said = capsys.readouterr()
    assert (ended.value.code, said.out) == (2, "")
    assert advice in said.err


def test_a_file_opens_only_with_leave(tmp_path, chrome, monkeypatch):
    (file := tmp_path / "pricing.html").write_text(page("Pricing"))
    monkeypatch.setenv("JEVELIN_ALLOW_FILE", "1")
    assert jevelin.run("Open the pricing page", file.as_uri(), cdp=chrome.address).done


def test_settings_come_from_flags_then_variables_then_dotenv_then_the_file(home, tmp_path, monkeypatch):
    home.mkdir()
    (home / "config.toml").write_text("steps = 4")
    assert load_settings().steps == 4
    (tmp_path / ".env").write_text("JEVELIN_STEPS=3")
    assert load_settings().steps == 3
    monkeypatch.setenv("JEVELIN_STEPS", "2")
    assert load_settings().steps == 2
    assert load_settings(steps=1).steps == 1


@pytest.mark.parametrize("text", ["steps = ", "stepz = 4", "steps = 'many'"])
def test_a_wrong_config_file_is_wrong_usage(home, text):
    home.mkdir()
    (home / "config.toml").write_text(text)
    with pytest.raises(jevelin.UsageError):
        load_settings()


def test_a_secret_in_dotenv_is_taken_as_written(site, run, tmp_path):
    (tmp_path / ".env").write_text("SITE_PASSWORD=a${b}c")
    url = behind_sign_in(site, page("Home"), "a${b}c")
    assert run("Sign in as ada", url, secrets=["SITE_PASSWORD"]).done


def test_a_damaged_store_is_an_error(site, home):
    home.mkdir()
    (home / "jevelin.db").write_text("not a database" * 100)
    assert_error(cli.jevelin("run", "Go", site.url, "--json"), "store_error")


def test_the_model_can_come_from_a_folder(site, chrome, tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "model")
    arguments = ("run", "Open the pricing page", site.serve(PRICING), "--cdp", chrome.address, "--json")
    assert cli.jevelin(*arguments, env={"JEVELIN_MODEL_DIR": str(folder)}).code == 0
    (folder / "tokenizer.json").unlink()
    ended = cli.jevelin(*arguments, env={"JEVELIN_MODEL_DIR": str(folder)})
    assert_error(ended, "model_error")
    assert "JEVELIN_MODEL_DIR" in ended.json["next_step"]


def at_a_terminal(arguments, replies):
    """Types each reply when its prompt appears. Gives the exit code and all that was shown."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": os.environ | {"TERM": "xterm"}}
    process = subprocess.Popen([*cli.COMMAND, "run", *arguments], start_new_session=True, **terminal)
    os.close(theirs)
    shown, waiting = "", dict(replies)
    try:
        while select.select([ours], [], [], 60)[0] and (chunk := os.read(ours, 4096)):
            shown += chunk.decode(errors="replace")
            for prompt in [prompt for prompt in waiting if prompt in shown]:
                os.write(ours, waiting.pop(prompt).encode() + b"\n")
    except OSError:  # Linux's way of saying that the other side has closed.
        process.wait(30)
    finally:
        process.kill()
        os.close(ours)
    return process.wait(), re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", shown)


@pytest.mark.parametrize(("reply", "code", "posted"), [("y", 0, [VALUES]), ("", 3, [])])
def test_a_person_is_shown_the_commitment_and_asked(site, chrome, reply, code, posted):
    ended, shown = at_a_terminal([GOAL, contact(site), *FLAGS, "--cdp", chrome.address], {"Go ahead?": reply})
    assert (ended, site.posted()) == (code, posted)
    assert "Message: Hello there" in shown.partition("Go ahead?")[0]
    assert "starting" in shown


def test_a_person_is_asked_for_a_password_without_echo(site, chrome):
    url = behind_sign_in(site, page("Home"))
    ended, shown = at_a_terminal(["Sign in as ada", url, "--cdp", chrome.address], {"password: ": PASSWORD})
    assert (ended, site.posted()) == (0, [{"user": "ada", "password": PASSWORD}])
    assert PASSWORD not in shown
