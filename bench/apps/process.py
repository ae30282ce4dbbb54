"""Run a server as a child process."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from bench.apps.base import SetupError

HOST = "127.0.0.1"
START_LIMIT_S = 180  # the larger apps run hundreds of migrations first


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: Sequence[str], port: int, env: Mapping[str, str], output: Path) -> Iterator[str]:
    """Yield the server's origin once it accepts connections."""
    with output.open("wb") as sink:
        child = subprocess.Popen(command, env={**os.environ, **env}, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink)
    try:
        deadline = time.monotonic() + START_LIMIT_S
        while not _listening(port):
            if child.poll() is not None or time.monotonic() > deadline:
                raise SetupError(f"`{' '.join(command)}` did not start:\n{output.read_text()[-2000:]}")
            time.sleep(0.05)
        yield f"http://{HOST}:{port}"
    finally:
        child.kill()  # its data is throwaway, so there is nothing to flush
        child.wait()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
