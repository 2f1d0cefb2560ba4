"""Most placements need no search: a piece above the stack drops there, or drops and turns once.

A "no" from here only means that the search must decide.
"""

from __future__ import annotations

from typing import Final

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.rules.shapes import SHAPES

_QUARTER_TURNS: Final = (1, 3)


def is_drop(board: Board, kind: int, orientation: int, x: int, y: int) -> bool:
    if not _is_under_open_sky(board, kind, orientation, x, y):
        return False
    return not board.fits(kind, orientation, x, y - 1)


def is_drop_and_spin(board: Board, orientation: int, x: int, y: int, spin: int) -> bool:
    """Say whether a T, under the modern rules, can drop and then turn once into that spin."""
    if board.fits(T_PIECE, orientation, x, y - 1):
        return False
    for quarters in _QUARTER_TURNS:
        before = (orientation - quarters) % 4
        for dx, dy in usual_rules().kicks[T_PIECE][4 * before + orientation]:
            if _is_under_open_sky(board, T_PIECE, before, x - dx, y - dy):
                piece = FallingPiece(usual_rules(), board, T_PIECE, x - dx, y - dy, before)
                if piece.turn(quarters) and (piece.x, piece.y, piece.spin) == (x, y, spin):
                    return True
    return False


def _is_under_open_sky(board: Board, kind: int, orientation: int, x: int, y: int) -> bool:
    rows, top = board.rows, board.stack_height
    for dx, dy, _ in SHAPES[kind][orientation]:
        column, row = x + dx, y + dy
        if not (0 <= column < board.width and 0 <= row < board.height):
            return False
        while row < top:
            if (rows[row] >> column) & 1:
                return False
            row += 1
    return True
