"""The CPU time that a search has."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[float], object]  # is given the share of the time that is spent, 0 to 1

_cpu_time = getattr(time, "thread_time", time.monotonic)  # a browser has no such clock


class Clock:
    def __init__(self, seconds: float, progress: Progress | None) -> None:
        self.seconds = seconds
        self.spent = 0.0
        self._progress = progress
        self._started = _cpu_time()

    def has_time(self) -> bool:
        self.spent = _cpu_time() - self._started
        if self.spent < self.seconds and self._progress:
            self._progress(self.spent / self.seconds)
        return self.spent < self.seconds


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search makes no reference cycles, so collecting would only scan its many lists in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
