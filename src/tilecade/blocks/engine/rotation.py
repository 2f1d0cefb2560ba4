"""Turning a piece: the Super Rotation System's kicks, and what counts as a T-spin."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .pieces import EAST, I_PIECE, NORTH, O_PIECE, SOUTH, T_PIECE, WEST

if TYPE_CHECKING:
    from .board import Board
    from .pieces import Offsets

NO_SPIN: Final = 0
MINI_SPIN: Final = 1
FULL_SPIN: Final = 2

IN_PLACE: Final[Offsets] = ((0, 0),)
_LAST_QUARTER_KICK: Final = 4

# The offsets to try, in order, for each (from, to). y grows upward.
_KICKS: Final[dict[tuple[int, int], Offsets]] = {
    (NORTH, EAST): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (EAST, SOUTH): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (SOUTH, WEST): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    (WEST, NORTH): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (NORTH, WEST): ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    (EAST, NORTH): ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    (SOUTH, EAST): ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    (WEST, SOUTH): ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
    (NORTH, SOUTH): ((0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
    (SOUTH, NORTH): ((0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
    (EAST, WEST): ((0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
    (WEST, EAST): ((0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
}
_I_KICKS: Final[dict[tuple[int, int], Offsets]] = {
    (NORTH, EAST): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (EAST, SOUTH): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    (SOUTH, WEST): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (WEST, NORTH): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (NORTH, WEST): ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    (EAST, NORTH): ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    (SOUTH, EAST): ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
    (WEST, SOUTH): ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    (NORTH, SOUTH): ((0, 0), (0, 1)),
    (SOUTH, NORTH): ((0, 0), (0, -1)),
    (EAST, WEST): ((0, 0), (1, 0)),
    (WEST, EAST): ((0, 0), (-1, 0)),
}

# The corners of the T's box, clockwise, so that orientation n points between n and n + 1.
_CORNERS: Final[Offsets] = ((0, 2), (2, 2), (2, 0), (0, 0))


def kicks(kind: int, before: int, after: int) -> Offsets:
    if kind == O_PIECE:
        return IN_PLACE
    return (_I_KICKS if kind == I_PIECE else _KICKS)[before, after]


def spin_after_turn(
    board: Board, kind: int, before: int, after: int, x: int, y: int, kick: int
) -> int:
    """Return the spin that a piece earns if it locks where kick number `kick` (from 0) put it."""
    if kind != T_PIECE:
        return NO_SPIN
    filled = [board.is_blocked(x + dx, y + dy) for dx, dy in _CORNERS]
    if filled.count(True) < 3:
        return NO_SPIN
    if filled[after] and filled[(after + 1) % 4]:
        return FULL_SPIN
    quarter_turn = (before + after) % 2 == 1
    return FULL_SPIN if quarter_turn and kick == _LAST_QUARTER_KICK else MINI_SPIN
