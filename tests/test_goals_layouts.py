"""Layouts that back offices, trackers and wikis have in common, judged by what the server received."""

import pytest

from tests.support.site import page
from tests.web.helpers import assert_done, form

SAVED = page("Done", "<p role=status>Your changes have been saved.</p>")
MENU = "<nav><a href=/users>Users</a> <a href=/groups>Groups</a> <a href=/new>New repository</a></nav>"
POSTS = """<table><thead><tr><th>Title<th>Author<th>Actions</thead>{}</table>""".format(
    "".join(
        f"""<tr><td>{title}<td>ada<td><a href=/edit?n={n} title="Edit Record"><i class="fa fa-pencil">✎</i></a>
        <a href=/ask?n={n}>Delete</a>"""
        for n, title in enumerate(["Spring sale, part 2", "Spring sale, part 1", "Opening hours"])
    )
)
STOCK = """<table><thead><tr><th>Partner<th>Num in stock<th>Price</thead>
    <tr><td>Depot<td><input name=stock0 value=4><td><input name=price0 value=9.00>
    <tr><td>-<td><input name=stock1><td><input name=price1></table>"""
SWITCHES = """<ul><li><input type=checkbox name=weekly> <span>Weekly uptime report</span>
    <li><input type=checkbox name=monthly> <span>Monthly uptime report</span></ul>"""
SHARES = "<label>Title <input name=title></label>" + "".join(
    f"<label><input type=checkbox name={name} checked> {name}</label>" for name in ("Ana", "Bo")
)
EDITOR = "<textarea name=text>Wendy: 4266\nOmar: 4100</textarea><label>Summary <input name=summary></label>"


@pytest.mark.parametrize(
    ("title", "fields", "goal", "sent"),
    [
        ("Desk lamp", STOCK, "Set the price of Desk lamp to 7.49", {"stock0": "4", "price0": "7.49"}),
        ("Reports", SWITCHES, "Turn on the weekly report", {"weekly": "on"}),
        ("New expense", SHARES, 'Add an expense "Pizza" for everyone except Bo', {"title": "Pizza", "Ana": "on"}),
        ("Edit Staff", EDITOR, "On the Staff page replace 4266 with 4271", {"text": "Wendy: 4271\r\nOmar: 4100"}),
        ("Keywords", "<label>Keyword <input name=k></label>", 'Add the keyword "billing"', {"k": "billing"}),
        (
            "General",
            "<label>Site Title (short) <input name=t value=Old></label>",
            "Set Site Title to Acme",
            {"t": "Acme"},
        ),
        (
            "Profile",
            "<label>Motto <input name=m></label>",
            "change my motto to Uphill both ways",
            {"m": "Uphill both ways"},
        ),
    ],
)
def test_a_form_is_sent(site, run, title, fields, goal, sent):
    assert_done(run(goal, site.serve({"/": page(title, form(fields)), "POST /save": SAVED}), approve=True))
    assert [{name: text for name, text in posted.items() if text} for posted in site.posted()] == [sent]


@pytest.mark.parametrize(
    ("title", "body", "goal"),
    [
        (
            "Issue 5: Add dark mode",
            form("<label>Title <input name=t value='Add dark mode'></label>"),
            'Create an issue titled "Typo"',
        ),
        (
            "User 5 - Issue tracker",
            "<h2>User 5</h2>" + form("<label>Name <input name=n value=Bo></label>"),
            'Rename issue 5 to "Typo"',
        ),
        ("Printer jam", form("", "Assign to me"), "Assign Printer jam to Daniel Wright"),
        ("Group Atlas", MENU + form("", "Delete"), "Delete the user Atlas"),
    ],
)
def test_another_records_form_is_left_alone(site, run, title, body, goal):
    result = run(goal, site.serve({"/": page(title, body), "POST /save": SAVED}), approve=True)
    assert (result.status, site.posted()) == ("stuck", [])


def test_a_record_need_not_say_its_kind(site, run):
    url = site.serve({"/": page("ada/dotfiles", MENU + form("", "Archive")), "POST /save": SAVED})
    assert_done(run("Archive the dotfiles repository", url, approve=True))


