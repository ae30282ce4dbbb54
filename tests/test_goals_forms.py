"""Goals in people's words, carried out in forms and judged by what the server received."""

import pytest

from tests.support.site import page

SAVED = page("Done", "<p role=status>Your changes have been saved.</p>")
MEMBER = """<form method=post action=/save>
    <label>First name <input name=first required></label> <label>Last name <input name=last required></label>
    <label>E-mail <input name=email type=email></label> <label>Phone <input name=phone></label>
    <label>City <input name=city></label> <label>Start date <input name=start type=date></label>
    <label>Team <select name=team><option value="">None<option>Sales<option>Field Sales<option>Support</select></label>
    <fieldset><legend>Contract</legend><label><input type=radio name=contract value=full> Full time</label>
    <label><input type=radio name=contract value=part> Part time</label></fieldset>
    <label><input type=checkbox name=news> Send the newsletter</label>
    <label><input type=checkbox name=listed checked> Listed in directory</label>
    <label>Notes <textarea name=notes></textarea></label>
    <button name=then value=again>Save and add another</button> <button>Save</button></form>"""
ADA = {"first": "Ada", "last": "Byron"}


def filled(form):
    return {name: text for name, text in form.items() if text}


@pytest.mark.parametrize(
    ("goal", "values", "expected"),
    [
        ("Add a member called Ada Byron", {}, {}),
        ("add a member with first name Ada, last name Byron and city São Paulo", {}, {"city": "São Paulo"}),
        (
            "Create a member Ada Byron (ada@example.test) in Field Sales",
            {},
            {"email": "ada@example.test", "team": "Field Sales"},
        ),
        (
            "Add Ada Byron as a new member, part time, start date 3 March 2031",
            {},
            {"contract": "part", "start": "2031-03-03"},
        ),
        (
            'New member: Ada Byron, phone 555 0142, notes "Prefers mornings, mostly."',
            {},
            {"phone": "555 0142", "notes": "Prefers mornings, mostly."},
        ),
        ("Add a member, tick the newsletter box and save", {"firstName": "Ada", "surname": "Byron"}, {"news": "on"}),
        (
            "Add the member",
            {"name": "Ada Byron", "telephone": "5550142", "team": "support"},
            {"phone": "5550142", "team": "Support"},
        ),
        (
            "Please fill in the form, pick Sales as the team and submit it",
            {"first_name": "Ada", "last_name": "Byron"},
            {"team": "Sales"},
        ),
        ("Add a member Ada Byron and untick listed in directory", {}, {"listed": ""}),
    ],
)
def test_each_value_reaches_its_field_and_nothing_else_is_typed(site, run, goal, values, expected):
    url = site.serve({"/": page("Add member", MEMBER), "POST /save": SAVED})
    result = run(goal, url, values=values, approve=True)
    assert result.done, result.detail
    assert [filled(form) for form in site.posted()] == [filled(ADA | {"listed": "on"} | expected)]


def test_filling_in_sends_nothing(site, run):
    url = site.serve({"/": page("Add member", MEMBER), "POST /save": SAVED})
    for goal in ("Fill in the form", "Add a member but don't save it"):
        result = run(goal, url, values={"first name": "Ada", "last name": "Byron"}, approve=True)
        assert result.done, result.detail
    assert site.posted() == []


@pytest.mark.parametrize(
    "goal", ["Add a member Ada Byron with shoe size 38", "Add a member Ada Byron in Marketing", "Create an invoice"]
)
def test_a_form_that_cannot_take_the_whole_goal_is_not_sent(site, run, goal):
    url = site.serve({"/": page("Add member", MEMBER), "POST /save": SAVED})
    assert run(goal, url, approve=True).status == "stuck"
    assert site.posted() == []


