"""The millisecond interrupt, which scans the display, reads the buttons and counts frames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from machine import Pin, Timer

from tilecade.blocks.arcade.debouncer import Debouncer
from tilecade.blocks.engine.controls import FRAMES_A_SECOND

if TYPE_CHECKING:
    from collections.abc import Sequence

    from .display import Display

_TICKS_A_SECOND: Final = 1000
_SMALL: Final = 0xFFFFFFF  # counters wrap, since a larger integer would have to be allocated


class Ticker:
    def __init__(self, display: Display, buttons: Sequence[tuple[int | str | None, int]]) -> None:
        """Each button is a pin, or None if it is not fitted, and its action."""
        self.debouncer = Debouncer()
        self.milliseconds = 0
        self._display = display
        self._buttons = [
            (Pin(name, Pin.IN, Pin.PULL_UP), 1 << action)
            for name, action in buttons
            if name is not None
        ]
        self._part_frame = 0
        self._frames = 0
        self._frames_taken = 0
        self._raised: BaseException | None = None
        # Only a hard interrupt keeps coming during a collection or a bus transfer.
        self._timer = Timer(-1, freq=_TICKS_A_SECOND, callback=self._interrupt, hard=True)

    def take_frames(self) -> int:
        """Return how many frames have fallen due since the last call."""
        if self._raised:
            raise self._raised
        frames = self._frames
        due = (frames - self._frames_taken) & _SMALL
        self._frames_taken = frames
        return due

    def stop(self) -> None:
        self._timer.deinit()

    def _interrupt(self, _timer: Timer) -> None:
        """Ctrl-C is raised in whatever code is running. From here it would only stop the timer."""
        try:
            # MicroPython looks for Ctrl-C at each jump, and `return` leaves the block with none.
            return self._tick()
        except BaseException as error:
            self._raised = error

    def _tick(self) -> None:
        self._display.scan()
        closed = 0
        for pin, bit in self._buttons:
            if not pin():
                closed |= bit
        self.debouncer.sample(closed)
        self.milliseconds = (self.milliseconds + 1) & _SMALL
        self._part_frame += FRAMES_A_SECOND
        if self._part_frame >= _TICKS_A_SECOND:
            self._part_frame -= _TICKS_A_SECOND
            self._frames = (self._frames + 1) & _SMALL
