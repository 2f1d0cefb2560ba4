"""Boards written as text, and the question that `blocks moves` answers about them."""

from collections.abc import Sequence

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.pieces import GREY, LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves.placement import CellSet
from tilecade.blocks.moves.reach import placements, spawned
from tilecade.blocks.rules.rule_sets import usual_rules


def board_from_rows(rows: Sequence[str], rules: Rules | None = None) -> Board:
    """Read rows, bottom first: `.` is empty, and `#` or a piece's letter is filled."""
    rules = rules or usual_rules()
    if len(rows) > rules.height:
        raise ValueError(f"the board has {len(rows)} rows; the most is {rules.height}")
    board = Board(rules.width, rules.height, rules.shapes)
    for y, row in enumerate(rows):
        if len(row) != rules.width or not set(row) <= {"#", *LETTERS}:
            raise ValueError(f"row {y} must be {rules.width} of '#' and '.', not {row!r}")
        kinds = [GREY if letter == "#" else LETTERS.index(letter) for letter in row]
        board.place(tuple((x, y, kind) for x, kind in enumerate(kinds) if kind))
    return board


def resting_places(rules: Rules, board: Board, kind: int) -> list[CellSet]:
    """Return the cells that a new piece can reach with no time limit, and no half turns."""
    start = spawned(rules, board.rows, kind)
    found = placements(rules, board.rows, start, half_turns=False)
    return sorted({placement.cells(rules) for placement in found})
