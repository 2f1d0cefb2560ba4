"""Round and slanting shapes as rectangles to fill, since a browser would smooth their edges."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from tilecade.pixels.canvas import Area
from tilecade.pixels.rect import Position


@lru_cache(maxsize=256)
def rounded(width: int, height: int, stroke: int, radius: int) -> tuple[Area, ...]:
    """Return a rectangle at the origin: its outline, or with no stroke all of it."""
    radius = min(radius, width // 2, height // 2)
    areas: list[Area] = []
    top = 0
    for (outer, inner), rows in groupby(_edges(width, height, stroke, radius)):
        tall = len(list(rows))
        if inner is None:
            areas.append((outer, top, width - 2 * outer, tall))
        else:
            areas += [(outer, top, inner - outer, tall), (width - inner, top, inner - outer, tall)]
        top += tall
    return tuple(areas)


def _edges(width: int, height: int, stroke: int, radius: int) -> Iterator[tuple[int, int | None]]:
    """Yield how far in each row starts, and how far in its hollow does, if it has one."""
    for y in range(height):
        depth = min(y, height - 1 - y)
        outer = _inset(depth, radius)
        if 0 < stroke <= depth and 2 * stroke < width:
            yield outer, max(outer + 1, stroke + _inset(depth - stroke, radius - stroke))
        else:
            yield outer, None


def _inset(depth: int, radius: int) -> int:
    """Return how much a round corner takes from the row at a depth from the edge."""
    if depth >= radius:
        return 0
    # A midpoint circle, as pygame's is: along its longer axis a pixel is measured to its middle.
    up = radius - depth
    outside = (
        (max(across, up) - 0.5) ** 2 + min(across, up) ** 2 > radius**2
        for across in range(2, radius + 1)
    )
    return sum(outside)


def polyline(points: Sequence[Position], stroke: int) -> Iterator[Area]:
    before = (stroke - 1) // 2
    for (x, y), (end_x, end_y) in pairwise(points):
        across, down = end_x - x, end_y - y
        steps = max(abs(across), abs(down))
        is_flat = abs(across) > abs(down)
        if across and down:
            runs = [
                (x + round(across * step / steps), y + round(down * step / steps), 1)
                for step in range(steps + 1)
            ]
        else:
            runs = [(min(x, end_x), min(y, end_y), steps + 1)]
        for left, top, length in runs:
            if is_flat:
                yield left, top - before, length, stroke
            else:
                yield left - before, top, stroke, length
