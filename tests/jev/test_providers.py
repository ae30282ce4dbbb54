import subprocess
import sys
from pathlib import Path

import pytest

from bench.jev.standin import KEY, Fault
from tests.jev.conftest import picks
from tests.support.cli import COMMAND, jevelin
from tests.support.site import page

SITE = {"/": page("Home", "<a href=/b>Pricing</a>"), "/b": page("Pricing")}
# No word of the goal leads to Pricing, so the embedded decider has to guess.
VAGUE = {
    "/": page("Home", "<a href=/a>Heritage</a> <a href=/c>Company</a>"),
    "/a": page("Heritage", "<p>Old things.</p>"),
    "/c": page("Company", "<a href=/b>Pricing</a>"),
    "/b": page("Pricing"),
}
SOON = {"retry-after-ms": "1"}
FILE_KEYRING = """
import pathlib, keyring.backend
class Keyring(keyring.backend.KeyringBackend):
    priority = 1
    def get_password(self, service, name): return pathlib.Path(name + ".kept").read_text()
    def set_password(self, service, name, key): pathlib.Path(name + ".kept").write_text(key)
    def delete_password(self, service, name): pathlib.Path(name + ".kept").unlink()
"""


def test_rate_limits_and_overload_are_retried(site, jev, agent_with):
    jev.faults = [Fault(429, headers=SOON), Fault(529, "<html>busy", SOON)]
    assert agent_with(decider="jev").run("Open Pricing", site.serve(SITE)).done
    assert jev.statuses == [429, 529, 200]


@pytest.mark.parametrize(("limit", "most"), [("most_tokens", 700), ("most_options", 26)])
def test_a_request_that_is_too_long_is_shrunk(site, jev, agent_with, limit, most):
    setattr(jev, limit, most)
    links = "".join(f"<p><a href=/n{n}>Chapter {n}</a>" for n in range(300))
    assert agent_with(decider="jev").run("Open Pricing", site.serve(SITE | {"/": SITE["/"] + links})).done
    assert (jev.statuses[0], jev.statuses[-1]) == (400, 200)


@pytest.mark.parametrize(
    ("faults", "advice"),
    [
        ([Fault(402, {"error": {"code": 402, "message": "No credit"}})], "Add credit"),
        ([Fault(400, {"detail": {"error_type": "api_usage_error", "message": "Unknown model: x"}})], "model's name"),
        ([Fault(503, "down", SOON)] * 3, "later"),
        ([Fault(200, "<html>a portal")] * 2, "System One server"),
    ],
)
def test_a_failing_provider_ends_the_run_which_can_be_resumed(site, jev, agent_with, faults, advice):
    jev.faults, agent = list(faults), agent_with(decider="jev")
    result = agent.run("Open Pricing", site.serve(SITE))
    assert (result.status, result.reason, len(jev.bodies)) == ("error", "provider_error", len(faults))
    assert advice in result.next_step
    assert agent.resume(result.run_id).done


def test_a_dead_provider_is_an_error(site, jev, agent_with):
    jev.close()
    result = agent_with(decider="jev").run("Open Pricing", site.serve(SITE))
    assert result.reason == "provider_error" and "could not be reached" in result.detail


def test_a_bad_key_is_named_and_never_printed(site, jev, chrome):
    flags = ["--cdp", chrome.address, "--decider", "jev", "--json"]
    ended = jevelin("run", "Open Pricing", site.serve(SITE), *flags, env={"TYPESAFE_API_KEY": "wrong-key-77"})
    assert (ended.code, ended.json["reason"], jev.statuses) == (4, "provider_error", [401])
    assert "TYPESAFE_API_KEY" in ended.json["next_step"] and "wrong-key-77" not in ended.stdout + ended.stderr


def test_jev_without_a_key_says_how_to_get_one(site, agent_with):
    result = agent_with(decider="jev").run("Open Pricing", site.serve(SITE))
    assert result.reason == "provider_error" and "jevelin keys set" in result.next_step


