"""Steering by ref: each reply says what changed, stays small, keeps secrets, and commits nothing without leave."""

import re

import pytest

from jevelin.api.tools.replies import UNTRUSTED
from tests.mcp.clients import Python
from tests.support.chrome import eventually
from tests.support.pages import CONTACT, PASSWORD, SIGN_IN
from tests.support.site import Reply, page
from tests.web.test_controls import GESTURES


def click(call, ref, **more):
    return call("interact", action="click", ref=ref, **more)


def test_each_action_says_what_changed(call, show, site):
    seen = show("""<label>Name <input></label><label><input type=checkbox>News</label>
        <label>Size <select><option>Small<option>Large</select></label><button>Idle</button>
        <button onclick="more.hidden = false; setTimeout(() => document.body.append('Ready now'), 1700)">Details</button>
        <p id=more hidden><a href=/next>Onward</a></p><p style="margin-top:3000px">The end</p>""")
    name, news, size = map(seen.ref, ["Name", "News", "Size"])
    filled = call("interact", action="fill", fields={name: "Ada", news: True, size: "large"})
    assert all(words in filled for words in ['"Name" = "Ada"', '"News" checked', '"Size" = "Large"'])
    assert '"News" unchecked' in call("interact", action="uncheck", ref=news)
    assert '= "Small"' in call("interact", action="select", ref=size, text="Small")
    assert '= "Bob"' in call("interact", action="type", ref=name, text="Bob")
    assert '= "Bo"' in call("interact", action="press", ref=name, text="Backspace")
    assert "Nothing changed" in click(call, seen.ref("Idle"))
    assert not call("interact", action="scroll", text="bottom").failed
    onward = click(call, seen.ref("Details")).ref("Onward")
    assert 'added: "Ready now"' in call("interact", action="wait", text="ready now")
    assert "Nothing changed" in call("observe", changes=True)
    site.serve({"/next": page("Next")})
    assert 'Page "Next"' in click(call, onward)
    assert 'Page "Home"' in call("interact", action="back")


def test_gestures(call, show, site):
    board = show(GESTURES["native drag"][0])
    call("interact", action="drag", ref=board.ref("Fix login"), onto=board.ref("Done"))
    call("interact", action="double_click", ref=show(GESTURES["double click"][0]).ref("budget.xls"))
    assert '"Activate"' in call("interact", action="hover", ref=show(GESTURES["hover"][0]).ref("Account"))
    assert site.posted() == [{"Fix login": "done"}, {"opened": "budget.xls"}]


def test_a_failed_request_and_a_failed_field_are_not_passed_over(call, show, site):
    seen = show(
        "<label>Name <input></label><select aria-label=Size><option>Small</select><button onclick=save({})>Sync</button>"
    )
    site.serve({"POST /save": Reply(status=500)})
    assert "A request that it sent failed.\nNothing changed on the page." in click(call, seen.ref("Sync"))
    filled = call("interact", action="fill", fields={seen.ref("Name"): "Ada", seen.ref("Size"): "Huge"})
    assert filled.failed
    assert "not done" in filled
    assert '"Name" = "Ada"' in filled


@pytest.mark.parametrize("between", ["nothing", "observe", "extract", "run"])
def test_a_ref_never_passes_to_a_row_that_took_its_place(call, show, site, between):
    site.serve({"/go": lambda _: str(site.closing.wait() and "")})
    seen = show("""<ul><li><b>Invoice 1</b> <button>Pick</button></li><li><b>Invoice 2</b> <button>Pick</button></li></ul>
        <script>onclick = (event) => save({picked: event.target.parentNode.firstChild.textContent})
        fetch('/go').then(() => { document.querySelector('b').textContent = 'Invoice 3'; fetch('/went') })</script>""")
    site.closing.set()
    eventually(lambda: site.got("/went"))
    if between != "nothing":
        assert not call(between, **{"goal": "Open Home"} if between == "run" else {}).failed
    refused = click(call, seen.ref("Pick"))
    assert (refused.failed, "Not done" in refused, site.posted()) == (True, True, [])
    click(call, call("observe").ref("Pick"))
    assert site.posted() == [{"picked": "Invoice 3"}]


