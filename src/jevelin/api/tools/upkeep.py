"""The tools that stand outside any one session's turn."""

from typing import Any

from jevelin.api.history import trace_of
from jevelin.api.tools.catalogue import Arguments, Count, tool
from jevelin.api.tools.replies import Reply, cut, one_line, pour
from jevelin.api.tools.session import Caller, Session
from jevelin.api.tools.sessions import Sessions


class Status(Arguments):
    run_id: str = ""
    offset: Count = 0


class Close(Arguments):
    pass


def _state_of(session: Session) -> str:
    if session.is_working:
        return f"working on {session.job.id}"
    if lost := session.agent.lost:
        return f"lost ({lost.message})"
    return "waiting at a dialog" if session.agent.open_dialog else "ready"


def _trace(sessions: Sessions, given: Status, caller: Caller) -> Reply:
    trace = trace_of(given.run_id, home=sessions.settings.home)
    lines = trace.lines()
    rows = pour(map(one_line, lines[given.offset :]))
    end = given.offset + len(rows)
    more = f" Read on with {caller.spell('status', {'run_id': given.run_id, 'offset': end})}." * (end < len(lines))
    return Reply([f"The record of the run.{more}"], rows, {"status": "ok", "run": trace.to_dict()})


@tool(Status, read_only=True, idempotent=True, open_world=False, in_session=False)
async def status(sessions: Sessions, given: Status, caller: Caller) -> Reply:
    """The open sessions, and what was spent on remote models. With run_id, every step of that run."""
    if given.run_id:
        return _trace(sessions, given, caller)
    spent = sessions.spent.values()
    usage = {name: round(sum(getattr(one, name) for one in spent), 9) for name in ("requests", "tokens", "cost")}
    listed: list[dict[str, Any]] = []
    for session in sessions.open.values():
        if session.agent.has_browser or session.is_working:
            listed.append({"session": session.name, "state": _state_of(session), "url": session.url})
    head = [
        f"Sessions open: {len(listed)}. Calls so far: {sessions.calls}.",
        f"Remote models: {usage['requests']} requests, {usage['tokens']:,} tokens, ${usage['cost']:.5f}.",
    ]
    head += [f"Secrets that can be named: {', '.join(caller.secrets)}."] * bool(caller.secrets)
    rows = pour(cut("{session}: {state}, at {url}".format(**one), 300) for one in listed)
    return Reply(head, rows, {"status": "ok", "sessions": listed, "calls": sessions.calls, "usage": usage})


@tool(Close, destructive=True, idempotent=True, open_world=False, in_session=False)
async def close(sessions: Sessions, given: Close, caller: Caller) -> Reply:
    """Stop a session's work and close its browser."""
    closed = await sessions.close(given.session)
    said = f"Session {given.session} is closed." if closed else f"Session {given.session} was not open."
    return Reply([said], data={"status": "ok", "closed": closed})
