"""Putting tiles on the map and taking them off."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from functools import cache, partial
from itertools import pairwise

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.cells import (
    Spot,
    Stack,
    all_stacks,
    is_player,
    on_map,
    players_on,
    stack_at,
    with_stacks,
)
from tilecade.chips.editing.shapes import STEPS, joined
from tilecade.chips.editing.turning import ARROWS, closest, sides
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.model.level import Level, point_at
from tilecade.integers import integer


class Layer(Enum):
    AUTO = "auto"  # creatures stand on terrain, and terrain goes under creatures
    TOP = "top"
    BOTTOM = "bottom"


def paint(level: Level, spots: Iterable[Spot], tile: int | str, layer: Layer = Layer.AUTO) -> Level:
    """Spots off the map are ignored. With Layer.AUTO, placing the player moves the only one.

    `tile` is a code, or a name as in a legend. Raise LookupError for an unknown name.
    """
    definitions = level.definitions
    tile = _code_of(tile, definitions)
    places: list[Spot] = list(filter(on_map, map(point_at, spots)))
    if layer is Layer.AUTO and is_player(definitions, tile) and places:
        places = places[-1:]
        players = players_on(level)
        level = erase(level, players) if len(players) == 1 and players != places else level
    # A large area has few kinds of cell.
    painted = cache(partial(_painted, definitions, tile=tile, layer=layer))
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


def makes_tracks(definitions: Definitions, tile: int) -> bool:
    return definitions[tile].footing in ("ice", *ARROWS)


def lay_path(
    level: Level, spots: Iterable[Spot], tile: int | str, layer: Layer = Layer.AUTO
) -> Level:
    """Lay a track through the spots: ice gets its corners, and force floors point along it."""
    definitions = level.definitions
    walk, tile = joined([point_at(spot) for spot in spots]), _code_of(tile, definitions)
    headings = [STEPS.index((b.x - a.x, b.y - a.y)) for a, b in pairwise(walk)]
    if not headings or not makes_tracks(definitions, tile):
        return paint(level, walk, tile, layer)
    closed = walk[0] == walk[-1]
    arrivals = [headings[-1 if closed else 0], *headings]
    departures = [*headings, headings[0 if closed else -1]]
    stacks, piece_for = {}, cache(partial(_piece_of_track, definitions, tile))
    for point, arrival, departure in zip(walk, arrivals, departures, strict=True):
        if on_map(point):
            piece = piece_for(arrival, departure)
            stacks[point[0], point[1]] = _painted(definitions, stack_at(level, point), piece, layer)
    return with_stacks(level, stacks)


def _code_of(tile: int | str, definitions: Definitions) -> int:
    code = int(definitions.tile(tile)) if isinstance(tile, str) else integer(tile, "a tile")
    if not 0 <= code <= 0xFF:
        raise ValueError(f"{code} is not a tile code")
    return code


def _piece_of_track(definitions: Definitions, tile: int, arrival: int, departure: int) -> int:
    """A classic piece stands in where the tile has none of its own."""
    thing = definitions[tile]
    if thing.footing == "ice":
        walls = sides((arrival, departure ^ 2)) if (arrival ^ departure) & 1 else ()
        wanted = replace(thing, walls=walls)
        classic = closest(CLASSIC, replace(CLASSIC.things["ice"], walls=walls)) or Tile.ICE
    else:
        wanted = replace(thing, footing=ARROWS[departure])
        classic = definitions.legend[wanted.footing]
    return tile if wanted == thing else closest(definitions, wanted) or classic


def _painted(definitions: Definitions, stack: Stack, tile: int, layer: Layer) -> Stack:
    top, bottom = stack
    if layer is not Layer.AUTO:
        return (tile, bottom) if layer is Layer.TOP else (top, tile)
    if definitions[tile].is_creature:
        ground = bottom if definitions[top].is_creature else top
        return tile, Tile.FLOOR if ground == Tile.WALL else ground
    # Floor and wall are how one clears a cell, so they replace whatever stands there.
    if definitions[top].is_creature and tile not in (Tile.FLOOR, Tile.WALL):
        return top, tile
    return tile, Tile.FLOOR
