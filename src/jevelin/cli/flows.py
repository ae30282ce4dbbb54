"""`jevelin flow` and `jevelin export`."""

import json as json_module
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from jevelin.api import Flow, Flows, UsageError
from jevelin.api.flows import outline_of
from jevelin.cli import display
from jevelin.cli.options import (
    Allow,
    Cdp,
    Deciders,
    Flag,
    Headed,
    Json,
    Pairs,
    Profile,
    Secrets,
    Steps,
    Texts,
    Timeout,
    Yes,
    parse_values,
)
from jevelin.cli.session import Order, carry_out

Name = Annotated[str, Parameter(help="The flow's name, or the path of its file.")]
flow = App(
    name="flow", help="Save a verified run as a flow, and replay it with other values.", group_commands="Commands"
)


def _show(saved: Flow) -> None:
    for at, line in enumerate(outline_of(saved)):
        display.say(line, "" if at else "bold")


@flow.command
def save(
    name: str,
    run_id: str | None = None,
    /,
    *,
    parameter: Texts = None,
    overwrite: Flag = False,
) -> int:
    """Save a verified run as a flow.

    Parameters
    ----------
    name
        What to call it, or the path of a .toml file to write.
    run_id
        The run to save (default: the latest that is done).
    parameter
        NAME=WORDS makes these words of the goal a parameter too. Repeat it for more.
    overwrite
        Replace a flow of that name.
    """
    flows = Flows()
    _show(flows.save(name, run_id, parameters=parse_values(parameter or []), overwrite=overwrite))
    display.say(f"Saved to {flows.path_of(name)}")
    return 0


@flow.command(name="list")
def list_(*, json: Json = False) -> int:
    """List the saved flows."""
    found = Flows().list()
    if json:
        print(json_module.dumps([saved.to_dict() for saved in found]))
    else:
        for line in [*map(str, found)] or ["There are no flows. Save a run with `jevelin flow save NAME`."]:
            display.say(line)
    return 0


@flow.command
def show(name: Name, /) -> int:
    """Show a flow's goal, parameters and steps."""
    _show(Flows().load(name))
    return 0


@flow.command
def delete(name: Name, /) -> int:
    """Delete a flow."""
    Flows().delete(name)
    display.say(f"Deleted {name}.")
    return 0


@flow.command
def replay(
    name: Name,
    /,
    *,
    url: str | None = None,
    value: Pairs = None,
    secret: Secrets = None,
    yes: Yes = False,
    json: Json = False,
    cdp: Cdp = None,
    headed: Headed = False,
    profile: Profile = None,
    decider: Deciders = None,
    steps: Steps = None,
    timeout: Timeout = None,
    allow: Allow = None,
) -> int:
    """Run a flow again, and verify it. The options and exit codes are those of `jevelin run`.

    Parameters
    ----------
    url
        The page to start from, in place of the flow's own.
    value
        NAME=VALUE for a parameter. Give each of them, or none to repeat the saved ones.
    decider
        Who heals a step that no longer fits the page (default: auto).
    """
    settings = {"cdp": cdp, "headed": headed or None, "profile": profile, "decider": decider}
    order = Order("", url, parse_values(value or []), secret or [], yes, flow=name)
    return carry_out(order, settings | {"steps": steps, "timeout": timeout, "allow": allow}, as_json=json)


def export(source: str | None = None, /, *, pytest: Flag = False, out: Path | None = None) -> int:
    """Write a run or a flow as a Playwright for Python script.

    Parameters
    ----------
    source
        A run's id, a flow's name or a flow's file (default: the latest run that is done).
    pytest
        Write it as a pytest test.
    out
        The file to write (default: standard output).
    """
    script = Flows().export(source, pytest=pytest).encode()
    try:
        (out.write_bytes if out else sys.stdout.buffer.write)(script)
    except OSError as error:
        raise UsageError(f"{out} cannot be written: {error.strerror}.", "Check the path.") from None
    return 0
