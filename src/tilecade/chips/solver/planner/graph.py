"""Steps between cells, to find every distance to one goal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import CELLS
from tilecade.chips.solver.planner.movement import FAR, NO_WAY, neighbour

if TYPE_CHECKING:
    from mypy_extensions import i64


class Graph:
    """Most steps end in the next cell, and take a byte. Only slides are listed."""

    def __init__(self) -> None:
        self._costs = bytearray(4 * CELLS)  # by way out, of steps to the next cell
        self._slide_ends: dict[int, int] = {}  # by way out
        self._slides_into: dict[int, list[tuple[int, int]]] = {}  # their origins and costs
        self._ends_a_slide = bytearray(CELLS)

    def add(self, cell: i64, direction: i64, end: i64, cost: i64) -> None:
        if end == neighbour(cell, direction):
            self._costs[4 * cell + direction] = cost
        else:
            self._slide_ends[4 * cell + direction] = end
            self._slides_into.setdefault(end, []).append((cell, cost))
            self._ends_a_slide[end] = 1

    def end_of(self, cell: i64, direction: i64) -> i64:
        if self._costs[4 * cell + direction]:
            return neighbour(cell, direction)
        return self._slide_ends.get(4 * cell + direction, NO_WAY) if self._slide_ends else NO_WAY

    def distances_to(self, goals: list[int]) -> list[int]:
        """To the nearest."""
        distances, queue = [FAR] * CELLS, goals[:]
        for goal in goals:
            distances[goal] = 0
        cell: i64
        for cell in queue:
            here: i64 = distances[cell]
            direction: i64
            for direction in range(4):
                origin = neighbour(cell, direction)
                if origin >= 0:
                    cost: i64 = self._costs[4 * origin + (direction ^ 2)]
                    if cost and here + cost < distances[origin]:
                        distances[origin] = here + cost
                        queue.append(origin)
            if self._ends_a_slide[cell]:
                for start, toll in self._slides_into[cell]:
                    if here + toll < distances[start]:
                        distances[start] = here + toll
                        queue.append(start)
        return distances

    def reached_from(self, origins: list[int]) -> bytearray:
        """Return 1 for each cell that some steps lead to."""
        reached, queue = bytearray(CELLS), origins[:]
        for origin in origins:
            reached[origin] = 1
        cell: i64
        for cell in queue:
            direction: i64
            for direction in range(4):
                end = self.end_of(cell, direction)
                if end >= 0 and not reached[end]:
                    reached[end] = 1
                    queue.append(end)
        return reached
