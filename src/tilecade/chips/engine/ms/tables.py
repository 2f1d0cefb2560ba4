"""Facts about tiles, as tables indexed by a tile with or without its mark.

Those named IS_ hold 1 for yes and 0 for no.
"""

from collections.abc import Iterable
from typing import Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.geometry import CORNER_WALLS, FORCE_FLOORS, ICES, THIN_WALLS, bend

# A tile can carry a mark, which travels with it between the layers. What it means varies by tile:
# a teleport or toggle wall is broken, a button is pending, a clone machine is busy, and a trap
# holds a mutant block.
MARK: Final = 0x80
UNMARKED: Final = 0x7F
BUSY_MACHINE: Final = codes.CLONE_MACHINE | MARK
MUTANT_TRAP: Final = codes.TRAP | MARK

KIND: Final = 0xFC  # takes the facing off a monster or player tile


def _any_of(tiles: Iterable[int]) -> bytes:
    table = bytearray(MARK)
    for tile in tiles:
        table[tile] = 1
    return bytes(table) * 2


_STANDING: Final = range(codes.PLAYER, codes.PLAYER + 4)
_PLAYERS: Final = [*_STANDING, *range(codes.SWIMMER, codes.SWIMMER + 4)]
_CLONE_BLOCKS: Final = range(codes.CLONE_BLOCK, codes.CLONE_BLOCK + 4)
_CREATURES: Final = [*_PLAYERS, *_CLONE_BLOCKS, *range(codes.BUG, codes.PARAMECIUM + 4)]
_KEYS: Final = range(codes.BLUE_KEY, codes.YELLOW_KEY + 1)
_BOOTS: Final = range(codes.FLIPPERS, codes.SUCTION_BOOTS + 1)
_DOORS: Final = range(codes.BLUE_DOOR, codes.YELLOW_DOOR + 1)
_BUTTONS: Final = [codes.GREEN_BUTTON, codes.RED_BUTTON, codes.BROWN_BUTTON, codes.BLUE_BUTTON]
_HIDDEN_WALLS: Final = [codes.REAL_BLUE_WALL, codes.APPEARING_WALL]
_INERT: Final = [codes.FLOOR, codes.HINT, codes.TOGGLE_OPEN, *THIN_WALLS, *_KEYS]

IS_PLAYER: Final = _any_of(_PLAYERS)  # standing or swimming
IS_CLONE_BLOCK: Final = _any_of(_CLONE_BLOCKS)
IS_CREATURE: Final = _any_of(_CREATURES)  # a plain block is not one
IS_MONSTER: Final = _any_of(range(codes.SWIMMER, codes.PARAMECIUM + 4))  # swimmers too
IS_ITEM: Final = _any_of([*_KEYS, *_BOOTS])
IS_SEEN_THROUGH: Final = _any_of([*_CREATURES, *_KEYS, *_BOOTS])
IS_DOOR: Final = _any_of(_DOORS)
IS_BUTTON: Final = _any_of(_BUTTONS)
IS_HIDDEN_WALL: Final = _any_of(_HIDDEN_WALLS)
IS_ICE: Final = _any_of(ICES)
IS_FORCE_FLOOR: Final = _any_of(FORCE_FLOORS)
IS_TELEPORT: Final = _any_of([codes.TELEPORT])
IS_SLIPPERY: Final = _any_of([*ICES, *FORCE_FLOORS, codes.TELEPORT])
IS_TRAP: Final = _any_of([codes.TRAP])
IS_MACHINE: Final = _any_of([codes.CLONE_MACHINE])
IS_TRAP_OR_MACHINE: Final = _any_of([codes.TRAP, codes.CLONE_MACHINE])
IS_INERT: Final = _any_of(_INERT)  # a monster that steps on one just covers it

# By 4 * tile + direction.
BENDS: Final = bytes(
    bend(tile, way) for tile in range(codes.ICE_SOUTH_WEST + 1) for way in range(4)
)

# A set of directions of travel has the bit `1 << direction` for each.
_ALL_WAYS: Final = 0b1111


def _ways_in(open_tiles: list[int]) -> bytes:
    table = [0] * MARK
    for tile in open_tiles:
        table[tile] = _ALL_WAYS
    for tile, walls in (THIN_WALLS | CORNER_WALLS).items():
        table[tile] = _ALL_WAYS - sum(1 << (wall ^ 2) for wall in walls)
    return bytes(table) * 2


def _ways_out() -> bytes:
    table = [_ALL_WAYS] * MARK
    table[codes.TRAP] = 0
    for tile, walls in THIN_WALLS.items():
        table[tile] = _ALL_WAYS - sum(1 << wall for wall in walls)
    return bytes(table) * 2


_OPEN_TO_ALL: Final = [
    *_INERT,
    *_BUTTONS,
    *[tile for tile in FORCE_FLOORS if tile != codes.FORCE_RANDOM],
    *[codes.ICE, codes.WATER, codes.BOMB, codes.TRAP, codes.TELEPORT],
]
_OPEN_TO_BLOCKS: Final = [
    *_OPEN_TO_ALL,
    *_BOOTS,
    *[codes.FIRE, codes.GRAVEL, codes.FORCE_RANDOM, codes.EXIT],
]
_OPEN_TO_PLAYER: Final = [
    *_OPEN_TO_BLOCKS,
    *[codes.DIRT, codes.CHIP, codes.THIEF, codes.RECESSED_WALL, codes.FAKE_BLUE_WALL],
    *[*_DOORS, *_HIDDEN_WALLS, codes.SOCKET, codes.BLOCK],  # which have rules of their own
]

PLAYER_WAYS_IN: Final = _ways_in(_OPEN_TO_PLAYER)
BLOCK_WAYS_IN: Final = _ways_in(_OPEN_TO_BLOCKS)
MONSTER_WAYS_IN: Final = _ways_in([*_OPEN_TO_ALL, codes.FIRE])
BUG_AND_WALKER_WAYS_IN: Final = _ways_in(_OPEN_TO_ALL)  # they keep out of fire
WAYS_OUT: Final = _ways_out()  # of a lower tile, for a mover that is not freed
