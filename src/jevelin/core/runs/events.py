"""The one stream that every interface reads, and the result that ends it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from jevelin.core.pages.page import Download
from jevelin.core.pages.walls import WallKind
from jevelin.core.runs.approval import Commitment
from jevelin.core.runs.handover import Handover
from jevelin.core.runs.state import Finding, Status, Verdict
from jevelin.core.runs.usage import Usage
from jevelin.core.secrecy.secrets import OURS
from jevelin.core.steps.trail import Outcome, Step


@dataclass(slots=True)
class StepReport:
    number: int
    operation: str = field(metadata=OURS)
    description: str
    target: str
    url: str
    outcome: Outcome
    problem: str
    commits: bool
    decider: str = field(metadata=OURS)
    confidence: float
    decide_ms: float
    act_ms: float
    settle_ms: float
    tokens: int
    cost: float

    @classmethod
    def of(cls, step: Step) -> "StepReport":
        return cls(
            step.number,
            step.action.operation.value,
            str(step.action),
            step.label,
            step.place.url,
            step.outcome,
            step.problem,
            step.commits,
            step.decider,
            round(step.confidence, 2),
            round(step.decide_ms, 1),
            round(step.act_ms, 1),
            round(step.settle_ms, 1),
            step.tokens,
            round(step.cost, 9),
        )


@dataclass(slots=True)
class Result:
    status: Status
    run_id: str = field(metadata=OURS)
    url: str = ""
    answer: str | None = None
    verdict: Verdict = Verdict.UNKNOWN
    evidence: list[str] = field(default_factory=list)
    extracted: list[str] = field(default_factory=list)
    steps: list[StepReport] = field(default_factory=list)
    elapsed_ms: float = 0.0
    reason: str | None = field(default=None, metadata=OURS)
    """A short code for a stop; `detail` says it in words."""
    detail: str | None = None
    next_step: str | None = None
    commitment: Commitment | None = None
    """With `needs_approval`: what would be sent, and where."""
    missing: list[str] = field(default_factory=list, metadata=OURS)
    """With `needs_value`: the names to give values for."""
    kind: WallKind | None = None
    """With `blocked_by_site`: whether the site refused or failed."""
    http_status: int | None = None
    downloads: list[Download] = field(default_factory=list)
    resumable: bool = False
    """Whether `run_id` can be resumed."""
    handover: Handover | None = None
    """With a stop: the page and the candidates, for whoever carries on."""
    notices: list[str] = field(default_factory=list)
    """What went wrong without ending the run."""
    usage: Usage = field(default_factory=Usage)

    @property
    def done(self) -> bool:
        return self.status is Status.DONE

    def to_dict(self) -> dict[str, Any]:
        """The fields of a stop are left out where they do not apply."""
        optional: tuple[str, ...] = ("extracted", "reason", "detail", "next_step", "commitment", "missing")
        optional += ("resumable", "handover", "notices", "kind", "http_status", "downloads")
        return {name: value for name, value in asdict(self).items() if value or name not in optional}


@dataclass(slots=True)
class Observed:
    url: str
    title: str
    controls: int


@dataclass(slots=True)
class Decided:
    actions: list[str]
    decider: str
    confidence: float


@dataclass(slots=True)
class Acted:
    step: StepReport


@dataclass(slots=True)
class Asked:
    """The run pauses; the `Finished` that follows says how to carry on."""

    question: str


@dataclass(slots=True)
class Verified:
    finding: Finding


@dataclass(slots=True)
class Noticed:
    text: str


@dataclass(slots=True)
class Stepped:
    """Only in a run taken one step at a time: where it stands, and what it will do next."""

    result: Result


@dataclass(slots=True)
class Finished:
    result: Result


Event = Observed | Decided | Acted | Asked | Verified | Noticed | Stepped | Finished
