"""One message of a conversation and all that came of it, as an interface shows it. `web/ui/model.ts` mirrors it.

It holds codes and quotations, and no sentence of ours but `detail`, so the reader's language can change at any time.
"""

from dataclasses import dataclass, field
from enum import StrEnum

from jevelin.core.runs.events import StepReport
from jevelin.core.runs.state import Finding, Verdict


class TurnState(StrEnum):
    RUNNING = "running"
    PAUSING = "pausing"
    WAITING = "waiting"
    """For the reply to its `request`."""
    DRIVING = "driving"
    """The person has the browser."""
    PAUSED = "paused"
    FINISHED = "finished"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"

    @property
    def is_working(self) -> bool:
        return self in (TurnState.RUNNING, TurnState.PAUSING)

    @property
    def is_held(self) -> bool:
        return self in (TurnState.WAITING, TurnState.DRIVING, TurnState.PAUSED)


@dataclass(slots=True)
class ApprovalRequest:
    operation: str
    target: str
    row: str
    page: str
    sends_to: str
    values: dict[str, str]
    again: bool
    """It was approved, and then the page changed."""
    kind: str = "approval"


@dataclass(slots=True)
class Wanted:
    name: str
    label: str
    options: list[str]


@dataclass(slots=True)
class ValuesRequest:
    wanted: list[Wanted]
    kind: str = "values"


@dataclass(slots=True)
class PersonRequest:
    reason: str
    """`login`, `code`, `check`, `payment`, `secret` or `file`."""
    evidence: list[str]
    """The labels or lines of the page that show it."""
    page: str
    kind: str = "person"


Request = ApprovalRequest | ValuesRequest | PersonRequest


@dataclass(slots=True)
class Conclusion:
    verdict: Verdict
    answer: str = ""
    findings: list[Finding] = field(default_factory=list)
    remaining: list[str] = field(default_factory=list)
    """The parts of the goal that are not confirmed."""
    reason: str = ""
    detail: str = ""
    complaint: str = ""
    """What the site itself said against the last step."""
    stood_on: str = ""
    """The title of the page where it stopped."""
    source: str = ""
    """The page that a web search took the answer from."""
    downloads: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Turn:
    number: int
    text: str
    state: TurnState = TurnState.RUNNING
    activity: str = "working"
    """While it runs: `working`, `reading`, `searching` or `checking`."""
    steps: list[StepReport] = field(default_factory=list)
    request: Request | None = None
    requests: int = 0
    """The conversation's count so far. A reply names the one that it answers, so an old card approves nothing."""
    given: dict[str, str] = field(default_factory=dict)
    approvals: int = 0
    conclusion: Conclusion | None = None
    checks: int = 0
    can_check: bool = False
    elapsed_ms: float = 0.0
    runs: list[str] = field(default_factory=list)
