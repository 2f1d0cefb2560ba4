"""How much is left to do, and which errands would help: a plan drawn back through an outlook."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import BLUE_KEY, CELLS, GREEN_KEY
from tilecade.chips.engine.geometry import NEIGHBOURS
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_ITEM
from tilecade.chips.solver.errands import Errand
from tilecade.chips.solver.layout import Layout
from tilecade.chips.solver.outlook import (
    A_BLOCK,
    A_MONSTER,
    A_TANK,
    A_TOGGLE,
    CHIPS,
    NOTHING,
    Outlook,
)
from tilecade.chips.solver.pushes import Atlas, Pushes, is_frozen
from tilecade.chips.solver.ways import FAR, NO_WAY

if TYPE_CHECKING:
    from mypy_extensions import i64

_WORK: Final = [4, 4, 4, 4, 0, 0, 0, 0, 4, 0, 50, 4, 10, 4, 30, 2, 10]  # by need
_FETCHING: Final = 12  # a chip, key or boot
_LEFT_LYING: Final = 8  # any item, since the plan may be wrong not to want it
_SHORTAGE: Final = 80  # of a chip, key or block
_OUT_OF_REACH: Final = 400
_MOST_PUSHES: Final = 48  # so that filling a sink is progress, however far the next block is
_SINKS_IN_VIEW: Final = 4

# How little an errand has to recommend it.
_HELPFUL: Final = 0
_HARMLESS: Final = 6
_IDLE: Final = 12


class Estimate:
    def __init__(self, layout: Layout, atlas: Atlas) -> None:
        self._layout = layout
        self._at_start = atlas.at_start
        self._outlook = outlook = Outlook(layout, atlas.at_start)
        self._is_planned = [False] * CELLS
        self._is_in_the_way = [False] * CELLS  # of a block
        self._needs = [0] * len(_WORK)
        self._counted = layout.items.copy()  # held, or to be fetched
        self._sinks: list[int] = []
        self._push_ranks: dict[int, int] = {}  # by way out
        self.work: i64 = 0
        if outlook.exit == NO_WAY:
            self.work += _OUT_OF_REACH
        else:
            self._plan(outlook.exit)
        if layout.site.has_socket:
            self._fetch_chips(layout.chips_needed)
        self._fetch_items()
        for cell in layout.site.item_cells:
            if IS_ITEM[layout.tiles[cell]]:
                self.work += _LEFT_LYING
        if self._sinks:
            self._fill_sinks(atlas.pushes_in(layout))

    def rank(self, errand: Errand) -> i64:
        tile: i64 = self._layout.tiles[errand.goal]
        is_wanted = self._is_planned[errand.goal] or self._is_in_the_way[errand.goal]
        if errand.is_push:
            rank = self._push_ranks.get(4 * errand.goal + errand.heading, _IDLE)
            return min(rank, 2) if is_wanted else rank
        if tile in (codes.DIRT, codes.FAKE_BLUE_WALL):
            return _HELPFUL if self._is_in_the_way[errand.goal] else _IDLE
        if is_wanted and self._outlook.needs[errand.goal] != NOTHING:
            return 2  # what is free comes first, as there may be no way back
        if is_wanted or (tile == codes.GREEN_BUTTON and self._needs[A_TOGGLE]):
            return _HELPFUL
        if tile == codes.BLUE_BUTTON and self._needs[A_TANK]:
            return _HELPFUL
        if IS_BUTTON[tile]:
            return 2 if self._needs[A_BLOCK] or self._needs[A_MONSTER] else _HARMLESS
        return 2 if IS_ITEM[tile] or tile == codes.CHIP else _HARMLESS

    def _plan(self, cell: i64) -> None:
        outlook = self._outlook
        while not self._is_planned[cell]:
            self._is_planned[cell] = True
            need: i64 = outlook.needs[cell]
            if need != NOTHING:
                self._needs[need] += 1
                self.work += _WORK[need]
                if need == A_BLOCK:
                    self._sinks.append(cell)
            cell = outlook.before[cell]

    def _fetch_chips(self, count: i64) -> None:
        if count > 0:
            finds = self._outlook.finds[CHIPS][:count]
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
                    finds = self._outlook.finds[item]
                    index = counted[item] - self._layout.items[item]
                    counted[item] += 1
                    is_done = False
                    if index < len(finds):
                        self.work += _FETCHING
                        self._plan(finds[index])
                    else:
                        self.work += _SHORTAGE

    def _fill_sinks(self, pushes: Pushes) -> None:
        layout, outlook = self._layout, self._outlook
        nearby = [cell for cell in self._sinks if self._is_first_sink(cell)][:_SINKS_IN_VIEW]
        best, best_block, best_sink = FAR, NO_WAY, NO_WAY
        is_live = [False] * len(layout.blocks)
        for cell in nearby:
            sink = outlook.sink_for(cell)
            distances = pushes.distances_to(sink)
            for index, block in enumerate(layout.blocks):
                if distances[block] < FAR:
                    is_live[index] = True
                    distance = self._rank_pushes(pushes, block, distances)
                    if distance < best:
                        best, best_block, best_sink = distance, block, sink
        if best < FAR:
            for cell in pushes.path(best_block, best_sink):
                self._is_in_the_way[cell] = True
        self.work += min(best, _MOST_PUSHES)
        for way in self._push_ranks:
            self._push_ranks[way] = min(max(0, self._push_ranks[way] - best), _HARMLESS)
        if not layout.site.block_outlets:
            self.work += _SHORTAGE * max(0, len(self._sinks) - self._live_blocks(is_live))

    def _live_blocks(self, is_live: list[bool]) -> int:
        count = 0
        for index, block in enumerate(self._layout.blocks):
            if is_frozen(self._layout, block):
                continue
            if is_live[index] or any(
                self._at_start.distances_to(self._outlook.sink_for(sink))[block] < FAR
                for sink in self._sinks
            ):
                count += 1
        return count

    def _is_first_sink(self, cell: i64) -> bool:
        outlook = self._outlook
        while not outlook.is_open[cell]:
            cell = outlook.before[cell]
            if outlook.needs[cell] == A_BLOCK:
                return False
        return True

    def _rank_pushes(self, pushes: Pushes, block: int, distances: list[int]) -> int:
        """Return a block's distance, which is greater if he cannot get behind it now."""
        best = distances[block] + 8
        for direction in range(4):
            way = 4 * block + direction
            end = pushes.ends[way]
            if end == NO_WAY or distances[end] >= FAR or self._layout.has_block[end]:
                continue
            distance = max(distances[end] + 1, distances[block])
            self._push_ranks[way] = min(distance, self._push_ranks.get(way, FAR))
            if self._outlook.is_open[NEIGHBOURS[way ^ 2]]:
                best = min(best, distance)
        return best
