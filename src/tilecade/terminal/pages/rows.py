"""The rows of a page as lines of a given width: actions, choices, fields and tables."""

from collections.abc import Sequence
from typing import NamedTuple

from tilecade.terminal import colours
from tilecade.terminal.canvas import Glyph, Line, Style, glyphs
from tilecade.terminal.pages import plot
from tilecade.text import align, shorten, width
from tilecade.ui import page_layout
from tilecade.ui.tables import Column
from tilecade.ui.views.screen import Row, RowKind

MARGIN = 2  # on each side of a row, for the marks of selection
_GAP = 2
_SLIDER = 12
_ARROWS = 4
_SHORTEST_VALUE = 9  # so that the arrows stay put as a value changes
_FIELD = 18
_PARAGRAPH = 36


class _Styles(NamedTuple):
    main: Style
    quiet: Style
    accent: Style
    faint: Style


def natural_width(rows: Sequence[Row]) -> int:
    """Return the width at which nothing is cut short."""
    needs = [page_layout.widest_table(rows)]
    value_room = _value_room(rows)
    for row in rows:
        label, value = _label_and_value(row)
        if row.kind is RowKind.TEXT:
            needs.append(min(width(label), _PARAGRAPH))
        elif row.plot:
            needs.append(plot.WIDTH)
        elif row.kind is RowKind.CHOICE:
            slider = 0 if row.fraction is None else _SLIDER + _GAP
            needs.append(width(label) + _GAP + slider + value_room + _ARROWS)
        elif row.kind is RowKind.FIELD:
            needs.append(width(label) + _GAP + _FIELD)
        elif not page_layout.in_table(row):
            needs.append(width(label) + (_GAP + width(value) if value else 0))
    return max(needs) + 2 * MARGIN


def lay_out(rows: tuple[Row, ...], room: int) -> tuple[page_layout.Line, ...]:
    lines = page_layout.lay_out(rows, room - 2 * MARGIN)
    return tuple(line for line in lines for _ in range(plot.LINES if line.row.plot else 1))


def render(lines: Sequence[page_layout.Line], selected: int | None, room: int) -> list[Line]:
    room -= 2 * MARGIN
    value_room = min(_value_room([line.row for line in lines]), room // 2)
    result: list[Line] = []
    plotted: list[list[Glyph]] = []
    for line in lines:
        row, chosen = line.row, line.index == selected
        styles = _styles(row, chosen)
        if row.kind is RowKind.TEXT:
            middle = glyphs(align(row.cells[0], room), styles.main)
        elif row.plot:
            middle, *plotted = plotted or plot.plot_lines(row.plot, room)
        elif line.columns:
            middle = _table_line(row, line.columns, room, styles)
        else:
            middle = _labelled(row, room, value_room, styles, chosen)
        before = glyphs("▸ " if chosen else "• " if row.marked else "  ", styles.accent)
        result.append(before + middle + glyphs(" " * MARGIN, styles.main))
    return result


def _styles(row: Row, chosen: bool) -> _Styles:
    paper = colours.SELECTION if chosen else colours.GROUND
    inks = [colours.TEXT, colours.MUTED, colours.ACCENT, colours.FRAME]
    if chosen:
        inks[:2] = colours.LIGHT, colours.TEXT
    if row.marked:
        inks[:3] = [colours.GOLD] * 3
    elif row.kind is RowKind.HEADING:
        inks[:2] = [colours.ACCENT] * 2
    bold = chosen or row.marked or row.kind is RowKind.HEADING
    return _Styles(*(Style(ink, paper, bold, solid=chosen) for ink in inks))


def _label_and_value(row: Row) -> tuple[str, str]:
    label, value, *_ = *row.cells, "", ""
    return label, value


def _value_room(rows: Sequence[Row]) -> int:
    values = [_label_and_value(row)[1] for row in rows if row.kind is RowKind.CHOICE]
    return max([_SHORTEST_VALUE, *map(width, values)])


def _labelled(row: Row, room: int, value_room: int, styles: _Styles, chosen: bool) -> list[Glyph]:
    label, value = _label_and_value(row)
    spare = room - width(label) - _GAP
    if row.kind is RowKind.HEADING:
        title = glyphs(shorten(label + " ", room), styles.main)
        return title + glyphs("─" * (room - len(title)), styles.faint._replace(bold=False))
    if row.kind is RowKind.CHOICE:
        right = _choice(value, value_room, styles, chosen)
        if row.fraction is not None and (length := min(_SLIDER, spare - len(right) - _GAP)) > 3:
            bar = slider(row.fraction, length, styles.accent, styles.faint)
            right = bar + glyphs(" " * _GAP, styles.main) + right
    elif row.kind is RowKind.FIELD:
        right = _field(row, max(spare, room // 2), styles, chosen)
    else:
        right = glyphs(shorten(value, max(spare, room // 2)), styles.quiet)
    return glyphs(align(label, room - len(right)), styles.main) + right


def _field(row: Row, room: int, styles: _Styles, chosen: bool) -> list[Glyph]:
    shown, cursor = page_layout.field_in_sight(row, room - 1)
    inverse = Style(colours.GROUND, styles.accent.ink, solid=True)
    line = glyphs(shown, inverse if row.all_selected else styles.main)
    if chosen and cursor < len(line):
        # A terminal's cursor covers a character, where the window's stands before it.
        line[cursor] = (line[cursor][0], inverse._replace(solid=False))
    elif chosen:
        line += glyphs("█", styles.accent._replace(solid=False))
    return line + glyphs("_" * (room - len(line)), styles.faint)


def _choice(value: str, room: int, styles: _Styles, chosen: bool) -> list[Glyph]:
    value = shorten(value, room)
    centred = align(" " * ((room - width(value)) // 2) + value, room)
    arrows = styles.accent if chosen else styles.faint
    return glyphs("◂ ", arrows) + glyphs(centred, styles.main) + glyphs(" ▸", arrows)


def arrow_at(choice: Line, x: int) -> int:
    """Return -1 or 1 for a column on or next to one of a choice's arrows, or else 0."""
    near = [character for character, _ in choice[max(MARGIN, x - 1) : x + 2]]
    return ("▸" in near) - ("◂" in near)


def slider(fraction: float, length: int, full: Style, empty: Style) -> list[Glyph]:
    knob = round(min(1.0, max(0.0, fraction)) * (length - 1))
    return glyphs("━" * knob + "●", full) + glyphs("─" * (length - 1 - knob), empty)


def _table_line(row: Row, columns: Sequence[Column], room: int, styles: _Styles) -> list[Glyph]:
    line: list[Glyph] = []
    for index, (text, column) in enumerate(zip(row.cells, columns, strict=False)):
        is_label = index == 0 and row.kind is RowKind.FACT
        cell = align(text, column.width, right=column.right_aligned)
        line += glyphs(" " * (column.left - len(line)), styles.main)
        line += glyphs(cell, styles.quiet if is_label else styles.main)
    return (line + glyphs(" " * room, styles.main))[:room]
