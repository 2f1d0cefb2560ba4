"""How far blocks are from where they are wanted. A block that is FAR from everywhere is dead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import BOMB, CELLS, WATER
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.ms.tables import BLOCK_WAYS_IN
from tilecade.chips.solver.planner.movement import (
    BLOCK_EVER,
    FAR,
    NO_WAY,
    PLAYER_EVER,
    ReverseGraph,
    arrival,
    is_deadly,
    may_stand,
    step,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

_HAZARD_COST: Final = 12  # water, a bomb or fire, which is in the way until it is dealt with
_CLEARING_COST: Final = 2  # dirt, a chip or a door
_MOST_TERRAINS: Final = 100


class Pushes:
    """Every push on one terrain, as though there were only one block."""

    def __init__(self, state: AbstractState) -> None:
        self.ends = [NO_WAY] * (4 * CELLS)  # by way out
        self._graph = ReverseGraph()
        self._distances: dict[int, list[int]] = {}
        for cell in range(CELLS):
            for direction in range(4):
                self._add(state, cell, direction)

    def distances_to(self, goal: int) -> list[int]:
        distances = self._distances.get(goal)
        if distances is None:
            distances = self._distances[goal] = self._graph.distances_to(goal)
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

    def _add(self, state: AbstractState, cell: i64, direction: i64) -> None:
        behind: i64 = NEIGHBOURS[4 * cell + (direction ^ 2)]
        if behind < 0 or step(state, behind, direction, PLAYER_EVER) < 0:
            return
        if not may_stand(state, behind):
            return
        way = arrival(state, cell, direction, BLOCK_EVER)
        if way < 0:
            return
        end = self.ends[4 * cell + direction] = way >> 2
        cost: i64 = 1
        if state.tiles[cell] in (WATER, BOMB):
            cost += _HAZARD_COST
        if is_deadly(state, state.tiles[behind]):
            cost += _HAZARD_COST
        if not BLOCK_WAYS_IN[state.tiles[end]]:
            cost += _CLEARING_COST
        self._graph.add(cell, end, cost)


class PushCache:
    """The `Pushes` of the most recent terrains."""

    def __init__(self, start: AbstractState) -> None:
        self.at_start = Pushes(start)
        self._by_terrain: dict[int, Pushes] = {}

    def pushes_in(self, state: AbstractState) -> Pushes:
        pushes = self._by_terrain.get(state.terrain)
        if pushes is None:
            if len(self._by_terrain) >= _MOST_TERRAINS:
                del self._by_terrain[next(iter(self._by_terrain))]
            pushes = self._by_terrain[state.terrain] = Pushes(state)
        return pushes


def is_frozen(state: AbstractState, block: i64) -> bool:
    """Say whether it is in a square of four blocks and walls, none of which can ever move."""
    for direction in range(4):
        ahead: i64 = NEIGHBOURS[4 * block + direction]
        aside: i64 = NEIGHBOURS[4 * block + ((direction + 1) & 3)]
        across = NO_WAY if ahead < 0 or aside < 0 else ahead + aside - block
        if _is_solid(state, ahead) and _is_solid(state, aside) and _is_solid(state, across):
            return True
    return False


def _is_solid(state: AbstractState, cell: i64) -> bool:
    return cell < 0 or state.has_block[cell] or not may_stand(state, cell)
