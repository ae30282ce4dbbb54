"""Calls to and from the panel, which alone has the browser's APIs. `web/extension/agent.ts` is the other end."""

import asyncio
import itertools
import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from jevelin.browser.connection import Connection
from jevelin.core.conversation.dialogue import Refusal
from jevelin.core.errors import JevelinError


class PanelError(JevelinError):
    """Something that the panel was asked for failed."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = code


class Bridge:
    def __init__(self, post: Callable[[str, str], None]) -> None:
        """`post` takes a channel's name and a message."""
        self._post = post
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self.devtools = Connection(lambda text: post("devtools", text), shared=True)
        self.commands: dict[str, Callable[..., None]] = {}

    def tell(self, channel: str, message: object) -> None:
        self._post(channel, json.dumps(message, default=asdict))

    async def ask(self, name: str, *arguments: object) -> Any:
        number = next(self._ids)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        self.tell("call", {"id": number, "name": name, "arguments": arguments})
        try:
            return await self._waiting[number]
        finally:
            del self._waiting[number]

    def receive(self, channel: str, text: str) -> None:
        if channel == "devtools":
            self.devtools.receive(text)
        elif channel == "call":
            self._obey(json.loads(text))
        else:
            self._settle(json.loads(text))

    def _obey(self, call: dict[str, Any]) -> None:
        try:
            self.commands[call["name"]](*call["arguments"])
        except Refusal as refusal:
            self.tell("reply", {"id": call["id"], "problem": {"code": refusal.reason, "message": ""}})
        else:
            self.tell("reply", {"id": call["id"]})

    def _settle(self, reply: dict[str, Any]) -> None:
        if (waiting := self._waiting.get(reply["id"])) and not waiting.done():
            if problem := reply.get("problem"):
                waiting.set_exception(PanelError(problem["code"], problem["message"]))
            else:
                waiting.set_result(reply.get("result"))
