"""Most placements need no search: a piece that roams drops there, or drops and turns once.

A "no" from here only means that the search must decide.
"""

from __future__ import annotations

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import QUARTERS
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.moves.piece import Piece


def is_drop(board: Board, kind: int, orientation: int, x: int, y: int) -> bool:
    if not _is_under_open_sky(board, kind, orientation, x, y):
        return False
    return not board.fits(kind, orientation, x, y - 1)


def is_drop_and_spin(
    piece: Piece, board: Board, orientation: int, x: int, y: int, spin: int
) -> bool:
    """Say whether it can be lowered, and then turn once into that spin."""
    kind = piece.kind
    if board.fits(kind, orientation, x, y - 1):
        return False
    for turn in piece.turns_into[orientation]:
        for dx, dy in turn.offsets:
            if _is_under_open_sky(board, kind, turn.before, x - dx, y - dy):
                trial = FallingPiece(piece.rules, board, kind, x - dx, y - dy, turn.before)
                if trial.turn(QUARTERS[turn.key]) and (trial.x, trial.y, trial.spin) == (
                    x,
                    y,
                    spin,
                ):
                    return True
    return False


def _is_under_open_sky(board: Board, kind: int, orientation: int, x: int, y: int) -> bool:
    rows, top = board.rows, board.stack_height
    for dx, dy, _ in board.shapes[kind][orientation]:
        column, row = x + dx, y + dy
        if not (0 <= column < board.width and 0 <= row < board.height):
            return False
        while row < top:
            if (rows[row] >> column) & 1:
                return False
            row += 1
    return True
