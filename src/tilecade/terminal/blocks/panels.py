"""What stands beside a field: hold, previews, meters and figures."""

from functools import lru_cache

from tilecade.blocks.engine import lamps
from tilecade.terminal import colours, lettering
from tilecade.terminal.blocks.halves import EMPTY, in_halves
from tilecade.terminal.blocks.layout import NARROW_PANEL, BoardLayout
from tilecade.terminal.blocks.looks import THEMES, tiles_of
from tilecade.terminal.blocks.tiles import HALF, SMALL, Size, State
from tilecade.terminal.canvas import Box, Canvas, Rendering, Style, glyphs
from tilecade.text import align, width
from tilecade.ui.views.blocks import BoardView, Cell, Meter


class PanelPainter:
    """Each part is drawn at the top of a box, and returns what is left below it."""

    def __init__(
        self, canvas: Canvas, view: BoardView, layout: BoardLayout, rendering: Rendering
    ) -> None:
        self._canvas, self._view, self._layout, self._rendering = canvas, view, layout, rendering
        self._theme = theme = THEMES[view.look.cells]
        self._tile = tiles_of(view.look, rendering)
        self._label = Style(theme.label, theme.paper)
        self._value = Style(theme.value, theme.paper, bold=True)

    def draw(self, between: Box) -> Box | None:
        """Return the room that is left for callouts, if they fit beside the field."""
        view, layout = self._view, self._layout
        gap = 1 if layout.panel > NARROW_PANEL else 0
        right = Box(between.right + 1 + gap, between.y, layout.panel - 1 - gap, between.height)
        if not layout.left:
            self._draw_figures(self.draw_hold_and_next(right), right=False)
            return None
        left = right._replace(x=between.x - layout.left)
        self._draw_figures(self._draw_hold(left, right=True), right=True)
        right = self._draw_pieces(right, "NEXT", view.previews)
        if not gap:
            return None
        return right._replace(y=min(right.y, between.bottom + 1 - len(view.callouts)))

    def draw_hold_and_next(self, box: Box) -> Box:
        return self._draw_pieces(self._draw_hold(box, right=False), "NEXT", self._view.previews)

    def draw_under(self, field: Box) -> None:
        stats = self._view.stats[: field.width // 8]
        for index, (label, value) in enumerate(stats):
            share = field.width // len(stats)
            column = field._replace(x=field.x + index * share, width=share)
            self._canvas.centre(column, field.bottom + 1, label.upper(), self._label)
            self._canvas.centre(column, field.bottom + 2, value, self._value)

    def _draw_hold(self, box: Box, *, right: bool) -> Box:
        view = self._view
        state = State.GREYED if view.hold_used else State.PLAIN
        hold = () if view.hold is None else (view.hold,)
        return self._draw_pieces(box, "HOLD", hold, state, right=right)

    def _draw_pieces(
        self,
        box: Box,
        title: str,
        kinds: tuple[int, ...],
        state: State = State.PLAIN,
        *,
        right: bool = False,
    ) -> Box:
        if not kinds:
            return box
        shapes = self._view.shapes
        tallest = _tallest(shapes)
        size = self._piece_size(box, tallest, max(len(kinds), len(self._view.previews)))
        self._canvas.write(box.x, box.y, align(title, box.width, right=right), self._label)
        top = box.y + 1 + (size.rows > 1)
        for kind in kinds:
            if shape := shapes[kind]:
                x = box.right - _extent(shape)[0] * size.columns if right else box.x
                self._draw_piece(x, top, shape, state, size)
            top += size.rows_of(tallest) + max(1, size.rows)
        return _below(box, top)

    def _piece_size(self, box: Box, tallest: int, count: int) -> Size:
        for size in (max(self._layout.cell, SMALL), SMALL):
            if 4 * size.columns <= box.width and count * (tallest + 1) * size.rows <= self._rows:
                return size
        return HALF

    @property
    def _rows(self) -> int:
        return self._layout.height - self._layout.above - 1

    def _draw_piece(
        self, left: int, top: int, shape: tuple[Cell, ...], state: State, size: Size
    ) -> None:
        look = self._view.look
        cells = _from_top_left(shape, look.has_lamps)
        if size != HALF:
            for (x, y), cell in cells.items():
                lines = self._tile(cell, state, size)
                self._canvas.stamp(left + x * size.columns, top + y * size.rows, lines)
            return
        columns, rows = _extent(shape)
        grid = [
            [(cells[x, y], state) if (x, y) in cells else EMPTY for x in range(columns)]
            for y in reversed(range(rows))
        ]
        self._canvas.stamp(left, top, in_halves(grid, look, self._rendering, self._theme.paper))

    def _draw_figures(self, box: Box, *, right: bool) -> None:
        view = self._view
        for meter in view.meters:
            box = self._draw_meter(box, meter, right=right)
        stats = view.stats_beside(view.meters) + (("From", view.attacker),) * bool(view.attacker)
        pitch = 3 if 3 * len(stats) - 1 <= box.height else 2
        for y, (label, value) in zip(range(box.y, box.bottom - 1, pitch), stats, strict=False):
            if width(value) > box.width:
                value = value.replace(",", "")
            for row, text, style in ((y, label.upper(), self._label), (y + 1, value, self._value)):
                self._canvas.write(box.x, row, align(text, box.width, right=right), style)

    def _draw_meter(self, box: Box, meter: Meter, *, right: bool) -> Box:
        canvas, paper = self._canvas, self._theme.paper
        if box.height < (4 if meter.fraction is None else 3):
            return box
        ink = colours.DANGER if meter.charged else colours.GOLD
        lit = self._value if self._view.look.monochrome else Style(ink, paper, bold=True)
        value = f"{meter.value}/{meter.limit}" if meter.limit else meter.value
        canvas.write(box.x, box.y, align(meter.label.upper(), box.width, right=right), self._label)
        if meter.fraction is None and self._can_enlarge(value, box):
            lines = lettering.medium(value, lit)
            canvas.stamp(box.right - len(lines[0]) if right else box.x, box.y + 1, lines)
            return _below(box, box.y + 2 + len(lines))
        canvas.write(box.x, box.y + 1, align(value, box.width, right=right), self._value)
        if meter.fraction is not None:
            full = round(meter.fraction * box.width)
            bar = glyphs("━" * full, lit) + glyphs("─" * box.width, Style(colours.FRAME, paper))
            canvas.put(box.x, box.y + 2, bar[: box.width])
        return _below(box, box.y + 3)

    def _can_enlarge(self, text: str, box: Box) -> bool:
        fits = 4 * len(text) - 1 <= box.width
        return self._rendering.shaded and fits and lettering.can_spell(text)


@lru_cache(maxsize=64)
def _extent(shape: tuple[Cell, ...]) -> tuple[int, int]:
    return len({x for x, _, _ in shape}), len({y for _, y, _ in shape})


@lru_cache(maxsize=8)
def _tallest(shapes: tuple[tuple[Cell, ...], ...]) -> int:
    return max(2, *(_extent(shape)[1] for shape in shapes))


@lru_cache(maxsize=64)
def _from_top_left(shape: tuple[Cell, ...], as_lamps: bool) -> dict[tuple[int, int], int]:
    left, top = min(x for x, _, _ in shape), max(y for _, y, _ in shape)
    return {(x - left, top - y): lamps.RED if as_lamps else cell for x, y, cell in shape}


def _below(box: Box, top: int) -> Box:
    return Box(box.x, top, box.width, box.bottom - top)
