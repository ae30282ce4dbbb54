"""Shorthand for goals on Roundup."""

from urllib.parse import parse_qsl, urlsplit

from bench.apps.tracker import data
from bench.checks import at
from bench.effects import Changed, Created, Wanted, like
from bench.goal import Check, Run

_LAYOUT = "@columns @sort @sortdir @group @groupdir @filter @pagesize @startwith @action @dispname submit".split()
_NOTICES = ("@ok_message", "@template")


def login(user: str = "ines") -> dict[str, str]:
    return {"username": user, "password": data.USERS[user][0]}


def title(number: int) -> str:
    return data.ISSUES[number - 1][0]


def at_issue(number: int) -> Check:
    return at(f"/issue0*{number}", ignore=_NOTICES)


def at_issues(query: dict[str, str]) -> Check:
    """A list narrowed by this query. The side bar's links also leave out resolved issues, which is as good."""

    def check(run: Run) -> str | None:
        status = dict(parse_qsl(urlsplit(str(run.result.get("url") or "")).query)).get("status")
        return at("/issue", query, ignore=[*_LAYOUT, *(["status"] if status == "-1,1,2,3,4,5,6,7" else [])])(run)

    return check


def edited(number: int, **fields: Wanted) -> Changed:
    return Changed("issue", {"title": title(number)}, fields)


def filed(name: str, **fields: Wanted) -> Created:
    return Created("issue", {"title": like(name)}, fields, {"status": "unread"})


def noted(issue: str, text: str) -> Created:
    return Created("message", {"issue": like(issue)}, {"text": like(text)})
