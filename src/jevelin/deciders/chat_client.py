"""The writer's `ChatModel`, on any server that speaks OpenAI's chat completions."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import httpx2
import msgspec
from tenacity import AsyncRetrying, retry_if_exception_type, retry_if_result, stop_after_attempt, wait_exponential

from jevelin.core.runs.usage import Call
from jevelin.deciders.bounds import answered_within, limit_replies
from jevelin.deciders.refusals import refusal

_SECONDS = 20
_MOST_TOKENS = 1000
_ATTEMPTS = 3
# Each vendor has its own names for a short reply without reasoning.
_BRIEFLY: dict[str, dict[str, Any]] = {
    "openrouter.ai": {"max_completion_tokens": _MOST_TOKENS, "reasoning": {"effort": "none"}},
    "api.openai.com": {"max_completion_tokens": _MOST_TOKENS, "reasoning_effort": "none"},
    "api.deepseek.com": {"max_tokens": _MOST_TOKENS, "thinking": {"type": "disabled"}},
}
_BRIEFLY_ELSEWHERE = {"max_tokens": _MOST_TOKENS, "reasoning_effort": "none"}


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else "".join(part.text for part in self.content or [])


class _Error(msgspec.Struct):
    code: int | str | None = None


class _Choice(msgspec.Struct):
    message: _Message = msgspec.field(default_factory=_Message)
    error: _Error | None = None


class _Usage(msgspec.Struct):
    total_tokens: int = 0
    cost: float | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] = msgspec.field(default_factory=list)
    usage: _Usage | None = None
    error: _Error | None = None


def _read(said: str) -> _Completion:
    try:
        return msgspec.json.decode(said, type=_Completion)
    except msgspec.DecodeError:
        return _Completion()


def _status_of(reply: httpx2.Response) -> int:
    """Once the model has begun, OpenRouter answers 200 and puts a failure's status in the body."""
    completion = _read(reply.text) if reply.status_code == 200 else _Completion()
    error = completion.error or next((choice.error for choice in completion.choices), None)
    if error is None:
        return reply.status_code
    return error.code if isinstance(error.code, int) and error.code >= 400 else 502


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
            extras |= _BRIEFLY.get(host, _BRIEFLY_ELSEWHERE)
        status, said = await self._post(body | extras)
        if status in (400, 422):  # A server may know none of the optional fields.
            status, said = await self._post(body)
        if status != 200:
            raise refusal(f"The writer at {host}", status, said, key=self.key, variable="JEVELIN_WRITER_KEY")
        completion = _read(said)
        if completion.usage:
            call.tokens, call.cost = completion.usage.total_tokens, completion.usage.cost or 0.0
        return next((choice.message.text for choice in completion.choices), "")

    async def _post(self, body: dict[str, Any]) -> tuple[int, str]:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(httpx2.NetworkError)
            | retry_if_result(lambda reply: (status := _status_of(reply)) in (408, 429) or status >= 500),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(0.5),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        async with httpx2.AsyncClient(headers=headers, timeout=_SECONDS) as http, answered_within(_SECONDS):
            limit_replies(http)
            try:
                reply: httpx2.Response = await retrying(http.post, f"{self.url}/chat/completions", json=body)
            except httpx2.HTTPError as error:
                return 0, str(error) or type(error).__name__
        return _status_of(reply), reply.text
