"""`done` needs evidence. Each site here takes the press, and then gives reason to doubt it."""

import pytest

from tests.support.pages import SIGN_IN
from tests.support.site import Reply, page

FORM = "<form method=post action=/save><label>Title <input name=title></label><button>Save</button></form>"
GOAL = 'Add a note titled "Buy tea"'
SCRIPTED = """<label>Title <input id=title></label><button id=save>Save</button><p id=said role=status></p>
    <script>save.onclick = () => { %s }</script>"""
POST = "fetch('/save', {method: 'POST'})"


@pytest.mark.parametrize(
    ("reply", "evidence"),
    [
        (page("Notes", "<p class=success>All good.</p>"), "All good."),
        (page("Notes", "<p>Your note has been saved.</p>"), "Your note has been saved."),
        (page("Notes", "<ul><li>Old one<li>Buy tea</ul>"), "Buy tea"),
    ],
)
def test_evidence_is_quoted_from_the_page(site, run, reply, evidence):
    result = run(GOAL, site.serve({"/": page("New note", FORM), "POST /save": reply}), approve=True)
    assert (result.status, result.verdict, result.evidence) == ("done", "confirmed", [f"{GOAL}: {evidence}"])


@pytest.mark.parametrize(
    "reply",
    [
        page("Notes", "<ul><li>Old one</ul>"),
        page("New note", FORM.replace("name=title", 'name=title value="Buy tea"')),
        page("Notes", "<p>Sorry, Buy tea could not be stored.</p>"),
        page("Notes", "<p>Buy tea was not saved.</p>"),
        page("Notes", "<p class=success>Saved!</p><p class=error>The disk is full.</p>"),
        page("Sign in", SIGN_IN),
        Reply(page("Notes", "<p class=success>Saved!</p>"), status=500),
    ],
)
def test_doubt_is_never_done_and_never_sent_again(site, run, reply):
    result = run(GOAL, site.serve({"/": page("New note", FORM), "POST /save": reply}), approve=True)
    assert result.status in ("stuck", "blocked", "needs_value")
    assert site.posted() == [{"title": "Buy tea"}]


@pytest.mark.parametrize(
    "script",
    [f"said.textContent = 'Saved!'; {POST}", f"said.textContent = 'Saved!'; setTimeout(() => {POST}, 900)"],
)
def test_a_failed_request_overrules_a_success_message(site, run, script):
    url = site.serve({"/": page("New note", SCRIPTED % script), "POST /save": Reply(status=503)})
    result = run(GOAL, url, approve=True)
    assert result.status == "blocked"
    assert f"POST {site.url}/save → 503" in result.detail


def test_a_message_that_was_there_before_proves_nothing(site, run):
    url = site.serve({"/": page("New note", "<p class=success>Note saved.</p>" + SCRIPTED % "")})
    result = run(GOAL, url, approve=True)
    assert (result.status, result.reason) == ("stuck", "unverified")


def test_a_declined_confirmation_is_not_done(site, run):
    body = "<button onclick=\"if (confirm('Really?')) this.after('Shown')\">Show details</button>"
    assert run("Click Show details", site.serve({"/": page("Start", body)})).status == "needs_approval"


def test_every_part_of_the_goal_must_be_met(site, run):
    url = site.serve({"/": page("New note", FORM), "POST /save": page("Notes", "<ul><li>Buy tea</ul>")})
    result = run(f"{GOAL}, then pin it", url, approve=True)
    assert result.status == "stuck"
    assert result.evidence == [f"{GOAL}: Buy tea"]
