"""Writing from a loop that must never wait for whoever reads. A thread does the waiting."""

import io
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import IO, TYPE_CHECKING

from tilecade.cli.output.streams import OutputError, text_over, unbuffered

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MOST_BYTES = 2**20  # that wait for a reader; beyond it the oldest lines are dropped
_EXIT_WAIT_SECONDS = 0.5  # how long the exit waits for a slow reader


@contextmanager
def spooled_errors() -> Iterator[None]:
    """For a log. What is still unread soon after the block ends is dropped."""
    if not sys.stderr:
        yield
        return
    errors = unbuffered(sys.stderr)
    spool = _Spool("standard error", errors, errors)
    try:
        with redirect_stderr(text_over(spool, like=sys.stderr)) as text, text:
            yield
    finally:
        if not spool.is_written_within(_EXIT_WAIT_SECONDS):
            spool.shorten_to(0)  # so that a slow reader still gets the count and the last line
            spool.is_written_within(_EXIT_WAIT_SECONDS)


@contextmanager
def spooled_output() -> Iterator[None]:
    """For results. The end of the block waits until they are read."""
    if not (sys.stdout and sys.stderr):
        yield
        return
    spool = _Spool("standard output", unbuffered(sys.stdout), unbuffered(sys.stderr))
    with redirect_stdout(text_over(spool, like=sys.stdout)) as text, text:
        yield
    spool.is_written_within(None)
    spool.raise_failure()


class _Spool(io.RawIOBase):
    """It writes to unbuffered streams: a thread stuck in a buffer's lock would hang the exit."""

    def __init__(self, name: str, target: IO[bytes], errors: IO[bytes]) -> None:
        self.name = name
        self._target, self._errors = target, errors
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = self._dropped_lines = 0
        self._failure: OutputError | None = None
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._pass_on, name=name, daemon=True)
        self._thread.start()

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        self.raise_failure()
        lines = bytes(data)
        with self._changed:
            self._waiting.append(lines)
            self._waiting_bytes += len(lines)
            self.shorten_to(MOST_BYTES)
            self._changed.notify()
        return len(lines)

    def close(self) -> None:
        with self._changed:
            super().close()
            self._changed.notify()

    def shorten_to(self, most_bytes: int) -> None:
        with self._changed:
            while self._waiting_bytes > most_bytes and len(self._waiting) > 1:
                self._dropped_lines += self._take_oldest().count(b"\n")

    def is_written_within(self, seconds: float | None) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _take_oldest(self) -> bytes:
        lines = self._waiting.popleft()
        self._waiting_bytes -= len(lines)
        return lines

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self.closed)
                if not self._waiting:
                    return
                lines = self._take_oldest()
                dropped, self._dropped_lines = self._dropped_lines, 0
            if dropped:
                count = f"{dropped} line{'s' * (dropped > 1)}"
                notice = f"tilecade: {count} of {self.name} had to be dropped, unread{os.linesep}"
                _write_all(self._errors, notice.encode())
            try:
                _write_all(self._target, lines)
            except OutputError as error:
                self._failure = error


def _write_all(target: IO[bytes], data: bytes) -> None:
    while data:
        if written := target.write(data):
            data = data[written:]
        else:  # another program has made the stream non-blocking, and it is full
            time.sleep(0.05)
