"""Whether a block or monster may step. Unlike the player's test, these change nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import BLOCK
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD
from tilecade.chips.engine.ms.state import MsState, Record
from tilecade.chips.engine.ms.tables import IS_CREATURE, IS_MACHINE, IS_PLAYER, IS_TRAP, WAYS_OUT

if TYPE_CHECKING:
    from mypy_extensions import i64


def may_step(board: MsState, mover: Record, direction: i64) -> bool:
    target = NEIGHBOURS[4 * mover.cell + direction]
    return (
        target != OFF_BOARD
        and may_enter(board, mover, mover.ways_in, target, direction)
        and may_leave(board, mover, direction)
    )


def may_leave(board: MsState, mover: Record, direction: i64) -> bool:
    """Only a thin wall or a trap holds anyone back, and only as the lower tile."""
    beneath = board.bottom[mover.cell]
    return WAYS_OUT[beneath] >> direction & 1 != 0 or (mover.freed and IS_TRAP[beneath] != 0)


def may_enter(board: MsState, mover: Record, ways_in: bytes, target: i64, direction: i64) -> bool:
    """The upper tile decides. For a monster, the tile under a player does: gravel protects him."""
    tile = board.top[target]
    if IS_PLAYER[tile]:
        if mover.kind == BLOCK:
            return True
        tile = board.bottom[target]
        if IS_CREATURE[tile]:
            return IS_PLAYER[tile] != 0
    return ways_in[tile] >> direction & 1 != 0 and not IS_MACHINE[board.bottom[target]]
