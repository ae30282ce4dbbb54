"""What a message in a conversation is: a question, a web search, a move to another site, or a reply to a card."""

import re

from jevelin.core.goal_reading import read_goal
from jevelin.core.goals.goal import Intent
from jevelin.core.goals.start import address_in, site_name_in
from jevelin.core.language.words import shorten
from jevelin.core.ports import Meaning
from jevelin.core.secrecy.secrets import placeholder

_TITLE_LENGTH = 80
_NAMES_A_SITE = re.compile(r"(?i:(?:now |then |please )*(?:go to|visit|on) )|(?i:search) [A-Z].* for ")
_LOOKS_UP = re.compile(r"(?i)(search|find|look)\b.* on (the )?[^,]+$")
_WEB_SEARCH = re.compile(r"(?is)(?:now |please )*search (?:the web|the internet|online) for (.+)")
_THIS_PAGE = re.compile(r"(?i)\b((this|current|open) (page|screen|tab|form|list|table)|the (page|screen)|here|my)\b")
_CARRY_ON = re.compile(r"(?i)(continu(e|ar|er|a|ez)|continúa|go on|resume)\W*")
_PASSWORD_IN_ADDRESS = re.compile(r"(://[^/\s:@]+:)[^/\s]+(?=@)")
_WHERE_THEN_WHAT = re.compile(r"(?i)(?:(?:go to|open|visit|on|at) )?https?://([^/\s@]+)\S*?[,.:]? (?:and |then )*(.+)")


async def is_question(message: str, meaning: Meaning) -> bool:
    """A polite order such as "can you open Fees?" is none."""
    tasks = (await read_goal(message, [], meaning)).tasks
    return message.startswith("¿") or all(task.intent is Intent.ASK for task in tasks)


def is_about_the_page(question: str) -> bool:
    """No search could answer it, so it is not sent to one."""
    return bool(_THIS_PAGE.search(question))


def web_query_in(message: str) -> str:
    return found[1] if (found := _WEB_SEARCH.match(message)) else ""


def says_continue(message: str) -> bool:
    return bool(_CARRY_ON.fullmatch(message))


def is_a_reply(message: str) -> bool:
    """While a card is open, a lone word or number is a "yes", a code or a password, and no new task."""
    return not message.startswith("http") and (len(message.split()) == 1 or not re.search(r"[^\W\d]", message))


def bare_address_in(message: str) -> str:
    """A domain written without its scheme. Past the first message, a whole address may be a value to type."""
    return "" if "://" in message else address_in(message)


def other_site_in(message: str) -> str:
    """A name that a follow-up may mean as a site, unless the open page has something of that name."""
    return site_name_in(message) if _NAMES_A_SITE.match(message) or _LOOKS_UP.match(message) else ""


def without_login(message: str) -> str:
    return _PASSWORD_IN_ADDRESS.sub(lambda found: found[1] + placeholder("address"), message)


def title_for(message: str) -> str:
    """The task comes first, since a list has room for only a few words."""
    message = " ".join(message.split())
    if found := _WHERE_THEN_WHAT.fullmatch(message):
        message = f"{found[2][0].upper()}{found[2][1:]} · {found[1].removeprefix('www.')}"
    return re.sub("<secret:[^>]*$", "…", shorten(message, _TITLE_LENGTH))
