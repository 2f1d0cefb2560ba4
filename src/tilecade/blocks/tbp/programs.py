"""A bot's process. Threads do the waiting on its pipes, so that the game never does."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from typing import IO

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.tbp.frontend import Command, ForfeitError, Frontend
from tilecade.blocks.tbp.messages import MOST_LINE_BYTES, Move
from tilecade.text import shortened

_LINES_A_FRAME = 8
_SECONDS_TO_QUIT = 0.5
_LAST_LINES = 10
_MOST_CHARACTERS_SHOWN = 200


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

    def __init__(self, command: Command, log: Path | None = None) -> None:
        """Both ends' lines, and its standard error, are added to the `log`."""
        self._log = log
        self._news = threading.Event()
        self._last_lines: deque[bytes] = deque(maxlen=_LAST_LINES)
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
                stderr=subprocess.PIPE,  # it would be written across a terminal's picture
                start_new_session=True,  # so that its own children can be ended with it
            )
        except OSError as error:
            self._gone = f"it could not be started ({error.strerror})"
        else:
            self._errors = threading.Thread(
                target=self._read_errors, args=(process.stderr,), daemon=True
            )
            self._errors.start()
            threading.Thread(target=self._read, args=(process, process.stdout), daemon=True).start()
            threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()

    def send(self, line: bytes) -> None:
        self._to_say.put(line)

    def receive(self) -> Iterator[bytes]:
        if self._gone and self._heard.empty():
            texts = (line.decode(errors="replace").rstrip() for line in list(self._last_lines))
            lines = [shortened(text, _MOST_CHARACTERS_SHOWN) for text in texts if text]
            raise ForfeitError(self._gone + (f" ({lines[-1][:60]})" if lines else ""), lines)
        with suppress(Empty):
            for _ in range(_LINES_A_FRAME):
                yield self._heard.get_nowait()

    def wait(self, seconds: float) -> None:
        """Return when there may be something to receive, or after that long."""
        self._news.clear()
        if self._heard.empty() and not self._gone:
            self._news.wait(seconds)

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
                self._note(b"< ", line)
                self._heard.put(line)
                self._news.set()
        self._errors.join(_SECONDS_TO_QUIT)
        try:
            self._gone = f"it exited with status {process.wait(_SECONDS_TO_QUIT)}"
        except subprocess.TimeoutExpired:
            self._gone = "it closed its output"
        self._news.set()

    def _read_errors(self, errors: IO[bytes]) -> None:
        with errors:
            while line := errors.readline(MOST_LINE_BYTES):
                self._last_lines.append(line)
                self._note(b"! ", line)

    def _note(self, mark: bytes, line: bytes) -> None:
        if self._log:
            with suppress(OSError), self._log.open("ab") as log:  # a full disk costs only the log
                log.write(mark + line.rstrip(b"\r\n") + b"\n")

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for line in iter(self._to_say.get, b""):
                self._note(b"> ", line)
                pipe.write(line)
                pipe.flush()


def await_answer(program: Program, frontend: Frontend, rules: Rules) -> list[Move]:
    """Wait by the clock, where a game would count frames. May raise ForfeitError."""
    suggested, before = None, time.monotonic()
    while frontend.is_waiting:
        program.wait(_SECONDS_TO_QUIT)
        now = time.monotonic()
        suggested = frontend.listen(rules, (now - before) * FRAMES_A_SECOND)
        before = now
    return suggested or []


def name_of(command: Command, rules: Rules) -> str:
    """Start a bot only to hear its name. One that fails has none."""
    frontend = Frontend(program := Program(command))
    with suppress(ForfeitError):
        await_answer(program, frontend, rules)
    frontend.end()
    return frontend.name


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
