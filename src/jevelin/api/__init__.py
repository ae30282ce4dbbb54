"""The public library, and the one place where the rooms are wired together."""

import importlib
from typing import TYPE_CHECKING, Any

from jevelin.api.agent import AsyncAgent
from jevelin.api.keys import key_sources, remove_key, store_key
from jevelin.api.request import RunOptions
from jevelin.api.sync import Agent, run
from jevelin.api.tabs import OpenTab
from jevelin.browser.logs import Logs
from jevelin.core.errors import JevelinError, ProviderError, UsageError
from jevelin.core.pages.page import Control, Download, Line
from jevelin.core.running.direct import Change, Observation, Order
from jevelin.core.runs.approval import Commitment
from jevelin.core.runs.events import (
    Acted,
    Asked,
    Decided,
    Event,
    Finished,
    Noticed,
    Observed,
    Result,
    Stepped,
    StepReport,
    Verified,
)
from jevelin.core.runs.handover import Candidate, Handover
from jevelin.core.runs.state import Finding, Status, Verdict
from jevelin.core.runs.usage import Usage
from jevelin.core.secrecy.values import is_secret_name
from jevelin.core.steps.actions import Operation

if TYPE_CHECKING:
    from jevelin.api.answering import Answers
    from jevelin.api.flows import Flows
    from jevelin.core.flows.model import Flow
    from jevelin.core.goals.asking import Choice, Question, Reply, Score, YesNo
    from jevelin.reading.extraction import Extraction
    from jevelin.reading.results import Hit, Search
else:
    # Loaded on first use, so that a run does not pay for reading.
    def __getattr__(name: str) -> Any:
        modules = ("core.goals.asking", "api.flows", "api.answering", "reading.extraction", "reading.results")
        modules = modules if name in __all__ else ()
        for module in (importlib.import_module(f"jevelin.{path}") for path in modules):
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module 'jevelin.api' has no attribute '{name}'")


__all__ = [
    "Acted",
    "Agent",
    "Answers",
    "Asked",
    "AsyncAgent",
    "Candidate",
    "Change",
    "Choice",
    "Commitment",
    "Control",
    "Decided",
    "Download",
    "Event",
    "Extraction",
    "Finding",
    "Finished",
    "Flow",
    "Flows",
    "Handover",
    "Hit",
    "JevelinError",
    "Line",
    "Logs",
    "Noticed",
    "Observation",
    "Observed",
    "OpenTab",
    "Operation",
    "Order",
    "ProviderError",
    "Question",
    "Reply",
    "Result",
    "RunOptions",
    "Score",
    "Search",
    "Status",
    "StepReport",
    "Stepped",
    "Usage",
    "UsageError",
    "Verdict",
    "Verified",
    "YesNo",
    "is_secret_name",
    "key_sources",
    "remove_key",
    "run",
    "store_key",
]
