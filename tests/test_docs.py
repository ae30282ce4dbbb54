"""The manual is true: its examples run, its links lead somewhere, and its references are current."""

import os
import re
import shlex
import subprocess
import sys
import sysconfig
from dataclasses import fields
from pathlib import Path

import pytest

from jevelin.api.settings import Settings
from jevelin.cli.commands import app
from jevelin.cli.demo import PORT
from jevelin.cli.demo_site import demo_site
from scripts import reference

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")


def code_in(name, language):
    return "\n".join(code for kind, code in BLOCK.findall(PAGES[name]) if kind == language)


@pytest.mark.unix
@pytest.mark.parametrize("name", [name for name in PAGES if code_in(name, "sh") or code_in(name, "python")])
def test_a_pages_examples_run_as_written(name):
    shell, python = code_in(name, "sh"), code_in(name, "python")
    script = re.sub(r"# exits with (\d+)", r"&& exit 99 || test $? = \1", shell)
    script += f"\n{shlex.join([sys.executable, '-c', python])}" * bool(python)
    env = os.environ | {"PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"}
    with demo_site() as url:
        script = script.replace(f"http://127.0.0.1:{PORT}", url.rstrip("/"))
        try:
            ended = subprocess.run(["bash", "-ec", script], env=env, input="", capture_output=True, text=True)
        finally:
            if "jevelin open" in script:
                subprocess.run(["jevelin", "clean"], env=env, capture_output=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    promised = re.findall(r"# → (.+)", f"{shell}\n{python}")
    assert promised and [text for text in promised if text not in ended.stdout] == []


def test_every_command_in_a_block_parses():
    blocks = "\n".join(code for text in PAGES.values() for _, code in BLOCK.findall(text)).replace("\\\n", " ")
    lines = re.findall(r"(?m)^(?:\$ )?(?:\w+=\S+ )*(?:jevelin|scripts/run) (.+?)(?: +[#>] .*| && .*)?$", blocks)
    assert len(lines) > 30
    for line in lines:
        app.parse_args(shlex.split(line), exit_on_error=False, print_error=False)


def test_every_setting_is_described():
    assert [field.name for field in fields(Settings) if f"`{field.name}`" not in PAGES["docs/settings.md"]] == []


def test_the_references_are_current():
    stale = [path.name for path, text in reference.pages().items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run: uv run python -m scripts.reference"
