"""Reading and replacing cells, keeping the wires and the monster list right."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.definitions.thing import Kind, Thing
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level, Point, Wire

Spot = tuple[int, int]  # x, y; a Point is one
Stack = tuple[int, int]  # the top tile and the bottom one


class WireKind(NamedTuple):
    presses: Callable[[Thing], bool]
    target_footing: str

    def has_button(self, definitions: Definitions, stack: Iterable[int]) -> bool:
        """A tile that will become a button can be wired beforehand."""
        later = (each for tile in stack for each in definitions.all_successors(definitions[tile]))
        return any(map(self.presses, later))

    def has_target(self, definitions: Definitions, stack: Iterable[int]) -> bool:
        return any(definitions[tile].footing == self.target_footing for tile in stack)


TRAP_WIRE = WireKind(lambda thing: thing.footing == "brown button", "trap")
CLONE_WIRE = WireKind(lambda thing: "red" in thing.named_by("press"), "clone machine")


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


def is_ms_monster(tile: int) -> bool:
    """Say whether it belongs in the monster list, which only MS reads."""
    return bool(CLASSIC[tile].moves)


def is_player(definitions: Definitions, tile: int) -> bool:
    return definitions[tile].kind is Kind.PLAYER


def players_on(level: Level) -> list[Point]:
    tiles = {tile for tile in set(level.top) if is_player(level.definitions, tile)}
    return [Point(at % SIZE, at // SIZE) for at, tile in enumerate(level.top) if tile in tiles]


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

    def loses(point: Point, has: Callable[[Definitions, Stack], bool]) -> bool:
        if point not in changes:
            return False
        before, after = changes[point]
        return has(level.definitions, before) and not has(level.definitions, after)

    def surviving(wires: tuple[Wire, ...], kind: WireKind) -> tuple[Wire, ...]:
        return tuple(
            wire
            for wire in wires
            if not (loses(wire.button, kind.has_button) or loses(wire.target, kind.has_target))
        )

    roamed = {spot: roams(old) for spot, (old, new) in changes.items() if roams(old) != roams(new)}
    come = [Point(*spot) for spot, before in roamed.items() if not before]
    kept = [point for point in level.monsters if not roamed.get(point)]
    return replace(
        level,
        top=bytes(top),
        bottom=bytes(bottom),
        trap_wires=surviving(level.trap_wires, TRAP_WIRE),
        clone_wires=surviving(level.clone_wires, CLONE_WIRE),
        monsters=(*kept, *(point for point in come if point not in kept)),
    )


@cache
def roams(stack: Stack) -> bool:
    """Say whether the cell has a monster that MS would move, if it were listed."""
    return is_ms_monster(stack[0]) and not CLONE_WIRE.has_target(CLASSIC, stack[1:])
