"""A secret reaches its field, and nothing else."""

import html
import json
import os
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jevelin import Agent
from jevelin.core.language.words import shorten
from jevelin.core.running.direct import Order
from jevelin.core.secrecy.secrets import Mask, lift_secrets
from jevelin.core.secrecy.values import Value, is_secret_name
from jevelin.core.steps.actions import Operation
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.pages import CONTACT, SIGN_IN, VALUES, behind_sign_in
from tests.support.site import Reply, page, redirect

# Every spelling of a test's secret keeps this part.
CORE = "Zq7xK2vw"
ODD = f"{CORE} &<é>\"'%+/\\*~"


def stored(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file()).decode(errors="replace")


def echoing(site):
    """Repeats the password in its address, title, text, cookie, storage and a link, then offers a form."""

    def inside(request):
        shown = html.escape(request.query["p"])
        keep = "<script>localStorage[location.search] = location.href</script>"
        links = f'<a href="/out?{quote_plus(request.query["p"])}">Sign out</a>'
        return page(f"Contact {shown}", f"<p>You used {shown}</p>{links}{keep}{CONTACT}")

    def sign_in(request):
        return redirect(f"/inside?p={quote_plus(request.form['password'])}", f"p={quote(request.form['password'])}")

    return site.serve({"/": page("Sign in", SIGN_IN), "/in": sign_in, "/inside": inside})


@pytest.mark.parametrize(
    ("signing_in", "flags", "secret"),
    [
        pytest.param("Sign in", ["--secret", "KEY", "--json"], ODD, id="variable"),
        pytest.param("Sign in", ["--value", f"password={ODD}"], ODD, id="by its name"),
        pytest.param(f"Sign in with password {CORE}!", ["--json"], f"{CORE}!", id="in the goal"),
    ],
)
def test_a_secret_that_the_page_echoes_is_nowhere(site, chrome, home, signing_in, flags, secret):
    values = [f"--value={name}={text}" for name, text in (VALUES | {"username": "ada"}).items()]
    goal = f"{signing_in} and send a message"
    ended = cli.jevelin("run", goal, echoing(site), "--cdp", chrome.address, *values, *flags, env={"KEY": secret})
    assert site.posted() == [{"user": "ada", "password": secret}]
    assert "needs_approval" in ended.stdout
    assert CORE.lower() not in (ended.stdout + ended.stderr + stored(home)).lower()


def test_no_event_holds_a_secret(site, agent, home):
    events = list(agent.stream("Sign in", echoing(site), values={"username": "ada"}, secrets={"password": ODD}))
    assert events[-1].result.done
    assert CORE not in repr(events) + stored(home)


def test_a_refused_password_is_tried_once_and_not_repeated(site, run, home):
    result = run("Sign in", behind_sign_in(site, page("Home")), values={"username": "ada", "password": ODD})
    assert (result.status, len(site.posted())) == ("blocked", 1)
    assert CORE not in repr(result) + stored(home)


def test_a_password_in_the_address_is_masked(site, run, home):
    url = site.serve({"/": page("Pricing")}).replace("//", f"//ada:{CORE}@")
    result = run("Open the pricing page", url)
    assert result.done
    assert CORE not in repr(result) + stored(home)


@pytest.mark.parametrize("how", ["redirect", "form"])
def test_a_secret_does_not_go_to_another_origin(site, other_site, run, how):
    elsewhere = behind_sign_in(other_site, page("Home"))
    start = redirect(elsewhere) if how == "redirect" else page("Sign in", SIGN_IN.replace("/in", elsewhere + "in"))
    result = run("Sign in", site.serve({"/": start}), values={"username": "ada", "password": ODD}, approve=True)
    assert (result.status, result.reason, other_site.posted()) == ("blocked", "secret_out_of_place", [])


def test_a_secret_goes_to_a_host_that_was_allowed(site, other_site, chrome):
    elsewhere = behind_sign_in(other_site, page("Home"), ODD).replace("127.0.0.1", "localhost")
    with Agent(cdp=chrome.address, allow=["localhost"]) as agent:
        result = agent.run("Sign in", site.serve({"/": redirect(elsewhere)}), values={"user": "ada", "password": ODD})
    assert result.done
    assert len(other_site.posted()) == 1


CARD = "4000056655665556"


def field(label, more=""):
    return f"<label>{label} <input {more} oninput=\"fetch('/typed?text=' + this.value)\"></label>"


