"""The server's process: what reaches stdout, what it leaves behind, and whom it lets in."""

import json
import os
import signal
import subprocess
from pathlib import Path

import httpx2
import psutil
import pytest

from tests.mcp.clients import Answer, Python, served
from tests.support.chrome import eventually
from tests.support.cli import COMMAND, jevelin
from tests.support.pages import PASSWORD, PRICING, behind_sign_in
from tests.support.processes import all_gone, browsers_of, scratch_of
from tests.support.site import page

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bare", "version": "1"}}


class Bare:
    """Fails on any line of stdout that is not JSON-RPC."""

    def __init__(self, stack, *flags, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = stack.enter_context(subprocess.Popen([*COMMAND, "mcp", *flags], **pipes, **options))
        stack.callback(self.process.kill)
        self.ask("initialize", **HELLO)
        self.send(method="notifications/initialized")

    def send(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def ask(self, method, **params):
        self.send(id=1, method=method, params=params)
        return json.loads(self.process.stdout.readline())["result"]

    def __call__(self, tool, **arguments):
        return Answer(self.ask("tools/call", name=tool, arguments=arguments))


@pytest.mark.parametrize("ending", ["stdin", signal.SIGTERM, signal.SIGKILL])
def test_no_browser_and_no_profile_outlive_the_server(stack, site, ending):
    call = Bare(stack)
    assert call.ask("tools/list")["tools"]
    assert browsers_of(call.process.pid) == []
    call("open", url=site.serve({"/": page("Home"), "/slow": lambda _: str(site.closing.wait())}))
    browsers = browsers_of(call.process.pid)
    scratch = scratch_of(browsers)
    assert scratch.exists()
    call.send(id=2, method="tools/call", params={"name": "open", "arguments": {"url": site.url + "/slow"}})
    eventually(lambda: site.got("/slow"))
    call.process.stdin.close() if ending == "stdin" else call.process.send_signal(ending)
    call.process.wait(30)
    eventually(lambda: all_gone(browsers) and not scratch.exists())


def test_after_a_crash_the_next_call_says_so_and_starts_afresh(stack, site):
    call, url = Bare(stack), site.serve(PRICING)
    call("open", url=url)
    for tool, arguments, works in (("open", {"url": url}, True), ("observe", {}, False)):
        browsers = browsers_of(call.process.pid)
        browsers[0].children()[0].kill()
        eventually(lambda: all_gone(browsers))  # noqa: B023
        answer = call(tool, **arguments)
        assert ("closed unexpectedly" in answer, "starts afresh" in answer, answer.failed) == (True, True, not works)
    assert call("run", goal="Open Pricing", url=url).data["status"] == "done"


def test_a_hung_page_is_owned_up_to_and_can_be_left(stack, site):
    call = Bare(stack, env=os.environ | {"JEVELIN_TIMEOUT": "6"})
    url = site.serve({"/": page("Home", "<button onclick='for (;;);'>Spin</button>")})
    hung = call("interact", action="click", ref=call("open", url=url).ref("Spin"))
    assert (hung.failed, "uncertain" in hung, "Nothing changed" in hung) == (True, True, False)
    assert 'Page "Home"' in call("open", url=url)
    assert "Tabs open: 1." in call("tabs")


def test_stdout_is_only_json_rpc_at_debug_level_and_while_the_model_loads(stack, site, tmp_path):
    with (tmp_path / "stderr").open("w") as log:
        call = Bare(stack, "--log-level", "debug", stderr=log)
    values = {"username": "ada", "password": PASSWORD}
    answer = call("run", goal="Sign in", url=behind_sign_in(site, page("Inbox")), values=values)
    while answer.data["status"] == "running":
        answer = call("run", resume=answer.data["run_id"])
    call.process.stdin.close()
    assert (answer.data["status"], call.process.stdout.read()) == ("done", b"")
    said = (tmp_path / "stderr").read_text()
    assert ("DEBUG" in said, "s3cret" in said + answer.text) == (True, False)


@pytest.mark.parametrize("path", ["/mcp", "/sse", "/messages/"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": "other.example"}, 421),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:8000"}, 403),
    ],
)
def test_a_stranger_is_turned_away(server, path, headers, status):
    headers = {"Authorization": f"Bearer {server.token}"} | headers
    method = "GET" if path == "/sse" else "POST"
    assert httpx2.request(method, server.url + path, headers=headers, trust_env=False).status_code == status


def test_it_listens_on_loopback_and_caps_a_request(server):
    listening = [c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"]
    headers = {"Authorization": f"Bearer {server.token}"}
    large = httpx2.post(server.url + "/mcp", json={"text": "x" * (1 << 20)}, headers=headers, trust_env=False)
    assert (listening, large.status_code) == (["127.0.0.1"], 413)
    assert "Cannot listen" in jevelin("serve", "--port", server.url.rpartition(":")[2]).stderr


def test_the_operators_token_origin_hosts_and_lack_of_a_folder_hold(stack, site):
    token, origin = "a-long-enough-token", "https://app.example"
    server = stack.enter_context(
        served("--allow-origin", origin, "--allow", "app.example", env=os.environ | {"JEVELIN_TOKEN": token})
    )
    assert server.token != token
    server.token = token
    Path("note.txt").write_text("private")
    call = Python(stack, "http", server)
    assert "not allowed" in call("open", url=site.url)
    assert "not allowed" in call("run", goal=f"Go to {site.url}")
    assert "outside the folder" in call("interact", action="upload", ref="d1e1", files=["note.txt"])
    headers = {"Authorization": f"Bearer {token}", "Origin": origin, "Accept": "application/json, text/event-stream"}
    hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}
    assert httpx2.post(server.url + "/mcp", json=hello, headers=headers, trust_env=False).status_code == 200
