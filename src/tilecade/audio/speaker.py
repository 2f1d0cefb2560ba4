"""The one way that the program makes sound."""

import os
from queue import SimpleQueue
from threading import Thread
from typing import Self

from tilecade.audio import library
from tilecade.audio.worker import Effect, Request, State, serve

HIGHEST_PITCH = 12
# A sound system that hangs must not keep the program from ending.
CLOSING_SECONDS = 5


class Speaker:
    """Plays effects and music without making the caller wait. With no device it is silent.

    Both volumes start at 0, and nothing is opened until one is raised.
    """

    def __init__(self) -> None:
        self._state = State()
        self._requests: SimpleQueue[Request] = SimpleQueue()
        self._thread: Thread | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def set_volumes(self, effects: int, music: int) -> None:
        """Set how loud each seems, from 0 to 100."""
        effects, music = _clamp(effects, 100), _clamp(music, 100)
        if (effects or music) and self._thread is None and not self._closed:
            self._start()
        self._set_state(self._state._replace(effects_volume=effects, music_volume=music))

    def play(self, name: str, pitch: int = 0) -> None:
        """Play one of `effect_names()`, raised by `pitch` semitones: an octave at most."""
        library.effect(name)  # a wrong name raises here, with or without a device
        if self._state.effects_volume:
            self._send(Effect(name, _clamp(pitch, HIGHEST_PITCH)))

    def music(self, name: str | None) -> None:
        """Loop a tune, or stop with None. A change of tune also ends a pause."""
        if name is not None and name not in library.tune_names():
            raise ValueError(f"there is no tune {name!r}")
        if name != self._state.tune:
            self._set_state(self._state._replace(tune=name, paused=False))

    def pause_music(self, paused: bool) -> None:
        self._set_state(self._state._replace(paused=paused))

    def close(self) -> None:
        self._send(None)
        self._closed = True
        if self._thread is not None:
            self._thread.join(CLOSING_SECONDS)

    def _start(self) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        # SDL would turn SIGTERM into an event, which nothing reads in a terminal.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        self._thread = Thread(target=serve, args=(self._requests,), name="speaker", daemon=True)
        self._thread.start()

    def _set_state(self, state: State) -> None:
        if state != self._state:
            self._state = state
            self._send(state)

    def _send(self, request: Request) -> None:
        if self._thread is not None and self._thread.is_alive():
            self._requests.put(request)


def _clamp(value: int, most: int) -> int:
    return max(0, min(value, most))
