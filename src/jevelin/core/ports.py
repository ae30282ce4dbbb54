"""The seams between the loop and the world."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from jevelin.core.goals.goal import Goal, Task
from jevelin.core.pages.page import Control, Page
from jevelin.core.runs.state import RunState, Visit
from jevelin.core.secrecy.secrets import Mask
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.actions import Action, Answer, Decision
from jevelin.core.steps.outgoing import Cause, Outgoing, Passage
from jevelin.core.steps.trail import Step


class Patience(StrEnum):
    BRISK = "brisk"
    """Wait for what the last action plainly set off."""
    THOROUGH = "thorough"
    """Also for its slower timers and requests: after a commitment, and before a verdict."""
    FULL = "full"
    """Until the next change, or until nothing is pending."""


class Refused(Exception):
    """The driver did not carry the action out, and says why."""


AskCause = Callable[[], Awaitable[Cause]]
Screen = Callable[[Outgoing, AskCause], Awaitable[Passage]]


class Checkpoint(Protocol):
    """Stands between a driver's tabs and the network."""

    def keep_to(self, hosts: Collection[str]) -> None:
        """Fails every request to another host. With no hosts, any will do."""

    async def screen(self, screen: Screen) -> None:
        """From now on, a request that could change something is failed if `screen` holds it."""

    async def drain(self) -> None:
        """Returns once the requests that the page has made so far have been judged."""

    def lift(self) -> None:
        """Ends the screening."""


class Driver(Protocol):
    @property
    def checkpoint(self) -> Checkpoint: ...

    async def read(self, patience: Patience) -> Page:
        """Settles, then reads the whole page."""

    async def perform(self, action: Action, text: str, *, confirm: bool) -> None:
        """`text` is the action's text or the secret that it names; `confirm` accepts the dialog that it may raise."""

    async def back_off(self, seconds: float, *, slow_down: bool) -> None:
        """Leaves the site alone for a while. `slow_down` also doubles the time between later navigations to it."""

    async def call_person(self) -> bool:
        """Brings the window forward and tells its user. False if no one can see it."""

    async def suspend(self) -> Visit:
        """What another process needs in order to stand where this one does."""

    async def restore(self, visit: Visit) -> bool:
        """Brings back cookies and storage. True if the very tab is still open, so that nothing was lost."""


@dataclass
class Situation:
    run_id: str
    goal: Goal
    index: int
    """Of the first task that the verifier does not find met."""
    values: Sequence[Value]
    """Secrets among them have no text."""
    page: Page
    steps: Sequence[Step]
    own_steps: Sequence[Step] = field(default_factory=list)
    """Those taken for this task."""
    rejected: Answer | None = None
    """An answer from this page that the verifier did not accept."""
    judged: Sequence[Answer] = ()
    """All such answers since the page was read."""
    mask: Mask = field(default_factory=lambda: Mask([]))
    """The page may show a secret, so whatever leaves the machine passes through this."""
    reads_on: bool = False
    """The task needs the whole of the page's list, which continues on the next page."""
    listed_at: str = ""
    """The address of an earlier page of that list, on which the record that the task turned out to mean is."""

    @property
    def task(self) -> Task:
        return self.goal.tasks[self.index]


class Decider(Protocol):
    async def decide(self, situation: Situation) -> Decision: ...


Glance = Callable[[], Awaitable[Page | None]]


@dataclass
class Foresight:
    """Lets a remote decider start on its answer while the page settles."""

    glance: Glance
    """The page as it is now, if it is slow to settle."""
    foresee: Callable[[Situation], Awaitable[None]]


@dataclass(slots=True)
class Prose:
    text: str
    quotes: list[str]
    """The passages of the page that it claims to rest on."""


class Writer(Protocol):
    async def compose(self, goal: str, field: Control, page: Page, mask: Mask) -> str: ...

    async def answer(self, goal: str, page: Page, mask: Mask) -> Prose: ...


WHERE = "where is "
"""Before a text, it makes that text similar to the menus under which the thing is found."""


class Meaning(Protocol):
    async def similarities(self, text: str, others: Sequence[str]) -> list[float]:
        """Cosine similarity of `text` to each of the others."""

    async def tag(self, words: Sequence[tuple[str, int]]) -> list[list[float]]:
        """The scores that `core/goal_reading/tags.py` defines, for each of a goal's words with its look."""


class Store(Protocol):
    def save_run(self, state: RunState) -> None:
        """Everything but the steps."""

    def save_step(self, run_id: str, step: Step) -> None:
        """A commitment must be on disk when this returns."""
