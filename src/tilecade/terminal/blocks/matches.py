"""The boards of a falling-blocks game, side by side and as large as there is room for."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilecade.terminal import colours
from tilecade.terminal.blocks import boards, rivals
from tilecade.terminal.blocks.looks import TWO_BY_TWO
from tilecade.terminal.canvas import Box, Canvas, Rendering, Style
from tilecade.ui.views.blocks import BoardView, MatchView

_WIDEST_GAP = 6
_WIDEST_GAP_IN_A_CROWD = 2
_MOST_ROWS = 4  # of small boards


@dataclass(frozen=True, slots=True)
class _OwnBoard:
    """A board with its panels."""

    board: BoardView
    layout: boards.BoardLayout

    @property
    def width(self) -> int:
        return self.layout.width

    @property
    def height(self) -> int:
        return self.layout.height

    def draw(self, canvas: Canvas, box: Box, rendering: Rendering) -> None:
        boards.BoardPainter(canvas, self.board, self.layout, rendering).draw(box.x, box.y)


@dataclass(frozen=True, slots=True)
class _Grid:
    """Other players' boards, in reading order."""

    others: Sequence[BoardView]
    ours: Sequence[BoardView]
    rival: rivals.RivalLayout
    most_rows: int

    @property
    def columns(self) -> int:
        return -(-len(self.others) // self.most_rows)

    @property
    def rows(self) -> int:
        return -(-len(self.others) // self.columns)

    @property
    def width(self) -> int:
        return self.columns * (self.rival.width + 1) - 1

    @property
    def height(self) -> int:
        return self.rows * self.rival.height

    def draw(self, canvas: Canvas, box: Box, rendering: Rendering) -> None:
        rival = self.rival
        for index, board in enumerate(self.others):
            row, column = divmod(index, self.columns)
            x, y = box.x + column * (rival.width + 1), box.y + row * rival.height
            rival.draw(canvas, Box(x, y, rival.width, rival.height), board, self.ours, rendering)


@dataclass(frozen=True, slots=True)
class MatchLayout:
    match: MatchView
    parts: tuple[_OwnBoard | _Grid, ...]  # from left to right

    @property
    def width(self) -> int:
        return sum(part.width for part in self.parts)

    @property
    def height(self) -> int:
        return max(part.height for part in self.parts)

    @property
    def expendable_rows(self) -> int:
        """Rows of frame and key hints that may be dropped to keep cells of 2 x 2 characters."""
        own = self.parts[0]
        if self.match.others or not isinstance(own, _OwnBoard):
            return 0
        return 3 if own.layout.cell == TWO_BY_TWO else 0

    def draw(self, canvas: Canvas, area: Box, rendering: Rendering) -> Box:
        """Return the part of the area that was used."""
        count = len(self.parts)
        widest = _WIDEST_GAP_IN_A_CROWD if self.match.others else _WIDEST_GAP
        gap = min(widest, (area.width - self.width) // count)
        box = area.centred(self.width + gap * (count - 1), self.height)
        if self.match.caption and area.height > self.height:
            box = box._replace(y=max(box.y, area.y + 1))
            y = max(area.y, box.y - 2)
            canvas.centre(area, y, self.match.caption, Style(colours.MUTED))
        x = box.x
        for part in self.parts:
            part.draw(canvas, box.centred(part.width, part.height)._replace(x=x), rendering)
            x += part.width + gap
        return box


def layouts(match: MatchView) -> list[MatchLayout]:
    """Return the ways to draw a match, from the best to the smallest. Our own boards come first."""
    if not match.boards:
        sizes = rivals.layouts(match.others[0], watching=True)
        grids = [_Grid(match.others, (), rival, rows) for rival in sizes for rows in (1, 2)]
        return [MatchLayout(match, (grid,)) for grid in grids]
    board_layouts = boards.layouts(match.boards[0], crowded=bool(match.others))
    sides = _sides(match) if match.others else [((), ())]
    return [
        MatchLayout(match, (*left, *(_OwnBoard(board, layout) for board in match.boards), *right))
        for layout in board_layouts
        for left, right in sides
    ]


def layouts_beside_a_page(match: MatchView) -> list[MatchLayout]:
    """A lone board drops its panels before it shrinks. A large match has no room beside one."""
    if match.others:
        return []
    if len(match.boards) > 1:
        return layouts(match)
    board = match.boards[0]
    board_layouts = [*boards.layouts(board), *boards.layouts(board, panels=False)]
    board_layouts.sort(key=lambda layout: layout.cell, reverse=True)
    return [MatchLayout(match, (_OwnBoard(board, layout),)) for layout in board_layouts]


def _sides(match: MatchView) -> list[tuple[tuple[_Grid, ...], tuple[_Grid, ...]]]:
    """Those who follow us in the ring go on the right, and those who come before on the left."""
    others, half = match.others, -(-len(match.others) // 2)

    def grid(some: Sequence[BoardView], rival: rivals.RivalLayout, rows: int) -> tuple[_Grid, ...]:
        return (_Grid(some, match.boards, rival, rows),) if some else ()

    pictures = [
        (grid(others[half:], rival, rows), grid(others[:half], rival, rows))
        for rival in rivals.layouts(others[0], watching=False)
        for rows in range(min(half, _MOST_ROWS), 0, -1)
    ]
    return [*pictures, ((), grid(others, rivals.GAUGE, len(others)))]
