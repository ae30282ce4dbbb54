"""The official clients behind one blocking face, and a server on HTTP for them to call."""

import contextlib
import json
import os
import re
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, types
from mcp.client.oauth import BearerAuth
from mcp.client.sse import sse_client

from tests.support.cli import COMMAND

MODERN = "2026-07-28"
LIMIT = 10_000


class Answer:
    def __init__(self, result):
        self.result, self.failed, self.data = result, result.get("isError", False), result.get("structuredContent")
        self.text = result["content"][0]["text"]
        self.images = [part for part in result["content"] if part["type"] == "image"]
        # Whatever a test asks for, the reply keeps to the limit.
        assert self.images or len(json.dumps(result)) < LIMIT

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def ref(self, name):
        """Of the control, or else the line, that has this name."""
        found = re.search(rf'\[(\w+)\] \w+ "{re.escape(name)}"', self.text)
        return (found or re.search(rf"{re.escape(name)} \((\w+)\)", self.text))[1]


@dataclass
class Served:
    url: str
    token: str
    process: subprocess.Popen


@contextlib.contextmanager
def served(*flags, env=None, cwd=None):
    command = [*COMMAND, "serve", "--port", "0", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, cwd=cwd) as process:
        try:
            address, _, token = (process.stdout.readline().split()[-1] for _ in range(3))
            yield Served(address.removesuffix("/mcp"), token, process)
        finally:
            process.terminate()


class Python:
    """`says` is the user's answer to every prompt. Without it, the client has no prompt."""

    def __init__(self, stack, transport, server=None, modern=True, says=None, flags=()):
        self.questions = []

        async def prompt(context, params):
            self.questions.append(params.message)
            return types.ElicitResult(action=says, content={} if says == "accept" else None)

        options = {"mode": "auto" if modern else "legacy", "elicitation_callback": prompt if says else None}
        if transport == "stdio":
            where = StdioServerParameters(command=COMMAND[0], args=[*COMMAND[1:], "mcp", *flags], env=dict(os.environ))
        elif transport == "sse":
            where = sse_client(f"{server.url}/sse", headers={"Authorization": f"Bearer {server.token}"})
        else:
            where, options["auth"] = f"{server.url}/mcp", BearerAuth(server.token)
        self._portal = stack.enter_context(start_blocking_portal())
        self._client = stack.enter_context(self._portal.wrap_async_context_manager(Client(where, **options)))
        self.version = self._client.protocol_version
        self.tools = [
            tool.model_dump(by_alias=True, exclude_none=True)
            for tool in self._portal.call(self._client.list_tools).tools
        ]

    def begin(self, tool, on_progress=None, **arguments):
        """A future of the answer, which can be cancelled."""
        return self._portal.start_task_soon(partial(self._call, tool, arguments, on_progress))

    async def _call(self, tool, arguments, on_progress):
        async def progress(number, total, message):
            on_progress(message)

        result = await self._client.call_tool(tool, arguments, progress_callback=on_progress and progress)
        return Answer(result.model_dump(by_alias=True, exclude_none=True, mode="json"))

    def __call__(self, tool, **arguments):
        return self.begin(tool, **arguments).result()


class TypeScript:
    """Its user says yes to every prompt."""

    def __init__(self, stack, transport, server=None, modern=True, says="accept"):
        remote = {"url": f"{server.url}/{'sse' if transport == 'sse' else 'mcp'}", "token": server.token}
        how = ({"command": [*COMMAND, "mcp"]} if transport == "stdio" else remote) | {"modern": modern}
        command = ["node", Path(__file__).with_name("typescript") / "relay.js", json.dumps(how)]
        self._relay = stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        hello, self.questions = json.loads(self._relay.stdout.readline()), []
        self.version, self.tools = hello["version"], hello["tools"]

    def __call__(self, tool, **arguments):
        self._relay.stdin.write(json.dumps({"name": tool, "arguments": arguments}).encode() + b"\n")
        self._relay.stdin.flush()
        reply = json.loads(self._relay.stdout.readline())
        self.questions += reply["questions"]
        return Answer(reply["result"])
