"""The quickest way to a leg's goal, and distances in ticks."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import CELLS, NO_DIRECTION, NO_MOVE
from tilecade.chips.engine.ms.tables import IS_BUTTON, IS_DOOR
from tilecade.chips.solver.actions import WAIT, History, Run, has_choice
from tilecade.chips.solver.improver.legs import Leg
from tilecade.chips.solver.planner.execution import survives
from tilecade.chips.solver.planner.graph import Graph
from tilecade.chips.solver.planner.macros import is_slippery, safe_arrival
from tilecade.chips.solver.planner.movement import (
    FAR,
    IS_LEFT_FREELY,
    NO_WAY,
    PLAIN,
    SHUT,
    ground_of,
    neighbour,
)
from tilecade.chips.solver.planner.state import AbstractState, LevelFacts
from tilecade.chips.solver.signatures import mix, movers_signature

if TYPE_CHECKING:
    from mypy_extensions import i64

_STEP: Final = 4  # in ticks
_SLIDE: Final = 2
_BUTTON: Final = 24  # added, as pressing one on the way may spoil the rest
_SIGHT: Final = 3  # within which monsters make two games differ
_ONLY_IF_VISITED: Final = bytes(
    IS_DOOR[tile] or tile in (codes.RECESSED_WALL, codes.THIEF, codes.TRAP, codes.EXIT)
    for tile in range(256)
)


class Walker:
    def __init__(self, level: LevelFacts, visited: bytearray) -> None:
        """He keeps to the doors and the like that the run has `visited`."""
        self._level = level
        self._visited = visited
        self._relaxed = Graph()
        self._distances: dict[int, list[int]] = {}

    def relax(self, start: Engine) -> None:
        """Measure distances on a map where all is open that the run ever crosses."""
        state = AbstractState(self._level, start)
        tiles = bytearray(state.tiles)
        for cell in range(CELLS):
            if self._visited[cell] and IS_LEFT_FREELY[tiles[cell]] and tiles[cell] != codes.EXIT:
                tiles[cell] = codes.FLOOR
        state.tiles = bytes(tiles)
        state.blocks = [cell for cell in state.blocks if not self._visited[cell]]
        state.has_block = bytearray(CELLS)
        for cell in state.blocks:
            state.has_block[cell] = 1
        origins = [cell for cell in range(CELLS) if self._visited[cell]]
        self._relaxed, self._distances = self._graph(state, origins, NO_WAY, NO_DIRECTION), {}

    def distance(self, origin: i64, goal: i64) -> i64:
        distances = self._distances.get(goal)
        if distances is None:
            distances = self._distances[goal] = self._relaxed.distances_to([goal])
        distance: i64 = distances[origin]
        return distance

    def walk(self, start: Engine, leg: Leg, by_tick: i64, patience: i64) -> Run | None:
        """Search the real game by A*, for an arrival before a tick."""
        run = Run(start.copy(), History(None, start.tick, WAIT, NO_MOVE))
        if not has_choice(start, False) and not run.act(WAIT):
            return run if run.is_won() else None
        state = AbstractState(self._level, run.engine)
        if _is_done(state, leg):
            return run
        graph = self._graph(state, [state.player], leg.goal, leg.heading)
        distances = graph.distances_to([leg.goal])
        if distances[state.player] >= FAR:
            return None
        queue: list[tuple[int, int, Run, int]] = []
        seen: dict[int, int] = {}
        count: i64 = 0
        for _ in range(patience + distances[state.player]):
            cell, tick = run.engine.player_cell(), run.engine.tick
            key = mix(movers_signature(run.engine, _SIGHT), tick & 7 if state.monsters else 0)
            if seen.get(key, 0) < (3 if state.monsters else 1):
                seen[key] = seen.get(key, 0) + 1
                for direction in range(WAIT + 1):
                    end = cell if direction == WAIT else graph.end_of(cell, direction)
                    if end != NO_WAY and (direction != WAIT or self._level.has_monsters):
                        arrives = tick + _cost(state, cell, direction, end) + distances[end]
                        count += 1
                        if arrives <= by_tick + _STEP:
                            heappush(queue, (arrives, -count, run, direction))
            next_run = _next_alive(queue)
            if next_run is None or next_run.is_won():
                return next_run
            run = next_run
            if run.engine.player_cell() == leg.goal and survives(run, 2):
                return run
        return None

    def _graph(self, state: AbstractState, origins: list[int], goal: i64, heading: i64) -> Graph:
        graph, ground, is_seen = Graph(), ground_of(state), bytearray(CELLS)
        cells = origins[:]
        for origin in origins:
            is_seen[origin] = 1
        cell: i64
        for cell in cells:
            is_free = IS_LEFT_FREELY[state.tiles[cell]] != 0
            direction: i64
            for direction in range(4):
                end = neighbour(cell, direction)
                kind: i64 = SHUT if end < 0 else ground[end]
                if kind == SHUT:
                    continue
                cost: i64 = _STEP
                if kind != PLAIN or not is_free:
                    way = safe_arrival(state, cell, direction)
                    end = way >> 2
                    if way < 0 or (_ONLY_IF_VISITED[state.tiles[end]] and not self._visited[end]):
                        continue
                    if state.has_block[end] and (end != goal or way & 3 != heading):
                        continue
                    cost = _cost(state, cell, direction, end)
                    if IS_BUTTON[state.tiles[end]] and end != goal:
                        cost += _BUTTON
                graph.add(cell, direction, end, cost)
                if not is_seen[end] and end != goal and state.tiles[end] != codes.EXIT:
                    is_seen[end] = 1
                    cells.append(end)
        return graph


def _next_alive(queue: list[tuple[int, int, Run, int]]) -> Run | None:
    while queue:
        _, _, parent, direction = heappop(queue)
        run = parent.copy()
        if run.act(direction) or run.is_won():
            return run
    return None


def _is_done(state: AbstractState, leg: Leg) -> bool:
    """He may have picked it up on another way."""
    if leg.errand in (codes.TOOK_CHIP, codes.TOOK_ITEM) and not leg.is_last:
        return state.tiles[leg.goal] == codes.FLOOR or state.player == leg.goal
    return state.player == leg.goal and leg.heading == NO_DIRECTION


def _cost(state: AbstractState, cell: i64, direction: i64, end: i64) -> i64:
    """A slide is taken to be straight, so this is never too much."""
    if direction == WAIT:
        return _SLIDE
    first = neighbour(cell, direction)
    if end == first:
        return _SLIDE if is_slippery(state, state.tiles[end]) else _STEP
    if state.tiles[first] == codes.TELEPORT:
        return _STEP
    across, down = (end & 31) - (cell & 31), (end >> 5) - (cell >> 5)
    return _SLIDE * max(2, max(across, -across) + max(down, -down))
