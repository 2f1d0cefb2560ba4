"""The sizes at which one board can be drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilecade.terminal.blocks.looks import THEMES
from tilecade.terminal.blocks.tiles import HALF, Size
from tilecade.ui.views.blocks import BoardView

NARROW_PANEL = 9  # the longest piece, and a space
_WIDE_PANEL = 14  # the longest callout, and a space on each side
_ROWS_UNDER_LAMPS = 2
_USUAL_WIDTH, _USUAL_HEIGHT = 10, 20  # two such fields fit 80 x 24
_LOW_FIELD = 10
_METER_ROWS = 4


@dataclass(frozen=True, slots=True)
class BoardLayout:
    """How large a board is drawn."""

    cell: Size
    panel: int  # the width of each panel; 0 leaves them out
    left: int  # the width of the left panel, if there is too much for one
    above: int  # rows above the field: its frame, or where pieces come in
    width: int
    height: int


def is_oversize(board: BoardView) -> bool:
    return board.width > _USUAL_WIDTH or board.height > _USUAL_HEIGHT


def has_stats_under(board: BoardView) -> bool:
    """A small panel of lamps needs no side panels."""
    has_pieces = board.previews or board.hold is not None
    is_low = board.height <= _LOW_FIELD and board.width >= 2 * 4
    return board.lamps is not None and is_low and not (has_pieces or board.meters)


def layouts(
    board: BoardView, *, panels: bool = True, crowded: bool = False
) -> Iterator[BoardLayout]:
    """Yield the ways to draw a board, best first. If `crowded`, all may go on the right."""
    panels = panels and bool(board.stats or board.previews or board.hold is not None)
    has_left = board.hold is not None or len(board.previews) > 2 or bool(board.meters)
    theme = THEMES[board.look.cells]
    larger = theme.larger if board.height <= _LOW_FIELD else ()
    panel_rows = min(_USUAL_HEIGHT, _panel_rows(board, has_left)) if panels else 0
    for cell in (*larger, *theme.sizes, *[HALF] * is_oversize(board)):
        above = max(1, cell.rows) if board.look.open_top else 1
        walled, rows = board.width * cell.columns + 2, cell.rows_of(board.height)
        if has_stats_under(board):
            yield BoardLayout(cell, 0, 0, above, walled, above + rows + 1 + _ROWS_UNDER_LAMPS)
            continue
        height = above + max(rows, panel_rows + 1 - above) + 1
        roomy = 4 * cell.columns + 3 if cell in theme.sizes else 0
        widths = dict.fromkeys((max(_WIDE_PANEL, roomy), _WIDE_PANEL, NARROW_PANEL))
        for panel in widths if panels else (0,):
            left = panel * has_left
            yield BoardLayout(cell, panel, left, above, left + walled + panel, height)
        if crowded and has_left:
            yield BoardLayout(cell, NARROW_PANEL, 0, above, walled + NARROW_PANEL, height)


def _panel_rows(board: BoardView, has_left: bool) -> int:
    previews = 1 + 3 * len(board.previews)
    stats = 2 * (len(board.stats) + bool(board.attacker)) + _METER_ROWS * len(board.meters)
    return max(previews, 4 * (board.hold is not None) + stats) if has_left else previews + stats
