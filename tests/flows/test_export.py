"""Exported scripts are run as they are, and judged by what the site was sent."""

import ast
import os
import subprocess
import sys
from html import escape
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from jevelin import Flow, Flows, Operation
from jevelin.core.flows.model import Move, Target
from jevelin.core.flows.template import literal
from tests.flows.pages import people
from tests.flows.test_files import quick
from tests.support.cli import jevelin
from tests.support.pages import PASSWORD, SENT, behind_sign_in
from tests.support.site import page

ODD = "Al\"); open('pwned', 'w') #\\ {name} '''"


def python(*arguments):
    environment = os.environ | {"PASSWORD": PASSWORD}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=environment, timeout=170)


def test_a_script_signs_in_follows_a_new_tab_and_sends_the_same_text(agent, site):
    url = behind_sign_in(site, page("Home", "<a href=/contact target=_blank>Contact</a>"))
    contact = f"""<form method=post action=/send onsubmit="return confirm('Send it?')">
        <p>Name <input name=name></p><label>Topic <select name=topic><option>Sales<option>Help</select></label>
        <textarea name=message placeholder="Message"></textarea>
        <label><input type=checkbox name=copy> Send me a copy</label>
        <button>Send message {escape("'" + '"' + chr(92))}</button></form>"""
    site.serve({"/contact": page("Contact", contact), "POST /send": SENT})
    values = {"username": "ada", "name": "Ada", "topic": "Help", "message": ODD, "send me a copy": "yes"}
    result = agent.run(
        "Open Contact and send a message", url, values=values, secrets={"password": PASSWORD}, approve=True
    )
    assert result.done, result.detail
    assert jevelin("export", result.run_id, "--out", "script.py").code == 0
    ended = python("script.py")
    assert ended.returncode == 0, ended.stderr
    assert site.posted("/send") == [{"name": "Ada", "topic": "Help", "message": ODD, "copy": "on"}] * 2
    assert not Path("pwned").exists()


def test_a_test_finds_its_row_and_fails_when_the_site_does(agent, site):
    result = agent.run("Delete Ada Byron", people(site, ["Alan Turing", "Ada Byron"]), approve=True)
    Path("test_exported.py").write_text(Flows().export(result.run_id, pytest=True), encoding="utf-8")
    people(site, ["Ada Byron Jr", "Ada Byron", "Alan Turing"])
    assert "1 passed" in python("-m", "pytest", "test_exported.py").stdout
    assert site.posted() == [{"who": "Ada Byron"}] * 2
    site.serve({"POST /delete": page("Sorry")})
    assert "1 failed" in python("-m", "pytest", "test_exported.py").stdout


def test_no_text_changes_the_code():
    def shape(text, operation):
        target = Target("button", literal(text), row=literal(text), twins=True)
        nameless = Target("button", hint=literal(text), frame="/" + literal(text))
        move = Move(operation, literal(text), reply=literal(text), confirms=True, target=target, onto=nameless)
        flow = Flow(1, literal(text), literal(text), ends_with=literal(text), steps=[move])
        run = next(node for node in ast.parse(Flows().export(flow)).body if getattr(node, "name", "") == "run")
        return [type(node) for node in ast.walk(run)]

    @quick
    @given(st.text("\"'\\\n\r\0#{}()[]+ aé\u2028"), st.sampled_from(Operation))
    def check(text, operation):
        assert shape(f"a{text}", operation) == shape("a", operation)

    check()
