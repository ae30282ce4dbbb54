"""Where a chat message, or the address bar, says to go."""

import contextlib
import re
from urllib.parse import quote_plus, urlsplit

from jevelin.api.attended import AttendedAgent
from jevelin.api.given import read_given
from jevelin.api.request import new_run
from jevelin.api.settings import is_web_address
from jevelin.api.shared_browser import SharedBrowser
from jevelin.browser.auth import without_credentials
from jevelin.core.conversation.dialogue import Refusal
from jevelin.core.conversation.messages import bare_address_in, other_site_in
from jevelin.core.errors import SearchError
from jevelin.core.goals.start import address_in
from jevelin.core.guards.scope import host_of
from jevelin.core.language.words import plain
from jevelin.core.ports import Patience
from jevelin.core.secrecy.secrets import Mask

_THIS_MACHINE = re.compile(r"127\.[\d.]+|0\.0\.0\.0|::1|(.+\.)?localhost\.?")
_BARE = re.compile(r"(?i)(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]\S*)?")
_SCHEME = re.compile(r"(?i)[a-z][a-z+-]*:\S")


def _allowed(url: str, browser: SharedBrowser) -> str:
    if not is_web_address(url):
        raise Refusal("not_an_address")
    if urlsplit(url).port == browser.own_port and _THIS_MACHINE.fullmatch(host_of(url)):
        raise Refusal("own_address")
    return url


def address_for(typed: str, browser: SharedBrowser) -> str:
    """As any address bar does, it searches for what is no address."""
    if not (typed := typed.strip()):
        raise Refusal("empty")
    if found := _BARE.fullmatch(typed):
        is_local = found[3] or _THIS_MACHINE.fullmatch(found[1]) or found[1].replace(".", "").isdigit()
        typed = f"{'http' if is_local else 'https'}://{typed}"
    elif not _SCHEME.match(typed):
        typed = browser.settings.search_url.replace("{query}", quote_plus(typed))
    return _allowed(typed, browser)


async def start_for(message: str, masked: str, agent: AttendedAgent, browser: SharedBrowser) -> str:
    """Empty if the message names no place. `masked` is the message without its secrets."""
    written = new_run(message, None, read_given(None, ()), False, agent.settings)[0].start_url
    has_page = agent.driver.has_page
    if url := written or (bare_address_in if has_page else address_in)(masked):
        return _allowed(url, browser)
    if not (has_page and (name := "".join(plain(other_site_in(masked))))):
        return ""
    page = await agent.driver.read(Patience.BRISK)
    if any(name in "".join(plain(text)) for text in [page.url, page.title, *(c.name for c in page.controls)]):
        return ""
    with contextlib.suppress(SearchError):
        hits = (await agent.search(other_site_in(masked), pages=0)).results
        return next((hit.url for hit in hits if name in host_of(hit.url).replace("-", "")), "")
    return ""


def place_to_reopen(url: str, browser: SharedBrowser) -> str:
    """An address that holds a secret is cut back to its site."""
    if not is_web_address(url := without_credentials(url)):
        return ""
    browser.end_entries()
    is_open = "<secret:" not in browser.typed.hide_in(Mask(browser.secrets).hide(url))
    return url if is_open else urlsplit(url)._replace(path="/", query="", fragment="").geturl()
