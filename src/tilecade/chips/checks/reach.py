"""Whether walls alone make a level impossible. A set of cells is the bits of one number."""

from functools import cache

from tilecade.chips.definitions.tiles import Tile, facings
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, SIZE

_WALLS = (Tile.WALL, Tile.INVISIBLE_WALL, Tile.APPEARING_WALL, Tile.REAL_BLUE_WALL, codes.VOID)
_MAP = (1 << CELLS) - 1
_WEST_EDGE = sum(1 << cell for cell in range(0, CELLS, SIZE))
_EAST_EDGE = _WEST_EDGE << (SIZE - 1)


def can_reach_exit(setting: Setting, *, through_sockets: bool) -> bool:
    """Flood-fill past all but walls. So False is certain, and True only means perhaps."""
    top, bottom = setting.top, setting.bottom
    passable = _MAP & ~_cells(top, _WALLS if through_sockets else (*_WALLS, Tile.SOCKET))
    teleports, exits = (
        _cells(top, (tile,)) | _cells(bottom, (tile,)) for tile in (Tile.TELEPORT, Tile.EXIT)
    )
    players = tuple(facings(codes.PLAYER))
    reached, before = _cells(top, players) | _cells(bottom, players), 0
    while reached != before and not reached & exits:
        before = reached
        across = ((reached & ~_EAST_EDGE) << 1) | ((reached & ~_WEST_EDGE) >> 1)
        up_and_down = (reached << SIZE) | (reached >> SIZE)
        reached |= (across | up_and_down) & passable
        if reached & teleports:
            reached |= teleports
    return bool(reached & exits)


def _cells(layer: bytes, tiles: tuple[int, ...]) -> int:
    """Return the cells that hold one of the tiles, by reading the layer as binary digits."""
    return int(layer.translate(_digits(tiles))[::-1], 2)


@cache
def _digits(tiles: tuple[int, ...]) -> bytes:
    return b"".join(b"1" if tile in tiles else b"0" for tile in range(256))
