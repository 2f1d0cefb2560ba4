"""Facts about the board and its tiles that hold under both rulesets, as look-up tables."""

from typing import Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, EAST, NO_DIRECTION, NORTH, SIZE, SOUTH, WEST

OFF_BOARD: Final = -1
OFFSETS: Final = [-SIZE, -1, SIZE, 1]  # by direction


def _neighbour(cell: int, direction: int) -> int:
    y, x = divmod(cell, SIZE)
    at_edge = [y == 0, x == 0, y == SIZE - 1, x == SIZE - 1][direction]
    return OFF_BOARD if at_edge else cell + OFFSETS[direction]


# By 4 * cell + direction.
NEIGHBOURS: Final = [_neighbour(cell, direction) for cell in range(CELLS) for direction in range(4)]

THIN_WALLS: Final[dict[int, list[int]]] = {
    codes.THIN_WALL_NORTH: [NORTH],
    codes.THIN_WALL_WEST: [WEST],
    codes.THIN_WALL_SOUTH: [SOUTH],
    codes.THIN_WALL_EAST: [EAST],
    codes.THIN_WALL_SOUTH_EAST: [SOUTH, EAST],
}
CORNER_WALLS: Final[dict[int, list[int]]] = {
    codes.ICE_NORTH_WEST: [NORTH, WEST],
    codes.ICE_NORTH_EAST: [NORTH, EAST],
    codes.ICE_SOUTH_EAST: [SOUTH, EAST],
    codes.ICE_SOUTH_WEST: [SOUTH, WEST],
}
ICES: Final = [codes.ICE, *CORNER_WALLS]
ARROWS: Final = {
    codes.FORCE_NORTH: NORTH,
    codes.FORCE_WEST: WEST,
    codes.FORCE_SOUTH: SOUTH,
    codes.FORCE_EAST: EAST,
}
FORCE_FLOORS: Final = [*ARROWS, codes.FORCE_RANDOM]


def bend(tile: int, direction: int) -> int:
    return bend_between(CORNER_WALLS.get(tile, []), direction)


def bend_between(walls: list[int], direction: int) -> int:
    """Whatever heads into one wall of an ice corner leaves away from the other."""
    if direction not in walls:
        return direction
    return (walls[1] if direction == walls[0] else walls[0]) ^ 2


def towards(cell: int, goal: int) -> tuple[int, int]:
    """Return the ways to a goal: the longer first, the vertical on a tie, NO_DIRECTION for none."""
    dy = (goal >> 5) - (cell >> 5)
    dx = (goal & 31) - (cell & 31)
    vertical = NORTH if dy < 0 else SOUTH if dy > 0 else NO_DIRECTION
    horizontal = WEST if dx < 0 else EAST if dx > 0 else NO_DIRECTION
    return (horizontal, vertical) if abs(dx) > abs(dy) else (vertical, horizontal)


# Quarter turns to the left that a monster tries, in order. Walkers, blobs and teeth differ.
PREFERENCES: Final[dict[int, list[int]]] = {
    codes.TANK: [0],
    codes.BALL: [0, 2],
    codes.GLIDER: [0, 1, 3, 2],
    codes.FIREBALL: [0, 3, 1, 2],
    codes.BUG: [1, 0, 3, 2],
    codes.PARAMECIUM: [3, 0, 1, 2],
}
