"""One player's board: the field, its walls, and the panels beside it."""

from collections.abc import Iterator

from tilecade.blocks.engine.pieces import KIND
from tilecade.terminal import colours, lettering
from tilecade.terminal.blocks.halves import Shown, in_halves
from tilecade.terminal.blocks.layout import BoardLayout, has_stats_under
from tilecade.terminal.blocks.looks import THEMES, piece_colours, tiles_of
from tilecade.terminal.blocks.panels import PanelPainter
from tilecade.terminal.blocks.tiles import HALF, State
from tilecade.terminal.canvas import Box, Canvas, Glyph, Rendering, Style
from tilecade.text import shorten, width
from tilecade.ui.views.blocks import BoardView, EffectKind

_LONGEST_WORDS = 12  # of a callout or a name
_SHORTEST_NAME = 3


class BoardPainter:
    def __init__(
        self, canvas: Canvas, view: BoardView, layout: BoardLayout, rendering: Rendering
    ) -> None:
        self._canvas, self._view, self._layout, self._finish = canvas, view, layout, rendering
        self._look, self._theme = view.look, THEMES[view.look.cells]
        self._tile = tiles_of(view.look, rendering)

    def draw(self, x: int, y: int) -> None:
        """Draw the board with its top left corner at (x, y)."""
        view, layout = self._view, self._layout
        columns, rows = view.width * layout.cell.columns, layout.cell.rows_of(view.height)
        whole = Box(x, y, layout.width, layout.height)
        field = Box(x + layout.left + 1, y + layout.above, columns, rows)
        words = _widened(field, whole)
        if self._look.monochrome:
            self._canvas.fill(whole, self._theme.paper)
        self._draw_walls(field)
        if layout.cell == HALF:
            self._draw_halves(field)
        else:
            self._draw_field(field)
        self._draw_garbage(field)
        self._draw_progress(field)
        callouts = words._replace(y=field.y + max(0, min(2, rows - len(view.callouts))))
        panels = PanelPainter(self._canvas, view, layout, self._finish)
        if has_stats_under(view):
            panels.draw_under(field)
        elif layout.panel:
            callouts = panels.draw(field._replace(height=whole.bottom - 1 - field.y)) or callouts
        self._draw_name(words)
        self._draw_callouts(callouts)
        if layout.cell != HALF:
            self._draw_piece(field)
        if view.banner:
            self._draw_banner(field, words)

    def _draw_walls(self, field: Box) -> None:
        view, look = self._view, self._look
        alarmed = view.danger and not view.lost
        style = Style(
            colours.DANGER if alarmed and not look.monochrome else self._theme.frame,
            self._theme.paper,
        )
        walls = field.inset(-1, -1)
        self._canvas.frame(walls, style, self._theme.walls)
        if look.open_top:
            self._canvas.write(walls.x, walls.y, " " * walls.width, style)
        if alarmed and (self._finish.lettered or look.monochrome):
            for x in (walls.x, field.right):
                self._canvas.stamp(x, field.y, [[("!", style._replace(bold=True))]] * 3)

    def _draw_name(self, box: Box) -> None:
        view = self._view
        if view.name:
            onward = view.target not in ("", view.attacker) and not view.lost
            room = box.width - width(view.name) - len("  ▸  ")
            target = f" ▸ {shorten(view.target, room)}" if onward and room >= _SHORTEST_NAME else ""
            label = shorten(view.name, box.width - 2 - width(target)) + target
            style = Style(self._theme.value, self._theme.paper, bold=True)
            self._canvas.centre(box, box.bottom, f" {label} ", style)

    def _draw_halves(self, field: Box) -> None:
        view, grid = self._view, self._cells()
        for x, y, cell in view.piece if view.lamps is None else ():
            if y < len(grid):
                grid[y][x] = (cell, State.GREYED if view.lost else State.PLAIN)
        lines = in_halves(grid, self._look, self._finish)
        self._canvas.stamp(field.x, field.bottom - len(lines), lines)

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

    def _cells(self) -> list[list[Shown]]:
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
        if self._theme.outlines_stack:
            for row, above in zip(grid, rows[1:], strict=False):
                for x, (cell, state) in enumerate(row):
                    if cell and state is State.PLAIN and not above[x]:
                        row[x] = (cell, State.BARE)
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
        view, look, size = self._view, self._look, self._layout.cell
        ready, young = (
            (self._theme.value,) * 2 if look.monochrome else (colours.DANGER, colours.GOLD)
        )
        meter = [[("█", Style(ready, self._theme.paper))]] * size.rows_of(view.garbage_ready)
        meter += [[("░", Style(young, self._theme.paper))]] * size.rows_of(view.garbage_young)
        meter = meter[: field.height]
        self._canvas.stamp(field.x - 1, field.bottom - len(meter), reversed(meter))

    def _draw_progress(self, field: Box) -> None:
        """The right wall thickens from the floor, as a racer nears the goal."""
        ink = self._theme.value if self._look.monochrome else colours.ACCENT
        rows = round(field.height * (self._view.progress or 0))
        bar = [[("█", Style(ink, self._theme.paper))]] * rows
        self._canvas.stamp(field.right, field.bottom - rows, bar)

    def _draw_callouts(self, box: Box) -> None:
        inks, paper = piece_colours(self._look, self._finish), self._theme.paper
        for offset, callout in enumerate(self._view.callouts):
            ink = inks[callout.kind]
            faded = ink.towards(paper, 0.5) if callout.age > 0.75 else ink
            self._canvas.centre(box, box.y + offset, callout.text, Style(faded, paper, True))

    def _draw_banner(self, field: Box, words: Box) -> None:
        text, look = self._view.banner, self._look
        ink, paper = (
            (self._theme.value, self._theme.paper)
            if look.monochrome
            else (colours.GOLD, colours.PANEL)
        )
        lines = lettering.large(text, ink, paper)
        fits = len(lines[0]) + 2 <= field.width and len(lines) + 2 <= field.height
        if fits and lettering.can_spell(text):
            box = field.centred(len(lines[0]), len(lines))
            self._canvas.fill(box.inset(-min(2, (field.width - box.width) // 2), -1), paper)
            self._canvas.stamp(box.x, box.y, lines)
            return
        strip = (field if width(text) <= field.width else words).centred(
            max(field.width, min(width(text), words.width)), min(3, field.height)
        )
        self._canvas.fill(strip, paper)
        spaced = " ".join(text) if 2 * width(text) <= field.width else text
        self._canvas.centre(strip, strip.y + 1, spaced, Style(ink, paper, bold=True))


def _widened(field: Box, whole: Box) -> Box:
    """Words may overhang a narrow field, as far as the board goes."""
    columns = min(max(field.width, _LONGEST_WORDS), whole.width)
    x = max(whole.x, min(field.centred(columns, 0).x, whole.right - columns))
    return field._replace(x=x, width=columns)
