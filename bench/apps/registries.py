"""Install apps from PyPI and npm, each apart from the project and from the others."""

import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

from bench.apps.base import SetupError
from bench.apps.cache import cached, checked


def python_with(name: str, *requirements: str) -> str:
    """The interpreter of an environment that holds these packages."""

    def build(root: Path) -> None:
        uv = _tool("uv")
        # The base interpreter, because the project's own environment may be removed while the cache stays.
        checked([uv, "venv", "--python", str(Path(sys.executable).resolve()), str(root)])
        checked([uv, "pip", "install", "--python", str(root / "bin/python"), *requirements])

    digest = hashlib.sha256(" ".join([sys.version, *requirements]).encode()).hexdigest()[:8]
    return str(cached(f"{name}-{digest}", build) / "bin/python")


def pypi_folder(name: str, version: str) -> Path:
    """A package's own folder, without its dependencies."""

    def build(root: Path) -> None:
        install = [_tool("uv"), "pip", "install", "--python", sys.executable, "--no-deps", "--target", str(root)]
        checked([*install, f"{name}=={version}"])

    return cached(f"{name}-{version}", build) / name


def npm_folder(name: str, version: str, folder: str) -> Path:
    """One folder of a package, without the package's dependencies or install scripts."""

    def build(root: Path) -> None:
        root.mkdir()
        with tempfile.TemporaryDirectory() as downloads:
            checked([_tool("npm"), "pack", "--ignore-scripts", f"{name}@{version}"], downloads)
            checked(["tar", "-xzf", str(next(Path(downloads).glob("*.tgz"))), "-C", str(root), f"package/{folder}"])

    return cached(f"{name}-{version}-{Path(folder).name}", build) / "package" / folder


def _tool(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise SetupError(f"This app is installed with `{name}`: put it on the PATH, or leave the app out with `--app`.")
