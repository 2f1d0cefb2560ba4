"""A number for every placement that any position can offer."""

from functools import lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from tilecade.blocks import Game, Piece, Placement
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.api.legal import rests_on_offer
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.model.vocabulary import PIECES, SPINS
from tilecade.blocks.moves.piece import RULE_SETS_CACHED, grid_of, pieces_of

_ORIENTATIONS = 4
_Outline = list[tuple[int, int]]


class Numbering:
    """A number indexes an array of `shape`: hold, spin, orientation, lowest row, leftmost column.

    Of orientations with the same outline, only the first is used. The two tables leave out hold,
    which adds `hold` to a number.
    """

    def __init__(self, rules: Rules) -> None:
        holds, spins = 1 + rules.has_hold, len(SPINS) if rules.has_spins else 1
        self.shape = (holds, spins, _ORIENTATIONS, rules.height, rules.width)
        self.count = prod(self.shape)
        self.hold = self.count // holds
        self._stride = grid_of(rules).stride
        self.placements: dict[tuple[Piece | None, int], Placement] = {}
        for kind, piece in pieces_of(rules).items():
            for orientation in set(piece.canonical):
                outline = [divmod(bit, self._stride)[::-1] for bit in piece.offsets[orientation]]
                for spin in range(spins if piece.spins else 1):
                    self._add(PIECES[kind], spin, orientation, outline)
        self.numbers = {placement: number for (_, number), placement in self.placements.items()}

    def mask(self, game: Game) -> NDArray[np.int8]:
        """Each bitboard from the move generator is one plane of the mask, with spare columns."""
        _, spins, _, height, width = self.shape
        in_play, bits, stride = game.piece, 0, self._stride
        for kind, orientation, spin, spots in rests_on_offer(engine_of(game)):
            plane = ((PIECES[kind] is not in_play) * spins + spin) * _ORIENTATIONS + orientation
            bits |= spots << (plane * height * stride)
        rows = self.count // width
        packed = np.frombuffer(bits.to_bytes(rows * stride // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(packed, bitorder="little")
        # Each row is copied as one item, which is much quicker than cell by cell.
        return np.ndarray(rows, f"V{width}", flags, strides=stride).copy().view(np.int8)

    def _add(self, piece: Piece, spin: int, orientation: int, outline: _Outline) -> None:
        *_, height, width = self.shape
        first = (spin * _ORIENTATIONS + orientation) * height * width
        for row in range(height - max(y for _, y in outline)):
            for column in range(width - max(x for x, _ in outline)):
                cells = tuple([(column + x, row + y) for x, y in outline])
                number = first + row * width + column
                self.placements[piece, number] = Placement(piece, cells, SPINS[spin])


numbering_for = lru_cache(RULE_SETS_CACHED)(Numbering)
