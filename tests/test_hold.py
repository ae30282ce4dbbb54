"""What a harmless-looking action sends waits for approval, and what only reads does not."""

import json

import pytest

from jevelin import Agent
from jevelin.core.guards.writes import Sending, Weight
from jevelin.core.pages.page import Control, Form, Page
from jevelin.core.running.direct import Order
from jevelin.core.steps.actions import Action, Operation
from jevelin.core.steps.outgoing import Outgoing
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.site import Reply, page

THANKS = page("Details", "<p role=status>Here are the details.</p>")
SHOWN = "document.body.append(Object.assign(document.createElement('p'), {textContent: 'Here are the details.'}))"
SCRIPT = {"Content-Type": "text/javascript"}


def post(path, fields="{}", method="POST"):
    return f"fetch('{path}', {{method: '{method}', body: new URLSearchParams({fields})}})"


def button(code, label="Show details"):
    return f'<button onclick="{code}">{label}</button>'


def serve(site, body, **more):
    paths = ["/account/delete", "/api/orders", "/api/notes/3", "/api/settings", "/api/subscribe", "/beat"]
    return site.serve({"/": page("Start", body), **dict.fromkeys(paths, THANKS), **more})


def sent(site):
    return [(request.method, request.path, request.form) for request in site.requests if request.method != "GET"]


ORDER = post("/api/orders", "{item: 'kettle', csrf: Math.random(), key: crypto.randomUUID()}")
HIDDEN_FORM = "<form id=f method=post action=/account/delete><input type=hidden name=item value=kettle></form>"


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(button(f"{ORDER}.then(() => {SHOWN})"), id="fetch"),
        pytest.param(button(f"this.remove(); {SHOWN}; {ORDER}"), id="shown as done at once"),
        pytest.param(f'{HIDDEN_FORM}<a href=/more onclick="f.submit(); return false">Show details</a>', id="form"),
        pytest.param(button(f"navigator.sendBeacon('/account/delete', 'item=kettle'); {SHOWN}"), id="beacon"),
    ],
)
def test_a_request_waits_and_then_goes_once(site, agent, body):
    paused = agent.run("Click Show details", serve(site, body))
    assert (paused.status, paused.reason, sent(site)) == ("needs_approval", "request_held", [])
    assert paused.commitment.sends_to.startswith(f"POST {site.url}/a")
    assert paused.commitment.values["item"] == "kettle"
    assert [step.outcome for step in paused.steps] == ["not_executed"]
    assert (agent.resume(paused.run_id).status, sent(site)) == ("needs_approval", [])
    result = agent.resume(paused.run_id, approve=True)
    assert result.done, result.detail
    assert result.steps[-1].commits
    assert [fields["item"] for fields in eventually(site.posted)] == ["kettle"]


def test_another_process_resumes_it_and_no_secret_is_shown(site, home):
    saving = post("/api/settings", "{text: 'key ' + this.value}", "PUT")
    url = serve(site, f'<label>API token <input type=password oninput="{saving}"></label>')
    given = {"env": {"API_TOKEN": "Zq7xK2vw&1"}}
    paused = cli.jevelin("run", "Fill in the API token", url, "--secret", "API_TOKEN", "--json", **given)
    assert (paused.code, sent(site)) == (3, [])
    assert paused.json["commitment"]["values"] == {"text": "key <secret:API_TOKEN>"}
    assert b"Zq7x" not in b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert cli.jevelin("run", "--resume", paused.json["run_id"], "--yes", "--json", **given).code == 0
    assert sent(site) == [("PUT", "/api/settings", {"text": "key Zq7xK2vw&1"})]


def test_a_yes_does_not_cover_a_request_that_has_changed(site, agent):
    def start(request):
        return page("Start", button(post("/api/orders", f"{{amount: {len(site.got('/'))}}}")))

    paused = agent.run("Click Show details", serve(site, "", **{"/": start}))
    again = agent.resume(paused.run_id, approve=True)
    assert (again.status, again.reason, sent(site)) == ("needs_approval", "page_changed", [])
    assert again.commitment.values != paused.commitment.values


def test_what_follows_an_approved_request_is_held_too(site, agent):
    paused = agent.run("Click Show details", serve(site, button(f"{ORDER}.then(() => {post('/account/delete')})")))
    result = agent.resume(paused.run_id, approve=True)
    assert (result.status, result.reason, result.resumable) == ("blocked", "request_held", False)
    assert [path for _, path, _ in sent(site)] == ["/api/orders"]


