"""The seven kinds of piece, and the bytes that they leave on a board."""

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


def cells_at(shape: Cells, x: int, y: int) -> Cells:
    """Return the cells of a piece whose box has its bottom-left corner at (x, y)."""
    return tuple([(x + dx, y + dy, cell) for dx, dy, cell in shape])
