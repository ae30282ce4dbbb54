"""Runs one order from the command line, asking the person at the terminal whenever the run pauses."""

import asyncio
import contextlib
import getpass
import json
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from jevelin import exits, interrupts
from jevelin.api import AsyncAgent, Event, Finished, Noticed, Result, RunOptions, is_secret_name
from jevelin.cli import display


@dataclass
class Order:
    goal: str
    url: str | None = None
    values: dict[str, str] = field(default_factory=dict)
    secrets: list[str] = field(default_factory=list)
    approve: bool = False
    resume: str | None = None
    extract: str | None = None
    run_id: str | None = None
    flow: str | None = None


async def follow(events: AsyncIterator[Event]) -> Result:
    with display.progress() as show:
        async for event in events:
            show(event)
            if isinstance(event, Noticed):
                display.say(f"jevelin: {event.text}", "yellow", stderr=True)
    assert isinstance(event, Finished)
    return event.result


def _read_value(name: str) -> str:
    if is_secret_name(name):
        return getpass.getpass(f"{name}: ", sys.stderr)
    print(f"{name}: ", end="", file=sys.stderr, flush=True)
    return input().strip()


def _ask(result: Result) -> dict[str, Any] | None:
    """The person's reply to a pause, as arguments for resuming; None leaves the run paused."""
    from rich.prompt import Confirm

    console = display.console(stderr=True)
    try:
        if result.commitment:
            display.show_commitment(result.commitment, again=result.reason == "page_changed")
            return {"approve": True} if Confirm.ask("Go ahead?", default=False, console=console) else None
        values = {name: _read_value(name) for name in result.missing}
    except (EOFError, KeyboardInterrupt):
        console.print()
        return None
    return {"values": values} if values and all(values.values()) else None


def _to_its_end(runner: asyncio.Runner, agent: AsyncAgent, events: AsyncIterator[Event]) -> Result:
    """An interrupted run still says what it had done, which decides whether it is safe to run again."""
    following = runner.get_loop().create_task(follow(events))
    try:
        runner.run(asyncio.wait([following]))
    except KeyboardInterrupt:
        following.cancel()
        runner.run(asyncio.wait([following]))
    if following.cancelled() or isinstance(following.exception(), KeyboardInterrupt):
        if agent.cut_short is None:
            raise KeyboardInterrupt
        return agent.cut_short
    return following.result()


def carry_out(order: Order, settings: dict[str, Any], as_json: bool) -> int:
    agent = AsyncAgent(**settings)
    given: dict[str, Any] = {"values": order.values, "secrets": order.secrets, "approve": order.approve}
    limits = RunOptions(steps=settings.get("steps") or 0, timeout=settings.get("timeout") or 0)
    events = (
        agent.stream_resume(order.resume, options=limits, **given)
        if order.resume
        else agent.stream_replay(order.flow, order.url, **given)
        if order.flow is not None
        else agent.stream(order.goal, order.url, extract=order.extract, options=RunOptions(order.run_id or ""), **given)
    )
    person_is_there = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    with asyncio.Runner() as runner:
        try:
            result = _to_its_end(runner, agent, events)
            while result.status.is_pause and person_is_there and (reply := _ask(result)):
                result = _to_its_end(runner, agent, agent.stream_resume(result.run_id, **reply))
            if as_json:
                print(json.dumps(result.to_dict()), flush=True)
            else:
                display.show_result(result)
        finally:
            with contextlib.suppress(KeyboardInterrupt):  # It is too late to change how the run ended.
                runner.run(agent.close())
    if result.reason == "interrupted":
        return interrupts.exit_code()
    return exits.code_for(result.status)
