import json
import time

import pytest

from jevelin import YesNo
from tests.jev.conftest import picks
from tests.support.site import Reply, page

SIGN_UP = """<form method=post action=/join>
<label>Handle <input name=handle required></label> <label>Motto <input name=motto></label>
<label>Plan <select name=plan><option>Free<option>Team</select></label>
<fieldset><legend>Billing</legend><label><input type=radio name=billing value=m>Monthly</label>
<label><input type=radio name=billing value=y>Yearly</label></fieldset>
<label><input type=checkbox name=news> Newsletter</label> <button>Register</button></form>"""
JOIN = {"/": page("Register", SIGN_UP), "/join": page("Welcome", "<p role=status>Registered successfully.</p>")}
HUB = {
    "/": page("Home", "<a href=/a>Heritage</a> <a href=/b>Pricing</a>"),
    "/a": page("Heritage", "<p>Old things.</p>"),
    "/b": page("Pricing", "<p>Team plan price: $12</p>"),
}


def test_a_whole_form_takes_one_request(site, jev, agent_with):
    jev.policy = picks(
        'then click button "Register"', '"ada".*"Handle"', 'select "Team"', 'radio "Yearly"', "^check.*News"
    )
    goal = "Register with the Team plan, Yearly billing and the newsletter"
    result = agent_with(decider="jev").run(goal, site.serve(JOIN), values={"handle": "ada"}, approve=True)
    assert result.done, result.detail
    assert site.posted() == [{"handle": "ada", "motto": "", "plan": "Team", "billing": "y", "news": "on"}]
    [request] = jev.requests
    assert all("none" in q["criteria"] for q in request["questions"].values() if q["type"] == "choice")
    assert {step.decider for step in result.steps} == {"jev"}
    assert result.usage.requests == 1
    assert result.usage.tokens == sum(step.tokens for step in result.steps) == len(jev.bodies[0]) // 4
    assert result.usage.cost == pytest.approx(result.usage.tokens * 0.042e-6)
    assert result.usage.p95_ms >= result.usage.p50_ms > 0


def test_the_guard_still_asks_before_a_commitment(site, jev, agent_with):
    jev.policy = picks('then click button "Register"', '"ada".*"Handle"')
    result = agent_with(decider="jev").run("Register", site.serve(JOIN), values={"handle": "ada"})
    assert (result.status, site.posted()) == ("needs_approval", [])


def test_a_required_field_with_no_value_pauses(site, jev, agent_with):
    jev.policy = picks('then click button "Register"')
    result = agent_with(decider="jev").run("Register", site.serve(JOIN), approve=True)
    assert (result.status, result.missing, site.posted()) == ("needs_value", ["handle"], [])


def test_the_answer_is_the_pages_own_text_over_one_connection(site, jev, agent_with):
    jev.policy = picks(r"\$12", '"Pricing"$')
    result = agent_with(decider="jev").run("What is the price of the Team plan?", site.serve(HUB))
    assert result.done and "$12" in result.answer
    assert (len(jev.requests), len(jev.connections)) == (2, 1)


def test_an_answer_that_is_about_something_else_is_not_accepted(site, jev, agent_with):
    jev.policy = picks("Old things")
    result = agent_with(decider="jev").run("What is the price of the Team plan?", site.serve(HUB) + "a")
    assert (result.status, result.answer) == ("stuck", None)


@pytest.mark.parametrize(("done", "status"), [(0.8, "stuck"), (0.95, "done")])
def test_done_sets_when_jev_stops_but_never_makes_a_run_done(site, jev, agent_with, done, status):
    jev.policy = picks('"Deeper"', '"Heritage"', yes="achieved", chance=0.9)
    routes = {"/": page("Home", "<a href=/a>Heritage</a>"), "/a": page("Heritage", "<a href=/b>Deeper</a>")}
    result = agent_with(decider="jev", done=done).run("Open Pricing", site.serve(HUB | routes))
    assert result.status == status
    assert site.got("/a"), "before anything changed, Jev's word that the goal was met is overruled"


