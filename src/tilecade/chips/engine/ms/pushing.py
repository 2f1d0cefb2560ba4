"""Whether the player may step. The test itself pushes blocks and reveals hidden walls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import (
    BLOCK,
    BLUE_DOOR,
    BLUE_KEY,
    FLOOR,
    PUSHED_BLOCK,
    RAISED_WALL,
    SOCKET,
    WALL,
)
from tilecade.chips.engine.geometry import NEIGHBOURS, OFF_BOARD
from tilecade.chips.engine.ms.permission import may_leave
from tilecade.chips.engine.ms.sliding import end_slide
from tilecade.chips.engine.ms.state import SLIDING, MsState, Record
from tilecade.chips.engine.ms.stepping import attempt
from tilecade.chips.engine.ms.tables import (
    IS_CLONE_BLOCK,
    IS_DOOR,
    IS_HIDDEN_WALL,
    IS_MACHINE,
    IS_PLAYER,
    PLAYER_WAYS_IN,
)

if TYPE_CHECKING:
    from mypy_extensions import i64


def player_may_step(board: MsState, direction: i64, speed: i64, has_pushed: bool = False) -> bool:
    """After a push the test is repeated, so a block can move while he stays put."""
    target = NEIGHBOURS[4 * board.player.cell + direction]
    if target == OFF_BOARD or not may_leave(board, board.player, direction):
        return False
    terrain = board.terrain(target)
    if not _admits(board, terrain, target, direction):
        return False
    if IS_HIDDEN_WALL[terrain]:
        layer = board.top if board.top[target] == terrain else board.bottom
        layer[target] = WALL
        board.report(RAISED_WALL, target)
        return False
    if terrain == BLOCK:
        return (
            _push(board, target, direction, speed)
            and not has_pushed
            and not IS_MACHINE[board.bottom[target]]
            and player_may_step(board, direction, speed, has_pushed=True)
        )
    return not IS_MACHINE[board.bottom[target]]


def player_may_leave_teleport(board: MsState, direction: i64) -> bool:
    """He really pushes a block at each exit that he tries, and its button acts at once."""
    target = NEIGHBOURS[4 * board.player.cell + direction]
    if target == OFF_BOARD or not _admits(board, board.terrain(target), target, direction):
        return False
    if board.terrain(target) == BLOCK:
        if not _push_or_stop(board, board.block_at(target), direction, SLIDING, pushed=False):
            return False
        if board.terrain(target) == BLOCK:
            return not IS_MACHINE[board.bottom[target]]
    terrain = board.terrain(target)
    return (
        _admits(board, terrain, target, direction)
        and not IS_HIDDEN_WALL[terrain]
        and not IS_MACHINE[board.bottom[target]]
    )


def _admits(board: MsState, terrain: i64, target: i64, direction: i64) -> bool:
    """The terrain decides, whatever item or monster lies on top of it."""
    if not PLAYER_WAYS_IN[terrain] >> direction & 1:
        return False
    if terrain == SOCKET and board.chips_needed > 0:
        return False
    if IS_DOOR[terrain] and not board.has(BLUE_KEY + terrain - BLUE_DOOR):
        return False
    tile = board.top[target]
    return not IS_PLAYER[tile] and not IS_CLONE_BLOCK[tile]


def _push(board: MsState, cell: i64, direction: i64, speed: i64) -> bool:
    block = board.block_at(cell)
    if block.sliding and direction in (block.slide, block.slide ^ 2):
        return False
    if board.bottom[cell] == BLOCK:  # a stack merges into one
        board.bottom[cell] = FLOOR
    return _push_or_stop(board, block, direction, speed, pushed=True)


def _push_or_stop(board: MsState, block: Record, direction: i64, speed: i64, pushed: bool) -> bool:
    """A sliding block that is pushed against an obstacle stops, which players call the ram."""
    cell = block.cell
    if attempt(board, block, direction, speed, pushed):
        board.report(PUSHED_BLOCK, cell)
        return True
    end_slide(board, block)
    return False
