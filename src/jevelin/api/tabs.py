"""What reading needs from a tab beyond the loop's `Driver`."""

import contextlib
import time
from collections.abc import AsyncIterator
from dataclasses import replace

import msgspec

from jevelin.browser.connection import Connection
from jevelin.browser.driver import TabDriver
from jevelin.browser.options import Options
from jevelin.browser.tab import DocumentGone
from jevelin.core.actions import Action, Operation
from jevelin.core.errors import BrowserError
from jevelin.core.page import Page
from jevelin.core.ports import Patience

_GLANCE_MS = 60


async def visit(driver: TabDriver, url: str) -> Page:
    """The settled page at `url` or, with none, the one that the tab is on."""
    if url:
        driver.begin_run(url)
        await driver.perform(Action(Operation.OPEN, text=url), url, confirm=False)
    page = await driver.read(Patience.THOROUGH)
    if page.status >= 400:
        raise BrowserError(f"The page answered with HTTP {page.status}.", "Check the address, or try again later.")
    return page


async def glance(driver: TabDriver, network_wait: bool) -> Page | None:
    """The page as it stands after a moment, if it has not settled by then."""
    try:
        document, began = await driver.tab.top_document(), time.perf_counter()
        text = await driver.tab.call(document, "glance", document.label, network_wait, _GLANCE_MS)
    except (DocumentGone, BrowserError):  # The reading that follows deals with a tab that has closed.
        return None
    if text is None or (time.perf_counter() - began) * 1000 < _GLANCE_MS:
        return None
    page = msgspec.json.decode(text, type=Page)
    page.document, page.status = document.label, driver.tab.response.status
    return page


async def html_of(driver: TabDriver) -> str:
    root = (await driver.tab.send("DOM.getDocument", depth=0))["root"]
    return str((await driver.tab.send("DOM.getOuterHTML", nodeId=root["nodeId"]))["outerHTML"])


@contextlib.asynccontextmanager
async def private_window(connection: Connection) -> AsyncIterator[str]:
    """A browser context that shares no cookies, storage or history with the user's, and is gone afterwards."""
    context = (await connection.send("Target.createBrowserContext", disposeOnDetach=True))["browserContextId"]
    try:
        await connection.send("Browser.setDownloadBehavior", behavior="deny", browserContextId=context)
        yield context
    finally:
        with contextlib.suppress(BrowserError):
            await connection.send("Target.disposeBrowserContext", browserContextId=context)


async def read_privately(connection: Connection, options: Options, context: str, url: str) -> Page:
    target = await connection.send("Target.createTarget", url="about:blank", browserContextId=context)
    driver = await TabDriver.open(connection, replace(options, downloads=None, http_auth=""), target=target["targetId"])
    try:
        return await visit(driver, url)
    finally:
        await driver.close()
