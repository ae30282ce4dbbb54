"""Where a run's requests are stopped before they leave the browser: for a login, the allowed hosts, or the hold.

The browser can stop requests by kind but not by method, and each stop costs a round trip. So nothing is stopped until
one of the three asks for it.
"""

import asyncio
import base64
import contextlib
import json
from collections.abc import Awaitable, Callable, Collection
from functools import partial

from jevelin.browser.auth import Credentials
from jevelin.browser.connection import Connection, Json
from jevelin.browser.news import News
from jevelin.browser.scripts import bundle
from jevelin.core.guards.scope import is_among
from jevelin.core.guards.writes import READING_METHODS
from jevelin.core.ports import Screen
from jevelin.core.steps.outgoing import Cause, Outgoing, Passage

_SENDERS = ("Document", "XHR", "Fetch", "Ping")
_CAUSE_SECONDS = 2.0
_ARRIVAL_SECONDS = 1.0

Owner = Callable[[str, str], Awaitable[str | None]]
"""Asks a frame's page what caused its request for an address."""


def _outgoing(params: Json, is_top: bool, veil: Callable[[str], str]) -> Outgoing:
    request, kind = params["request"], params["resourceType"]
    headers = {name.lower(): value for name, value in request["headers"].items()}
    parts = (base64.b64decode(part.get("bytes", "")) for part in request.get("postDataEntries", []))
    body = b"".join(parts).decode(errors="replace")
    method, content_type = headers.get("x-http-method-override", request["method"]), headers.get("content-type", "")
    navigates = kind == "Document" and (is_top or method == "GET")
    return Outgoing(method.upper(), veil(request["url"]), veil(body), content_type, navigates, kind == "Ping")


