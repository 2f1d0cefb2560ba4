"""A game as bytes and action numbers, for the environments. It is here so as to be compiled."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final

from tilecade.blocks.api import legal
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import T_PIECE
from tilecade.blocks.engine.rotation import NO_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.model.vocabulary import Clear
from tilecade.blocks.moves.bitboard import bits_in
from tilecade.blocks.moves.piece import pieces_of
from tilecade.blocks.moves.placement import Placement

if TYPE_CHECKING:
    from mypy_extensions import i64

FALLING: Final = 2
MOST_COUNTED: Final = 127
STATUS_SIZE: Final = 5
_ORIENTATIONS: Final = 4
_SPINS: Final = 3


class Layout:
    """An action indexes an array of `shape`: hold, spin, orientation, lowest row, leftmost column.

    Of orientations with the same outline, only the first is used. An observation is `size` bytes:
    the board, the pieces and the status.
    """

    def __init__(self, rules: Rules) -> None:
        self._pieces = pieces_of(rules)
        self._width: i64 = rules.width
        self._stride: i64 = self._pieces[T_PIECE].grid.stride
        self._spins: i64 = _SPINS if rules.has_spins else 1
        holds = 2 if rules.has_hold else 1
        self.shape = (holds, int(self._spins), _ORIENTATIONS, rules.height, rules.width)
        self.cells: i64 = rules.height * rules.width
        self.actions: i64 = holds * self._spins * _ORIENTATIONS * self.cells
        self.size: i64 = self.cells + 2 + rules.previews + STATUS_SIZE

    def observe(self, game: Game, out: bytearray, at: i64) -> None:
        """Write into zeros."""
        width, piece, tally, rows = self._width, game.piece, game.tally, game.board.rows
        for y in range(game.board.stack_height):
            row: i64 = rows[y]
            cell: i64 = at + y * width
            while row:
                out[cell] = row & 1
                row >>= 1
                cell += 1
        if piece is not None:
            for dx, dy, _ in game.rules.shapes[piece.kind][piece.orientation]:
                out[at + (piece.y + dy) * width + piece.x + dx] = FALLING
            out[at + self.cells] = piece.kind
        at += self.cells + 1
        out[at] = game.held
        for kind in game.queue.peek(game.rules.previews):
            at += 1
            out[at] = kind
        out[at + 1] = int(legal.can_hold(game))
        out[at + 2] = int(tally.chain > 0)
        out[at + 3] = min(tally.combo + 1, MOST_COUNTED)
        out[at + 4] = min(game.garbage.waiting(), MOST_COUNTED)
        out[at + 5] = min(game.level, MOST_COUNTED)

    def mark_legal(self, game: Game, out: bytearray, at: i64) -> None:
        """Write into zeros."""
        width, stride = self._width, self._stride
        for kind, orientation, spin, spots in legal.rests_on_offer(game):
            first = at + self._plane(game, kind, spin, orientation)
            for bit in bits_in(spots):
                out[first + bit // stride * width + bit % stride] = 1

    def survey(self, games: list[Game], data: bytearray, flags: bytearray) -> list[int]:
        """Observe each, and mark its actions. Return their score, lines, attack and end in turn."""
        totals = []
        for index, game in enumerate(games):
            self.observe(game, data, index * self.size)
            self.mark_legal(game, flags, index * self.actions)
            totals += [
                game.tally.score,
                game.tally.lines,
                game.tally.attack,
                int(bool(game.ending)),
            ]
        return totals

    def act(self, game: Game, action: i64, inputs: array[int]) -> tuple[Clear, bool]:
        """Return what it earns, and whether it was masked."""
        place = self.place_of(game, action)
        return (
            (drop(game, inputs), True)
            if place is None
            else (legal.play(game, place, inputs), False)
        )

    def action_of(self, game: Game, place: Placement) -> int:
        kind, orientation, x, y, spin = place
        row, column = divmod(
            self._pieces[kind].spot(orientation, x, y).bit_length() - 1, int(self._stride)
        )
        return self._plane(game, kind, spin, orientation) + row * self._width + column

    def place_of(self, game: Game, action: i64) -> Placement | None:
        """Return None if it is not legal."""
        plane, cell = action // self.cells, action % self.cells
        orientation, spin = plane % _ORIENTATIONS, plane // _ORIENTATIONS % self._spins
        holds, kinds = plane // _ORIENTATIONS // self._spins, legal.kinds_on_offer(game)
        if holds >= len(kinds):
            return None
        piece = self._pieces[kinds[holds]]
        if orientation >= len(piece.canonical) or piece.canonical[orientation] != orientation:
            return None
        bit = cell // self._width * self._stride + cell % self._width
        place = piece.placement(orientation, bit, spin)
        return place if legal.is_legal(game, piece, place) else None

    def _plane(self, game: Game, kind: int, spin: i64, orientation: i64) -> i64:
        holds: i64 = int(game.piece is not None and kind != game.piece.kind)
        return ((holds * self._spins + spin) * _ORIENTATIONS + orientation) * self.cells


def drop(game: Game, inputs: array[int]) -> Clear:
    """Place the piece in play straight below where it is: what a masked action does."""
    falling = game.piece
    if falling is None:
        return legal.clear_of([])
    piece = pieces_of(game.rules)[falling.kind]
    kind, orientation, x = falling.kind, falling.orientation % len(piece.masks), falling.x
    y = game.board.landing(kind, orientation, x, falling.y)
    bit = piece.spot(orientation, x, y).bit_length() - 1
    return legal.play(game, piece.placement(piece.canonical[orientation], bit, NO_SPIN), inputs)
