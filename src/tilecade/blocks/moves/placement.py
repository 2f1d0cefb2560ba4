"""A piece and where it is."""

from typing import NamedTuple

from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.rotation import NO_SPIN
from tilecade.blocks.engine.rules import Rules

CellSet = tuple[tuple[int, int], ...]


class Placement(NamedTuple):
    """As in the engine, x and y are those of the bottom-left corner of the piece's box."""

    kind: int
    orientation: int
    x: int
    y: int
    spin: int = NO_SPIN

    def cells(self, rules: Rules) -> CellSet:
        """Return the four (x, y), sorted."""
        shape = rules.shapes[self.kind][self.orientation]
        return tuple((self.x + dx, self.y + dy) for dx, dy, _ in shape)


def position_of(piece: FallingPiece) -> Placement:
    return Placement(piece.kind, piece.orientation, piece.x, piece.y, piece.spin)


PLACEMENT_NUMBERS = 1 << 19
_MARGIN = 4  # a box can reach beyond the field


def number_of(place: Placement) -> int:
    """Replays store this."""
    kind, orientation, x, y, spin = place
    return (y + _MARGIN) << 12 | (x + _MARGIN) << 7 | spin << 5 | orientation << 3 | kind


def numbered(number: int) -> Placement:
    x, y = (number >> 7 & 31) - _MARGIN, (number >> 12) - _MARGIN
    return Placement(number & 7, number >> 3 & 3, x, y, number >> 5 & 3)
