"""The cells that a tool covers."""

from tilecade.chips.editing.cells import Spot, on_map, stack_at
from tilecade.chips.model.level import Level, Point, point_at

STEPS = ((0, -1), (-1, 0), (0, 1), (1, 0))  # by direction


def line(start: Spot, end: Spot) -> list[Point]:
    start, end = point_at(start), point_at(end)
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy), 1)
    points = (
        Point(start[0] + round(dx * step / length), start[1] + round(dy * step / length))
        for step in range(length + 1)
    )
    return list(dict.fromkeys(points))


def box(corner: Spot, opposite: Spot, filled: bool = False) -> list[Point]:
    corner, opposite = point_at(corner), point_at(opposite)
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return [
        Point(x, y)
        for y in range(top, bottom + 1)
        for x in range(left, right + 1)
        if filled or x in (left, right) or y in (top, bottom)
    ]


def flood(level: Level, start: Spot) -> list[Point]:
    """Return the connected cells that hold the same two tiles as `start`, in reading order."""
    start = point_at(start)
    stack = stack_at(level, start)
    found, pending = {start}, [start]
    while pending:
        x, y = pending.pop()
        for point in (Point(x + dx, y + dy) for dx, dy in STEPS):
            if point not in found and on_map(point) and stack_at(level, point) == stack:
                found.add(point)
                pending.append(point)
    return sorted(found, key=lambda point: (point.y, point.x))


def joined(spots: list[Spot]) -> list[Point]:
    """Return a walk through the spots that moves one cell at a time, and never diagonally."""
    walk = [Point(*spot) for spot in spots[:1]]
    for x, y in spots[1:]:
        while (here := walk[-1]) != (x, y):
            dx, dy = x - here.x, y - here.y
            if abs(dx) >= abs(dy):
                walk.append(Point(here.x + (1 if dx > 0 else -1), here.y))
            else:
                walk.append(Point(here.x, here.y + (1 if dy > 0 else -1)))
    return walk
