"""The heuristic: how much work is left, and which macro moves would help.

It makes a rough plan by following `Reachability` back from the exit and from the chips, then from
the keys and boots that those routes need. Each obstacle and item on the plan adds to the work. A
*target* is a cell that needs a block: water, a bomb, or a trap (by way of its button).
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_KEY, CELLS, GREEN_KEY
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_ITEM
from tilecade.chips.solver.planner.macros import MacroMove
from tilecade.chips.solver.planner.movement import FAR, NO_WAY, neighbour
from tilecade.chips.solver.planner.pushes import PushCache, Pushes
from tilecade.chips.solver.planner.reachability import (
    A_BLOCK,
    A_MONSTER,
    A_TANK,
    A_TOGGLE,
    CHIPS,
    Find,
    Reachability,
    Region,
)
from tilecade.chips.solver.planner.state import AbstractState

if TYPE_CHECKING:
    from mypy_extensions import i64

# What each part of the plan adds to the work.
_WORK: Final = [4, 4, 4, 4, 0, 0, 0, 0, 4, 4, 10, 0, 50, 4, 30, 2, 10]  # an obstacle, by need
_FETCHING: Final = 12  # a chip, key or boot
_LEFT_LYING: Final = 8  # any item not yet taken, since the plan may be wrong to skip it
_SHORTAGE: Final = 80  # of a chip, key or block
_URGENCY: Final = 2  # times that the work for what is urgent counts again
_URGENT_LEFT: Final = 200
_NO_BUTTON: Final = 60  # that he can reach
_OUT_OF_REACH: Final = 400
_MOST_PUSHES: Final = 48  # a cap, so that filling a target is progress however far the next is
_MOST_TARGETS: Final = 4
_MOST_DELIVERIES: Final = 8

_A_FIND: Final = 1
_AN_OBSTACLE: Final = 2

# Ranks of macro moves. The lowest is tried first.
_HELPFUL: Final = 0
_HARMLESS: Final = 6
_USELESS: Final = 12
_CAN_WAIT: Final = 5  # added while something else is urgent


class Estimate:
    def __init__(self, state: AbstractState, push_cache: PushCache, urgent: list[int]) -> None:
        """The first of the `urgent` chips and items that is left goes before all else."""
        self._state = state
        self._at_start = push_cache.at_start
        self._reachability = reachability = Reachability(state, push_cache.at_start)
        self._planned = bytearray(CELLS)  # _A_FIND or _AN_OBSTACLE
        self._is_in_the_way = bytearray(CELLS)  # of a block
        self._needs = [0] * len(_WORK)
        self._counted = state.items[:]  # held, or to be fetched
        self._targets: list[Region] = []
        self._push_ranks: dict[int, int] = {}  # by way out
        self.deliveries: list[tuple[int, int, int]] = []  # the distance, a block and its target
        self.work: i64 = 0
        self.obstacles: i64 = 0  # on the plan
        self._plan_urgent(urgent)
        self.urgency: i64 = _URGENCY * self.work  # on top of the work
        for cell in urgent:
            if state.tiles[cell] == codes.CHIP or IS_ITEM[state.tiles[cell]]:
                self.urgency += _URGENT_LEFT
        self._urgent_targets = len(self._targets)
        self._is_urgent = self._planned[:] if self.work else None
        if reachability.exits:
            self._plan(reachability.exits[0])
        else:
            self.work += _OUT_OF_REACH
        if state.level.has_socket:
            self._fetch_chips(state.chips_needed)
        self._press(A_TOGGLE, codes.GREEN_BUTTON)
        self._press(A_TANK, codes.BLUE_BUTTON)
        self._fetch_items()
        self.work += _LEFT_LYING * state.items_lying
        if self._targets:
            self._fill_targets(push_cache.pushes_in(state))

    def rank(self, macro: MacroMove) -> i64:
        can_wait = self._is_urgent is not None and not (
            self._is_urgent[macro.goal] or self._is_in_the_way[macro.goal]
        )
        return self._rank(macro) + (_CAN_WAIT if can_wait else 0)

    def _plan_urgent(self, urgent: list[int]) -> None:
        for cell in urgent:
            if self._state.tiles[cell] == codes.CHIP or IS_ITEM[self._state.tiles[cell]]:
                for finds in self._reachability.finds:
                    for find in finds:
                        if find.cell == cell:
                            self._plan(find)
                self._fetch_items()
                self.work += 1
                return

    def _rank(self, macro: MacroMove) -> i64:
        tile: i64 = self._state.tiles[macro.goal]
        is_wanted = self._planned[macro.goal] > 0 or self._is_in_the_way[macro.goal] > 0
        if macro.is_push:
            rank = self._push_ranks.get(4 * macro.goal + macro.heading, _USELESS)
            return min(rank, 2) if is_wanted else rank
        if tile in (codes.DIRT, codes.FAKE_BLUE_WALL):
            return _HELPFUL if self._is_in_the_way[macro.goal] else _USELESS
        if self._planned[macro.goal] == _AN_OBSTACLE:
            return 2  # what is free comes first, as there may be no way back
        if is_wanted or (tile == codes.GREEN_BUTTON and self._needs[A_TOGGLE]):
            return _HELPFUL
        if tile == codes.BLUE_BUTTON and self._needs[A_TANK]:
            return _HELPFUL
        if IS_BUTTON[tile]:
            return 2 if self._needs[A_BLOCK] or self._needs[A_MONSTER] else _HARMLESS
        return 2 if IS_ITEM[tile] or tile == codes.CHIP else _HARMLESS

    def _plan(self, find: Find) -> None:
        self._planned[find.cell] = max(_A_FIND, self._planned[find.cell])
        region = find.region
        while region.before is not None and not region.is_planned:
            region.is_planned = True
            self._planned[region.gate] = _AN_OBSTACLE
            self._needs[region.need] += 1
            self.obstacles += 1
            self.work += _WORK[region.need]
            if region.need == A_BLOCK:
                self._targets.append(region)
            region = region.before

    def _fetch_chips(self, count: i64) -> None:
        if count > 0:
            finds = self._reachability.finds[CHIPS][:count]
            self.work += _FETCHING * count + _SHORTAGE * (count - len(finds))
            for find in finds:
                self._plan(find)

    def _press(self, need: i64, button: i64) -> None:
        if self._needs[need] and self._reachability.finds[need]:
            self._plan(self._reachability.finds[need][0])
        elif self._needs[need]:
            self.work += _NO_BUTTON
            cell = self._reachability.block_for(button)
            if cell >= 0:
                self._targets.append(Region(None, cell, A_BLOCK))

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
        first = self._targets[: self._urgent_targets] or self._targets
        nearby = [each for each in first if _is_first_target(each)][:_MOST_TARGETS]
        for region in nearby:
            target = reachability.target_for(region.gate)
            distances = pushes.distances_to([target])
            for block in reachability.movable:
                if distances[block] < FAR:
                    distance = self._rank_pushes(pushes, block, distances)
                    self.deliveries.append((distance, block, int(target)))
        best = FAR
        if self.deliveries:
            self.deliveries = sorted(self.deliveries)[:_MOST_DELIVERIES]
            best, best_block, best_target = self.deliveries[0]
            for cell in pushes.path(best_block, best_target):
                self._is_in_the_way[cell] = 1
        self.work += min(best, _MOST_PUSHES)
        for way in self._push_ranks:
            self._push_ranks[way] = min(max(0, self._push_ranks[way] - best), _HARMLESS)
        if not state.level.block_outlets:
            targets = [int(reachability.target_for(each.gate)) for each in self._targets]
            distances = self._at_start.distances_to(targets)
            live = sum(distances[block] < FAR for block in reachability.movable)
            self.work += _SHORTAGE * max(0, len(set(targets)) - live)

    def _rank_pushes(self, pushes: Pushes, block: int, distances: list[int]) -> int:
        """Return a block's distance, which is greater if he cannot get behind it now."""
        best = distances[block] + 8
        for direction in range(4):
            way = 4 * block + direction
            end = pushes.graph.end_of(block, direction)
            if end == NO_WAY or distances[end] >= FAR or self._state.has_block[end]:
                continue
            distance = max(distances[end] + 1, distances[block])
            self._push_ranks[way] = min(distance, self._push_ranks.get(way, FAR))
            if self._reachability.is_open[neighbour(block, direction ^ 2)]:
                best = min(best, distance)
        return best


def _is_first_target(target: Region) -> bool:
    """Say whether no other target lies between the player and this one."""
    region = target.before
    while region is not None:
        if region.need == A_BLOCK:
            return False
        region = region.before
    return True
