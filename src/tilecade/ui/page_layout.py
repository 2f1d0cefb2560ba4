"""A page's rows as lines of so many characters, and which of them are scrolled into sight."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, groupby

from tilecade import text
from tilecade.ui import tables
from tilecade.ui.tables import Column
from tilecade.ui.views.screen import FIELD_COLUMNS, Row, RowKind

SELECTABLE = (RowKind.ACTION, RowKind.CHOICE, RowKind.FIELD, RowKind.RECORD)
TABLE_KINDS = (RowKind.HEADING, RowKind.RECORD, RowKind.FACT)
_FIELD_LINE = re.compile(rf".{{0,{FIELD_COLUMNS - 1}}} |.{{1,{FIELD_COLUMNS}}}")


@dataclass(frozen=True, slots=True)
class Line:
    """A row as laid out, or one line of a row that wraps."""

    index: int  # of its row in the page
    row: Row
    columns: tuple[Column, ...] = ()  # if it is in a table


def widest_table(rows: Sequence[Row]) -> int:
    """Return the room in which no table is cut."""
    widths = [tables.natural_width(_measure(group)) for group in _groups(rows)]
    return max([0, *widths])


@lru_cache(maxsize=4)
def lay_out(rows: tuple[Row, ...], room: int) -> tuple[Line, ...]:
    lines: list[Line] = []
    start = 0
    for group in _groups(rows):
        measured = _measure(group)
        columns = tables.fit(measured, room) if measured else ()
        if len(columns) == 2:  # labels and their values, which end where a choice's would
            columns = (columns[0], columns[1]._replace(right_aligned=True))
        for index, row in enumerate(group, start):
            shared = columns if in_table(row) else ()
            lines += [Line(index, part, shared) for part in _wrapped(row, room)]
        start += len(group)
    return tuple(lines)


def in_table(row: Row) -> bool:
    return row.kind in TABLE_KINDS and len(row.cells) > 1


def _groups(rows: Sequence[Row]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(rows, lambda row: row.kind in TABLE_KINDS)]


def _measure(group: Sequence[Row]) -> list[Column]:
    table = [row for row in group if in_table(row)]
    headings = [row.cells for row in table if row.kind is RowKind.HEADING]
    return tables.measure(headings, [row.cells for row in table if row.kind is not RowKind.HEADING])


def _wrapped(row: Row, room: int) -> Iterator[Row]:
    if row.kind is RowKind.TEXT:
        yield from (replace(row, cells=(line,)) for line in text.wrap(row.cells[0], room))
    elif row.wraps:
        # Every space is kept, and one is added for a cursor at the end.
        parts = _FIELD_LINE.findall(row.cells[1] + " ")
        for part, start in zip(parts, accumulate(map(len, parts), initial=0), strict=False):
            cursor = (row.cursor or 0) - start
            yield replace(row, cells=("", part), cursor=cursor if 0 <= cursor < len(part) else None)
    else:
        yield row


def field_in_sight(field: Row, room: int) -> tuple[str, int]:
    """Return the part of a one-line field that is shown, and the cursor's column in that part."""
    value = field.cells[1]
    cursor = len(value) if field.cursor is None else field.cursor
    following = min(text.width(value[cursor:]), room // 2)
    before = text.tail(value[:cursor], room - following)
    return text.head(before + value[cursor:], room), text.width(before)


def scroll(
    lines: Sequence[Line], heights: Sequence[int], room: int, selected: int | None, first: int
) -> int:
    """Return the line to show at the top: the nearest to `first` that has the selection in sight.

    Lines that cannot be selected come into sight with their selectable neighbour. `heights` and
    `room` are in any one unit.
    """
    chosen = next((i for i, line in enumerate(lines) if line.index == selected), None)
    if chosen is not None:
        stops = [i for i, line in enumerate(lines) if line.row.kind in SELECTABLE]
        start = max((i + 1 for i in stops if i < chosen), default=0)
        end = min((i for i in stops if i > chosen), default=len(lines))
        first = min(max(first, _earliest_top(heights[:end], room)), start)
        first = max(first, _earliest_top(heights[: chosen + 1], room))
    return max(0, min(first, _earliest_top(heights, room)))


def _earliest_top(heights: Sequence[int], room: int) -> int:
    """Return the earliest line from which all the rest fit the room."""
    return sum(total > room for total in accumulate(reversed(heights)))
