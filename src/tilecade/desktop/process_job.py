"""Running a function in a process of its own, so that play and editing go on meanwhile."""

import multiprocessing
import pickle
from collections.abc import Callable
from multiprocessing.connection import Connection
from threading import Thread
from typing import Generic, TypeVar

from tilecade.play.platform import WorkError
from tilecade.workers import answer, result_in, tie_to_parent

T = TypeVar("T")

_STOPPED = pickle.dumps((None, WorkError()))


class ProcessJob(Generic[T]):
    """A `play.platform.Job`. Nothing here blocks."""

    def __init__(self, function: Callable[[], T]) -> None:
        # A fork would inherit the window, the sound thread and the database.
        context = multiprocessing.get_context("spawn")
        self._reply: bytes | None = None
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end,), daemon=True)
        self._process.start()
        # In a thread, since a long question fills the pipe until the process has started to read.
        Thread(target=self._ask, args=(pickle.dumps(function), far_end), daemon=True).start()

    def done(self) -> bool:
        return self._reply is not None

    def result(self) -> T:
        result: T = result_in(self._reply or _STOPPED)
        return result

    def cancel(self) -> None:
        if self._reply is None:
            self._reply = _STOPPED
            self._process.kill()

    def _ask(self, question: bytes, far_end: Connection) -> None:
        far_end.close()
        with self._pipe:
            try:
                self._pipe.send_bytes(question)
                reply = self._pipe.recv_bytes()
            except (EOFError, OSError):
                reply = _STOPPED
        self._reply = self._reply or reply


def _work(pipe: Connection) -> None:
    tie_to_parent()
    pipe.send_bytes(answer(pipe.recv_bytes()))
