"""Unpack Debian packages into the user's cache. Installing them would pull in Apache and start it."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.apps.base import SetupError
from bench.apps.cache import cached, checked, run


def unpacked(name: str, packages: Callable[[], Sequence[str]], adapt: Callable[[Path], None] | None = None) -> Path:
    """The cached folder `name`, which holds the packages' files as if it were `/`."""

    def build(root: Path) -> None:
        _extract(packages(), root)
        if adapt:
            adapt(root)

    return cached(name, build)


def dependencies(package: str) -> list[str]:
    """What a package depends on directly. Names differ between Debian releases, so ask instead of listing them."""
    _need_apt()
    command = ["apt-cache", "depends", "--important", package]
    if "Depends:" not in run(command).stdout:
        _update()
    lines = (line.split() for line in checked(command).splitlines())
    return [words[1] for words in lines if words[:1] == ["Depends:"] and not words[1].startswith("<")]


def install(packages: Sequence[str]) -> None:
    _need_apt()
    command = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    prefix = _as_root(f"apt-get update && sudo apt-get install {' '.join(packages)}")
    if run([*prefix, *command]).returncode:
        _update()
        checked([*prefix, *command])


def _extract(packages: Sequence[str], root: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads:
        command = ["apt-get", "download", *packages]
        if run(command, downloads).returncode:  # stale lists name versions that are gone
            _update()
            checked(command, downloads)
        for package in packages:  # in order: a later one may replace a link of an earlier one with a folder
            archive = next(Path(downloads).glob(f"{package}_*.deb"))
            checked(["dpkg", "-x", str(archive), str(root)])
    for link in [path for path in root.rglob("*") if path.is_symlink()]:
        target = link.readlink()
        if target.is_absolute():
            link.unlink()
            link.symlink_to(root / target.relative_to("/"))


def _update() -> None:
    checked([*_as_root("apt-get update"), "apt-get", "update"])


def _need_apt() -> None:
    if not shutil.which("apt-get"):
        raise SetupError("This app comes from Debian packages: run the benchmark on Debian, or use `--app django`.")


def _as_root(advice: str) -> list[str]:
    if os.geteuid() == 0:
        return []
    if shutil.which("sudo") and run(["sudo", "-n", "true"]).returncode == 0:
        return ["sudo", "-n"]
    raise SetupError(f"The benchmark needs root once: run `sudo {advice}`, then try again.")
