"""Batches: a goal for each row of a table, run in parallel and accounted for so that no row is sent twice."""

from jevelin.batch.dispatch import Progress
from jevelin.batch.running import Summary, run_batch

__all__ = ["Progress", "Summary", "run_batch"]
