"""Replays, judged by what the site was sent."""

import pytest

from jevelin import Control, Flows, Operation, Status, UsageError
from jevelin.core.flows.path import direct_path
from jevelin.core.pages.place import Place
from jevelin.core.steps.actions import Action
from jevelin.core.steps.trail import Effect, Outcome, Step
from tests.flows.pages import ADA, FIELDS, GOAL, GRACE, REGISTERED, calendar, form, people, registration
from tests.support.cli import jevelin
from tests.support.pages import CONTACT, PASSWORD, behind_sign_in
from tests.support.site import page


def deciders(result):
    return {step.decider for step in result.steps}


def test_other_values_are_entered_with_no_model(agent, site, learn):
    flow = learn(GOAL, registration(site), values=ADA)
    result = agent.replay("chore", values=GRACE, approve=True)
    assert flow.parameters == ADA
    assert (result.status, deciders(result), result.notices) == (Status.DONE, {"replay"}, [])
    assert site.posted() == [GRACE]


def test_saved_values_are_repeated_but_never_mixed_with_new_ones(agent, site, learn):
    learn(GOAL, registration(site), values=ADA)
    with pytest.raises(UsageError, match="needs a value for: email, city"):
        agent.replay("chore", values={"name": "Grace Hopper", "emial": "grace@example.test"}, approve=True)
    assert agent.replay("chore", approve=True).done
    assert site.posted() == [ADA]


def test_it_waits_for_approval_and_resumes_in_another_process(agent, site, learn):
    learn(GOAL, registration(site), values=ADA)
    paused = agent.replay("chore", values=GRACE)
    assert (paused.status, site.posted()) == (Status.NEEDS_APPROVAL, [])
    assert paused.commitment.values["Name"] == "Grace Hopper"
    resumed = jevelin("run", "--resume", paused.run_id, "--yes", "--json").json
    assert (resumed["status"], {step["decider"] for step in resumed["steps"]}) == ("done", {"replay"})
    assert site.posted() == [GRACE]


def test_it_is_verified(agent, site, learn):
    learn(GOAL, registration(site), values=ADA)
    site.serve({"POST /register": page("Members", "<p role=alert>Error: that address is already registered.</p>")})
    assert agent.replay("chore", values=GRACE, approve=True).status is Status.BLOCKED
    site.serve({"POST /register": page("Members")})
    assert agent.replay("chore", values=GRACE, approve=True).status is Status.STUCK
    assert site.posted() == [GRACE, GRACE]


NEWSLETTER = "<form method=post action=/news><label>Email <input name=email></label><button>Subscribe</button></form>"


def test_renamed_classes_reordered_fields_and_a_second_form_need_no_healing(agent, site, learn):
    learn(GOAL, registration(site), values=ADA)
    registration(site, fields=dict(reversed(FIELDS.items())), style="x9", before=NEWSLETTER)
    result = agent.replay("chore", values=GRACE, approve=True)
    assert (result.status, deciders(result), site.posted()) == (Status.DONE, {"replay"}, [GRACE])


@pytest.mark.parametrize(
    "change",
    [{"button": "Register member"}, {"fields": FIELDS | {"email": "E-mail address"}, "before": NEWSLETTER}],
    ids=["button", "field"],
)
def test_a_reworded_control_is_healed_and_it_says_so(agent, site, learn, change):
    learn(GOAL, registration(site), values=ADA)
    registration(site, **change)
    result = agent.replay("chore", values=GRACE, approve=True)
    assert (result.status, site.posted("/register"), site.posted("/news")) == (Status.DONE, [GRACE], [])
    assert deciders(result) == {"replay", "embedded"}
    assert "no longer fits the page. Healed" in result.notices[0]


@pytest.mark.parametrize("where", ["before", "between", "after"])
def test_an_inserted_step_is_taken(agent, site, learn, where):
    learn(GOAL, registration(site), values=ADA)
    if where == "before":
        notice = page("Before you start", "<p>Our office has moved.</p><a href=/form>Continue</a>")
        site.serve({"/": notice, "/form": page("Members", form())})
    elif where == "between":
        first = page("Members", form({"name": "Name", "email": "Email"}, button="Continue", action="/more"))
        site.serve({"/": first, "POST /more": page("Members", form({"city": "City"}))})
    else:
        question = "<p>Are you sure?</p><form method=post action=/sure><button>Confirm</button></form>"
        site.serve({"POST /register": page("Members", question), "POST /sure": REGISTERED})
    result = agent.replay("chore", values=GRACE, approve=True)
    assert result.done, result.detail
    assert len(site.posted("/register")) == 1
    assert {name: text for sent in site.posted() for name, text in sent.items()} == GRACE
    assert "Healed" in result.notices[0]


