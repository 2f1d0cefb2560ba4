"""A search that knows no tiles, and so finds what the planner's picture of a level leaves out.

It keeps one game for each place: a cell, with what the player holds and what moves close by. From
the place that has been tried least it walks at random, and notes each new place on the way.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import RUNNING
from tilecade.chips.solver.signatures import Dice, mix, traffic
from tilecade.chips.solver.strides import WAIT, Run, Trail, first_run

if TYPE_CHECKING:
    from mypy_extensions import i64

_STRIDES: Final = 20  # in one walk
_SIGHT: Final = 2  # how close a monster must be to make a place different
_MEMORY: Final = 50  # places remembered for each game that may be kept
_MOST_VARIANTS: Final = 12  # of one cell with the same holdings

# What counts against a place.
_TRIED: Final = 4
_CHIP_LEFT: Final = 4
_VARIANT: Final = 2


class Place:
    def __init__(self, run: Run, rank: i64) -> None:
        self.run = run
        self.rank = rank


class Wander:
    def __init__(self, engine: Engine, most_games: int) -> None:
        self._most_games = most_games
        self._dice = Dice(1)
        self._queue: list[tuple[int, int, Place]] = []
        self._seen: set[int] = set()
        self._crowds: dict[int, int] = {}  # how many places differ only in their traffic
        self._count = 0
        self.least_work: i64 = engine.chips_needed
        self._note(first_run(engine))

    def is_exhausted(self) -> bool:
        return False

    def advance(self) -> Trail | None:
        """Take one walk, and return the trail if it wins."""
        place = heappop(self._queue)[2]
        place.rank += _TRIED
        self._enqueue(place)
        if place.run.engine.outcome != RUNNING:  # it ended before he had any choice
            return place.run.trail if place.run.is_won() else None
        run = place.run.copy()
        direction = self._dice.below(4)
        for _ in range(_STRIDES):
            origin = run.engine.player_cell()
            if not run.stride(WAIT if self._dice.below(10) == 0 else direction):
                return run.trail if run.is_won() else None
            self._note(run)
            if run.engine.player_cell() == origin or self._dice.below(4) == 0:
                direction = self._dice.below(4)
        return None

    def _note(self, run: Run) -> None:
        engine = run.engine
        holdings: i64 = engine.chips_needed
        for count in engine.items:
            holdings = mix(holdings, count)
        signature = mix(holdings, traffic(engine, _SIGHT))
        if signature in self._seen:
            return
        if len(self._seen) > _MEMORY * self._most_games:
            self._seen.clear()
            self._crowds.clear()
        self._seen.add(signature)
        spot = mix(holdings, engine.player_cell())
        crowd = self._crowds.get(spot, 0)
        self._crowds[spot] = crowd + 1
        self.least_work = min(self.least_work, engine.chips_needed)
        if crowd < _MOST_VARIANTS:
            self._enqueue(
                Place(run.copy(), _CHIP_LEFT * max(0, engine.chips_needed) + _VARIANT * crowd)
            )
        if len(self._queue) > self._most_games:
            self._queue.sort()
            del self._queue[self._most_games * 3 // 4 :]

    def _enqueue(self, place: Place) -> None:
        self._count += 1
        heappush(self._queue, (place.rank, -self._count, place))
