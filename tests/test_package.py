"""What ships: the demo, the examples, the wheel, and a core that needs only the standard library."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from bench.chat_app import running_chat

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "jevelin"


def python(*arguments, **options):
    ended = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.mark.parametrize(("name", "shown"), [("ask", "€70"), ("approve", "Robin Vale, Orchard, 2 seasons")])
def test_the_examples_run_as_they_are(name, shown):
    assert shown in python(ROOT / "examples" / f"{name}.py")


@pytest.mark.skipif(not shutil.which("uv"), reason="builds with uv")
def test_the_wheel_runs_the_demo_and_serves_the_chat_outside_the_checkout(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    env = os.environ | {"PYTHONPATH": str(installed)}
    assert str(installed) in python("-c", "import jevelin; print(jevelin.__file__)", env=env)
    assert "€70" in python("-m", "jevelin", "demo", env=env)
    with running_chat(tmp_path / "chat", {"PYTHONPATH": str(installed), "PATH": ""}) as chat:  # No Node to be found.
        files = re.findall(r'(?:src|href)="(.+?)"', urlopen(chat.address).read().decode())
        sizes = [len(urlopen(urljoin(chat.address, file)).read()) for file in files]
    assert len(sizes) == 3
    assert all(sizes)


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_logic_imports_only_the_standard_library():
    adapters = {"loading.py", "client.py", "chat_client.py"}
    files = [file for room in ("core", "deciders") for file in (PACKAGE / room).rglob("*.py")]
    foreign = {
        (file.name, module)
        for file in files
        if file.name not in adapters
        for module in imports_of(file)
        if module.partition(".")[0] not in {*sys.stdlib_module_names, "jevelin"}
    }
    assert files
    assert foreign == set()
