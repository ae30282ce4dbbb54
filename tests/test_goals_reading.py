"""Whatever is typed as a goal is read without losing or inventing anything."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin.core.goal_reading import read_goal
from jevelin.deciders.embedded.encoder import shared_encoder

WORDS = """open add delete change log in search for tell me the it and then to of with not don't stop before Dune
    "x, y" 'a' 12.50 a@b.cd https://a.b/c , . : ( ) ? > saying because new what is cart 3 São 東京 all three""".split()
goals = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join) | st.text(min_size=1, max_size=60)


def read(text):
    return asyncio.run(read_goal(text, [], shared_encoder("")))


@settings(derandomize=True, max_examples=500, deadline=None)
@given(goals)
def test_any_text_gives_tasks_made_of_its_own_words(text):
    tasks = read(text).tasks
    assert tasks
    for task in tasks:
        assert task.text in text
        assert all(term.text in text for term in task.terms)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.characters(exclude_characters='"'), min_size=1).filter(lambda text: any(map(str.isalnum, text))))
def test_a_quotation_stays_whole_and_gives_no_orders(quoted):
    (task,) = read(f'Add a note "{quoted} and delete it"').tasks
    assert task.verb == "add"
    assert [term.text for term in task.terms if term.named] == [f"{quoted} and delete it"]


@pytest.mark.parametrize("verb", ["send", "save", "submit", "publish", "pay for", "delete"])
@pytest.mark.parametrize(
    "limit", ["but don't {} it", "and do not {} it", ". Never {} it", "- whatever you do, don't {} it"]
)
def test_what_a_goal_forbids_is_never_one_of_its_tasks(verb, limit):
    goal = read(f'Type "Hello" in the note {limit.format(verb)}')
    assert len(goal.tasks) == 1
    assert goal.limits
    assert not goal.tasks[0].closer


@pytest.mark.parametrize("piece", ["a-", "l'", "dá-lo-"])
def test_one_word_of_a_thousand_pieces_is_read(piece):
    assert read("Envie " + piece * 1500).tasks


def test_a_goal_at_the_length_limit_is_read_whole():
    text = "Add a note saying " + "the rye loaf worked and " * 415 + "that is all"
    assert read(text).tasks[-1].terms[-1].end == len(text)
