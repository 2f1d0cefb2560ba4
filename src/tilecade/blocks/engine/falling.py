"""The piece in play: where it is, how it moves, and how long it may rest before it locks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .controls import QUARTERS, TURNS
from .pieces import NORTH, cells_at
from .rotation import IN_PLACE, NO_SPIN, is_late_kick, is_stopped_in_the_centre, spin_at

if TYPE_CHECKING:
    from .board import Board
    from .controls import Keys
    from .pieces import Cells
    from .rules import Rules


def initial_turn(rules: Rules, board: Board, keys: Keys, kind: int) -> int:
    """A held key turns a piece once as it appears, with no kick, if there is room."""
    x, y = rules.spawns[kind]
    for action in TURNS:
        orientation = QUARTERS[action] % len(rules.shapes[kind])
        if keys.is_down(action) and board.fits(kind, orientation, x, y):
            return orientation
    return NORTH


class FallingPiece:
    def __init__(
        self, rules: Rules, board: Board, kind: int, x: int, y: int, orientation: int = NORTH
    ) -> None:
        self.rules = rules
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
        twin = FallingPiece(self.rules, board, self.kind, self.x, self.y, self.orientation)
        twin.spin = self.spin
        twin.rested = self.rested
        twin._resets = self._resets
        twin._touched = self._touched
        twin._lowest = self._lowest
        return twin

    def cells(self) -> Cells:
        return cells_at(self.rules.shapes[self.kind][self.orientation], self.x, self.y)

    def ghost_cells(self) -> Cells:
        y = self._board.landing(self.kind, self.orientation, self.x, self.y)
        return cells_at(self.rules.shapes[self.kind][self.orientation], self.x, y)

    def fits(self) -> bool:
        """It may not, under rules that spawn blindly."""
        return self._board.fits(self.kind, self.orientation, self.x, self.y)

    def is_grounded(self) -> bool:
        return not self._board.fits(self.kind, self.orientation, self.x, self.y - 1)

    def must_lock(self) -> bool:
        rules = self.rules
        is_due = self.rested >= rules.lock_frames or 0 < rules.lock_resets <= self._resets
        return is_due and self.is_grounded()

    def fall(self) -> bool:
        if self.is_grounded():
            return False
        self.y -= 1
        self.spin = NO_SPIN
        if self.rules.lock_resets:
            self._note_new_low()
        else:
            self.rested = 0
        return True

    def lift(self) -> bool:
        """Go up with a stack that has risen by a row."""
        self.y += 1
        self._lowest += 1
        return self.fits()

    def shift(self, direction: int) -> bool:
        if not self._board.fits(self.kind, self.orientation, self.x + direction, self.y):
            return False
        self._move_to(self.orientation, self.x + direction, self.y)
        self.spin = NO_SPIN
        return True

    def turn(self, quarters: int) -> bool:
        """Turn clockwise, with kicks where the rules have them."""
        rules, board, kind, before = self.rules, self._board, self.kind, self.orientation
        after = (before + quarters) % len(rules.shapes[kind])
        offsets = rules.kicks[kind][4 * before + after] if rules.has_kicks else IN_PLACE
        if rules.centre_column and kind in rules.centre_column:
            shape = rules.shapes[kind][after]
            offsets = () if is_stopped_in_the_centre(board, shape, self.x, self.y) else offsets
        for kick, (dx, dy) in enumerate(offsets):
            x, y = self.x + dx, self.y + dy
            if board.fits(kind, after, x, y):
                self._move_to(after, x, y)
                if rules.has_spins:
                    is_late = is_late_kick(rules, before, after, kick)
                    self.spin = spin_at(rules, board, kind, after, x, y, is_late)
                return True
        return False

    def bottom(self) -> int:
        return self.y + self.rules.bottoms[self.kind][self.orientation]

    def _move_to(self, orientation: int, x: int, y: int) -> None:
        if self.rules.lock_resets:
            self._touched = self._touched or self.is_grounded()
        self.orientation, self.x, self.y = orientation, x, y
        if self.rules.lock_resets:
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
