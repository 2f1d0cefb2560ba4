"""The heuristic: how much work is left, and which macro moves would help.

It makes a rough plan by following `Reachability` back from the exit and from the chips, then from
the keys and boots that those routes need. Each obstacle and item on the plan adds to the work. A
*target* is a cell that needs a block: water, a bomb, or a trap (by way of its button).
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_KEY, CELLS, GREEN_KEY
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_ITEM
from tilecade.chips.solver.planner.macros import MacroMove
from tilecade.chips.solver.planner.movement import FAR, NO_WAY
from tilecade.chips.solver.planner.pushes import PushCache, Pushes, is_frozen
from tilecade.chips.solver.planner.reachability import (
    A_BLOCK,
    A_MONSTER,
    A_TANK,
    A_TOGGLE,
    CHIPS,
    NOTHING,
    Reachability,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

# What each part of the plan adds to the work.
_WORK: Final = [4, 4, 4, 4, 0, 0, 0, 0, 4, 0, 50, 4, 10, 4, 30, 2, 10]  # an obstacle, by need
_FETCHING: Final = 12  # a chip, key or boot
_LEFT_LYING: Final = 8  # any item not yet taken, since the plan may be wrong to skip it
_SHORTAGE: Final = 80  # of a chip, key or block
_OUT_OF_REACH: Final = 400
_MOST_PUSHES: Final = 48  # a cap, so that filling a target is progress however far the next is
_MOST_TARGETS: Final = 4

# Ranks of macro moves. The lowest is tried first.
_HELPFUL: Final = 0
_HARMLESS: Final = 6
_USELESS: Final = 12


class Estimate:
    def __init__(self, state: AbstractState, push_cache: PushCache) -> None:
        self._state = state
        self._at_start = push_cache.at_start
        self._reachability = reachability = Reachability(state, push_cache.at_start)
        self._is_planned = [False] * CELLS
        self._is_in_the_way = [False] * CELLS  # of a block
        self._needs = [0] * len(_WORK)
        self._counted = state.items.copy()  # held, or to be fetched
        self._targets: list[int] = []
        self._push_ranks: dict[int, int] = {}  # by way out
        self.work: i64 = 0
        if reachability.exit == NO_WAY:
            self.work += _OUT_OF_REACH
        else:
            self._plan(reachability.exit)
        if state.level.has_socket:
            self._fetch_chips(state.chips_needed)
        self._fetch_items()
        for cell in state.level.item_cells:
            if IS_ITEM[state.tiles[cell]]:
                self.work += _LEFT_LYING
        if self._targets:
            self._fill_targets(push_cache.pushes_in(state))

    def rank(self, macro: MacroMove) -> i64:
        tile: i64 = self._state.tiles[macro.goal]
        is_wanted = self._is_planned[macro.goal] or self._is_in_the_way[macro.goal]
        if macro.is_push:
            rank = self._push_ranks.get(4 * macro.goal + macro.heading, _USELESS)
            return min(rank, 2) if is_wanted else rank
        if tile in (codes.DIRT, codes.FAKE_BLUE_WALL):
            return _HELPFUL if self._is_in_the_way[macro.goal] else _USELESS
        if is_wanted and self._reachability.needs[macro.goal] != NOTHING:
            return 2  # what is free comes first, as there may be no way back
        if is_wanted or (tile == codes.GREEN_BUTTON and self._needs[A_TOGGLE]):
            return _HELPFUL
        if tile == codes.BLUE_BUTTON and self._needs[A_TANK]:
            return _HELPFUL
        if IS_BUTTON[tile]:
            return 2 if self._needs[A_BLOCK] or self._needs[A_MONSTER] else _HARMLESS
        return 2 if IS_ITEM[tile] or tile == codes.CHIP else _HARMLESS

    def _plan(self, cell: i64) -> None:
        reachability = self._reachability
        while not self._is_planned[cell]:
            self._is_planned[cell] = True
            need: i64 = reachability.needs[cell]
            if need != NOTHING:
                self._needs[need] += 1
                self.work += _WORK[need]
                if need == A_BLOCK:
                    self._targets.append(cell)
            cell = reachability.before[cell]

    def _fetch_chips(self, count: i64) -> None:
        if count > 0:
            finds = self._reachability.finds[CHIPS][:count]
            self.work += _FETCHING * count + _SHORTAGE * (count - len(finds))
            for cell in finds:
                self._plan(cell)

    def _fetch_items(self) -> None:
        """The way to one key may need another, so go on until nothing is added."""
        counted = self._counted
        is_done = False
        while not is_done:
            is_done = True
            for item in range(CHIPS):
                lasts = item == GREEN_KEY - BLUE_KEY or item >= codes.FLIPPERS - BLUE_KEY
                wanted = min(1, self._needs[item]) if lasts else self._needs[item]
                if wanted > counted[item]:
                    finds = self._reachability.finds[item]
                    index = counted[item] - self._state.items[item]
                    counted[item] += 1
                    is_done = False
                    if index < len(finds):
                        self.work += _FETCHING
                        self._plan(finds[index])
                    else:
                        self.work += _SHORTAGE

    def _fill_targets(self, pushes: Pushes) -> None:
        state, reachability = self._state, self._reachability
        nearby = [cell for cell in self._targets if self._is_first_target(cell)][:_MOST_TARGETS]
        best, best_block, best_target = FAR, NO_WAY, NO_WAY
        is_live = [False] * len(state.blocks)
        for cell in nearby:
            target = reachability.target_for(cell)
            distances = pushes.distances_to(target)
            for index, block in enumerate(state.blocks):
                if distances[block] < FAR:
                    is_live[index] = True
                    distance = self._rank_pushes(pushes, block, distances)
                    if distance < best:
                        best, best_block, best_target = distance, block, target
        if best < FAR:
            for cell in pushes.path(best_block, best_target):
                self._is_in_the_way[cell] = True
        self.work += min(best, _MOST_PUSHES)
        for way in self._push_ranks:
            self._push_ranks[way] = min(max(0, self._push_ranks[way] - best), _HARMLESS)
        if not state.level.block_outlets:
            self.work += _SHORTAGE * max(0, len(self._targets) - self._live_blocks(is_live))

    def _live_blocks(self, is_live: list[bool]) -> int:
        count = 0
        for index, block in enumerate(self._state.blocks):
            if is_frozen(self._state, block):
                continue
            if is_live[index] or any(
                self._at_start.distances_to(self._reachability.target_for(target))[block] < FAR
                for target in self._targets
            ):
                count += 1
        return count

    def _is_first_target(self, cell: i64) -> bool:
        """Say whether no other target lies between the player and this one."""
        reachability = self._reachability
        while not reachability.is_open[cell]:
            cell = reachability.before[cell]
            if reachability.needs[cell] == A_BLOCK:
                return False
        return True

    def _rank_pushes(self, pushes: Pushes, block: int, distances: list[int]) -> int:
        """Return a block's distance, which is greater if he cannot get behind it now."""
        best = distances[block] + 8
        for direction in range(4):
            way = 4 * block + direction
            end = pushes.ends[way]
            if end == NO_WAY or distances[end] >= FAR or self._state.has_block[end]:
                continue
            distance = max(distances[end] + 1, distances[block])
            self._push_ranks[way] = min(distance, self._push_ranks.get(way, FAR))
            if self._reachability.is_open[NEIGHBOURS[way ^ 2]]:
                best = min(best, distance)
        return best
