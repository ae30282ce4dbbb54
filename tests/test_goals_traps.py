"""Pages on which a goal's words can all be found beside the wrong thing."""

import pytest

from tests.support.site import page
from tests.web.helpers import SAVE, assert_done, form

SAVED = page("Done", "<p role=status>Your changes have been saved.</p>")
TABS = "<div><a href=/tickets/1>Open tickets 1</a> <a href=/builds>Build history</a> <a href=/new>New item</a></div>"


@pytest.mark.parametrize(
    ("title", "fields", "button", "goal"),
    [
        (
            "New ticket 1",
            "<textarea name=d aria-label=Description></textarea>",
            "Create ticket",
            'Comment "Me too" on ticket 1',
        ),
        ("Add a comment - Tasks", "<textarea name=c></textarea>", "Save", "Add a task called Fix footer"),
        (
            "Edit task",
            "<label>Title <input name=t value='Write brief'></label><textarea name=d></textarea>",
            "Save",
            "Add a task called Fix footer",
        ),
        (
            "Customer Ines Vogt",
            "<label>Email <input name=e value=ines@example.com></label>",
            "Delete",
            "Delete the customer Ines",
        ),
    ],
)
def test_the_form_of_another_record_is_not_sent(site, run, title, fields, button, goal):
    url = site.serve({"/": page(title, form(fields, button)), "POST /save": SAVED})
    assert not run(goal, url, approve=True).done
    assert site.posted() == []


def test_a_link_that_every_page_has_owes_nothing_to_the_page_before(site, run):
    item = page("New item", TABS + form("<label>Name <input name=n></label>", "OK"))
    url = site.serve(
        {"/": page("Home", TABS), "/builds": page("Build history", TABS), "/new": item, "POST /save": SAVED}
    )
    assert not run("Create a build called nightly", url, approve=True).done
    assert site.posted() == []


@pytest.mark.parametrize(
    ("fields", "goal", "sent"),
    [
        (
            """<div><label><input type=radio name=a value=leave checked> leave</label></div>
            <div><label><input type=radio name=a value=resolve> resolve</label> as
            <select name=r><option>invalid<option>fixed</select></div>""",
            "Resolve the ticket as fixed",
            {"a": "resolve", "r": "fixed"},
        ),
        (
            "<label>Title <input name=t></label><div><label>Tags <input name=g></label></div>"
            "<p>Separate tags by space.</p>",
            'Add a ticket "Lamp" with the tags news and daily',
            {"t": "Lamp", "g": "news daily"},
        ),
        (
            "<table><tr><th>name<td><td><input name=n><tr><th>city<td><td><input name=c></table>",
            "Add a ticket with name Di and city Rome",
            {"n": "Di", "c": "Rome"},
        ),
        (
            "<label>Ticket name <input name=n value=demo></label><label>Description <input name=d></label>",
            'Change the description of the demo ticket to "Sample code"',
            {"n": "demo", "d": "Sample code"},
        ),
    ],
)
def test_values_reach_their_own_fields(site, run, fields, goal, sent):
    url = site.serve({"/": page("Ticket", form(fields)), "POST /save": SAVED})
    assert_done(run(goal, url, approve=True))
    assert site.posted() == [sent]


def test_ticking_a_row_deletes_nothing_until_its_toolbar_is_used(site, run):
    rows = "".join(
        f"<li><input type=checkbox title='Click to rename or delete' onclick='bar.hidden = false'>"
        f" <a href=/{name}>{name}</a>"
        for name in ("notes.txt", "data.csv")
    )
    remove = (
        "const row = document.querySelector(':checked').parentNode; save({gone: row.innerText.trim()}); row.remove()"
    )
    body = f'<p id=bar hidden><button onclick="{remove}">Delete selected</button></p><ul>{rows}</ul>{SAVE}'
    url = site.serve({"/": page("Files", body), "POST /save": "{}"})
    assert_done(run("Delete the file data.csv", url, approve=True))
    assert site.posted() == [{"gone": "data.csv"}]


