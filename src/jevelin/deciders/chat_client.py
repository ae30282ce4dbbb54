"""The writer's `ChatModel`, on any server that speaks OpenAI's chat completions."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import httpx2
import msgspec
from tenacity import AsyncRetrying, retry_if_exception_type, retry_if_result, stop_after_attempt, wait_exponential

from jevelin.core.usage import Call
from jevelin.deciders.refusals import refusal

_SECONDS = 20
_MOST_TOKENS = 1000
_ATTEMPTS = 3
# Each vendor has its own switch. Elsewhere OpenAI's is tried.
_REASONING_OFF = {
    "openrouter.ai": {"reasoning": {"effort": "none"}},
    "api.deepseek.com": {"thinking": {"type": "disabled"}},
}


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message


class _Usage(msgspec.Struct):
    total_tokens: int = 0
    cost: float | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


@dataclass
class ChatClient:
    url: str
    model: str
    key: str = field(repr=False)
    reasoning: bool

    async def complete(self, system: str, user: str, call: Call) -> str:
        host = urlsplit(self.url).hostname or ""
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        body: dict[str, Any] = {"model": self.model, "messages": messages}
        extras: dict[str, Any] = {"response_format": {"type": "json_object"}}
        if not self.reasoning:
            extras |= {"max_tokens": _MOST_TOKENS, **_REASONING_OFF.get(host, {"reasoning_effort": "none"})}
        status, said = await self._post(body | extras)
        if status in (400, 422):  # A server may know none of the optional fields.
            status, said = await self._post(body)
        if status != 200:
            raise refusal(f"The writer at {host}", status, said, key=self.key, variable="JEVELIN_WRITER_KEY")
        try:
            completion = msgspec.json.decode(said, type=_Completion)
        except msgspec.DecodeError:
            return ""
        if completion.usage:
            call.tokens, call.cost = completion.usage.total_tokens, completion.usage.cost or 0.0
        return next((choice.message.content or "" for choice in completion.choices), "")

    async def _post(self, body: dict[str, Any]) -> tuple[int, str]:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(httpx2.NetworkError)
            | retry_if_result(lambda reply: reply.status_code in (408, 429) or reply.status_code >= 500),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(0.5),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        async with httpx2.AsyncClient(headers=headers, timeout=_SECONDS) as http:
            try:
                reply: httpx2.Response = await retrying(http.post, f"{self.url}/chat/completions", json=body)
            except httpx2.HTTPError as error:
                return 0, str(error) or type(error).__name__
        return reply.status_code, reply.text