class Checkpoint:
    def __init__(self, connection: Connection, credentials: Credentials, news: News) -> None:
        self._connection, self._credentials, self._news = connection, credentials, news
        self.veil: Callable[[str], str] = lambda text: text
        """Hides what a person has typed into the page."""
        self.on_release: Callable[[], Awaitable[None]] | None = None
        """Awaited before a request that needed approval goes."""
        self._screen: Screen | None = None
        self._hosts: list[str] = []
        self._sessions: dict[str, tuple[str, Owner]] = {}
        """Each with its tab's top frame, and a way to ask its pages."""
        self._fences: dict[str, asyncio.Future[Json]] = {}
        self._interception: Json = {}
        self._judging: set[asyncio.Task[None]] = set()
        self._announced: set[str] = set()
        """Writing requests that a page has made, and that have yet to arrive here."""

    @property
    def is_fenced(self) -> bool:
        return bool(self._hosts)

    def trust(self, url: str) -> None:
        self._credentials.trust(url)
        self._update()

    def keep_to(self, hosts: Collection[str]) -> None:
        if (listed := sorted(set(filter(None, hosts)))) != self._hosts:
            self._hosts = listed
            for session in self._sessions:
                self._follow_targets(session)
                self._fence(session)
            self._update()

    async def screen(self, screen: Screen) -> None:
        self._screen = screen
        if replies := self._update():
            await asyncio.wait(replies, timeout=_CAUSE_SECONDS)  # Only then do the page's own requests come here.

    async def drain(self) -> None:
        await self._news.until(lambda: not self._announced, _ARRIVAL_SECONDS)
        self._announced.clear()
        while self._judging:
            await asyncio.wait(self._judging)

    def lift(self) -> None:
        self._screen = None
        self._announced.clear()
        if not self._judging:  # Switching off would send what is being judged.
            self._update()

    def _wanted(self) -> Json:
        logs_in = self._credentials.has_logins
        # For a login only documents are stopped: the browser reuses their answer for everything else.
        kinds = _SENDERS if self._screen else ("Document",) if logs_in else ()
        patterns = [{"urlPattern": "*"}] if self._hosts else [{"resourceType": kind} for kind in kinds]
        return {"handleAuthRequests": logs_in, "patterns": patterns} if patterns else {}

    def _update(self) -> list[asyncio.Future[Json]]:
        if (wanted := self._wanted()) == self._interception:
            return []
        self._interception, command = wanted, "Fetch.enable" if wanted else "Fetch.disable"
        return [self._connection.send(command, session, **wanted) for session in self._sessions]

    def admit(self, session: str, top: str, owner: Owner) -> None:
        """Takes in a tab, a frame of another site or a worker, before it runs."""
        self._update()
        self._sessions[session] = top, owner
        self._follow_targets(session)
        if self._interception:
            self._connection.send("Fetch.enable", session, **self._interception)
        if self._hosts:
            self._fence(session)

    def forget(self, session: str) -> None:
        self._sessions.pop(session, None)
        self._fences.pop(session, None)
        if not self._sessions.keys() - self._workers():
            for worker in self._workers():
                self._connection.listeners.pop(worker, None)

    def _workers(self) -> set[str]:
        return {session for session, (top, _) in self._sessions.items() if not top}

    def admit_worker(self, session: str, parent: str) -> None:
        """A service worker sends requests in its pages' place. Any worker can open a socket."""
        self._connection.listeners[session] = partial(self._on_worker_event, session)
        self.admit(session, "", self._sessions[parent][1])
        self._connection.send("Runtime.runIfWaitingForDebugger", session)

    def _on_worker_event(self, session: str, method: str, params: Json) -> None:
        if method == "Target.attachedToTarget":
            self.admit_worker(params["sessionId"], session)
        elif method == "Target.detachedFromTarget":
            self.forget(session)
            self._connection.listeners.pop(session, None)
        else:
            self.on_event(session, method, params)

    def _follow_targets(self, session: str) -> None:
        kinds = [{"type": kind} for kind in ("iframe", "service_worker", *["worker"] * self.is_fenced)]
        how = {"autoAttach": True, "flatten": True, "waitForDebuggerOnStart": True, "filter": kinds}
        self._connection.send("Target.setAutoAttach", session, **how)

    def _fence(self, session: str) -> None:
        """Sockets do not come here, so they are refused where they are opened."""
        send, source = self._connection.send, f"{{const ALLOWED_HOSTS = {json.dumps(self._hosts)};{bundle('fence')}}}"
        if session in self._workers():
            send("Runtime.evaluate", session, expression=source)
            return
        if (earlier := self._fences.pop(session, None)) and earlier.done() and not earlier.exception():
            send("Page.removeScriptToEvaluateOnNewDocument", session, **earlier.result())
        if self._hosts:
            inject = "Page.addScriptToEvaluateOnNewDocument"
            self._fences[session] = send(inject, session, source=source, runImmediately=True)

    def on_event(self, session: str, method: str, params: Json) -> None:
        if method == "Fetch.requestPaused":
            self._announced.discard(params.get("networkId", ""))
            self._meet(session, params)
        elif method == "Fetch.authRequired":
            self._connection.send("Fetch.continueWithAuth", session, **self._credentials.answer(params))
        elif method == "Network.requestWillBeSent":
            is_awaited = self._screen and params.get("type") != "Document" and params.get("type") in _SENDERS
            if is_awaited and params["request"]["method"] not in READING_METHODS:
                self._announced.add(params["requestId"])
        elif method in ("Network.responseReceived", "Network.loadingFailed"):
            self._announced.discard(params["requestId"])

    def _meet(self, session: str, params: Json) -> None:
        url, kind = params["request"]["url"], params["resourceType"]
        only_loads = kind not in _SENDERS or (kind == "Document" and params["request"]["method"] == "GET")
        if self._hosts and url.startswith("http") and not is_among(url, self._hosts):
            self._answer(session, params, "BlockedByClient")
        elif only_loads or not self._screen or session not in self._sessions:
            self._answer(session, params)
        else:
            task = asyncio.create_task(self._judge(session, params, self._screen))
            self._judging.add(task)
            task.add_done_callback(self._judged)

    async def _judge(self, session: str, params: Json, screen: Screen) -> None:
        top, owner = self._sessions[session]

        async def ask_cause() -> Cause:
            # A tab that is navigating answers nothing, and in doubt the action is the cause.
            if params["resourceType"] != "Document":
                with contextlib.suppress(TimeoutError, ValueError):
                    async with asyncio.timeout(_CAUSE_SECONDS):
                        return Cause(await owner(params["frameId"], params["request"]["url"]) or "")
            return Cause.INPUT

        failure = "Aborted"  # The one failure that leaves the tab on its page. It stands if the judging itself fails.
        try:
            passage = await screen(_outgoing(params, params["frameId"] == top, self.veil), ask_cause)
            if passage is Passage.RELEASE and self.on_release:
                await self.on_release()
            failure = failure if passage is Passage.HOLD else ""
        finally:
            self._answer(session, params, failure)

    def _judged(self, task: asyncio.Task[None]) -> None:
        self._judging.discard(task)
        if not task.cancelled():
            task.exception()  # The step reports its failed request. A traceback could quote a secret.
        if not self._judging:
            self._update()

    def _answer(self, session: str, params: Json, failure: str = "") -> None:
        command, reason = ("Fetch.failRequest", {"errorReason": failure}) if failure else ("Fetch.continueRequest", {})
        self._connection.send(command, session, requestId=params["requestId"], **reason)