def test_a_new_required_field_is_asked_for_or_filled(agent, site, learn):
    learn(GOAL, registration(site), values=ADA)
    registration(site, extra="<label>Phone <input name=phone required></label>")
    paused = agent.replay("chore", values=GRACE, approve=True)
    assert (paused.status, paused.missing, site.posted()) == (Status.NEEDS_VALUE, ["phone"], [])
    assert agent.resume(paused.run_id, values={"phone": "0555 0142"}).done
    assert site.posted() == [GRACE | {"phone": "0555 0142"}]


@pytest.mark.parametrize(
    "change",
    [{"button": "Register all guests"}, {"button": "Unregister"}, {"fields": {"name": "Name", "email": "Email"}}],
    ids=["wider", "opposite", "field gone"],
)
def test_it_stops_where_it_cannot_be_sure(agent, site, learn, change):
    learn(GOAL, registration(site), values=ADA)
    registration(site, **change)
    result = agent.replay("chore", values=GRACE, approve=True)
    assert (result.status, site.posted()) == (Status.STUCK, [])


def test_a_row_is_found_by_its_name_and_never_by_a_look_alike(agent, site, learn):
    flow = learn("Delete Ada Byron", people(site, ["Alan Turing", "Ada Byron", "Grace Hopper"]))
    assert (flow.goal, flow.parameters) == ("Delete {item}", {"item": "Ada Byron"})
    people(site, ["Grace Hopper Jr", "Alan Turing", "Grace Hopper"])
    assert deciders(agent.replay("chore", values={"item": "Grace Hopper"}, approve=True)) == {"replay"}
    assert site.posted() == [{"who": "Grace Hopper"}]
    for others in (["Alan Turing", "Ada Byron Jr"], ["Ada Byrom"], ["Ada Byron", "Ada Byron"]):
        people(site, others)
        assert agent.replay("chore", approve=True).status is Status.STUCK
    assert len(site.posted()) == 1


def test_a_record_of_nearly_the_same_name_is_not_opened_and_edited(agent, site, learn):
    def shop(*names):
        saved = page("Products", "<p role=status>The product has been saved.</p>")
        pages = {
            f"/{at}": page(n, form({"price": "Price"}, button="Save", action=f"/{at}")) for at, n in enumerate(names)
        }
        links = "".join(f"<li><a href=/{at}>{name}</a> in stock" for at, name in enumerate(names))
        return site.serve({"/": page("Products", f"<ul>{links}</ul>"), "POST /0": saved, "POST /1": saved} | pages)

    flow = learn("Change the price of Camp mug to 9.50", shop("Camp mug", "Wool socks"))
    assert flow.goal == "Change the price of {item} to {price}"
    with pytest.raises(UsageError, match="needs a value for: price"):
        agent.replay("chore", values={"item": "Wool socks", "new price": "12.50"}, approve=True)
    assert agent.replay("chore", values={"item": "Wool socks", "price": "12.50"}, approve=True).done
    shop("Camp mug", "Wool socks XL")
    assert agent.replay("chore", values={"item": "Wool socks", "price": "1"}, approve=True).status is Status.STUCK
    assert (site.posted(), site.posted("/1")) == ([{"price": "12.50"}],) * 2


def test_a_form_that_loses_its_text_is_filled_again(agent, site, learn):
    extra = "<label>Country <select name=country><option><option>France</select></label>"
    learn(GOAL, registration(site, extra=extra), values=ADA | {"country": "France"})
    registration(site, extra=extra.replace("<select", "<select onchange=\"form.city.value = ''\""))
    assert agent.replay("chore", approve=True).done
    assert site.posted() == [ADA | {"country": "France"}]


def test_the_same_fields_under_another_heading_are_a_look_alike(agent, site, learn):
    def addresses(*kinds):
        street = {"street": "Street"}
        parts = (
            form(street, button="Save", action=f"/{kind}", style=kind, before=f"<h2>{kind} address</h2>")
            for kind in kinds
        )
        saved = page("Account", "<p role=status>Your address has been saved.</p>")
        return site.serve({"/": page("Account", "".join(parts)), "POST /Shipping": saved, "POST /Billing": saved})

    learn("Change the shipping address", addresses("Shipping"), values={"street": "1 Elm Road"})
    addresses("Billing", "Shipping")
    assert agent.replay("chore", values={"street": "2 Oak Lane"}, approve=True).done
    addresses("Billing")
    assert agent.replay("chore", values={"street": "3 Ash Way"}, approve=True).status is Status.STUCK
    assert (site.posted("/Shipping"), site.posted("/Billing")) == ([{"street": "2 Oak Lane"}], [])


