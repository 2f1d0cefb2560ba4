"""The rows of a page: how much room each needs, and how each is drawn."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, groupby

from pygame import Rect, Surface

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.palette import BLUE, CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.ui.views.screen import FIELD_COLUMNS, Row, RowKind

SELECTABLE = (RowKind.ACTION, RowKind.CHOICE, RowKind.FIELD, RowKind.RECORD)
INDENT = 16
_TABLE = (RowKind.HEADING, RowKind.RECORD, RowKind.FACT)
_HEIGHTS = {RowKind.HEADING: 16, RowKind.RECORD: 14, RowKind.FACT: 12, RowKind.TEXT: 12}
_CONTROL_HEIGHT = 17
_GAP_HEIGHT = 6
_COLUMN_GAP = 12
_ARROW_WIDTH = 14
_SLIDER_WIDTH = 64
_CHOICE_WIDTH = 150
_FIELD_WIDTH = 136
_FIELD_LINE = re.compile(rf".{{0,{FIELD_COLUMNS - 1}}} |.{{1,{FIELD_COLUMNS}}}")
_NUMBER = re.compile(r"[-+#]?[\d.,: ]*(%|/s|s|x| ms)?")


@dataclass(frozen=True, slots=True)
class Column:
    left: int
    width: int
    align: float


@dataclass(frozen=True, slots=True)
class Line:
    """A row as laid out, or one line of a wrapped paragraph."""

    index: int  # of its row in the page
    row: Row
    height: int
    columns: tuple[Column, ...] = ()


def natural_width(rows: tuple[Row, ...]) -> int:
    """Return the width at which nothing has to be shortened."""
    widths = [0]
    for in_table, group in groupby(rows, _in_table):
        if in_table:
            columns = _column_widths(list(group))
            widths.append(sum(columns) + _COLUMN_GAP * (len(columns) - 1))
        else:
            widths.extend(map(_row_width, group))
    return max(widths) + 2 * INDENT


@lru_cache(maxsize=4)
def lay_out(rows: tuple[Row, ...], width: int) -> tuple[Line, ...]:
    room = width - 2 * INDENT
    lines: list[Line] = []
    for in_table, group in groupby(enumerate(rows), lambda pair: _in_table(pair[1])):
        numbered = list(group)
        columns = _columns([row for _, row in numbered], room) if in_table else ()
        for index, row in numbered:
            height = _HEIGHTS.get(row.kind, _CONTROL_HEIGHT)
            if row.cursor is not None:
                lines.extend(
                    Line(index, part, _HEIGHTS[RowKind.TEXT]) for part in _field_lines(row)
                )
            elif row.kind is not RowKind.TEXT:
                lines.append(Line(index, row, height, columns))
            elif parts := font.wrap(row.cells[0], room):
                lines.extend(
                    Line(index, Row(row.kind, (p,), None, row.marked), height) for p in parts
                )
            else:
                lines.append(Line(index, row, _GAP_HEIGHT))
    return tuple(lines)


def _field_lines(row: Row) -> list[Row]:
    """Wrap a field, keeping every space. Each line has the cursor as counted from its start."""
    parts, cursor = _FIELD_LINE.findall(row.cells[1] + " "), row.cursor or 0
    starts = accumulate(map(len, parts), initial=0)
    return [
        replace(row, cells=("", part), cursor=cursor - start)
        for part, start in zip(parts, starts, strict=False)
    ]


def _in_table(row: Row) -> bool:
    return row.kind in _TABLE and (row.kind is not RowKind.HEADING or len(row.cells) > 1)


def _row_width(row: Row) -> int:
    label = len(row.cells[0]) * font.BOLD.pitch + _COLUMN_GAP
    match row.kind:
        case RowKind.TEXT:
            return 0
        case RowKind.CHOICE:
            return label + _choice_width(row)
        case RowKind.FIELD if row.cursor is not None:
            return FIELD_COLUMNS * font.WIDTH
        case RowKind.FIELD:
            return label + _FIELD_WIDTH
        case _:
            return label + sum(map(len, row.cells[1:])) * font.WIDTH


def _choice_width(row: Row) -> int:
    slider = 0 if row.fraction is None else _SLIDER_WIDTH + 6
    return max(_CHOICE_WIDTH, len(row.cells[1]) * font.WIDTH + slider + 2 * _ARROW_WIDTH)


def _column_widths(table: list[Row]) -> list[int]:
    return [
        font.WIDTH * max(len(row.cells[column]) for row in table if column < len(row.cells))
        for column in range(max(len(row.cells) for row in table))
    ]


def _columns(table: list[Row], room: int) -> tuple[Column, ...]:
    widths = _column_widths(table)
    gaps = max(1, len(widths) - 1)
    # The widest column gives way first, so that a long name never cuts a number short.
    widths = [min(width, room) for width in widths]
    while sum(widths) + gaps * font.WIDTH > room and max(widths) > font.WIDTH:
        widths[widths.index(max(widths))] -= font.WIDTH
    gap = (room - sum(widths)) // gaps
    body = [row.cells for row in table if row.kind is not RowKind.HEADING]
    columns = []
    for index, width in enumerate(widths):
        values = [cells[index] for cells in body if index < len(cells)]
        numbers = sum(bool(_NUMBER.fullmatch(value)) for value in values)
        right = 2 * numbers > len(values) or (index == 1 and len(widths) == 2)
        columns.append(Column(sum(widths[:index]) + gap * index, width, float(right)))
    return tuple(columns)


def arrows(row: Row, rect: Rect) -> tuple[Rect, Rect]:
    """Return where a CHOICE's left and right arrows are."""
    right = Rect(rect.right - INDENT - _ARROW_WIDTH + 5, rect.y, _ARROW_WIDTH, rect.height)
    width = min(_choice_width(row), rect.width * 2 // 3)
    return right.move(_ARROW_WIDTH - width, 0), right


def draw_line(canvas: Surface, line: Line, rect: Rect, selected: bool) -> None:
    row = line.row
    inside = rect.inflate(-2 * INDENT, 0)
    if row.cursor is not None:
        _draw_field_line(canvas, row.cells[1], row.cursor, inside, all_selected=row.marked)
        return
    if selected:
        box(canvas, rect.inflate(-10, 0), BLUE.dark, BLUE.base, radius=2)
        pointer = sprite("marks", "right", YELLOW.base)
        canvas.blit(pointer, pointer.get_rect(midleft=(rect.x + 9, rect.centery)))
    colour = YELLOW.base if row.marked else WHITE if selected else SLATE.light
    if row.kind is RowKind.HEADING:
        _draw_heading(canvas, line, inside)
    elif row.kind is RowKind.TEXT:
        font.write(canvas, row.cells[0], inside, colour)
    elif line.columns:
        for cell, column in zip(row.cells, line.columns, strict=False):
            area = Rect(inside.x + column.left, rect.y, column.width, rect.height)
            is_value = column.left > 0 and not row.marked
            font.write(canvas, cell, area, WHITE if is_value else colour, align=column.align)
    else:
        inside.width = _draw_control(canvas, row, rect, selected) - inside.x
        style = font.first_fit(row.cells[0], inside.width, font.BOLD)
        font.write(canvas, row.cells[0], inside, colour, style)


def _draw_field_line(
    canvas: Surface, text: str, cursor: int, area: Rect, all_selected: bool
) -> None:
    canvas.fill(NIGHT.shadow, area.inflate(8, 0))
    if all_selected:
        canvas.fill(BLUE.dark, area.move_to(width=len(text.rstrip()) * font.WIDTH))
    font.write(canvas, text, area, WHITE)
    if 0 <= cursor < len(text):
        canvas.fill(YELLOW.base, (area.x + cursor * font.WIDTH - 1, area.y + 1, 1, font.HEIGHT))


def _draw_heading(canvas: Surface, line: Line, area: Rect) -> None:
    if line.columns:
        for cell, column in zip(line.row.cells, line.columns, strict=False):
            place = Rect(area.x + column.left, area.y, column.width, area.height - 2)
            font.write(canvas, cell, place, CYAN.base, align=column.align)
        canvas.fill(SLATE.shadow, (area.x, area.bottom - 3, area.width, 1))
    else:
        end = font.write(canvas, line.row.cells[0].upper(), area, CYAN.base).right + 5
        canvas.fill(SLATE.shadow, (end, area.centery, max(0, area.right - end), 1))


def _draw_control(canvas: Surface, row: Row, rect: Rect, selected: bool) -> int:
    """Draw what stands to the right of a label, and return where the label has to end."""
    area = rect.inflate(-2 * INDENT, 0)
    if row.kind is RowKind.CHOICE:
        return _draw_choice(canvas, row, rect, selected)
    if row.kind is RowKind.FIELD:
        slot = Rect(area.right - _FIELD_WIDTH, rect.y + 2, _FIELD_WIDTH, rect.height - 4)
        box(canvas, slot, NIGHT.shadow, BLUE.light if selected else SLATE.shadow, radius=2)
        tail = row.cells[1][-((_FIELD_WIDTH - 12) // font.WIDTH) :]
        end = font.write(canvas, tail, slot.inflate(-8, 0), WHITE).right
        if selected:
            canvas.fill(YELLOW.base, (end, slot.y + 2, 2, slot.height - 4))
        return slot.left
    if len(row.cells) == 1:
        return area.right
    label = min(len(row.cells[0]) * font.WIDTH + _COLUMN_GAP, area.width // 2)
    detail = Rect(area.x + label, area.y, area.width - label, area.height)
    colour = CYAN.light if selected else SLATE.light
    return font.write(canvas, row.cells[1], detail, colour, align=1).left - font.WIDTH


def _draw_choice(canvas: Surface, row: Row, rect: Rect, selected: bool) -> int:
    left, right = arrows(row, rect)
    for name, place in (("left", left), ("right", right)):
        arrow = sprite("marks", name, YELLOW.base if selected else SLATE.dark)
        canvas.blit(arrow, arrow.get_rect(center=place.center))
    value = Rect(left.right, rect.y, right.left - left.right, rect.height)
    if row.fraction is None:
        font.write(canvas, row.cells[1], value, WHITE, align=0.5)
    else:
        track = Rect(value.x + 2, rect.centery - 1, _SLIDER_WIDTH - 4, 3)
        draw_slider(canvas, track, row.fraction)
        font.write(canvas, row.cells[1], value, WHITE, align=1)
    return left.left


def draw_slider(canvas: Surface, track: Rect, fraction: float) -> None:
    filled = round(track.width * min(1.0, max(0.0, fraction)))
    canvas.fill(SLATE.shadow, track)
    canvas.fill(CYAN.base, (track.topleft, (filled, track.height)))
    canvas.fill(WHITE, (track.x + filled - 1, track.y - 2, 3, track.height + 4))
