"""The other boards of a large match: whole, in half blocks, or as a name and a stack height."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilecade.blocks.engine.pieces import GREY, KIND
from tilecade.terminal import colours
from tilecade.terminal.blocks import boards
from tilecade.terminal.blocks.looks import LAMPS, SMALL, THEMES, piece_colours
from tilecade.terminal.canvas import Box, Canvas, Glyph, Rendering, Style, glyphs
from tilecade.terminal.colours import Colour
from tilecade.text import NAME_WIDTH, shorten, width
from tilecade.ui.views.blocks import BoardView

_GAUGE_ROWS = 3
_FIGURE_WIDTHS = (NAME_WIDTH + 2, 7)
_FIGURES = 3

Role = tuple[str, Colour]


@dataclass(frozen=True, slots=True)
class RivalLayout:
    """How large another player's board is drawn."""

    width: int
    height: int
    layout: boards.BoardLayout | None = None  # of a whole board
    figures: int = 0  # how much of the width is a panel for a watcher

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        board: BoardView,
        ours: Sequence[BoardView],
        rendering: Rendering,
    ) -> None:
        role = _role(board, ours)
        if self is GAUGE:
            _draw_gauge(canvas, box, board, role)
            return
        box = box._replace(width=self.width - self.figures)
        if self.layout:
            view = replace(board, stats=(), callouts=(), target="", banner=_banner(board))
            boards.BoardPainter(canvas, view, self.layout, rendering).draw(box.x, box.y)
        else:
            _draw_miniature(canvas, box, board, role, rendering)
        if role:
            canvas.centre(box, box.y, f" {role[0]} ", _tag(role))
        if self.figures:
            _draw_figures(canvas, Box(box.right, box.y, self.figures, box.height), board)


GAUGE = RivalLayout(NAME_WIDTH, _GAUGE_ROWS)


