"""Carrying cookies from one browser session to the next."""

import contextlib
import time

from jevelin.browser.connection import Connection, Json
from jevelin.core.errors import BrowserError

_FIELDS = ("name", "value", "domain", "path", "secure", "httpOnly", "sameSite", "partitionKey")
_KEPT_SECONDS = 30 * 86_400


async def all_cookies(connection: Connection) -> list[Json]:
    """In the form in which they can be set again."""
    cookies = (await connection.send("Storage.getCookies"))["cookies"]
    return [
        {name: cookie[name] for name in _FIELDS if name in cookie}
        | ({} if cookie["session"] else {"expires": cookie["expires"]})
        for cookie in cookies
    ]


async def keep_session_cookies(connection: Connection) -> None:
    """Most logins are session cookies, which even a kept profile drops when its browser exits."""
    with contextlib.suppress(BrowserError):
        expiry = {"expires": time.time() + _KEPT_SECONDS}
        cookies = [cookie | expiry for cookie in await all_cookies(connection) if "expires" not in cookie]
        await connection.send("Storage.setCookies", cookies=cookies)
