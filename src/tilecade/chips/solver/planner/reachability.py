"""What stands between the player and each cell, in a relaxed game.

Here keys are never used up, and a block can be wherever it could be pushed. The search flood-fills
all that the player can reach for free, crosses the cheapest obstacle, and fills again. A door is
crossed only once its key is found, and the socket once there are enough chips.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_DOOR, BLUE_KEY, CELLS, FLIPPERS, SUCTION_BOOTS
from tilecade.chips.solver.planner.movement import (
    BLOCK_EVER,
    FAR,
    IS_ARROW,
    IS_ICE,
    IS_LEFT_FREELY,
    IS_SLIDE,
    NO_WAY,
    OTHER,
    PLAIN,
    PLAYER_EVER,
    PLAYER_NOW,
    SHUT,
    arrival,
    ground_of,
    is_held_open,
    may_push,
    neighbour,
    step,
)
from tilecade.chips.solver.planner.pushes import Pushes, movable_blocks
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

# What it takes to enter a cell. Below 8 it is an item, by tile - BLUE_KEY.
CHIPS: Final = 8
A_TOGGLE: Final = 9  # by a green button
A_TANK: Final = 10  # to move out of the way, by a blue button
NOTHING: Final = 11  # all before this are met by a find
A_BLOCK: Final = 12  # in the water, on the bomb or on the trap's button
A_PUSH: Final = 13
A_MONSTER: Final = 14  # to set off the bomb or to press the trap's button
A_SACRIFICE: Final = 15  # of boots to a thief, or of the way back to a recessed wall
A_HARD_PUSH: Final = 16  # of a block that has something behind it

# The cost of crossing an obstacle, by need.
_COSTS: Final = bytes([4, 4, 2, 4, 1, 1, 1, 1, 1, 3, 8, 0, 10, 2, 14, 3, 8])
_NEEDS_MET: Final = {codes.CHIP: CHIPS, codes.GREEN_BUTTON: A_TOGGLE, codes.BLUE_BUTTON: A_TANK}
_MEETS: Final = bytes(
    tile - BLUE_KEY if BLUE_KEY <= tile <= SUCTION_BOOTS else _NEEDS_MET.get(tile, NOTHING)
    for tile in range(256)
)


class Region:
    """All that is free once one more obstacle is crossed."""

    def __init__(self, before: Region | None, gate: i64, need: i64) -> None:
        self.before = before
        self.gate = gate  # the obstacle's cell
        self.need = need
        self.is_planned = False


class Find:
    def __init__(self, cell: i64, region: Region) -> None:
        self.cell = cell
        self.region = region


class Reachability:
    def __init__(self, state: AbstractState, pushes: Pushes) -> None:
        self._state = state
        self.movable = movable_blocks(state)
        self._fillable = pushes.in_reach_of(self.movable + state.level.block_outlets)
        self._ground = ground_of(state)
        self._is_seen = bytearray(CELLS)
        self._is_parked = bytearray(CELLS)
        for cell in state.parked:
            self._is_parked[cell], self._ground[cell] = 1, OTHER
        self._is_movable = bytearray(CELLS)
        for cell in self.movable:
            self._is_movable[cell] = 1
        self.finds: list[list[Find]] = [[] for _ in range(NOTHING)]  # by the need that they meet
        self.exits: list[Find] = []
        self._cost: i64 = 0
        self._enough: i64 = FAR  # the cost beyond which there is nothing left to find
        self._crossings: list[Region] = []
        self._queue: list[int] = []  # (cost << 16) + the index of a crossing
        self._waiting: list[list[int]] = [[] for _ in range(NOTHING)]
        self._is_given_up = bytearray(NOTHING)
        self._offered = bytearray(CELLS)  # the latest need with which each was offered, plus one
        self._region = Region(None, state.player, NOTHING)
        self._flood()
        self.is_open = self._is_seen[:]  # he can get there now
        self._cross_all()
        # What he cannot press, something else may. So those needs are given up first.
        for need in (A_TOGGLE, A_TANK, CHIPS):
            if self.exits and not self._waiting[CHIPS]:
                break
            self._is_given_up[need] = 1
            self._release(need)
            self._cross_all()

    def block_for(self, tile: i64) -> i64:
        """Return a cell with such a button that a block could be pushed to, if there is one."""
        cell: i64 = self._state.tiles.find(tile)
        while cell >= 0 and (not self._fillable[cell] or self._state.has_block[cell]):
            cell = self._state.tiles.find(tile, cell + 1)
        return cell

    def target_for(self, cell: i64) -> i64:
        """Return where a block must go to make a cell safe."""
        if self._state.tiles[cell] != codes.TRAP:
            return cell
        buttons = self._state.level.buttons_of_trap[cell]
        return next((button for button in buttons if self._fillable[button]), buttons[0])

    def _cross_all(self) -> None:
        while self._queue:
            entry: i64 = heappop(self._queue)
            self._region = self._crossings[entry & 0xFFFF]
            if entry >> 16 > self._enough:
                return
            if not self._is_seen[self._region.gate]:
                self._cost = entry >> 16
                self._flood()
                if self._enough == FAR and self._has_found_all():
                    self._enough = self._cost

    def _has_found_all(self) -> bool:
        if not self.exits or len(self.finds[CHIPS]) < self._state.chips_needed:
            return False
        return sum(len(self.finds[item]) for item in range(CHIPS)) >= self._state.items_lying

    def _flood(self) -> None:
        tiles, ground, is_seen = self._state.tiles, self._ground, self._is_seen
        cells: list[int] = []
        self._enter(self._region.gate, cells)
        cell: i64
        for cell in cells:
            tile: i64 = tiles[cell]
            if tile and not self._visit(cell, tile):
                continue
            is_free = IS_LEFT_FREELY[tile] != 0
            direction: i64
            for direction in range(4):
                beyond = neighbour(cell, direction)
                kind: i64 = SHUT if beyond < 0 else ground[beyond]
                if kind == PLAIN and is_free:
                    ground[beyond], is_seen[beyond] = SHUT, 1
                    cells.append(beyond)
                elif kind != SHUT:
                    self._try_step(cell, direction, beyond, cells)

    def _enter(self, cell: i64, cells: list[int]) -> None:
        self._is_seen[cell] = 1
        if not IS_SLIDE[self._state.tiles[cell]]:  # which leads elsewhere from another side
            self._ground[cell] = SHUT
        cells.append(cell)

    def _try_step(self, cell: i64, direction: i64, beyond: i64, cells: list[int]) -> None:
        state = self._state
        way = arrival(state, cell, direction, PLAYER_EVER)
        if way >= 0:
            self._approach(way, cells)
        tile: i64 = state.tiles[beyond]
        if (
            not IS_SLIDE[tile]
            or way >> 2 == beyond
            or step(state, cell, direction, PLAYER_EVER) < 0
        ):
            return
        # A slide's other outcomes: bouncing off what is shut now, or walking it in boots.
        way = arrival(state, cell, direction, PLAYER_NOW)
        if way >= 0:
            self._approach(way, cells)
        if not self._is_seen[beyond]:
            if IS_ICE[tile]:
                self._offer(beyond, codes.SKATES - BLUE_KEY)
            elif IS_ARROW[tile]:
                self._offer(beyond, SUCTION_BOOTS - BLUE_KEY)

    def _visit(self, cell: i64, tile: i64) -> bool:
        """Take what is there, and return whether he may go on."""
        if tile == codes.EXIT:
            self.exits.append(Find(cell, self._region))
            return False
        need: i64 = _MEETS[tile]
        if need != NOTHING:
            self.finds[need].append(Find(cell, self._region))
            if self._waiting[need] and self._is_met(need):
                self._release(need)
        return True

    def _approach(self, way: i64, cells: list[int]) -> None:
        state, end = self._state, way >> 2
        if self._is_seen[end]:
            return
        tile: i64 = state.tiles[end]
        need = self._need_at(end, tile) if tile else NOTHING
        if state.has_block[end]:
            if not self._is_movable[end] or step(state, end, way & 3, BLOCK_EVER) < 0:
                return
            if need == NOTHING:
                need = A_PUSH if may_push(state, end, way & 3) else A_HARD_PUSH
        if need == NOTHING and self._is_parked[end]:
            need = A_TANK
        if need == NOTHING:
            self._enter(end, cells)
        elif need != NO_WAY:
            is_new = self._offer(end, need)
            if is_new and tile == codes.WATER and self._fillable[end]:
                self._queue_up(Region(self._region, end, A_BLOCK))

    def _need_at(self, cell: i64, tile: i64) -> i64:
        state = self._state
        if BLUE_DOOR <= tile <= codes.YELLOW_DOOR:
            return tile - BLUE_DOOR
        if tile in (codes.WATER, codes.FIRE):
            boots = FLIPPERS if tile == codes.WATER else codes.FIRE_BOOTS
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
            if self._fillable[self.target_for(cell)]:
                return A_BLOCK
            return A_MONSTER if state.level.has_monsters or tile == codes.TRAP else NO_WAY
        return NOTHING

    def _is_met(self, need: i64) -> bool:
        if need >= NOTHING or self._is_given_up[need]:
            return True
        if need == CHIPS:
            return len(self.finds[CHIPS]) >= self._state.chips_needed
        return len(self.finds[need]) > 0 or (need < CHIPS and self._state.items[need] > 0)

    def _offer(self, end: i64, need: i64) -> bool:
        """Return whether it is new. An earlier offer of the same kind is never dearer."""
        if self._offered[end] == need + 1:
            return False
        self._offered[end] = need + 1
        self._queue_up(Region(self._region, end, need))
        return True

    def _queue_up(self, region: Region) -> None:
        index = len(self._crossings)
        self._crossings.append(region)
        if self._is_met(region.need):
            heappush(self._queue, ((self._cost + _COSTS[region.need]) << 16) + index)
        else:
            self._waiting[region.need].append(index)

    def _release(self, need: i64) -> None:
        for index in self._waiting[need]:
            heappush(self._queue, ((self._cost + _COSTS[need]) << 16) + index)
        self._waiting[need].clear()
