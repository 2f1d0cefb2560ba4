"""The rows of a page as lines of a given width: actions, choices, fields and tables."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tilecade.terminal import colours
from tilecade.terminal.canvas import Line, Spot, Style, spots
from tilecade.terminal.text import align, shorten, tail, width, wrap
from tilecade.ui.views.screen import Row, RowKind

MARGIN = 2  # on each side of a row, for the marks of selection
_GAP = 2
_SLIDER = 12
_ARROWS = 4
_SHORTEST_VALUE = 9  # so that the arrows stay put as a value changes
_FIELD = 18
_PARAGRAPH = 36
_TABLE_KINDS = (RowKind.HEADING, RowKind.RECORD, RowKind.FACT)
_NUMBER = re.compile(r"[-+#]?\d[\d,.: /]*(%|x|s|ms)?|-")


class _Column(NamedTuple):
    width: int
    numeric: bool


class _Pens(NamedTuple):
    main: Style
    quiet: Style
    accent: Style
    faint: Style


def natural_width(rows: Sequence[Row]) -> int:
    """Return the width at which nothing is cut short."""
    needs = [0]
    for group in _groups(rows):
        table = _columns(group)
        needs.append(sum(column.width + _GAP for column in table) - _GAP)
    value_room = _value_room(rows)
    for row in rows:
        label, value = _label_and_value(row)
        if row.kind is RowKind.TEXT:
            needs.append(min(width(label), _PARAGRAPH))
        elif row.kind is RowKind.CHOICE:
            slider = 0 if row.fraction is None else _SLIDER + _GAP
            needs.append(width(label) + _GAP + slider + value_room + _ARROWS)
        elif row.kind is RowKind.FIELD:
            needs.append(width(label) + _GAP + _FIELD)
        elif not _in_columns(row):
            needs.append(width(label) + (_GAP + width(value) if value else 0))
    return max(needs) + 2 * MARGIN


def lay_out(rows: Sequence[Row], selected: int | None, room: int) -> list[list[Line]]:
    """Return the lines of each row."""
    room -= 2 * MARGIN
    value_room = min(_value_room(rows), room // 2)
    result: list[list[Line]] = []
    for group in _groups(rows):
        table = _fitted(_columns(group), room)
        for row in group:
            chosen = len(result) == selected
            pens = _pens(row, chosen)
            before = spots("▸ " if chosen else "• " if row.marked else "  ", pens.accent)
            after = spots(" " * MARGIN, pens.main)
            if row.kind is RowKind.TEXT:
                paragraph = wrap(_label_and_value(row)[0], room)
                lines = [spots(align(line, room), pens.main) for line in paragraph]
            elif _in_columns(row):
                lines = [_table_line(row, table, room, pens)]
            else:
                lines = [_labelled(row, room, value_room, pens, chosen)]
            result.append([before + line + after for line in lines])
    return result


def _pens(row: Row, chosen: bool) -> _Pens:
    paper = colours.SELECTION if chosen else colours.GROUND
    inks = [colours.TEXT, colours.MUTED, colours.ACCENT, colours.FRAME]
    if chosen:
        inks[:2] = colours.LIGHT, colours.TEXT
    if row.marked:
        inks[:3] = [colours.GOLD] * 3
    elif row.kind is RowKind.HEADING:
        inks[:2] = [colours.ACCENT] * 2
    bold = chosen or row.marked or row.kind is RowKind.HEADING
    return _Pens(*(Style(ink, paper, bold, solid=chosen) for ink in inks))


def _label_and_value(row: Row) -> tuple[str, str]:
    label, value, *_ = *row.cells, "", ""
    return label, value


def _value_room(rows: Sequence[Row]) -> int:
    values = [_label_and_value(row)[1] for row in rows if row.kind is RowKind.CHOICE]
    return max([_SHORTEST_VALUE, *map(width, values)])


def _labelled(row: Row, room: int, value_room: int, pens: _Pens, chosen: bool) -> list[Spot]:
    label, value = _label_and_value(row)
    spare = room - width(label) - _GAP
    if row.kind is RowKind.HEADING:
        title = spots(shorten(label + " ", room), pens.main)
        return title + spots("─" * (room - len(title)), pens.faint._replace(bold=False))
    if row.kind is RowKind.CHOICE:
        right = _choice(value, value_room, pens, chosen)
        if row.fraction is not None and (length := min(_SLIDER, spare - len(right) - _GAP)) > 3:
            bar = slider(row.fraction, length, pens.accent, pens.faint)
            right = bar + spots(" " * _GAP, pens.main) + right
    elif row.kind is RowKind.FIELD:
        length = max(spare, room // 2)
        right = spots(tail(value, length - 1), pens.main)
        right += spots("█" if chosen else "", pens.accent._replace(solid=False))
        right += spots("_" * (length - len(right)), pens.faint)
    else:
        right = spots(shorten(value, max(spare, room // 2)), pens.quiet)
    return spots(align(label, room - len(right)), pens.main) + right


def _choice(value: str, room: int, pens: _Pens, chosen: bool) -> list[Spot]:
    value = shorten(value, room)
    centred = align(" " * ((room - width(value)) // 2) + value, room)
    arrows = pens.accent if chosen else pens.faint
    return spots("◂ ", arrows) + spots(centred, pens.main) + spots(" ▸", arrows)


def arrow_at(choice: Line, x: int) -> int:
    """Return -1 or 1 for a column on or next to one of a choice's arrows, or else 0."""
    near = [character for character, _ in choice[max(MARGIN, x - 1) : x + 2]]
    return ("▸" in near) - ("◂" in near)


