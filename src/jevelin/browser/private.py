"""Reads pages in a window that shares no cookies, storage or history with the user's."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from jevelin.browser.connection import Connection
from jevelin.browser.driver import TabDriver
from jevelin.browser.options import Options
from jevelin.core.errors import BrowserError
from jevelin.core.pages.page import Page


@contextlib.asynccontextmanager
async def private_window(connection: Connection) -> AsyncIterator[str]:
    """Gives a browser context, which is gone afterwards."""
    context = (await connection.send("Target.createBrowserContext", disposeOnDetach=True))["browserContextId"]
    try:
        # The switch for events is the whole connection's, and another tab may be relying on them.
        await connection.send(
            "Browser.setDownloadBehavior", behavior="deny", browserContextId=context, eventsEnabled=True
        )
        yield context
    finally:
        with contextlib.suppress(BrowserError):
            await connection.send("Target.disposeBrowserContext", browserContextId=context)


async def read_privately(connection: Connection, options: Options, context: str, url: str) -> Page:
    target = await connection.send("Target.createTarget", url="about:blank", browserContextId=context)
    driver = await TabDriver.open(connection, replace(options, downloads=None, http_auth=""), target=target["targetId"])
    try:
        return await driver.visit(url)
    finally:
        await driver.close()
