"""Reading and replacing cells, keeping the wires and the monster list right."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level, Point, Wire

Spot = tuple[int, int]  # x, y; a Point is one
Stack = tuple[int, int]  # the top tile and the bottom one


def on_map(spot: Spot) -> bool:
    return 0 <= spot[0] < SIZE and 0 <= spot[1] < SIZE


def stack_at(level: Level, spot: Spot) -> Stack:
    """Where a damaged layer ends early, it is read as floor."""
    if not on_map(spot):
        raise IndexError(f"({spot[0]}, {spot[1]}) is off the map")
    cell = SIZE * spot[1] + spot[0]
    top, bottom = level.top, level.bottom
    return top[cell] if cell < len(top) else 0, bottom[cell] if cell < len(bottom) else 0


def all_stacks(level: Level) -> list[Stack]:
    """In reading order. Quicker than `stack_at` for many cells."""
    return list(zip(level.top.ljust(CELLS, b"\0"), level.bottom.ljust(CELLS, b"\0"), strict=False))


def is_monster(tile: int) -> bool:
    return Tile.BUG_NORTH <= tile <= Tile.PARAMECIUM_EAST


def is_creature(tile: int) -> bool:
    """Say whether it stands on terrain: a monster, a block or the player."""
    return (
        tile == Tile.BLOCK
        or Tile.CLONE_BLOCK_NORTH <= tile <= Tile.CLONE_BLOCK_EAST
        or Tile.SWIMMER_NORTH <= tile <= Tile.PARAMECIUM_EAST
        or is_player(tile)
    )


def is_player(tile: int) -> bool:
    return Tile.PLAYER_NORTH <= tile <= Tile.PLAYER_EAST


def with_stacks(level: Level, stacks: Mapping[Spot, Stack]) -> Level:
    """A wire is removed with the tile at either end, and a monster joins or leaves the list.

    Only what these cells change is touched, so a designer's odd wiring elsewhere is kept.
    """
    top, bottom = (bytearray(layer.ljust(CELLS, b"\0")) for layer in (level.top, level.bottom))
    changes: dict[Spot, tuple[Stack, Stack]] = {}
    for spot, stack in stacks.items():
        cell = SIZE * spot[1] + spot[0]
        if on_map(spot) and (old := (top[cell], bottom[cell])) != stack:
            changes[spot] = old, stack
            top[cell], bottom[cell] = stack
    if not changes:
        return level

    def loses(point: Point, tile: int) -> bool:
        before, after = changes.get(point, ((), ()))
        return tile in before and tile not in after

    def surviving(wires: tuple[Wire, ...], button: int, target: int) -> tuple[Wire, ...]:
        return tuple(w for w in wires if not (loses(w.button, button) or loses(w.target, target)))

    roamed = {
        spot: _roams(old) for spot, (old, new) in changes.items() if _roams(old) != _roams(new)
    }
    come = [Point(*spot) for spot, before in roamed.items() if not before]
    kept = [point for point in level.monsters if not roamed.get(point)]
    return replace(
        level,
        top=bytes(top),
        bottom=bytes(bottom),
        trap_wires=surviving(level.trap_wires, Tile.BROWN_BUTTON, Tile.TRAP),
        clone_wires=surviving(level.clone_wires, Tile.RED_BUTTON, Tile.CLONE_MACHINE),
        monsters=(*kept, *(point for point in come if point not in kept)),
    )


@cache
def _roams(stack: Stack) -> bool:
    return is_monster(stack[0]) and stack[1] != Tile.CLONE_MACHINE
