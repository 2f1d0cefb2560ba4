"""A piece and where it is."""

from typing import NamedTuple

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