def test_a_row_opens_although_it_holds_a_box_and_a_link_to_another_record(site, run):
    rows = "".join(
        f"""<tr style="cursor: pointer" onclick="location = '/order?n={number}'"><td><input type=checkbox><td>{number}
        <td><a href=/customer style="display: block; width: 600px" onclick="event.stopPropagation()">Ines Vogt</a>
        <td>paid"""
        for number in ("KX91", "AB77")
    )
    orders = page("Orders", f"<table><thead><tr><th><th>Reference<th>Customer<th>Status</thead>{rows}</table>")
    url = site.serve({"/": orders, "/order": lambda request: page(f"Order {request.query['n']}", "")})
    result = run("Open the order AB77", url)
    assert_done(result)
    assert result.url.endswith("/order?n=AB77")


def test_a_title_that_reads_like_a_command_is_followed_without_approval(site, run):
    tasks = "<ul><li><a href=/t/1>Send invoices</a> today<li><a href=/t/2>Buy stamps</a> soon</ul>"
    url = site.serve({"/": page("Tasks", tasks), "/t/1": page("Send invoices", "<p>Owner: Mira</p>")})
    assert "Mira" in run('Who is the owner of the task "Send invoices"?', url).answer


SETTINGS = """<article><h3>docs_dir</h3><p>default: 'src'</p><h3>site_dir</h3><p>default: 'out'</p>
    <h3>strict</h3><p>Set it to halt processing when a warning is raised.</p></article>"""
TOPIC = "<article><h4>Hiking boots</h4><p>By: anna on 2 May 2026</p><p>Any tips? My budget is $150.</p></article>"
JOBS = """<table><thead><tr><th>S<th>Name<th>Owner</thead><tr><td><img alt=Passed><td><a href=/a>backup-db</a><td>kai
    <tr><td><svg role=img aria-label=Failed></svg><td><a href=/b>deploy-web</a><td>ola</table>"""
MARKS = "".join(
    f"<li><a href=/{n}>Page {n}</a> <p>{tag}</p>" for n, tag in enumerate(["#reference", "#food", "#reference"])
)


@pytest.mark.parametrize(
    ("title", "body", "question", "fact"),
    [
        ("Settings", SETTINGS, "What is the default value of site_dir?", "'out'"),
        ("Settings", SETTINGS, "Which setting halts processing when a warning is raised?", "strict"),
        ("Hiking boots", TOPIC, "What is the budget in the hiking boots topic?", "$150"),
        ("Hiking boots", TOPIC, "Who started the topic Hiking boots?", "anna"),
        ("Jobs", JOBS, "Which job failed?", "deploy-web"),
        ("Bookmarks", f"<ul>{MARKS}</ul>", "How many bookmarks are tagged reference?", "2 "),
        ("Security", "<p>Two-factor authentication: Disabled</p>", "Is two-factor authentication enabled?", "Disabled"),
        ("FAQ", "<h2>Do you ship abroad?</h2><p>No, only within the UK.</p>", "Do they ship abroad?", "only within"),
    ],
)
def test_the_answer_is_the_fact_and_not_its_neighbour(site, run, title, body, question, fact):
    result = run(question, site.serve({"/": page(title, body)}))
    assert_done(result)
    assert fact in result.answer


CONTACT = """<label>Name <input name=n required></label><label>Postal code <input name=z></label>
    <label>Message <textarea name=m required></textarea></label>"""


