"""What jevelin says on standard error as it works. Only events are logged, and no event holds a secret."""

import logging

from jevelin.core.runs.events import Acted, Event, Finished

log = logging.getLogger("jevelin")


def start_logging(level: str) -> None:
    """Other libraries' loggers are left alone: their debug output quotes requests, secrets included."""
    if level == "warning":  # The default leaves the logger to the program that uses the library.
        return
    log.setLevel(level.upper())
    if not log.hasHandlers():
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)


def log_event(run_id: str, event: Event) -> None:
    if isinstance(event, Acted):
        log.info("run %s: step %d %s: %r", run_id, event.step.number, event.step.outcome, event.step.description)
    elif isinstance(event, Finished):
        log.info("run %s: %s in %.0f ms", run_id, event.result.status, event.result.elapsed_ms)
    else:
        log.debug("run %s: %r", run_id, event)
