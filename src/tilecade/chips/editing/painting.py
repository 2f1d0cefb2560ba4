"""Putting tiles on the map and taking them off."""

from collections.abc import Iterable
from enum import Enum
from functools import cache, partial
from itertools import pairwise

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.cells import (
    Spot,
    Stack,
    all_stacks,
    is_creature,
    is_player,
    on_map,
    stack_at,
    with_stacks,
)
from tilecade.chips.editing.shapes import STEPS, joined
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.engine.geometry import ARROWS, CORNER_WALLS, ICES
from tilecade.chips.model.level import Level, point_at
from tilecade.integers import integer

_FORCE_FLOORS = {arrow: tile for tile, arrow in ARROWS.items()}
_CORNERS = {frozenset(walls): tile for tile, walls in CORNER_WALLS.items()}


class Layer(Enum):
    AUTO = "auto"  # creatures stand on terrain, and terrain goes under creatures
    TOP = "top"
    BOTTOM = "bottom"


def paint(level: Level, spots: Iterable[Spot], tile: int, layer: Layer = Layer.AUTO) -> Level:
    """Spots off the map are ignored. With Layer.AUTO, placing the player moves the only one."""
    tile = integer(tile, "a tile")
    if not 0 <= tile <= 0xFF:
        raise ValueError(f"{tile} is not a tile code")
    places: list[Spot] = list(filter(on_map, map(point_at, spots)))
    if layer is Layer.AUTO and is_player(tile) and places:
        places = places[-1:]
        players = [divmod(cell, SIZE)[::-1] for cell, top in enumerate(level.top) if is_player(top)]
        level = erase(level, players) if len(players) == 1 and players != places else level
    painted = cache(partial(_painted, tile=tile, layer=layer))  # a large area has few kinds of cell
    stacks = all_stacks(level)
    return with_stacks(level, {at: painted(stacks[SIZE * at[1] + at[0]]) for at in places})


def erase(level: Level, spots: Iterable[Spot], layer: Layer = Layer.AUTO) -> Level:
    """With Layer.AUTO, the top tile goes and the one beneath comes up."""
    if layer is not Layer.AUTO:
        return paint(level, spots, Tile.FLOOR, layer)
    places: Iterable[Spot] = filter(on_map, map(point_at, spots))
    lifted = {spot: (stack_at(level, spot)[1], int(Tile.FLOOR)) for spot in places}
    return with_stacks(level, lifted)


def tile_at(level: Level, spot: Spot, layer: Layer = Layer.AUTO) -> int:
    return stack_at(level, point_at(spot))[layer is Layer.BOTTOM]


def lay_path(level: Level, spots: Iterable[Spot], tile: int, layer: Layer = Layer.AUTO) -> Level:
    """Lay a track through the spots: ice gets its corners, and force floors point along it."""
    walk, tile = joined([point_at(spot) for spot in spots]), integer(tile, "a tile")
    headings = [STEPS.index((b.x - a.x, b.y - a.y)) for a, b in pairwise(walk)]
    if not headings or (tile not in ICES and tile not in ARROWS):
        return paint(level, walk, tile, layer)
    closed = walk[0] == walk[-1]
    arrivals = [headings[-1 if closed else 0], *headings]
    departures = [*headings, headings[0 if closed else -1]]
    stacks = {}
    for point, arrival, departure in zip(walk, arrivals, departures, strict=True):
        corner = _CORNERS.get(frozenset((arrival, departure ^ 2)), Tile.ICE)
        piece = corner if tile in ICES else _FORCE_FLOORS[departure]
        if on_map(point):
            stacks[point[0], point[1]] = _painted(stack_at(level, point), piece, layer)
    return with_stacks(level, stacks)


def _painted(stack: Stack, tile: int, layer: Layer) -> Stack:
    top, bottom = stack
    if layer is not Layer.AUTO:
        return (tile, bottom) if layer is Layer.TOP else (top, tile)
    if is_creature(tile):
        ground = bottom if is_creature(top) else top
        return tile, Tile.FLOOR if ground == Tile.WALL else ground
    # Floor and wall are how one clears a cell, so they replace whatever stands there.
    if is_creature(top) and tile not in (Tile.FLOOR, Tile.WALL):
        return top, tile
    return tile, Tile.FLOOR
