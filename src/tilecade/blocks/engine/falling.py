"""The piece in play: where it is, how it moves, and how long it may rest before it locks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from .pieces import BOTTOMS, NORTH, cells_at
from .rotation import IN_PLACE, NO_SPIN, kicks, spin_after_turn

if TYPE_CHECKING:
    from .board import Board
    from .pieces import Cells
    from .rules import Rules

LOCK_FRAMES: Final = 30
LOCK_RESETS: Final = 15


class FallingPiece:
    def __init__(self, board: Board, kind: int, x: int, y: int, orientation: int = NORTH) -> None:
        self._board = board
        self.kind = kind
        self.x = x
        self.y = y
        self.orientation = orientation
        self.spin = NO_SPIN  # what it would earn by locking now
        self.rested = 0  # frames on the ground since the last reset
        self._resets = 0
        self._touched = False  # it has moved off the ground or along it, since its lowest row
        self._lowest = self.bottom()

    def copy_onto(self, board: Board) -> FallingPiece:
        twin = FallingPiece(board, self.kind, self.x, self.y, self.orientation)
        twin.spin = self.spin
        twin.rested = self.rested
        twin._resets = self._resets
        twin._touched = self._touched
        twin._lowest = self._lowest
        return twin

    def cells(self) -> Cells:
        return cells_at(self.kind, self.orientation, self.x, self.y)

    def ghost_cells(self) -> Cells:
        y = self._board.landing(self.kind, self.orientation, self.x, self.y)
        return cells_at(self.kind, self.orientation, self.x, y)

    def is_grounded(self) -> bool:
        return not self._board.fits(self.kind, self.orientation, self.x, self.y - 1)

    def must_lock(self) -> bool:
        return (self.rested >= LOCK_FRAMES or self._resets >= LOCK_RESETS) and self.is_grounded()

    def fall(self) -> bool:
        if self.is_grounded():
            return False
        self.y -= 1
        self.spin = NO_SPIN
        self._note_new_low()
        return True

    def shift(self, direction: int) -> bool:
        if not self._board.fits(self.kind, self.orientation, self.x + direction, self.y):
            return False
        self._move_to(self.orientation, self.x + direction, self.y)
        self.spin = NO_SPIN
        return True

    def turn(self, quarters: int, rules: Rules) -> bool:
        """Turn clockwise, with kicks where the rules have them."""
        before = self.orientation
        after = (before + quarters) % rules.orientations(self.kind)
        offsets = kicks(self.kind, before, after) if rules.modern else IN_PLACE
        for kick, (dx, dy) in enumerate(offsets):
            x, y = self.x + dx, self.y + dy
            if self._board.fits(self.kind, after, x, y):
                self._move_to(after, x, y)
                if rules.modern:
                    self.spin = spin_after_turn(self._board, self.kind, before, after, x, y, kick)
                return True
        return False

    def bottom(self) -> int:
        return self.y + BOTTOMS[self.kind][self.orientation]

    def _move_to(self, orientation: int, x: int, y: int) -> None:
        self._touched = self._touched or self.is_grounded()
        self.orientation, self.x, self.y = orientation, x, y
        self._note_new_low()
        if self._touched:
            self.rested = 0
            self._resets += 1

    def _note_new_low(self) -> None:
        bottom = self.bottom()
        if bottom < self._lowest:
            self._lowest = bottom
            self.rested = self._resets = 0
            self._touched = False
