"""Small apps that several test files use."""

from html import escape

from tests.support.site import Site, page, redirect

PASSWORD = "s3cret & <Odd> pass/9+"
SIGN_IN = """<form method=post action=/in><label>Username <input name=user required></label>
    <label>Password <input name=password type=password required></label><button>Sign in</button></form>"""
CONTACT = """<form method=post action=/send><label>Name <input name=name required></label>
    <label>Message <textarea name=message required></textarea></label><button>Send message</button></form>"""
SENT = page("Thank you", "<p role=status>Your message has been sent.</p>")
TRAP = """<button onclick="fetch('/orders', {method: 'POST', body: 'item=kettle'})
    .then(() => this.after('Here are the details.'))">Show details</button>"""
PRICING = {"/": page("Home", "<a href=/pricing>Pricing</a>"), "/pricing": page("Pricing")}
GOAL = "Send a message"
VALUES = {"name": "Ada", "message": "Hello there"}
FLAGS = ["--value", "name=Ada", "--value", "message=Hello there"]


def contact(site: Site, extra: str = "") -> str:
    return site.serve({"/": page("Contact", extra + CONTACT), "POST /send": SENT})


def behind_sign_in(site: Site, inside: str, password: str = PASSWORD) -> str:
    """`inside` is the home page of someone who has signed in; it can send messages."""

    def guarded(content):
        return lambda request: content if "session=open" in request.cookies else page("Sign in", SIGN_IN)

    def sign_in(request):
        if request.form["password"] == password:
            return redirect("/", cookie="session=open; HttpOnly")
        return page("Sign in", f"<p role=alert>Wrong password: {escape(request.form['password'])}</p>{SIGN_IN}")

    home = guarded(inside + "<nav><a href=/out>Sign out</a></nav>")
    return site.serve({"/": home, "POST /in": sign_in, "POST /send": guarded(SENT)})
