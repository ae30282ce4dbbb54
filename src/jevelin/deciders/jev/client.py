"""The `SystemOne` port on TypeSafe's SDK, which retries and keeps the connection open between requests."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

from jevelin.core.errors import JevelinError, ProviderError
from jevelin.deciders.jev.providers import Provider
from jevelin.deciders.jev.wire import Json, TooLong
from jevelin.deciders.refusals import refusal

if TYPE_CHECKING:
    from typesafe_sdk import AsyncTypeSafeClient

# A silent provider must be given up on while the run still has time to say so.
_ATTEMPT_SECONDS = 6.0
_RETRYING_SECONDS = 15.0
_WHOLE_SECONDS = 20.0
# The SDK appends this itself, and providers' documentation shows addresses with it.
_ROUTE = re.compile(r"/v1(/systemone)?/*$")
_TOO_LONG = re.compile(r"(?i)max_tokens_exceeded|too (many|long|large)|at most \d+|context (length|window)")


def says_too_long(status: int, said: str) -> bool:
    return status == 413 or (status in (400, 422) and bool(_TOO_LONG.search(said)))


class SdkClient:
    def __init__(self, provider: Provider, find_key: Callable[[], str]) -> None:
        """The key is looked up on first use, since a keyring is slow."""
        self.capacity, self._provider, self._find_key = provider.capacity, provider, find_key
        self._key = ""
        self._client: asyncio.Task[AsyncTypeSafeClient] | None = None
        self._warming: asyncio.Task[None] | None = None

    def warm(self) -> None:
        """Loads the SDK and opens the connection while the browser starts."""
        self._warming = self._warming or asyncio.create_task(self._greet())

    async def send(self, state: Json, questions: Mapping[str, Json]) -> Json:
        client = await self._loaded()
        import typesafe_sdk as sdk
        from pydantic import RootModel

        from jevelin.deciders.bounds import answered_within

        try:
            # The SDK's own model refuses the replies without probabilities that some routes give.
            async with answered_within(_WHOLE_SECONDS):
                reply = await client.system_one(state, cast(Any, questions), response_model=RootModel[Json])
        except sdk.TypeSafeAPIResponseValidationError:
            return {}
        except sdk.TypeSafeAPIError as error:
            raise self._failure(error.status, str(error.body or "")) from None
        except sdk.TypeSafeError as error:
            raise self._failure(0, str(error)) from None
        return reply.root

    async def close(self) -> None:
        client, warming, self._client, self._warming = self._client, self._warming, None, None
        if warming:
            warming.cancel()
        if client:
            with contextlib.suppress(ProviderError):
                await (await client).aclose()

    def _failure(self, status: int, said: str) -> Exception:
        provider = self._provider
        who = f"The provider at {urlsplit(provider.url).netloc.rpartition('@')[2]}"
        error = refusal(who, status, said, key=self._key, variable=provider.variable)
        if says_too_long(status, said):
            return TooLong(error.message, "Shorten the goal, or use a model that takes more.")
        return error

    async def _loaded(self) -> "AsyncTypeSafeClient":
        self._client = self._client or asyncio.create_task(asyncio.to_thread(self._build))
        return await asyncio.shield(self._client)

    def _build(self) -> "AsyncTypeSafeClient":
        from typesafe_sdk import AsyncTypeSafeClient, RetryPolicy

        from jevelin.deciders.bounds import limit_replies

        if not re.match(r"https?://[^\s/:]+(:\d{1,5})?(/\S*)?$|https?://\[", self._provider.url):
            raise ProviderError("The provider's address is not a web address.", "Begin it with http:// or https://.")
        try:
            self._key = self._find_key()
        except JevelinError as error:
            raise ProviderError(error.message, error.next_step) from None
        client = AsyncTypeSafeClient(
            api_key=self._key or "none",  # The SDK wants one even for a server that takes none.
            base_url=_ROUTE.sub("", self._provider.url),
            model=self._provider.model,
            timeout=_ATTEMPT_SECONDS,
            retry=RetryPolicy(timeout=_RETRYING_SECONDS),
            compression=False,
        )
        limit_replies(client._http_client)  # One of our own would lack the SDK's guard against a crash in TLS.
        return client

    async def _greet(self) -> None:
        with contextlib.suppress(Exception):  # The first real request reports what is wrong.
            client = await self._loaded()
            from typesafe_sdk import RetryPolicy

            await client.models.list(retry=RetryPolicy(max_retries=0))