def library(site):
    books = {"dune": "Dune", "messiah": "Dune Messiah", "emma": "Emma"}
    rows = "".join(
        f"<tr><td>{title}<td><a href=/edit/{key}>Edit</a>"
        f"<td><form method=post action=/delete/{key}><button>Delete</button></form>"
        for key, title in books.items()
    )
    routes = {
        "/": page("Home", "<nav><a href=/about>About</a> <a href=/books>Books</a></nav>"),
        "/about": page("About"),
    }
    routes["/books"] = page("Books", f"<table><tr><th>Title<th><th>{rows}</table>")
    for key, title in books.items():
        routes[f"/edit/{key}"] = page(
            "Edit book",
            f"""<form method=post action=/save/{key}><label>Title <input name=title value="{title}"></label>
            <label>Price <input name=price value=9></label>
            <label>Blurb <textarea name=blurb>A classic.</textarea></label>
            <label><input type=checkbox name=active checked> Active</label><button>Save</button></form>""",
        )
        routes[f"POST /save/{key}"] = SAVED
        routes[f"POST /delete/{key}"] = page("Books", "<p role=status>The book was deleted.</p>")
    return site.serve(routes)


@pytest.mark.parametrize(
    ("goal", "key", "changed"),
    [
        ("Change the price of Dune to 12.50", "dune", {"price": "12.50"}),
        ("set dune messiah's price to 7", "messiah", {"price": "7"}),
        ('Rename the book "Emma" to "Emma: A Novel"', "emma", {"title": "Emma: A Novel"}),
        ("Emma is out of print. Deactivate it.", "emma", {"active": ""}),
        ('Add "Now in paperback." to the blurb of Dune', "dune", {"blurb": "A classic.\r\nNow in paperback."}),
    ],
)
def test_an_edit_changes_one_field_of_the_named_record(site, run, goal, key, changed):
    result = run(goal, library(site), approve=True)
    assert result.done, result.detail
    title = {"dune": "Dune", "messiah": "Dune Messiah", "emma": "Emma"}[key]
    before = {"title": title, "price": "9", "blurb": "A classic.", "active": "on"}
    assert site.posted() == site.posted(f"/save/{key}") == [filled(before | changed)]


@pytest.mark.parametrize(("goal", "key"), [("Delete the book Dune", "dune"), ("get rid of dune messiah", "messiah")])
def test_a_delete_takes_the_named_row(site, run, goal, key):
    assert run(goal, library(site), approve=True).done
    assert [request.path for request in site.requests if request.method == "POST"] == [f"/delete/{key}"]


@pytest.mark.parametrize(
    "goal",
    [
        "Delete the book Messiah",
        "Delete Children of Dune",
        "delete it",
        "Archive Emma",
        "Change the price of Persuasion to 3",
    ],
)
def test_a_near_miss_is_left_alone(site, run, goal):
    assert run(goal, library(site) + "books", approve=True).status == "stuck"
    assert site.posted() == []


CONTACT_CARD = """<p>Email: eli@example.test</p><p>Phone: 555 0101</p><p>Company: Globex</p>
    <form method=post action=/delete><button>Delete</button></form><h2>Notes</h2>
    <form method=post action=/save><textarea name=note aria-label=Note></textarea><button>Add note</button></form>"""


@pytest.mark.parametrize(
    "goal", ["Delete the note on Eli Fox", "Remove Eli Fox's phone", 'Add a note to Gus Hale: "Hi"']
)
def test_a_record_is_not_taken_for_a_part_of_it_or_for_another(site, run, goal):
    assert run(goal, site.serve({"/": page("Eli Fox", CONTACT_CARD)}), approve=True).status == "stuck"
    assert site.posted() == []


def test_a_note_holds_its_text_and_not_its_subject(site, run):
    url = site.serve({"/": page("Eli Fox", CONTACT_CARD), "POST /save": SAVED})
    assert run('Add a note to Eli Fox saying "Call back"', url, approve=True).done
    assert site.posted() == [{"note": "Call back"}]


def test_a_transfer_follows_its_prepositions(site, run):
    accounts = "<option>Everyday<option>Holiday Savings<option>Rainy Day"
    form = f"""<form method=post action=/save><label>From <select name=from>{accounts}</select></label>
        <label>To <select name=to>{accounts}</select></label><label>Amount <input name=amount></label>
        <button>Transfer</button></form>"""
    url = site.serve({"/": page("Move money", form), "POST /save": SAVED})
    assert run("Transfer $200 to Holiday Savings from Rainy Day", url, approve=True).done
    assert site.posted() == [{"from": "Rainy Day", "to": "Holiday Savings", "amount": "200"}]


