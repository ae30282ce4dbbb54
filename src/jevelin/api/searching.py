"""Searches the web in a private window, so that the user's tab and cookies stay as they were."""

import asyncio
import contextlib
from collections.abc import Sequence
from urllib.parse import quote_plus

from jevelin.browser.connection import Connection
from jevelin.browser.options import Options
from jevelin.browser.private import private_window, read_privately
from jevelin.core.errors import BrowserError, SearchError
from jevelin.core.goal_reading import read_goal
from jevelin.core.goals.goal import Intent
from jevelin.core.goals.start import query_for, site_name_in
from jevelin.core.guards.scope import host_of, is_among
from jevelin.core.language.words import plain
from jevelin.core.pages.human_check import shows_human_check
from jevelin.core.ports import Meaning
from jevelin.deciders.embedded.decider import EmbeddedDecider
from jevelin.reading.results import Hit, Search, hits_on, quote_from

_PAGE_SECONDS = 10
_PAGES_TO_START_FROM = 3
_OTHER_ENGINE = "Give an address to start from, or set JEVELIN_SEARCH_URL to another engine."


class Searcher:
    def __init__(
        self, connection: Connection, options: Options, template: str, allowed: Sequence[str], meaning: Meaning
    ) -> None:
        self._options = options
        self._connection, self._template, self._allowed, self._meaning = connection, template, allowed, meaning

    async def search(self, query: str, pages: int) -> Search:
        async with private_window(self._connection) as context:
            hits = await self._hits(context, query)
            unread = iter(hits[: 2 * pages])

            async def read_one() -> None:
                """A page that cannot be read gives its turn to the next."""
                for hit in unread:
                    await self._read(context, hit, query)
                    if hit.read:
                        return

            await asyncio.gather(*(read_one() for _ in range(pages)))
        best = max((hit for hit in hits if hit.quote), key=lambda hit: hit.merit, default=None)
        return Search(query, best.quote, best.url, hits) if best else Search(query, results=hits)

    async def start_for(self, goal: str) -> str:
        """The site that the goal names, or else the page that a search for the goal finds. `goal` holds no secret."""
        if name := site_name_in(goal):
            spelled = "".join(plain(name))
            for hit in (await self.search(name, 0)).results:
                if spelled in host_of(hit.url).replace("-", "") or plain(hit.title)[: len(plain(name))] == plain(name):
                    return hit.url
        asks = any(task.intent is Intent.ASK for task in (await read_goal(goal, [], self._meaning)).tasks[:1])
        found = await self.search(query_for(goal), _PAGES_TO_START_FROM if asks else 0)
        if not found.results:
            raise SearchError("A search for the goal found no page to start from.", _OTHER_ENGINE)
        return found.source or found.results[0].url

    def _allows(self, url: str) -> bool:
        return not self._allowed or is_among(url, self._allowed)

    async def _hits(self, context: str, query: str) -> list[Hit]:
        url, engine = self._template.replace("{query}", quote_plus(query)), host_of(self._template)
        try:
            async with asyncio.timeout(_PAGE_SECONDS):
                page = await read_privately(self._connection, self._options, context, url)
        except (BrowserError, TimeoutError):
            raise SearchError(f"The search engine at {engine} gave no results page.", _OTHER_ENGINE) from None
        hits = hits_on(page, query)
        # A results page may well quote a human check, and a real one lists next to nothing.
        if len(hits) < 3 and shows_human_check(page):
            raise SearchError(f"The search engine at {engine} asks for a human check.", _OTHER_ENGINE)
        return [hit for hit in hits if self._allows(hit.url)]

    async def _read(self, context: str, hit: Hit, query: str) -> None:
        with contextlib.suppress(BrowserError, TimeoutError):
            async with asyncio.timeout(_PAGE_SECONDS):
                page = await read_privately(self._connection, self._options, context, hit.url)
            if page.lines and self._allows(page.url) and not shows_human_check(page):
                hit.quote, hit.merit = await quote_from(page, query, EmbeddedDecider(self._meaning), self._meaning)
                hit.read = True
