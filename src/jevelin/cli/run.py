"""`jevelin run`."""

from typing import Annotated, Any

from cyclopts import Parameter

from jevelin.cli.calls import Call
from jevelin.cli.options import (
    Allow,
    Cdp,
    Decider,
    Flag,
    Headed,
    Json,
    LogLevel,
    Profile,
    Secrets,
    Steps,
    Timeout,
    Values,
    Yes,
    parse_values,
)


def run(
    goal: str | None = None,
    address: Annotated[str | None, Parameter(name="URL")] = None,
    /,
    *,
    url: str | None = None,
    value: Values = None,
    secret: Secrets = None,
    yes: Yes = False,
    json: Json = False,
    resume: str | None = None,
    cdp: Cdp = None,
    headed: Headed = False,
    profile: Profile = None,
    locale: str | None = None,
    proxy: str | None = None,
    downloads: str | None = None,
    decider: Decider = None,
    steps: Steps = None,
    done: float | None = None,
    timeout: Timeout = None,
    extract: str | None = None,
    no_network_wait: Flag = False,
    allow: Allow = None,
    run_id: str | None = None,
    log_level: LogLevel = None,
    session: str | None = None,
    step: Flag = False,
) -> int | Call:
    """Drive a browser to a goal, and verify it.

    Exits with 0 when done, 1 when stuck, 2 on wrong usage, 3 when paused or blocked, and 4 on an error.

    Parameters
    ----------
    goal
        What to do, in words.
    address
        The page to start from.
    url
        The page to start from, as a flag.
    resume
        Carry on with the paused run of this id.
    locale
        The language and formats that sites are told of, as in de-DE.
    proxy
        As in http://HOST:PORT. One with a password is better given in JEVELIN_PROXY.
    downloads
        The folder for downloaded files.
    done
        How sure a remote decider must be that the goal is met, from 0 to 1.
    extract
        Also return the lines of the last page that are about this.
    no_network_wait
        Do not wait for the requests that an action starts.
    run_id
        The id to record the run under (default: a random one).
    session
        Work in the resident browser of this name, which stays open for the step commands.
    step
        With --session, take one step and stop.
    """
    from jevelin.api import UsageError
    from jevelin.cli.session import Order, carry_out

    if resume and (goal or url or run_id):
        raise UsageError("A resumed run already has its goal, its page and its id.", "Leave them out.")
    if address and url and address != url:
        raise UsageError("Two addresses were given.", "Give one, after the goal or with --url.")
    settings: dict[str, Any] = {
        "cdp": cdp,
        "headed": headed or None,
        "profile": profile,
        "locale": locale,
        "proxy": proxy,
        "downloads": downloads,
        "decider": decider,
        "steps": steps,
        "done": done,
        "timeout": timeout,
        "network_wait": False if no_network_wait else None,
        "allow": allow,
        "log_level": log_level,
    }
    order = Order(goal or "", address or url, parse_values(value or []), secret or [], yes, resume, extract, run_id)
    if session:
        arguments = {name: settings.pop(name) for name in ("steps", "timeout", "network_wait")}
        return Call("run", vars(order) | arguments | {"step": step}, session, json, settings, order.secrets)
    if step:
        raise UsageError("Between two steps the browser has to stay open.", "Give --session NAME too.")
    return carry_out(order, settings, as_json=json)
