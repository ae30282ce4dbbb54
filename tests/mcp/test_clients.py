"""Both official clients drive every tool, over each transport and on both protocol generations."""

import base64
import json

import pytest

from tests.mcp.clients import LIMIT, MODERN, Python, TypeScript
from tests.support.pages import CONTACT, SENT
from tests.support.site import page

HOME = page("Shop", "<p>The lamp is in stock.</p><a href=/contact>Contact</a><script>console.error('oh no')</script>")
HINTS = {"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}


@pytest.mark.parametrize("modern", [True, False], ids=["modern", "legacy"])
@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
@pytest.mark.parametrize("kind", [Python, TypeScript])
def test_every_tool(stack, server, site, engine, monkeypatch, kind, transport, modern):
    monkeypatch.setenv("JEVELIN_SEARCH_URL", engine.url + "/?q={query}")
    url = site.serve({"/": HOME, "/contact": page("Contact", CONTACT), "POST /send": SENT})
    engine.serve({"/": page("Results", f"<a href={url}>Lamp shop</a>")})
    client, used = kind(stack, transport, server, modern, says="accept"), set()
    assert (client.version == MODERN) == modern

    def call(tool, **arguments):
        used.add(tool)
        answer = client(tool, **arguments)
        assert not answer.failed, answer
        return answer

    assert "The lamp is in stock." in call("open", url=url)
    assert "error: oh no" in call("logs")
    assert "1. true" in call("ask", questions=[{"text": "Is the lamp in stock?"}])
    assert f"{url}contact" in call("extract", what="links")
    assert f"1. Lamp shop {url}" in call("search", query="lamp", pages=0)
    assert "done" in call("act", instruction="Open Contact")
    form = call("observe")
    call("interact", action="fill", fields={form.ref("Name"): "Ada", form.ref("Message"): "Hi"})
    assert "Your message has been sent." in call("interact", action="click", ref=form.ref("Send message"))
    assert (site.posted(), len(client.questions)) == ([{"name": "Ada", "message": "Hi"}], 1)
    assert "Name: Ada" in client.questions[0]
    assert '(current) "Thank you"' in call("tabs")
    assert base64.b64decode(call("screenshot").images[0]["data"]).startswith(b"\xff\xd8")
    result = call("run", goal="Open Contact", url=url)
    assert (result.data["status"], result.data["url"]) == ("done", url + "contact")
    assert json.loads(result.text)["run_id"] == result.data["run_id"]
    assert "default: ready" in call("status")
    assert "closed" in call("close") if transport == "stdio" else "not open" in call("close", session="spare")
    assert used >= {tool["name"] for tool in client.tools} - {"flow"}


def test_the_tool_list_is_small_and_says_what_each_tool_does(call):
    tools = {tool["name"]: tool for tool in call.tools}
    assert len(tools) <= 14
    assert len(json.dumps({"tools": call.tools})) < LIMIT
    assert all(tool["annotations"].keys() == HINTS for tool in call.tools)
    assert all(tools[name]["annotations"]["destructiveHint"] for name in ("run", "act", "interact", "close"))
    promised = {"goal", "url", "values", "approve", "steps", "extract", "network_wait"}
    assert promised <= tools["run"]["inputSchema"]["properties"].keys()
    assert (tools["open"]["inputSchema"]["required"], tools["observe"]["inputSchema"].get("required")) == (
        ["url"],
        None,
    )
