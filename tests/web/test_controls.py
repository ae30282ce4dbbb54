"""Fields that do more than hold text, gestures, uploads and downloads."""

from pathlib import Path

import pytest

from jevelin.browser.downloads import safe_name
from tests.support.site import Reply, page
from tests.web.helpers import assert_done, form, ref


def options(texts):
    return "<option>" + "".join(f"<option>{text}" for text in texts)


MONTHS = "January February March April May June July August September October November December".split()
BOXES = "".join(
    f'<input name=c{n} maxlength=1 aria-label="Digit {n}" oninput="nextElementSibling?.focus()">' for n in range(1, 5)
)
FIELDS = {
    "formats itself": (
        """<label>Phone <input name=v type=tel
        oninput="value = value.replace(/\\D/g, '').replace(/(...)(...)(.*)/, '($1) $2-$3')"></label>""",
        "Set the phone to 5551234567 and save", {"v": "(555) 123-4567"},
    ),
    "takes one key at a time": (
        """<label>Phone <input name=v onbeforeinput="event.preventDefault()" onkeydown="
        if (/^\\d$/.test(event.key)) value += (value.length == 3 ? '-' : '') + event.key;
        if (event.key == 'Backspace') value = ''"></label>""",
        "Set the phone to 5551234 and save", {"v": "555-1234"},
    ),
    "is replaced on focus": (
        """<label>City <input onfocus="const real = document.createElement('input'); real.name = 'v';
        setTimeout(() => { this.replaceWith(real); real.focus() })"></label>""",
        'Set the city to "Porto" and save', {"v": "Porto"},
    ),
    "opens its own editor": (
        """<label>Title <input id=t name=v onfocus="big.hidden = false; big.focus()"></label>
        <textarea id=big hidden oninput="t.value = value"></textarea>""",
        'Set the title to "Notes" and save', {"v": "Notes"},
    ),
    "time": ("<label>Start time <input name=v type=time></label>", "Set the start time to 2:30 pm and save", {"v": "14:30"}),
    "date and time": (
        "<label>Reminder <input name=v type=datetime-local></label>",
        "Set the reminder to 14 March 2031 at 9:15 am and save", {"v": "2031-03-14T09:15"},
    ),
    "is dictated to": ("<label>Message <input name=v></label>", "Type hello into the Message box and save", {"v": "hello"}),
    "drawn slider": (
        """<div role=slider tabindex=0 aria-label=Rating aria-valuenow=1 style="height:20px" onkeydown="
        h.value = ariaValueNow = +ariaValueNow + (event.key == 'ArrowRight' ? 1 : -1)"></div><input type=hidden id=h name=v>""",
        "Set the rating to 4 and save", {"v": "4"},
    ),
    "has late options elsewhere": (
        """<label for=t>Country</label><button type=button id=t aria-haspopup=listbox
        onclick="setTimeout(() => document.body.append(list.content.cloneNode(true)), 400)">Choose</button>
        <template id=list><ul role=listbox onclick="h.value = t.textContent = event.target.textContent; this.remove()">
        <li role=option>Chile</li><li role=option>Peru</li></ul></template><input type=hidden id=h name=v>""",
        "Choose Peru as the country and save", {"v": "Peru"},
    ),
    "range": ("<label>Volume <input name=v type=range></label>", "Set the volume to 70 and save", {"v": "70"}),
    "date over three selects": (
        f"""<fieldset><legend>Date of birth</legend><select name=d aria-label=Day>{options(range(1, 32))}</select>
        <select name=m aria-label=Month>{options(MONTHS)}</select>
        <select name=y aria-label=Year>{options(range(1950, 2020))}</select></fieldset>""",
        "Set the date of birth to 4 March 1990 and save", {"d": "4", "m": "March", "y": "1990"},
    ),
    "code boxes": (
        f"<p>Enter the code that we sent you</p><div>{BOXES}</div>",
        "Enter the code 4938 and save", {"c1": "4", "c2": "9", "c3": "3", "c4": "8"},
    ),
    "styled box": (
        "<label><input type=checkbox name=v hidden><span>Weekly digest</span></label>",
        "Tick Weekly digest and save", {"v": "on"},
    ),
    "already ticked": (
        "<label><input type=checkbox name=v checked>Weekly digest</label>", "Tick Weekly digest and save", {"v": "on"}
    ),
    "enabled by typing": (
        """<label>City <input name=v onkeyup="form.querySelector('button').disabled = !value"></label>
        <script>onload = () => document.querySelector('button').disabled = true</script>""",
        'Set the city to "Porto" and save', {"v": "Porto"},
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", FIELDS)
def test_a_field_that(site, run, show, kind):
    fields, goal, sent = FIELDS[kind]
    assert_done(run(goal, show("Profile", form(fields)), approve=True))
    assert site.posted() == [sent]


def test_a_given_date_is_spread_over_three_selects(site, run, show):
    fields, _, sent = FIELDS["date over three selects"]
    url = show("Profile", form(fields))
    assert_done(run("Update the profile", url, values={"date of birth": "1990-03-04"}, approve=True))
    assert site.posted() == [sent]


def test_a_secret_code_fills_its_boxes_in_one_step_and_is_never_shown(site, run, show):
    fields, _, sent = FIELDS["code boxes"]
    url = show("Two-step check", form(fields, "Verify"))
    result = run("Enter the verification code and submit it", url, values={"verification code": "4938"}, approve=True)
    assert_done(result)
    assert ([step.operation for step in result.steps], site.posted()) == (["type", "click"], [sent])
    assert "4938" not in repr(result.steps) + repr(result.evidence)


@pytest.mark.parametrize(
    ("script", "held"),
    [("value = 'Lisbon'", "Lisbon"), ("value = (value.replace(/\\D/g, '') / 100).toFixed(2)", "1.25")],
)
def test_typing_with_the_wrong_effect_fails_and_says_what_the_field_holds(site, run, show, script, held):
    url = show("Profile", form(f'<label>Budget <input name=v oninput="{script}"></label>'))
    result = run("Set the budget to 125 and save", url, approve=True)
    assert (result.status, site.posted()) == ("stuck", [])
    assert f'holds "{held}"' in result.detail


def test_a_search_box_that_opens_another_is_searched_in(site, run):
    body = """<input placeholder=Search onfocus="d.hidden = false; q.focus()"><div id=d hidden role=dialog
        style="position:fixed;inset:0;background:white"><form action=/r><input id=q name=q type=search></form></div>"""
    assert_done(run('Search for "owls"', site.serve({"/": page("Docs", body), "/r": page("Search results")})))
    assert site.got("/r") == [{"q": "owls"}]


def test_a_picker_that_commits_on_close_is_closed(site, run, show):
    body = """<button role=combobox aria-label=Labels aria-expanded=false id=b onclick="toggle(true)">None</button>
        <div id=shade hidden style="position:fixed;inset:0" onclick="event.target == shade && toggle(false)">
        <ul role=listbox aria-multiselectable=true style="background:white;width:9em;margin-top:9em">
        <li role=option>Bug<li role=option>Urgent</ul></div><script>
        shade.firstElementChild.onclick = (event) => event.target.ariaSelected = 'true';
        onkeydown = (event) => event.key == 'Escape' && !shade.hidden && toggle(false);
        function toggle(open) { shade.hidden = !open; b.ariaExpanded = open; if (open) return;
            save({labels: b.textContent = document.querySelector('[aria-selected]')?.textContent}) }</script>"""
    assert_done(run("Set the labels to Urgent", show("Ticket", body), approve=True))
    assert site.posted() == [{"labels": "Urgent"}]


def test_an_icon_is_known_by_its_markup(site, run, show):
    body = "".join(
        f'<button onclick="save({{icon: `{icon}`}})"><svg width=16 height=16><use href="#icon-{icon}"/></svg></button>'
        for icon in ("pencil", "trash")
    )
    assert_done(run("Delete the report", show("Report", body), approve=True))
    assert site.posted() == [{"icon": "trash"}]


def board(script):
    columns = "<section id=todo><h2>To do</h2><ul><li>Write tests<li>Fix login</ul></section><section id=done><h2>Done</h2><ul></ul></section>"
    return f"""<style>section {{ float: left; width: 200px }} ul {{ min-height: 90px; user-select: none }}</style>
        {columns}<script>let held;
        const drop = (list) => {{ list.append(held); save({{[held.textContent]: list.parentNode.id}}) }};
        const cards = document.querySelectorAll('li'), lists = document.querySelectorAll('ul'); {script}</script>"""


GESTURES = {
    "native drag": (
        board("""for (const card of cards) { card.draggable = true; card.ondragstart = () => { held = card } }
        for (const list of lists) { list.ondragover = () => false; list.ondrop = () => drop(list) }"""),
        'Drag "Fix login" to Done', {"Fix login": "done"},
    ),
    "pointer drag": (
        board("""onpointerdown = (event) => held = event.target;
        onpointerup = (event) => drop(document.elementFromPoint(event.x, event.y).closest('ul'))"""),
        "Move the Fix login card to the Done column", {"Fix login": "done"},
    ),
    "double click": (
        "<p>notes.txt</p><p>budget.xls</p><script>ondblclick = (e) => save({opened: e.target.innerText})</script>",
        "Double-click budget.xls", {"opened": "budget.xls"},
    ),
    "chord": (
        "<script>onkeydown = (e) => e.ctrlKey && e.shiftKey && e.code == 'KeyK' && save({key: e.key})</script>",
        "Press Ctrl+Shift+K", {"key": "K"},
    ),
    "drag and drop in two clauses": (
        "<div draggable=true>Apple</div><div style='height:90px' ondragover='return false' ondrop='save({x: 1})'>Basket</div>",
        "Drag Apple and drop it on the Basket", {"x": 1},
    ),
    "chord in a field": (
        """<label>Message <textarea onkeydown="event.ctrlKey && event.key == 'Enter' && save({v: value})"></textarea></label>""",
        'Type "hi there" in the message box and press Ctrl+Enter', {"v": "hi there"},
    ),
    "menu by name": (
        """<div onmouseenter="tools.hidden = false"><span>Account</span>
        <div id=tools hidden><button onclick="save({x: 1})">Activate</button></div></div>""",
        "Open the Account menu and click Activate", {"x": 1},
    ),
    "confirm by name": (
        """<button onclick="confirm('Really?') && save({x: 1})">Activate</button>""",
        "Click Activate in the widget and accept the dialog", {"x": 1},
    ),
    "hover": (
        """<div onmouseenter="tools.innerHTML = '<button onclick=save({x:1})>Activate</button>'">
        <span>Account</span><div id=tools></div></div>""",
        "Hover over Account and click Activate", {"x": 1},
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", GESTURES)
def test_a_gesture(site, run, show, kind):
    body, goal, sent = GESTURES[kind]
    assert_done(run(goal, show("Board", body), approve=True))
    assert site.posted() == [sent]


@pytest.mark.parametrize("kind", ["native drag", "chord"])
def test_a_gesture_that_may_commit_needs_approval(site, run, show, kind):
    body, goal, _ = GESTURES[kind]
    assert (run(goal, show("Board", body)).status, site.posted()) == ("needs_approval", [])


SEND_FILE = "async ({target: {files: [file]}}) => save({[file.name]: await file.text()})"
UPLOADS = {
    "input": f"<label>Attachment <input type=file id=f></label><script>f.onchange = {SEND_FILE}</script>",
    "hidden input": f"""<div><button onclick="f.click()">Choose a file</button><input type=file id=f hidden></div>
        <script>f.onchange = {SEND_FILE}</script>""",
    "chooser": f"""<button id=b>Upload a file</button><script>b.onclick = () =>
        Object.assign(document.createElement('input'), {{type: 'file', onchange: {SEND_FILE}}}).click()</script>""",
}


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.txt").write_text("Dear all")
    return tmp_path / "notes.txt"


@pytest.mark.parametrize("kind", UPLOADS)
def test_a_given_file_is_uploaded(site, run, show, notes, kind):
    assert_done(run("Upload the file", show("Documents", UPLOADS[kind]), values={"file": notes}, approve=True))
    assert site.posted() == [{"notes.txt": "Dear all"}]


def test_a_file_named_in_the_goal_is_sent_with_its_form(site, run, show, notes):
    fields = "<label>Title <input name=title></label><label>Document <input type=file name=doc required></label>"
    url = show("Documents", form(fields, "Upload").replace("<form", "<form enctype=multipart/form-data"))
    assert_done(run(f'Upload {notes} with the title "Minutes"', url, approve=True))
    (body,) = (request.body for request in site.requests if request.method == "POST")
    assert all(part in body for part in ("Minutes", 'filename="notes.txt"', "Dear all"))


def test_an_upload_that_sends_at_once_needs_approval(site, run, show, notes):
    result = run("Upload the file", show("Documents", UPLOADS["input"]), values={"file": notes})
    assert (result.status, site.posted()) == ("needs_approval", [])


@pytest.mark.parametrize("kind", ["input", "chooser"])
def test_a_file_is_uploaded_directly(site, agent, show, notes, kind):
    agent.open(show("Documents", UPLOADS[kind]))
    assert agent.upload(agent.observe().controls[0].ref, notes).success
    assert site.posted() == [{"notes.txt": "Dear all"}]


REPORT = Reply("a,b", headers={"Content-Type": "text/csv", "Content-Disposition": 'attachment; filename="../q1.csv"'})


@pytest.mark.parametrize(
    ("goal", "link"),
    [
        ("Download the sales report", "<a href=/sales.csv>Sales report</a>"),
        ("Open the sales report", "<a href=/sales.csv>Sales report</a>"),
        ("Download the sales report", "<a href=/sales.csv download>Download sales report (CSV)</a>"),
        ("Download the sales report", "<a href=/sales.csv target=_blank>Sales report</a>"),
        ("Download the sales report", "<a href=/reports>Reports</a>"),
        (
            "Export the sales report",
            """<button onclick="fetch('/sales.csv').then((r) => r.blob()).then((blob) => Object.assign(
            document.createElement('a'), {href: window.URL.createObjectURL(blob), download: 'q1.csv'}).click())"
            >Export sales report</button>""",
        ),
    ],
)
def test_a_download_is_fetched_once_and_listed(site, run, home, goal, link):
    listing = page("Reports", "<a href=/costs.csv>Cost report</a> <a href=/sales.csv>Sales report</a>")
    url = site.serve({"/": page("Home", link), "/reports": listing, "/sales.csv": REPORT})
    result = run(goal, url, approve=goal.startswith("Export"))
    assert_done(result)
    (file,) = (Path(download.path) for download in result.downloads)
    assert (list((home / "downloads").iterdir()), file.read_text()) == ([file], "a,b")
    assert (file.name.endswith("q1.csv"), site.got("/sales.csv")) == (True, [{}])


def test_a_file_that_the_browser_could_show_is_saved(site, run):
    rows = "".join(f"<tr><td>{month} 2031<td><a href=/{month}.pdf>Download</a>" for month in ("March", "April"))
    pdf = Reply("%PDF-1.4", headers={"Content-Type": "application/pdf"})
    result = run(
        "Download the invoice for April 2031",
        site.serve({"/": page("Billing", f"<table>{rows}</table>"), "/April.pdf": pdf}),
    )
    assert (result.done, [download.name for download in result.downloads]) == (True, ["April.pdf"])


def test_a_link_that_downloads_nothing_is_not_a_download(site, run):
    url = site.serve({"/": page("Home", "<a href=/s>Download sales report</a>"), "/s": page("Upgrade first")})
    assert not run("Download the sales report", url).done


def test_a_start_address_that_is_a_file_is_downloaded(site, run):
    result = run("Download the file", site.serve({"/": REPORT}))
    assert (result.done, len(result.downloads), len(site.got("/"))) == (True, 1, 1)


def test_a_second_download_keeps_the_first(site, agent):
    agent.open(site.serve({"/": page("Home", "<a href=/sales.csv>Sales</a>"), "/sales.csv": REPORT}))
    assert len({agent.click(ref(agent, "Sales")).downloads[0].path for _ in range(2)}) == 2


@pytest.mark.parametrize(
    ("suggested", "name"),
    [("../../.bashrc", "bashrc"), ("a\\b:c.txt", "b_c.txt"), ("CON.txt", "_CON.txt"), ("..", "download")],
)
def test_a_suggested_name_is_made_safe(suggested, name):
    assert safe_name(suggested) == name
