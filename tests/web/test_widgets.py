"""Controls from the real widget libraries. What is sent is the app's own state."""

import pytest

from tests.web.helpers import assert_done, ref

SWEDEN = "Set the country to Sweden and save"
BOTH = "Select Austria and Sweden as the countries and save"


@pytest.mark.parametrize(
    ("name", "goal", "value"),
    [
        ("mui#text", 'Change the nickname to "Ада 愛" and save', "Ада 愛"),
        ("mui#date", "Set the birthday to 3 March 1990 and save", "1990-03-03"),
        ("mui#select", SWEDEN, "Sweden"),
        ("mui#multiple", BOTH, ["Austria", "Sweden"]),
        ("mui#autocomplete", SWEDEN, "Sweden"),
        ("mui#switch", "Turn on the weekly digest and save", True),
        ("mui#radio", "Choose Express delivery and save", "Express"),
        ("mui#slider", "Set the volume to 70 and save", 70),
        ("antd#select", SWEDEN, "Sweden"),
        ("antd#date", "Set the start date to 14 March 2031 and save", "2031-03-14"),
        ("antd#code", "Enter the verification code 493817 and save", "493817"),
        ("radix#select", SWEDEN, "Sweden"),
        ("radix#switch", "Turn off the weekly digest and save", False),
        ("lists#select", SWEDEN, "Sweden"),
        ("lists#multiple", BOTH, ["Austria", "Sweden"]),
        ("plain#select2", SWEDEN, "Sweden"),
        ("plain#calendar", "Set the arrival date to 14 March 2032 and save", "2032-03-14"),
        ("plain#range", "Set the dates from 28 April 2031 to 3 May 2031 and save", "2031-04-28 to 2031-05-03"),
    ],
)
def test_a_goal_sets_the_apps_state(site, run, widget, name, goal, value):
    assert_done(run(goal, widget(name, "Preferences"), approve=True))
    assert site.posted() == [{"value": value}]


@pytest.mark.parametrize("name", ["mui#select", "antd#select", "radix#select", "lists#select", "plain#select2"])
def test_a_drawn_list_is_selected_from_directly(site, agent, widget, name):
    agent.open(widget(name, "Preferences"))
    field = next(control for control in agent.observe().controls if control.role == "combobox" and control.in_reach)
    change = agent.select(field.ref, "Sweden")
    assert change.executed, change.problem
    agent.click(ref(agent, "Save"))
    assert site.posted() == [{"value": "Sweden"}]


@pytest.mark.parametrize("editor", ["quill", "prosemirror", "codemirror"])
@pytest.mark.parametrize(
    ("goal", "value"),
    [
        ('Replace the notes with "Привет (world)" and save', "Привет (world)"),
        ('Add "Second line" to the notes and save', "First line\nSecond line"),
    ],
)
def test_an_editors_text_is_replaced_or_added_to(site, run, widget, editor, goal, value):
    assert_done(run(goal, widget(f"editors#{editor}", "Meeting"), approve=True))
    assert site.posted() == [{"value": value}]


def test_custom_elements_are_one_form(site, run, widget):
    goal = 'Set the nickname to "Ada" and the country to Sweden, tick Weekly digest and save'
    assert_done(run(goal, widget("plain#shoelace", "Preferences"), approve=True))
    assert site.posted() == [{"nickname": "Ada", "country": "Sweden", "digest": "on"}]


def test_a_disabled_custom_element_is_named_and_never_clicked(site, agent, widget):
    result = agent.run("Publish the report", widget("plain#disabled", "Report"), approve=True)
    assert (result.status, '"Publish report" is disabled' in result.detail) == ("stuck", True)
    assert "disabled" in agent.click(ref(agent, "Publish report")).problem
    assert site.posted() == []


def test_a_far_row_of_a_virtual_list_is_found(site, run, widget):
    assert_done(run("Approve order 700", widget("lists#virtual", "Orders"), approve=True))
    assert site.posted() == [{"approved": 700}]


def test_a_recycled_row_is_a_new_control(site, agent, widget):
    agent.open(widget("lists#virtual", "Orders"))
    first = ref(agent, "Approve")
    shown = agent.scroll(ref=first, until="Order 120").appeared
    assert not agent.click(first).executed
    agent.click(next(control.ref for control in shown if control.row == "Order 120"))
    assert site.posted() == [{"approved": 120}]


def test_a_context_menu_is_opened_and_used(site, run, widget):
    assert_done(run("Right-click budget.xls and choose Archive", widget("radix#menu", "Files"), approve=True))
    assert site.posted() == [{"Archive": "budget.xls"}]
