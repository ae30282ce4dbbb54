"""Hands a command line to a session's resident process, and prints its answer.

It runs before every step command, so it imports next to nothing: the resident parses the arguments.
"""

import contextlib
import json
import os
import socket
import sys

from jevelin import exits

STEP_COMMANDS = """open observe act click type fill select check press scroll hover drag upload back wait dialog tabs
    screenshot logs status close""".split()
_WITH_SESSION = ("run", "ask", "extract", "search")


def default_session() -> str:
    return os.environ.get("JEVELIN_SESSION") or "default"


def connect(folder: str, session: str) -> socket.socket | None:
    """None if no resident listens."""
    line = socket.socket(socket.AF_UNIX)
    try:
        with contextlib.chdir(folder):  # A socket's whole path may have only about 100 bytes.
            line.connect(f"{session}.sock")
    except (OSError, ValueError):
        line.close()
        return None
    return line


def exchange(line: socket.socket, arguments: list[str]) -> int | None:
    """The exit code, or None if the resident leaves the command to us. Closing the line cancels the command."""
    request = {"arguments": arguments, "folder": os.getcwd(), "environment": dict(os.environ)}
    try:
        with line, line.makefile("rb") as answers:
            line.sendall(json.dumps(request).encode() + b"\n")
            answer = json.loads(answers.readline())
    except (OSError, ValueError):
        detail = "The resident browser ended during the command."
        advice = "Open the page again, and check whether the command took effect before you repeat it."
        if "--json" in arguments:
            print(json.dumps({"status": "error", "reason": "browser_error", "detail": detail, "next_step": advice}))
        else:
            print(f"jevelin: {detail} {advice}", file=sys.stderr)
        return exits.ERROR
    if answer is None:
        return None
    stream = sys.stderr if answer["is_error"] else sys.stdout
    with contextlib.suppress(BrokenPipeError), open(stream.fileno(), "wb", closefd=False) as out:
        out.write(answer["text"].encode(stream.encoding, "replace") + b"\n")
    return int(answer["code"])


def _named_session(arguments: list[str]) -> str:
    for flag, following in zip(arguments, [*arguments[1:], ""], strict=True):
        if flag.partition("=")[0] == "--session":
            return flag.partition("=")[2] or following
    return ""


def _home() -> str:
    """Empty where it takes the settings to tell."""
    if home := os.environ.get("JEVELIN_HOME"):
        return os.path.expanduser(home)
    with contextlib.suppress(OSError), open(".env", "rb") as file:
        if b"JEVELIN_HOME" in file.read():
            return ""
    from platformdirs import user_data_dir

    return user_data_dir("jevelin")


def shortcut(arguments: list[str]) -> int | None:
    if not arguments or {"-h", "--help", "--version"} & set(arguments) or not hasattr(socket, "AF_UNIX"):
        return None
    session = _named_session(arguments)
    if not (arguments[0] in STEP_COMMANDS or (session and arguments[0] in _WITH_SESSION)) or "/" in session:
        return None
    line = (home := _home()) and connect(os.path.join(home, "sessions"), session or default_session())
    return exchange(line, arguments) if line else None
