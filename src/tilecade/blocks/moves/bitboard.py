"""A whole field as one integer, so that one operation acts on every cell or position at once.

In a *field*, cell (x, y) is bit `y * ROW + x`. The spare bit that ends each row is a wall to both
of its neighbours, and catches the carry of a sum. In a set of *spots*, the places of a piece's
box, all bits are ORIGIN higher, because a box can jut out two cells to the left and below.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from tilecade.blocks.engine.pieces import SHAPES
from tilecade.blocks.engine.rules import RULE_SETS, Rules

ROW: Final = 11
MARGIN: Final = 2
ORIGIN: Final = MARGIN * ROW + MARGIN
_MOST_ROWS: Final = max([rules.height for rules in RULE_SETS])

# By kind and orientation: the bits of the four cells, counted from the corner of the box.
OFFSETS: Final = [[[y * ROW + x for x, y, _ in shape] for shape in turns] for turns in SHAPES]
MASKS: Final = [[sum([1 << bit for bit in bits]) for bits in turns] for turns in OFFSETS]


class Grid:
    """The masks for one size of field."""

    def __init__(self, rules: Rules) -> None:
        self.width = rules.width
        self._height = rules.height
        self.first_column = sum([1 << y * ROW for y in range(rules.height)])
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
                field |= row << y * ROW
        return field

    def full_rows(self, field: int) -> int:
        """Return the wall's bit beside each full row."""
        return (field + self.first_column) & self.wall

    def without(self, field: int, full_rows: int) -> int:
        while full_rows:
            wall = full_rows.bit_length() - 1
            start = wall - self.width
            field = field >> (start + ROW) << start | field & ((1 << start) - 1)
            full_rows ^= 1 << wall
        return field


def spot_at(x: int, y: int) -> int:
    """Return the set of that one spot, or an empty one if it is outside every field."""
    inside = -MARGIN <= x < ROW - MARGIN and -MARGIN <= y < _MOST_ROWS
    return 1 << (y * ROW + x + ORIGIN) if inside else 0


def stack_height(field: int) -> int:
    return (field.bit_length() + ROW - 1) // ROW


def skyline(field: int) -> int:
    """Return the field with every covered cell filled."""
    field |= field >> ROW
    field |= field >> 2 * ROW
    field |= field >> 4 * ROW
    field |= field >> 8 * ROW
    if field.bit_length() > 16 * ROW:
        field |= field >> 16 * ROW
        field |= field >> 32 * ROW
    return field


def shifted(bits: int, distance: int) -> int:
    return bits << distance if distance >= 0 else bits >> -distance


GRIDS: Final = {rules.name: Grid(rules) for rules in RULE_SETS}
