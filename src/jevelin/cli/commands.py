"""Reads any command line, and explains a wrong one."""

import re
import sys
from collections.abc import Iterable
from difflib import get_close_matches

from cyclopts import (
    App,
    CycloptsError,
    Group,
    MissingArgumentError,
    RepeatArgumentError,
    UnknownCommandError,
    UnknownOptionError,
    UnusedCliTokensError,
)

from jevelin import exits
from jevelin.cli.calls import Call, send
from jevelin.cli.index import GROUPS, SUMMARY


def _version() -> str:
    from importlib.metadata import version

    return version("jevelin")


def _make_app() -> App:
    made = App(name="jevelin", help=SUMMARY, version=_version, result_action="return_value")
    made.suppress_keyboard_interrupt = False
    made.group_commands = Group("Options", sort_key=len(GROUPS))
    for place, (title, commands) in enumerate(GROUPS.items()):
        group = Group(title, sort_key=place)
        for order, (path, summary) in enumerate(commands.items()):
            shown = None if path == "run:run" else summary  # Its own description goes on to the exit codes.
            made.command(f"jevelin.cli.{path}", help=shown, group=group, sort_key=order)
    return made


app = _make_app()


def _suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {near}?" for near in get_close_matches(word, list(known), n=1))


def _complaint(error: CycloptsError) -> str:
    """Names the flag at fault and never repeats a value, since a misplaced one may be a secret."""
    if isinstance(error, UnknownOptionError):
        flag = re.match(r"--[a-z-]+(?==|$)", error.token.keyword or error.token.value)
        known = [name for argument in error.argument_collection for name in argument.names]
        return f"There is no option {flag[0]}.{_suggestion(flag[0], known)}" if flag else "An option is unknown."
    if isinstance(error, UnknownCommandError):
        word = next(iter(error.unused_tokens or ()), "")
        hint = ' A goal is given as in: jevelin run "GOAL" URL.' if " " in word else _suggestion(word, error.app or ())
        return f"There is no such command.{hint}"
    if isinstance(error, UnusedCliTokensError):
        return "There are too many arguments: put a text of several words in quotes, and its flag before each value."
    if error.argument is None:
        return "The arguments cannot be read."
    if isinstance(error, MissingArgumentError):
        return f"{error.argument.name} needs a value."
    if isinstance(error, RepeatArgumentError):
        return f"{error.argument.name} was given twice."
    if choices := error.argument.get_choices():
        return f"{error.argument.name} takes one of: {', '.join(choices)}."
    return f"{error.argument.name} cannot take that value."


def dispatch(arguments: list[str]) -> int | None:
    try:
        ending = app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        command = " ".join(["jevelin", *(error.command_chain or ())])
        print(f"jevelin: {_complaint(error)} See `{command} --help`.", file=sys.stderr)
        return exits.USAGE
    return send(ending, arguments) if isinstance(ending, Call) else ending
