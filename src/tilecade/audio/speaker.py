"""The desktop's sound."""

import os
from queue import SimpleQueue
from threading import Thread
from typing import Self

from tilecade.audio.controls import SoundControls
from tilecade.audio.mixer import State
from tilecade.audio.worker import Request, serve

# A sound system that hangs must not keep the program from ending.
CLOSING_SECONDS = 5


class Speaker(SoundControls):
    """Plays effects and music without making the caller wait. With no device it is silent.

    Nothing is opened until a volume is raised.
    """

    def __init__(self) -> None:
        super().__init__()
        self._requests: SimpleQueue[Request] = SimpleQueue()
        self._thread: Thread | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.send(None)
        self._closed = True
        if self._thread is not None:
            self._thread.join(CLOSING_SECONDS)

    def _start(self) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        # SDL would turn SIGTERM into an event, which nothing reads in a terminal.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        self._thread = Thread(target=serve, args=(self._requests,), name="speaker", daemon=True)
        self._thread.start()

    def send(self, request: Request) -> None:
        is_audible = isinstance(request, State) and (request.effects_volume or request.music_volume)
        if is_audible and self._thread is None and not self._closed:
            self._start()
        if self._thread is not None and self._thread.is_alive():
            self._requests.put(request)
