"""What a bot knows of the game. Each end keeps a copy, and applies the same moves to it."""

from dataclasses import dataclass

from tilecade.blocks import moves
from tilecade.blocks.formats.centres import Cells
from tilecade.blocks.model.vocabulary import KINDS, PIECES, SPINS, Piece, Spin
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.tbp.limits import HEIGHT, WIDTH
from tilecade.blocks.tbp.messages import Move, Start

_FULL_ROW = (1 << WIDTH) - 1
_QUAD = 4


@dataclass
class State:
    rows: list[int]
    queue: list[Piece]  # the piece in play first
    hold: Piece | None
    combo: int  # clears in a row
    back_to_back: bool

    @classmethod
    def at(cls, start: Start) -> "State":
        rows = [sum(1 << x for x, cell in enumerate(row) if cell) for row in start.board]
        return cls(rows, start.queue[:], start.hold, start.combo, start.back_to_back)

    def playable(self) -> list[Piece]:
        """Return the piece in play, and the one that hold would bring."""
        return [*self.queue[:1], self.hold] if self.hold and self.queue else self.queue[:2]

    def reachable(self, suggested: list[Move]) -> list[moves.Placement]:
        """Return those of the moves that a new piece can make, with the spin that they state."""
        rules = usual_rules()
        legal: dict[tuple[Piece, Cells, Spin], moves.Placement] = {}
        for piece in {move.location.type for move in suggested} & set(self.playable()):
            start = moves.spawned(rules, self.rows, KINDS[piece])
            for place in moves.placements(rules, self.rows, start):
                legal[PIECES[place.kind], place.cells(rules), SPINS[place.spin]] = place
        wanted = ((move.location.type, move.cells(), move.spin) for move in suggested)
        return [legal[each] for each in wanted if each in legal]

    def play(self, move: Move) -> bool:
        """Apply a move, or return False if its piece is not playable or does not fit."""
        piece, cells = move.location.type, move.cells()
        if piece not in self.playable() or not all(self._is_free(x, y) for x, y in cells):
            return False
        if (first := self.queue.pop(0)) != piece:
            if self.hold is None:
                del self.queue[0]
            self.hold = first
        for x, y in cells:
            self.rows[y] |= 1 << x
        cleared = self.rows.count(_FULL_ROW)
        self.rows = [row for row in self.rows if row != _FULL_ROW] + [0] * cleared
        self.combo = self.combo + 1 if cleared else 0
        if cleared:
            self.back_to_back = cleared >= _QUAD or move.spin is not Spin.NONE
        return True

    def _is_free(self, x: int, y: int) -> bool:
        return 0 <= x < WIDTH and 0 <= y < HEIGHT and not (self.rows[y] >> x) & 1
