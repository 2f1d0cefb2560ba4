"""How far blocks are from where they are wanted. A block that is FAR from everywhere is dead."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BOMB, CELLS, FLOOR, WATER
from tilecade.chips.engine.ms.tables import IS_DOOR, IS_ITEM
from tilecade.chips.solver.planner.graph import Graph
from tilecade.chips.solver.planner.movement import (
    BLOCK_EVER,
    FAR,
    NO_WAY,
    PLAYER_EVER,
    arrival,
    is_deadly,
    may_stand,
    neighbour,
    step,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

_HAZARD_COST: Final = 12  # water, a bomb or fire, which is in the way until it is dealt with
_MOST_TERRAINS: Final = 60
_MOST_ANSWERS: Final = 40  # that are remembered for one terrain
_PASSING: Final = (
    codes.DIRT,
    codes.CHIP,
    codes.FAKE_BLUE_WALL,
    codes.TOGGLE_CLOSED,
    codes.TOGGLE_OPEN,
)
_AS_A_BLOCK_SEES: Final = bytes(
    FLOOR if tile in _PASSING or IS_DOOR[tile] or IS_ITEM[tile] else tile for tile in range(256)
)
_FROZEN: Final = 1
_MOVABLE: Final = 2


class Pushes:
    """Every push on one terrain, as though there were only one block."""

    def __init__(self, state: AbstractState) -> None:
        self.graph = Graph()
        self._distances: dict[tuple[int, ...], list[int]] = {}
        self._blocks: list[int] = []
        self._in_reach = bytearray(CELLS)
        cell: i64
        for cell in range(CELLS):
            if may_stand(state, cell):
                for direction in range(4):
                    self._add(state, cell, direction)

    def distances_to(self, goals: list[int]) -> list[int]:
        distances = self._distances.get(tuple(goals))
        if distances is None:
            if len(self._distances) > _MOST_ANSWERS:
                self._distances.clear()
            distances = self._distances[tuple(goals)] = self.graph.distances_to(goals)
        return distances

    def in_reach_of(self, blocks: list[int]) -> bytearray:
        if blocks != self._blocks:
            self._blocks, self._in_reach = blocks, self.graph.reached_from(blocks)
        return self._in_reach

    def path(self, block: i64, goal: int) -> list[int]:
        """Return the cells at which a block stops on its way, the goal last."""
        distances = self.distances_to([goal])
        cells: list[int] = []
        while 0 < distances[block] < FAR:
            origin = block
            for direction in range(4):
                end = self.graph.end_of(origin, direction)
                if end != NO_WAY and distances[end] < distances[block]:
                    block = end
            cells.append(block)
        return cells

    def _add(self, state: AbstractState, cell: i64, direction: i64) -> None:
        behind = neighbour(cell, direction ^ 2)
        if behind < 0 or not may_stand(state, behind):
            return
        if step(state, behind, direction, PLAYER_EVER) < 0:
            return
        way = arrival(state, cell, direction, BLOCK_EVER)
        if way < 0:
            return
        cost: i64 = 1
        if state.tiles[cell] in (WATER, BOMB):
            cost += _HAZARD_COST
        if is_deadly(state, state.tiles[behind]):
            cost += _HAZARD_COST
        self.graph.add(cell, direction, way >> 2, cost)


class PushCache:
    """The `Pushes` of the most recent terrains."""

    def __init__(self, start: AbstractState) -> None:
        self.at_start = Pushes(start)
        self._by_terrain: dict[bytes, Pushes] = {}

    def pushes_in(self, state: AbstractState) -> Pushes:
        terrain = state.tiles.translate(_AS_A_BLOCK_SEES)
        pushes = self._by_terrain.get(terrain)
        if pushes is None:
            if len(self._by_terrain) >= _MOST_TERRAINS:
                del self._by_terrain[next(iter(self._by_terrain))]
            pushes = self._by_terrain[terrain] = Pushes(state)
        return pushes


def movable_blocks(state: AbstractState) -> list[int]:
    """Leave out those that are frozen: walls and each other hold them on both axes for ever."""
    marks, movable = state.has_block[:], []
    unsure = state.blocks[:]
    cell: i64
    for cell in unsure:
        if marks[cell] == _FROZEN and (
            _is_free(state, marks, cell, 0) or _is_free(state, marks, cell, 1)
        ):
            marks[cell] = _MOVABLE
            movable.append(cell)
            for direction in range(4):
                beside = neighbour(cell, direction)
                if beside >= 0 and marks[beside] == _FROZEN:
                    unsure.append(beside)
    return movable


def _is_free(state: AbstractState, marks: bytearray, cell: i64, axis: i64) -> bool:
    one, other = neighbour(cell, axis), neighbour(cell, axis ^ 2)
    if one < 0 or other < 0 or marks[one] == _FROZEN or marks[other] == _FROZEN:
        return False
    return may_stand(state, one) and may_stand(state, other)
