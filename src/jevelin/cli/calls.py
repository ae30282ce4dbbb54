"""A command that is a call to a tool in a resident browser, and the start of that resident when there is none."""

import contextlib
import shlex
import socket
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jevelin.owner_only import make_file, make_folder
from jevelin.relay import connect, default_session, exchange

RESIDENT = "jevelin.cli.resident"
_FLAGS = {"approve": "yes", "values": "value", "secrets": "secret", "full_page": "full-page"}
_GESTURES = {"double_click": "click --double", "right_click": "click --right", "uncheck": "check --off"}


@dataclass
class Call:
    tool: str
    arguments: dict[str, Any]
    session: str
    as_json: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    """They take effect when the resident starts."""
    secrets: list[str] = field(default_factory=list)
    out: Path | None = None
    format: str = ""
    """Of an extraction that is wanted in full."""


def spell(tool: str, given: Mapping[str, Any]) -> str:
    """The command that makes a tool's call."""
    arguments = dict(given)
    session = arguments.pop("session", "default")
    if tool == "status" and "run_id" in arguments:
        return f"jevelin trace {arguments['run_id']}"
    words = [arguments.pop("action", tool)]
    words = _GESTURES.get(words[0], words[0]).split()
    words += ["accept" if arguments.pop("accept", False) else "dismiss"] if words == ["dialog"] else []
    for name in ("text", "ref") if words == ["press"] else ("url", "kind", "ref", "onto", "text"):
        words += [arguments.pop(name)] if name in arguments else []
    words += arguments.pop("files", [])
    for name, value in arguments.items():
        flag = "--no-network-wait" if name == "network_wait" else f"--{_FLAGS.get(name, name)}"
        values = [f"{key}={text}" for key, text in value.items()] if isinstance(value, dict) else value
        for one in values if isinstance(values, list) else [values]:
            words += [flag] if isinstance(one, bool) else [flag, str(one)]
    needs_it = session != default_session() or tool in ("run", "extract")
    return shlex.join(["jevelin", *words, *["--session", session] * needs_it]).replace("'…'", "…")


def sessions_folder() -> Path:
    from jevelin.api.settings import load_settings

    return Path(load_settings().home, "sessions").absolute()


def has_resident(session: str) -> bool:
    line = hasattr(socket, "AF_UNIX") and connect(str(sessions_folder()), session)
    if line:
        line.close()
    return bool(line)


def _start(folder: Path, session: str) -> None:
    """We listen on its behalf, so that there is no waiting for it to be ready."""
    import subprocess

    address = folder / f"{session}.sock"
    died = address.exists()
    address.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listening, make_file(folder / f"{session}.log").open("wb") as log:
        with contextlib.chdir(folder):
            listening.bind(address.name)
        address.chmod(0o600)
        listening.listen()
        # -P keeps the working folder's files from standing in for modules.
        command = [sys.executable, "-P", "-m", RESIDENT, str(folder), session, *["died"] * died]
        subprocess.Popen(command, stdin=listening.fileno(), stdout=log, stderr=log, start_new_session=True)


def send(call: Call, arguments: list[str]) -> int:
    """`arguments` is the command line that the call came from, which the resident reads again."""
    from filelock import FileLock

    from jevelin.api import JevelinError, UsageError
    from jevelin.api.checks import check_session_name

    if not hasattr(socket, "AF_UNIX"):
        raise UsageError("Step commands need Unix sockets, which Python lacks here.", "Use `jevelin mcp`, or WSL.")
    check_session_name(call.session)
    folder = sessions_folder()
    try:
        make_folder(folder)
        folder.chmod(0o700)
        with FileLock(folder / "start.lock", mode=0o600):
            if not (line := connect(str(folder), call.session)):
                _start(folder, call.session)
                line = connect(str(folder), call.session)
    except OSError as error:
        raise JevelinError(f"{folder} cannot be used: {error}.", "Set JEVELIN_HOME to another folder.") from None
    if not line or (code := exchange(line, arguments)) is None:
        raise JevelinError("The resident browser does not take this command.", "Run `jevelin clean`, and try again.")
    return code
