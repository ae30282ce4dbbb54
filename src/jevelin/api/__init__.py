"""The public library, and the one place where the rooms are wired together."""

from jevelin.api.agent import AsyncAgent
from jevelin.api.sync import Agent, run
from jevelin.core.approval import Commitment
from jevelin.core.errors import JevelinError, UsageError
from jevelin.core.events import Acted, Asked, Decided, Event, Finished, Observed, Result, StepReport, Verified
from jevelin.core.state import Finding, Status, Verdict
from jevelin.core.values import is_secret_name

__all__ = [
    "Acted",
    "Agent",
    "Asked",
    "AsyncAgent",
    "Commitment",
    "Decided",
    "Event",
    "Finding",
    "Finished",
    "JevelinError",
    "Observed",
    "Result",
    "Status",
    "StepReport",
    "UsageError",
    "Verdict",
    "Verified",
    "is_secret_name",
    "run",
]
