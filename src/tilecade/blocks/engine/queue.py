"""The pieces to come."""

from __future__ import annotations

from typing import Final

from .chance import Chance
from .pieces import KINDS

SEVEN_BAG: Final = 0
UNIFORM: Final = 1
NO_REPEAT: Final = 2


class Queue:
    def __init__(self, randomiser: int, chance: Chance) -> None:
        self._randomiser = randomiser
        self._chance = chance
        self._drawn: list[int] = []
        self._last = 0

    def copy(self) -> Queue:
        twin = Queue(self._randomiser, self._chance.copy())
        twin._drawn = self._drawn[:]
        twin._last = self._last
        return twin

    def peek(self, count: int) -> list[int]:
        while len(self._drawn) < count:
            if self._randomiser == SEVEN_BAG:
                self._draw_bag()
            else:
                self._draw_one()
        return self._drawn[:count]

    def put_first(self, kinds: list[int]) -> None:
        self._drawn = kinds + self._drawn

    def take(self) -> int:
        if not self._drawn:
            self.peek(1)
        return self._drawn.pop(0)

    def _draw_bag(self) -> None:
        bag = list(range(1, KINDS + 1))
        while bag:
            self._drawn.append(bag.pop(self._chance.below(len(bag))))

    def _draw_one(self) -> None:
        kind = 1 + self._chance.below(KINDS)
        if self._randomiser == NO_REPEAT and kind == self._last:
            kind = kind % KINDS + 1
        self._drawn.append(kind)
        self._last = kind
