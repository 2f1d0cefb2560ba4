"""Players' tilesets, in Tile World's three layouts: small, masked (as in MS) and animated."""

from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame import SRCALPHA, Color, Rect, Surface

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.chips.builtin import builtin_tileset
from tilecade.pixels.chips.tileset import Frames, Tileset, TilesetError, stacked
from tilecade.pixels.pygame_canvas import PygameCanvas

_ROWS = 16
_SMALL_COLUMNS = 7
_MASKED_COLUMNS = 13
_MAGENTA = Color(255, 0, 255)
# The entries of the animated layout, by their tile codes and in their order.
_TERRAIN = bytes.fromhex(
    "00 12 14 0D 13 32 0C 1C 1D 1B 1A 2D 0B 03 04 2A 2B 21 2F 28 23 24 27 29 01 06 07 08 09 30 1F"
    "26 25 2E 31 17 16 19 18 22 15 02"
)
_ITEMS = bytes.fromhex("65 64 67 66 6A 6B 69 68")
_STILLS = bytes.fromhex("3A 3B 34 35 39 33 3C 3D 3E 3F")
_MONSTERS = bytes.fromhex("4C 48 50 44 40 60 54 5C 58")
_BURSTS = ("SPLASH", "BLAST", "PUFF")
_ENDINGS = {
    "CHEERING": Tile.PLAYER_IN_EXIT,
    "DROWNED": Tile.DROWNED_PLAYER,
    "BURNED": Tile.BURNED_PLAYER,
    "CHARRED": Tile.CHARRED_PLAYER,
}
_STEP_FRAMES = 4


def load_tileset(path: Path) -> Tileset:
    try:
        with path.open("rb") as file:
            image = pygame.image.load(file)
    except OSError as error:
        raise TilesetError(error.strerror or str(error)) from error
    except (pygame.error, ValueError) as error:
        raise TilesetError(f"it is not a picture that can be read ({error})") from error
    sheet = Surface(image.size, SRCALPHA, 32)
    sheet.blit(image)
    return _completed(_read(sheet))


def _read(sheet: Surface) -> Tileset:
    width, height = sheet.size
    layouts = [n for n in (_MASKED_COLUMNS, _SMALL_COLUMNS) if not (width % n or height % _ROWS)]
    square = [columns for columns in layouts if width * _ROWS == height * columns]
    if square or (layouts and width % 2 == 0):
        return _read_grid(sheet, (square or layouts)[0])
    if width % 2 and width > 1:
        return _Animated(sheet).tileset()
    raise TilesetError(
        f"at {width} x {height} pixels it is not 7 x 16 tiles, 13 x 16 tiles or an animated sheet"
    )


def _completed(tileset: Tileset) -> Tileset:
    """Fill in from our own tiles what the file has no picture of."""
    ours, tiles = builtin_tileset(), dict(tileset.tiles)

    def borrowed(frames: Frames) -> Frames:
        return tuple(frame.scaled(tileset.cell) for frame in frames)

    tiles[codes.VOID] = tiles[Tile.WALL]
    tiles |= {tile: borrowed(frames) for tile, frames in ours.tiles.items() if tile not in tiles}
    bursts = {name: tileset.bursts.get(name) or borrowed(f) for name, f in ours.bursts.items()}
    # A swimmer's picture includes its water, which must not slide about with it.
    strides, loops = dict(tileset.strides), {}
    for facing in range(4):
        player = codes.PLAYER + facing
        strides[player, "SWIMMING"] = strides.get((player, "WALKING"), tiles[player])
        loops[player, "SWIMMING"] = tiles[codes.SWIMMER + facing]
        loops |= {(player, pose): tiles[tile] for pose, tile in _ENDINGS.items()}
    return Tileset(tileset.cell, tiles, bursts, strides, loops)


def _without(picture: Surface, colour: Color, mask: Surface | None = None) -> Surface:
    """Return a picture that is clear wherever it, or else its mask, has a colour."""
    holes = pygame.mask.from_threshold(mask or picture, colour, (1, 1, 1, 255))
    return holes.to_surface(picture.copy(), setcolor=(0, 0, 0, 0), unsetcolor=None)


def _cut(strip: Surface, width: int) -> Frames:
    """Return the frames that stand side by side in a strip."""
    lefts = range(0, strip.width, width)
    return tuple(PygameCanvas(strip.subsurface(x, 0, width, strip.height)) for x in lefts)


def _read_grid(sheet: Surface, columns: int) -> Tileset:
    width, height = sheet.width // columns, sheet.height // _ROWS

    def cell(tile: int, to_the_right: int = 0) -> Surface:
        column, row = divmod(tile, _ROWS)
        return sheet.subsurface((column + to_the_right) * width, row * height, width, height)

    def picture(tile: int) -> Canvas:
        if tile < codes.BUG:
            return stacked(PygameCanvas(cell(Tile.FLOOR)), PygameCanvas(cell(tile)))
        if columns == _MASKED_COLUMNS:
            return PygameCanvas(_without(cell(tile, 3), Color("black"), cell(tile, 6)))
        return PygameCanvas(_without(cell(tile), _MAGENTA))

    tiles: dict[int, Frames] = {tile: (picture(tile),) for tile in Tile}
    # Tile World has the two blue walls the other way round from their codes.
    fake, real = Tile.FAKE_BLUE_WALL, Tile.REAL_BLUE_WALL
    tiles[fake], tiles[real] = tiles[real], tiles[fake]
    return Tileset((width, height), tiles, {})