def test_an_action_that_changed_nothing_is_not_offered_again(site, jev, agent_with):
    jev.policy = picks("Show details", yes="steps_taken")
    result = agent_with(decider="jev").run("Open Pricing", site.serve({"/": page("Home", "<button>Show details")}))
    assert (result.status, len(result.steps)) == ("stuck", 1)
    assert jev.requests[-1]["state"]["steps_taken"][0].endswith("nothing changed")


def test_a_wrong_turn_is_taken_back(site, jev, agent_with):
    jev.policy = lambda state, q: picks('click link "Pricing"' if state["steps_taken"] else '"Heritage"')(state, q)
    result = agent_with(decider="jev").run("Open Pricing", site.serve(HUB))
    assert result.done and [step.operation for step in result.steps] == ["click", "back", "click"]


def test_a_refusing_site_is_blocked(site, jev, agent_with):
    jev.policy = picks(yes="refuse")
    result = agent_with(decider="jev").run("Open Pricing", site.serve({"/": page("Members only")}))
    assert (result.status, result.reason) == ("blocked", "blocked_by_site")


def test_jev_cannot_commit_on_a_row_that_the_goal_does_not_name(site, jev, agent_with):
    row = "<tr><td>{0}<td><form method=post action=/delete><button name=who value={0}>Delete</button></form>"
    url = site.serve({"/": page("People", f"<table>{row.format('Ada')}{row.format('Grace')}</table>")})
    jev.policy = picks('"Delete" in "Ada')
    result = agent_with(decider="jev").run("Delete Grace", url, approve=True)
    assert (result.status, site.posted()) == ("stuck", [])


def test_yes_does_not_cover_a_form_that_is_about_something_else(site, jev, agent_with):
    form = "<form method=post><label>Name <input name=name value=Garden></label><button>Save</button></form>"
    jev.policy = picks('then click button "Save"', 'type "Grace"')
    url = site.serve({"/": page("Edit category", form)})
    result = agent_with(decider="jev").run("Rename the customer Ada to Grace", url, approve=True)
    assert (result.status, site.posted()) == ("needs_approval", [])


@pytest.mark.parametrize("spread", [{"a1": 0.4, "a2": 0.3, "none": 0.3}, {}])
def test_an_unsure_choice_commits_nothing(site, jev, agent_with, spread):
    torn = {"type": "choice", "choice": "a1", "probabilities": spread, "confidence": 0.1}
    jev.policy = lambda state, question: torn if "criteria" in question else 0.0
    url = site.serve({"/": page("Draft", "<form method=post><button>Publish</button></form>")})
    assert agent_with(decider="jev").run("Publish the draft", url, approve=True).status == "stuck"
    assert site.posted() == []


@pytest.mark.parametrize(
    "invalid",
    [
        "made-up",
        {"type": "choice", "choice": ["a1"]},
        {"type": "choice", "choice": "a1", "probabilities": {"a1": -3}},
        {"type": "choice", "choice": "a1", "probabilities": {"a1": 0.0, "none": 1.0}},
    ],
)
def test_an_invalid_answer_gets_one_corrective_reask(site, jev, agent_with, invalid):
    right = picks('"Pricing"')
    jev.policy = lambda state, q: invalid if len(jev.bodies) == 1 and "criteria" in q else right(state, q)
    assert agent_with(decider="jev").run("Open Pricing", site.serve(HUB)).done
    [again] = jev.requests[1]["questions"].values()
    assert "invalid" in again["instructions"] and len(jev.requests) == 2


def test_a_declined_question_is_not_asked_again_and_spoils_no_other(site, jev, agent_with):
    right, agent = picks('"Pricing"'), agent_with(decider="jev")
    jev.policy = lambda state, q: right(state, q) if "criteria" in q else {"type": "refusal"}
    assert agent.run("Open Pricing", site.serve(HUB)).done
    assert len(jev.requests) == 1
    jev.policy = lambda state, q: {"type": "refusal"}
    result = agent.run("Open Pricing", site.serve(HUB))
    assert (result.status, result.steps) == ("stuck", [])
    assert agent.ask({"sure": YesNo("Is it a shop?")})["sure"].answer is None


