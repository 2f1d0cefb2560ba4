"""Turning a piece: when it may not kick, and what counts as a spin."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .pieces import T_PIECE

if TYPE_CHECKING:
    from .board import Board
    from .pieces import Cells, Offsets
    from .rules import Rules

NO_SPIN: Final = 0
MINI_SPIN: Final = 1
FULL_SPIN: Final = 2

IN_PLACE: Final[Offsets] = ((0, 0),)
LATE_KICK: Final = 4  # the index of the fifth test, which can make a mini spin a full one
CENTRE_COLUMN: Final = 1
_SIDES: Final[Offsets] = ((-1, 0), (1, 0), (0, 1), (0, -1))


def is_stopped_in_the_centre(board: Board, shape: Cells, x: int, y: int) -> bool:
    """Say whether the first blocked cell, in reading order, is in the middle of the box."""
    blocked = [(-dy, dx) for dx, dy, _ in shape if board.is_blocked(x + dx, y + dy)]
    return len(blocked) > 0 and min(blocked)[1] == CENTRE_COLUMN


def is_late_kick(rules: Rules, before: int, after: int, kick: int) -> bool:
    """Say whether kick number `kick`, from 0, makes any spin of a T a full one."""
    return kick == LATE_KICK and (before + after) % 2 == 1 and before in rules.late_kick_from


def spin_at(
    rules: Rules, board: Board, kind: int, orientation: int, x: int, y: int, late_kick: bool
) -> int:
    """Return the spin that a piece earns if it locks where a turn has just put it."""
    if kind == T_PIECE and rules.t_corners:
        filled = [board.is_blocked(x + dx, y + dy) for dx, dy in rules.t_corners[orientation]]
        if filled.count(True) >= 3:
            return FULL_SPIN if late_kick or (filled[0] and filled[1]) else MINI_SPIN
    spin = rules.immobile_spins[kind]
    if spin:
        for dx, dy in _SIDES:
            if board.fits(kind, orientation, x + dx, y + dy):
                return NO_SPIN
    return spin