@pytest.mark.parametrize(
    ("name", "inside", "style", "is_typed"),
    [
        pytest.param("card number", field("Card number"), "", True, id="a payment form"),
        pytest.param("password", field("Password", "type=password"), "", True, id="a sign-in form"),
        pytest.param("card number", field("Card number"), "opacity: 0", False, id="unseen"),
        pytest.param("password", field("Card number", "type=password"), "", False, id="asks for another"),
        pytest.param("api token", field("Password", "type=password"), "", False, id="any secret will not do"),
        pytest.param(
            "card number", f"<form action=//third.test>{field('Card number')}</form>", "", False, id="sent on"
        ),
    ],
)
def test_another_sites_frame_gets_a_secret_if_it_is_seen_and_asks(
    site, other_site, agent, name, inside, style, is_typed
):
    address = other_site.serve({"/": page("Pay", inside), "/typed": ""}).replace("127.0.0.1", "localhost")
    agent.open(site.serve({"/": page("Checkout", f'<iframe src={address} style="{style}"></iframe>')}))
    ref = eventually(lambda: agent.observe().controls)[0].ref
    change = agent.perform(Order(Operation.TYPE, ref, secret=name), secrets={name: CARD})
    assert (change.executed, other_site.got("/typed")) == (is_typed, [{"text": CARD}] * is_typed)


@pytest.mark.parametrize("box", [field("Search passwords", "type=search"), field("Card number")])
def test_a_field_that_is_for_something_else_does_not_ask(site, agent, box):
    agent.open(site.serve({"/": page("Vault", box)}))
    order = Order(Operation.TYPE, agent.observe().controls[0].ref, secret="password")
    assert not agent.perform(order, secrets={"password": CORE}).executed
    assert site.got("/typed") == []


def test_a_secret_that_the_reader_cuts_is_masked(site, agent):
    secret = CORE + "-and-a-long-tail"
    links = "".join(f"<li><a href=/{'a' * (1790 + n)}{secret}>{'w' * n} {secret}</a>" for n in range(60, 310, 7))
    agent.open(site.serve({"/": page("Sign in", SIGN_IN + links)}))
    agent.perform(Order(Operation.TYPE, agent.observe().controls[1].ref, secret="key"), secrets={"key": secret})
    assert CORE[:4] not in repr(agent.observe())


def test_no_command_shows_or_stores_it_and_what_is_stored_is_its_owners(site, home):
    home.mkdir(mode=0o755)
    (home / "config.toml").write_text("steps = 20")
    url, env = echoing(site), {"PASSWORD": ODD, "JEVELIN_LOG_LEVEL": "debug"}
    site.serve({"/file": Reply("a", headers={"Content-Disposition": "attachment; filename=../../a.txt"})})
    Path("rows.csv").write_text(f"goal,url,username\nSign in,{url},ada\n")
    signing_in = ["Sign in", url, "--value", "username=ada", "--secret", "PASSWORD"]
    commands = [
        ["run", *signing_in, "--run-id", "r1", "--extract", "used"],
        ["trace", "r1", "--out", str(home / "trace.html")],
        ["flow", "save", "enter", "r1"],
        ["batch", "rows.csv", "--out", "out.jsonl", "--secret", "PASSWORD"],
        ["run", *signing_in, "--session", "default"],
        ["observe"],
        ["logs"],
        ["screenshot"],
        ["open", url + "file"],
    ]
    try:
        ended = [cli.jevelin(*command, env=env) for command in commands]
        kept = [*home.rglob("*"), *Path().glob("*out.jsonl?*")]
        assert [file for file in kept if file.lstat().st_mode & 0o077 and os.name == "posix"] == []
        written = stored(home) + "".join(f.read_text(errors="replace") for f in Path().glob("*out.*"))
    finally:
        cli.jevelin("close")
    assert [each.stderr[-300:] for each in ended if each.code] == []
    assert {"jevelin.db-wal", "enter.toml", "default.sock", "default.log", "_.._a.txt"} <= {file.name for file in kept}
    assert len(site.posted()) == 3
    assert CORE.lower() not in (written + "".join(each.stdout + each.stderr for each in ended)).lower()


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "Sign in", f"password={CORE}"],
        ["run", "Sign in", "http://127.0.0.1:1/", f"password={CORE}"],
        ["run", "Sign in", "http://127.0.0.1:1/", "--value", CORE],
        ["run", "Sign in", "http://127.0.0.1:1/", "--secret", CORE],
        ["run", "Sign in", "http://127.0.0.1:1/", "--secret", f"PASSWORD={CORE}"],
        ["run", "Sign in", "http://127.0.0.1:1/", f"--password={CORE}"],
        ["run", "Sign in", "http://127.0.0.1:1/", "--steps", CORE],
        [f"Sign in with password {CORE}"],
    ],
)
def test_a_usage_error_repeats_no_secret(arguments):
    ended = cli.jevelin(*arguments)
    assert ended.code == 2
    assert CORE not in ended.stdout + ended.stderr


