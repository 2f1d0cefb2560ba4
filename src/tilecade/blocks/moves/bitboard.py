"""A whole field as one integer, so that one operation acts on every cell or position at once.

In a *field*, cell (x, y) is bit `y * stride + x`. A field four cells wide, with a stride of 5:

    y = 1    5 6 7 8 | 9       << 1 moves everything right, and >> 1 left
    y = 0    0 1 2 3 | 4       << stride moves it up, and >> stride down

The spare bit that ends each row is a wall to both of its neighbours, and catches the carry of a
sum. Where a kick could jump over it into the next row, the wall is thicker. Drawings in this
package show the field like this, with the lowest bit at the bottom left.

A *spot* is a position of a piece: its leftmost column and its lowest row. A set of spots is laid
out like a field.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

_WORD_BITS: Final = 60
_WORD: Final = (1 << _WORD_BITS) - 1
_PRIME: Final = 61  # each bit of a word leaves another remainder
_BIT_BY_REMAINDER: Final = [0, *sorted(range(_WORD_BITS), key=lambda bit: pow(2, bit, _PRIME))]


class Grid:
    """The masks for one size of field."""

    def __init__(self, width: int, height: int, wall_thickness: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + wall_thickness
        self.first_column = sum([1 << (y * self.stride) for y in range(height)])
        self.area = self.first_column * ((1 << width) - 1)
        self.wall = self.first_column << width

    def pack(self, rows: Sequence[int]) -> int:
        if len(rows) > self.height:
            raise ValueError(f"the board has {len(rows)} rows; the most is {self.height}")
        field, stride = 0, self.stride
        for y, row in enumerate(rows):
            if row:
                if row >> self.width:
                    raise ValueError(f"row {y} must be a mask of {self.width} bits, not {row}")
                field |= row << (y * stride)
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
            above = field >> (start + self.stride)
            below = field & ((1 << start) - 1)
            field = (above << start) | below
            full_rows ^= 1 << wall
        return field

    def stack_height(self, field: int) -> int:
        return (field.bit_length() + self.stride - 1) // self.stride

    def skyline(self, field: int) -> int:
        """Return the field with every covered cell filled, by copying it down 1, 2, 4... rows.

        .#..      .#..
        ...#  ->  .#.#
        #...      ##.#
        """
        distance = self.stride
        while lowered := field >> distance:
            field |= lowered
            distance += distance
        return field


def shifted(bits: int, distance: int) -> int:
    return bits << distance if distance >= 0 else bits >> -distance


def bits_in(spots: int) -> list[int]:
    """Return the number of each bit that is set, the lowest first.

    It takes a word at a time, since compiled code works on a small integer without allocating.
    """
    found, first = [], 0
    while spots:
        word = spots & _WORD
        while word:
            lowest = word & -word
            found.append(first + _BIT_BY_REMAINDER[lowest % _PRIME])
            word ^= lowest
        spots >>= _WORD_BITS
        first += _WORD_BITS
    return found
