"""Turning readings of bouncing contacts into the engine's inputs."""

from __future__ import annotations

from typing import Final

from tilecade.blocks.engine.controls import HOLD, RELEASE

STEADY_MILLISECONDS: Final = 5
_ACTIONS: Final = HOLD + 1


class Debouncer:
    """Accepts a button's new state once it has read the same for STEADY_MILLISECONDS.

    `sample` allocates nothing and shares no counter with `inputs`, so an interrupt or another
    thread may call it. A tap that falls between two calls of `inputs` is not lost.
    """

    def __init__(self) -> None:
        self._down = 0  # a bit for each button that counts as pressed
        self._changing = 0  # a bit for each button whose last reading disagreed with that
        self._changing_for = bytearray(_ACTIONS)
        # Presses and releases alternate, so a count is enough: an odd one means down.
        self._changes = bytearray(_ACTIONS)
        self._reported = bytearray(_ACTIONS)

    def sample(self, closed: int, milliseconds: int = 1) -> None:
        """Take a reading, with bit `action` set for each closed contact, and the time it took."""
        differing = closed ^ self._down
        if differing:
            for action in range(_ACTIONS):
                bit = 1 << action
                if differing & bit:
                    steady = (
                        self._changing_for[action] + milliseconds if self._changing & bit else 0
                    )
                    if steady < STEADY_MILLISECONDS:
                        self._changing_for[action] = steady
                    else:
                        self._down ^= bit
                        self._changes[action] = (self._changes[action] + 1) & 0xFF
        self._changing = closed ^ self._down

    def inputs(self) -> list[int]:
        """Return the presses and releases since the last call."""
        codes = []
        for action in range(_ACTIONS):
            while self._reported[action] != self._changes[action]:
                codes.append(action + RELEASE if self._reported[action] & 1 else action)
                self._reported[action] = (self._reported[action] + 1) & 0xFF
        return codes
