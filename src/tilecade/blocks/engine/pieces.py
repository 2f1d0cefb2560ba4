"""The seven pieces: their cells in each orientation, and the bytes they leave on a board."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    Offsets = tuple[tuple[int, int], ...]
    Cells = tuple[tuple[int, int, int], ...]

I_PIECE: Final = 1
O_PIECE: Final = 2
T_PIECE: Final = 3
S_PIECE: Final = 4
Z_PIECE: Final = 5
J_PIECE: Final = 6
L_PIECE: Final = 7
GREY: Final = 8
KINDS: Final = 7
LETTERS: Final = ".IOTSZJLG"  # by kind

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

# A cell's byte is its kind, plus a link to each neighbour that belongs to the same piece.
KIND: Final = 0x0F
LINK_UP: Final = 0x10
LINK_RIGHT: Final = 0x20
LINK_DOWN: Final = 0x40
LINK_LEFT: Final = 0x80

# Each piece facing north in its square box, top row first. It turns about the box's centre.
_PICTURES: Final = (
    "",
    "..../####/..../....",
    "##/##",
    ".#./###/...",
    ".##/##./...",
    "##./.##/...",
    "#../###/...",
    "..#/###/...",
)
_LINKS: Final = ((0, 1, LINK_UP), (1, 0, LINK_RIGHT), (0, -1, LINK_DOWN), (-1, 0, LINK_LEFT))


def _orientations(kind: int) -> list[Cells]:
    rows = _PICTURES[kind].split("/")
    last = len(rows) - 1
    spots = [(x, last - y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"]
    orientations: list[Cells] = []
    for _ in range(4):
        cells = []
        for x, y in sorted(spots):
            links = sum([link for dx, dy, link in _LINKS if (x + dx, y + dy) in spots])
            cells.append((x, y, kind | links))
        orientations.append(tuple(cells))
        spots = [(y, last - x) for x, y in spots]
    return orientations


# SHAPES[kind][orientation] is four (x, y, byte), from the bottom-left corner of the box.
SHAPES: Final = [_orientations(kind) for kind in range(KINDS + 1)]
BOTTOMS: Final = [[min([y for _, y, _ in cells] or [0]) for cells in turns] for turns in SHAPES]
BOX_SIZES: Final = [len(picture.split("/")) for picture in _PICTURES]


def cells_at(kind: int, orientation: int, x: int, y: int) -> Cells:
    """Return the cells of a piece whose box has its bottom-left corner at (x, y)."""
    return tuple([(x + dx, y + dy, cell) for dx, dy, cell in SHAPES[kind][orientation]])
