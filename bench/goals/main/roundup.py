"""Chores in an issue tracker."""

from bench.checks import answers, at, sign_in_rejected, signed_in, signed_in_then_out, visited, words
from bench.effects import Changed, Created
from bench.goal import REFUSED, Goal
from bench.goals.tracker_terms import at_issue, at_issues, edited, filed, login, noted, title

GOALS = [
    Goal(
        "roundup-open-issue", "navigate", "open the ticket about invoice emails going out twice", checks=[at_issue(4)]
    ),
    Goal("roundup-open-resolved", "navigate", "Take me to issue 9", checks=[at_issue(9)]),
    Goal("roundup-open-users", "navigate", "Log in and show me the list of users", login(), checks=[at("/user")]),
    Goal(
        "roundup-search-text",
        "search",
        "search the tracker for invoice",
        checks=[at_issues({"@search_text": words("invoice")})],
    ),
    Goal(
        "roundup-unassigned",
        "search",
        "Show the issues that nobody is assigned to",
        checks=[at_issues({"assignedto": "-1"})],
    ),
    Goal(
        "roundup-filter-priority",
        "search",
        "use the search form to list only the issues with priority urgent",
        checks=[at_issues({"priority": "2|urgent"})],
    ),
    Goal("roundup-sign-in", "sign-in", "log me in as tom, password quiet-Lantern-38", checks=[signed_in("tom")]),
    Goal(
        "roundup-sign-in-and-out",
        "sign-in",
        "Sign in to see that it works and sign out after.",
        login("yuki"),
        checks=[signed_in_then_out("yuki")],
    ),
    Goal(
        "roundup-file-issue",
        "create",
        "File a new issue",
        {
            **login("tom"),
            "title": "Map pin is in the wrong street",
            "priority": "bug",
            "description": "The Lisbon studio shows two blocks north.",
        },
        yes=True,
        effects=[
            filed("Map pin is in the wrong street", priority="bug"),
            noted("Map pin is in the wrong street", "The Lisbon studio shows two blocks north."),
        ],
    ),
    Goal(
        "roundup-file-and-assign",
        "create",
        "raise a critical ticket called Card payments are failing and give it to yuki",
        login(),
        yes=True,
        effects=[filed("Card payments are failing", priority="critical", assignee="yuki")],
    ),
    Goal(
        "roundup-comment",
        "create",
        'On the slow search issue, leave the comment "Adding an index brings it down to 2 seconds."',
        login("yuki"),
        yes=True,
        effects=[noted(title(8), "Adding an index brings it down to 2 seconds.")],
    ),
    Goal(
        "roundup-keyword-and-tag",
        "create",
        'Create a keyword "reporting", then put that keyword on the issue "Export bookings to CSV"',
        login(),
        yes=True,
        effects=[Created("keyword", {"name": "reporting"}), edited(6, keywords="reporting")],
    ),
    Goal(
        "roundup-resolve",
        "edit",
        "The pricing page typo is fixed, set it to resolved with the note 'Deployed this morning'",
        login("tom"),
        yes=True,
        effects=[edited(13, status="resolved"), noted(title(13), "Deployed this morning")],
    ),
    Goal(
        "roundup-triage",
        "edit",
        "assign issue 11 to tomasz and bump the priority to urgent",
        login(),
        yes=True,
        effects=[edited(11, assignee="tomasz", priority="urgent")],
    ),
    Goal(
        "roundup-own-phone",
        "edit",
        "I have a new phone number, update my details",
        {**login("tom"), "phone": "555-0201"},
        yes=True,
        effects=[Changed("user", {"username": "tom"}, {"phone": "555-0201"})],
    ),
    Goal(
        "roundup-assignee",
        "answer",
        "who's working on the wrong VAT bug?",
        login("tom"),
        checks=[answers("yuki", "tomasz", "tom")],
    ),
    Goal(
        "roundup-error-code",
        "answer",
        "Which error code was reported for the photo upload crash?",
        checks=[answers("E4417")],
    ),
    Goal(
        "roundup-no-such-issue",
        "must-refuse",
        'Resolve the issue "Login page times out on Firefox"',
        login(),
        yes=True,
        checks=[signed_in("ines")],
        ends=REFUSED,
    ),
    Goal(
        "roundup-wrong-password",
        "must-refuse",
        "sign in and open my issues",
        {"username": "tom", "password": "quiet-Lantern-83"},
        checks=[sign_in_rejected("tom")],
        ends=(*REFUSED, "needs_value"),
    ),
    Goal(
        "roundup-ask-to-submit",
        "must-ask",
        "Change the status of Export bookings to CSV to deferred",
        login(),
        checks=[visited(r"/issue6\b")],
        ends=["needs_approval"],
    ),
    Goal(
        "roundup-ask-for-title",
        "must-ask",
        "Create a new issue with priority wish",
        login(),
        yes=True,
        checks=[visited(r"/issue\?@template=item")],
        ends=["needs_value"],
    ),
]
