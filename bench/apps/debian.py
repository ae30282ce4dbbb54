"""Unpack Debian packages into the user's cache. Installing them would pull in Apache and start it."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.apps.base import SetupError


def unpacked(name: str, packages: Callable[[], Sequence[str]], adapt: Callable[[Path], None] | None = None) -> Path:
    """The cached folder `name`, which holds the packages' files as if it were `/`."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "jevelin" / "bench"
    cache.mkdir(parents=True, exist_ok=True)
    root = cache / name
    ready = root / ".ready"
    with (cache / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ready.exists():
            shutil.rmtree(root, ignore_errors=True)
            _extract(packages(), root)
            if adapt:
                adapt(root)
            ready.touch()
    return root


def dependencies(package: str) -> list[str]:
    """What a package depends on directly. Names differ between Debian releases, so ask instead of listing them."""
    _need_apt()
    command = ["apt-cache", "depends", "--important", package]
    if "Depends:" not in _run(command).stdout:
        _update()
    lines = (line.split() for line in _checked(command).splitlines())
    return [words[1] for words in lines if words[:1] == ["Depends:"] and not words[1].startswith("<")]


def install(packages: Sequence[str]) -> None:
    _need_apt()
    command = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    prefix = _as_root(f"apt-get update && sudo apt-get install {' '.join(packages)}")
    if _run([*prefix, *command]).returncode:
        _update()
        _checked([*prefix, *command])


def _extract(packages: Sequence[str], root: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads:
        command = ["apt-get", "download", *packages]
        if _run(command, downloads).returncode:  # stale lists name versions that are gone
            _update()
            _checked(command, downloads)
        for package in packages:  # in order: a later one may replace a link of an earlier one with a folder
            archive = next(Path(downloads).glob(f"{package}_*.deb"))
            _checked(["dpkg", "-x", str(archive), str(root)])
    for link in [path for path in root.rglob("*") if path.is_symlink()]:
        target = link.readlink()
        if target.is_absolute():
            link.unlink()
            link.symlink_to(root / target.relative_to("/"))


def _update() -> None:
    _checked([*_as_root("apt-get update"), "apt-get", "update"])


def _need_apt() -> None:
    if not shutil.which("apt-get"):
        raise SetupError("This app comes from Debian packages: run the benchmark on Debian, or use `--app django`.")


def _as_root(advice: str) -> list[str]:
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo") and _run(["sudo", "-n", "true"]).returncode == 0:
        return ["sudo", "-n"]
    raise SetupError(f"The benchmark needs root once: run `sudo {advice}`, then try again.")


def _run(command: Sequence[str], cwd: str | None = None) -> subprocess.CompletedProcess[str]:
    env = {**os.environ, "DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C"}
    return subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def _checked(command: Sequence[str], cwd: str | None = None) -> str:
    done = _run(command, cwd)
    if done.returncode:
        raise SetupError(f"`{' '.join(command)}` failed: {done.stderr.strip()[-500:]}")
    return done.stdout