def test_a_deletion_is_confirmed_on_a_page_of_its_own(site, run):
    def ask(request):
        question = "<h2>Delete post?</h2><p>Delete post Spring sale, part 1 - are you sure?</p>"
        fields = f"<input type=hidden name=n value={request.query['n']}>{question}"
        return page("Delete post?", f"<form method=post action=/save>{fields}<div><button>Delete</button></div></form>")

    url = site.serve({"/": page("Posts", POSTS), "/ask": ask, "POST /save": SAVED})
    assert_done(run('Delete the post "Spring sale, part 1"', url, approve=True))
    assert site.posted() == [{"n": "1"}]


def test_a_password_is_typed_in_both_of_its_fields(site, run):
    fields = """<label>Login name <input name=user></label><label>Login password <input type=password name=a></label>
        <label>Confirm password <input type=password name=b></label>"""
    welcome = page("Home", "<p>You are now registered, welcome!</p>")
    url = site.serve({"/": page("Register", form(fields, "Register")), "POST /save": welcome})
    assert_done(run("Register an account", url, values={"username": "bo", "password": "Tide-42"}, approve=True))
    assert site.posted() == [{"user": "bo", "a": "Tide-42", "b": "Tide-42"}]


def test_a_password_that_the_browser_filled_in_is_used(site, run):
    fields = """<label>Username <input name=u value=bo></label>
        <label>Password <input type=password name=p value=x></label>"""
    url = site.serve(
        {
            "/": page("Sign in", form(fields, "Sign in").replace("/save", "/session")),
            "POST /session": page("Home", "<a href=/out>Sign out</a>"),
        }
    )
    assert_done(run("Sign in", url))
    assert site.posted() == [{"u": "bo", "p": "x"}]


@pytest.mark.parametrize("keeps", [True, False])
def test_a_form_that_is_taken_without_a_word_is_loaded_again(site, run, keeps):
    def settings(request):
        name = site.posted()[-1]["name"] if keeps and site.posted() else "Old"
        send = "fetch('/save', {method: 'POST', body: JSON.stringify({name: field.value})})"
        return page("Settings", f'<label>Site name <input id=field value={name}></label><button onclick="{send}">Save')

    result = run("Change the site name to Acme", site.serve({"/": settings, "POST /save": "{}"}), approve=True)
    assert (result.done, site.posted()) == (keeps, [{"name": "Acme"}])


FACTS = """<p>Check every 120 seconds</p><p>Self-assessments are due on 21 November.</p><p>£19.20</p>
    <p>Claims must be submitted within 30 days.</p><h2>Status</h2><p>Being processed</p>
    <div><h4>Uptime</h4><p>(24-hour)</p><p>99.1%</p></div><div><h4>Uptime</h4><p>(30-day)</p><p>99.35%</p></div>"""


@pytest.mark.parametrize(
    ("goal", "fact"),
    [
        ("How often is Orion checked?", "120 seconds"),
        ("When are self-assessments due?", "21 November"),
        ("How long do I have to claim?", "30 days"),
        ("What is the status of Orion?", "Being processed"),
        ("What is the 30 day uptime of Orion?", "99.35%"),
        ("How many copies of Orion are left?", None),
        ("How long is the warranty of Orion?", None),
    ],
)
def test_a_fact_is_read_only_in_the_shape_that_was_asked_for(site, run, goal, fact):
    result = run(goal, site.serve({"/": page("Orion", FACTS)}))
    assert fact in (result.answer or "") if fact else result.status == "stuck", (result.answer, result.detail)


def test_a_search_result_is_known_by_its_excerpt(site, run):
    box = "<form action=/search role=search><input name=q type=search></form>"
    hits = """<ul><li><a href=/minutes>Minutes</a><p>Ada Byron took notes</p>
        <li><a href=/staff>Who is who</a><p>Mario Santos, engineer</p></ul>"""
    staff = """<table><tr><th>Name<th>Room<th>Extension<tr><td>Maria Santos<td>1<td>4158
        <tr><td>Mario Santos<td>2<td>4185</table>"""
    url = site.serve(
        {"/": page("Wiki", box), "/search": page("Search results", hits), "/staff": page("Who is who", staff)}
    )
    assert run("What is Mario Santos's extension?", url).answer == "Extension: 4185"
    assert site.got("/minutes") == []