def layouts(board: BoardView, *, watching: bool) -> Iterator[RivalLayout]:
    """Yield the ways to draw a board that show its cells, best first."""
    whole = [
        RivalLayout(layout.width, layout.height, layout)
        for layout in boards.layouts(board, panels=False)
        if watching or layout.cell == SMALL
    ]
    for rival in (*whole, RivalLayout(max(NAME_WIDTH, board.width + 2), board.height // 2 + 1)):
        for figures in _FIGURE_WIDTHS if watching else (0,):
            height = max(rival.height, 2 * (1 + _FIGURES)) if watching else rival.height
            yield RivalLayout(rival.width + figures, height, rival.layout, figures)


def _role(board: BoardView, ours: Sequence[BoardView]) -> Role | None:
    playing = [own for own in ours if not (own.lost or board.lost)]
    attacks = any(own.attacker == board.name for own in playing)
    if any(own.target == board.name for own in playing):
        return ("RIVAL", colours.DANGER) if attacks else ("TARGET", colours.GOLD)
    return ("ATTACKER", colours.DANGER) if attacks else None


def _tag(role: Role) -> Style:
    return Style(colours.FIELD, role[1], bold=True, solid=True)


def _name_style(board: BoardView, role: Role | None) -> Style:
    if board.lost:
        return Style(colours.FRAME)
    return Style(role[1] if role else colours.LIGHT, bold=True)


def _banner(board: BoardView) -> str:
    return "OUT" if board.lost else board.banner


def _draw_gauge(canvas: Canvas, box: Box, board: BoardView, role: Role | None) -> None:
    canvas.write(box.x, box.y + 1, shorten(board.name, box.width), _name_style(board, role))
    if role:
        canvas.write(box.x, box.y, f" {role[0]} ", _tag(role))
    if board.lost:
        canvas.write(box.x, box.y + 2, "OUT", Style(colours.FRAME))
        return
    height = max((y + 1 for y, row in enumerate(board.rows) if any(row)), default=0)
    waiting = board.garbage_ready + board.garbage_young
    count = f"{height}+{waiting}" if waiting else str(height)
    length = box.width - max(2, len(count)) - 1
    full, coming = (-(-rows * length // board.height) for rows in (height, waiting))
    bar = glyphs("█" * full, Style(colours.DANGER if board.danger else colours.ACCENT))
    bar += glyphs("░" * coming, Style(colours.GOLD)) + glyphs("·" * length, Style(colours.FRAME))
    canvas.put(box.x, box.y + 2, bar[:length])
    canvas.write(box.right - len(count), box.y + 2, count, Style(colours.MUTED))


def _draw_miniature(
    canvas: Canvas, box: Box, board: BoardView, role: Role | None, rendering: Rendering
) -> None:
    """Two cells to a character, in walls that are open at the top."""
    field = box.centred(board.width, board.height // 2)._replace(y=box.y)
    wall = Style(role[1] if role else colours.DANGER if board.danger else colours.FRAME)
    inks, look = _inks(board, rendering), board.look
    paper = THEMES[look.cells].paper if look.monochrome else colours.FIELD
    for row in range(field.height):
        below = board.height - 2 * row - 2
        pairs = zip(inks[below + 1], inks[below], strict=True)
        line = [_halves(upper, lower, paper, rendering.shaded) for upper, lower in pairs]
        meter = ("│", wall)
        if below < board.garbage_ready:
            meter = ("█", Style(colours.DANGER))
        elif below < board.garbage_ready + board.garbage_young:
            meter = ("░", Style(colours.GOLD))
        canvas.put(field.x - 1, field.y + row, [meter, *line, ("│", wall)])
    canvas.write(field.x - 1, field.bottom, f"╰{'─' * field.width}╯", wall)
    name = f" {board.name} " if width(board.name) + 2 <= field.width else board.name
    canvas.centre(box, field.bottom, name, _name_style(board, role))
    if banner := _banner(board):
        style = Style(colours.GOLD, colours.PANEL, bold=True)
        canvas.centre(field, field.y + field.height // 3, banner.center(field.width), style)


def _inks(board: BoardView, rendering: Rendering) -> list[list[Colour | None]]:
    """Return the colour of each cell that is filled, bottom row first."""
    if board.lamps is not None:
        starts = reversed(range(0, len(board.lamps), board.width))
        rows = [board.lamps[start : start + board.width] for start in starts]
        return [[LAMPS[lamp][0] if lamp else None for lamp in row] for row in rows]
    palette = piece_colours(board.look, rendering)
    if board.lost:
        palette = [palette[GREY]] * len(palette)
    inks = [[palette[cell & KIND] if cell else None for cell in row] for row in board.rows]
    for y in board.blinking:
        inks[y] = [colours.LIGHT] * board.width
    for x, y, cell in board.piece:
        if y < board.height:
            inks[y][x] = palette[cell & KIND]
    return inks


def _halves(upper: Colour | None, lower: Colour | None, paper: Colour, shaded: bool) -> Glyph:
    if upper and lower:
        return ("▀", Style(upper, lower)) if shaded else ("█", Style(upper, paper))
    if ink := upper or lower:
        return "▀" if upper else "▄", Style(ink, paper)
    return " ", Style(paper=paper)


def _draw_figures(canvas: Canvas, box: Box, board: BoardView) -> None:
    x = box.x + (box.width > min(_FIGURE_WIDTHS))
    room, pitch = box.right - x, 3 if box.height >= 3 * (1 + _FIGURES) else 2
    if not board.lost:
        canvas.write(x, box.y, "TO ▸", Style(colours.DANGER, bold=True))
        canvas.write(x, box.y + 1, shorten(board.target, room), Style(colours.DANGER))
    for index, (label, value) in enumerate(board.stats[:_FIGURES], 1):
        y = box.y + pitch * index
        canvas.write(x, y, shorten(label.upper(), room), Style(colours.MUTED))
        canvas.write(x, y + 1, shorten(value, room), _name_style(board, None))
