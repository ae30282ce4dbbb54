"""Checks on a caller's arguments. Each says what to give instead."""

import re

from jevelin.api.settings import Settings, is_web_address
from jevelin.core.errors import UsageError
from jevelin.core.guards.scope import host_of, is_among
from jevelin.core.secrecy.values import (
    VALUE_LIMIT,
)

QUERY_LIMIT = 1000
SEARCH_PAGES = 10


def checked_text(text: str, what: str, limit: int) -> str:
    if not isinstance(text, str):
        raise UsageError(f"{what} is not text.", f"Give a string, not {type(text).__name__}.")
    if len(text) > limit:
        raise UsageError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.", "Shorten it.")
    if re.search("[\ud800-\udfff]", text):
        raise UsageError(f"{what} is not valid text.", "Check the terminal's encoding.")
    return text


def checked_yes(yes: bool, name: str) -> bool:
    """To Python, "no" and "false" are both true."""
    if yes not in (True, False, None):
        raise UsageError(f"{name} is neither True nor False.", "Give one of the two, without quotes.")
    return bool(yes)


def check_session_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}", name):
        raise UsageError("That cannot name a session.", "Use at most 32 letters, digits and dashes.")


def checked_url(url: str, settings: Settings) -> str:
    scheme, colon, rest = checked_text(url, "The address", VALUE_LIMIT).strip().partition(":")
    url = scheme.lower() + colon + rest
    confined = settings.confine and settings.allow and is_web_address(url)
    if confined and not is_among(url, allowed_hosts(settings)):
        raise UsageError(
            "The address is on a host that is not allowed.", f"The hosts are: {', '.join(settings.allow)}."
        )
    if is_web_address(url) or (url.startswith("file:") and settings.allow_file):
        return url
    # The text is not repeated: a misplaced argument may be a secret.
    if url.startswith("file:"):
        raise UsageError("The address is a file.", "Set JEVELIN_ALLOW_FILE=1 to open files.")
    advice = "Begin it with http:// or https://, and put the whole goal in quotes."
    raise UsageError("The address is not a web address.", advice)


def _allowed_host(allowed: str) -> str:
    address = allowed if "//" in allowed else f"http://{allowed.removeprefix('*.')}"
    if not is_web_address(address):
        raise UsageError("An allowed host is not a host.", "Give it as in --allow example.com.")
    return host_of(address)


def allowed_hosts(settings: Settings) -> list[str]:
    return list(map(_allowed_host, settings.allow))


def checked_topic(topic: str) -> str:
    return checked_text(topic, "The topic to extract", QUERY_LIMIT)


def checked_query(query: str, pages: int) -> str:
    if not re.search(r"\w", checked_text(query, "The query", QUERY_LIMIT)):
        raise UsageError("The query is empty.", "Say what to find out.")
    if not 0 <= pages <= SEARCH_PAGES:
        raise UsageError("The number of pages is out of range.", f"Give one from 0 to {SEARCH_PAGES}.")
    return query.strip()
