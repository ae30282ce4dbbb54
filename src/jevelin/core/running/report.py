"""Sums a run up as its result."""

from jevelin.core.evidence.extract import lines_about
from jevelin.core.pages.page import Page
from jevelin.core.runs.events import Result, StepReport
from jevelin.core.runs.state import Finding, RunState, Status, Verdict
from jevelin.core.runs.stops import Stop, safely_advised
from jevelin.core.runs.usage import Usage


def report(state: RunState, page: Page, stop: Stop | None, unmet: Finding | None, elapsed_ms: float) -> Result:
    result = Result(
        Status.DONE,
        state.id,
        url=page.url or (state.visit.url if state.visit else state.start_url),
        answer="; ".join(finding.answer for finding in state.findings if finding.answer) or None,
        verdict=Verdict.CONFIRMED,
        evidence=[f"{finding.task}: {finding.evidence}" for finding in state.findings],
        extracted=lines_about(state.extract, page) if state.extract else [],
        steps=[StepReport.of(step) for step in state.steps],
        downloads=[file for step in state.steps for file in step.effect.downloads if file.path],
        elapsed_ms=round(elapsed_ms, 1),
        usage=Usage.of(state.calls, [step.decide_ms for step in state.steps if step.decide_ms]),
    )
    if stop:
        if (advised := safely_advised(stop, state)) is not stop:
            stop, unmet = advised, None  # The verifier's last word may be from before the commitment.
        result.status, result.verdict = stop.status, unmet.verdict if unmet else Verdict.UNKNOWN
        result.reason, result.detail, result.next_step = stop.reason, stop.detail, stop.next_step
        result.commitment, result.missing = stop.commitment, stop.missing
        result.kind, result.http_status = stop.kind, stop.http_status
        result.resumable = state.visit is not None
    return result