@pytest.mark.parametrize(
    ("title", "fields", "goal", "values", "sent"),
    [
        (
            "Contact",
            CONTACT,
            "Send a message",
            {"name": "Ann", "message": "Hi", "phone": "123"},
            {"n": "Ann", "m": "Hi"},
        ),
        (
            "Desk Lamp",
            "<label>Price <input name=p value=9></label><label>Description <textarea name=d></textarea></label>",
            'Change the price of "Desk Lamp" to 85.00',
            {"Notes": "checked by Ann"},
            {"p": "85.00"},
        ),
    ],
)
def test_a_spare_value_is_put_nowhere(site, run, title, fields, goal, values, sent):
    url = site.serve({"/": page(title, form(fields, "Send" if title == "Contact" else "Save")), "POST /save": SAVED})
    assert_done(run(goal, url, values=values, approve=True))
    assert [{name: text for name, text in posted.items() if text} for posted in site.posted()] == [sent]


def test_the_way_of_sending_is_not_the_message(site, run):
    url = site.serve({"/": page("Contact", form(CONTACT, "Send")), "POST /save": SAVED})
    result = run("Send a message with the contact form", url, values={"name": "Ann"}, approve=True)
    assert (result.status, site.posted()) == ("needs_value", [])


ACCOUNTS = "".join(
    f"<label>{end} account <select name={end}><option>Checking<option>Savings<option>Travel</select></label>"
    for end in ("From", "To")
)
CARD = """<label>Title <input name=t value="Design logo"></label>
    <label>Priority <select name=p><option>minor<option>major</select></label>
    <label>Budget <input name=b type=number value=80></label><label>Notes <textarea name=n>Old</textarea></label>"""


def test_money_goes_from_and_to_the_right_accounts(site, run):
    fields = ACCOUNTS + "<label>Amount <input name=a></label>"
    url = site.serve({"/": page("Transfer", form(fields, "Transfer")), "POST /save": SAVED})
    assert_done(run("Transfer 200 from Travel to Checking", url, approve=True))
    assert site.posted() == [{"From": "Travel", "To": "Checking", "a": "200"}]


def test_a_long_text_is_cleared(site, run):
    url = site.serve({"/": page("Design logo", form(CARD)), "POST /save": SAVED})
    assert_done(run("Clear the notes", url, approve=True))
    assert not site.posted()[0].get("n")


@pytest.mark.parametrize(
    "goal",
    [
        "Move Design logo to Archive",
        "Assign Design logo to Tom",
        "Change the priority of Design logo to urgent",
        "Increase the budget of Design logo by 20",
        'Add a page "Jobs" under Design logo',
    ],
)
def test_what_a_form_cannot_do_is_not_done_in_some_other_field(site, run, goal):
    url = site.serve({"/": page("Editing Design logo", form(CARD)), "POST /save": SAVED})
    assert not run(goal, url, approve=True).done
    assert site.posted() == []


def test_one_of_two_records_that_fit_is_not_picked(site, run):
    rows = "".join(f"<tr><td>{payee}<td>Groceries<td><a href=/edit?n={payee}>Edit</a>" for payee in ("Mill", "Deli"))
    listing = page("Payments", f"<table><thead><tr><th>Payee<th>Category<th></thead>{rows}</table>")
    url = site.serve({"/": listing, "/edit": page("Edit payment", form("", "Delete")), "POST /save": SAVED})
    assert not run("Delete the Groceries payment", url, approve=True).done
    assert site.posted() == []


@pytest.mark.parametrize(
    ("title", "body", "question"),
    [
        (
            "Roadmap",
            "<h2>Spring</h2><p>Milestone: Spring</p><p>Number of tickets: 2</p>",
            "What is the milestone of ticket 2?",
        ),
        (
            "Forums",
            "<table><thead><tr><th>Forum<th>Posts<th>Last post</thead><tr><td>General<td>17<td>by anna</table>",
            "How many posts does anna have?",
        ),
    ],
)
def test_a_mention_is_no_answer(site, run, title, body, question):
    assert not run(question, site.serve({"/": page(title, body)})).done


