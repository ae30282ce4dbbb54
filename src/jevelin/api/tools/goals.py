"""The tools that take a goal in words."""

import contextlib
import re
from collections.abc import AsyncGenerator
from typing import Annotated, Any

import msgspec

from jevelin.api.request import RunOptions
from jevelin.api.tools.acting import commitment_rows, question_about
from jevelin.api.tools.catalogue import Arguments, Count, Named, Texts, tool
from jevelin.api.tools.changes import add_change
from jevelin.api.tools.replies import UNTRUSTED_FIELDS, Approval, Reply, cut, fitted, one_line, pour
from jevelin.api.tools.session import Session
from jevelin.core.errors import JevelinError, UsageError
from jevelin.core.runs.events import Acted, Event, Finished, Noticed, Observed, Result, Stepped
from jevelin.core.runs.state import Status

_STEPS_OF_AN_INSTRUCTION = 15
_TELLING = ("number", "operation", "description", "outcome", "problem", "commits")


class _Goal(Arguments, kw_only=True):
    values: Named = {}
    secrets: Texts = []
    approve: bool = False
    resume: str = ""


class Run(_Goal):
    goal: str = ""
    url: str = ""
    steps: Count = 0
    timeout: Annotated[float, msgspec.Meta(ge=0, le=86_400)] = 0.0
    extract: str = ""
    network_wait: bool | None = None
    step: bool = False
    run_id: str = ""


class Replay(Run):
    flow: str = ""


class Act(_Goal):
    instruction: str = ""


def _stream(session: Session, given: Run) -> AsyncGenerator[Event, None]:
    agent, stepping = session.agent, session.stepping
    if given.resume and (given.goal or given.url):
        raise UsageError("A resumed run already has its goal and its page.", "Leave them out.")
    if stepping and stepping[0] == given.resume:
        if given.values or given.secrets or given.approve:
            raise UsageError("The run has not asked for values or approval.", "Give them when it pauses for them.")
        return stepping[1]
    session.job.id = given.resume or given.run_id or session.job.id
    options = RunOptions(session.job.id, given.steps, given.timeout, given.network_wait, given.step)
    secrets = {name: session.job.caller.secret(name) for name in given.secrets}
    inputs: dict[str, Any] = {"values": given.values, "secrets": secrets, "approve": given.approve, "options": options}
    if given.resume:
        return agent.stream_resume(given.resume, **inputs)
    if isinstance(given, Replay):
        return agent.stream_replay(given.flow, given.url or None, **inputs)
    return agent.stream(given.goal, given.url or None, extract=given.extract, **inputs)


async def _follow(session: Session, given: Run) -> Result:
    events, job = _stream(session, given), session.job
    job.id, session.stepping = given.resume or job.id, None
    session.runs.add(job.id)
    async with contextlib.AsyncExitStack() as ending:
        ending.push_async_callback(events.aclose)
        while True:
            match event := await anext(events):
                case Stepped() if given.step:
                    ending.pop_all()
                    session.stepping = job.id, events
                    return event.result
                case Finished():
                    session.spent[job.id] = event.result.usage
                    return event.result
                case Observed():
                    job.url = event.url
                    await job.caller.progress(f"reading {event.title or event.url}")
                case Acted():
                    job.steps.append(event.step)
                    await job.caller.progress(event.step.description)
                case Noticed():
                    await job.caller.progress(event.text)


def _carrying_on(result: Result, given: Run) -> dict[str, Any]:
    """The arguments of the call that resumes it."""
    arguments: dict[str, Any] = {"resume": result.run_id, "approve": result.status is Status.NEEDS_APPROVAL}
    arguments |= {"values": dict.fromkeys(result.missing, "…"), "step": given.step}
    arguments = {name: value for name, value in arguments.items() if value}
    return arguments | ({"secrets": given.secrets} if given.secrets and result.status.is_pause else {})


def _reply_to(result: Result, session: Session, given: Run, name: str) -> Reply:
    arguments = _carrying_on(result, given)
    if name == "run" and given.network_wait is False and result.status.is_pause:
        arguments["network_wait"] = False
    if result.status.is_pause or result.status is Status.RUNNING or "--resume" in (result.next_step or ""):
        result.next_step = session.spell(name, **arguments)
    elif result.next_step:
        result.next_step = re.sub(r"--(steps|timeout)\b", r"`\1`", result.next_step)
    data: dict[str, Any] = result.to_dict() | {"untrusted": UNTRUSTED_FIELDS}
    data["steps"] = [{key: step[key] for key in _TELLING if step[key]} for step in data["steps"]]
    advice = f"{session.spell('status', run_id=result.run_id)} has every step; observe and extract read the page."
    head = [f"{result.status}, run {result.run_id}" + (f" ({result.reason})." if result.reason else ".")]
    head += [f"Next: {result.next_step}"] * bool(result.next_step)
    rows = [("answer", result.answer), ("why", result.detail), *(("evidence", quote) for quote in result.evidence)]
    rows += [(f"step {s.number}", s.description + f" (not done: {s.problem})" * bool(s.problem)) for s in result.steps]
    rows += [*(("extracted", line) for line in result.extracted), *(("saved", file.path) for file in result.downloads)]
    told = [cut(one_line(f"{label}: {text}"), 700) for label, text in rows if text]
    reply = Reply(head, pour(told, 2500), fitted(data, advice, last_kept=["steps"]), result.status is Status.ERROR)
    reply.head += [f"Some rows are left out. {advice}"] * (len(reply.page) < len(told))
    if result.commitment:
        question = question_about(commitment_rows(result.commitment))
        reply.approval = Approval(question, name, arguments | {"session": session.name})
    return reply


@tool(Run, destructive=True)
async def run(session: Session, given: Run) -> Reply:
    """Reach a goal given in words, from url or the open page, and verify it. Try this first: one call does many steps.
    Only status done is proof; otherwise follow next_step. values holds text to type, by field name; secrets names
    those the server holds. approve lets it send, buy, save or delete as the goal asks: set it only if the user asked
    for that. resume takes a run_id, to carry on after a pause or while status is running. step takes one step at a
    time. steps and timeout (s) are limits. extract also returns the last page's lines about a topic."""
    reply = _reply_to(await _follow(session, given), session, given, "run")
    reply.structured = True
    return reply


@tool(Act, destructive=True)
async def act(session: Session, given: Act) -> Reply:
    """Carry out one instruction on the open page, such as 'open Billing' or 'search for lamps', with no ref. Replies
    with the verdict and what changed. The other arguments are as for run."""
    if not given.resume and (session.agent.last_observation is None or not session.agent.has_browser):
        await session.agent.observe()
    shared = {name: getattr(given, name) for name in _Goal.__struct_fields__}
    goal = Run(goal=given.instruction, steps=_STEPS_OF_AN_INSTRUCTION, **shared)
    reply = _reply_to(await _follow(session, goal), session, goal, "act")
    with contextlib.suppress(JevelinError):  # The verdict stands even if the page cannot be read again.
        add_change(reply, session, await session.agent.changes())
    return reply
