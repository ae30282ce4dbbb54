"""The exit codes of every command. It imports nothing, since the quickest commands need it too."""

USAGE, UNFINISHED, ERROR = 2, 3, 4
_BY_STATUS = {"done": 0, "ok": 0, "executed": 0, "stuck": 1, "uncertain": 1, "not_executed": 1, "error": ERROR}


def code_for(status: str) -> int:
    """The status is a run's, a row's or a step's. Any other is paused, blocked or still working."""
    return _BY_STATUS.get(status, UNFINISHED)
