"""Runs `jevelin` in a process of its own."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

COMMAND = [sys.executable, "-m", "jevelin"]


@dataclass
class Ended:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self) -> dict[str, Any]:
        """Fails unless stdout is one JSON object and nothing else."""
        return json.loads(self.stdout)


# A child inherits an ignored Ctrl-C, as under a background job, and never a handler. This one ignores it here alone.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, lambda number, frame: None)


def start(*arguments: str, env: dict[str, str] | None = None) -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *arguments], env=os.environ | (env or {}), text=True, **pipes)


def finish(process: subprocess.Popen[str]) -> Ended:
    try:
        stdout, stderr = process.communicate(timeout=120)
    finally:
        process.kill()
    return Ended(process.returncode, stdout, stderr)


def jevelin(*arguments: str, env: dict[str, str] | None = None) -> Ended:
    """As in `jevelin("run", goal, url, "--json")`. `env` adds to the test's environment."""
    return finish(start(*arguments, env=env))


def assert_error(ended: Ended, reason: str = "browser_error") -> None:
    assert (ended.code, ended.json["status"], ended.json["reason"]) == (4, "error", reason)
    assert ended.json["next_step"]
    assert "Traceback" not in ended.stderr
