"""The flow file, its templates, and the commands that keep flows."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin import Flow, Flows, Operation, UsageError
from jevelin.core.flows.model import Move, Target
from jevelin.core.flows.template import fill, templated
from jevelin.store.flows import read_flow, write_flow
from tests.flows.pages import ADA, GOAL, GRACE, registration
from tests.support.cli import jevelin

SAMPLE = Path(__file__).with_name("version-1.toml")
quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def test_a_file_of_version_1_opens_whole():
    password = Target("textbox", "Password", kind="secret", form="Sign in", page="Welcome")
    name = Target("textbox", "Name", section="Visitor", group="Adult", frame="/booking")
    guide = Target("checkbox", "Guide", row="{guide} | English", twins=True)
    effects = {"commits": True, "sends": True, "confirms": True, "downloads": True, "tabs": 1}
    assert Flows().load(SAMPLE) == Flow(
        version=1,
        goal="Sign in and book a visit for {name} on {day}",
        url="https://museum.example/visits?lang={{en}}",
        values=["name", "guide"],
        secrets=["password"],
        ends_with="Your visit has been booked.",
        ends_without="Waiting list",
        answers=["Booking code"],
        parameters={"name": "Zoë Ada", "guide": "007", "day": "March 17, 2031"},
        steps=[
            Move(Operation.CLICK, clears=True, target=Target("button", hint="close-icon", landmark="dialog")),
            Move(Operation.TYPE, value="password", target=password),
            Move(Operation.TYPE, "{name}", "name", over=(-1, -1), target=name),
            Move(Operation.CHECK, on=False, only_for=["day"], aside=True, target=guide),
            Move(
                Operation.DRAG, reply="{name}", target=Target("text", "{name}"), onto=Target("text", "{day}"), **effects
            ),
        ],
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "its version is 2"),
        ("version = 1", "", "no version"),
        ('section = "Visitor"', 'sectoin = "Visitor"', 'no key "sectoin"'),
        ('text = "{name}"', 'text = "{nmae}"', "{nmae} is not among its parameters"),
        ('guide = "007"', "guide = 7", "Expected `str`"),
        ('do = "check"', 'do = "tick"', "steps[3].do"),
        ('name = "Zoë Ada"', 'name = "Zoë Ada', "line 11"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(old, new, cause):
    Path("edited.toml").write_text(SAMPLE.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(UsageError) as refused:
        Flows().load("edited.toml")
    assert cause in str(refused.value)


def test_any_text_survives_the_file(tmp_path):
    @quick
    @given(st.text(), st.text())
    def check(text, value):
        template = templated(f"{text} {value}", {"one": value})
        flow = Flow(1, template, "", parameters={"one": value})
        flow.steps = [Move(Operation.TYPE, template, target=Target("textbox", template))]
        write_flow(flow, tmp_path / "any.toml")
        assert read_flow(tmp_path / "any.toml") == flow
        assert fill(template, {"one": value}).casefold() == f"{text} {value}".casefold()

    check()


def test_only_a_verified_run_is_saved_and_nothing_is_overwritten(agent, site):
    paused = agent.run(GOAL, registration(site), values=ADA)
    with pytest.raises(UsageError, match="was not verified"):
        Flows().save("member", paused.run_id)
    assert agent.resume(paused.run_id, approve=True).done
    assert Flows().save("member").parameters == ADA
    with pytest.raises(UsageError, match="already a flow"):
        Flows().save("member")
    Path("notes.toml").write_text("mine = true")
    with pytest.raises(UsageError, match="cannot be read as a flow"):
        Flows().delete("notes.toml")


def test_the_commands_save_list_show_replay_and_delete(agent, chrome, site):
    assert agent.run(GOAL, registration(site), values=ADA, approve=True).done
    assert jevelin("flow", "save", "member").code == 0
    assert [flow["parameters"] for flow in json.loads(jevelin("flow", "list", "--json").stdout)] == [ADA]
    assert 'click button "Register"  (commits)' in jevelin("flow", "show", "member").stdout
    values = [f"--value={name}={text}" for name, text in GRACE.items()]
    replayed = jevelin("flow", "replay", "member", *values, "--yes", "--json", "--cdp", chrome.address)
    assert (replayed.code, replayed.json["status"], site.posted()) == (0, "done", [ADA, GRACE])
    assert jevelin("flow", "delete", "member").code == 0
    gone = jevelin("flow", "replay", "member")
    assert (gone.code, 'no flow "member"' in gone.stderr) == (2, True)
