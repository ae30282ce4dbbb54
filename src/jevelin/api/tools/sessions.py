"""Named sessions: each has a browser of its own, takes one call at a time, and answers before a client gives up."""

import asyncio
import contextlib
import time
import traceback
from collections.abc import AsyncIterator, Mapping
from dataclasses import asdict
from typing import Any

from jevelin.api.agent import AsyncAgent
from jevelin.api.logging import log, start_logging
from jevelin.api.settings import load_settings
from jevelin.api.tools.catalogue import DEFAULT_SESSION, TOOLS, Arguments, Tool
from jevelin.api.tools.replies import UNTRUSTED_FIELDS, Reply, cut, fitted
from jevelin.api.tools.session import Caller, Job, Session
from jevelin.browser.auth import without_credentials
from jevelin.core.errors import BrowserError, JevelinError, UsageError
from jevelin.core.runs.usage import Usage

_KEPT_REPLIES = 20
_UNWINDING_SECONDS, _CLOSING_SECONDS = 2, 10
_NO_PAGE = "There is no page to read."


def failure(message: str, next_step: str, reason: str) -> Reply:
    message, next_step = cut(message, 1000), cut(next_step, 600)
    data = {"status": "error", "reason": reason, "detail": message, "next_step": next_step}
    return Reply([f"{message} {next_step}".strip()], data=data, failed=True)