@pytest.mark.parametrize(
    "name", ["password", "newPassword", "api_token", "card number", "verification_code", "access code", "CVV"]
)
def test_these_names_are_secret(name):
    assert is_secret_name(name)


@pytest.mark.parametrize("name", ["postal code", "zip_code", "username", "passenger", "shipping"])
def test_these_names_are_not(name):
    assert not is_secret_name(name)


@pytest.mark.parametrize(
    ("goal", "secrets"),
    [
        ("Sign in as ada with password hunter2 and open Orders", ["hunter2"]),
        ('Log in with username ada and password "two words".', ["two words"]),
        ("Log in as ada/hunter2", ["hunter2"]),
        ("Pay with card number 4000 0566 5566 5556", ["4000 0566 5566 5556"]),
        ("Open the password reset page", []),
        ("What is the password policy?", []),
    ],
)
def test_secrets_are_lifted_out_of_a_goal(goal, secrets):
    rest, lifted = lift_secrets(goal, [])
    assert [value.text for value in lifted] == secrets
    assert Mask(lifted).reveal(rest) == goal.replace('"', "")


quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)
texts = st.text(st.characters(codec="utf-8"), max_size=12)
USUAL = [str, quote, quote_plus, html.escape, lambda text: json.dumps(text)[1:-1]]


def each_odd(spell):
    return lambda text: "".join(c if c.isascii() and c.isalnum() else spell(c) for c in text)


spellings = st.sampled_from(
    [
        *USUAL,
        lambda text: quote(quote(text)),
        lambda text: html.escape(html.escape(text)),
        lambda text: json.dumps(text).replace("/", "\\/"),
        each_odd(lambda c: f"&#{ord(c):03};"),
        each_odd(lambda c: f"&#x{ord(c):X};"),
        each_odd(lambda c: quote(c, safe="").lower()),
        each_odd(lambda c: f"\\u{ord(c):04X}" if ord(c) <= 0xFFFF else c),
        each_odd(lambda c: quote(c, encoding="latin-1") if ord(c) < 0x100 else quote(c)),
    ]
)
odd_texts = st.text(st.sampled_from("&<>\"'%+/\\ ;#=?é€😀a1"), max_size=8) | texts


@quick
@given(texts, odd_texts, texts, spellings)
def test_a_secret_is_masked_in_every_spelling(before, rest, after, spell):
    secret = CORE + rest
    assert CORE not in Mask([Value("key", secret, secret=True)]).hide(before + spell(secret) + after)


@quick
@given(texts, texts, texts)
def test_masking_can_be_undone_and_repeated(before, rest, after):
    mask, text = Mask([Value("key", CORE + rest, secret=True)]), f"{before}|{CORE}{rest}|{after}"
    assert mask.reveal(mask.hide(text)) == text
    assert mask.hide(mask.hide(text)) == mask.hide(text)


@quick
@given(st.integers(8, 40))
def test_a_secret_that_shortening_cut_is_masked(limit):
    assert CORE[:4] not in Mask([Value("key", CORE * 4, secret=True)]).hide(shorten(f"is {CORE * 4} now", limit))


@quick
@given(odd_texts, st.sampled_from(USUAL), st.integers(9, 60))
def test_a_spelled_secret_that_was_cut_is_masked(rest, spell, limit):
    secret = f"{CORE}{rest}{CORE}"
    assert CORE[:4] not in Mask([Value("key", secret, secret=True)]).hide(shorten(f"is {spell(secret)} now", limit))


@quick
@given(
    st.recursive(
        st.just(f"a {CORE} b"),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.fixed_dictionaries({"k": inner}),
        max_leaves=6,
    )
)
def test_a_secret_is_masked_at_any_depth(data):
    assert CORE not in repr(Mask([Value("key", CORE, secret=True)]).hide(data))


def test_a_card_number_is_masked_however_it_is_spaced():
    mask = Mask([Value("card", "4000056655665556", secret=True)])
    assert mask.hide("4000 0566 5566 5556, 4000-0566-5566-5556") == "<secret:card>, <secret:card>"


def test_a_short_secret_is_masked_only_as_a_word():
    assert Mask([Value("pin", "art", secret=True)]).hide("start art") == "start <secret:pin>"
