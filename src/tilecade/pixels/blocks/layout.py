"""How large a board's cells are, and where its field and panels go."""

from functools import lru_cache
from typing import NamedTuple

from tilecade.pixels import font
from tilecade.pixels.blocks.looks import TITLE_HEIGHT
from tilecade.pixels.rect import Rect, Size
from tilecade.ui.looks import Look
from tilecade.ui.views.blocks import BoardView

BOARD_WIDTH = 316  # two fit side by side
PANEL_WIDTH = 70
NARROW_WIDTH = BOARD_WIDTH - PANEL_WIDTH  # with panels on one side only
CASE_MARGIN = 8
SLOT_HEIGHT = 32
_GUTTER = 10  # between a panel and the field; the garbage meter stands in it
_SIDE = PANEL_WIDTH + _GUTTER
_LARGEST_CELL, _LARGEST_LAMP = 40, 26
_TALLEST, _TALLEST_OF_LAMPS = 288, 268
_USUAL_HEIGHT = 280
_TALLEST_WITH_ENTRY = 308  # with the two rows that an open top shows
_LAMPS_MARGIN, _LAMPS_TRIM = 18, 12  # for the circuit board to be seen
_HOLD_HEIGHT = TITLE_HEIGHT + SLOT_HEIGHT + 2
_METER_HEIGHTS = {True: TITLE_HEIGHT + 44, False: TITLE_HEIGHT + 34}  # by whether it is large
_CALLOUTS_HEIGHT = 30
_BETWEEN_PANELS = 6
_MOST_TALL_STATS = 5


class Plan(NamedTuple):
    """The parts of a board that never move, from the top left of its case."""

    case: Rect
    field: Rect
    hold: Rect  # a panel that is left out has no height
    previews: Rect
    meters: tuple[Rect, ...]  # for as many as fit
    stats: Rect
    stat_count: int
    callouts: Rect


class _Parts(NamedTuple):
    look: Look
    cells: Size
    hold: bool
    previews: int
    meters: tuple[bool, ...]  # whether each is large
    stats: tuple[int, ...]  # how many there are, by the number of meters shown


def plan_of(board: BoardView, room: int, narrow: bool = False) -> Plan:
    """A narrow case has all its panels on the right, and its callouts over the field."""
    is_large: tuple[bool, ...] = ()
    stats: tuple[int, ...] = (len(board.stats),)
    for shown, meter in enumerate(board.meters, 1):
        is_large += (meter.fraction is None,)
        stats += (len(board.stats_beside(board.meters[:shown])),)
    parts = _Parts(
        board.look,
        (board.width, board.height),
        board.hold is not None,
        len(board.previews),
        is_large,
        stats,
    )
    return _plan(parts, room, narrow)


def stat_style(count: int) -> font.Style:
    return font.TALL if count <= _MOST_TALL_STATS else font.BOLD


def stat_height(count: int) -> int:
    return font.HEIGHT + stat_style(count).height + 3


def cell_size(look: Look, cells: Size, room: int) -> int:
    """`room` is the width that the field may have."""
    width, height = cells
    if look.has_lamps:
        return min(_LARGEST_LAMP, room // width, _TALLEST_OF_LAMPS // height)
    down = _TALLEST_WITH_ENTRY // (height + 2) if look.open_top else _TALLEST // height
    return min(_LARGEST_CELL, room // width, down)


@lru_cache(maxsize=16)
def _plan(parts: _Parts, room: int, narrow: bool) -> Plan:
    look, (across, down) = parts.look, parts.cells
    left = CASE_MARGIN + (_GUTTER if narrow else _SIDE)
    is_bare = look.has_lamps and not (narrow or parts.previews or parts.meters)
    right = CASE_MARGIN + (_LAMPS_TRIM if is_bare else _SIDE)
    size = cell_size(look, parts.cells, room - left - right)
    width, height = across * size, down * size

    hold = _HOLD_HEIGHT * parts.hold
    previews = TITLE_HEIGHT + SLOT_HEIGHT * parts.previews + 2 if parts.previews else 0
    previews_top = hold + _BETWEEN_PANELS if narrow and hold else 0
    meters, used = [], previews_top + previews
    for is_large in parts.meters:
        top = used + _BETWEEN_PANELS if used else 0
        if top + _METER_HEIGHTS[is_large] > _USUAL_HEIGHT:
            break
        meters.append((top, _METER_HEIGHTS[is_large]))
        used = top + _METER_HEIGHTS[is_large]
    above_stats = used + 2 if narrow else hold + _CALLOUTS_HEIGHT
    count = parts.stats[len(meters)]
    while count and above_stats + _stats_height(count) > _USUAL_HEIGHT + 2:
        count -= 1
    stats = _stats_height(count)
    entry = min(_USUAL_HEIGHT, height + 2 * size) if look.open_top else 0
    column = max(height, entry, used, above_stats + stats - 2)

    margin = (
        min(_LAMPS_MARGIN, CASE_MARGIN + (_TALLEST - column) // 2)
        if look.has_lamps
        else CASE_MARGIN
    )
    spare = column - height
    field = Rect(left, margin + (spare if look.open_top else spare // 2), width, height)
    on_right = Rect(field.right + _GUTTER, margin, PANEL_WIDTH, 0)
    on_left = on_right if narrow else Rect(CASE_MARGIN, margin, PANEL_WIDTH, 0)
    stats_panel = on_left.with_height(stats).with_bottom(margin + column + 2)
    callouts = on_left.move(0, hold + 2).with_height(stats_panel.y - margin - hold - 4)
    if narrow:
        callouts = Rect(CASE_MARGIN, field.y + min(30, height // 8), width + 2 * _GUTTER, 0)
    return Plan(
        Rect(0, 0, left + width + right, column + 2 * margin),
        field,
        on_left.with_height(hold),
        on_right.move(0, previews_top).with_height(previews),
        tuple(on_right.move(0, top).with_height(tall) for top, tall in meters),
        stats_panel,
        count,
        callouts,
    )


def _stats_height(count: int) -> int:
    return stat_height(count) * count + 10 if count else 0
