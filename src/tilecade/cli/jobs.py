"""Spreading a long job over the cores."""

import os
import signal
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import click

Task = TypeVar("Task")
Result = TypeVar("Result")

_TRIAL_SECONDS = 0.25  # spent alone, to learn how long the job is
_LONG_SECONDS = 1.5  # less than this would not repay starting the workers
_MOST_WORKERS = 61  # on Windows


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
            yield from _in_parallel(work, tasks[done:], workers)
            return
        yield work(task)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children

    from tilecade.workers import tie_to_parent

    others = set(active_children())
    with ProcessPoolExecutor(workers, initializer=tie_to_parent) as pool:
        try:
            with _interrupts_held():
                futures = [pool.submit(work, task) for task in tasks]
            for future in futures:
                yield future.result()
        except BrokenExecutor as error:
            raise click.ClickException("a worker process was stopped; try --jobs 1") from error
        except BaseException:
            for worker in set(active_children()) - others:  # or leaving would wait for them
                worker.terminate()
            raise


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot reach one that is still starting."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
