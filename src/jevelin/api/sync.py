"""The blocking face of the agent. It runs on a thread of its own, so it also works inside a running event loop."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Coroutine, Iterator, Mapping
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from jevelin.api.agent import AsyncAgent, Values
from jevelin.api.given import Secrets
from jevelin.api.tabs import OpenTab
from jevelin.api.verbs import Verbs
from jevelin.browser.logs import Logs
from jevelin.core.errors import UsageError
from jevelin.core.running.direct import Change, Observation, Order
from jevelin.core.runs.events import Event, Result

if TYPE_CHECKING:
    from jevelin.api.answering import Answers
    from jevelin.api.flows import FlowSource
    from jevelin.core.goals.asking import Question
    from jevelin.reading.extraction import Extraction, Part
    from jevelin.reading.results import Search

T = TypeVar("T")


class Agent(Verbs[Change]):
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

    def replay(
        self,
        flow: "FlowSource",
        url: str | None = None,
        *,
        values: Values = None,
        secrets: Secrets = (),
        approve: bool = False,
    ) -> Result:
        """Runs a saved flow, with its own values or with these. `url` replaces the address that it starts from."""
        return self._wait(self._agent.replay(flow, url, values=values, secrets=secrets, approve=approve))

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

    def steps(
        self, goal: str, url: str | None = None, *, values: Values = None, secrets: Secrets = (), approve: bool = False
    ) -> Iterator[Result]:
        """As `run`, one step at a time. Nothing happens, and no time is counted, until the next result is asked for."""
        return self._each(self._agent.steps(goal, url, values=values, secrets=secrets, approve=approve))

    def observe(self) -> Observation:
        """The whole page as it is now. Its refs are for the direct actions, such as `click` and `type`."""
        return self._wait(self._agent.observe())

    def changes(self) -> Change:
        """What has changed since the last observation or action."""
        return self._wait(self._agent.changes())

    def perform(self, *orders: Order, secrets: Mapping[str, str] | None = None) -> Change:
        """See `AsyncAgent.perform`."""
        return self._wait(self._agent.perform(*orders, secrets=secrets))

    def _carry(self, *orders: Order) -> Change:
        return self.perform(*orders)

    def answer_dialog(self, accept: bool, reply: str = "") -> Change:
        """Answers the dialog that a guarded action left open."""
        return self._wait(self._agent.answer_dialog(accept, reply))

    def open_tab(self, url: str) -> Change:
        """As `open`, in a new tab."""
        return self._wait(self._agent.open_tab(url))

    def tabs(self, *, switch: str = "", close: str = "") -> list[OpenTab]:
        """Lists the tabs, after switching to or closing one."""
        return self._wait(self._agent.tabs(switch=switch, close=close))

    def screenshot(self, *, full_page: bool = False, format: Literal["png", "jpeg"] = "png") -> bytes:
        return self._wait(self._agent.screenshot(full_page=full_page, format=format))

    def logs(self, *, clear: bool = False) -> Logs:
        """The latest console messages and requests, oldest first."""
        return self._wait(self._agent.logs(clear=clear))

    def ask(self, questions: "Mapping[str, Question]", url: str | None = None) -> "Answers":
        """Answers typed questions, by name, about the page at `url` or the open one. It never acts."""
        return self._wait(self._agent.ask(questions, url))

    def extract(
        self,
        url: str | None = None,
        *,
        what: "Part | None" = None,
        schema: Any = None,
        about: str | None = None,
        pages: int = 1,
    ) -> "Extraction":
        """See `AsyncAgent.extract`."""
        return self._wait(self._agent.extract(url, what=what, schema=schema, about=about, pages=pages))

    def search(self, query: str, *, pages: int = 3) -> "Search":
        """Searches the web, reads the best `pages`, and quotes the answer. The tab and its cookies are not touched."""
        return self._wait(self._agent.search(query, pages=pages))

    def _each(self, events: AsyncGenerator[T, None]) -> Iterator[T]:
        async def following() -> T | None:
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
