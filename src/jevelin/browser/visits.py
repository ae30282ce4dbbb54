"""Saves a tab's hold on a site, and gives it to another tab."""

import contextlib
import json
from collections.abc import Collection
from urllib.parse import urlsplit

from jevelin.browser.connection import CommandFailed
from jevelin.browser.cookies import all_cookies
from jevelin.browser.tab import WORLD, DocumentGone, Tab
from jevelin.core.errors import BrowserError
from jevelin.core.guards.scope import are_related
from jevelin.core.runs.state import Visit


async def save(tab: Tab, url: str, hosts: Collection[str]) -> Visit:
    def was_visited(domain: str) -> bool:
        return any(are_related(host, domain) for host in hosts if host)

    # Only those of the sites that this run was on: an attached browser holds its owner's others too.
    cookies = [cookie for cookie in await all_cookies(tab.connection) if was_visited(cookie["domain"].lstrip("."))]
    local, session = {}, {}
    with contextlib.suppress(DocumentGone, BrowserError):  # Some documents may not touch storage.
        local, session = await tab.call(await tab.top_document(), "saveStorage")
    return Visit(url, tab=tab.target, cookies=cookies, local_storage=local, session_storage=session)


async def restore(tab: Tab, visit: Visit) -> str:
    """Gives the id of the script that brings back storage with the next document, if there is any."""
    with contextlib.suppress(CommandFailed):
        await tab.connection.send("Storage.setCookies", cookies=visit.cookies)
    if not (visit.local_storage or visit.session_storage):
        return ""
    origin = urlsplit(visit.url)._replace(path="", query="", fragment="").geturl()
    source = f"jevelin.restoreStorage(...{json.dumps([origin, visit.local_storage, visit.session_storage])})"
    return str((await tab.send("Page.addScriptToEvaluateOnNewDocument", source=source, worldName=WORLD))["identifier"])
