"""What ships: the examples, and a core that needs only the standard library."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src" / "jevelin"


def python(*arguments, **options):
    ended = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.mark.parametrize(("name", "shown"), [("ask", "€70"), ("approve", "Robin Vale, Orchard, 2 seasons")])
def test_the_examples_run_as_they_are(name, shown):
    assert shown in python(ROOT / "examples" / f"{name}.py")


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_logic_imports_only_the_standard_library():
    adapters = {"loading.py", "bounds.py", "client.py", "chat_client.py"}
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
