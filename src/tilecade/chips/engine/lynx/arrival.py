"""What a tile does to whoever finishes a step onto it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tilecade.chips.engine import codes
from tilecade.chips.engine.lynx.animations import destroy, lose
from tilecade.chips.engine.lynx.buttons import press
from tilecade.chips.engine.lynx.state import Creature, State
from tilecade.chips.engine.lynx.terrain import BENT, BOOTS, BUTTONS, DOOR_TO_KEY, DOORS

if TYPE_CHECKING:
    from mypy_extensions import i64

# The tiles that the player changes: what he leaves of each, and the event.
_USED_UP: Final[dict[int, tuple[int, int]]] = {
    codes.CHIP: (codes.FLOOR, codes.TOOK_CHIP),
    codes.SOCKET: (codes.FLOOR, codes.OPENED_SOCKET),
    codes.DIRT: (codes.FLOOR, codes.CLEARED_TILE),
    codes.FAKE_BLUE_WALL: (codes.FLOOR, codes.CLEARED_TILE),
    codes.RECESSED_WALL: (codes.WALL, codes.RAISED_WALL),
    **dict.fromkeys(DOORS, (codes.FLOOR, codes.OPENED_DOOR)),
    **dict.fromkeys(range(codes.BLUE_KEY, codes.SUCTION_BOOTS + 1), (codes.FLOOR, codes.TOOK_ITEM)),
}
_IS_BUTTON: Final = [tile in BUTTONS for tile in range(codes.TILE_COUNT)]


def arrive(game: State, creature: Creature, tile: i64) -> None:
    if _IS_BUTTON[tile]:
        press(game, tile, creature.cell)
    elif codes.ICE_NORTH_WEST <= tile <= codes.ICE_SOUTH_WEST:
        if creature.slot > 0 or not game.has(codes.SKATES):
            creature.facing = BENT[4 * tile + creature.facing]
    elif tile == codes.TELEPORT:
        game.teleports_pending = True
    elif tile == codes.TRAP:
        game.report(codes.TRAPPED, creature.cell)
    elif creature.slot > 0:
        _other_arrives(game, creature, tile)
    else:
        _player_arrives(game, creature.cell, tile)


def _other_arrives(game: State, creature: Creature, tile: i64) -> None:
    if tile == codes.WATER and creature.kind != codes.GLIDER:
        if creature.kind == codes.BLOCK:
            game.terrain[creature.cell] = codes.DIRT
        destroy(game, creature, codes.SPLASHED)
    elif tile == codes.BOMB:
        game.terrain[creature.cell] = codes.FLOOR
        destroy(game, creature, codes.EXPLODED)
    elif tile == codes.BLUE_KEY:  # key erasing: the only item that monsters and blocks destroy
        game.terrain[creature.cell] = codes.FLOOR


def _player_arrives(game: State, cell: i64, tile: i64) -> None:
    if tile == codes.WATER:
        if not game.has(codes.FLIPPERS):
            lose(game, codes.DIED, codes.DROWNED, codes.SPLASHED)
    elif tile == codes.FIRE:
        if not game.has(codes.FIRE_BOOTS):
            lose(game, codes.DIED, codes.BURNED, codes.PERISHED)
    elif tile == codes.BOMB:
        game.terrain[cell] = codes.FLOOR
        lose(game, codes.DIED, codes.BOMBED, codes.EXPLODED)
    elif tile == codes.THIEF:
        for boots in BOOTS:
            game.items[boots - codes.BLUE_KEY] = 0
        game.report(codes.ROBBED, cell)
    elif tile == codes.EXIT:
        _win(game)
    elif tile in _USED_UP:
        game.terrain[cell], event = _USED_UP[tile]
        game.report(event, cell)
        _update_inventory(game, tile)


def _update_inventory(game: State, tile: i64) -> None:
    if tile == codes.CHIP:
        if game.chips_needed != 0:
            game.chips_needed -= 1
    elif tile >= codes.FLIPPERS:
        game.items[tile - codes.BLUE_KEY] = 1
    elif tile >= codes.BLUE_KEY:
        _count_keys(game, tile, 1)
    elif tile in DOORS and tile != codes.GREEN_DOOR:
        _count_keys(game, tile + DOOR_TO_KEY, -1)


def _count_keys(game: State, key: i64, change: i64) -> None:
    """The count is one byte, so the 256th key of a colour loses them all."""
    index = key - codes.BLUE_KEY
    game.items[index] = (game.items[index] + change) & 0xFF


def _win(game: State) -> None:
    game.outcome = codes.WON
    game.decided_tick = game.tick
    game.player.alive = False
    game.player.free = game.player.dormant = True
