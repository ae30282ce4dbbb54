import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.cli import jevelin
from tests.support.site import page, redirect


def get(chat, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(chat.address).netloc, timeout=60)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def talk(chat, query, origin, host=""):
    parts = urlsplit(chat.address)
    line = socket.create_connection((parts.hostname, parts.port))
    return connect(f"ws://{host or parts.netloc}/ws?{query}", sock=line, origin=origin, open_timeout=60)


@pytest.mark.parametrize("path", ["/", "/main.js", "/layout.css"])
def test_only_its_own_page_with_the_token_is_served(chat, path):
    token = urlsplit(chat.address).query
    served = get(chat, f"{path}?{token}")
    assert served.status == 200
    assert "default-src 'none'" in served.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in served.headers
    refused = [
        get(chat, path),
        get(chat, f"{path}?token=%C3%A9"),
        get(chat, f"{path}?{token}", Host="other.example"),
        get(chat, f"{path}?{token}", Origin="http://127.0.0.1:1"),
        get(chat, f"{path}?{token}", Origin="null"),
    ]
    assert [reply.status for reply in refused] == [403] * 5


def test_the_socket_has_the_same_gate_and_outlives_nonsense(chat):
    parts = urlsplit(chat.address)
    own, other = f"http://{parts.netloc}", f"other.example:{parts.port}"
    for attempt in [("", own), (parts.query, "http://127.0.0.1:1"), (parts.query, None), (parts.query, own, other)]:
        with pytest.raises(InvalidStatus, match="403"):
            talk(chat, *attempt)
    with talk(chat, parts.query, own) as line:
        commands = [
            {"type": "send", "text": "Open Fees"},
            {"type": "open", "conversation": "../x"},
            {"type": "open", "conversation": "a-new-one"},
            {"type": "send", "text": "x" * 10_001},
            {"type": "send", "text": " ?! "},
            {"type": "approve", "request": 0},
            {"type": "fit", "width": -1, "height": 5},
            {"type": "choose", "settings": {"browser": "other"}},
            {"type": "go", "where": "open", "address": "file:///notes.txt"},
        ]
        line.send("{")
        for number, command in enumerate(commands, 1):
            line.send(json.dumps(command | {"id": number}))
        replies = (news for news in map(json.loads, line) if news["type"] == "reply")
        codes = [next(replies).get("error", {}).get("code", "ok") for _ in range(len(commands) + 1)]
    expected = "unreadable no_such_conversation no_such_conversation ok too_long empty stale unreadable usage"
    assert codes == [*expected.split(), "not_an_address"]


def test_the_driven_browser_cannot_reach_the_app(window, site, chat):
    window.bar.fill(chat.address)
    window.bar.press("Enter")
    expect(window.page.get_by_role("alert")).to_contain_text("not allowed to open this app")
    window.say(f"Open {chat.address.replace('127.0.0.1', 'localhost')}")
    expect(window.card("unknown")).to_contain_text("not allowed to open this app")
    window.say(f"Go to {site.serve({'/': redirect(chat.address), '/fine': page('Fine')})} and open Settings")
    expect(window.card("unknown")).to_contain_text("ERR_NAME_NOT_RESOLVED")
    window.browse(site.url + "/fine", "Fine")


def test_a_busy_port_and_a_second_chat_get_a_clear_message(chat):
    port = urlsplit(chat.address).port
    busy = jevelin("chat", "--no-open", "--port", str(port))
    assert (busy.code, busy.stdout) == (2, "")
    assert f"Port {port} is in use" in busy.stderr
    second = jevelin("chat", "--no-open", env={"JEVELIN_HOME": str(chat.home)})
    assert (second.code, second.stdout) == (2, "")
    assert "already running" in second.stderr
