"""Ends a reading or an action whose page will never let it end: one that hangs its thread, or redirects for ever."""

import asyncio
import functools
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from jevelin.browser.connection import Json
from jevelin.browser.options import Options
from jevelin.browser.tab import Tab
from jevelin.core.errors import BrowserError, PageError

_TICK_SECONDS = 1.0
_MOST_LOADS = 20
"""As many redirects as the browser follows when a server asks for them."""


class Watched(Protocol):
    options: Options
    was_cut_off: bool
    """Its last work did not get to its end, so the page may be hung."""

    @property
    def tab(self) -> Tab: ...


class _Watch:
    """It counts its own ticks, not the time, so that it never blames the page for this process having stood still."""

    def __init__(self, driver: Watched, limit: asyncio.Timeout) -> None:
        self._driver, self._limit, self._loop = driver, limit, asyncio.get_running_loop()
        self._first_loads = {driver.tab: driver.tab.loads}
        self._probe: tuple[str, asyncio.Future[Json]] | None = None
        self._silent = 0.0
        self.fault: BrowserError | None = None
        self.timer = self._loop.call_later(_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self.fault = self._examine(self._driver.tab)
        if not self.fault:
            self.timer = self._loop.call_later(_TICK_SECONDS, self._tick)
        else:
            self._limit.reschedule(0)

    def _examine(self, tab: Tab) -> BrowserError | None:
        if tab.loads - self._first_loads.setdefault(tab, tab.loads) > _MOST_LOADS:
            return PageError("The page keeps redirecting.", "Check the address, and that the site works in a browser.")
        # A page that is being replaced, or is showing a dialog, rightly answers nothing.
        session = "" if tab.navigating or tab.news.open_dialog else tab.session
        if self._probe is None or self._probe[0] != session or self._probe[1].done():
            asked = (
                tab.send("Runtime.evaluate", expression="0") if session else tab.connection.send("Browser.getVersion")
            )
            self._probe, self._silent = (session, asked), 0.0
            return None
        self._silent += _TICK_SECONDS
        if self._silent < self._driver.options.silence:
            return None
        if not session:
            return BrowserError(f"The browser has not answered for {self._silent:g} s.", "Close it, and try again.")
        advice = "Try again or, if it is only slow, allow it longer with --timeout."
        return PageError(f"The page has not responded for {self._silent:g} s.", advice)


D = TypeVar("D", bound=Watched)
P = ParamSpec("P")
T = TypeVar("T")


def watched(
    work: Callable[Concatenate[D, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[D, P], Coroutine[Any, Any, T]]:
    @functools.wraps(work)
    async def under_watch(driver: D, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        limit = asyncio.timeout(None)
        watch = _Watch(driver, limit)
        try:
            async with limit:
                return await work(driver, *arguments, **keywords)
        except (TimeoutError, asyncio.CancelledError) as error:
            driver.was_cut_off = True
            if watch.fault and isinstance(error, TimeoutError):
                raise watch.fault from None
            raise
        finally:
            watch.timer.cancel()

    return under_watch
