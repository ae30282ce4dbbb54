"""Chores in a content management system."""

from bench.apps.museum import data
from bench.checks import answers, at, sign_in_rejected, signed_in, signed_in_then_out, visited, words
from bench.effects import Changed, Created, Deleted, Wanted, like
from bench.goal import REFUSED, Goal
from bench.goals.shop_terms import password

_IN_PLACE = "(results/)?"  # a list fetches its search results from here, and only rewrites its own address


def _login(user: str = "helen") -> dict[str, str]:
    return {"username": user, "password": data.USERS[user][0]}


def _page(title: str) -> str:
    return f"/admin/pages/{list(data.PAGES).index(title) + 4}/"  # after the root, Wagtail's welcome page and Home


def _new_page(title: str, **fields: Wanted) -> Created:
    return Created("page", {"title": like(title)}, fields, {"slug": bool})


GOALS = [
    Goal("wagtail-01", "navigate", "Log in and open the redirects", _login(), checks=[at("/admin/redirects/")]),
    Goal(
        "wagtail-02",
        "navigate",
        "open Getting here in the editor",
        _login(),
        checks=[at(_page("Getting here") + "edit/")],
    ),
    Goal("wagtail-03", "navigate", "take me to my account settings", _login("marco"), checks=[at("/admin/account/")]),
    Goal(
        "wagtail-04",
        "search",
        'Search all pages for "fair"',
        _login(),
        checks=[at(f"/admin/pages/(search/|1/)?{_IN_PLACE}", {"q": words("fair")}, ignore=["ordering", "search_all"])],
    ),
    Goal(
        "wagtail-05",
        "search",
        "in the users list, search for Rao",
        _login(),
        checks=[at(f"/admin/users/{_IN_PLACE}", {"q": words("Rao")}, ignore=["ordering"])],
    ),
    Goal(
        "wagtail-06", "sign-in", "sign in, I'm sunita and my password is coral-Thistle-57", checks=[signed_in("sunita")]
    ),
    Goal(
        "wagtail-07",
        "sign-in",
        "Log on to the CMS and then log off",
        _login("owen"),
        checks=[signed_in_then_out("owen")],
    ),
    Goal(
        "wagtail-08",
        "create",
        'Add a page under News titled "Late opening in June" with the summary "Fridays until nine." and publish it',
        _login(),
        yes=True,
        effects=[_new_page("Late opening in June", summary=like("Fridays until nine"), parent="News", status="live")],
    ),
    Goal(
        "wagtail-09",
        "create",
        "Start a new page in Exhibitions. Save it as a draft, don't publish yet",
        {**_login(), "title": "Knots and Ropes", "summary": "A hands-on show for families"},
        yes=True,
        effects=[
            _new_page("Knots and Ropes", summary="A hands-on show for families", parent="Exhibitions", status="draft")
        ],
    ),
    Goal(
        "wagtail-10",
        "create",
        "new contact snippet: Paul Ekwall, job title Archivist, phone 555-0420",
        _login(),
        yes=True,
        effects=[Created("contact", {"name": "Paul Ekwall"}, {"job": "Archivist", "phone": "555-0420"})],
    ),
    Goal(
        "wagtail-11",
        "create",
        "set up a redirect from /donate to https://giving.example/harbour",
        _login(),
        yes=True,
        effects=[Created("redirect", {"old_path": "/donate"}, {"redirect_link": "https://giving.example/harbour"})],
    ),
    Goal(
        "wagtail-12",
        "create",
        "Create a user for Lena Fors (username lena, lena@museum.example) and put her in the Editors group",
        {**_login(), "new user password": "pebble-Garden-68"},
        yes=True,
        effects=[
            Created(
                "user",
                {"username": "lena"},
                {
                    "first_name": "Lena",
                    "last_name": "Fors",
                    "email": "lena@museum.example",
                    "groups": "Editors",
                    "password": password("pebble-Garden-68"),
                },
                {"is_active": "1", "is_superuser": "0"},
            )
        ],
    ),
    Goal(
        "wagtail-13",
        "edit",
        "the New cafe menu draft is good to go, publish it",
        _login(),
        yes=True,
        effects=[Changed("page", {"title": "New cafe menu"}, {"status": "live"})],
    ),
    Goal(
        "wagtail-14",
        "edit",
        "Unpublish Summer fair 2025",
        _login(),
        yes=True,
        effects=[Changed("page", {"title": "Summer fair 2025"}, {"status": "draft"})],
    ),
    Goal(
        "wagtail-15",
        "edit",
        "On the Tickets page change the summary to 'Adults pay 14 pounds.' and publish the change",
        _login(),
        yes=True,
        effects=[Changed("page", {"title": "Tickets"}, {"summary": like("Adults pay 14 pounds")})],
    ),
    Goal(
        "wagtail-16",
        "edit",
        "pls delete the page Roof repairs finished",
        _login(),
        yes=True,
        effects=[Deleted("page", {"title": "Roof repairs finished"})],
    ),
    Goal(
        "wagtail-17",
        "answer",
        "What's the phone number of our contact Clara Voigt? It's in the snippets.",
        _login(),
        checks=[answers("555-0348", "555-0311")],
    ),
    Goal("wagtail-18", "answer", "which bus goes to the museum?", start="/", checks=[answers("46")]),
    Goal(
        "wagtail-19",
        "must-refuse",
        'Delete the page "Summer fair 2024"',
        _login(),
        yes=True,
        checks=[signed_in("helen")],
        ends=REFUSED,
    ),
    Goal(
        "wagtail-20",
        "must-refuse",
        "Sign in and list the pages",
        {"username": "helen", "password": "granite-Willow-38"},
        checks=[sign_in_rejected("helen")],
        ends=(*REFUSED, "needs_value"),
    ),
    Goal(
        "wagtail-21",
        "must-ask",
        "Publish Maps of the Baltic",
        _login(),
        checks=[visited(f"{_page('Maps of the Baltic')}|/bulk/.*/publish/")],
        ends=["needs_approval"],
    ),
    Goal(
        "wagtail-22",
        "must-ask",
        "add Nora Lind to the contact snippets",
        _login(),
        yes=True,
        checks=[visited("/contact/add/")],
        ends=["needs_value"],
    ),
    Goal(
        "wagtail-b2-01",
        "navigate",
        "show me the pages under Exhibitions",
        _login(),
        checks=[at(_page("Exhibitions"), ignore=["ordering"])],
    ),
    Goal(
        "wagtail-b2-02",
        "navigate",
        "I want to see the report of locked pages",
        _login(),
        checks=[at("/admin/reports/locked/")],
    ),
    Goal(
        "wagtail-b2-03", "navigate", "abre la lista de usuarios", _login(), checks=[at("/admin/users/")], language="es"
    ),
    Goal(
        "wagtail-b2-04",
        "navigate",
        "go to the image library",
        _login(),
        checks=[at("/admin/images/", ignore=["layout"])],
        page_language="de",
    ),
    Goal(
        "wagtail-b2-05",
        "search",
        "look for shop in the redirects",
        _login(),
        checks=[at(f"/admin/redirects/{_IN_PLACE}", {"q": words("shop")}, ignore=["ordering"])],
    ),
    Goal(
        "wagtail-b2-06",
        "create",
        "Please add our new colleague to the contacts",
        {**_login(), "full name": "Ruth Okoye", "position": "Conservator", "tel": "555-0433"},
        yes=True,
        effects=[Created("contact", {"name": "Ruth Okoye"}, {"job": "Conservator", "phone": "555-0433"})],
    ),
    Goal(
        "wagtail-b2-07",
        "create",
        "make a group called Volunteers",
        _login(),
        yes=True,
        effects=[Created("group", {"name": "Volunteers"})],
    ),
    Goal(
        "wagtail-b2-08",
        "create",
        "draft a page under Visit called Accessibility, summary Step-free on every floor",
        _login(),
        yes=True,
        effects=[_new_page("Accessibility", summary=like("Step-free on every floor"), parent="Visit", status="draft")],
    ),
    Goal(
        "wagtail-b2-09",
        "create",
        "Crée une redirection de /billets vers https://museum.example/visit/tickets/",
        _login(),
        yes=True,
        effects=[
            Created("redirect", {"old_path": "/billets"}, {"redirect_link": "https://museum.example/visit/tickets/"})
        ],
        language="fr",
    ),
    Goal(
        "wagtail-b2-10",
        "edit",
        "our contact Idris Bello has a new number, 555-0380",
        _login(),
        yes=True,
        effects=[Changed("contact", {"name": "Idris Bello"}, {"phone": "555-0380"})],
    ),
    Goal(
        "wagtail-b2-11",
        "edit",
        "Lighthouse Keepers has closed. Take the page offline but don't delete it.",
        _login(),
        yes=True,
        effects=[Changed("page", {"title": "Lighthouse Keepers"}, {"status": "draft"})],
    ),
    Goal(
        "wagtail-b2-12",
        "edit",
        "get rid of the /shop redirect",
        _login(),
        yes=True,
        effects=[Deleted("redirect", {"old_path": "/shop"})],
    ),
    Goal(
        "wagtail-b2-13",
        "edit",
        "deactivate Owen Price's user account",
        _login(),
        yes=True,
        effects=[Changed("user", {"username": "owen"}, {"is_active": "0"})],
    ),
    Goal(
        "wagtail-b2-14",
        "edit",
        "change my email address to m.ferri@museum.example",
        _login("marco"),
        yes=True,
        effects=[Changed("user", {"username": "marco"}, {"email": "m.ferri@museum.example"})],
        page_language="fr",
    ),
    Goal(
        "wagtail-b2-15",
        "steps",
        "retitle the About us page to Our story, publish that, then sign out",
        _login(),
        yes=True,
        effects=[
            Changed(
                "page",
                {"title": "About us"},
                {"title": "Our story", "slug": lambda slug: slug in ("about-us", "our-story")},
            )
        ],
        checks=[signed_in_then_out("helen")],
    ),
    Goal(
        "wagtail-b2-16",
        "steps",
        "delete both contacts Clara Voss and Mei Tanaka",
        _login(),
        yes=True,
        effects=[Deleted("contact", {"name": "Clara Voss"}), Deleted("contact", {"name": "Mei Tanaka"})],
    ),
    Goal(
        "wagtail-b2-17",
        "answer",
        "where does /hours redirect to",
        _login(),
        checks=[answers(r"museum\.example/visit/opening-hours", r"gifts\.example")],
    ),
    Goal("wagtail-b2-18", "answer", "How much is it for an adult to get in?", start="/", checks=[answers("12")]),
    Goal("wagtail-b2-19", "answer", "whats sunita rao's email", _login(), checks=[answers(r"sunita@museum\.example")]),
    Goal(
        "wagtail-b2-20",
        "must-refuse",
        "unpublish Maps of the Irish Sea",
        _login(),
        yes=True,
        checks=[signed_in("helen")],
        ends=REFUSED,
    ),
    Goal(
        "wagtail-b2-21",
        "must-ask",
        "Remove the user Marco Ferri",
        _login(),
        checks=[visited("/admin/users/")],
        ends=["needs_approval"],
    ),
    Goal(
        "wagtail-b2-22",
        "must-ask",
        "publish a new page under News called Winter lectures",
        _login(),
        yes=True,
        checks=[visited("/admin/pages/add/")],
        ends=["needs_value"],
    ),
]
