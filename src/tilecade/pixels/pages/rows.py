"""The rows of a page: how much room each needs, and how each is drawn."""

from tilecade.pixels import font
from tilecade.pixels.art import box, sprite
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.pages import plot
from tilecade.pixels.palette import BLUE, CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.ui import page_layout
from tilecade.ui.page_layout import TABLE_KINDS, Line
from tilecade.ui.tables import Column
from tilecade.ui.views.screen import FIELD_COLUMNS, Row, RowKind

INDENT = 16
_HEIGHTS = {RowKind.HEADING: 16, RowKind.RECORD: 14, RowKind.FACT: 12, RowKind.TEXT: 12}
_CONTROL_HEIGHT = 17
_GAP_HEIGHT = 6
_COLUMN_GAP = 12
_ARROW_WIDTH = 14
_SLIDER_WIDTH = 64
_CHOICE_WIDTH = 150
_FIELD_WIDTH = 136


def natural_width(rows: tuple[Row, ...]) -> int:
    """Return the width at which nothing has to be shortened."""
    others = [_row_width(row) for row in rows if not page_layout.in_table(row)]
    return max([page_layout.widest_table(rows) * font.WIDTH, *others]) + 2 * INDENT


def lay_out(rows: tuple[Row, ...], width: int) -> tuple[Line, ...]:
    return page_layout.lay_out(rows, (width - 2 * INDENT) // font.WIDTH)


def height(line: Line) -> int:
    row = line.row
    if row.plot:
        return plot.HEIGHT
    if row.kind is RowKind.TEXT and not row.cells[0]:
        return _GAP_HEIGHT
    return _HEIGHTS.get(RowKind.TEXT if row.wraps else row.kind, _CONTROL_HEIGHT)


def _row_width(row: Row) -> int:
    label = font.BOLD.width(row.cells[0]) + _COLUMN_GAP
    match row.kind:
        case RowKind.TEXT:
            return 0
        case RowKind.PLOT:
            return plot.WIDTH
        case RowKind.RECORD | RowKind.FACT:
            return font.PLAIN.width(row.cells[0])
        case RowKind.CHOICE:
            return label + _choice_width(row)
        case RowKind.FIELD if row.wraps:
            return FIELD_COLUMNS * font.WIDTH
        case RowKind.FIELD:
            return label + _FIELD_WIDTH
        case _:
            return label + sum(map(font.PLAIN.width, row.cells[1:]))


def _choice_width(row: Row) -> int:
    slider = 0 if row.fraction is None else _SLIDER_WIDTH + 6
    return max(_CHOICE_WIDTH, font.PLAIN.width(row.cells[1]) + slider + 2 * _ARROW_WIDTH)


def _cell_area(column: Column, line: Rect) -> Rect:
    # The pixels that make no whole character go after the first column, so the last ends flush.
    left = column.left * font.WIDTH + (line.width % font.WIDTH if column.left else 0)
    return Rect(line.x + left, line.y, column.width * font.WIDTH, line.height)


def arrows(row: Row, rect: Rect) -> tuple[Rect, Rect]:
    """Return where a CHOICE's left and right arrows are."""
    right = Rect(rect.right - INDENT - _ARROW_WIDTH + 5, rect.y, _ARROW_WIDTH, rect.height)
    width = min(_choice_width(row), rect.width * 2 // 3)
    return right.move(_ARROW_WIDTH - width, 0), right


def draw_line(canvas: Canvas, line: Line, rect: Rect, selected: bool) -> None:
    row = line.row
    inside = rect.inflate(-2 * INDENT, 0)
    if row.plot:
        plot.draw_plot(canvas, row.plot, inside)
        return
    if row.wraps:
        _draw_field_line(canvas, row.cells[1], row.cursor, inside, row.all_selected)
        return
    if selected:
        box(canvas, rect.inflate(-10, 0), BLUE.dark, BLUE.base, radius=2)
        pointer = sprite("marks", "right", YELLOW.base)
        canvas.blit(pointer, (rect.x + 9, rect.centery - pointer.rect.centery))
    colour = YELLOW.base if row.marked else WHITE if selected else SLATE.light
    if row.kind is RowKind.HEADING:
        _draw_heading(canvas, line, inside)
    elif line.columns:
        for cell, column in zip(row.cells, line.columns, strict=False):
            area = _cell_area(column, inside)
            is_value = column.left > 0 and not row.marked
            font.write(
                canvas, cell, area, WHITE if is_value else colour, align=column.right_aligned
            )
    elif row.kind in (RowKind.TEXT, *TABLE_KINDS):
        font.write(canvas, row.cells[0], inside, colour)
    else:
        inside = inside.with_width(_draw_control(canvas, row, rect, selected) - inside.x)
        style = font.first_fit(row.cells[0], inside.width, font.BOLD)
        font.write(canvas, row.cells[0], inside, colour, style)


def _draw_field_line(
    canvas: Canvas, text: str, cursor: int | None, area: Rect, all_selected: bool
) -> None:
    canvas.fill(NIGHT.shadow, area.inflate(8, 0))
    if all_selected:
        canvas.fill(BLUE.dark, area.with_width(font.PLAIN.width(text.rstrip())))
    font.write(canvas, text, area, WHITE)
    if cursor is not None:
        x = area.x + font.PLAIN.width(text[:cursor])
        canvas.fill(YELLOW.base, (x - 1, area.y + 1, 1, font.HEIGHT))


def _draw_heading(canvas: Canvas, line: Line, area: Rect) -> None:
    if line.columns:
        for cell, column in zip(line.row.cells, line.columns, strict=False):
            place = _cell_area(column, Rect(area.x, area.y, area.width, area.height - 2))
            font.write(canvas, cell, place, CYAN.base, align=column.right_aligned)
        canvas.fill(SLATE.shadow, (area.x, area.bottom - 3, area.width, 1))
    else:
        end = font.write(canvas, line.row.cells[0].upper(), area, CYAN.base).right + 5
        canvas.fill(SLATE.shadow, (end, area.centery, max(0, area.right - end), 1))


def _draw_control(canvas: Canvas, row: Row, rect: Rect, selected: bool) -> int:
    """Draw what stands to the right of a label, and return where the label has to end."""
    area = rect.inflate(-2 * INDENT, 0)
    if row.kind is RowKind.CHOICE:
        return _draw_choice(canvas, row, rect, selected)
    if row.kind is RowKind.FIELD:
        slot = Rect(area.right - _FIELD_WIDTH, rect.y + 2, _FIELD_WIDTH, rect.height - 4)
        box(canvas, slot, NIGHT.shadow, BLUE.light if selected else SLATE.shadow, radius=2)
        shown, cursor = page_layout.field_in_sight(row, (_FIELD_WIDTH - 12) // font.WIDTH)
        inside = slot.inflate(-8, -2)
        if row.all_selected:
            canvas.fill(BLUE.dark, (inside.x, inside.y, font.PLAIN.width(shown), inside.height))
        font.write(canvas, shown, inside, WHITE)
        if selected:
            x = inside.x + cursor * font.WIDTH
            canvas.fill(YELLOW.base, (x - 1, slot.y + 2, 2, slot.height - 4))
        return slot.x
    if len(row.cells) == 1:
        return area.right
    label = min(font.PLAIN.width(row.cells[0]) + _COLUMN_GAP, area.width // 2)
    detail = Rect(area.x + label, area.y, area.width - label, area.height)
    colour = CYAN.light if selected else SLATE.light
    return font.write(canvas, row.cells[1], detail, colour, align=1).x - font.WIDTH


def _draw_choice(canvas: Canvas, row: Row, rect: Rect, selected: bool) -> int:
    left, right = arrows(row, rect)
    for name, place in (("left", left), ("right", right)):
        arrow = sprite("marks", name, YELLOW.base if selected else SLATE.dark)
        canvas.blit(arrow, arrow.rect.centred_on(*place.center))
    value = Rect(left.right, rect.y, right.x - left.right, rect.height)
    if row.fraction is None:
        font.write(canvas, row.cells[1], value, WHITE, align=0.5)
    else:
        track = Rect(value.x + 2, rect.centery - 1, _SLIDER_WIDTH - 4, 3)
        draw_slider(canvas, track, row.fraction)
        font.write(canvas, row.cells[1], value, WHITE, align=1)
    return left.x


def draw_slider(canvas: Canvas, track: Rect, fraction: float) -> None:
    filled = round(track.width * min(1.0, max(0.0, fraction)))
    canvas.fill(SLATE.shadow, track)
    canvas.fill(CYAN.base, track.with_width(filled))
    canvas.fill(WHITE, (track.x + filled - 1, track.y - 2, 3, track.height + 4))