class Sessions:
    def __init__(self, **settings: Any) -> None:
        self.settings = load_settings(**settings)
        start_logging(self.settings.log_level)
        self.open: dict[str, Session] = {}
        self.spent: dict[str, Usage] = {}
        self.calls = 0
        self._notices: dict[str, str] = {}
        """What the next call to a session must be told."""

    def deadline(self) -> float:
        return time.monotonic() + self.settings.answer_within

    async def call(self, name: str, given: Mapping[str, Any], caller: Caller, deadline: float = 0.0) -> Reply:
        """Every end but a cancellation is a reply. `deadline` is for a call that goes on from an earlier one."""
        began, deadline = time.monotonic(), deadline or self.deadline()
        self.calls += 1
        try:
            if name not in TOOLS:
                raise UsageError("There is no such tool.", f"The tools are: {', '.join(TOOLS)}.")
            tool = TOOLS[name]
            arguments = tool.read(given)
            if not tool.in_session:
                return await tool.serve(self, arguments, caller)
            async with self._turn_in(self._session_for(arguments), deadline) as session:
                reply = await self._attend(session, tool, arguments, caller, deadline)
            log.info("%s in session %s: %.0f ms", name, session.name, (time.monotonic() - began) * 1000)
            return reply
        except JevelinError as error:
            return failure(error.message, error.next_step, error.reason)

    async def close(self, name: str) -> bool:
        """After the calls that came before it, unless they take too long. False if no browser was open."""
        if not (session := self.open.get(name)):
            return False
        async with contextlib.AsyncExitStack() as stack:
            with contextlib.suppress(UsageError):
                await stack.enter_async_context(self._turn_in(session, self.deadline() - _CLOSING_SECONDS))
            was_open = session.agent.has_browser
            await session.close()
            return was_open

    async def close_all(self) -> None:
        await asyncio.gather(*(session.close() for session in self.open.values()), return_exceptions=True)

    async def close_idle(self) -> None:
        for session in list(self.open.values()):
            rested = not (session.callers or session.is_working) and time.monotonic() - session.last_used
            if rested > self.settings.idle and await self.close(session.name):
                self._notices[session.name] = f"This session was closed after {self.settings.idle:g} s without a call."

    def _session_for(self, arguments: Arguments) -> Session:
        """A run is carried on where it was begun, even if the call forgets to say where that was."""
        resumed = getattr(arguments, "resume", "")
        owners = (s for s in self.open.values() if resumed in s.runs or resumed in s.uncollected)
        if session := next(owners, None) or self.open.get(arguments.session):
            return session
        self.open = {n: s for n, s in self.open.items() if s.agent.has_browser or s.callers or s.is_working}
        if len(self.open) >= self.settings.max_sessions:
            advice = f"Close one of them first: {', '.join(self.open)}."
            raise UsageError(f"There are already {len(self.open)} sessions, which is the limit.", advice)
        name, settings = arguments.session, asdict(self.settings)
        if self.settings.profile and name != DEFAULT_SESSION and self.settings.max_sessions > 1:
            settings["profile"] = f"{self.settings.profile[:31]}.{name}"  # Only one browser can hold a profile.
        self.open[name] = Session(name, AsyncAgent(**settings), self.spent)
        return self.open[name]

    @contextlib.asynccontextmanager
    async def _turn_in(self, session: Session, deadline: float) -> AsyncIterator[Session]:
        session.callers += 1
        try:
            try:
                async with asyncio.timeout(deadline - time.monotonic()):
                    await session.turn.acquire()
            except TimeoutError:
                advice = "This call did nothing. Make it again, or use another session."
                raise UsageError("The session is busy with earlier calls.", advice) from None
            try:
                yield session
            finally:
                session.turn.release()
        finally:
            session.callers -= 1
            session.last_used = time.monotonic()

    async def _attend(
        self, session: Session, tool: Tool, arguments: Arguments, caller: Caller, deadline: float
    ) -> Reply:
        if not (job := session.uncollected.pop(getattr(arguments, "resume", ""), None)):
            job = await self._start(session, tool, arguments, caller)
        job.caller = caller
        try:
            await asyncio.wait([job.task], timeout=deadline - time.monotonic())
        except asyncio.CancelledError:
            job.task.cancel()
            raise
        if not job.task.done():
            session.uncollected = dict([*session.uncollected.items(), (job.id, job)][-_KEPT_REPLIES:])
            job.caller = Caller(caller.secrets, caller.spell)
            return self._so_far(session, job, tool)
        if job.task.cancelled():
            advice = "Open a page to start afresh, and check whether the call took effect before you repeat it."
            return failure("The session was closed during this call.", advice, "closed")
        return job.task.result()

    async def _start(self, session: Session, tool: Tool, arguments: Arguments, caller: Caller) -> Job:
        if session.is_working and session.job.task.cancelling():
            await asyncio.wait([session.job.task], timeout=_UNWINDING_SECONDS)
        if session.is_working:
            advice = f"Wait for it with {session.spell('run', resume=session.job.id)}, or stop it with close."
            raise UsageError("The session is still working on an earlier call, so this one did nothing.", advice)
        session.job = job = Job(caller)
        job.task = asyncio.create_task(self._serve(session, tool, arguments))
        return job

    async def _serve(self, session: Session, tool: Tool, arguments: Arguments) -> Reply:
        notice, was_open = self._notices.pop(session.name, ""), session.agent.has_browser
        reply = None if session.agent.lost else await self._try(session, tool, arguments)
        if lost := session.agent.lost:
            notice = f"{lost.message} This session starts afresh, without its pages or refs."
            session.stepping = None
            await session.agent.close()
            # Only an address is tried twice: any other call may have done something.
            reply = None if was_open and tool.name == "open" else reply
        reply = reply or await self._try(session, tool, arguments)
        session.url = without_credentials(reply.data.get("url") or session.url)
        return reply.tell(notice) if notice else reply

    async def _try(self, session: Session, tool: Tool, arguments: Arguments) -> Reply:
        try:
            if (dialog := session.agent.open_dialog) and getattr(arguments, "action", "") != "dialog":
                answer = session.spell("interact", action="dialog")
                raise UsageError(f"A {dialog.kind} dialog is open, and has frozen the page.", f"Answer it: {answer}.")
            return await tool.serve(session, arguments)
        except JevelinError as error:
            message, advice = session.agent.hide([error.message, error.next_step])
            if message == _NO_PAGE or (isinstance(error, BrowserError) and session.agent.lost):
                advice = f"Open one with {session.spell('open', url='…')}."
            elif "--timeout" in advice:
                advice = "Try again, or open the page afresh. The setting timeout allows it longer."
            return failure(message, advice, error.reason)
        except Exception as error:  # Its message could not be trusted to hold no secret.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} in {frame.name}, line {frame.lineno}."
            return failure(fault, "This is a fault in jevelin; please report it.", "internal_error")

    def _so_far(self, session: Session, job: Job, tool: Tool) -> Reply:
        carry_on = session.spell("run", resume=job.id)
        steps = [{"number": s.number, "description": s.description, "outcome": s.outcome} for s in job.steps]
        data: dict[str, Any] = {"status": "running", "run_id": job.id, "url": job.url, "answer": None, "evidence": []}
        data |= {"steps": steps, "elapsed_ms": round((time.monotonic() - job.began) * 1000, 1)}
        data |= {"reason": "still_working", "next_step": carry_on, "untrusted": UNTRUSTED_FIELDS}
        head = [f"This call is still working. Get its reply with {carry_on}."]
        return Reply(head, data=fitted(data, "", last_kept=["steps"]), structured=tool.name == "run")