def test_openrouter_needs_no_probabilities_and_reports_its_cost(site, jev, agent_with, monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", "sk-or-1")
    jev.key, jev.usage = "sk-or-1", {"cost": 0.5}
    jev.policy = lambda state, question: {"type": "choice", "choice": "a1"} if "criteria" in question else 0.0
    result = agent_with(decider="jev", provider="openrouter", jev_url=jev.url).run("Open Pricing", site.serve(SITE))
    assert result.done and (result.usage.cost, jev.requests[0]["model"]) == (0.5, "~typesafe/jev-latest")


def test_a_compatible_server_gets_its_model_and_not_typesafes_key(site, jev, agent_with):
    jev.key = "none"
    assert agent_with(decider="jev", jev_url=jev.url, jev_model="nimble").run("Open Pricing", site.serve(SITE)).done
    assert jev.requests[0]["model"] == "nimble"


def test_a_key_may_come_from_dotenv(site, jev, agent_with, monkeypatch):
    monkeypatch.delenv("TYPESAFE_API_KEY")
    Path(".env").write_text(f"TYPESAFE_API_KEY={KEY}\n")
    assert agent_with(decider="jev").run("Open Pricing", site.serve(SITE)).done


def test_a_key_may_come_from_the_keyring(site, jev, chrome, monkeypatch, tmp_path, home):
    def keys_set():
        return subprocess.run([*COMMAND, "keys", "set"], input=f"{KEY}\n", capture_output=True, text=True)

    monkeypatch.delenv("TYPESAFE_API_KEY")
    refused = keys_set()
    assert refused.returncode == 4 and "TYPESAFE_API_KEY" in refused.stderr
    Path("file_keyring.py").write_text(FILE_KEYRING)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "file_keyring.Keyring")
    assert keys_set().returncode == 0
    listed = jevelin("keys", "list").stdout
    assert "keyring" in listed and KEY not in listed
    assert jevelin("run", "Open Pricing", site.serve(SITE), "--cdp", chrome.address, "--decider", "jev").code == 0
    assert not any(KEY.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert jevelin("keys", "remove", "typesafe").code == 0 and not list(tmp_path.glob("*.kept"))


def test_the_cascade_asks_jev_only_when_unsure(site, jev, run):
    jev.policy = picks('"Company"')
    result = run("Open Pricing", site.serve(VAGUE))
    assert result.done and [(step.decider, step.tokens > 0) for step in result.steps] == [
        ("jev", True),
        ("embedded", False),
    ]
    assert len(jev.requests) == 1


def test_the_cascade_says_that_jev_failed_and_carries_on(site, jev, chrome):
    jev.key = "another"
    ended = jevelin("run", "Open Pricing", site.serve(VAGUE), "--cdp", chrome.address, "--json")
    assert (ended.code, jev.statuses) == (0, [401])
    assert "401" in ended.json["notices"][0] and "carries on" in ended.stderr
    assert KEY not in ended.stdout + ended.stderr


def test_the_embedded_decider_sends_nothing_even_with_a_key(site, jev, agent_with):
    assert agent_with(decider="embedded").run("Open Pricing", site.serve(VAGUE)).done
    assert jev.bodies == []


def test_with_no_key_nothing_is_sent_and_nothing_remote_is_loaded(site, jev, chrome, monkeypatch):
    monkeypatch.delenv("TYPESAFE_API_KEY")
    script = "import sys, jevelin; assert jevelin.run('Open Pricing', sys.argv[1], cdp=sys.argv[2]).done"
    command = [sys.executable, "-c", f"{script}; print(*sys.modules)", site.serve(VAGUE), chrome.address]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert not loaded & {"typesafe_sdk", "keyring", "trafilatura", "jsonschema", "pydantic", "httpx2"}
    assert jev.bodies == []
