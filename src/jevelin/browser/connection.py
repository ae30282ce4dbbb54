"""DevTools commands, replies and events over any channel that carries whole messages."""

import asyncio
import itertools
import json
from collections.abc import Callable
from typing import Any

from jevelin.core.errors import BrowserError

Json = dict[str, Any]
Listener = Callable[[str, Json], None]


class CommandFailed(BrowserError):
    """The browser is alive and refused one command."""


class Connection:
    def __init__(self, write: Callable[[str], None], *, shared: bool = False) -> None:
        self.shared = shared
        """The browser is someone else's."""
        self._write = write
        self._ids = itertools.count(1)
        self._waiting: dict[int, tuple[str, asyncio.Future[Json]]] = {}
        self.listeners: dict[str, Listener] = {}
        """By session id; the browser's own is empty."""
        self.intercept: Callable[[str, str, Json], bool] | None = None
        """Sees each event first, with its session, and keeps it from the listener by returning true."""
        self.lost: BrowserError | None = None
        self.attaching: set[str] = set()
        """Tabs that we are taking on purpose, as opposed to those that the browser hands us unasked."""

    def send(self, method: str, session: str = "", /, **params: Any) -> asyncio.Future[Json]:
        """Sends at once, so that several commands can share one round trip. The reply need not be awaited."""
        reply: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        if self.lost:
            reply.set_exception(self.lost)
            return reply
        number = next(self._ids)
        self._waiting[number] = session, reply
        routing = {"sessionId": session} if session else {}
        self._write(json.dumps({"id": number, "method": method, "params": params, **routing}))
        return reply

    def receive(self, text: str | bytes) -> None:
        message = json.loads(text if isinstance(text, str) else text.decode(errors="replace"))
        if "id" in message:
            _, reply = self._waiting.pop(message["id"], ("", None))
            if reply is None or reply.done():
                return
            if "error" in message:
                reply.set_exception(CommandFailed(f"The browser refused a command: {message['error']['message']}."))
            else:
                reply.set_result(message["result"])
            return
        method, params = message["method"], message.get("params", {})
        session = params["sessionId"] if method == "Target.detachedFromTarget" else message.get("sessionId", "")
        if self.intercept and self.intercept(session, method, params):
            return
        if listener := self.listeners.get(session):
            listener(method, params)

    def fail(self, error: BrowserError, session: str | None = None) -> None:
        """Fails the unanswered commands of one session, or of the whole connection for good."""
        for number, (owner, reply) in list(self._waiting.items()):
            if session in (None, owner):
                del self._waiting[number]
                if not reply.done():
                    reply.set_exception(error)
        if session is None and not self.lost:
            self.lost = error
            for listener in list(self.listeners.values()):
                listener("Connection.lost", {})
