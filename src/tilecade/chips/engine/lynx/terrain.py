"""Facts about tiles under Lynx, and the look-up tables made from them."""

from typing import Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import NO_DIRECTION, TILE_COUNT
from tilecade.chips.engine.geometry import (
    ARROWS,
    CORNER_WALLS,
    FORCE_FLOORS,
    ICES,
    THIN_WALLS,
    bend,
)

# The kinds of mover that terrain tells apart, as bits.
THE_PLAYER: Final = 1
BLOCKS: Final = 2
FIREBALLS: Final = 4
OTHER_MONSTERS: Final = 8
ANYONE: Final = 15

DOORS: Final = [codes.BLUE_DOOR, codes.RED_DOOR, codes.GREEN_DOOR, codes.YELLOW_DOOR]
BOOTS: Final = [codes.FLIPPERS, codes.FIRE_BOOTS, codes.SKATES, codes.SUCTION_BOOTS]
BUTTONS: Final = [codes.GREEN_BUTTON, codes.RED_BUTTON, codes.BROWN_BUTTON, codes.BLUE_BUTTON]
DOOR_TO_KEY: Final = codes.BLUE_KEY - codes.BLUE_DOOR

_WALLED_SIDES: Final = THIN_WALLS | CORNER_WALLS

# Nobody enters a tile that is not here.
_OPEN_TO: Final[dict[int, list[int]]] = {
    ANYONE: [
        codes.FLOOR,
        codes.WATER,
        codes.BOMB,
        codes.TRAP,
        codes.TELEPORT,
        codes.TOGGLE_OPEN,
        codes.RED_KEY,
        codes.BLUE_KEY,
        *THIN_WALLS,
        *ICES,
        *FORCE_FLOORS,
        *BUTTONS,
    ],
    THE_PLAYER | BLOCKS | FIREBALLS: [codes.FIRE],
    THE_PLAYER | BLOCKS: [codes.GRAVEL],
    THE_PLAYER: [
        codes.DIRT,
        codes.CHIP,
        codes.YELLOW_KEY,
        codes.GREEN_KEY,
        codes.THIEF,
        codes.HINT,
        codes.EXIT,
        codes.RECESSED_WALL,
        codes.FAKE_BLUE_WALL,
        *BOOTS,
        # These have a further say, in `permission.py`.
        codes.SOCKET,
        codes.REAL_BLUE_WALL,
        codes.APPEARING_WALL,
        *DOORS,
    ],
}
_ADMITS: Final = {tile: movers for movers, tiles in _OPEN_TO.items() for tile in tiles}
_SWAPPED: Final = {codes.TOGGLE_OPEN: codes.TOGGLE_CLOSED, codes.TOGGLE_CLOSED: codes.TOGGLE_OPEN}

# What a tile does to whatever rests on it.
FIRM: Final = 0
ICY: Final = 1
FORCING: Final = 2
HOLDING: Final = 3  # only a release gets anything off it
WIRED: Final = 4  # it acts on every tick
_FOOTINGS: Final[dict[int, list[int]]] = {
    ICY: ICES,
    FORCING: FORCE_FLOORS,
    HOLDING: [codes.TRAP, codes.CLONE_MACHINE],
    WIRED: [codes.TELEPORT, codes.BROWN_BUTTON],
}
_FOOTING: Final = {tile: footing for footing, tiles in _FOOTINGS.items() for tile in tiles}


def _bars_leaving(tile: int, direction: int) -> bool:
    return (
        direction in _WALLED_SIDES.get(tile, [])
        or ARROWS.get(tile) == direction ^ 2
        or _FOOTING.get(tile) == HOLDING
    )


def _admitted(tile: int, direction: int) -> int:
    return 0 if direction ^ 2 in _WALLED_SIDES.get(tile, []) else _ADMITS.get(tile, 0)


# By tile.
FOOTING: Final = [_FOOTING.get(tile, FIRM) for tile in range(TILE_COUNT)]
ARROW: Final = [ARROWS.get(tile, NO_DIRECTION) for tile in range(TILE_COUNT)]
TOGGLED: Final = [_SWAPPED.get(tile, tile) for tile in range(TILE_COUNT)]

# By 4 * tile + the direction of travel.
_WAYS: Final = [(tile, direction) for tile in range(TILE_COUNT) for direction in range(4)]
ADMITTED: Final = [_admitted(tile, direction) for tile, direction in _WAYS]
BARS_LEAVING: Final = [_bars_leaving(tile, direction) for tile, direction in _WAYS]
BENT: Final = [bend(tile, direction) for tile, direction in _WAYS]


def mover_of(kind: int) -> int:
    if kind == codes.PLAYER:
        return THE_PLAYER
    if kind == codes.BLOCK:
        return BLOCKS
    return FIREBALLS if kind == codes.FIREBALL else OTHER_MONSTERS
