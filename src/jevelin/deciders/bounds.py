"""Keeps a provider's reply within a size and a time. A client's own limit is for silence, which a trickle never is."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import httpx2

from jevelin.core.errors import ProviderError

REPLY_BYTES = 8_000_000
_ADVICE = "Check the provider's address, or try again later."


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > REPLY_BYTES:
                raise ProviderError(f"The provider's reply is over the limit of {REPLY_BYTES:,} bytes.", _ADVICE)
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


def limit_replies(client: httpx2.AsyncClient) -> None:
    async def limit(response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream)

    client.event_hooks["response"].append(limit)


@contextlib.asynccontextmanager
async def answered_within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise ProviderError(f"The provider gave no whole answer within {seconds:g} s.", _ADVICE) from None
