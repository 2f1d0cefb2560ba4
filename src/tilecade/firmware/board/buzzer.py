"""Beeps on an active buzzer, which makes its own tone. Nothing here waits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from machine import Pin

from tilecade.blocks.engine.events import LOCKED

if TYPE_CHECKING:
    from tilecade.blocks.engine.events import Event

# Rhythms have a bit for each frame, the lowest first.
_TICK: Final = 0b1
_BEEP: Final = 0b111
_BEEP_FRAMES: Final = 6
_GAME_OVER: Final = (1 << 28) - 1


class Buzzer:
    def __init__(self, name: int | str | None) -> None:
        self._pin = None if name is None else Pin(name, Pin.OUT, value=0)
        self._rhythm = 0

    def step(self, happened: list[Event], game_ended: bool) -> None:
        """Tick as a piece settles, beep for each row it fills, and drone at the end."""
        for event in happened:
            if event.kind == LOCKED and event.lock:
                self._rhythm = _TICK
                for row in range(len(event.lock.rows)):
                    self._rhythm |= _BEEP << row * _BEEP_FRAMES
        if game_ended:
            self._rhythm = _GAME_OVER
        if self._pin:
            self._pin(self._rhythm & 1)
        self._rhythm >>= 1

    def silence(self) -> None:
        if self._pin:
            self._pin(0)
