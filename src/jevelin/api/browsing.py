"""An agent's hold on a browser: the connection and one tab, each made on first use."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from jevelin.api.checks import allowed_hosts
from jevelin.api.settings import Settings
from jevelin.browser.connection import Connection
from jevelin.browser.driver import TabDriver
from jevelin.browser.options import Options
from jevelin.core.errors import BrowserError, UsageError
from jevelin.core.runs.state import RunState

_START_SECONDS = 30
_LEAST_SILENCE = 10.0


def no_room(error: OSError) -> BrowserError:
    advice = "Check that the temporary folder and JEVELIN_HOME have space, and that you may write there."
    return BrowserError(f"The browser could not be started: {error}.", advice)


def options_of(settings: Settings) -> Options:
    return Options(
        network_wait=settings.network_wait,
        allow_file=settings.allow_file,
        downloads=Path(settings.downloads or Path(settings.home, "downloads")).expanduser().absolute(),
        locale=settings.locale,
        proxy=settings.proxy,
        http_auth=settings.http_auth,
        pace=settings.pace,
        notify=settings.notify,
        silence=max(settings.timeout / 4, _LEAST_SILENCE),
        allow=tuple(allowed_hosts(settings)),
        uploads=None if settings.uploads is None else tuple(Path(name).expanduser() for name in settings.uploads),
    )


async def launch(
    settings: Settings, profile: str, flags: Sequence[str], stack: contextlib.AsyncExitStack
) -> Connection:
    """The browser, and its hold on a named profile, end with `stack`."""
    from jevelin.browser.find import find_browser
    from jevelin.browser.launch import launched
    from jevelin.browser.profiles import held_profile

    binary, home = find_browser(settings.browser), Path(settings.home)
    folder = stack.enter_context(held_profile(home, profile)) if profile else None
    return await stack.enter_async_context(launched(binary, folder, settings.headed, settings.proxy, flags, home))


class Browsing:
    def __init__(self, settings: Settings, clock: Callable[[], float], flags: Sequence[str] = ()) -> None:
        self._settings, self._clock, self._flags = settings, clock, flags
        self._resources = contextlib.AsyncExitStack()
        self._connection: Connection | None = None
        self._driver: TabDriver | None = None

    @property
    def has_page(self) -> bool:
        """Whether there is an open tab to start from."""
        return bool(self._driver or self._settings.cdp)

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    @property
    def lost(self) -> BrowserError | None:
        """Why the browser or its last tab has gone, if it has."""
        return (self._connection.lost if self._connection else None) or (
            self._driver.tab.lost if self._driver else None
        )

    def tune(self, *, network_wait: bool, renew_refs: bool) -> None:
        """Runs and direct actions share the tab, and each reads it in its own way."""
        if self._driver:
            self._driver.options = replace(self._driver.options, network_wait=network_wait, renew_refs=renew_refs)

    async def connection(self, profile: str = "") -> Connection:
        if self._connection and self._connection.lost:
            await self.close()
        if not self._connection:
            async with self._starting():
                self._connection = await self._connect(self._settings.profile or profile)
        return self._connection

    async def tab_for(self, state: RunState) -> tuple[TabDriver, float]:
        """Also gives the time of the first command, from which a run is timed."""
        if self._driver and self._driver.tab.lost:
            await self.close()
            if not (state.start_url or state.visit):
                raise BrowserError("The tab is gone, and its page with it.", "Give an address to start from.")
        connection, began = await self.connection(state.profile), self._clock()
        if not self._driver:
            async with self._starting():
                self._driver = await self._take_tab(connection, state)
        return self._driver, began

    async def close(self, keep_tab: bool = False) -> None:
        """A tab can be kept only in an attached browser."""
        driver, self._driver, self._connection = self._driver, None, None
        try:
            if driver and self._settings.cdp:
                driver.owned &= not keep_tab
                await driver.close()
        finally:
            await self._resources.aclose()

    @contextlib.asynccontextmanager
    async def _starting(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(None if self._settings.cdp == "chrome" else _START_SECONDS):
                yield
        except BaseException as error:
            await self.close()
            if isinstance(error, TimeoutError):
                raise BrowserError("The browser does not answer.", "Close its dialogs, or start it again.") from None
            if isinstance(error, OSError):
                raise no_room(error) from error
            raise

    async def _connect(self, profile: str) -> Connection:
        if not self._settings.cdp:
            return await launch(self._settings, profile, self._flags, self._resources)
        from jevelin.browser.attach import attached

        return await self._resources.enter_async_context(attached(self._settings.cdp))

    async def _take_tab(self, connection: Connection, state: RunState) -> TabDriver:
        target, settings = "", self._settings
        if settings.cdp and (state.visit or not state.start_url):
            from jevelin.browser.attach import open_tabs

            tabs = await open_tabs(connection, settings.cdp, settings.allow_file)
            if state.visit:
                target = state.visit.tab if state.visit.tab in tabs else ""
            elif not (target := next(iter(tabs), "")):
                raise UsageError("The attached browser has no web page open.", "Open one there, or give an address.")
        driver = await TabDriver.open(connection, options_of(settings), target=target)
        driver.owned |= bool(state.start_url)
        return driver