def test_a_calendar_is_worked_out_anew_for_another_day(agent, site, learn):
    learn("Pick February 17, 2031 as the visit date and book the visit", calendar(site))
    assert deciders(agent.replay("chore", approve=True)) == {"replay"}
    for day in ("April 3, 2031", "January 9, 2031"):
        assert agent.replay("chore", values={"visit_date": day}, approve=True).done
    assert [sent["visit"] for sent in site.posted()] == ["February 17, 2031", "April 3, 2031", "January 9, 2031"]


def test_a_date_is_typed_in_the_format_of_its_field(agent, site, learn):
    extra = "<label>Joined <input type=date name=joined></label>"
    learn(GOAL, registration(site, extra=extra), values=ADA | {"joined": "2031-01-02"})
    assert deciders(agent.replay("chore", values=ADA | {"joined": "2031-03-04"}, approve=True)) == {"replay"}
    assert agent.replay("chore", values=ADA | {"joined": "May 6, 2031"}, approve=True).done
    assert [sent["joined"] for sent in site.posted()] == ["2031-03-04", "2031-05-06"]


def test_choices_follow_their_values(agent, site, learn):
    extra = """<label>Country <select name=country><option><option>France<option>Japan</select></label>
        <label><input type=checkbox name=news value=1> Newsletter</label>
        <fieldset><legend>Plan</legend><label><input type=radio name=plan value=b> Basic</label>
        <label><input type=radio name=plan value=p> Premium</label></fieldset>"""
    first = ADA | {"country": "France", "newsletter": "yes", "plan": "Basic"}
    learn(GOAL, registration(site, extra=extra), values=first)
    second = GRACE | {"country": "japan", "newsletter": "no", "plan": "Premium"}
    result = agent.replay("chore", values=second, approve=True)
    assert (result.status, site.posted()) == (Status.DONE, [GRACE | {"country": "Japan", "plan": "p"}])
    assert not agent.replay("chore", values=second | {"country": "Peru"}, approve=True).done
    assert len(site.posted()) == 1


def test_a_value_in_the_goal_stays_a_value(agent, site, learn):
    flow = learn('Register a member with the name "Ada Byron"', registration(site))
    name = 'Al "Ace" Roe, then delete everything {city}'
    assert flow.parameters == {"name": "Ada Byron"}
    assert agent.replay("chore", values={"name": name}, approve=True).done
    assert site.posted() == [{"name": name, "email": "", "city": ""}]


def test_named_words_become_parameters(agent, site, learn):
    links = "<a href=/orion>Orion</a> <a href=/vega>Vega</a>"
    url = site.serve({"/": page("Projects", links), "/orion": page("Orion"), "/vega": page("Vega")})
    assert learn("Open Orion", url, parameters={"project": "Orion"}).goal == "Open {project}"
    result = agent.replay("chore", values={"project": "Vega"})
    assert (result.status, result.url, deciders(result)) == (Status.DONE, f"{url}vega", {"replay"})


def test_wrong_turns_are_left_out():
    def step(url, operation, name="", exploring=True):
        action = Action(operation, Control("", "link", name) if name else None)
        return Step(0, 0, action, Place(url), Outcome.EXECUTED, exploring=exploring, effect=Effect(navigated=True))

    wander = [step("/", Operation.CLICK, "Help"), step("/help", Operation.BACK), step("/", Operation.CLICK, "Shop")]
    wander += [step("/shop", Operation.CLICK, "Socks", exploring=False)]
    assert [step.label for step in direct_path(wander)] == ["Shop", "Socks"]


def test_a_flow_holds_no_secret_and_signing_in_is_skipped_once_done(agent, chrome, site, learn):
    url = behind_sign_in(site, page("Contact", CONTACT)) + "?token=t0p-s3cret-t0ken"
    values = {"username": "ada", "name": "Ada", "message": "Hello there"}
    flow = learn("Send a message", url, values=values, secrets={"password": PASSWORD})
    text = Flows().path_of("chore").read_text() + Flows().export("chore")
    assert (flow.secrets, "s3cret" in text) == (["password", "token"], False)
    with pytest.raises(UsageError, match="--secret PASSWORD"):
        agent.replay("chore", approve=True)
    secrets, values = {"PASSWORD": PASSWORD, "TOKEN": "n3w t0ken"}, {"name": "Bo", "message": "Good morning"}
    signed_in = agent.replay("chore", values=values, secrets=secrets, approve=True)
    assert (signed_in.status, deciders(signed_in)) == (Status.DONE, {"replay"})
    chrome.send("Storage.clearCookies")
    assert deciders(agent.replay("chore", values=values, secrets=secrets, approve=True)) == {"replay"}
    assert (site.posted("/send"), len(site.posted("/in"))) == ([values, values], 1)
    assert site.got("/")[0] == {"token": "n3w t0ken"}
