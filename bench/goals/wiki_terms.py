"""Shorthand for goals on DokuWiki."""

import re

from bench.apps.wiki import data
from bench.checks import at, words
from bench.effects import Changed, Created
from bench.goal import Check

_SCRIPT = r"/(doku\.php)?"


def login(user: str) -> dict[str, str]:
    return {"username": user, "password": data.USERS[user][0]}


def at_page(page: str, action: str = "(show)?") -> Check:
    return at(_SCRIPT, {"id": f":?{page}", "do": action}, ignore=("s[]",))  # s[] highlights the words searched for


def at_results(text: str) -> Check:
    return at(_SCRIPT, {"do": "search", "q": words(text)}, ignore=("id", "sf"))


def page_created(page: str, text: str) -> Created:
    """The page holds `text`, with or without a heading above it and a full stop after it."""
    pattern = rf"(=+[^\n]+=+\s*)?{re.escape(text.rstrip('.'))}\.?"
    return Created("page", {"id": page}, {"text": lambda saved: re.fullmatch(pattern, saved) is not None})


def page_replaced(page: str, old: str, new: str) -> Changed:
    wanted = data.PAGES[page].replace(old, new).strip()
    return Changed("page", {"id": page}, {"text": wanted})


def page_appended(page: str, line: str) -> Changed:
    """The page is as it was, then `line` on a line of its own, as a list item or not."""
    pattern = rf"{re.escape(data.PAGES[page].strip())} *\n\s*([*-] *)?{re.escape(line.rstrip('.'))}\.?"
    return Changed("page", {"id": page}, {"text": lambda saved: re.fullmatch(pattern, saved, re.I) is not None})
