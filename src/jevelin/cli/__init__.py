"""The command line."""

import re
import sys

from cyclopts import (
    App,
    CycloptsError,
    MissingArgumentError,
    UnknownCommandError,
    UnknownOptionError,
    UnusedCliTokensError,
)

from jevelin.cli.calls import Call, send
from jevelin.cli.demo import demo
from jevelin.cli.index import add_agent_commands
from jevelin.cli.run import run

USAGE_EXIT = 2
ERROR_EXIT = 4
INTERRUPTED_EXIT = 130


def _version() -> str:
    from importlib.metadata import version

    return version("jevelin")


app = App(
    name="jevelin", help="A browser agent that proves it arrived.", version=_version, result_action="return_value"
)
app.command(run)
# By import path, so that a run does not load them.
app.command("jevelin.cli.read:ask", help="Answer typed questions about a page, without acting on it.")
app.command("jevelin.cli.read:extract", help="Extract a page's main text, links, tables, controls or records.")
app.command("jevelin.cli.read:search", help="Search the web, and quote the answer with its source.")
app.command("jevelin.cli.keys:keys", help="Keep providers' keys in the system keyring.")
app.command("jevelin.cli.chat:chat", help="Open the chat app: give tasks in words, and watch them in a live browser.")
app.command("jevelin.cli.flows:flow", help="Save a verified run as a flow, and replay it with other values.")
app.command("jevelin.cli.flows:export", help="Write a run or a flow as a Playwright for Python script.")
app.command("jevelin.cli.batch:batch", help="Run a goal for each row of a table.")
app.command(demo)
add_agent_commands(app)


def _complaint(error: CycloptsError) -> str:
    """Names the flag at fault and never repeats a value, since a misplaced one may be a secret."""
    if isinstance(error, UnknownOptionError):
        flag = re.match(r"--[a-z-]+(?==|$)", error.token.keyword or error.token.value)
        return f"There is no option {flag[0]}." if flag else "An option is unknown."
    if isinstance(error, UnknownCommandError):
        return "There is no such command."
    if isinstance(error, UnusedCliTokensError):
        return "There are too many arguments: put the whole goal in quotes, and --value before each value."
    if error.argument is None:
        return "The arguments cannot be read."
    if isinstance(error, MissingArgumentError):
        return f"{error.argument.name} needs a value."
    return f"{error.argument.name} was given twice, or with a value that it cannot take."


def main() -> None:
    try:
        ending = app(sys.argv[1:], exit_on_error=False, print_error=False)
        sys.exit(send(ending, sys.argv[1:]) if isinstance(ending, Call) else ending)
    except CycloptsError as error:
        command = " ".join(["jevelin", *(error.command_chain or ())])
        print(f"jevelin: {_complaint(error)} See `{command} --help`.", file=sys.stderr)
        sys.exit(USAGE_EXIT)
    except Exception as error:
        from jevelin.api import JevelinError, UsageError  # Only now, so that --help does not pay for the library.

        if not isinstance(error, JevelinError):
            raise
        print(f"jevelin: {error}", file=sys.stderr)
        sys.exit(USAGE_EXIT if isinstance(error, UsageError) else ERROR_EXIT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED_EXIT)
