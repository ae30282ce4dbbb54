"""Connects to a browser that someone else started."""

import asyncio
import contextlib
import http.client
import json
import sys
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from jevelin.browser.connection import Connection
from jevelin.browser.find import data_folders
from jevelin.core.errors import BrowserError

OWN_BROWSER = "chrome"
ALLOW_SECONDS = 120
"""The user's own browser asks them to allow each connection."""
_CONNECT_SECONDS = 10
_SWITCH_ON = "Start Chrome, and switch it on at chrome://inspect/#remote-debugging."
_FAULTS = (OSError, ValueError, KeyError, http.client.HTTPException, WebSocketException)


def _get(address: str, path: str) -> Any:
    parts = urlsplit(address)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    with contextlib.closing(kind(parts.netloc, timeout=_CONNECT_SECONDS)) as server:
        server.request("GET", path)
        return json.load(server.getresponse())


def _own_browser() -> str:
    """The socket that a browser announces in its usual folder once debugging is switched on in its settings."""
    announcements = [folder / "DevToolsActivePort" for folder in data_folders(sys.platform)]
    if not (found := [file for file in announcements if file.is_file()]):
        raise BrowserError("Your browser does not allow remote debugging.", _SWITCH_ON)
    port, path = max(found, key=lambda file: file.stat().st_mtime).read_text().split()
    return f"ws://127.0.0.1:{int(port)}{path}"


def _socket_address(address: str) -> str:
    if address == OWN_BROWSER:
        return _own_browser()
    return address if address.startswith("ws") else str(_get(address, "/json/version")["webSocketDebuggerUrl"])


async def open_tabs(connection: Connection, address: str, files: bool) -> list[str]:
    """The web pages open in the browser, the most recently used first."""
    targets = (await connection.send("Target.getTargets"))["targetInfos"]
    schemes = ("http", "file") if files else ("http",)
    tabs = [t["targetId"] for t in targets if t["type"] == "page" and t["url"].startswith(schemes)]
    if len(tabs) > 1 and address.startswith("http"):
        with contextlib.suppress(*_FAULTS):  # Only the HTTP listing is in order of use, and not every server has one.
            by_use = [target["id"] for target in await asyncio.to_thread(_get, address, "/json/list")]
            tabs.sort(key=by_use.index)
    return tabs


@contextlib.asynccontextmanager
async def attached(address: str) -> AsyncIterator[Connection]:
    try:
        url = await asyncio.to_thread(_socket_address, address)
        seconds = ALLOW_SECONDS if address == OWN_BROWSER else _CONNECT_SECONDS
        socket = await connect(
            url, max_size=None, compression=None, proxy=None, ping_interval=None, open_timeout=seconds, close_timeout=0
        )
    except _FAULTS as error:
        advice = "Start the browser with --remote-debugging-port=PORT and --user-data-dir=FOLDER, or leave out --cdp."
        advice = _SWITCH_ON if address == OWN_BROWSER else advice
        raise BrowserError(f"No browser answers at {address} ({error}).", advice) from error
    outgoing: asyncio.Queue[str] = asyncio.Queue()
    connection = Connection(outgoing.put_nowait, shared=True)

    async def write() -> None:
        with contextlib.suppress(WebSocketException):
            while True:
                await socket.send(await outgoing.get())

    async def listen() -> None:
        with contextlib.suppress(WebSocketException):
            async for message in socket:
                connection.receive(message)
        connection.fail(BrowserError("The browser closed the connection.", "Start it again, then run the goal again."))

    pumps = [asyncio.create_task(write()), asyncio.create_task(listen())]
    try:
        yield connection
    finally:
        for pump in pumps:
            pump.cancel()
        await socket.close()
