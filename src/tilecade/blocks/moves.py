"""Every place where a piece can come to rest."""

from collections.abc import Sequence

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.pieces import GREY, LETTERS, NORTH
from tilecade.blocks.engine.rules import MODERN, Rules

CellSet = tuple[tuple[int, int], ...]


def board_from_rows(rows: Sequence[str], rules: Rules = MODERN) -> Board:
    """Read rows, bottom first: `.` is empty, and `#` or a piece's letter is filled."""
    if len(rows) > rules.height:
        raise ValueError(f"the board has {len(rows)} rows; the most is {rules.height}")
    board = Board(rules.width, rules.height)
    for y, row in enumerate(rows):
        if len(row) != rules.width or not set(row) <= {"#", *LETTERS}:
            raise ValueError(f"row {y} must be {rules.width} of '#' and '.', not {row!r}")
        kinds = [GREY if letter == "#" else LETTERS.index(letter) for letter in row]
        board.place(tuple((x, y, kind) for x, kind in enumerate(kinds) if kind))
    return board


def resting_places(board: Board, kind: int) -> list[CellSet]:
    """Search by shifts, quarter turns and one-row drops, with no gravity or time limit."""
    x, y = MODERN.spawn(kind)
    if not board.fits(kind, NORTH, x, y):
        return []
    if board.fits(kind, NORTH, x, y - 1):
        y -= 1
    seen = {(x, y, NORTH)}
    pending = list(seen)
    places = set()
    while pending:
        place = pending.pop()
        down, left, right, turned, turned_back = moved = [
            FallingPiece(board, kind, *place) for _ in range(5)
        ]
        if not down.fall():
            places.add(tuple(sorted((x, y) for x, y, _ in down.cells())))
        left.shift(-1)
        right.shift(1)
        turned.turn(1, MODERN)
        turned_back.turn(3, MODERN)
        fresh = {(piece.x, piece.y, piece.orientation) for piece in moved} - seen
        seen |= fresh
        pending.extend(fresh)
    return sorted(places)