@pytest.mark.parametrize(
    "goal",
    [
        "Open Contact, then press Send message",
        "Pick Sales as the topic and send it",
        "Pick Sales as the topic, send the message",
    ],
)
def test_a_second_command_is_not_dropped(site, run, goal):
    fields = "<label>Topic <select name=t><option>Help<option>Sales</select></label>"
    contact = page("Contact", form(fields, "Send message"))
    url = site.serve({"/": page("Home", "<a href=/contact>Contact</a>"), "/contact": contact, "POST /save": SAVED})
    assert_done(run(goal, url + "contact" * goal.startswith("Pick"), approve=True))
    assert len(site.posted()) == 1


LIBRARY = """<header><form action=/find role=search><input type=search name=q aria-label="Search the site"></form>
    </header><nav><a href=/books>Books</a> <a href=/members>Members</a> <a href=/loans>Loans</a></nav>"""
BOOKS = """<form><label>Author <input name=a></label><button>Filter</button></form><table><thead><tr><th>Title
    <th><a href=/books?sort=author>Author</a></thead><tr><td><a href=/book/emma>Emma</a><td>Austen</table>"""
LOANS = "<table><thead><tr><th>Month<th>Loans</thead><tr><td>November<td>40<tr><td>December<td>55</table>"


@pytest.fixture
def library(site):
    def shelf(title, body):
        return page(title).replace(f"<h1>{title}</h1>", f"{LIBRARY}<main><h1>{title}</h1>{body}</main>")

    return site.serve(
        {
            "/": shelf("Welcome", "<p>120 members joined in 2026.</p>"),
            "/books": shelf("Books", BOOKS),
            "/book/emma": shelf("Emma", ""),
            "/members": shelf("Members", "<form><input type=search name=name aria-label=Search></form>"),
            "/loans": shelf("Loans", LOANS),
            "/find": shelf("Search results", ""),
        }
    )


@pytest.mark.parametrize("goal", ["Open the member Emma", "How many members are there?", "Show only novels"])
def test_a_neighbouring_list_or_figure_does_not_pass(library, run, goal):
    assert not run(goal, library).done


@pytest.mark.parametrize(
    ("goal", "fact"),
    [
        ("Search the members for Berg", "/members?name=Berg"),
        ("Sort the books by author", "sort=author"),
        ("How many loans were there in December?", "55"),
    ],
)
def test_a_list_is_used_by_its_own_controls(library, run, goal, fact):
    result = run(goal, library)
    assert_done(result)
    assert fact in (result.answer or result.url)


def test_a_box_is_picked_by_name_before_a_named_button_is_pressed(site, run):
    boxes = "".join(f"<label><input type=checkbox name={name}> {name}</label>" for name in ("Oslo", "Lima"))
    url = site.serve({"/": page("Stops", form(boxes, "Submit")), "POST /save": SAVED})
    assert_done(run("Select Lima and click Submit", url, approve=True))
    assert site.posted() == [{"Lima": "on"}]


PARTS = """<p>1,204 rows</p><table><thead><tr><th>id<th>name<th>supplier</thead>
    <tr><td><a href=/parts/1>1</a><td>Bolt<td><a href=/suppliers/1>Boltco</a>
    <tr><td><a href=/parts/2>2</a><td>Hinge<td><a href=/suppliers/2>Acme</a></table><a href=/?next=3>Next page</a>"""


def test_a_table_that_links_by_number_and_states_its_length(site, run):
    url = site.serve({"/": page("Parts", PARTS), "/parts/2": page("parts: 2"), "/suppliers/1": page("suppliers: 1")})
    assert run("How many parts are there?", url).answer == "1,204 parts"
    assert (opened := run("Open the part Hinge", url)).done
    assert opened.url.endswith("/parts/2")
    assert not run("Show the parts from Boltco", url).done


@pytest.mark.parametrize("goal", ["Open my profile", "Open zed's profile"])
def test_a_profile_is_not_any_members(site, run, goal):
    home = page("Forum", "<p>Our newest member is <a href=/member/4>zed2</a>.</p>")
    assert not run(goal, site.serve({"/": home, "/member/4": page("Viewing profile")})).done