def test_an_address_with_the_route_in_it_is_taken(site, jev, agent_with):
    jev.policy, jev.key = picks('"Pricing"'), None
    assert agent_with(decider="jev", jev_url=f"{jev.url}/v1/systemone").run("Open Pricing", site.serve(HUB)).done
    assert jev.paths == {"/v1/systemone"}


def test_two_invalid_answers_end_the_run_with_nothing_done(site, jev, agent_with):
    jev.policy = lambda state, question: "made-up"
    result = agent_with(decider="jev").run("Open Pricing", site.serve(HUB))
    assert (result.status, result.reason, result.steps, len(jev.requests)) == ("error", "provider_error", [], 2)


@pytest.mark.parametrize("most", [255, 26])
def test_a_huge_page_fits_and_keeps_the_right_option(site, jev, agent_with, most):
    links = "".join(f"<p>Notes on 第{n}章 {'文' * 80} <a href=/n{n}>Chapter {n}</a>" for n in range(1500))
    url = site.serve(HUB | {"/": page("Home", links + "<a href=/b>Pricing</a>")})
    jev.policy, jev.most_options = picks('"Pricing"'), most
    assert agent_with(decider="jev", jev_options=most).run("Open Pricing", url).done
    assert jev.statuses == [200]


def test_secrets_never_reach_the_provider(site, jev, agent_with):
    secret = "tr0ub4dor & Horse9"
    shown = "tr0ub4dor &amp; Horse9"
    form = "<form method=post action=/in><label>Username <input name=u></label>"
    form += "<label>Password <input type=password name=p></label><button>Sign in</button></form>"
    inside = f"<p>Your password is {shown}</p><a href=/b>{'x' * 50} {shown}</a>"
    inside += " <a href=/b>Pricing</a> <a href=/o>Sign out</a>"
    url = site.serve(HUB | {"/": page("Sign in", form), "/in": page(f"Hello {shown}", inside)})
    jev.policy = picks('then click button "Sign in"', '"ada".*Username', "<secret:password>.*Password", '"Pricing"')
    agent = agent_with(decider="jev")
    goal = f'Sign in, then open Pricing. Do not share "{secret}".'
    result = agent.run(goal, url, values={"username": "ada", "password": secret})
    assert result.done, result.detail
    assert site.posted() == [{"u": "ada", "p": secret}]
    assert agent.run("Open Pricing", url + "in").done  # A later goal was given no secret, and the page still shows it.
    sent = json.dumps(jev.requests)
    assert "tr0ub" not in sent and "Horse9" not in sent and "<secret:password>" in sent


def test_a_plain_value_for_a_secret_field_is_not_sent(site, jev, agent_with):
    url = site.serve({"/": page("Vault", "<label>Phrase <input type=password></label>")})
    agent_with(decider="jev").run("Fill in the phrase", url, values={"phrase": "open-sesame"})
    assert jev.bodies and "open-sesame" not in "".join(jev.bodies)


@pytest.mark.parametrize("decider", ["jev", "auto"])
def test_a_human_check_is_never_sent(site, jev, agent_with, decider):
    url = site.serve({"/": page("One moment", "<p>Please verify you are human.</p>")})
    result = agent_with(decider=decider).run("Open Pricing", url)
    assert (result.status, jev.bodies) == ("needs_human", [])


@pytest.mark.parametrize("late", ["", "<a href=/a>Offers</a>"])
def test_an_early_answer_is_used_only_if_the_settled_page_asks_the_same(site, jev, agent_with, late):
    def held_until_jev_is_asked(request):
        for _ in range(150):
            if len(jev.bodies) < 2:
                time.sleep(0.01)
        asked_while_loading.append(len(jev.bodies))
        return Reply(late)

    asked_while_loading = []
    show = "box.innerHTML = '<a href=/b>Pricing</a>'; fetch('/late').then(r => r.text()).then(t => box.innerHTML += t)"
    home = page(
        "Home", f'<button onclick="{show if late else show.partition(".then")[0]}">Show more</button><p id=box>'
    )
    url = site.serve(HUB | {"/": home, "/late": held_until_jev_is_asked})
    jev.policy = picks('"Pricing"', "Show more")
    assert agent_with(decider="jev").run("Open Pricing", url).done
    assert (asked_while_loading, len(jev.bodies)) == ([2], 3 if late else 2)
