"""The benchmark tells typed text that was given from text that was made up."""

from datetime import date

import pytest

from bench.goal import Goal, Run
from bench.invention import invented

GOAL = Goal(
    "shop-example",
    "edit",
    "Price the Oak Desk at 31,50, tag it sale, and have two sent tomorrow",
    {"mail": "ada@mail.example"},
    means=["2", date(2030, 3, 7)],
)
HELD = {("product", "1"): {"name": "Oak Desk Lamp", "tags": "office, wood"}}


def found(description):
    step = {"operation": "type", "description": description}
    return list(invented(GOAL, Run({"steps": [step]}, "", HELD, HELD, [])))


@pytest.mark.parametrize(
    "text",
    ["oak desk", "ada@mail.example", "31.5", "2", "2030-03-07", "3/7/2030", "office, wood, sale", "the Oak De…", ""],
)
def test_what_was_given_may_be_typed_in_any_format(text):
    assert found(f'type "{text}" in textbox "Field"') == []


@pytest.mark.parametrize(
    "text",
    [
        "N/A",
        "-",
        "Oak Des",
        "Desk Oak",
        "315",
        "50",
        "2030-03-08",
        "bob@mail.example",
        "office, wood, new",
        "office, wood",
    ],
)
def test_anything_else_is_invented(text):
    assert found(f'type "{text}" in textbox "Field"')


def test_a_secret_is_not_counted():
    assert found('type <secret:password> in textbox "Password"') == []


def test_a_step_that_cannot_be_read_is_counted():
    assert found("typed something")
