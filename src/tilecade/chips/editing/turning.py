"""What tiles become when the map is turned or mirrored."""

from collections.abc import Sequence

from tilecade.chips.definitions.tiles import facings
from tilecade.chips.engine.geometry import ARROWS, CORNER_WALLS, THIN_WALLS

# Where north, west, south and east go.
CLOCKWISE = (3, 0, 1, 2)
LEFT_TO_RIGHT = (0, 3, 2, 1)
TOP_TO_BOTTOM = (2, 1, 0, 3)

_FAMILIES = (THIN_WALLS, CORNER_WALLS, {tile: [arrow] for tile, arrow in ARROWS.items()})


def turned(tile: int, turn: Sequence[int]) -> int:
    """The thin corner exists only to the south-east, so it stays as it is."""
    if len(four := facings(tile)) == 4:
        return four[turn[tile - four.start]]
    for family in _FAMILIES:
        if tile in family:
            sides = {turn[side] for side in family[tile]}
            return next((other for other, its in family.items() if set(its) == sides), tile)
    return tile
