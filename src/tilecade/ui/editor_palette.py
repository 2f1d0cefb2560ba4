"""The tiles on offer. Of a thing that faces a way, one picture stands for all four."""

from tilecade.chips.definitions.tiles import Tile, facings
from tilecade.chips.model.catalogue import GROUPS


def _stands_for(tile: int) -> int:
    return Tile.PLAYER_SOUTH if Tile.PLAYER_SOUTH in facings(tile) else facings(tile)[0]


SHELVES = {title: (*dict.fromkeys(map(_stands_for, tiles)),) for title, tiles in GROUPS.items()}