def slider(fraction: float, length: int, full: Style, empty: Style) -> list[Spot]:
    knob = round(min(1.0, max(0.0, fraction)) * (length - 1))
    return spots("━" * knob + "●", full) + spots("─" * (length - 1 - knob), empty)


def _groups(rows: Sequence[Row]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(rows, lambda row: row.kind in _TABLE_KINDS)]


def _in_columns(row: Row) -> bool:
    return row.kind in _TABLE_KINDS and len(row.cells) > 1


def _columns(group: Sequence[Row]) -> list[_Column]:
    rows = [row for row in group if _in_columns(row)]
    table = []
    for index in range(max((len(row.cells) for row in rows), default=0)):
        cells = [(row.cells[index], row.kind) for row in rows if index < len(row.cells)]
        values = [text for text, kind in cells if text and kind is not RowKind.HEADING]
        numbers = sum(1 for text in values if _NUMBER.fullmatch(text))
        table.append(_Column(max(width(text) for text, _ in cells), 2 * numbers > len(values)))
    return table


def _fitted(table: list[_Column], room: int) -> list[_Column]:
    """Narrow the widest columns until the table fits. Words give way before numbers."""
    table = table.copy()
    for _ in range(sum(column.width + 1 for column in table) - 1 - room):
        widest = max(table, key=lambda c: (not c.numeric and c.width > 4, c.width))
        table[table.index(widest)] = widest._replace(width=max(0, widest.width - 1))
    return table


def _table_line(row: Row, table: list[_Column], room: int, pens: _Pens) -> list[Spot]:
    gaps = len(table) - 1
    spare = room - sum(column.width for column in table)
    # A rank stays close to what it ranks.
    first_gap = min(spare // gaps, _GAP) if table[0].numeric and gaps > 1 else spare // gaps
    rest = [(spare - first_gap + index) // (gaps - 1) for index in range(gaps - 1)]
    spacing = [first_gap, *rest, 0]
    line: list[Spot] = []
    for index, (text, column) in enumerate(zip(row.cells, table, strict=False)):
        is_label = index == 0 and row.kind is RowKind.FACT
        cell = align(text, column.width, right=column.numeric)
        line += spots(cell + " " * spacing[index], pens.quiet if is_label else pens.main)
    return (line + spots(" " * room, pens.main))[:room]
