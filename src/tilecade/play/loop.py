"""The fixed-step loop that every face runs in."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.ui.events import Event, Redraw
from tilecade.ui.views.screen import View

if TYPE_CHECKING:  # the LED face has no App, and starts sooner without it
    from tilecade.play.app import App

FRAME_SECONDS = 1 / FRAMES_A_SECOND
# After a longer stall the game slows down rather than leaping ahead of the player.
MOST_STEPS_A_FRAME = 6


class FaceError(Exception):
    """A face cannot open. The message is one line for the user."""


class Face(Protocol):
    def poll(self) -> Iterable[Event]:
        """Return what has happened since the last call, without waiting."""

    def draw(self, view: View) -> None: ...


class Loop:
    def __init__(self, app: "App", face: Face) -> None:
        self._app = app
        self._face = face
        self._shown: View | None = None

    def frame(self, steps: int = 1) -> None:
        """Take input, advance and draw, so that a key shows in the very next picture."""
        for event in self._face.poll():
            if isinstance(event, Redraw):
                self._shown = None
            else:
                self._app.handle(event)
        for _ in range(steps):
            self._app.tick()
        if self._app.running and (view := self._app.view()) != self._shown:
            self._face.draw(view)
            self._shown = view

    def run(
        self,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        for steps in paced_frames(clock, sleep):
            if not self._app.running:
                return
            self.frame(steps)


def paced_frames(clock: Callable[[], float], sleep: Callable[[float], None]) -> Iterator[int]:
    """Wait for each frame's time, and yield its steps: one, or more to catch up."""
    due = clock()
    while True:
        steps = 1 + max(0, int((clock() - due) / FRAME_SECONDS))
        yield min(steps, MOST_STEPS_A_FRAME)
        due += steps * FRAME_SECONDS
        sleep(max(0.0, due - clock()))
