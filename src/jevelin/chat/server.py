"""Serves the chat on 127.0.0.1: one page, its files and one WebSocket."""

import contextlib
import errno
import secrets
import signal
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import FileResponse, HTMLResponse
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from jevelin.api import UsageError
from jevelin.api.chats import Chats, opened_chats
from jevelin.chat.gate import Gate
from jevelin.chat.window import Window

_HERE = Path(__file__).parent
_FILES = {"/main.js": "bundle/main.js", "/layout.css": "bundle/layout.css", "/icon.svg": "icon.svg"}
_MESSAGE_BYTES = 1 << 20


def _app(chats: Chats, port: int, token: str) -> ASGIApp:
    async def talk(websocket: WebSocket) -> None:
        await Window(websocket, chats).serve()

    page = (_HERE / "index.html").read_text(encoding="utf-8").replace("TOKEN", token)
    files = [Route(path, FileResponse(_HERE / name)) for path, name in _FILES.items()]
    return Gate(Starlette(routes=[Route("/", HTMLResponse(page)), *files, WebSocketRoute("/ws", talk)]), port, token)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        problem = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise UsageError(
            f"Port {port} {problem}.", "Give another with --port, or leave it out for any free one."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def serve(port: int, announce: Callable[[str], None]) -> None:
    token = secrets.token_urlsafe(32)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        async with opened_chats(port) as chats:
            config = uvicorn.Config(
                _app(chats, port, token),
                ws="websockets-sansio",
                ws_max_size=_MESSAGE_BYTES,
                ws_per_message_deflate=False,  # Pictures do not shrink, and trying costs a frame's time.
                lifespan="off",
                log_level="error",  # Any more, and the token would be logged.
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
            server = uvicorn.Server(config)
            # Uvicorn raises a signal again once it has stopped, which would kill us before the logins are saved.
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                with contextlib.suppress(AttributeError):
                    signal.signal(getattr(signal, name), lambda *_: setattr(server, "should_exit", True))
            announce(f"http://127.0.0.1:{port}/?token={token}")
            await server.serve([listener])
