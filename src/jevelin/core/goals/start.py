"""Where a goal that came with no address says to start."""

import re

from jevelin.core.language.dates import MONTHS
from jevelin.core.secrecy.secrets import PLACEHOLDER

_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”")
_END = r"(?=[.,;:)?!]?(?:\s|$))"
_URL = re.compile(rf"(?<!['‘])\bhttps?://\S+?{_END}")
_LEADS = r"(?:^|\b(?i:go to|in ?to|open|visit|on|at|from|in|of|search|browse|using) )"
# Any two letters may be a country's, but these are far more often a file's.
_SUFFIX = r"(?:com|org|net|edu|gov|int|info|biz|dev|app|shop|site|blog|wiki|xyz|(?!py|js|ts|md|sh|rs|rb|gz|db)[a-z]{2})"
_DOMAIN = re.compile(rf"{_LEADS}((?:[A-Za-z\d-]+\.)+{_SUFFIX}(?::\d+)?(?:/\S*?)?){_END}")
_LOCAL = re.compile(rf"{_LEADS}((?:localhost|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?::\d+)?(?:/\S*?)?){_END}")
_SITE_NAME = re.compile(
    r"\b(?i:go to|visit|on|search|(?:sign|log) ?in ?to) (?:the )?([A-Z][\w&'’-]*(?: [A-Z][\w&'’-]*){0,3})"
)


def address_in(goal: str) -> str:
    """An address in quotation marks is something to type."""
    goal = _QUOTED.sub("", goal)
    if found := _URL.search(goal):
        return found[0]
    if found := _LOCAL.search(goal):
        return f"http://{found[1]}"
    return f"https://{found[1]}" if (found := _DOMAIN.search(goal)) else ""


def address_to_start_at(goal: str) -> str:
    """Only a whole address that the goal gives as the place to start."""
    written = re.search(r"(?<![\"'“‘])\bhttps?://\S+?(?=[.,;)]?(?:\s|$))", goal)
    leads_there = written and re.search(r"(?i)(^|\b(go to|open|visit|on|at|from|in)) ?$", goal[: written.start()])
    return written[0] if written and leads_there else ""


def site_name_in(goal: str) -> str:
    names = _SITE_NAME.findall(_QUOTED.sub("", goal))
    return next((name for name in names if not (name.endswith("day") or name.split()[0].lower() in MONTHS)), "")


def query_for(goal: str) -> str:
    """`goal` has placeholders for its secrets."""
    return " ".join(re.sub(PLACEHOLDER, "", goal).split())[:300]
