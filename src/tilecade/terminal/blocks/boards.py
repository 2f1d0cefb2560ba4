"""One player's board: the field, its walls, and the panels beside it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilecade.blocks.engine.pieces import KIND, NORTH, SHAPES
from tilecade.terminal import colours, lettering
from tilecade.terminal.blocks.looks import SMALL, THEMES, Size, State, piece_colours, tiles_of
from tilecade.terminal.canvas import Box, Canvas, Glyph, Rendering, Style
from tilecade.text import align, shorten, width
from tilecade.ui.views.blocks import BoardView, EffectKind

_NARROW_PANEL = 9  # the longest piece, and a space
_WIDE_PANEL = 14  # the longest callout, and a space on each side
_ROWS_UNDER_LAMPS = 2


@dataclass(frozen=True, slots=True)
class BoardLayout:
    """How large a board is drawn."""

    cell: Size
    panel: int  # the width of each panel; 0 leaves them out
    left: int  # the width of the left panel, which only rules with a hold can have
    above: int  # rows above the field: its frame, or where pieces come in
    width: int
    height: int


def layouts(
    board: BoardView, *, panels: bool = True, crowded: bool = False
) -> Iterator[BoardLayout]:
    """Yield the ways to draw a board, best first. If `crowded`, hold may go on the right."""
    panels = panels and bool(board.stats or board.previews or board.hold is not None)
    for cell in THEMES[board.look.cells].sizes:
        above = cell.rows if board.look.open_top else 1
        walled, height = board.width * cell.columns + 2, above + board.height * cell.rows + 1
        if board.lamps is not None:
            yield BoardLayout(cell, 0, 0, above, walled, height + _ROWS_UNDER_LAMPS)
            continue
        widths = (max(_WIDE_PANEL, 4 * cell.columns + 3), _WIDE_PANEL, _NARROW_PANEL)
        for panel in widths if panels else (0,):
            left = 0 if board.hold is None else panel
            yield BoardLayout(cell, panel, left, above, left + walled + panel, height)
        if crowded and board.hold is not None:
            yield BoardLayout(cell, _NARROW_PANEL, 0, above, walled + _NARROW_PANEL, height)


class BoardPainter:
    def __init__(
        self, canvas: Canvas, view: BoardView, layout: BoardLayout, rendering: Rendering
    ) -> None:
        self._canvas, self._view, self._layout, self._finish = canvas, view, layout, rendering
        self._look, self._theme = view.look, THEMES[view.look.cells]
        self._tile = tiles_of(view.look, rendering)
        self._label = Style(self._theme.label, self._theme.paper)
        self._value = Style(self._theme.value, self._theme.paper, bold=True)

    def draw(self, x: int, y: int) -> None:
        """Draw the board with its top left corner at (x, y)."""
        view, layout = self._view, self._layout
        columns, rows = view.width * layout.cell.columns, view.height * layout.cell.rows
        field = Box(x + layout.left + 1, y + layout.above, columns, rows)
        if self._look.monochrome:
            self._canvas.fill(Box(x, y, layout.width, layout.height), self._theme.paper)
        self._draw_walls(field)
        self._draw_field(field)
        self._draw_garbage(field)
        callouts = field._replace(y=field.y + 2)
        if view.lamps is not None:
            self._draw_stats_under(field)
        elif layout.panel:
            callouts = self._draw_panels(field) or callouts
        self._draw_callouts(callouts)
        self._draw_piece(field)
        if view.banner:
            self._draw_banner(field)

    def _draw_walls(self, field: Box) -> None:
        view, look = self._view, self._look
        alarmed = view.danger and not view.lost
        style = Style(
            colours.DANGER if alarmed and not look.monochrome else self._theme.frame,
            self._theme.paper,
        )
        walls = field.inset(-1, -1)
        self._canvas.frame(walls, style)
        if look.open_top:
            self._canvas.write(walls.x, walls.y, " " * walls.width, style)
        if alarmed and (self._finish.lettered or look.monochrome):
            for x in (walls.x, field.right):
                self._canvas.stamp(x, field.y, [[("!", style._replace(bold=True))]] * 3)
        if view.name:
            onward = view.target not in ("", view.attacker) and not view.lost
            target = f" ▸ {shorten(view.target, field.width // 2 - 1)}" if onward else ""
            label = shorten(view.name, field.width - 2 - width(target)) + target
            self._canvas.centre(field, field.bottom, f" {label} ", self._value)

    def _draw_field(self, field: Box) -> None:
        view, size = self._view, self._layout.cell
        for y, cells in enumerate(self._cells()):
            top = field.bottom - (y + 1) * size.rows
            tiles = [self._tile(cell, state, size) for cell, state in cells]
            if y < view.height:
                for offset in range(size.rows):
                    line: list[Glyph] = [glyph for lines in tiles for glyph in lines[offset]]
                    self._canvas.put(field.x, top + offset, line)
                continue
            for x, (cell, state) in enumerate(cells):
                if cell and state is not State.TRAIL:
                    self._canvas.stamp(field.x + x * size.columns, top, tiles[x])

    def _draw_piece(self, field: Box) -> None:
        """Drawn late, so that no callout hides it."""
        view, size = self._view, self._layout.cell
        state = State.RESTING if view.lock_fraction > 0.5 else State.PLAIN
        for x, y, cell in view.piece if view.lamps is None else ():
            if y < view.height + self._look.open_top:
                lines = self._tile(cell, State.GREYED if view.lost else state, size)
                top = field.bottom - (y + 1) * size.rows
                self._canvas.stamp(field.x + x * size.columns, top, lines)

    def _cells(self) -> list[list[tuple[int, State]]]:
        """Return what each cell shows, bottom row first."""
        view = self._view
        if view.lamps is not None:
            starts = reversed(range(0, len(view.lamps), view.width))
            return [[(c, State.PLAIN) for c in view.lamps[i : i + view.width]] for i in starts]
        settled = State.GREYED if view.lost else State.PLAIN
        height = view.height + self._look.open_top
        rows = [*view.rows[:height], *[bytes(view.width)] * (height - len(view.rows))]
        grid = [
            [(cell, State.FLASHING if y in view.blinking else settled) for cell in row]
            for y, row in enumerate(rows)
        ]
        layers = [*self._effects(rows), *((x, y, cell, State.GHOST) for x, y, cell in view.ghost)]
        layers += [(x, y, cell, State.HINT) for x, y, cell in view.hint]
        for x, y, cell, state in layers:
            if 0 <= y < height:
                grid[y][x] = (cell, state)
        return grid

    def _effects(self, rows: list[bytes]) -> Iterator[tuple[int, int, int, State]]:
        middle = (self._view.width - 1) / 2
        for effect in self._view.effects:
            for x, y, cell in effect.cells:
                there = rows[y][x] if 0 <= y < len(rows) else 0
                if effect.kind is EffectKind.CLEAR:
                    if abs(x - middle) >= effect.age * 1.5 * middle:  # opens from the middle
                        yield x, y, cell, State.FLASHING
                elif effect.age > 0.5:
                    continue
                elif effect.kind is EffectKind.DROP and not there:
                    yield x, y, cell, State.TRAIL
                elif effect.kind is EffectKind.LOCK and there & KIND == cell & KIND:
                    yield x, y, there, State.GLOWING

    def _draw_garbage(self, field: Box) -> None:
        """The left wall thickens by as many rows as are waiting."""
        view, look, rows = self._view, self._look, self._layout.cell.rows
        ready, young = (
            (self._theme.value,) * 2 if look.monochrome else (colours.DANGER, colours.GOLD)
        )
        meter = [[("█", Style(ready, self._theme.paper))]] * (view.garbage_ready * rows)
        meter += [[("░", Style(young, self._theme.paper))]] * (view.garbage_young * rows)
        meter = meter[: field.height]
        self._canvas.stamp(field.x - 1, field.bottom - len(meter), reversed(meter))

    def _draw_panels(self, field: Box) -> Box | None:
        """Return the room that is left for callouts, if they fit beside the field."""
        view, layout = self._view, self._layout
        gap = 1 if layout.panel > _NARROW_PANEL else 0
        right = Box(field.right + 1 + gap, field.y, layout.panel - 1 - gap, field.height)
        held = State.GREYED if view.hold_used else State.PLAIN
        if view.hold is not None and not layout.left:
            right = self._draw_pieces(right, "HOLD", (view.hold,), held)
        right = self._draw_pieces(right, "NEXT", view.previews, State.PLAIN)
        attacker = (("From", view.attacker),) if view.attacker else ()
        if view.hold is None or not layout.left:
            self._draw_stats(right, view.stats + attacker, right_aligned=False)
            return None
        left = Box(field.x - layout.left, field.y, right.width, field.height)
        left = self._draw_pieces(left, "HOLD", (view.hold,), held, right_aligned=True)
        self._draw_stats(left, view.stats + attacker, right_aligned=True)
        if not gap:
            return None
        return right._replace(y=min(right.y, field.bottom + 1 - len(view.callouts)))

    def _draw_pieces(
        self,
        box: Box,
        title: str,
        kinds: tuple[int, ...],
        state: State,
        *,
        right_aligned: bool = False,
    ) -> Box:
        """Return what is left of the box below them."""
        if not kinds:
            return box
        size = self._layout.cell if 4 * self._layout.cell.columns <= box.width else SMALL
        self._canvas.write(box.x, box.y, align(title, box.width, right=right_aligned), self._label)
        top = box.y + 1 + (size.rows > 1)
        for kind in kinds:
            cells = SHAPES[kind][NORTH]
            highest = max((y for _, y, _ in cells), default=0)
            span = max((x + 1 for x, _, _ in cells), default=0) * size.columns
            start = box.right - span if right_aligned else box.x
            for x, y, cell in cells:
                lines = self._tile(cell, state, size)
                self._canvas.stamp(start + x * size.columns, top + (highest - y) * size.rows, lines)
            top += 3 * size.rows
        return Box(box.x, top, box.width, box.bottom - top)

    def _draw_stats(
        self, box: Box, stats: tuple[tuple[str, str], ...], *, right_aligned: bool
    ) -> None:
        pitch = 3 if 3 * len(stats) - 1 <= box.height else 2
        for y, (label, value) in zip(range(box.y, box.bottom - 1, pitch), stats, strict=False):
            if width(value) > box.width:
                value = value.replace(",", "")
            for row, text, style in ((y, label.upper(), self._label), (y + 1, value, self._value)):
                self._canvas.write(box.x, row, align(text, box.width, right=right_aligned), style)

    def _draw_stats_under(self, field: Box) -> None:
        stats = self._view.stats[: field.width // 8]
        for index, (label, value) in enumerate(stats):
            share = field.width // len(stats)
            column = field._replace(x=field.x + index * share, width=share)
            self._canvas.centre(column, field.bottom + 1, label.upper(), self._label)
            self._canvas.centre(column, field.bottom + 2, value, self._value)

    def _draw_callouts(self, box: Box) -> None:
        inks, paper = piece_colours(self._look, self._finish), self._theme.paper
        for offset, callout in enumerate(self._view.callouts):
            ink = inks[callout.kind]
            faded = ink.towards(paper, 0.5) if callout.age > 0.75 else ink
            self._canvas.centre(box, box.y + offset, callout.text, Style(faded, paper, True))

    def _draw_banner(self, field: Box) -> None:
        text, look = self._view.banner, self._look
        ink, paper = (
            (self._theme.value, self._theme.paper)
            if look.monochrome
            else (colours.GOLD, colours.PANEL)
        )
        lines = lettering.large(text, ink, paper)
        if lettering.can_spell(text) and len(lines[0]) + 2 <= field.width:
            box = field.centred(len(lines[0]), len(lines))
            self._canvas.fill(box.inset(-min(2, (field.width - box.width) // 2), -1), paper)
            self._canvas.stamp(box.x, box.y, lines)
            return
        strip = field.centred(field.width, 3)
        self._canvas.fill(strip, paper)
        spaced = " ".join(text) if 2 * width(text) <= field.width else text
        self._canvas.centre(strip, strip.y + 1, spaced, Style(ink, paper, bold=True))
