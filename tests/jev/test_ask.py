import pytest

from bench.jev.standin import Fault
from jevelin import Choice, ProviderError, Score, UsageError, YesNo
from tests.jev.conftest import picks
from tests.support.cli import jevelin
from tests.support.site import page

PRODUCT = page(
    "Trail bottle",
    """<p>A steel bottle for long walks in the mountains.</p><p>Price: $24.50</p><p>Colour: green</p>
    <p>In stock. It is not dishwasher safe.</p><p>Also sold: a red mug.</p><p>Rated very good by buyers.</p>
    <form method=post><label><input type=checkbox checked> Gift wrap</label><button>Buy now</button></form>""",
)


def test_with_no_key_the_page_itself_answers(site, agent):
    expected = {
        YesNo("Is the bottle in stock?"): True,
        YesNo("Is it dishwasher safe?"): False,
        YesNo("Is the price under $30?"): True,
        YesNo("Does it cost more than $25?"): False,
        YesNo("Is there a Buy now button?"): True,
        YesNo("Does the page mention a warranty?"): False,
        YesNo("Was it made in Peru?"): None,
        Choice("Which colour is it?", ("red", "green", "blue")): "green",
        Choice("Who is it for?", ("accountants", "hikers")): "hikers",
        Score("How is it rated?", ("poor", "good", "very good")): 2,
    }
    answers = agent.ask({question.text: question for question in expected}, site.serve({"/": PRODUCT}))
    assert {q.text: answers[q.text].answer for q in expected} == {q.text: answer for q, answer in expected.items()}
    assert answers["Which colour is it?"].evidence == "Colour: green"
    assert [request.method for request in site.requests] == ["GET"]


def test_jev_gets_all_the_questions_in_one_request(site, jev, chrome):
    jev.policy = picks("green", yes="stock|rated")
    questions = ["--yes-no", "In stock?", "--choice", "Colour? red|green", "--choice", "Size? S|L"]
    questions += ["--score", "How is it rated? poor|good|great"]
    ended = jevelin("ask", site.serve({"/": PRODUCT}), *questions, "--cdp", chrome.address, "--json")
    assert [(r["answer"], r["decider"]) for r in ended.json["replies"].values()] == [
        (answer, "jev") for answer in (True, "green", None, 1.0)
    ]
    assert len(jev.requests) == ended.json["usage"]["requests"] == 1


def test_a_failing_provider_is_an_error_only_where_jev_was_demanded(site, jev, agent_with):
    jev.faults, questions, url = [Fault(402)] * 2, {"stock": YesNo("Is it in stock?")}, site.serve({"/": PRODUCT})
    answers = agent_with().ask(questions, url)
    assert (answers["stock"].answer, answers["stock"].decider) == (True, "embedded") and "402" in answers.notices[0]
    with pytest.raises(ProviderError):
        agent_with(decider="jev").ask(questions, url)


def test_neither_a_secret_of_an_earlier_run_nor_a_human_check_is_sent(site, jev, agent):
    url = site.serve({"/": page("Account", "<p>Key: abc123xyz</p>"), "/check": page("Are you a robot?")})
    agent.run("Open Account", url, secrets={"key": "abc123xyz"})
    agent.ask({"key": YesNo("Is the key abc123xyz shown?")})
    assert agent.ask({"open": YesNo("Is it open?")}, url + "check").notices
    assert len(jev.bodies) == 1 and "abc123xyz" not in jev.bodies[0]


def test_bad_questions_are_wrong_usage(agent):
    for wrong in (
        lambda: YesNo(" "),
        lambda: Choice("Which?", "ab"),
        lambda: Score("How?", ["x"]),
        lambda: agent.ask({}),
    ):
        with pytest.raises(UsageError):
            wrong()
    ended = jevelin("ask", "--choice", "Which colour?")
    assert ended.code == 2 and "red|green" in ended.stderr
