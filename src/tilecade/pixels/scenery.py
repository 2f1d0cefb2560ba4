"""The logo, and the backdrop behind every screen."""

from functools import cache, lru_cache
from random import Random

from tilecade.blocks.engine.pieces import KINDS, SHAPES
from tilecade.pixels.art import grids, spots
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.palette import COLOURS, NIGHT, Material, material_of
from tilecade.pixels.rect import Rect

_SCENERY_CELL = 16
_TRACK_PITCH = 8


def bevelled(material: Material, size: int) -> Canvas:
    """Return a flat tile with one highlight and a dark edge, lit from the top left."""
    tile = solid(size, size, material.shadow)
    tile.fill(material.dark, (0, 0, size - 1, size - 1))
    tile.fill(material.base, (0, 0, size - 2, size - 2))
    tile.fill(material.light, (1, 1, size - 4, 1))
    tile.fill(material.light, (1, 1, 1, size // 4))
    return tile


@cache
def mosaic(name: str, size: int, shadow: int = 0) -> Canvas:
    """Return a picture of the logo sheet, built from tiles of a size."""
    grid = grids("logo")[name]
    canvas = blank(len(grid[0]) * size + shadow, len(grid) * size + shadow)
    tiles = {
        letter: bevelled(material_of(letter), size) for letter in {*"".join(grid)} & {*COLOURS}
    }
    for x, y, letter in spots(grid):
        canvas.fill(NIGHT.shadow, (x * size + shadow, y * size + shadow, size, size))
        canvas.blit(tiles[letter], (x * size, y * size))
    return canvas.finished()


@lru_cache(maxsize=1)
def backdrop(width: int, height: int) -> Canvas:
    """Return a night sky over dim heaps of pieces, which rise toward the sides."""
    canvas = solid(width, height, NIGHT.dark)
    size = _SCENERY_CELL
    dice = Random(7)
    for _ in range(width * height // 3000):
        canvas.fill(NIGHT.light, (dice.randrange(width), dice.randrange(height), 1, 1))
    for cells in _heaps(width // size + 1, height // size, dice):
        for x, y in cells:
            tile = Rect(x * size, height - (y + 2) * size, size - 2, size - 2)
            wide = tile.with_width(size) if (x + 1, y) in cells else tile
            canvas.fill(NIGHT.base, wide)
            if (x, y + 1) not in cells:
                canvas.fill(NIGHT.light, wide.with_height(1))
            else:
                square = {(x + 1, y), (x + 1, y + 1)} <= cells
                canvas.fill(NIGHT.base, (wide if square else tile).move(0, -2))
    return canvas


def _heaps(columns: int, rows: int, dice: Random) -> list[set[tuple[int, int]]]:
    """Drop pieces where they leave no hole, then hang a few in the air."""
    tops = [0] * columns
    pieces = []
    for _ in range(columns * rows):
        left = dice.randrange(-1, columns - 1)
        skyline = 2 + rows * 0.5 * abs(2 * (left + 1.5) / columns - 1) ** 2
        if tops[left + 1] + 1 >= skyline:
            continue
        shape = dice.choice(dice.choice(SHAPES[1:]))
        cells = {(left + x, y) for x, y, _ in shape}
        if not all(0 <= x < columns for x, _ in cells):
            continue
        lifts = {tops[x] - y for x, y in cells if (x, y - 1) not in cells}
        cells = {(x, y + max(lifts)) for x, y in cells}
        if len(lifts) == 1 and all(y < skyline for _, y in cells):
            pieces.append(cells)
            for x, y in cells:
                tops[x] = max(tops[x], y + 1)
    for across, up in ((0.04, 0.74), (0.15, 0.52), (0.82, 0.6), (0.91, 0.78)):
        shape = SHAPES[dice.randint(3, KINDS)][dice.randrange(4)]
        pieces.append({(int(columns * across) + x, int(rows * up) + y) for x, y, _ in shape})
    return pieces


@lru_cache(maxsize=1)
def circuit_board(width: int, height: int) -> Canvas:
    """Return the puzzle game's backdrop: dim tracks, each from one solder pad to another."""
    canvas = solid(width, height, NIGHT.dark)
    dice, pitch = Random(7), _TRACK_PITCH
    free = {(x, y) for x in range(0, width + pitch, pitch) for y in range(0, height + pitch, pitch)}
    for x, y in dice.sample(sorted(free), len(free) // 5):
        track: list[tuple[int, int]] = []
        bend, slope = dice.randint(2, 7), dice.choice((-pitch, pitch))
        while (x, y) in free and len(track) < 12:
            track.append((x, y))
            x, y = x + pitch, y + slope * (bend <= len(track) < bend + 2)
        if len(track) > 3:
            free -= {(x, y + below) for x, y in track for below in (0, pitch)}
            canvas.lines(NIGHT.base, track, 2)
            for end in (track[0], track[-1]):
                canvas.circle(NIGHT.light, end, 3)
                canvas.circle(NIGHT.dark, end, 1)
    return canvas
