"""A position to start from: a field, a queue and a held piece."""

import re
from typing import NamedTuple

from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import HOLD
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KIND, LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.moves import board_from_rows
from tilecade.blocks.rules.mode_reader import LONGEST_QUEUE

_PIECES_KEPT = 1000


class Position(NamedTuple):
    board: str = ""  # top row first
    queue: str = ""  # the piece in play first; the seed's pieces follow
    hold: str = ""

    def fault_under(self, rules: Rules) -> str:
        """Say why no game can start from it, if none can."""
        try:
            board = board_from_rows(self.board.split()[::-1], rules)
        except ValueError as error:
            return str(error)
        if board.full_rows():
            return "a position cannot have a full row"
        if not re.fullmatch(f"[IOTSZJL]{{0,{LONGEST_QUEUE}}}", self.queue):
            return f"a position's queue is up to {LONGEST_QUEUE} letters of pieces"
        if not re.fullmatch("[IOTSZJL]?", self.hold):
            return "a position's hold is one piece's letter, or none"
        if self.hold and HOLD not in rules.actions:
            return f"the {rules.name} rules have no hold"
        if lacking := {*self.queue, *self.hold} - {LETTERS[kind] for kind in rules.kinds}:
            return f"the {rules.name} rules have no {min(lacking)} piece"
        return ""

    def arrange(self, game: Game) -> None:
        """Set up a game that is still counting down."""
        rows = self.board.split()[::-1]
        board = board_from_rows(rows, game.rules) if rows else game.board
        kinds = [LETTERS.index(letter) for letter in self.queue]
        game.arrange(board, kinds, LETTERS.index(self.hold or "."))


def position_of(game: Game) -> Position:
    """The piece in play goes back to the head of the queue, and full rows are gone."""
    kinds = [*([game.piece.kind] if game.piece else []), *game.queue.copy().peek(_PIECES_KEPT)]
    queue = "".join(LETTERS[kind] for kind in kinds)
    return Position(picture_of(game.board), queue, LETTERS[game.held].strip("."))


def picture_of(board: Board) -> str:
    return "\n".join(
        "".join(LETTERS[cell & KIND] for cell in board.cells[y * board.width :][: board.width])
        for y in reversed(range(board.stack_height))
        if board.rows[y] != board.full_row
    )
