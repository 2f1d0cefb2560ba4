"""How far blocks are from where they are wanted. A block that is FAR from everywhere is dead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import BOMB, CELLS, WATER
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.ms.tables import BLOCK_WAYS_IN
from tilecade.chips.solver.layout import Layout
from tilecade.chips.solver.ways import (
    BLOCK_EVER,
    FAR,
    NO_WAY,
    PLAYER_EVER,
    Web,
    arrival,
    is_deadly,
    may_stand,
    step,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

_SINK_COST: Final = 12  # another block must fill it first
_CLEARING_COST: Final = 2  # dirt, a chip or a door
_MOST_GROUNDS: Final = 100


class Pushes:
    """Every push on some ground, as though there were only one block."""

    def __init__(self, layout: Layout) -> None:
        self.ends = [NO_WAY] * (4 * CELLS)  # by way out
        self._web = Web()
        self._distances: dict[int, list[int]] = {}
        for cell in range(CELLS):
            for direction in range(4):
                self._add(layout, cell, direction)

    def distances_to(self, goal: int) -> list[int]:
        distances = self._distances.get(goal)
        if distances is None:
            distances = self._distances[goal] = self._web.distances_to(goal)
        return distances

    def path(self, block: int, goal: int) -> list[int]:
        """Return the cells at which a block stops on its way, the goal last."""
        distances = self.distances_to(goal)
        cells: list[int] = []
        while 0 < distances[block] < FAR:
            for end in self.ends[4 * block : 4 * block + 4]:
                if end != NO_WAY and distances[end] < distances[block]:
                    block = end
            cells.append(block)
        return cells

    def _add(self, layout: Layout, cell: i64, direction: i64) -> None:
        behind: i64 = NEIGHBOURS[4 * cell + (direction ^ 2)]
        if behind < 0 or step(layout, behind, direction, PLAYER_EVER) < 0:
            return
        if not may_stand(layout, behind):
            return
        way = arrival(layout, cell, direction, BLOCK_EVER)
        if way < 0:
            return
        end = self.ends[4 * cell + direction] = way >> 2
        cost: i64 = 1
        if layout.tiles[cell] in (WATER, BOMB):
            cost += _SINK_COST
        if is_deadly(layout, layout.tiles[behind]):
            cost += _SINK_COST
        if not BLOCK_WAYS_IN[layout.tiles[end]]:
            cost += _CLEARING_COST
        self._web.add(cell, end, cost)


class Atlas:
    """The pushes on each ground that has been met lately."""

    def __init__(self, start: Layout) -> None:
        self.at_start = Pushes(start)
        self._by_ground: dict[int, Pushes] = {}

    def pushes_in(self, layout: Layout) -> Pushes:
        pushes = self._by_ground.get(layout.ground)
        if pushes is None:
            if len(self._by_ground) >= _MOST_GROUNDS:
                del self._by_ground[next(iter(self._by_ground))]
            pushes = self._by_ground[layout.ground] = Pushes(layout)
        return pushes


def is_frozen(layout: Layout, block: i64) -> bool:
    """Say whether it is in a square of four blocks and walls, none of which can ever move."""
    for direction in range(4):
        ahead: i64 = NEIGHBOURS[4 * block + direction]
        aside: i64 = NEIGHBOURS[4 * block + (direction + 1 & 3)]
        across = NO_WAY if ahead < 0 or aside < 0 else ahead + aside - block
        if _is_solid(layout, ahead) and _is_solid(layout, aside) and _is_solid(layout, across):
            return True
    return False


def _is_solid(layout: Layout, cell: i64) -> bool:
    return cell < 0 or layout.has_block[cell] or not may_stand(layout, cell)
