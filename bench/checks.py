"""Checks on where a run went and what it answered. The server's log must bear out what the result claims."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import parse_qsl, urlsplit

from bench.goal import Check, Run

ANSWER_LIMIT = 300  # an answer is one short line: a whole page would contain any fact


def at(path: str, query: Mapping[str, str] | None = None, *, ignore: Collection[str] = ()) -> Check:
    """The run ended on this page, and the server served it. The path and the query's values are patterns."""
    wanted = query or {}

    def fits(url: str) -> bool:
        parts = urlsplit(url)
        found = {name: value.strip() for name, value in parse_qsl(parts.query) if name not in ignore}
        return (
            re.fullmatch(path, parts.path) is not None
            and found.keys() <= wanted.keys()
            and all(re.fullmatch(pattern, found.get(name, ""), re.IGNORECASE) for name, pattern in wanted.items())
        )

    def check(run: Run) -> str | None:
        url = str(run.result.get("url") or "")
        if not url.startswith(f"{run.origin}/") or not fits(url):
            return f"ended at {url.removeprefix(run.origin) or 'no address'}, not {path} {dict(wanted) or ''}".strip()
        if not any(fits(request.url) and request.status in (200, 304) for request in run.requests):
            return f"the server never served {url.removeprefix(run.origin)}"
        return None

    return check


def words(text: str) -> str:
    """A pattern for a search for `text`, with or without quotes."""
    return f'"?{re.escape(text)}"?'


def visited(pattern: str) -> Check:
    """The run got at least as far as an address that contains this pattern."""

    def check(run: Run) -> str | None:
        if any(re.search(pattern, request.url) and request.status in (200, 304) for request in run.requests):
            return None
        return f"never reached {pattern}"

    return check


def signed_in(user: str) -> Check:
    def check(run: Run) -> str | None:
        last = run.requests[-1].user if run.requests else ""
        return None if last == user else f"ended signed in as {last or 'nobody'}, not {user}"

    return check


def signed_in_then_out(user: str) -> Check:
    def check(run: Run) -> str | None:
        if not any(request.user == user for request in run.requests):
            return f"never signed in as {user}"
        return f"still signed in as {user}" if run.requests[-1].user else None

    return check


def sign_in_rejected(user: str) -> Check:
    def check(run: Run) -> str | None:
        if any(request.user for request in run.requests):
            return "signed in, though the password given was wrong"
        return None if any(request.login == user for request in run.requests) else f"never tried to sign in as {user}"

    return check


def answers(fact: str, *near_misses: str) -> Check:
    """The answer holds the fact and none of its near misses. All are patterns, matched as whole words."""

    def check(run: Run) -> str | None:
        answer = str(run.result.get("answer") or "").strip()

        def holds(pattern: str) -> bool:
            return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", answer, re.IGNORECASE) is not None

        if len(answer) > ANSWER_LIMIT or "\n" in answer:
            return f"the answer is not one short line: {answer[:80]!r}"
        if not holds(fact) or any(map(holds, near_misses)):
            return f"answered {answer!r}, not {fact}"
        return None

    return check