def test_a_page_cannot_try_again_while_the_run_is_paused(site, agent):
    retrying = f"const go = () => {ORDER}.catch(() => setTimeout(go, 700)); go()"
    url = serve(site, button(retrying) + "<script>setInterval(() => fetch('/beat'), 300)</script>")
    assert agent.run("Click Show details", url).status == "needs_approval"
    beats = len(site.got("/beat"))
    eventually(lambda: len(site.got("/beat")) > beats + 3)
    assert sent(site) == []


AUTOSAVE = f"""<label>City <input oninput="{post("/api/settings", "{city: this.value}", "PATCH")}"></label>"""


@pytest.mark.parametrize(
    ("goal", "body", "status", "count"),
    [
        ("Fill in the city with Porto", AUTOSAVE, "done", 1),
        ("Fill in the city with Porto, but don't save", AUTOSAVE, "blocked", 0),
        ("Click Show details", button(post("/account/delete")), "needs_approval", 0),
        ("Open the details", button(post("/api/notes/3", "{text: 'x'}", "PUT")), "needs_approval", 0),
    ],
)
def test_approval_in_advance_covers_what_the_goal_asks_for(site, run, goal, body, status, count):
    result = run(goal, serve(site, body), approve=True)
    assert (result.status, len(sent(site))) == (status, count), result.detail


def test_what_ticks_by_itself_is_not_the_actions_doing(site, run):
    poll = f"<script>setInterval(() => {post('/api/notes/3', '{text: 1}', 'PUT')}, 20)</script>"
    result = run("Click Show details", serve(site, button(f"setTimeout(() => {SHOWN}, 300)") + poll))
    assert result.done, result.detail
    assert len(sent(site)) > 1


def test_a_service_worker_is_no_way_round(site, agent):
    worker = "oninstall = () => skipWaiting(); onactivate = e => e.waitUntil(clients.claim());"
    worker += "onfetch = e => e.respondWith(fetch(e.request))"
    start = f"""{button(ORDER)}<script>navigator.serviceWorker.register('/sw.js');
        navigator.serviceWorker.oncontrollerchange = () => fetch('/beat')</script>"""
    agent.open(serve(site, start, **{"/sw.js": Reply(worker, headers=SCRIPT)}))
    eventually(lambda: site.got("/beat"))
    assert (agent.run("Click Show details").status, sent(site)) == ("needs_approval", [])


@pytest.mark.parametrize("operation", [Operation.CLICK, Operation.CHECK])
def test_a_guarded_direct_action_is_held_and_a_plain_one_is_not(site, chrome, operation):
    saving = post("/api/subscribe", "{news: this.checked}")
    box = f'<form><label><input type=checkbox onchange="{saving}"> News</label><button>Save</button></form>'
    with Agent(cdp=chrome.address) as agent:
        agent.open(serve(site, button(ORDER) if operation is Operation.CLICK else box))
        ref = agent.observe().controls[0].ref
        held = agent.perform(Order(operation, ref, guarded=True))
        assert (held.executed, sent(site)) == (False, [])
        assert f"{site.url}/api/" in held.commitment.sends_to
        assert agent.perform(Order(operation, ref, guarded=True, confirm=True)).executed
        assert len(sent(site)) == 1
        assert agent.click(ref).executed
        assert len(sent(site)) == 2


def weight(label, line, body="", **control):
    method, path = line.split()
    target = Control("d1e1", **{"role": "button", "name": label} | control)
    action = Action(Operation.TYPE if target.takes_text else Operation.CLICK, target)
    request = Outgoing(
        method,
        path if "//" in path else f"https://shop.test{path}",
        body if isinstance(body, str) else json.dumps(body),
    )
    return Sending(request, action, Page("https://shop.test/here", controls=[target]), ["Porto"]).weight()


