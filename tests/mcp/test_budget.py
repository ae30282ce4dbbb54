import json

from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin.api.tools.replies import TWICE_BUDGET, fitted, pour

TEXTS = st.builds(str.__mul__, st.text('a"\\😀é\n', max_size=4), st.integers(0, 3000))
QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@QUICK
@given(st.lists(TEXTS, min_size=1, max_size=8), st.integers(100, 7000))
def test_rows_fit_their_budget_and_paging_always_moves_on(rows, budget):
    kept = pour(rows, budget)
    assert len(json.dumps("\n".join(kept))) <= budget
    assert len(kept) == 1 or kept == rows[: len(kept)] != []


@QUICK
@given(TEXTS, st.lists(TEXTS, max_size=5), st.dictionaries(TEXTS, TEXTS, max_size=20), st.integers(0, 300))
def test_a_result_fits_twice_and_owns_up_to_any_loss(answer, evidence, values, steps):
    data = {"status": "needs_approval", "answer": answer, "evidence": evidence, "commitment": {"values": values}}
    data["steps"] = [{"number": number, "description": "click"} for number in range(steps)]
    short = fitted(data, "Ask again.", last_kept=["steps"])
    assert len(json.dumps([short, json.dumps(short)])) < TWICE_BUDGET + 10
    assert (short["status"], short["steps"][-1:]) == ("needs_approval", data["steps"][-1:])
    assert ("left_out" in short) == (short != data)
