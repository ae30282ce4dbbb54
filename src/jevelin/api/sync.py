"""The blocking face of the agent. It runs on a thread of its own, so it also works inside a running event loop."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Coroutine, Iterator
from types import TracebackType
from typing import Any, Self, TypeVar

from jevelin.api.agent import AsyncAgent, Values
from jevelin.api.request import Secrets
from jevelin.core.errors import UsageError
from jevelin.core.events import Event, Result

T = TypeVar("T")


class Agent:
    """One tab, in which goals run one after another. It takes the same settings as `AsyncAgent`."""

    def __init__(self, **settings: Any) -> None:
        self._agent = AsyncAgent(**settings)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="jevelin", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        if self._loop.is_closed():
            return
        try:
            self._wait(self._agent.close())
            self._wait(self._loop.shutdown_asyncgens())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def run(
        self,
        goal: str,
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        extract: str | None = None,
    ) -> Result:
        """Runs a goal to its end. Without `url`, it starts from the page that the tab is on."""
        return self._wait(self._agent.run(goal, url, values=values, secrets=secrets, approve=approve, extract=extract))

    def resume(self, run_id: str, *, values: Values = None, secrets: Secrets = (), approve: bool = False) -> Result:
        """Carries on with a paused run. `approve` agrees to the commitment that it showed."""
        return self._wait(self._agent.resume(run_id, values=values, secrets=secrets, approve=approve))

    def stream(
        self,
        goal: str,
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
        extract: str | None = None,
    ) -> Iterator[Event]:
        """As `run`, event by event. The last event is `Finished`; leaving the loop early stops the run."""
        return self._each(
            self._agent.stream(goal, url, values=values, secrets=secrets, approve=approve, extract=extract)
        )

    def stream_resume(
        self, run_id: str, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> Iterator[Event]:
        return self._each(self._agent.stream_resume(run_id, values=values, secrets=secrets, approve=approve))

    def _each(self, events: AsyncGenerator[Event, None]) -> Iterator[Event]:
        async def following() -> Event | None:
            return await anext(events, None)

        async def close() -> None:
            if not events.ag_running:  # type: ignore[attr-defined]
                await events.aclose()

        try:
            while event := self._wait(following()):
                yield event
        finally:
            if not self._loop.is_closed():
                self._wait(close())

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        if self._loop.is_closed():
            work.close()
            raise UsageError("This agent is closed.", "Make a new one, and use it inside its `with` block.")
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()


def run(
    goal: str,
    url: str | None = None,
    *,
    values: Values = None,
    secrets: Secrets = (),
    approve: bool = False,
    extract: str | None = None,
    **settings: Any,
) -> Result:
    """Runs one goal in a browser of its own, and closes it."""
    with Agent(**settings) as agent:
        return agent.run(goal, url, values=values, secrets=secrets, approve=approve, extract=extract)