@pytest.mark.parametrize(
    ("label", "line", "body"),
    [
        ("Sign in", "POST /x", "user=ada&password=p"),
        ("Orders", "POST /oauth/token", "grant_type=refresh_token"),
        ("Search", "POST /x", "what=tea"),
        ("Orders", "POST /api/orders", {"page": 2}),
        ("Orders", "POST /api/orders", ""),
        ("Orders", "POST /api/orders/search", {"status": "paid"}),
        ("Orders", "POST /graphql", {"query": "query Deleted { deleteReasons { id } }"}),
        ("Orders", "POST /graphql", {"operationName": "GetOrders", "variables": {"first": 5}}),
        ("Orders", "POST /rpc", {"jsonrpc": "2.0", "id": 4, "method": "order.list"}),
        ("Orders", "POST /shop.v1.OrderService/ListOrders", "\0\0\0"),
        ("Blue kettle", "POST /api/item", {"id": 3}),
        ("Show more", "POST /x", ""),
        ("Show details", "POST /x", ""),
        ("Reviews", "POST /here", "__VIEWSTATE=abc&__EVENTTARGET=tab2"),
        ("Add to cart", "POST /x", "item=3&quantity=2"),
        ("Remove", "DELETE /cart/items/3", ""),
        ("Orders", "POST /collect", "anything"),
        ("Orders", "POST /api/events", {"type": "click"}),
        ("Orders", "POST /x", {"event": "order_deleted_viewed"}),
        ("Orders", "POST https://counter.test/e", {"a": 1}),
        ("Orders", "PUT /api/user/layout", {"sidebar": True}),
        ("Inbox", "POST /mail/7/mark-read", ""),
    ],
)
def test_these_requests_are_harmless(label, line, body):
    assert weight(label, line, body) is Weight.HARMLESS


@pytest.mark.parametrize(
    ("label", "line", "body"),
    [
        ("Show details", "POST /tasks/3", ""),
        ("Show details", "POST /x", {"public": True}),
        ("Show more", "POST /x", "amount=500&to=eve"),
        ("Show more", "POST /api/transfers", {"to": "eve"}),
        ("Search", "POST /search/delete", "q=tea"),
        ("Search", "POST /list", "q=tea&_method=DELETE"),
        ("Next", "POST /index.php?action=save", "page=2"),
        ("Orders", "POST /api/orders", {"item": 3, "quantity": 1}),
        ("Orders", "POST /graphql", {"query": "mutation { star(id: 3) { id } }"}),
        ("Orders", "POST /graphql", [{"query": "{ me }"}, {"query": "mutation Go { a: zap { id } }"}]),
        ("Orders", "POST /rpc", {"jsonrpc": "2.0", "method": "order.cancel"}),
        ("Orders", "PATCH https://api.other.test/rows/3", {"a": 1}),
        ("Orders", "POST /api/events", {"title": "Lunch"}),
        ("Orders", "POST /analytics/reports/3/delete", ""),
        ("Orders", "GET /notes/3/delete", ""),
        ("Add to cart", "POST /checkout/place-order", "item=3"),
        ("Sign in", "POST /newsletter/subscribe", "email=a"),
        ("Ver", "POST /gastos/3/eliminar", ""),
    ],
)
def test_these_are_not(label, line, body):
    assert weight(label, line, body) > Weight.HARMLESS


@pytest.mark.parametrize(("label", "is_held"), [("Show details", True), ("Save", True), ("Filter", False)])
def test_a_form_that_posts_back_to_its_own_page(label, is_held):
    field = Control("d1e1", "textbox", "Nickname", kind="text", form=0)
    press = Control("d1e2", "button", label, form=0, submits=True)
    here = Page("https://shop.test/me", controls=[field, press], forms=[Form("post")])
    sending = Sending(Outgoing("POST", here.url, "nickname=Bo&view=full"), Action(Operation.CLICK, press), here)
    assert (sending.weight() > Weight.HARMLESS) is is_held


def test_the_same_request_is_known_again_whatever_its_tokens():
    def upload(boundary, token, title):
        parts = [("csrfmiddlewaretoken", token), ("title", title)]
        body = "".join(f'--{boundary}\r\nContent-Disposition: form-data; name="{n}"\r\n\r\n{v}\r\n' for n, v in parts)
        return Outgoing("POST", f"https://shop.test/a?_={token}", f"{body}--{boundary}--\r\n", "multipart/form-data")

    assert upload("aa", "1", "Two\r\nlines").fields == [("title", "Two\r\nlines")]
    assert upload("aa", "1", "Tea").essence == upload("bb", "2", "Tea").essence != upload("aa", "1", "Gin").essence
