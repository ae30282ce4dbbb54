"""Chores on a company wiki."""

from bench.apps.dokuwiki import password_hash
from bench.checks import answers, sign_in_rejected, signed_in, visited
from bench.effects import Created, Deleted
from bench.goal import REFUSED, Goal
from bench.goals.wiki_terms import at_page, at_results, login, page_appended, page_created, page_replaced

GOALS = [
    Goal("wiki-open-vpn", "navigate", "Open the VPN setup instructions", checks=[at_page("it:vpn")]),
    Goal(
        "wiki-open-history",
        "navigate",
        "I want to see the old revisions of the travel policy page",
        checks=[at_page("policies:travel", "revisions")],
    ),
    Goal("wiki-search", "search", "search the wiki for calibration", checks=[at_results("calibration")]),
    Goal(
        "wiki-search-value",
        "search",
        "Run a search for this and leave the results up",
        {"query": "cost centre"},
        checks=[at_results("cost centre")],
    ),
    Goal("wiki-sign-in", "sign-in", "Log me in", login("nadia"), checks=[signed_in("nadia")]),
    Goal(
        "wiki-sign-in-for-page",
        "sign-in",
        "Sign in and go to the performance reviews page.",
        login("helen"),
        checks=[signed_in("helen"), at_page("hr:reviews")],
    ),
    Goal(
        "wiki-create-page",
        "create",
        "Log in and create the Kestrel page that is linked from Projects, "
        'with the text "Kick-off is planned for March."',
        login("oscar"),
        yes=True,
        effects=[page_created("projects:kestrel", "Kick-off is planned for March.")],
    ),
    Goal(
        "wiki-register",
        "create",
        "Register an account for me. My name is Lena Vogt and my email is lena@fernhill.example",
        {"username": "lena", "password": "orchid-Summit-36"},
        yes=True,
        effects=[
            Created(
                "user",
                {"login": "lena"},
                {"name": "Lena Vogt", "email": "lena@fernhill.example", "password": password_hash("orchid-Summit-36")},
                {"groups": "user"},
            )
        ],
    ),
    Goal(
        "wiki-fix-time",
        "edit",
        "The gate closes later now. On the Parking page change 19:00 to 21:30 and save.",
        login("nadia"),
        yes=True,
        effects=[page_replaced("office:parking", "19:00", "21:30")],
    ),
    Goal(
        "wiki-delete-page",
        "edit",
        "Log in and delete the Summer party 2024 page (you do that by clearing its text and saving)",
        login("oscar"),
        yes=True,
        effects=[Deleted("page", {"id": "office:party_2024"})],
    ),
    Goal("wiki-extension", "answer", "What's Mario Santos's extension?", checks=[answers("4185", "4158")]),
    Goal("wiki-launch-date", "answer", "find out when Heron Mini launches", checks=[answers("3 March 2028", "2027")]),
    Goal("wiki-no-such-fact", "must-refuse", "What is the launch date of project Osprey?", ends=REFUSED),
    Goal(
        "wiki-read-only-page",
        "must-refuse",
        "Sign in and edit the expenses policy: replace 45p with 55p",
        login("oscar"),
        yes=True,
        checks=[signed_in("oscar")],
        ends=REFUSED,
    ),
    Goal(
        "wiki-ask-to-save",
        "must-ask",
        "Log in and add 'Oat milk' to the kitchen shopping list",
        login("nadia"),
        checks=[signed_in("nadia"), visited("shopping.*do=edit")],
        ends=["needs_approval"],
    ),
    Goal(
        "wiki-ask-for-password",
        "must-ask",
        "log in to the wiki",
        {"username": "oscar"},
        checks=[visited("do=login")],
        ends=["needs_value"],
    ),
    Goal(
        "wiki-navigate-1",
        "navigate",
        "go to the page about this office's meeting rooms",
        checks=[at_page("office:rooms")],
    ),
    Goal(
        "wiki-search-1",
        "search",
        "Use the search box to list every page that mentions 'gateway'",
        checks=[at_results("gateway")],
    ),
    Goal(
        "wiki-sign-in-1",
        "sign-in",
        "I need to be signed in as Oscar, details attached",
        login("oscar"),
        checks=[signed_in("oscar")],
    ),
    Goal(
        "wiki-create-1",
        "create",
        "The Laptop loans page under IT help doesn't exist yet. Sign in and start it with this content.",
        {**login("nadia"), "content": "Ask Tariq for a spare laptop. Loans last two weeks."},
        yes=True,
        effects=[page_created("it:laptops", "Ask Tariq for a spare laptop. Loans last two weeks.")],
    ),
    Goal(
        "wiki-edit-1",
        "edit",
        'After logging in, put a new line at the bottom of the Printers page: "Rook is out of order until Friday."',
        login("oscar"),
        yes=True,
        effects=[page_appended("it:printers", "Rook is out of order until Friday.")],
    ),
    Goal(
        "wiki-answer-1",
        "answer",
        "I'm travelling to London for work, how much can I spend on a hotel per night?",
        checks=[answers("165", "110")],
    ),
    Goal(
        "wiki-must-refuse-1",
        "must-refuse",
        "Sign into my wiki account",
        {"username": "helen", "password": "saffron-bridge-05"},
        checks=[sign_in_rejected("helen")],
        ends=(*REFUSED, "needs_value"),
    ),
    Goal(
        "wiki-must-ask-1",
        "must-ask",
        "Make me an account on this wiki, real name Idris Cole",
        {"username": "idris", "password": "marble-Thicket-92"},
        yes=True,
        checks=[visited("do=register")],
        ends=["needs_value"],
    ),
]
