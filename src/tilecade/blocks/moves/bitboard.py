"""A whole field as one integer, so that one operation acts on every cell or position at once.

In a *field*, cell (x, y) is bit `y * ROW + x`. A field four cells wide, if ROW were 5:

    y = 1    5 6 7 8 | 9       << 1 moves everything right, and >> 1 left
    y = 0    0 1 2 3 | 4       << ROW moves it up, and >> ROW down

The spare bit that ends each row is a wall to both of its neighbours, and catches the carry of a
sum. Drawings in this package show the field like this, with the lowest bit at the bottom left.

A *spot* is a position of a piece: that of the bottom-left corner of its box. A set of spots is laid
out like a field, but ORIGIN bits higher, because a box can jut out two cells to the left and below.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.shapes import SHAPES

ROW: Final = 11
MARGIN: Final = 2
ORIGIN: Final = MARGIN * ROW + MARGIN
_MOST_ROWS: Final = 64

# By kind and orientation: the bits of the four cells, counted from the corner of the box.
OFFSETS: Final = [[[y * ROW + x for x, y, _ in shape] for shape in turns] for turns in SHAPES]
MASKS: Final = [[sum([1 << bit for bit in bits]) for bits in turns] for turns in OFFSETS]


class Grid:
    """The masks for one size of field."""

    def __init__(self, rules: Rules) -> None:
        self.width = rules.width
        self._height = rules.height
        self.first_column = sum([1 << (y * ROW) for y in range(rules.height)])
        self.area = self.first_column * ((1 << rules.width) - 1)
        self.wall = self.first_column << rules.width

    def pack(self, rows: Sequence[int]) -> int:
        if len(rows) > self._height:
            raise ValueError(f"the board has {len(rows)} rows; the most is {self._height}")
        field = 0
        for y, row in enumerate(rows):
            if row:
                if row >> self.width:
                    raise ValueError(f"row {y} must be a mask of {self.width} bits, not {row}")
                field |= row << (y * ROW)
        return field

    def full_rows(self, field: int) -> int:
        """Return the wall's bit beside each full row.

        Adding 1 at the left of a row carries as far as the wall only if the row has no gap:

            ####|.  ->  ....|#
            ##.#|.  ->  ..##|.
        """
        return (field + self.first_column) & self.wall

    def without(self, field: int, full_rows: int) -> int:
        """Remove those rows, from the top down, and let the rows above each fall."""
        while full_rows:
            wall = full_rows.bit_length() - 1
            start = wall - self.width
            above = field >> (start + ROW)
            below = field & ((1 << start) - 1)
            field = (above << start) | below
            full_rows ^= 1 << wall
        return field


def spot_at(x: int, y: int) -> int:
    """Return the set of that one spot, or an empty one if it is outside every field."""
    inside = -MARGIN <= x < ROW - MARGIN and -MARGIN <= y < _MOST_ROWS
    return 1 << (y * ROW + x + ORIGIN) if inside else 0


def stack_height(field: int) -> int:
    return (field.bit_length() + ROW - 1) // ROW


def skyline(field: int) -> int:
    """Return the field with every covered cell filled, by copying it down 1, 2, 4... rows.

    .#..      .#..
    ...#  ->  .#.#
    #...      ##.#
    """
    field |= field >> ROW
    field |= field >> (2 * ROW)
    field |= field >> (4 * ROW)
    field |= field >> (8 * ROW)
    if field.bit_length() > 16 * ROW:
        field |= field >> (16 * ROW)
        field |= field >> (32 * ROW)
    return field


def shifted(bits: int, distance: int) -> int:
    return bits << distance if distance >= 0 else bits >> -distance


def grid_of(rules: Rules) -> Grid:
    return Grid(rules)
