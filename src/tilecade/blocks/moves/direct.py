"""Most placements need no search: a piece that roams drops there, or drops and turns once.

A "no" from here only means that the search must decide.
"""

from __future__ import annotations

from typing import Final

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import QUARTERS
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.moves.piece import Piece

# How a position is, for a piece that comes straight down.
COVERED: Final = 0
IN_THE_AIR: Final = 1
LANDED: Final = 2


def from_the_sky(board: Board, kind: int, orientation: int, x: int, y: int) -> int:
    rows, top, found = board.rows, board.stack_height, IN_THE_AIR
    for dx, dy, _ in board.shapes[kind][orientation]:
        column, row = x + dx, y + dy
        if not (0 <= column < board.width and 0 <= row < board.height):
            return COVERED
        if row == 0 or (rows[row - 1] >> column) & 1:
            found = LANDED
        while row < top:
            if (rows[row] >> column) & 1:
                return COVERED
            row += 1
    return found


def is_drop_and_spin(
    piece: Piece, board: Board, orientation: int, x: int, y: int, spin: int
) -> bool:
    """Say whether it can be lowered, and then turn once into that spin."""
    kind = piece.kind
    if board.fits(kind, orientation, x, y - 1):
        return False
    for turn in piece.turns_into[orientation]:
        for dx, dy in turn.offsets:
            if from_the_sky(board, kind, turn.before, x - dx, y - dy) != COVERED:
                trial = FallingPiece(piece.rules, board, kind, x - dx, y - dy, turn.before)
                if trial.turn(QUARTERS[turn.key]) and (trial.x, trial.y, trial.spin) == (
                    x,
                    y,
                    spin,
                ):
                    return True
    return False
