"""What is drawn over a map: ways, wires and numbers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import NamedTuple

from tilecade.pixels import font
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.palette import CYAN, MATERIALS, NIGHT, RED, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Position
from tilecade.ui.views.map import Overlay, Spot

TRAP_WIRE = MATERIALS["orange"].base
CLONE_WIRE = RED.base
_TRAIL = MATERIALS["purple"].base
_WIRE_MARGIN = 0.35  # of a tile, which leaves the tiles at its ends in sight
_PIXELS_A_DOT = 28  # of a tile, for each pixel across that a dot of the font takes


class Grid(NamedTuple):
    size: int  # of a tile
    left: int  # where the first cell begins
    top: int

    def corner(self, spot: Spot) -> Position:
        return self.left + spot[0] * self.size, self.top + spot[1] * self.size

    def centre(self, spot: Spot) -> Position:
        x, y = self.corner(spot)
        return x + self.size // 2, y + self.size // 2


def draw_overlay(canvas: Canvas, overlay: Overlay, grid: Grid) -> None:
    draw_way(canvas, overlay.trail, _TRAIL, grid)
    for wires, colour in ((overlay.trap_wires, TRAP_WIRE), (overlay.clone_wires, CLONE_WIRE)):
        for wire in wires:
            draw_wire(canvas, wire, colour, grid)
    draw_way(canvas, overlay.way, YELLOW.base, grid)
    times = max(1, grid.size // _PIXELS_A_DOT)
    for number, spot in enumerate(overlay.monsters, 1):
        canvas.blit(label(str(number), WHITE, times), grid.corner(spot))
    for number, (x, y) in enumerate(overlay.sliders, 1):
        picture, (right, bottom) = (
            label(f"s{number}", CYAN.base, times),
            grid.corner((x + 1, y + 1)),
        )
        canvas.blit(picture, picture.rect.with_right(right).with_bottom(bottom))


def draw_way(canvas: Canvas, way: Sequence[Spot], colour: Colour, grid: Grid) -> None:
    """Draw an arrow for each step. Each keeps to its right, so that the way back shows too."""
    canvas.blit_all(
        (_arrow(dx, dy, colour, grid.size), grid.corner((x - 1, y - 1)))
        for (x, y), (dx, dy) in dict.fromkeys(_steps(way))
    )


def _steps(way: Sequence[Spot]) -> list[tuple[Spot, Spot]]:
    """Return where each begins, and its direction. Leaps through teleports are left out."""
    steps = []
    for (x, y), (to_x, to_y) in pairwise(way):
        dx, dy = to_x - x, to_y - y
        if abs(dx) + abs(dy) == 1:
            steps.append(((x, y), (dx, dy)))
        elif abs(dx) + abs(dy) == 2 and not (dx and dy):  # a boost off a slide
            steps += [
                ((x + each * dx // 2, y + each * dy // 2), (dx // 2, dy // 2)) for each in (0, 1)
            ]
    return steps


@lru_cache(maxsize=128)
def _arrow(dx: int, dy: int, colour: Colour, size: int) -> Canvas:
    """It leaves the middle cell of nine."""
    picture, width = blank(3 * size, 3 * size), max(2, size // 10)

    def point(ahead: float, right: float) -> Position:
        x, y = 1.5 + ahead * dx - right * dy, 1.5 + ahead * dy + right * dx
        return round(x * size), round(y * size)

    tip, barb = point(0.8, 0.18), max(0.14, 2.5 / size)
    head = [point(0.8 - barb, 0.18 - barb), tip, point(0.8 - barb, 0.18 + barb)]
    for ink, extra in ((NIGHT.shadow, 2), (colour, 0)):
        for line in ([point(0.25, 0.18), tip], head):
            picture.lines(ink, line, width + extra)
    return picture.finished()


def draw_wire(canvas: Canvas, ends: tuple[Spot, Spot], colour: Colour, grid: Grid) -> None:
    span, width = _span(ends, grid), max(2, grid.size // 12)
    for ink, extra in ((NIGHT.shadow, 1), (colour, 0)):
        canvas.lines(ink, span, width + 2 * extra)
        canvas.circle(ink, span[1], width + 1 + extra)


@lru_cache(maxsize=256)
def _span(ends: tuple[Spot, Spot], grid: Grid) -> tuple[Position, Position]:
    # An end that is off the map points the way, however far off it is.
    one, other = (grid.centre((min(x, 64), min(y, 64))) for x, y in ends)
    margin = grid.size * _WIRE_MARGIN
    return _towards(one, other, margin), _towards(other, one, margin)


def _towards(start: Position, end: Position, distance: float) -> Position:
    (x, y), share = start, distance / max(distance, dist(start, end))
    return int(x + (end[0] - x) * share), int(y + (end[1] - y) * share)


@lru_cache(maxsize=512)
def label(text: str, colour: Colour, times: int) -> Canvas:
    letters = font.render(text, colour)
    plate = solid(letters.rect.width + 1, letters.rect.height - 1, NIGHT.shadow)
    plate.blit(letters, (1, 0))
    return plate.scaled((plate.rect.width * times, plate.rect.height * times))
