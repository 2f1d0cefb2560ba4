"""What stands between the player and each cell, in a relaxed game.

Here keys are never used up, and a block can be wherever it could be pushed. The search flood-fills
all that the player can reach for free, crosses the cheapest obstacle, and fills again. A door is
crossed only once its key is found, and the socket once there are enough chips.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_DOOR, BLUE_KEY, CELLS, FLOOR, SUCTION_BOOTS
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.solver.planner.movement import (
    BLOCK_EVER,
    FAR,
    IS_ARROW,
    IS_ICE,
    NO_WAY,
    PLAYER_EVER,
    PLAYER_NOW,
    arrival,
    is_held_open,
    may_push,
    step,
)
from tilecade.chips.solver.planner.pushes import Pushes
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

# What it takes to enter a cell. Below 8 it is an item, by tile - BLUE_KEY.
CHIPS: Final = 8
NOTHING: Final = 9
A_BLOCK: Final = 10  # in the water, on the bomb or on the trap's button
A_PUSH: Final = 11
A_HARD_PUSH: Final = 12  # of a block that has something behind it
A_TOGGLE: Final = 13
A_MONSTER: Final = 14  # to set off the bomb or to press the trap's button
A_SACRIFICE: Final = 15  # of boots to a thief, or of the way back to a recessed wall
A_TANK: Final = 16  # to move out of the way

# The cost of crossing an obstacle, by need.
_COSTS: Final = [4, 4, 2, 4, 1, 1, 1, 1, 1, 0, 10, 2, 8, 3, 14, 3, 12]


class Reachability:
    def __init__(self, state: AbstractState, pushes: Pushes) -> None:
        self._state = state
        self._pushes = pushes
        self.before = [NO_WAY] * CELLS  # the cell from which each is reached
        self.needs = [NOTHING] * CELLS
        self.is_open = [False] * CELLS  # he can get there now
        self.finds: list[list[int]] = [[] for _ in range(CHIPS + 1)]  # cells, by item or CHIPS
        self.exit: i64 = NO_WAY
        self._is_parked = [False] * CELLS
        for cell in state.parked:
            self._is_parked[cell] = True
        self._cost: i64 = 0
        self._crossings: list[tuple[int, int, int]] = []  # (origin, end, need)
        self._queue: list[int] = []  # (cost << 16) + the index of a crossing
        self._waiting: list[list[int]] = [[] for _ in range(CHIPS + 1)]
        self._flood(state.player, state.player, NOTHING)
        self._cross_all()
        if self.exit == NO_WAY:
            self._release(CHIPS)
            self._cross_all()

    def target_for(self, cell: i64) -> i64:
        """Return where a block must go to make a cell safe."""
        if self._state.tiles[cell] != codes.TRAP:
            return cell
        buttons = self._state.level.buttons_of_trap[cell]
        return next((button for button in buttons if self._can_fill(button)), buttons[0])

    def _cross_all(self) -> None:
        while self._queue:
            entry: i64 = heappop(self._queue)
            origin, end, need = self._crossings[entry & 0xFFFF]
            if self.before[end] == NO_WAY:
                self._cost = entry >> 16
                self._flood(origin, end, need)

    def _flood(self, origin: i64, first: i64, need: i64) -> None:
        state, before = self._state, self.before
        before[first], self.needs[first] = origin, need
        cells: list[int] = [first]
        for cell in cells:
            self.is_open[cell] = need == NOTHING
            if state.tiles[cell] != FLOOR and not self._visit(cell):
                continue
            for direction in range(4):
                way = arrival(state, cell, direction, PLAYER_EVER)
                beyond = step(state, cell, direction, PLAYER_EVER) if way < 0 else NO_WAY
                if way >= 0:
                    self._approach(cell, way, cells)
                    beyond = NEIGHBOURS[4 * cell + direction]
                if beyond >= 0 and beyond != way >> 2:
                    self._approach_slide(cell, beyond, direction, cells)

    def _visit(self, cell: i64) -> bool:
        """Take what is there, and return whether he may go on."""
        tile: i64 = self._state.tiles[cell]
        if tile == codes.EXIT:
            if self.exit == NO_WAY:
                self.exit = cell
            return False
        if tile == codes.CHIP or BLUE_KEY <= tile <= SUCTION_BOOTS:
            need = CHIPS if tile == codes.CHIP else tile - BLUE_KEY
            self.finds[need].append(cell)
            if self._is_met(need):
                self._release(need)
        return True

    def _approach_slide(self, cell: i64, first: i64, direction: i64, cells: list[int]) -> None:
        """Add a slide's other outcomes: bouncing off what is shut now, or walking it in boots."""
        way = arrival(self._state, cell, direction, PLAYER_NOW)
        if way >= 0:
            self._approach(cell, way, cells)
        if self.before[first] == NO_WAY:
            if IS_ICE[self._state.tiles[first]]:
                self._offer(cell, first, codes.SKATES - BLUE_KEY)
            elif IS_ARROW[self._state.tiles[first]]:
                self._offer(cell, first, SUCTION_BOOTS - BLUE_KEY)

    def _approach(self, cell: i64, way: i64, cells: list[int]) -> None:
        state, end = self._state, way >> 2
        if self.before[end] != NO_WAY:
            return
        tile: i64 = state.tiles[end]
        need = NOTHING if tile == FLOOR else self._need_at(end, tile)
        if state.has_block[end]:
            if step(state, end, way & 3, BLOCK_EVER) < 0:
                return
            if need == NOTHING:
                need = A_PUSH if may_push(state, end, way & 3) else A_HARD_PUSH
        if need == NOTHING and self._is_parked[end]:
            need = A_TANK
        if need == NOTHING:
            self.before[end] = cell
            cells.append(end)
        elif need != NO_WAY:
            self._offer(cell, end, need)
            if tile == codes.WATER and self._can_fill(end):
                self._offer(cell, end, A_BLOCK)

    def _need_at(self, cell: i64, tile: i64) -> i64:
        state = self._state
        if BLUE_DOOR <= tile <= codes.YELLOW_DOOR:
            return tile - BLUE_DOOR
        if tile in (codes.WATER, codes.FIRE):
            boots = codes.FLIPPERS if tile == codes.WATER else codes.FIRE_BOOTS
            return NOTHING if state.has(boots) else boots - BLUE_KEY
        if tile == codes.SOCKET:
            return CHIPS
        if tile == codes.TOGGLE_CLOSED:
            return A_TOGGLE if state.level.has_green_button else NO_WAY
        if tile in (codes.THIEF, codes.RECESSED_WALL):
            return A_SACRIFICE
        if tile == codes.BOMB or (tile == codes.TRAP and not is_held_open(state, cell)):
            if tile == codes.TRAP and cell not in state.level.buttons_of_trap:
                return NO_WAY
            if self._can_fill(self.target_for(cell)):
                return A_BLOCK
            return A_MONSTER if state.level.has_monsters or tile == codes.TRAP else NO_WAY
        return NOTHING

    def _can_fill(self, cell: i64) -> bool:
        blocks, outlets = self._state.blocks, self._state.level.block_outlets
        if not blocks and not outlets:
            return False
        distances = self._pushes.distances_to(cell)
        return any(distances[block] < FAR for block in blocks) or any(
            distances[outlet] < FAR for outlet in outlets
        )

    def _is_met(self, need: i64) -> bool:
        if need == CHIPS:
            return len(self.finds[CHIPS]) >= self._state.chips_needed
        return need > CHIPS or self._state.items[need] > 0 or len(self.finds[need]) > 0

    def _offer(self, origin: i64, end: i64, need: i64) -> None:
        index = len(self._crossings)
        self._crossings.append((origin, end, need))
        if self._is_met(need):
            heappush(self._queue, ((self._cost + _COSTS[need]) << 16) + index)
        else:
            self._waiting[need].append(index)

    def _release(self, need: i64) -> None:
        for index in self._waiting[need]:
            heappush(self._queue, ((self._cost + _COSTS[need]) << 16) + index)
        self._waiting[need].clear()
