"""Tries each thing that jevelin needs, and says how to fix what fails."""

import asyncio
import contextlib
import platform
import socket
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from jevelin.api.browsing import Browsing
from jevelin.api.clock import Clock
from jevelin.api.keys import VARIABLES, find_key, key_source
from jevelin.api.settings import Settings, environment, load_settings
from jevelin.browser.find import find_browser
from jevelin.core.errors import JevelinError
from jevelin.core.ports import Patience
from jevelin.core.runs.state import RunState
from jevelin.deciders.embedded.encoder import shared_encoder
from jevelin.store.runs import RunStore

_OLDEST_SQLITE = (3, 38)
_SECONDS = 40


@dataclass
class Check:
    name: str
    state: Literal["ok", "note", "fail"]
    detail: str
    fix: str = ""


def _python() -> Check:
    detail = f"{platform.python_version()} at {sys.executable}, with SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        return Check("python", "note", detail, "This SQLite may lack JSON. Use a Python from `uv python install`.")
    return Check("python", "ok", detail)


async def _home(settings: Settings) -> Check:
    RunStore(Path(settings.home)).close()
    return Check("home", "ok", settings.home)


async def _browser(settings: Settings) -> Check:
    browsing = Browsing(replace(settings, profile=""), Clock())
    async with contextlib.AsyncExitStack() as stack, asyncio.timeout(_SECONDS):
        stack.push_async_callback(browsing.close)
        product = (await (await browsing.connection()).send("Browser.getVersion"))["product"]
        await (await browsing.tab_for(RunState("", "", "about:blank")))[0].read(Patience.BRISK)
    return Check("browser", "ok", f"{product} at {settings.cdp or find_browser(settings.browser)}")


async def _model(settings: Settings) -> Check:
    encoder = shared_encoder(settings.model_dir)
    await encoder.similarities("sign in", ["log in"])
    return Check("model", "ok", "the encoder loads and answers")


async def _keys(settings: Settings) -> Check:
    variables = environment()
    sources = {name: source for name in VARIABLES if (source := key_source(name, settings.home, variables))}
    if lost := [name for name in sources if not find_key(name, settings.home, variables)]:
        return Check(
            "keys", "fail", f"the keyring no longer has the {lost[0]} key", f"Run `jevelin keys set {lost[0]}`."
        )
    if sources:
        return Check(
            "keys", "ok", ", ".join(f"{name} from {source}" for name, source in sources.items()) + " (not tried)"
        )
    fix = "For Jev, set TYPESAFE_API_KEY or OPENROUTER_API_KEY, or run `jevelin keys set`."
    if settings.decider == "jev" and not settings.jev_url:
        return Check("keys", "fail", "none, and the setting decider is jev", fix)
    return Check("keys", "note", "none; the embedded decider needs none", fix)


def _port(port: int) -> Check:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        fix = "Unless that is `jevelin serve` itself, give it another --port."
        return Check("ports", "note", f"{port}, the default of `jevelin serve`, is taken: {error.strerror}", fix)
    return Check("ports", "ok", f"{port} is free for `jevelin serve`; nothing else needs a fixed port")


def _tried(name: str, check: Callable[[Settings], Awaitable[Check]], settings: Settings) -> Check:
    async def attempt() -> Check:
        try:
            return await check(settings)
        except JevelinError as error:
            return Check(name, "fail", error.message, error.next_step)
        except TimeoutError:
            return Check(name, "fail", "It does not answer.", "Check that it starts by itself, or set JEVELIN_BROWSER.")

    return asyncio.run(attempt())


def examine(port: int) -> list[Check]:
    try:
        settings = load_settings()
    except JevelinError as error:
        return [_python(), Check("settings", "fail", error.message, error.next_step), _port(port)]
    checks = {"home": _home, "browser": _browser, "model": _model, "keys": _keys}
    return [_python(), *(_tried(name, check, settings) for name, check in checks.items()), _port(port)]
