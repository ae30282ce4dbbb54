"""Goals about a list's records: picked by comparison, counted, or changed where they stand."""

import pytest

from tests.support.site import Reply, page

BOOKS = [
    ("Salt Roads", "Travel", "£14.00", "2026-03-02"),
    ("Night Trains", "Travel", "£9.50", "2026-11-20"),
    ("Plain Bread", "Cookery", "£21.00", "2025-06-14"),
    ("Quick Soups", "Cookery", "£6.25", "2026-01-09"),
    ("Old Harbours", "Travel", "£11.00", "2024-08-30"),
]


@pytest.fixture
def shelf(site):
    """Three books a page."""
    books = dict(enumerate(BOOKS))

    def listing(request):
        start = 3 * (request.query.get("page") == "2")
        rows = "".join(
            f"<tr><td><a href=/books/{n}>{title}</a><td>{genre}<td>{price}<td>{added}"
            f"<td><form method=post action=/delete><button name=id value={n}>Delete</button></form>"
            for n, (title, genre, price, added) in list(books.items())[start : start + 3]
        )
        turn = "<a href=/>Previous</a>" if start else "<a href=/?page=2>Next</a>" * (len(books) > 3)
        return page("Books", f"<table><tr><th>Title<th>Genre<th>Price<th>Added<th>{rows}</table>{turn}")

    def delete(request):
        del books[int(request.form["id"])]
        return Reply(status=303, headers={"Location": "/"})

    details = {f"/books/{n}": page(book[0], f"<p>Price: {book[2]}</p>") for n, book in books.items()}
    return site.serve({"/": listing, "POST /delete": delete} | details), books


@pytest.mark.parametrize(
    ("goal", "number"),
    [
        ("Open the cheapest book", 3),
        ("open the most expensive book", 2),
        ("Open the cheapest travel book", 1),
        ("Open the newest book", 1),
        ("Open the second book", 1),
        ("abre el libro más barato", 3),
    ],
)
def test_a_record_is_picked_from_every_page_of_its_list(site, run, shelf, goal, number):
    result = run(goal, shelf[0])
    assert (result.status, result.url) == ("done", f"{site.url}/books/{number}"), result.detail


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("How many books are there?", "5 books"),
        ("How many books have the genre Travel?", "3 books"),
        ("Which book is the oldest?", "Old Harbours (Added: 2024-08-30)"),
    ],
)
def test_a_list_answers_as_a_whole(run, shelf, goal, answer):
    assert run(goal, shelf[0]).answer == answer


@pytest.mark.parametrize("goal", ["How many authors are there?", "Open the heaviest book", "Open the ninth book"])
def test_what_the_list_cannot_tell_is_not_guessed(run, shelf, goal):
    assert run(goal, shelf[0]).status == "stuck"


def test_all_but_one_are_deleted(run, shelf):
    url, books = shelf
    result = run('Delete all Travel books except "Night Trains"', url, approve=True)
    assert (result.status, sorted(books)) == ("done", [1, 2, 3]), result.detail


@pytest.mark.parametrize("goal", ['Delete all books except "Moon Gardens"', "Delete all the damaged books"])
def test_a_deletion_of_many_waits_until_every_word_fits(run, shelf, goal):
    url, books = shelf
    assert (run(goal, url, approve=True).status, len(books)) == ("stuck", 5)


def test_a_name_is_edited_where_it_stands(site, run):
    body = """<ul><li><span>Buy tea</span><li><span>Call the bank</span></ul><script>
        for (const name of document.querySelectorAll("span")) name.parentNode.ondblclick = () => {
          const box = Object.assign(document.createElement("input"), {value: name.textContent});
          name.replaceWith(box);
          box.onkeydown = ({key}) => { if (key === "Enter") { name.textContent = box.value; box.replaceWith(name);
            fetch("/rename", {method: "POST", body: new URLSearchParams({to: box.value})}) } } }</script>"""
    url = site.serve({"/": page("Chores", body), "POST /rename": Reply()})
    result = run('Rename "Call the bank" to "Visit the bank"', url, approve=True)
    assert (result.status, site.posted()) == ("done", [{"to": "Visit the bank"}]), result.detail


def test_a_row_is_ticked_for_a_bulk_action(site, run):
    rows = "".join(f"<tr><td><input type=checkbox name=id value={n}><td>{b[0]}<td>{b[1]}" for n, b in enumerate(BOOKS))
    body = f"""<form method=post action=/bulk><label>Action <select name=do><option><option>Archive selected
        <option>Delete selected</select></label><button>Go</button>
        <table><tr><th><th>Title<th>Genre{rows}</table></form>"""
    url = site.serve({"/": page("Books", body), "POST /bulk": page("Books", "<p class=success>1 book archived.</p>")})
    result = run('Archive the book "Plain Bread"', url, approve=True)
    assert (result.status, site.posted()) == ("done", [{"do": "Archive selected", "id": "2"}]), result.detail


def test_a_deletion_is_confirmed_by_typing_the_name(site, run):
    body = """<button onclick="sure.showModal()">Delete this project</button><dialog id=sure>
        <form method=post action=/delete><label>Type Atlas to confirm <input name=proof
        oninput="yes.disabled = this.value !== 'Atlas'"></label>
        <button id=yes disabled>I understand, delete it</button></form></dialog>"""
    url = site.serve({"/": page("Atlas", body), "POST /delete": page("Projects", "<p>The project was deleted.</p>")})
    result = run("delete the atlas project", url, approve=True)
    assert (result.status, site.posted()) == ("done", [{"proof": "Atlas"}]), result.detail


def test_looking_around_follows_no_link_that_changes_a_record(site, run):
    row = """<li><a href=/read/{0}>{1}</a> <a href=/a?n={0}>Mark as read</a>
        <a href=/b?n={0}><i class="fa fa-star-o">&nbsp;</i></a> <a href="/c?n={0}&csrf_token=x9">Sweep</a>"""
    body = "<ul>" + "".join(row.format(n, book[0]) for n, book in enumerate(BOOKS)) + "</ul>"
    assert run("Who translated Salt Roads?", site.serve({"/": page("Articles", body)})).status == "stuck"
    assert site.got("/a") + site.got("/b") + site.got("/c") == []