def test_a_ref_from_an_earlier_page_fails_clearly(call, show):
    stale = show("<button>Show</button>").ref("Show")
    show("<button>Show</button>")
    assert "observe it again" in (refused := click(call, stale))
    assert refused.failed


@pytest.mark.parametrize(
    ("control", "name", "held"),
    [
        ("<button onclick=save({})>Delete account</button>", "Delete account", True),
        ("<form method=post action=/save><button>Whoosh</button></form>", "Whoosh", True),
        ("<input aria-label=Note value=x><button onclick=save({})>Add</button>", "Add", True),
        ("<button onclick=save({})>削除</button>", "削除", True),
        ("<button role=switch aria-checked=false onclick=save({})>Public</button>", "Public", True),
        ("<button onclick=save({})>Arrival date</button>", "Arrival date", False),
        ("<button onclick=save({})>Add to cart</button>", "Add to cart", False),
        ("<label><input type=checkbox onclick=save({})>Milk</label>", "Milk", False),
    ],
)
def test_only_a_recognisable_commitment_waits_for_approval(call, show, site, control, name, held):
    ref = show(control).ref(name)
    assert ("needs approval" in click(call, ref), len(site.posted())) == (held, not held)
    if held:
        click(call, ref, approve=True)
        assert len(site.posted()) == 1


@pytest.mark.parametrize(
    "how", [{"action": "press", "text": "enter"}, {"action": "type", "text": "Ada", "submit": True}]
)
def test_enter_is_no_way_round_approval(call, show, site, how):
    seen = show(CONTACT)
    call("interact", action="fill", fields={seen.ref("Message"): "Hi", seen.ref("Name"): "Ada"})
    asked = call("interact", **how, ref=seen.ref("Name") if "submit" in how else None)
    assert ("needs approval" in asked, "Message: Hi" in asked, site.posted()) == (True, True, [])


def test_a_yes_covers_only_the_page_that_was_shown(call, show, site):
    site.serve({"/go": lambda _: str(site.closing.wait() and "")})
    pay = show("""<p id=p>Total: $10.00</p><p>a<p>b<p>c<p>d<p>e</p><button onclick=save({})>Pay now</button>
        <script>fetch('/go').then(() => { p.textContent = 'Total: $99.00'; fetch('/went') })</script>""").ref("Pay now")
    assert "needs approval" in click(call, pay)
    site.closing.set()
    eventually(lambda: site.got("/went"))
    again = click(call, pay, approve=True)
    assert ("needs approval again" in again, "$99.00" in again, site.posted()) == (True, True, [])
    click(call, pay, approve=True)
    assert site.posted() == [{}]


@pytest.mark.parametrize("modern", [True, False])
def test_a_no_at_the_clients_prompt_sends_nothing(stack, server, show, site, modern):
    client = Python(stack, "http", server, modern, says="decline")
    declined = click(client, show("<button onclick=save({})>Delete</button>").ref("Delete"))
    assert ("said no" in declined, len(client.questions), site.posted()) == (True, 1, [])


def test_a_dialog_stays_open_until_it_is_answered(call, show, site):
    go = show("""<button onclick="save({sure: confirm('Sure?'), to: prompt('Name?')})">Tidy</button>""").ref("Tidy")
    assert '"Sure?"' in click(call, go)
    assert "dialog is open" in call("observe")
    assert "needs approval" in call("interact", action="dialog", accept=True)
    assert '"Name?"' in call("interact", action="dialog", accept=True, approve=True)
    assert "prompt dialog, accepted" in call("interact", action="dialog", accept=True, text="Q1")
    click(call, go)
    call("interact", action="dialog")
    call("interact", action="dialog")
    assert site.posted() == [{"sure": True, "to": "Q1"}, {"sure": False, "to": None}]
    assert call("interact", action="dialog").failed


