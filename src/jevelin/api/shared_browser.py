"""The one browser behind all conversations, so that a login in one holds in the others."""

import asyncio
import contextlib

from jevelin.api.browsing import launch, no_room, options_of
from jevelin.api.settings import Settings
from jevelin.browser.live import LiveDriver
from jevelin.browser.switchboard import Switchboard, flags_to_keep_out
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import BrowserError, JevelinError
from jevelin.core.secrecy.values import Value

_START_SECONDS = 60


class SharedBrowser:
    def __init__(self, settings: Settings, own_port: int) -> None:
        self.settings, self.own_port = settings, own_port
        self.typed = Typed()
        self.secrets: list[Value] = []
        """Those that messages have held. A site may show them again, in any tab."""
        self._resources = contextlib.AsyncExitStack()
        self._board: Switchboard | None = None
        self._spare: LiveDriver | None = None
        self._lock = asyncio.Lock()

    async def prepare(self) -> None:
        """Opens a tab ahead of need, since that takes longer than a first action."""
        with contextlib.suppress(JevelinError):  # Whoever then needs the tab is told why there is none.
            async with self._lock:
                self._spare = await self._new_tab()

    async def open_tab(self) -> LiveDriver:
        async with self._lock:
            return await self._new_tab()

    async def close_tab(self, driver: LiveDriver) -> None:
        if self._board:
            await self._board.close_tab(driver)

    def end_entries(self) -> None:
        """What a person is half-way through typing, in any tab, is hidden from now on."""
        for driver in self._board.drivers if self._board else []:
            driver.person.finish()

    async def close(self) -> None:
        async with self._lock:
            await self._end()

    async def _end(self) -> None:
        self.end_entries()
        self._board = self._spare = None
        await self._resources.aclose()

    async def _new_tab(self) -> LiveDriver:
        if self._board and self._board.connection.lost:
            await self._end()
        spare, self._spare = self._spare, None
        if spare and not spare.tab.lost:
            return spare
        try:
            async with asyncio.timeout(_START_SECONDS):
                self._board = self._board or await self._launch()
                return await self._board.open_tab()
        except TimeoutError:
            await self._end()
            raise BrowserError("The browser does not answer.", "Try again.") from None
        except OSError as error:
            raise no_room(error) from error
        finally:
            if not self._board:  # The launch failed or was stopped, perhaps with the profile held.
                await self._end()

    async def _launch(self) -> Switchboard:
        settings = self.settings
        connection = await launch(settings, settings.profile, flags_to_keep_out(self.own_port), self._resources)
        return Switchboard(connection, options_of(settings), self.typed)
