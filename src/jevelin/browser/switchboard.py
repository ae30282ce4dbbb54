"""Lets several live tabs share one browser, whose own events each of them would otherwise take for itself."""

import contextlib

from jevelin.browser.connection import Connection, Json
from jevelin.browser.live import LiveDriver
from jevelin.browser.options import Options
from jevelin.core.conversation.typed import Typed
from jevelin.core.errors import BrowserError

_LOOPBACK = ("127.*", "localhost", "*.localhost", "localhost.", "0.0.0.0")


def flags_to_keep_out(port: int) -> list[str]:
    """Nothing in the browser, a socket or a worker included, can then connect to that port of this machine."""
    hosts = [f"{host}:{port}" for host in _LOOPBACK]
    rules = ", ".join(f"MAP {host} ~NOTFOUND" for host in hosts)
    return [f"--host-resolver-rules={rules}", f"--proxy-bypass-list={';'.join(['<-loopback>', *hosts])}"]


class Switchboard:
    def __init__(self, connection: Connection, options: Options, typed: Typed) -> None:
        self.connection, self._options, self._typed = connection, options, typed
        self.drivers: list[LiveDriver] = []
        connection.intercept = self._route

    async def open_tab(self) -> LiveDriver:
        driver = LiveDriver(self.connection, self._options, self._typed)
        await driver.new_tab()
        self.drivers.append(driver)
        return driver

    async def close_tab(self, driver: LiveDriver) -> None:
        driver.person.finish()
        self.drivers = [other for other in self.drivers if other is not driver]
        with contextlib.suppress(BrowserError):
            await driver.close()

    def _route(self, session: str, method: str, params: Json) -> bool:
        if session:
            return method.startswith(("Page.", "Target.")) and any(
                driver.on_tab_event(session, method, params) for driver in self.drivers
            )
        if method != "Target.attachedToTarget":
            for driver in self.drivers:
                driver.on_browser_event(method, params)
        elif params["waitingForDebugger"]:
            opener = params["targetInfo"].get("openerId", "")
            if owner := next((driver for driver in self.drivers if driver.opened(opener)), None):
                owner.on_browser_event(method, params)
            else:
                self.connection.send("Runtime.runIfWaitingForDebugger", params["sessionId"])
                self.connection.send("Target.detachFromTarget", sessionId=params["sessionId"])
        return True
