"""Reads any command line, and explains a wrong one."""

import re
import sys

from cyclopts import (
    App,
    CycloptsError,
    Group,
    MissingArgumentError,
    UnknownCommandError,
    UnknownOptionError,
    UnusedCliTokensError,
)

from jevelin.cli import USAGE_EXIT
from jevelin.cli.calls import Call, send
from jevelin.cli.index import GROUPS, SUMMARY


def _version() -> str:
    from importlib.metadata import version

    return version("jevelin")


def _make_app() -> App:
    made = App(name="jevelin", help=SUMMARY, version=_version, result_action="return_value")
    made.group_commands = Group("Options", sort_key=len(GROUPS))
    for place, (title, commands) in enumerate(GROUPS.items()):
        group = Group(title, sort_key=place)
        for order, (path, summary) in enumerate(commands.items()):
            shown = None if path == "run:run" else summary  # Its own description goes on to the exit codes.
            made.command(f"jevelin.cli.{path}", help=shown, group=group, sort_key=order)
    return made


app = _make_app()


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


def dispatch(arguments: list[str]) -> int | None:
    try:
        ending = app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        command = " ".join(["jevelin", *(error.command_chain or ())])
        print(f"jevelin: {_complaint(error)} See `{command} --help`.", file=sys.stderr)
        return USAGE_EXIT
    return send(ending, arguments) if isinstance(ending, Call) else ending
