"""A search that knows no tiles, and so finds what the planner's model of a level leaves out.

It keeps one game for each *place*: a cell, with the player's inventory and the monsters close by.
From the place that has been tried least it walks at random, and notes each new place on the way.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import RUNNING
from tilecade.chips.solver.actions import WAIT, History, Run
from tilecade.chips.solver.signatures import Rng, mix, movers_signature

if TYPE_CHECKING:
    from mypy_extensions import i64

_ACTIONS: Final = 20  # in one walk
_SIGHT: Final = 2  # how close a monster must be to make a place different
_MEMORY: Final = 50  # places remembered for each game that may be kept
_MOST_VARIANTS: Final = 12  # of one cell with the same inventory

# What adds to a place's rank. The lowest is tried first.
_TRIED: Final = 4
_CHIP_LEFT: Final = 4
_VARIANT: Final = 2


class Place:
    def __init__(self, run: Run, rank: i64) -> None:
        self.run = run
        self.rank = rank


class RandomWalks:
    def __init__(self, start: Run, seed: int, most_games: int) -> None:
        self._most_games = most_games
        self._rng = Rng(seed)
        self._queue: list[tuple[int, int, Place]] = []
        self._seen: set[int] = set()
        self._variants: dict[int, int] = {}  # how many places differ only in nearby monsters
        self._count = 0
        self.least_work: i64 = start.engine.chips_needed
        self._note(start)

    def is_exhausted(self) -> bool:
        return False

    def advance(self) -> History | None:
        """Take one walk, and return the history if it wins."""
        place = heappop(self._queue)[2]
        place.rank += _TRIED
        self._enqueue(place)
        if place.run.engine.outcome != RUNNING:  # it ended before he had any choice
            return place.run.history if place.run.is_won() else None
        run = place.run.copy()
        direction = self._rng.below(4)
        for _ in range(_ACTIONS):
            origin = run.engine.player_cell()
            if not run.act(WAIT if self._rng.below(10) == 0 else direction):
                return run.history if run.is_won() else None
            self._note(run)
            if run.engine.player_cell() == origin or self._rng.below(4) == 0:
                direction = self._rng.below(4)
        return None

    def _note(self, run: Run) -> None:
        engine = run.engine
        inventory: i64 = engine.chips_needed
        for count in engine.items:
            inventory = mix(inventory, count)
        signature = mix(inventory, movers_signature(engine, _SIGHT))
        if signature in self._seen:
            return
        if len(self._seen) > _MEMORY * self._most_games:
            self._seen.clear()
            self._variants.clear()
        self._seen.add(signature)
        spot = mix(inventory, engine.player_cell())
        variants = self._variants.get(spot, 0)
        self._variants[spot] = variants + 1
        self.least_work = min(self.least_work, engine.chips_needed)
        if variants < _MOST_VARIANTS:
            self._enqueue(
                Place(run.copy(), _CHIP_LEFT * max(0, engine.chips_needed) + _VARIANT * variants)
            )
        if len(self._queue) > self._most_games:
            self._queue.sort()
            del self._queue[self._most_games * 3 // 4 :]

    def _enqueue(self, place: Place) -> None:
        self._count += 1
        heappush(self._queue, (place.rank, -self._count, place))
