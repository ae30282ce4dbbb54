"""What a run spent on remote models."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Call:
    """One request to a provider, its retries included."""

    ms: float = 0.0
    tokens: int = 0
    cost: float = 0.0
    """In US dollars."""


@dataclass(slots=True)
class Usage:
    requests: int = 0
    tokens: int = 0
    cost: float = 0.0
    p50_ms: float = 0.0
    """The latency of the requests; likewise `p95_ms`."""
    p95_ms: float = 0.0
    decide_p50_ms: float = 0.0
    """The time that a decision took, whoever made it; likewise `decide_p95_ms`."""
    decide_p95_ms: float = 0.0

    @classmethod
    def of(cls, calls: Sequence[Call], decide_ms: Sequence[float] = ()) -> "Usage":
        return cls(
            len(calls),
            sum(call.tokens for call in calls),
            round(sum(call.cost for call in calls), 9),
            *(_percentile(times, share) for times in ([c.ms for c in calls], decide_ms) for share in (0.5, 0.95)),
        )


def _percentile(times: Sequence[float], share: float) -> float:
    return round(sorted(times)[math.ceil(share * len(times)) - 1], 1) if times else 0.0