class _Animated:
    """Bands of pictures, each under a guide line whose marks say where an entry ends."""

    def __init__(self, sheet: Surface) -> None:
        self._sheet = sheet
        self._key = sheet.get_at((1, 0))
        width = next((x for x in range(1, sheet.width) if self._marked(x, 0)), 0)
        height = next((y - 1 for y in range(1, sheet.height) if self._marked(0, y)), 0)
        if not (width and height):
            raise TilesetError("its width is odd, like an animated sheet's, but it has no guides")
        self._width, self._height = width, height
        self._entries = self._find_entries()

    def tileset(self) -> Tileset:
        tiles: dict[int, Frames] = {tile: self._strip(Tile(tile).name) for tile in _TERRAIN}
        items = {tile: self._strip(Tile(tile).name)[::-1] for tile in _ITEMS}
        tiles |= {tile: self._strip(Tile(tile).name) for tile in _STILLS}
        floor = tiles[Tile.FLOOR][0]
        tiles = {tile: tuple(stacked(floor, f) for f in frames) for tile, frames in tiles.items()}
        tiles |= items

        walking = dict(enumerate(self._creature("PLAYER"), codes.PLAYER))
        pushing = dict(enumerate(self._creature("PLAYER_PUSHING"), codes.PLAYER))
        tiles[Tile.BLOCK] = self._creature("BLOCK")[codes.NORTH][-1:]
        for monster in _MONSTERS:
            walking.update(enumerate(self._creature(Tile(monster).name), monster))
        tiles |= {tile: frames[-1:] for tile, frames in walking.items()}
        poses = {"WALKING": walking, "PUSHING": pushing}
        strides = {(tile, pose): f for pose, each in poses.items() for tile, f in each.items()}
        bursts = {name: self._burst(name) for name in _BURSTS}
        return Tileset((self._width, self._height), tiles, bursts, strides)

    def _marked(self, x: int, y: int) -> bool:
        return self._sheet.get_at((x, y)) != self._key

    def _find_entries(self) -> Iterator[Surface]:
        sheet, guide = self._sheet, 0
        while True:
            below = range(guide + 1 + self._height, sheet.height, self._height)
            following = next((y for y in below if self._marked(0, y)), None)
            if following is None:
                return
            left = 0
            for right in range(self._width, sheet.width, self._width):
                if self._marked(right, guide):
                    place = Rect(left + 1, guide + 1, right - left, following - guide - 1)
                    yield _without(sheet.subsurface(place), self._key)
                    left = right
            guide = following

    def _next(self, name: str) -> tuple[Surface, int, int]:
        """Return the next entry, with its columns and rows."""
        entry = next(self._entries, None)
        if entry is None:
            raise TilesetError(f"the sheet ends before the picture of {_spoken(name)}")
        return entry, entry.width // self._width, entry.height // self._height

    def _strip(self, name: str) -> Frames:
        entry, columns, rows = self._next(name)
        if rows != 1:
            raise _wrong_size(name, columns, rows)
        return _cut(entry, self._width)

    def _burst(self, name: str) -> Frames:
        entry, columns, rows = self._next(name)
        if rows not in (1, 3) or columns % rows:
            raise _wrong_size(name, columns, rows)
        return _cut(entry, self._width * rows)

    def _creature(self, name: str) -> list[Frames]:
        """Return the frames of a step north, west, south and east. The last is at rest."""
        entry, columns, rows = self._next(name)
        if (columns, rows) == (16, 2):
            return [self._long_step(entry, facing) for facing in range(4)]
        if (columns, rows) not in ((1, 1), (2, 1), (1, 2), (4, 1), (2, 2), (8, 2)):
            raise _wrong_size(name, columns, rows)
        lines = (
            entry.subsurface(0, y * self._height, entry.width, self._height) for y in range(rows)
        )
        cells = [cell for line in lines for cell in _cut(line, self._width)]
        count = max(1, len(cells) // 4)
        return [tuple(cells[facing * count % len(cells) :][:count]) for facing in range(4)]

    def _long_step(self, entry: Surface, facing: int) -> Frames:
        """Each frame covers both cells of the step: centre it on where the creature has got to."""
        width, height = self._width, self._height
        frames = []
        for index in range(_STEP_FRAMES):
            done = (index + 1) / _STEP_FRAMES
            along = done if facing in (codes.SOUTH, codes.EAST) else 1 - done
            if facing in (codes.NORTH, codes.SOUTH):
                part = Rect((index + 2 * facing) * width, 0, width, 2 * height)
                frame, place = blank(width, 3 * height), (0, int((1 - along) * height))
            else:
                part = Rect((8 + 2 * index) * width, facing // 2 * height, 2 * width, height)
                frame, place = blank(3 * width, height), (int((1 - along) * width), 0)
            frame.blit(PygameCanvas(entry.subsurface(part)), place)
            frames.append(frame)
        return tuple(frames)


def _spoken(name: str) -> str:
    return name.lower().replace("_", " ")


def _wrong_size(name: str, columns: int, rows: int) -> TilesetError:
    return TilesetError(f"the picture of {_spoken(name)} cannot be {columns} x {rows} tiles")
