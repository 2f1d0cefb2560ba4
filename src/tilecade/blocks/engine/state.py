"""All that carries over from one piece to the next, which is what undo goes back to."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .board import Board
    from .garbage import Garbage
    from .queue import Queue
    from .scoring import Tally


class State:
    def __init__(self, board: Board, queue: Queue, garbage: Garbage, tally: Tally) -> None:
        self.board = board
        self.queue = queue
        self.garbage = garbage
        self.tally = tally
        self.held = 0
        self.level = 0
        # The heads of two linked lists, for undo and redo, which copies of a game share.
        self.before_piece: State | None = None
        self.undone: State | None = None

    def saved(self) -> State:
        twin = State(self.board, self.queue, self.garbage, self.tally)
        twin.take(self)
        return twin

    def take(self, other: State) -> None:
        self.board = other.board.copy()
        self.queue = other.queue.copy()
        self.garbage = other.garbage.copy()
        self.tally = other.tally.copy()
        self.held = other.held
        self.level = other.level
        self.before_piece = other.before_piece
        self.undone = other.undone
