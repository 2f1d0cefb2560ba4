"""Standard output and error that fail in one way, whichever command writes to them."""

import errno
import io
import sys
from typing import IO, TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class OutputError(Exception):
    """Not an OSError, so that nothing takes it for trouble with a file of its own."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"standard output: {cause.strerror}")
        self.reader_has_gone = cause.errno == errno.EPIPE or (
            sys.platform == "win32" and cause.errno == errno.EINVAL
        )


def guard_streams() -> None:
    """From now on standard output raises OutputError, once, and standard error nothing."""
    if sys.stdout:
        sys.stdout = text_over(_Guard(unbuffered(sys.stdout), raises=True), like=sys.stdout)
    if sys.stderr:
        sys.stderr = text_over(_Guard(unbuffered(sys.stderr), raises=False), like=sys.stderr)


def unbuffered(stream: TextIO) -> IO[bytes]:
    return getattr(stream.buffer, "raw", stream.buffer)


def text_over(raw: io.RawIOBase, like: TextIO) -> TextIO:
    # A name that the encoding lacks must not end the program.
    return io.TextIOWrapper(io.BufferedWriter(raw), like.encoding, "replace", line_buffering=True)


class _Guard(io.RawIOBase):
    def __init__(self, target: IO[bytes], *, raises: bool) -> None:
        self.name = target.name
        self._target = target
        self._raises = raises
        self._has_raised = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._target.fileno()

    def isatty(self) -> bool:
        return self._target.isatty()

    def write(self, data: "ReadableBuffer") -> int:
        try:
            if not self._has_raised:  # or Python's last flush would fail as well
                return self._target.write(data)
        except OSError as error:
            if self._raises:
                self._has_raised = True
                raise OutputError(error) from error
        return memoryview(data).nbytes
