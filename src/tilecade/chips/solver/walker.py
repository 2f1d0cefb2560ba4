"""Running an errand on a real engine, among monsters."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import CELLS, RECESSED_WALL, THIEF
from tilecade.chips.engine.ms.tables import IS_DOOR
from tilecade.chips.solver.errands import Errand, safe_arrival
from tilecade.chips.solver.layout import Layout
from tilecade.chips.solver.signatures import EVERYWHERE, Dice, mix, traffic
from tilecade.chips.solver.strides import WAIT, Run
from tilecade.chips.solver.ways import FAR, NO_WAY, Web

if TYPE_CHECKING:
    from mypy_extensions import i64

LOOK_AHEAD: Final = 3  # strides for which he must be able to live after an errand
_MOST_BUMPS: Final = 14  # enough to outlast a splash under Lynx


def walk_straight(start: Run, errand: Errand) -> Run | None:
    """Take the shortest way, and hope that nothing interferes."""
    run = start.copy()
    bumps = 0
    for step in errand.walk.steps():
        origin = run.engine.player_cell()
        while bumps < _MOST_BUMPS:
            if not run.stride(step.direction):
                return run if run.is_won() else None
            if run.engine.player_cell() != origin:
                break
            bumps += 1
        if run.engine.player_cell() != step.end:
            return None
    return run


def survives(start: Run, strides: i64) -> bool:
    if strides == 0:
        return True
    for direction in range(WAIT, -1, -1):
        run = start.copy()
        if survives(run, strides - 1) if run.stride(direction) else run.is_won():
            return True
    return False


class Dodger:
    """A search step by step. It tries cells near the goal first, but tires of each in turn."""

    def __init__(self, layout: Layout, errand: Errand, dice: Dice) -> None:
        self._errand = errand
        self._dice = dice
        self._has_monsters = layout.site.has_monsters
        self._ends = [NO_WAY] * (4 * CELLS)  # by way out
        self._distances = self._chart(layout).distances_to(errand.goal)
        self._visits = [0] * CELLS
        self._options: dict[int, list[tuple[Run, int]]] = {}  # by the cell that they lead to
        self._queue: list[int] = []  # CELLS * priority + cell
        self._seen: dict[int, int] = {}
        self._patience: i64 = 1 + dice.below(4)
        self.strides: i64 = 0

    def search(self, start: Run, most_strides: i64) -> Run | None:
        self._offer(start)
        while self._queue and self.strides < most_strides:
            parent, direction = self._take()
            run = parent.copy()
            self.strides += 1
            if not run.stride(direction):
                if run.is_won():
                    return run
            elif run.engine.player_cell() != self._errand.goal:
                self._offer(run)
            elif not self._has_monsters or survives(run, LOOK_AHEAD):
                return run
        return None

    def _chart(self, layout: Layout) -> Web:
        web, errand = Web(), self._errand
        is_seen = [False] * CELLS
        is_seen[layout.player] = True
        cells: list[int] = [layout.player]
        for cell in cells:
            for direction in range(4):
                way = safe_arrival(layout, cell, direction)
                end = way >> 2
                if way < 0:
                    continue
                if layout.has_block[end] and (end != errand.goal or way & 3 != errand.heading):
                    continue
                if end != errand.goal and _is_costly(layout.tiles[end]):
                    continue
                self._ends[4 * cell + direction] = end
                web.add(cell, end, 1)
                if not is_seen[end] and end != errand.goal:
                    is_seen[end] = True
                    cells.append(end)
        return web

    def _offer(self, run: Run) -> None:
        engine = run.engine
        signature = mix(traffic(engine, EVERYWHERE), engine.tick & 7)
        repeats = self._seen[signature] = self._seen.get(signature, 0) + 1
        if repeats > 2:
            return
        cell = engine.player_cell()
        for direction in range(WAIT + 1):
            end = cell if direction == WAIT else self._ends[4 * cell + direction]
            if end != NO_WAY and self._distances[end] < FAR:
                options = self._options.setdefault(end, [])
                if not options:
                    self._enqueue(end)
                options.append((run, direction))

    def _take(self) -> tuple[Run, int]:
        """Mostly take a cell's newest option, so that time goes on."""
        cell = heappop(self._queue) % CELLS
        options = self._options[cell]
        self._visits[cell] += 1
        option = options.pop(self._dice.below(len(options)) if self._dice.below(3) == 0 else -1)
        if options:
            self._enqueue(cell)
        return option

    def _enqueue(self, cell: int) -> None:
        priority = self._patience * self._distances[cell] + self._visits[cell]
        heappush(self._queue, CELLS * priority + cell)


def _is_costly(tile: i64) -> bool:
    return tile in (RECESSED_WALL, THIEF) or IS_DOOR[tile] != 0
