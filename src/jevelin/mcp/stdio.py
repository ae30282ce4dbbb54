"""`jevelin mcp`: the server on standard input and output."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Mapping
from typing import NoReturn

from mcp.server.stdio import stdio_server

from jevelin import exits
from jevelin.api.tools import Sessions
from jevelin.mcp.server import make_server


async def _serve(sessions: Sessions, secrets: Mapping[str, str]) -> NoReturn:
    server, ended = make_server(sessions, secrets), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with contextlib.suppress(NotImplementedError):  # On Windows the browsers still end with their pipes.
            asyncio.get_running_loop().add_signal_handler(number, ended.set)

    async def talk() -> None:
        # While it serves, the SDK points descriptor 1 at standard error, so that nothing else can reach the client.
        async with stdio_server() as (incoming, outgoing):
            sys.stdout = sys.stderr
            await server.run(incoming, outgoing, server.create_initialization_options())

    talking = asyncio.create_task(talk())
    talking.add_done_callback(lambda _: ended.set())
    await ended.wait()
    await sessions.close_all()
    if fault := talking.done() and talking.exception():
        print(f"jevelin: the connection to the client failed ({type(fault).__name__}).", file=sys.stderr)
    # A thread that is reading standard input or loading the model cannot be stopped, and would hold the exit up.
    os._exit(exits.ERROR if fault else 0)


def serve(sessions: Sessions, secrets: Mapping[str, str]) -> NoReturn:
    asyncio.run(_serve(sessions, secrets))
