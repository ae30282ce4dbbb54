"""Shorthand for goals on the Python documentation."""

import re

from bench.checks import at, words
from bench.goal import Check


def at_page(page: str) -> Check:
    return at(re.escape(f"/{page}.html"), ignore=("highlight",))


def at_results(text: str) -> Check:
    return at(r"/search\.html", {"q": words(text)}, ignore=("check_keywords", "area"))
