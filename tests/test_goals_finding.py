"""Finding pages and facts, and declining when they are not there."""

import pytest

from tests.support.site import page

MENU = """<nav><a href=/team>Team</a> <a href=/plans>Plans</a> <a href=/legal>Legal</a> <a href=/billing>Billing</a>
    <button aria-expanded=false onclick="more.hidden = false">Account</button>
    <ul id=more hidden><li><a href=/keys>API keys</a><li><a href=/out>Sign out</a></ul></nav>
    <form action=/search role=search><input name=q type=search></form>"""
PLANS = """<table><tr><th>Plan<th>Price<th>Seats<tr><td>Pro Plus<td>$40<td>25<tr><td>Pro<td>$20<td>5</table>
    <p>Showing 2 plans</p><dl><dt>Trial length<dd>14 days</dl>
    <p>Plans renew by themselves. The company was founded in 2009 by two brothers. Ask us anything.</p>"""


@pytest.fixture
def company(site):
    def results(request):
        found = "<a href=/walrus>Walrus handbook</a>" if "walrus" in request.query["q"].lower() else "Nothing found."
        return page(f"Results for {request.query['q']}", MENU + found)

    pages = {
        "/": ("Acme", "<h2>Careers</h2><p>We are not hiring.</p><h2>News</h2>"),
        "/team": (
            "Team",
            "<div><h3>Ada Byron</h3><p>Phone: 555 0101</p></div><div><h3>Ben Ode</h3><p>Phone: 555 0102</p></div>",
        ),
        "/plans": ("Plans", PLANS),
        "/legal": ("Legal", "<a href=/privacy>Privacy policy</a> <a href=/gone>Cookie policy</a>"),
        "/privacy": ("Privacy policy", ""),
        "/billing": ("Billing", ""),
        "/keys": ("API keys", ""),
        "/walrus": ("Walrus handbook", ""),
    }
    return site.serve({path: page(title, MENU + body) for path, (title, body) in pages.items()} | {"/search": results})


@pytest.mark.parametrize(
    ("goal", "path"),
    [
        ("go to plans", "/plans"),
        ("Billing", "/billing"),
        ("Could you show me the privacy policy, please?", "/privacy"),
        ("Open my API keys", "/keys"),
        ("Find the Walrus handbook", "/walrus"),
        ("take me to my invoices", "/billing"),
        ("Legal > Privacy policy", "/privacy"),
    ],
)
def test_a_page_is_found(site, run, company, goal, path):
    result = run(goal, company)
    assert (result.status, result.url) == ("done", site.url + path), result.detail
    assert site.got("/out") == []


@pytest.mark.parametrize(
    "goal",
    [
        "Open the refund policy",
        "Open the cookie policy",
        "Open the Narwhal handbook",
        "Open plans. Export as CSV.",
        "Open the careers page",
    ],
)
def test_a_page_that_is_not_there_is_not_claimed(site, run, company, goal):
    assert run(goal, company).status == "stuck"
    assert site.got("/out") == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the price of the Pro plan?", "Price: $20"),
        ("how much does Pro Plus cost", "Price: $40"),
        ("How many seats does Pro have?", "Seats: 5"),
        ("How many plans are there?", "2 plans"),
        ("Open Plans and tell me the trial length", "Trial length: 14 days"),
        ("What's Ben Ode's phone number?", "Phone: 555 0102"),
        ("Go to Plans. When was the company founded?", "The company was founded in 2009 by two brothers."),
    ],
)
def test_the_answer_is_the_one_fact(run, company, question, answer):
    result = run(question, company)
    assert (result.status, result.answer) == ("done", answer), result.detail


@pytest.mark.parametrize(
    "question",
    [
        "What is the price of the Team Max plan?",
        "What is Ada Byron's email?",
        "What is the phone number?",
        "What's Cy Ode's phone?",
    ],
)
def test_a_fact_that_is_absent_or_ambiguous_gets_no_answer(run, company, question):
    result = run(question, company)
    assert (result.status, result.answer) == ("stuck", None)


@pytest.mark.parametrize("goal", ['Search for "blue walrus"', "do a search for blue walrus", "search blue walrus"])
def test_a_search_sends_only_its_query(site, run, company, goal):
    assert run(goal, company).done
    assert site.got("/search") == [{"q": "blue walrus"}]


def test_a_row_is_opened_beside_its_own_button(site, run):
    row = """<div onclick="location = '/mail'">Invoice 1042
        <button style="width: 70%" onclick="event.stopPropagation(); fetch('/star')">Star</button></div>"""
    result = run("Open Invoice 1042", site.serve({"/": page("Inbox", row), "/mail": page("Invoice 1042")}))
    assert (result.status, site.got("/mail"), site.got("/star")) == ("done", [{}], [])


def test_exploring_never_goes_back_past_its_first_page(site, other_site, run):
    run("Open Home", other_site.serve({"/": page("Home", "<a href=/x>Payroll</a>")}))
    tabs = """<button role=tab onclick="history.replaceState(0, '', '#team')">Team</button>"""
    result = run("Open Payroll", site.serve({"/": page("Settings", tabs)}))
    assert result.status == "stuck"
    assert [request.path for request in other_site.requests] == ["/"]
