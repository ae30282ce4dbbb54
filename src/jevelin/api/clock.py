"""A run's clock, which stands still while the run waits for its caller."""

import contextlib
import time
from collections.abc import Iterator


class Clock:
    def __init__(self) -> None:
        self._idle = 0.0

    def __call__(self) -> float:
        return time.perf_counter() - self._idle

    @contextlib.contextmanager
    def stopped(self) -> Iterator[None]:
        """A block that is abandoned is not credited: by then another run may be using the clock."""
        began = time.perf_counter()
        yield
        self._idle += time.perf_counter() - began
