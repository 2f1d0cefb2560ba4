"""Playing a macro move on a real engine, among monsters."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine.codes import CELLS, RECESSED_WALL, THIEF
from tilecade.chips.engine.ms.tables import IS_DOOR
from tilecade.chips.solver.actions import WAIT, Run
from tilecade.chips.solver.planner.graph import Graph
from tilecade.chips.solver.planner.macros import MacroMove, safe_arrival
from tilecade.chips.solver.planner.movement import (
    FAR,
    IS_LEFT_FREELY,
    NO_WAY,
    PLAIN,
    SHUT,
    ground_of,
    neighbour,
)
from tilecade.chips.solver.planner.state import AbstractState
from tilecade.chips.solver.signatures import EVERYWHERE, Rng, mix, movers_signature

if TYPE_CHECKING:
    from mypy_extensions import i64

LOOK_AHEAD: Final = 3  # actions that the player must be able to survive after a macro move
_MOST_BUMPS: Final = 14  # enough to outlast a splash under Lynx


def walk_straight(start: Run, macro: MacroMove) -> Run | None:
    """Take the shortest way. Return None if the player dies or is put off course."""
    run = start.copy()
    bumps = 0
    for step in macro.walk.steps():
        origin = run.engine.player_cell()
        while bumps < _MOST_BUMPS:
            if not run.act(step.direction):
                return run if run.is_won() else None
            if run.engine.player_cell() != origin:
                break
            bumps += 1
        if run.engine.player_cell() != step.end:
            return None
    return run


def survives(start: Run, actions: i64) -> bool:
    if actions == 0:
        return True
    if movers_signature(start.engine, actions + 1) == start.engine.player_cell():
        return True  # nothing is near
    for direction in range(WAIT, -1, -1):
        run = start.copy()
        if survives(run, actions - 1) if run.act(direction) else run.is_won():
            return True
    return False


class StepSearch:
    """Finds a way past monsters to a macro move's goal, one action at a time.

    Cells near the goal are tried first, but each visit to a cell makes it less attractive.
    """

    def __init__(self, state: AbstractState, macro: MacroMove, rng: Rng) -> None:
        self._macro = macro
        self._rng = rng
        self._has_monsters = state.level.has_monsters
        self._graph = self._graph_of(state)
        self._distances = self._graph.distances_to([macro.goal])
        self._visits: dict[int, int] = {}
        self._options: dict[int, list[tuple[Run, int]]] = {}  # by the cell that they lead to
        self._queue: list[int] = []  # CELLS * priority + cell
        self._seen: dict[int, int] = {}
        self._distance_weight: i64 = 1 + rng.below(4)
        self.actions: i64 = 0
        self.was_cut_short = False
        self._nearest: i64 = FAR
        self._nearest_at: i64 = 0  # the count of actions then

    def search(self, start: Run, patience: i64) -> Run | None:
        """Give up after so many actions that bring him no nearer."""
        self._offer(start)
        while self._queue:
            if self.actions > self._nearest_at + patience:
                self.was_cut_short = True
                break
            parent, direction = self._take()
            run = parent.copy()
            self.actions += 1
            if not run.act(direction):
                if run.is_won():
                    return run
            elif run.engine.player_cell() != self._macro.goal:
                self._offer(run)
            elif not self._has_monsters or survives(run, LOOK_AHEAD):
                return run
        return None

    def _graph_of(self, state: AbstractState) -> Graph:
        graph, macro, ground = Graph(), self._macro, ground_of(state)
        is_seen = bytearray(CELLS)
        is_seen[state.player] = 1
        cells: list[int] = [state.player]
        cell: i64
        for cell in cells:
            is_free = IS_LEFT_FREELY[state.tiles[cell]] != 0
            direction: i64
            for direction in range(4):
                end = neighbour(cell, direction)
                kind: i64 = SHUT if end < 0 else ground[end]
                if kind == SHUT:
                    continue
                if kind != PLAIN or not is_free:
                    way = safe_arrival(state, cell, direction)
                    end = way >> 2
                    if way < 0 or (end != macro.goal and _is_costly(state.tiles[end])):
                        continue
                    if state.has_block[end] and (end != macro.goal or way & 3 != macro.heading):
                        continue
                graph.add(cell, direction, end, 1)
                if not is_seen[end] and end != macro.goal:
                    is_seen[end] = 1
                    cells.append(end)
        return graph

    def _offer(self, run: Run) -> None:
        engine = run.engine
        signature = mix(movers_signature(engine, EVERYWHERE), engine.tick & 7)
        repeats = self._seen[signature] = self._seen.get(signature, 0) + 1
        if repeats > 2:
            return
        cell = engine.player_cell()
        if self._distances[cell] < self._nearest:
            self._nearest, self._nearest_at = self._distances[cell], self.actions
        for direction in range(WAIT + 1):
            end = cell if direction == WAIT else self._graph.end_of(cell, direction)
            if end != NO_WAY and self._distances[end] < FAR:
                options = self._options.setdefault(end, [])
                if not options:
                    self._enqueue(end)
                options.append((run, direction))

    def _take(self) -> tuple[Run, int]:
        """Mostly take a cell's newest option, so that time goes on."""
        cell = heappop(self._queue) % CELLS
        options = self._options[cell]
        self._visits[cell] = self._visits.get(cell, 0) + 1
        option = options.pop(self._rng.below(len(options)) if self._rng.below(3) == 0 else -1)
        if options:
            self._enqueue(cell)
        return option

    def _enqueue(self, cell: int) -> None:
        priority = self._distance_weight * self._distances[cell] + self._visits.get(cell, 0)
        heappush(self._queue, CELLS * priority + cell)


def _is_costly(tile: i64) -> bool:
    return tile in (RECESSED_WALL, THIEF) or IS_DOOR[tile] != 0
