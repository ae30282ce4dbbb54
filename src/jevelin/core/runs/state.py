"""All that a run knows, in a form that can be stored and taken up again."""

import uuid
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from jevelin.core.flows.model import Move
from jevelin.core.runs.approval import Approval
from jevelin.core.runs.usage import Call
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.secrecy.values import Value
from jevelin.core.steps.trail import Step


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


class Status(StrEnum):
    RUNNING = "running"
    DONE = "done"
    STUCK = "stuck"
    NEEDS_VALUE = "needs_value"
    NEEDS_APPROVAL = "needs_approval"
    NEEDS_HUMAN = "needs_human"
    BLOCKED = "blocked"
    ERROR = "error"

    @property
    def is_pause(self) -> bool:
        return self.startswith("needs_")


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    NOT_MET = "not_met"
    UNKNOWN = "unknown"


@dataclass(slots=True)
class Finding:
    """The verifier's word on one task."""

    task: str
    verdict: Verdict
    evidence: str
    """A quotation from the page, or what is missing."""
    url: str = ""
    step: int = 0
    """The last action taken when it was found."""
    answer: str = ""


@dataclass(slots=True)
class Visit:
    """A stopped run's hold on the site. It is kept only until the run is resumed."""

    url: str
    reloadable: bool = True
    """False for a page that a POST produced."""
    tab: str = field(default="", metadata=OURS)
    document: str = ""
    spoiled: bool = False
    """A request was failed under the page, so it must be loaded again even if its tab is still open."""
    cookies: list[dict[str, Any]] = field(default_factory=list)
    local_storage: dict[str, str] = field(default_factory=dict)
    session_storage: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Limits:
    steps: int = 50
    seconds: float = 60.0
    person_seconds: float = 120.0
    """How long a person has to pass a human check, which `seconds` does not count."""


@dataclass
class RunState:
    id: str = field(metadata=OURS)
    goal: str
    start_url: str = ""
    values: list[Value] = field(default_factory=list)
    """Without the secrets."""
    approve_all: bool = False
    limits: Limits = field(default_factory=Limits)
    allowed_hosts: list[str] = field(default_factory=list)
    status: Status = Status.RUNNING
    findings: list[Finding] = field(default_factory=list)
    picks: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each task such as "open the cheapest" that has been settled, with the names of the records that it means."""
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    """To remote models."""
    approval: Approval | None = None
    """What was shown when the run paused for approval."""
    visit: Visit | None = None
    route: list[Move] = field(default_factory=list)
    """The steps of the flow that it replays."""
    profile: str = ""
    extract: str = ""
    secret_origin: str = ""
    """The address that the secrets were given for."""
    secret_variables: list[str] = field(default_factory=list, metadata=OURS)
    """The environment variables that secrets came from, to be read afresh on resuming."""
