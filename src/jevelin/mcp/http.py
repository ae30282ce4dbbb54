"""`jevelin serve`: the server on streamable HTTP at /mcp, and on the older SSE transport at /sse."""

import asyncio
import contextlib
import hmac
import socket
from collections.abc import AsyncIterator, Mapping, Sequence

import uvicorn
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecurityMiddleware, TransportSecuritySettings
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from jevelin.api.tools import Sessions
from jevelin.mcp.server import make_server

BODY_LIMIT = 1 << 20
CLIENTS = 100
"""On each transport."""
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_IDLE_CHECK_SECONDS = 30


class _Doorman:
    """Checks Host, Origin and the token before anything is read or routed."""

    def __init__(self, app: ASGIApp, token: str, hosts: Sequence[str], origins: Sequence[str]) -> None:
        names = [form for host in (*_LOOPBACK, *hosts) for form in (host, f"{host}:*")]
        settings = TransportSecuritySettings(allowed_hosts=names, allowed_origins=list(origins))
        self._app, self._token, self._headers = app, token.encode(), TransportSecurityMiddleware(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = await self._refusal(Request(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    async def _refusal(self, request: Request) -> Response | None:
        if refusal := await self._headers.validate_request(request):
            return refusal
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and hmac.compare_digest(token.strip().encode(), self._token):
            return None
        return PlainTextResponse(
            "Send the token as `Authorization: Bearer TOKEN`.", 401, {"WWW-Authenticate": "Bearer"}
        )


def make_app(
    sessions: Sessions, secrets: Mapping[str, str], token: str, hosts: Sequence[str], origins: Sequence[str]
) -> Starlette:
    server = make_server(sessions, secrets)
    streamable = StreamableHTTPSessionManager(server, max_request_body_size=BODY_LIMIT, max_sessions=CLIENTS)
    sse, sse_clients = SseServerTransport("/messages/", max_request_body_size=BODY_LIMIT), asyncio.Semaphore(CLIENTS)

    class SseStream:
        async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
            if sse_clients.locked():
                await PlainTextResponse("There are too many clients.", 503)(scope, receive, send)
                return
            async with sse_clients, sse.connect_sse(scope, receive, send) as (incoming, outgoing):
                await server.run(incoming, outgoing, server.create_initialization_options())

    async def close_idle() -> None:
        while True:
            await asyncio.sleep(min(sessions.settings.idle, _IDLE_CHECK_SECONDS))
            await sessions.close_idle()

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        closing = asyncio.create_task(close_idle())
        try:
            async with streamable.run():
                yield
        finally:
            closing.cancel()
            await sessions.close_all()

    routes = [
        Route("/mcp", StreamableHTTPASGIApp(streamable)),
        Route("/sse", SseStream(), methods=["GET"]),
        Mount("/messages/", sse.handle_post_message),
    ]
    return Starlette(routes=routes, middleware=[Middleware(_Doorman, token, hosts, origins)], lifespan=lifespan)


def serve(app: Starlette, listening: socket.socket) -> None:
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listening])
