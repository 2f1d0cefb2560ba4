"""Starting and ending a slide."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import FORCE_RANDOM, NO_DIRECTION
from tilecade.chips.engine.geometry import ARROWS
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import BENDS, IS_FORCE_FLOOR, IS_ICE, IS_TELEPORT

if TYPE_CHECKING:
    from mypy_extensions import i64


def slide_direction(board: MsState, tile: i64, facing: i64) -> i64:
    """Return the way that a tile sends a slider. A random force floor picks anew each time."""
    if IS_ICE[tile] and facing != NO_DIRECTION:
        return BENDS[4 * tile + facing]
    if IS_FORCE_FLOOR[tile]:
        return board.draw_random() >> 29 if tile == FORCE_RANDOM else ARROWS[tile]
    return facing


def bounce_direction(ice: i64, slide: i64) -> i64:
    return BENDS[4 * ice + (slide ^ 2)]


def start_slide(board: MsState, mover: Record, direction: i64) -> None:
    """A block or monster joins the end of `slips` unless it is listed. Its facing stays."""
    if not mover.sliding:
        mover.sliding = True
        board.slips.append(mover)
    mover.slide = direction
    mover.has_slid = False


def end_slide(board: MsState, mover: Record) -> None:
    if mover.sliding:
        mover.sliding = False
        board.slips.remove(mover)


def start_player_slide(board: MsState, tile: i64) -> None:
    """He slides before all others, so he is not listed in `slips`."""
    player = board.player
    board.cannot_steer = bool(IS_ICE[tile] or (IS_TELEPORT[tile] and player.facing != NO_DIRECTION))
    player.sliding = True
    player.slide = player.facing = slide_direction(board, tile, player.facing)
    board.draw_player()
