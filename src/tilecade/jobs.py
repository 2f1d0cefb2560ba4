"""Spreading a long job over the cores."""

import os
import time
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_TRIAL_SECONDS = 0.25  # spent in this process, to learn how long the job is
_LONG_SECONDS = 1.5  # less than this would not repay starting the workers
_MOST_WORKERS = 61  # on Windows


class WorkerError(Exception):
    pass


def results_of(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None
) -> Generator[Result, None, None]:
    """Yield results in order. Without `jobs`, use every core if the job proves to be long."""
    started = time.monotonic()
    for done, task in enumerate(tasks):
        left, spent = len(tasks) - done, time.monotonic() - started
        is_long = spent > _TRIAL_SECONDS and spent * left > _LONG_SECONDS * done
        workers = min(left, jobs or (_cores() if is_long else 1), _MOST_WORKERS)
        if workers > 1:
            from tilecade.pool import in_parallel  # 45 ms, which a short job is spared

            yield from in_parallel(work, tasks[done:], workers)
            return
        yield work(task)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
