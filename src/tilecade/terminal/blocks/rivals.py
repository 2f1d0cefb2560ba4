"""The other boards of a large match: whole, in half blocks, or as a name and a stack height."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tilecade.terminal import colours
from tilecade.terminal.blocks import boards
from tilecade.terminal.blocks.halves import Shown, in_halves
from tilecade.terminal.blocks.layout import BoardLayout
from tilecade.terminal.blocks.layout import layouts as layouts_of
from tilecade.terminal.blocks.panels import PanelPainter
from tilecade.terminal.blocks.tiles import HALF, SMALL, State
from tilecade.terminal.canvas import Box, Canvas, Rendering, Style, glyphs
from tilecade.terminal.colours import Colour
from tilecade.text import NAME_WIDTH, shorten, width
from tilecade.ui.views.blocks import BoardView

_GAUGE_ROWS = 3
_NARROW_PANEL, _PIECES_WIDTH = 7, 4
_PANEL_WIDTHS = (NAME_WIDTH + 2, _NARROW_PANEL, _PIECES_WIDTH)
_LOWEST_PANEL = 10
_FIGURES = 3

Role = tuple[str, Colour]


@dataclass(frozen=True, slots=True)
class RivalLayout:
    """How large another player's board is drawn."""

    width: int
    height: int
    layout: BoardLayout | None = None  # of a whole board
    panel: int = 0  # how much of the width is a panel for a watcher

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
        box = box._replace(width=self.width - self.panel)
        if self.layout:
            target = board.target if self.panel == _PIECES_WIDTH else ""  # no room beside it
            view = replace(board, stats=(), callouts=(), target=target, banner=_banner(board))
            boards.BoardPainter(canvas, view, self.layout, rendering).draw(box.x, box.y)
        else:
            _draw_miniature(canvas, box, board, role, rendering)
        if role:
            canvas.centre(box, box.y, f" {role[0]} ", _tag(role))
        if self.panel:
            _draw_panel(canvas, box._replace(x=box.right, width=self.panel), board, rendering)


GAUGE = RivalLayout(NAME_WIDTH, _GAUGE_ROWS)


def layouts(board: BoardView, *, watching: bool) -> Iterator[RivalLayout]:
    """Yield the ways to draw a board that show its cells, best first."""
    whole = [
        RivalLayout(layout.width, layout.height, layout)
        for layout in layouts_of(board, panels=False)
        if layout.cell == SMALL or (watching and layout.cell != HALF)
    ]
    miniature = RivalLayout(max(NAME_WIDTH, board.width + 2), HALF.rows_of(board.height) + 1)
    for rival in (*(each for each in whole if each.width >= NAME_WIDTH), miniature):
        if not watching:
            yield rival
            continue
        for panel in _PANEL_WIDTHS if rival.layout and board.previews else _PANEL_WIDTHS[:-1]:
            height = max(rival.height, _LOWEST_PANEL)
            yield RivalLayout(rival.width + panel, height, rival.layout, panel)


def _role(board: BoardView, ours: Sequence[BoardView]) -> Role | None:
    role = board.role_for(ours)
    return (role, colours.GOLD if role == "TARGET" else colours.DANGER) if role else None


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
    if banner := _banner(board):
        canvas.write(box.x, box.y + 2, banner, Style(colours.FRAME if board.lost else colours.GOLD))
        return
    height = max((y + 1 for y, row in enumerate(board.rows) if any(row)), default=0)
    waiting = board.garbage_ready + board.garbage_young
    count = f"{height}+{waiting}" if waiting else str(height)
    if board.progress is not None:
        height, waiting, count = int(board.progress * board.height), 0, f"{board.progress:.0%}"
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
    field = box.centred(board.width, HALF.rows_of(board.height))._replace(y=box.y)
    wall = Style(role[1] if role else colours.DANGER if board.danger else colours.FRAME)
    for row, line in enumerate(in_halves(_cells(board), board.look, rendering)):
        below = 2 * (field.height - row - 1)
        meter = ("│", wall)
        if below < board.garbage_ready:
            meter = ("█", Style(colours.DANGER))
        elif below < board.garbage_ready + board.garbage_young:
            meter = ("░", Style(colours.GOLD))
        is_done = below < (board.progress or 0) * board.height
        progress = ("█", Style(colours.ACCENT)) if is_done else ("│", wall)
        canvas.put(field.x - 1, field.y + row, [meter, *line, progress])
    canvas.write(field.x - 1, field.bottom, f"╰{'─' * field.width}╯", wall)
    name = f" {board.name} " if width(board.name) + 2 <= field.width else board.name
    canvas.centre(box, field.bottom, name, _name_style(board, role))
    if banner := _banner(board):
        style = Style(colours.GOLD, colours.PANEL, bold=True)
        canvas.centre(box, field.y + field.height // 3, banner.center(field.width), style)


def _cells(board: BoardView) -> list[list[Shown]]:
    """Return what each cell shows, bottom row first."""
    if board.lamps is not None:
        starts = reversed(range(0, len(board.lamps), board.width))
        return [[(c, State.PLAIN) for c in board.lamps[i : i + board.width]] for i in starts]
    state = State.GREYED if board.lost else State.PLAIN
    grid = [
        [(cell, State.FLASHING if y in board.blinking else state) for cell in row]
        for y, row in enumerate(board.rows[: board.height])
    ]
    for x, y, cell in board.piece:
        if y < board.height:
            grid[y][x] = (cell, state)
    return grid


def _draw_panel(canvas: Canvas, box: Box, board: BoardView, rendering: Rendering) -> None:
    """For a watcher: the target, hold, the next pieces and figures, for as long as room lasts."""
    has_words = box.width > _PIECES_WIDTH
    if box.width > _NARROW_PANEL:
        box = box._replace(x=box.x + 1, width=box.width - 1)
    if has_words and board.target:
        if not board.lost:
            canvas.write(box.x, box.y, "TO ▸", Style(colours.DANGER, bold=True))
            canvas.write(box.x, box.y + 1, shorten(board.target, box.width), Style(colours.DANGER))
        box = box._replace(y=box.y + 2, height=box.height - 2)
    room = box.height - 2 * _FIGURES * has_words
    shown = replace(board, previews=board.previews[: max(1, room // 3 - 2)])
    layout = BoardLayout(HALF, box.width, 0, 0, box.width, room - 3)
    box = PanelPainter(canvas, shown, layout, rendering).draw_hold_and_next(box)
    stats = board.stats[:_FIGURES] if has_words else ()
    for y, (label, value) in zip(range(box.y, box.bottom - 1, 2), stats, strict=False):
        canvas.write(box.x, y, shorten(label.upper(), box.width), Style(colours.MUTED))
        canvas.write(box.x, y + 1, shorten(value, box.width), _name_style(board, None))
