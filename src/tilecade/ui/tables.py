"""The columns of a table, measured in characters: how wide each is, and where it stands."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from tilecade.text import width

GAP = 2  # between columns, where there is room
_SHORTEST_WORDS = 4  # a column of words is cut to this before any number is cut
_NUMBER = re.compile(r"\[?[-+#]?\d[\d,.: /]*(%|x|s|ms|\]?[*#+]?)|-")

Cells = Sequence[str]


class Column(NamedTuple):
    width: int
    right_aligned: bool
    left: int = 0  # set by `fit`


def measure(headings: Sequence[Cells], body: Sequence[Cells]) -> list[Column]:
    """Return columns that cut nothing. Those that are mostly numbers are aligned to the right."""
    columns = []
    for cells in zip_longest(*headings, *body, fillvalue=""):
        values = [cell for cell in cells[len(headings) :] if cell]
        numbers = sum(1 for value in values if _NUMBER.fullmatch(value))
        columns.append(Column(max(map(width, cells)), 2 * numbers > len(values)))
    return columns


def natural_width(columns: Sequence[Column]) -> int:
    return sum(column.width + GAP for column in columns) - GAP


def fit(columns: Sequence[Column], room: int) -> tuple[Column, ...]:
    """Narrow or spread two or more columns, so that they fill the room."""
    columns = _narrowed(columns, room)
    gaps = len(columns) - 1
    spare = room - sum(column.width for column in columns)
    first_gap = spare // gaps
    if columns[0].right_aligned and gaps > 1:  # a rank stays close to what it ranks
        first_gap = min(first_gap, GAP)
    other_gaps = [(spare - first_gap + index) // (gaps - 1) for index in range(gaps - 1)]
    placed, left = [], 0
    for column, gap in zip(columns, [first_gap, *other_gaps, 0], strict=True):
        placed.append(column._replace(left=left))
        left += column.width + gap
    return tuple(placed)


def _narrowed(columns: Sequence[Column], room: int) -> list[Column]:
    """Narrow the widest until they fit with one space between. Words give way before numbers."""
    result = [column._replace(width=min(column.width, room)) for column in columns]
    for _ in range(sum(column.width + 1 for column in result) - 1 - room):
        widest = max(
            result,
            key=lambda each: (not each.right_aligned and each.width > _SHORTEST_WORDS, each.width),
        )
        result[result.index(widest)] = widest._replace(width=max(0, widest.width - 1))
    return result
