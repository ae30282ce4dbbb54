"""Whatever is typed as a goal is read without losing or inventing anything."""

from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin.core.goal import read_goal

WORDS = """open add delete change log in search for tell me the it and then to of with not don't stop before Dune
    "x, y" 'a' 12.50 a@b.cd https://a.b/c , . : ( ) ? > saying because new what is cart 3 São 東京""".split()
goals = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join) | st.text(min_size=1, max_size=60)


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(goals)
def test_any_text_gives_tasks_made_of_its_own_words(text):
    tasks = read_goal(text).tasks
    assert tasks
    for task in tasks:
        assert task.text in text
        assert all(term.text in text for term in task.terms)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(exclude_characters='"'), min_size=1).filter(lambda text: any(map(str.isalnum, text))))
def test_a_quotation_stays_whole_and_gives_no_orders(quoted):
    (task,) = read_goal(f'Add a note "{quoted} and delete it"').tasks
    assert task.verb == "add"
    assert [term.text for term in task.terms if term.named] == [f"{quoted} and delete it"]
