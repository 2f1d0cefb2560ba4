"""Running tasks in worker processes, which end when the command does."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children
from typing import TypeVar

from tilecade.jobs import WorkerError
from tilecade.workers import tie_to_parent

Task = TypeVar("Task")
Result = TypeVar("Result")


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int
) -> Iterator[Result]:
    others = set(active_children())
    with ProcessPoolExecutor(workers, initializer=tie_to_parent) as pool:
        try:
            with _interrupts_held():
                futures = [pool.submit(work, task) for task in tasks]
            for future in futures:
                yield future.result()
        except BrokenExecutor as error:
            raise WorkerError("a worker process was stopped; try --jobs 1") from error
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
