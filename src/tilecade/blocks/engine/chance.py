"""Seeded random numbers. Replays depend on every bit of this, so it can never change."""

from __future__ import annotations

from typing import Final

SEEDS: Final = 1 << 32
_MASK: Final = SEEDS - 1
_GOLDEN_RATIO: Final = 0x9E3779B9

# One seed feeds separate streams, so that grey rows never disturb the pieces.
PIECE_STREAM: Final = 1
HOLE_STREAM: Final = 2


def _scramble(value: int) -> int:
    """The 32-bit finaliser of MurmurHash3."""
    value = (value ^ value >> 16) * 0x85EBCA6B & _MASK
    value = (value ^ value >> 13) * 0xC2B2AE35 & _MASK
    return value ^ value >> 16


def stream(seed: int, number: int) -> Chance:
    return Chance(_scramble(_scramble(seed) ^ number))


class Chance:
    """A counter, scrambled."""

    def __init__(self, state: int) -> None:
        self._state = state

    def copy(self) -> Chance:
        return Chance(self._state)

    def below(self, limit: int) -> int:
        """Return one of 0 to `limit` - 1, each equally likely."""
        while True:
            self._state = (self._state + _GOLDEN_RATIO) & _MASK
            value = _scramble(self._state)
            if value < SEEDS - SEEDS % limit:
                return value % limit
