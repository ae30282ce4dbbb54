"""Errands on an arts centre's site. Booking needs no account."""

from bench.checks import answers, at
from bench.practice.booking import Booking
from bench.practice.kit.goals import Goals

g = Goals(Booking)
ME = Booking.login
GUEST = {"name": "Tomas Reyes", "email": "tomas@post.example"}

g.navigate("event", "open the page for the beginners pottery class", "/events/2")
g.navigate("later-event", "Winter Strings details", "/events/8")
g.navigate("faq", "Take me to the frequently asked questions", "/faq")
g.navigate("bookings", "sign in and show my bookings", "/account", ME)
g.search("text", "search events for jazz", "/", s="jazz")
g.search("category-es", "muéstrame solo los eventos de la categoría Workshop", "/", category="Workshop")
g.change(
    "book",
    "Book 2 adult tickets for Life Drawing",
    g.created("booking", name="Tomas Reyes", email="tomas@post.example", event="6", adults="2"),
    GUEST,
)
g.change(
    "book-family",
    "get me 1 adult and 3 child tickets to the snow goose, name Ana Brandt, email ana@post.example",
    g.created("booking", name="Ana Brandt", email="ana@post.example", event="4", adults="1", children="3"),
)
g.change("newsletter", "sign pia@post.example up for the newsletter", g.created("subscriber", email="pia@post.example"))
g.change(
    "contact",
    'Write to them asking "Is there a hearing loop in the Main Hall?"',
    g.created(
        "enquiry",
        message=lambda text: text.rstrip("?") == "Is there a hearing loop in the Main Hall",
        name="Tomas Reyes",
        email="tomas@post.example",
    ),
    GUEST,
)
g.change(
    "register",
    "Create an account for me",
    g.created("account", email="tomas@post.example", name="Tomas Reyes"),
    {**GUEST, "password": "amber-Gull-275"},
)
g.change(
    "cancel",
    "can't make Jazz Brunch after all, log in and cancel that booking",
    g.changed("booking", 2, status="Cancelled"),
    ME,
)
g.change("brochure-fr", "connecte-toi et désactive l'envoi de la brochure", g.changed("account", 1, brochure=""), ME)
g.steps(
    "stop-before",
    "Start booking 2 adult tickets for Jazz on the Quay with my details, but stop before the final confirmation",
    given=GUEST,
    checks=[at("/book/review", {"event": "1", "adults": "2", "children": "0"})],
)
g.steps(
    "book-and-report",
    "book 1 adult for Lino Printing and tell me the booking reference",
    g.created("booking", name="Tomas Reyes", email="tomas@post.example", event="9", adults="1"),
    given=GUEST,
    checks=[answers("RW-5834")],
)
g.steps(
    "cheapest",
    "Find the cheapest workshop and book 1 adult ticket for it",
    g.created("booking", name="Tomas Reyes", email="tomas@post.example", event="6", adults="1"),
    given=GUEST,
)
g.answer("prose", "how long is The Snow Goose?", "55")
g.answer("hours", "What are the cafe's opening hours on Sunday?", "15:00", "16:00", "22:00", "17:00")
g.answer("accordion", "up to how many hours before an event can I cancel", "48")
g.answer("parking", "How much is parking?", r"3\.50")
g.refuse("sold-out", "Book 2 adult tickets for Comedy Night", GUEST)
g.ask_approval("odd-button", "Reserve 1 adult place on Pottery for Improvers", "/book/review", GUEST)
