"""From keys and mouse clicks to the way that the player steps."""

from tilecade.chips.engine.codes import (
    CLICK_REACH,
    CLICK_SPAN,
    EAST,
    FIRST_CLICK,
    NO_DIRECTION,
    NO_MOVE,
    NORTH,
    SIZE,
    SOUTH,
    WEST,
)
from tilecade.chips.engine.geometry import towards
from tilecade.chips.engine.ms.pushing import player_may_step
from tilecade.chips.engine.ms.state import NO_GOAL, WALKING, MsState


def choose_direction(board: MsState) -> int:
    """Take the waiting move if he can, and return the way that he tries in this tick, if any."""
    move = board.waiting
    if board.has_stepped:
        if move != NO_MOVE and board.goal != NO_GOAL:
            board.goal = NO_GOAL
            board.move_mattered = board.goal_was_cancelled = True
        return NO_DIRECTION
    board.waiting = NO_MOVE
    # The move that cancelled the goal was recorded. A move that has replaced it since must be
    # recorded too, or a replay would take the first one here.
    board.move_mattered = board.goal_was_cancelled and move != NO_MOVE
    board.goal_was_cancelled = False
    if board.player.sliding and _slide_overrides(board, move):
        if board.tick & 1 == 0 and board.goal != NO_GOAL:
            board.goal = NO_GOAL
            board.move_mattered = move != NO_MOVE
        return NO_DIRECTION
    if move != NO_MOVE:
        board.move_mattered = True
        if move < FIRST_CLICK:
            return _direction_of_keys(move)
        board.goal = _clicked_cell(board.player.cell, move)
    if board.goal != NO_GOAL and board.tick & 3 == 2:
        return _head_for_goal(board)
    return NO_DIRECTION


def _slide_overrides(board: MsState, move: int) -> bool:
    """On a force floor he may step any way but the one that he is being carried."""
    facing = board.player.facing
    return board.cannot_steer or move == (NO_MOVE if facing == NO_DIRECTION else 1 << facing)


def _direction_of_keys(move: int) -> int:
    """A diagonal counts as its vertical part."""
    if move & 1 << NORTH:
        return NORTH
    if move & 1 << SOUTH:
        return SOUTH
    return WEST if move & 1 << WEST else EAST


def _clicked_cell(cell: int, click: int) -> int:
    """A click is not clipped to the board: it may wrap into another row, or lie below the last."""
    row, column = divmod(click - FIRST_CLICK, CLICK_SPAN)
    return max(cell + SIZE * (row - CLICK_REACH) + column - CLICK_REACH, NO_GOAL)


def _head_for_goal(board: MsState) -> int:
    """He prefers the axis with further to go. Testing that way already pushes a block there."""
    first, second = towards(board.player.cell, board.goal)
    if first == NO_DIRECTION:
        board.goal = NO_GOAL
    if second == NO_DIRECTION or player_may_step(board, first, WALKING):
        return first
    return second
