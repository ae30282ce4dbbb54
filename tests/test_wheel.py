"""Every interface runs from a wheel that was built from the source package, with only the dependencies it declares."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
from openpyxl import Workbook

from jevelin.browser.find import find_browser
from jevelin.cli.demo_site import demo_site
from tests.mcp.clients import Python, Served

ROOT = Path(__file__).parent.parent
GOAL = "What is the yearly fee for the Orchard?"

pytestmark = [pytest.mark.skipif(not shutil.which("uv"), reason="builds with uv"), pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of the new environment's commands."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder / "env", *folder.glob("*.whl")], check=True)
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


@pytest.fixture(scope="module")
def url():
    with demo_site() as address:
        yield address


@pytest.fixture(autouse=True)
def bare(monkeypatch):
    """Neither the checkout nor the tools that built it are to be found. Bytecode is kept, as it is for a user."""
    monkeypatch.setenv("JEVELIN_BROWSER", find_browser(os.environ.get("JEVELIN_BROWSER", "")))
    monkeypatch.setenv("PATH", os.defpath)
    for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)


def said(*command):
    ended = subprocess.run(command, input="", capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@contextlib.contextmanager
def serving(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def test_the_command_line(installed):
    assert "€70" in said(installed / "jevelin", "demo")
    assert "playwright" in said(installed / "jevelin", "export")
    assert "name: jevelin" in said(installed / "jevelin", "skill")
    assert all("jevelin" in said(installed / "jevelin", "install", name, "--print") for name in ("codex", "hermes"))


def test_the_library(installed, url):
    program = f"import jevelin\nwith jevelin.Agent() as agent: print(jevelin.__file__, agent.extract({url!r}).items)"
    printed = said(installed / "python", "-c", program)
    assert printed.startswith(str(installed.parent)) and "The gates open at dawn." in printed


def test_a_batch(installed, url):
    book = Workbook()
    for row in (["goal", "url"], [GOAL, url]):
        book.active.append(row)
    book.save("rows.xlsx")
    said(installed / "jevelin", "batch", "rows.xlsx", "--out", "results.jsonl")
    assert "€55" in json.loads(Path("results.jsonl").read_text())["answer"]


def test_the_mcp_server(installed, url):
    with serving(installed / "jevelin", "serve", "--port", "0") as process, contextlib.ExitStack() as stack:
        address, _, token = (process.stdout.readline().split()[-1] for _ in range(3))
        call = Python(stack, "http", Served(address.removesuffix("/mcp"), token, process))
        assert "€55" in call("run", goal=GOAL, url=url).data["answer"]


@pytest.mark.unix
def test_the_step_commands(installed, url):
    try:
        assert 'link "Fees"' in said(installed / "jevelin", "open", url)
    finally:
        said(installed / "jevelin", "close")


def test_the_chat(installed):
    with serving(installed / "jevelin", "chat", "--no-open") as process:
        address = process.stdout.readline().strip()
        files = re.findall(r'(?:src|href)="(.+?)"', urlopen(address).read().decode())
        assert [bool(urlopen(urljoin(address, file)).read()) for file in files] == [True] * 3
