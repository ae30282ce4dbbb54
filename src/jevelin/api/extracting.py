"""Extracts from the tab's page, and from the pages that follow it."""

import asyncio
from typing import Any, get_args

from jevelin.api.checks import checked_topic
from jevelin.browser.capture import html_of
from jevelin.browser.driver import TabDriver
from jevelin.core.errors import PageError, UsageError
from jevelin.core.evidence.extract import lines_about
from jevelin.core.guards.scope import host_of
from jevelin.core.pages.page import Page
from jevelin.core.ports import Patience, Refused
from jevelin.core.secrecy.secrets import Mask
from jevelin.reading import parts
from jevelin.reading.extraction import Extraction, Kind, Part
from jevelin.reading.main_text import main_text
from jevelin.reading.paging import next_page

MOST_PAGES = 1000


class Extractor:
    def __init__(self, what: Part | None, schema: Any, about: str | None, pages: int) -> None:
        self._kind: Kind = "records" if schema is not None else "lines" if about is not None else what or "text"
        if sum(given is not None for given in (what, schema, about)) > 1 or what not in (None, *get_args(Part)):
            advice = "Ask for one thing: text, links, tables, controls, a schema's records, or the lines about a topic."
            raise UsageError("It is not clear what to extract.", advice)
        if about is not None and not about.strip():
            raise UsageError("The topic is empty.", "Say what the lines should be about.")
        if not 1 <= pages <= MOST_PAGES:
            raise UsageError("The number of pages is out of range.", f"Give one from 1 to {MOST_PAGES}.")
        self._about, self._pages = checked_topic(about or ""), pages
        if schema is not None:
            from jevelin.reading.schema import Schema

            self._schema = Schema(schema)

    async def extract(self, driver: TabDriver, page: Page, mask: Mask, seconds_a_page: float) -> Extraction:
        """If a following page fails, what was gathered is returned, with `more` set."""
        found, seen = Extraction(self._kind), set[int]()
        while page.fingerprint not in seen:
            seen.add(page.fingerprint)
            self._add(found, await self._items(driver, mask.hide(page)))
            found.pages.append(mask.hide(page.url))
            found.notices = found.notices or page.notices
            click = next_page(page)
            found.more = click is not None
            if click is None or len(found.pages) == self._pages:
                return found
            try:
                async with asyncio.timeout(seconds_a_page):
                    await driver.perform(click, "", confirm=False)
                    page = await driver.read(Patience.THOROUGH)
            except (Refused, TimeoutError, PageError):
                return found
            if page.status >= 400 or host_of(page.url) != host_of(found.pages[0]):
                return found
        found.more = False
        return found

    def _add(self, found: Extraction, items: list[Any]) -> None:
        if self._kind == "tables":
            parts.join_tables(found.items, items)
        elif self._kind in ("links", "controls"):  # The site's frame repeats on every page.
            known = {tuple(item.values()) for item in found.items}
            found.items += [item for item in items if tuple(item.values()) not in known]
        else:
            found.items = parts.joined(found.items, items)

    async def _items(self, driver: TabDriver, page: Page) -> list[Any]:
        match self._kind:
            case "text":
                return await asyncio.to_thread(main_text, page, await html_of(driver.tab))
            case "records":
                from jevelin.reading.records import records_of

                return records_of(page, self._schema)
            case "lines":
                return [{"text": text} for text in lines_about(self._about, page)]
        return {"links": parts.links_of, "tables": parts.tables_of, "controls": parts.controls_of}[self._kind](page)
