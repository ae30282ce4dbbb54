"""A run's end, as a turn's conclusion."""

from jevelin.core.conversation.turn import Conclusion
from jevelin.core.loop import Run
from jevelin.core.runs.events import Result
from jevelin.core.runs.state import Verdict
from jevelin.core.runs.stops import CHECK_FIRST

# A run that only looks is not stuck when it finds nothing to do.
_LOOKED_IN_VAIN = {"reading": "no_answer", "checking": "unchanged"}


def conclusion_of(result: Result, run: Run | None, activity: str) -> Conclusion:
    """There is no run where it failed to start."""
    end = Conclusion(result.verdict, result.answer or "", reason=result.reason or "", detail=result.detail or "")
    end.downloads, end.notices = [file.path for file in result.downloads], result.notices
    if end.reason in ("no_useful_action", "loop"):
        end.reason = _LOOKED_IN_VAIN.get(activity, end.reason)
    if result.next_step == CHECK_FIRST and result.reason != "blocked_by_site":
        end.reason = "unverified"  # Whatever cut it short, the reader must not be told to try again.
    if result.handover:
        end.remaining, end.stood_on = result.handover.remaining, result.handover.title
    if run:
        end.findings = run.vault.hide(run.state.findings)
        acted = [step for step in run.state.steps if step.acted]
        end.complaint = run.vault.hide(acted[-1].effect.complaint) if acted and not result.done else ""
    return end


def second_opinion(result: Result, check: Run, first: Run, touched: bool) -> Conclusion:
    """The verifier trusts the record of the steps, but whoever checks again asks about the page as it is now.

    `touched` says that a person has used the tab since, so that the steps no longer explain where it is.
    """
    end = conclusion_of(result, check, "checking")
    if not (result.done and check.state.findings):
        return end
    last = check.state.findings[-1]
    went_elsewhere = touched and check.page.url != first.page.url and not last.answer
    was_quoted = touched or _shows(first, last.evidence)
    is_same_page = check.page.fingerprint == first.page.fingerprint
    if went_elsewhere or (was_quoted and not is_same_page and not _shows(check, last.evidence)):
        return Conclusion(Verdict.UNKNOWN, findings=first.vault.hide(first.state.findings), reason="evidence_gone")
    return end


def _shows(run: Run, quote: str) -> bool:
    page = run.page
    texts = [page.title, *page.texts, *(control.name for control in page.controls)]
    return any(quote.removesuffix("…") in text for text in texts)
