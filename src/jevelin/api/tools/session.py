"""One named browser, and the work that is under way in it."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from jevelin.api.agent import AsyncAgent
from jevelin.api.tools.replies import Reply
from jevelin.core.errors import UsageError
from jevelin.core.runs.events import Event, StepReport
from jevelin.core.runs.state import new_run_id
from jevelin.core.runs.usage import Usage

if TYPE_CHECKING:
    from jevelin.reading.extraction import Extraction


def _as_tool_call(tool: str, arguments: Mapping[str, Any]) -> str:
    return f"{tool} {json.dumps(arguments, ensure_ascii=False)}" if arguments else tool


async def _ignore(message: str) -> None:
    pass


@dataclass
class Caller:
    secrets: Mapping[str, str] = field(default_factory=dict)
    """Those that it may name. The server's environment is not open to it."""
    spell: Callable[[str, Mapping[str, Any]], str] = _as_tool_call
    """Writes a call as this caller would make it."""
    progress: Callable[[str], Awaitable[None]] = _ignore

    def secret(self, name: str) -> str:
        if name not in self.secrets:  # It is not repeated, as it may be the secret itself.
            offered = f"The secrets are: {', '.join(self.secrets)}." if self.secrets else "There are none."
            raise UsageError("There is no secret of that name.", f"{offered} Start the server with --secret NAME.")
        return self.secrets[name]


@dataclass
class Job:
    """A call's work, which outlives the call if it is slow."""

    caller: Caller
    """The one who is waiting for it now."""
    id: str = field(default_factory=new_run_id)
    steps: list[StepReport] = field(default_factory=list)
    url: str = ""
    began: float = field(default_factory=time.monotonic)
    task: asyncio.Task[Reply] = field(init=False)


@dataclass
class Session:
    name: str
    agent: AsyncAgent
    spent: dict[str, Usage]
    """By run, over all sessions."""
    job: Job = field(default_factory=lambda: Job(Caller()))
    """The latest."""
    uncollected: dict[str, Job] = field(default_factory=dict)
    runs: set[str] = field(default_factory=set)
    stepping: tuple[str, AsyncGenerator[Event, None]] | None = None
    """The run that waits between two steps."""
    extracted: "tuple[object, Extraction] | None" = None
    """The last extraction and what was asked for, so that reading on does not do it again."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    url: str = ""
    """Where the last reply left it."""
    callers: int = 0
    last_used: float = field(default_factory=time.monotonic)

    @property
    def is_working(self) -> bool:
        return hasattr(self.job, "task") and not self.job.task.done()

    def spell(self, tool: str, **arguments: Any) -> str:
        """A call that the reply suggests."""
        given = {name: value for name, value in arguments.items() if value}
        return self.job.caller.spell(tool, given | ({} if self.name == "default" else {"session": self.name}))

    async def close(self) -> None:
        if self.is_working:
            self.job.task.cancel()
            await asyncio.wait([self.job.task])
        self.stepping, self.extracted, self.url = None, None, ""
        await self.agent.close()