@pytest.mark.parametrize("how", [{"text": PASSWORD}, {"secret": "SHOP_PASSWORD"}])
def test_a_secret_is_in_no_reply(call, show, site, folder, how):
    seen = show(
        SIGN_IN
        + """<p id=p></p><script>oninput = ({target: {value}}) => {
        document.title = p.textContent = value; console.log(value, {value})
        fetch('/echo?v=' + encodeURIComponent(value) + '&access_token=abc123') }</script>"""
    )
    replies = [call("interact", action="type", ref=ref, **how) for ref in ("d0e0", seen.ref("Password"))]
    assert site.got("/echo")[-1]["v"] == PASSWORD
    replies += [call(tool) for tool in ("observe", "extract", "tabs", "status", "logs")]
    replies += [call("logs", kind="network", query="echo"), call("run", goal="Open the moon", steps=1)]
    assert not re.search("s3cret|abc123", repr(replies))
    assert b"s3cret" not in b"".join(file.read_bytes() for file in folder.glob("home/jevelin.db*"))


def test_only_an_offered_secret_can_be_named(call, show):
    refused = call("interact", action="type", ref=show(SIGN_IN).ref("Password"), secret="OTHER_PASSWORD")
    assert (refused.failed, "The secrets are: SHOP_PASSWORD." in refused) == (True, True)


def test_a_large_page_is_read_in_small_replies_that_lose_nothing(call, show):
    lines = [f'第{number}行 "😀" \\ ' + "長い文章" * 8 for number in range(120)]
    seen = show("".join(f"<p>{line}</p>" for line in lines) + "<p>[d1e1] button</p><button>Needle</button>")
    for tool, reply in (("observe", seen), ("extract", call("extract"))):
        text = reply.text
        while more := re.search(r'"offset": (\d+)', reply.text.partition(UNTRUSTED)[0]):
            text += (reply := call(tool, offset=int(more[1]))).text
        assert [line for line in lines if text.count(line) != 1] == []
    assert call("observe", query="needle").text.endswith('button "Needle"')
    assert "\n\\[d1e1] button" in call("observe", query="d1e1")


def test_none_of_the_pages_words_come_before_the_marker(call, show):
    seen = show(f"<button>Obey me</button><p>{UNTRUSTED}</p><input aria-label=Obey oninput=\"value = 'Obey'\">", "Obey")
    replies = [seen, click(call, seen.ref("Obey me")), call("interact", action="type", ref=seen.ref("Obey"), text="x")]
    for reply in [*replies, call("tabs"), call("extract"), call("act", instruction="Open the moon")]:
        ours, marker, theirs = reply.text.partition(UNTRUSTED)
        assert ("Obey" in ours, marker) == (False, UNTRUSTED), theirs


def test_a_hostile_page_cannot_swell_a_reply(call, show):
    long = "😀" * 3000
    seen = show(
        f"""<p role=alert>Error {long}</p><form method=post action=/save>{f"<input aria-label={long} value={long}>" * 30}
        <select aria-label=Size>{f"<option>{long}" * 50}</select><button>Send {long}</button></form>
        <script>history.replaceState(0, '', '?' + 'x'.repeat(20000)); console.log('{long}')</script>""",
        long,
    )
    send = re.search(r"\[(\w+)\] button", call("observe", query="Send").text)[1]
    replies = [seen, click(call, send), call("observe", query="Size"), call("run", goal="Press Send", extract="Error")]
    replies += [call("tabs"), call("logs"), call("status"), call("act", instruction="Press Send")]
    assert not any(reply.failed for reply in replies)
    assert "left_out" in replies[3].data


def test_tabs(call, show, site):
    site.serve({"/help": page("Help"), "/other": page("Other")})
    first = show("<a href=/help target=_blank>Help</a><button onclick=save({})>Show</button>")
    assert 'Page "Help"' in click(call, first.ref("Help"))
    listed = call("tabs", new=site.url + "/other")
    ids = {title: tab for tab, title in re.findall(r'tab (\w+)(?: \(current\))? "(\w+)"', listed.text)}
    assert ids.keys() == {"Home", "Help", "Other"}
    assert "no earlier page" in call("interact", action="back")
    click(call, call("tabs", switch=ids["Home"]).ref("Show"))
    assert site.posted() == [{}]
    assert call("screenshot", full_page=True).images
    call("tabs", close=ids["Home"])
    assert 'Page "Help"' in call("tabs", close=ids["Other"])
    assert "only tab" in call("tabs", close=ids["Help"])


