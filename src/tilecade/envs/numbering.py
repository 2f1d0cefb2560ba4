"""A number for every placement that any position can offer."""

from functools import cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from tilecade.blocks import Game, Piece, Placement
from tilecade.blocks.api.game import engine_of
from tilecade.blocks.api.legal import rests_on_offer
from tilecade.blocks.match.modes import RULES
from tilecade.blocks.model.vocabulary import KINDS, PIECES, SPINS
from tilecade.blocks.moves.bitboard import ORIGIN, ROW
from tilecade.blocks.rules.shapes import SHAPES

_ORIENTATIONS = 4
_Outline = tuple[tuple[int, int], ...]


class Numbering:
    """A number indexes an array of `shape`: hold, spin, orientation, lowest row, leftmost column.

    Of orientations with the same outline, only the first is used. The two tables leave out hold,
    which adds `hold` to a number.
    """

    def __init__(self, rules: str) -> None:
        ruled = RULES[rules]
        holds, spins = 1 + ruled.has_hold, len(SPINS) if ruled.has_spins else 1
        self.shape = (holds, spins, _ORIENTATIONS, ruled.height, ruled.width)
        self.count = prod(self.shape)
        self.hold = self.count // holds
        self.placements: dict[tuple[Piece | None, int], Placement] = {}
        for piece in Piece:
            for spin in range(spins if piece is Piece.T else 1):
                for orientation, outline in enumerate(_outlines(piece)):
                    self._add(piece, spin, orientation, outline)
        self.numbers = {placement: number for (_, number), placement in self.placements.items()}

    def mask(self, game: Game) -> NDArray[np.int8]:
        """Each bitboard from the move generator is one plane of the mask, with a spare column."""
        _, spins, _, height, width = self.shape
        in_play, bits = game.piece, 0
        for kind, orientation, spin, spots in rests_on_offer(engine_of(game)):
            plane = ((PIECES[kind] is not in_play) * spins + spin) * _ORIENTATIONS + orientation
            left, bottom = (
                SHAPES[kind][orientation][0][0],
                min(y for _, y, _ in SHAPES[kind][orientation]),
            )
            bits |= spots << ((plane * height + bottom) * ROW + left) >> ORIGIN
        rows = self.count // width
        packed = np.frombuffer(bits.to_bytes(rows * ROW // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(packed, bitorder="little")
        # Each row is copied as one item, which is much quicker than cell by cell.
        return np.ndarray(rows, f"V{width}", flags, strides=ROW).copy().view(np.int8)

    def _add(self, piece: Piece, spin: int, orientation: int, outline: _Outline) -> None:
        *_, height, width = self.shape
        first = (spin * _ORIENTATIONS + orientation) * height * width
        for row in range(height - max(y for _, y in outline)):
            for column in range(width - max(x for x, _ in outline)):
                cells = tuple([(column + x, row + y) for x, y in outline])
                number = first + row * width + column
                self.placements[piece, number] = Placement(piece, cells, SPINS[spin])


def _outlines(piece: Piece) -> list[_Outline]:
    outlines = []
    for shape in SHAPES[KINDS[piece]]:
        left, bottom = min(x for x, _, _ in shape), min(y for _, y, _ in shape)
        outlines.append(tuple((x - left, y - bottom) for x, y, _ in shape))
    return list(dict.fromkeys(outlines))


numbering_for = cache(Numbering)
