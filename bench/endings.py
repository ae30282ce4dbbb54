"""Sorts a run's end for a tally. What needed a person or met a site's error says nothing of the agent."""

from jevelin import Result

DONE, STOPPED, PERSON, SITE_ERROR = "done", "stopped", "needed a person", "site error"
APART = (PERSON, SITE_ERROR)


def is_unreachable(detail: str) -> bool:
    return "could not be opened (net::" in detail


def ending_of(result: Result) -> str:
    if result.done:
        return DONE
    if result.status.is_pause:
        return PERSON
    return SITE_ERROR if result.reason == "blocked_by_site" or is_unreachable(result.detail or "") else STOPPED
