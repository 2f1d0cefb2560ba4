"""What can be done to a picture while it is still rows of palette letters."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from tilecade.chips.definitions.art.model import CELL, TRANSPARENT, Grid, materials

STEPS: Final = ((0, -1), (-1, 0), (0, 1), (1, 0))  # by direction
EMPTY: Final = (TRANSPARENT * CELL,) * CELL
_GREYS: Final = ("night", "slate", "stone", "skin")  # outlines, eyes and faces


def turned(grid: Grid, turns: int) -> Grid:
    """Return a grid after quarter turns anticlockwise."""
    for _ in range(turns % 4):
        grid = tuple(map("".join, zip(*grid, strict=True)))[::-1]
    return grid


def mirrored(grid: Grid) -> Grid:
    return tuple(row[::-1] for row in grid)


def scrolled(grid: Grid, dx: int, dy: int) -> Grid:
    """What leaves at one edge comes in at the other."""
    return tuple(row[-dx:] + row[:-dx] for row in grid[-dy:] + grid[:-dy])


def laid_on(ground: Grid, grid: Grid, left: int = 0, top: int = 0) -> Grid:
    """What falls outside the ground is cut off."""
    rows = [list(row) for row in ground]
    for y, row in enumerate(grid, top):
        for x, letter in enumerate(row, left):
            if letter != TRANSPARENT and 0 <= x < CELL and 0 <= y < CELL:
                rows[y][x] = letter
    return tuple(map("".join, rows))


def recoloured(grid: Grid, changes: Iterable[tuple[str, str]]) -> Grid:
    """Each shade of an old material becomes that shade of the new."""
    letters = materials()
    table: dict[int, int] = {}
    for old, new in changes:
        table |= str.maketrans(letters[old], letters[new])
    return tuple(row.translate(table) for row in grid)


def materials_in(grid: Grid) -> list[str]:
    """Return them with the one that catches the eye first. A grey counts for less than a hue."""
    counts = Counter("".join(grid))
    weights = {
        name: sum(counts[letter] for letter in letters) / (5 if name in _GREYS else 1)
        for name, letters in materials().items()
    }
    used = [name for name in weights if weights[name]]
    return sorted(used, key=weights.__getitem__, reverse=True) or ["stone"]
