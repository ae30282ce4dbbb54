"""One run's exchange with Jev: fits each request to the provider, checks the answers, and counts the cost."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol, TypeVar

from jevelin.core.errors import ProviderError
from jevelin.core.runs.usage import Call
from jevelin.core.secrecy.secrets import Mask
from jevelin.deciders.jev import wording
from jevelin.deciders.jev.wire import Json, Reading, Request, SystemOne, TooLong, checked, number_in

_DOLLARS_A_TOKEN = 0.042e-6
_BYTES_A_TOKEN = 4
_SMALLEST = 1 / 64

Readings = dict[str, Reading]


class Draft(Protocol):
    request: Request


D = TypeVar("D", bound=Draft)


class Consultation:
    """A `draft` argument writes the request at a scale, from 1 (all that the provider allows) downward."""

    def __init__(self, provider: SystemOne, calls: list[Call]) -> None:
        self.capacity, self._provider, self._calls = provider.capacity, provider, calls
        self._scale = 1.0
        self._latest: tuple[bytes, asyncio.Task[Readings]] | None = None

    async def ask(self, draft: Callable[[float], D], mask: Mask) -> tuple[D, Readings]:
        while True:
            drafted, scale = self._fitted(draft)
            try:
                return drafted, await self._start(drafted.request, mask)
            except TooLong:
                if scale <= _SMALLEST:
                    raise
                self._scale = scale / 2

    def ask_early(self, draft: Callable[[float], Draft], mask: Mask) -> None:
        """The answer is used only if the next `ask` comes to the identical request."""
        self._start(self._fitted(draft)[0].request, mask)

    def close(self) -> None:
        if self._latest:
            self._latest[1].cancel()

    def _fitted(self, draft: Callable[[float], D]) -> tuple[D, float]:
        scale = self._scale
        while len((drafted := draft(scale)).request.encoded()) > self.capacity.size and scale > _SMALLEST:
            scale /= 2
        return drafted, scale

    def _start(self, request: Request, mask: Mask) -> asyncio.Task[Readings]:
        encoded = request.encoded()
        if not self._latest or self._latest[0] != encoded:
            self.close()
            # Drafts mask what they cut. This catches the rest, and leaves the names of types and options alone.
            questions = {name: mask.hide(q) | {"type": q["type"]} for name, q in request.questions.items()}
            task = asyncio.create_task(self._answers(Request(mask.hide(request.state), questions)))
            # Nobody awaits an early request that the settled page did not repeat.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
            self._latest = encoded, task
        return self._latest[1]

    async def _answers(self, request: Request) -> Readings:
        readings = await self._send(request)
        if wrong := {name: wording.corrected(q) for name, q in request.questions.items() if name not in readings}:
            readings |= await self._send(Request(request.state, wrong))
        if len(readings) < len(request.questions):
            advice = "Check that the address and the model are those of a System One server."
            raise ProviderError("The provider twice gave an answer that was not among those offered.", advice)
        return readings

    async def _send(self, request: Request) -> Readings:
        # Until the provider reports its own, these are estimates: an early request that is dropped is still billed.
        tokens = len(request.encoded()) // _BYTES_A_TOKEN
        call, began = Call(0.0, tokens, tokens * _DOLLARS_A_TOKEN), time.perf_counter()
        self._calls.append(call)
        try:
            reply = await self._provider.send(request.state, request.questions)
        except ProviderError:
            call.tokens, call.cost = 0, 0.0
            raise
        finally:
            call.ms = (time.perf_counter() - began) * 1000
        usage, answers = _object(reply.get("usage")), _object(reply.get("answers"))
        call.tokens = int(number_in(usage.get("input_tokens")) or tokens)
        cost = number_in(usage.get("cost"))
        call.cost = call.tokens * _DOLLARS_A_TOKEN if cost is None else cost
        readings = {name: checked(question, answers.get(name)) for name, question in request.questions.items()}
        return {name: reading for name, reading in readings.items() if reading}


def _object(found: object) -> Json:
    return found if isinstance(found, dict) else {}
