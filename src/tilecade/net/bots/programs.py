"""A bot's process. Threads do the waiting on its pipes, so that the game never does."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from typing import IO

from tilecade.blocks.tbp.frontend import ForfeitError
from tilecade.blocks.tbp.messages import MOST_LINE_BYTES
from tilecade.net.bots.opponents import Command

_LINES_A_FRAME = 8
_SECONDS_TO_QUIT = 0.5


def command_from(text: str) -> Command:
    """Split the words as a shell would, without running one. Raise ValueError with the cause."""
    if sys.platform == "win32":
        import mslex  # installed only on Windows

        words = mslex.split(text, like_cmd=False, ucrt=True)
        # Before Python 3.12, `which` tries these only on a name that has no folder.
        endings = ["", *os.environ.get("PATHEXT", "").split(";")]
    else:
        words, endings = shlex.split(text), [""]
    if not words:
        raise ValueError("the command is empty")
    for ending in endings:
        if program := shutil.which(words[0] + ending):  # Windows itself would find only an .exe
            return (program, *words[1:])
    raise ValueError(f"there is no program {words[0]!r} that can be run")


class Program:
    """A `blocks.tbp.frontend.Channel`."""

    def __init__(self, command: Command) -> None:
        self._heard: Queue[bytes] = Queue(_LINES_A_FRAME)  # so a flood waits in its own pipe
        self._to_say: SimpleQueue[bytes] = SimpleQueue()
        self._closed = False
        self._gone = ""  # why no more lines will come
        self.process: subprocess.Popen[bytes] | None = None
        try:
            self.process = process = subprocess.Popen(
                _as_started(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # it would be written across a terminal's picture
                start_new_session=True,  # so that its own children can be ended with it
            )
        except OSError as error:
            self._gone = f"it could not be started ({error.strerror})"
        else:
            threading.Thread(target=self._read, args=(process, process.stdout), daemon=True).start()
            threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()

    def send(self, line: bytes) -> None:
        self._to_say.put(line)

    def receive(self) -> Iterator[bytes]:
        if self._gone and self._heard.empty():
            raise ForfeitError(self._gone)
        with suppress(Empty):
            for _ in range(_LINES_A_FRAME):
                yield self._heard.get_nowait()

    def close(self) -> None:
        self._closed = True
        self._to_say.put(b"")
        with suppress(Empty):
            self._heard.get_nowait()  # lets the reader go, if it is waiting for room
        if self.process:
            # Not a daemon, so that the bot is ended even if we are on our way out.
            threading.Thread(target=_end, args=(self.process,), daemon=False).start()

    def _read(self, process: subprocess.Popen[bytes], output: IO[bytes]) -> None:
        with output:
            while not self._closed and (line := output.readline(MOST_LINE_BYTES + 1)):
                self._heard.put(line)
        try:
            self._gone = f"it exited with status {process.wait(_SECONDS_TO_QUIT)}"
        except subprocess.TimeoutExpired:
            self._gone = "it closed its output"

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._to_say.get, b""):
                pipe.write(line)
                pipe.flush()


def _as_started(command: Command) -> Command | str:
    """Windows gives a script to cmd.exe, which would obey an & that was not escaped."""
    if sys.platform == "win32" and command[0].lower().endswith((".cmd", ".bat")):
        import mslex  # installed only on Windows

        return mslex.join(list(command))
    return command


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_QUIT)
    if sys.platform == "win32":
        import psutil  # 15 ms, which other systems need not pay

        with suppress(psutil.Error):  # a script's bot is a child of cmd.exe
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
