"""Drawing a map, or a part of one, at any size of tile."""

import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import ceil

from tilecade.chips.definitions.art.appearance import SWIMMERS, Appearance, appearance_of
from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import SIZE
from tilecade.pixels.canvas import Canvas, solid
from tilecade.pixels.chips.tileset import Frames, Tileset
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.rect import Position
from tilecade.ui.views.map import Burst, MapView, Pose, Sprite

_CACHED_PICTURES = 1024


def draw_map(
    canvas: Canvas,
    view: MapView,
    tileset: Tileset,
    size: int,
    corner: tuple[float, float] = (0, 0),
) -> None:
    """Fill a canvas with tiles of `size` pixels. `corner` is its top left, in cells."""
    left, top = round(corner[0] * size), round(corner[1] * size)
    right, bottom = left + canvas.rect.width, top + canvas.rect.height
    if min(left, top) < 0 or max(right, bottom) > SIZE * size:
        canvas.fill(NIGHT.shadow, canvas.rect)
    columns = range(max(0, left // size), min(SIZE, ceil(right / size)))
    rows = range(max(0, top // size), min(SIZE, ceil(bottom / size)))
    cells = _stacks(view, columns, rows)
    pictures = {cell: _ground(tileset, cell, view.clock, size) for cell in set(cells)}
    places = _places(columns, rows, size, left, top)
    canvas.blit_all(zip(map(pictures.__getitem__, cells), places, strict=True))

    for thing, picture in _things_within(view, tileset, columns, rows):
        shown, dx, dy = _centred(picture, tileset.cell, size)
        canvas.blit(shown, (round(thing.x * size) - left + dx, round(thing.y * size) - top + dy))


@lru_cache(maxsize=_CACHED_PICTURES)
def resized(picture: Canvas, cell: tuple[int, int], size: int) -> Canvas:
    """Return a picture as it is when a tile of `cell` pixels is shown `size` across."""
    width, height = picture.rect.size
    wanted = (width * size // cell[0], height * size // cell[1])
    # Only what a whole-number magnification leaves over is smoothed, so edges stay crisp.
    large = picture.scaled((width * ceil(size / cell[0]), height * ceil(size / cell[1])))
    return large if large.rect.size == wanted else large.scaled(wanted, smooth=True)


@lru_cache(maxsize=_CACHED_PICTURES)
def _centred(picture: Canvas, cell: tuple[int, int], size: int) -> tuple[Canvas, int, int]:
    """Return a resized picture, and how far its corner is from that of its cell."""
    shown = resized(picture, cell, size)
    return shown, (size - shown.rect.width) // 2, (size - shown.rect.height) // 2


@lru_cache(maxsize=1)
def _places(columns: range, rows: range, size: int, left: int, top: int) -> list[Position]:
    return list(product([x * size - left for x in columns], [y * size - top for y in rows]))


def _stacks(view: MapView, columns: range, rows: range) -> Sequence[int]:
    """Return each cell's top and bottom tile as the bytes of one number, column by column."""
    both = bytearray(2 * len(columns) * len(rows))
    for first, layer in enumerate((view.top, view.bottom)):
        both[first::2] = b"".join(layer[x::SIZE][rows.start : rows.stop] for x in columns)
    return memoryview(both).cast("H")


@lru_cache(maxsize=_CACHED_PICTURES)
def _ground(tileset: Tileset, stack: int, clock: int, size: int) -> Canvas:
    top, bottom = stack.to_bytes(2, sys.byteorder)
    if top in SWIMMERS:
        bottom = codes.WATER
    see_through = top in appearance_of(tileset.definitions).see_through
    layers = (codes.FLOOR, bottom, top) if see_through else (codes.FLOOR, top)
    return flattened(tuple(tileset.frame(tile, clock) for tile in layers), tileset.cell, size)


@lru_cache(maxsize=_CACHED_PICTURES)
def flattened(layers: Frames, cell: tuple[int, int], size: int) -> Canvas:
    flat = solid(*cell)
    for layer in layers:
        flat.blit(layer, layer.rect.centred_on(*flat.rect.center))
    return resized(flat, cell, size)


def _things_within(
    view: MapView, tileset: Tileset, columns: range, rows: range
) -> Iterator[tuple[Sprite | Burst, Canvas]]:
    west, east, north, south = columns.start - 1, columns.stop, rows.start - 1, rows.stop
    appearance = appearance_of(tileset.definitions)
    for sprite in view.sprites:
        if west < sprite.x < east and north < sprite.y < south:
            yield sprite, _picture_of(sprite, view, tileset, appearance)
    for burst in view.bursts:
        yield burst, _part_way(tileset.bursts[burst.kind.name], burst.age)


def _picture_of(sprite: Sprite, view: MapView, tileset: Tileset, appearance: Appearance) -> Canvas:
    tile, pose, is_stepping = sprite.tile, sprite.pose.name, True
    if tile in appearance.players:
        tile = codes.PLAYER + SWIMMERS.index(tile) if tile in SWIMMERS else tile
        # The player swims from half way into the water.
        cell = round(sprite.y) * SIZE + round(sprite.x)
        if view.top[cell] in appearance.waters and (tile, pose) not in tileset.loops:
            pose, is_stepping = "SWIMMING", sprite.pose is Pose.WALKING
    if is_stepping and (frames := tileset.strides.get((tile, pose))):
        return _part_way(frames, sprite.stride or 1.0)
    frames = tileset.loops.get((tile, pose)) or tileset.tiles[tile]
    return frames[view.clock % len(frames)]


def _part_way(frames: Frames, fraction: float) -> Canvas:
    return frames[min(int(fraction * len(frames)), len(frames) - 1)]
