"""From a level's two layers to Lynx's one layer and its list, or to the reasons why not."""

from collections.abc import Iterable
from typing import Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS
from tilecade.chips.engine.lynx.state import NOWHERE, Creature, Fixtures, State

# The kind and the facing of each tile that is not terrain.
_CREATURES: Final[dict[int, tuple[int, int]]] = {
    codes.BLOCK: (codes.BLOCK, codes.NORTH),
    **{codes.CLONE_BLOCK + facing: (codes.BLOCK, facing) for facing in range(4)},
    **{tile: (tile & ~3, tile & 3) for tile in range(codes.SWIMMER, codes.BLUE_KEY)},
    **{codes.PLAYER + facing: (codes.PLAYER, codes.SOUTH) for facing in range(4)},
}
_WALLS_IN_PLAY: Final = [
    codes.UNUSED_20,
    codes.DROWNED_PLAYER,
    codes.BURNED_PLAYER,
    codes.CHARRED_PLAYER,
    codes.EXIT_FRAME_1,
    codes.EXIT_FRAME_2,
]
_AS_TERRAIN: Final = bytes.maketrans(
    bytes(_WALLS_IN_PLAY), bytes([codes.WALL]) * len(_WALLS_IN_PLAY)
)


def _sieve(tiles: Iterable[int]) -> bytes:
    """Return a table for `bytes.translate` that makes these tiles 1 and all others 0."""
    sieve = bytearray(256)
    for tile in tiles:
        sieve[tile] = 1
    return bytes(sieve)


_ANY_CREATURE: Final = _sieve(_CREATURES)
_ANY_PLAYER: Final = _sieve(range(codes.PLAYER, codes.PLAYER + 4))
_ANY_BUT_FLOOR: Final = _sieve(range(codes.FLOOR + 1, codes.TILE_COUNT))
_ANY_TELEPORT: Final = _sieve([codes.TELEPORT])
_ANY_TOGGLE_WALL: Final = _sieve([codes.TOGGLE_OPEN, codes.TOGGLE_CLOSED])


def refusals(setting: Setting) -> list[tuple[int, str]]:
    """Return each reason why Lynx cannot play a level, with its cell, or -1 if it has none."""
    found: list[tuple[int, str]] = []
    for cell in _cells(setting.bottom, _ANY_BUT_FLOOR):
        if setting.bottom[cell] in _CREATURES:
            found.append((cell, "a creature or block is in the lower layer"))
        elif setting.top[cell] not in _CREATURES:
            is_void = setting.bottom[cell] == codes.VOID
            found.append((cell, "the lower layer is cut short" if is_void else "a tile is buried"))
    players = _cells(setting.top, _ANY_PLAYER)
    if not players:
        found.append((NOWHERE, "there is no player"))
    return found + [(cell, "there is an extra player") for cell in players[1:]]


def terrain_of(setting: Setting) -> bytes:
    terrain = bytearray(setting.top)
    for cell in _cells(setting.top, _ANY_CREATURE):
        terrain[cell] = setting.bottom[cell]
    return bytes(terrain).translate(_AS_TERRAIN)


def fixtures_of(setting: Setting, terrain: bytes) -> Fixtures:
    return Fixtures(
        _connections(setting.trap_wires, terrain, codes.TRAP),
        _connections(setting.clone_wires, terrain, codes.CLONE_MACHINE),
        _cells(terrain, _ANY_TELEPORT),
        _cells(terrain, _ANY_TOGGLE_WALL),
    )


def populate(game: State, terrain: bytes) -> None:
    """Slots go in reading order, but the player trades places with whoever comes first."""
    game.terrain = list(terrain)
    game.claimed = [False] * CELLS
    game.marked = [False] * CELLS
    game.census = [0] * CELLS
    top = game.setting.top
    cells = _cells(top, _ANY_CREATURE)
    game.player.cell = _cells(top, _ANY_PLAYER)[0]
    cells[cells.index(game.player.cell)] = cells[0]
    for slot in range(1, len(cells)):
        cell = cells[slot]
        kind, facing = _CREATURES[top[cell]]
        game.seat(Creature(slot, kind, cell, facing))
        game.claimed[cell] = True


def _connections(wires: list[tuple[int, int]], terrain: bytes, tile: int) -> dict[int, int]:
    """A button works the first of its wires that leads to the right tile."""
    targets: dict[int, int] = {}
    for button, target in wires:
        if button < CELLS and target < CELLS and terrain[target] == tile:
            targets.setdefault(button, target)
    return targets


def _cells(layer: bytes, sieve: bytes) -> list[int]:
    sifted = layer.translate(sieve)
    cells: list[int] = []
    cell = sifted.find(1)
    while cell >= 0:
        cells.append(cell)
        cell = sifted.find(1, cell + 1)
    return cells
