"""Install an app once, into the user's cache."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.apps.base import SetupError


def cached(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name`, made by `build` unless an earlier call got to the end."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jevelin" / "bench"
    cache.mkdir(parents=True, exist_ok=True)
    root = cache / name
    ready = root / ".ready"
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ready.exists():
            shutil.rmtree(root, ignore_errors=True)
            build(root)
            ready.touch()
    return root


def run(command: Sequence[str], cwd: str | None = None) -> subprocess.CompletedProcess[str]:
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C"}
    return subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def checked(command: Sequence[str], cwd: str | None = None) -> str:
    done = run(command, cwd)
    if done.returncode:
        raise SetupError(f"`{' '.join(command)}` failed: {done.stderr.strip()[-500:]}")
    return done.stdout
