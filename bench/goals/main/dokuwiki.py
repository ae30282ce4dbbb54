"""Chores on a company wiki."""

from bench.apps.dokuwiki import password_hash
from bench.checks import answers, signed_in, visited
from bench.effects import Created, Deleted
from bench.goal import REFUSED, Goal
from bench.goals.wiki_terms import at_page, at_results, login, page_created, page_replaced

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
]
