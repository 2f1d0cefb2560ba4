"""Pieces placed by their centre cell, which is how fumen and the Tetris Bot Protocol name them."""

from collections.abc import Iterable

Cells = tuple[tuple[int, int], ...]

_FACING_NORTH = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
    "J": ((-1, 1), (-1, 0), (0, 0), (1, 0)),
    "L": ((-1, 0), (0, 0), (1, 0), (1, 1)),
}


def cells_around(letter: str, orientation: int, x: int, y: int) -> Cells:
    """Return the sorted cells of a piece that is turned clockwise so many times from north."""
    offsets: Cells = _FACING_NORTH[letter]
    for _ in range(orientation):
        offsets = tuple((dy, -dx) for dx, dy in offsets)
    return tuple(sorted((x + dx, y + dy) for dx, dy in offsets))


def centre_of(letter: str, orientation: int, cells: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """Return the centre that puts the piece's first cell on the first of `cells`."""
    (x, y), (dx, dy) = min(cells), cells_around(letter, orientation, 0, 0)[0]
    return x - dx, y - dy