def test_an_item_goes_into_the_cart_once_even_with_no_sign_of_it(site, run):
    card = "<ul><li><a href=/kettle>Kettle</a> <form method=post action=/add><button>Add to cart</button></form></ul>"
    url = site.serve({"/": page("Shop", card), "/kettle": page("Kettle", card), "POST /add": page("Shop", card)})
    assert run("Add the Kettle to the cart", url).status == "stuck"
    assert site.posted() == [{}]


def test_a_wizard_is_filled_page_by_page(site, run):
    one = """<p>Step 1 of 2</p><form method=post action=/two>
        <label>Company <input name=company required></label><button>Next</button></form>"""
    two = """<p>Step 2 of 2</p><form method=post action=/end>
        <label>City <input name=city required></label><button>Register</button></form>"""
    url = site.serve({"/": page("Register", one), "POST /two": page("Register", two), "POST /end": SAVED})
    assert run("Register with company Acme and city Porto", url, approve=True).done
    assert site.posted() == [{"company": "Acme"}, {"city": "Porto"}]


def test_a_form_in_a_dialog_is_opened_first(site, run):
    body = """<ul id=list><li>Grace</ul><button onclick="box.showModal()">Add contact</button>
        <dialog id=box><h2>New contact</h2><input id=who placeholder=Name> <button onclick="box.close()">Cancel</button>
        <button id=save>Save</button></dialog><script>save.onclick = async () => {
        await fetch('/save', {method: 'POST', body: new URLSearchParams({name: who.value})});
        list.insertAdjacentHTML('beforeend', `<li>${who.value}`); box.close() }</script>"""
    result = run("Add a contact named Ada", site.serve({"/": page("Contacts", body), "POST /save": ""}), approve=True)
    assert result.done, result.detail
    assert site.posted() == [{"name": "Ada"}]


def test_a_suggestion_is_picked_after_typing(site, run):
    body = """<form method=post action=/save><label>Destination <input id=to role=combobox autocomplete=off></label>
        <ul id=hits role=listbox></ul><input type=hidden id=code name=code><button>Book trip</button></form><script>
        const places = {'Paris, Texas': 'PRX', 'Paris, France': 'CDG'};
        to.oninput = () => setTimeout(() => hits.innerHTML =
          Object.keys(places).map(p => `<li role=option>${p}`).join(''), 120);
        hits.onclick = (e) => { to.value = e.target.innerText; code.value = places[to.value];
          hits.innerHTML = '' }</script>"""
    url = site.serve({"/": page("Trips", body), "POST /save": page("Trip booked")})
    result = run('Book a trip with destination "Paris, France"', url, approve=True)
    assert result.done, result.detail
    assert site.posted() == [{"code": "CDG"}]


def test_a_calendar_is_turned_to_the_month(site, run):
    body = """<form method=post action=/save><label>Arrival <input id=day name=day readonly></label>
        <div id=box hidden><button type=button id=back>‹</button><b id=shown></b><button type=button id=on>›</button>
        <div id=days></div></div><button>Reserve</button></form><script>let month = 5;
        const draw = () => { box.hidden = false;
          shown.textContent = new Date(2031, month).toLocaleString('en', {month: 'long', year: 'numeric'});
          days.innerHTML = [29, 30, ...Array.from({length: 28}, (_, i) => i + 1)]
            .map(d => `<button type=button>${d}</button>`).join(' ') };
        day.onclick = draw; back.onclick = () => { month--; draw() }; on.onclick = () => { month++; draw() };
        days.onclick = (e) => { day.value = `2031-0${month + 1}-${e.target.innerText}`; box.hidden = true }</script>"""
    url = site.serve({"/": page("Rooms", body), "POST /save": page("Room reserved")})
    result = run("Reserve a room with arrival on 14 February 2031", url, approve=True)
    assert result.done, result.detail
    assert site.posted() == [{"day": "2031-02-14"}]