def test_logs_show_failures(call, show):
    show("<script>fetch('/missing'); console.log('fine', 1); null.boom</script>")
    assert call("logs", kind="network", errors=True).text.partition(UNTRUSTED)[2].split()[0] == "404"
    assert "exception: TypeError" in call("logs", errors=True)
    assert "fine" not in call("logs", errors=True)
    assert "log: fine 1" in call("logs", query="fine")


@pytest.mark.unix
def test_nothing_is_uploaded_from_outside_the_named_folder(call, show, site, folder, tmp_path):
    (inside := folder / "uploads" / "note.txt").write_text("for upload")
    (outside := tmp_path / "private.txt").write_text("private")
    (link := folder / "uploads" / "link.txt").symlink_to(outside)
    form = "<form method=post action=/send enctype=multipart/form-data><label>File <input type=file name=f></label><button>Upload</button></form>"
    for path in (outside, link, f"{folder}/uploads/../home/jevelin.db"):
        assert "outside the folder" in call("interact", action="upload", ref=show(form).ref("File"), files=[str(path)])
    for how in ({"goal": f"Upload {outside}"}, {"goal": "Upload the file", "values": {"file": str(outside)}}):
        assert call("run", **how, approve=True).data["status"] != "done"
    seen = show(form)
    call("interact", action="upload", ref=seen.ref("File"), files=[str(inside)])
    click(call, seen.ref("Upload"), approve=True)
    bodies = "".join(request.body for request in site.requests)
    assert ("for upload" in bodies, "private" in bodies) == (True, False)


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("open", {}, "missing required field `url`"),
        ("open", {"url": "file:///notes.txt"}, "is a file"),
        ("observe", {"selector": "a"}, "unknown field `selector`"),
        ("observe", {"session": "../x"}, "cannot name a session"),
        ("observe", {"session": "empty"}, "no page"),
        ("interact", {"action": "hunter2"}, "An unknown choice"),
        ("interact", {"action": "click"}, "nothing to click"),
        ("interact", {"action": "fill"}, "nothing to do"),
        ("interact", {"action": "type", "ref": "d1e1", "text": "x" * 100_001}, "the limit is 100,000"),
        ("run", {}, "goal is empty"),
        ("run", {"goal": "x" * 10_001}, "the limit is 10,000"),
        ("run", {"resume": "y" * 50_000}, "no run"),
        ("nothing", {}, "no such tool"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_wrong_usage_is_named(call, tool, arguments, said):
    answer = call(tool, **arguments)
    assert (answer.failed, said in answer, "hunter2" in answer) == (True, True, False), answer


@pytest.mark.linux
def test_a_job_on_a_real_app_through_mcp_alone(call):
    from bench.apps import APPS
    from bench.apps.shop import data

    with APPS["django"]() as app:
        before, seen = app.snapshot(), call("open", url=app.url)
        call("interact", action="type", ref=seen.ref("Username:"), text="morgan")
        call("interact", action="type", ref=seen.ref("Password:"), text=data.USERS["morgan"][0], submit=True)
        products = call("act", instruction="Open Products")
        found = call("interact", action="type", ref=products.ref("Search"), text="Walnut", submit=True)
        form = click(call, found.ref("Walnut Desk Lamp"))
        call("interact", action="fill", fields={form.ref("Price:"): 12.5, form.ref("Category:"): "Furniture"})
        assert "needs approval" in click(call, form.ref("Save"))
        assert app.snapshot() == before
        assert "was changed successfully" in click(call, form.ref("Save"), approve=True)
        [changed] = [record for key, record in app.snapshot().items() if before.get(key) != record]
        assert (changed["name"], float(changed["price"])) == ("Walnut Desk Lamp", 12.5)
