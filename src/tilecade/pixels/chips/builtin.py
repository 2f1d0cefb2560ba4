"""Our own tileset, put together from the sheets in assets/art."""

from functools import cache

from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.art import Grid, grids, picture_of
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.chips.tileset import Frames, Tileset, stacked

CELL = 16
_TICKS_A_FRAME = 3
_FORCE_PERIOD = 8  # pixels from one arrow to the next
_MONSTERS = ("bug", "fireball", "ball", "tank", "glider", "teeth", "walker", "blob", "paramecium")
_FORCES = (Tile.FORCE_NORTH, Tile.FORCE_WEST, Tile.FORCE_SOUTH, Tile.FORCE_EAST)
_CORNERS = (Tile.ICE_NORTH_WEST, Tile.ICE_SOUTH_WEST, Tile.ICE_SOUTH_EAST, Tile.ICE_NORTH_EAST)
_UNUSED = (Tile.UNUSED_20, Tile.UNUSED_36, Tile.UNUSED_37, Tile.UNUSED_38)


@cache
def builtin_tileset() -> Tileset:
    ground = _ground()
    floor = ground[Tile.FLOOR][0]
    tiles = {tile: _on(floor, frames) for tile, frames in ground.items()} | _things()
    tiles = {tile: frames if tile in _FORCES else _slowed(frames) for tile, frames in tiles.items()}
    strides = {
        (codes.PLAYER + facing, pose.upper()): frames
        for pose in ("walking", "pushing", "sliding")
        for facing, frames in enumerate(_facings("hero", pose))
    }
    bursts = {name.upper(): _frames("bursts", name) for name in grids("bursts")}
    return Tileset((CELL, CELL), tiles, bursts, strides, _slowed(_frames("hero", "cheering")))


def _ground() -> dict[int, Frames]:
    art = {name: _frames("terrain", name) for name in grids("terrain")}
    tiles: dict[int, Frames] = {t: art[t.name.lower()] for t in Tile if t.name.lower() in art}
    force = _cut("terrain", "force")[0]
    scrolling = [[*force[north:], *force[:north]] for north in range(_FORCE_PERIOD)]
    for turns in range(4):
        tiles[codes.THIN_WALL_NORTH + turns] = _frames("terrain", "thin_wall", turns)
        tiles[codes.CLONE_BLOCK + turns] = _on(art["block"][0], _frames("terrain", "arrow", turns))
        tiles[_CORNERS[turns]] = _on(art["ice"][0], _frames("terrain", "ice_corner", turns))
        tiles[_FORCES[turns]] = tuple(picture_of(_turned(grid, turns)) for grid in scrolling)
    return {
        **tiles,
        **dict.fromkeys(_UNUSED, art["unused"]),
        Tile.REAL_BLUE_WALL: art["blue_wall"],
        Tile.THIN_WALL_SOUTH_EAST: _on(tiles[Tile.THIN_WALL_EAST][0], tiles[Tile.THIN_WALL_SOUTH]),
        Tile.DROWNED_PLAYER: _on(art["water"][0], _frames("hero", "drowned")),
        Tile.BURNED_PLAYER: _frames("hero", "burned"),
        Tile.CHARRED_PLAYER: _frames("hero", "charred"),
        Tile.PLAYER_IN_EXIT: _on(art["exit"][0], _frames("hero", "cheering")),
        Tile.EXIT_FRAME_1: art["exit"][1:2],
        Tile.EXIT_FRAME_2: art["exit"][2:3],
        codes.VOID: art["wall"],
    }


def _things() -> dict[int, Frames]:
    """Return the tiles through which the ground shows."""
    items = [tile for tile in Tile if Tile.BLUE_KEY <= tile <= Tile.SUCTION_BOOTS]
    tiles: dict[int, Frames] = {item: _frames("things", item.name.lower()) for item in items}
    for name in _MONSTERS:
        tiles.update(enumerate(_facings("things", name), Tile[f"{name.upper()}_NORTH"]))
    tiles.update(enumerate(_facings("hero", "standing"), codes.PLAYER))
    tiles.update(enumerate(_facings("hero", "swimming"), codes.SWIMMER))
    return tiles


def _cut(sheet: str, name: str) -> list[Grid]:
    """Return the frames that stand side by side in a strip."""
    strip = grids(sheet)[name]
    return [[row[x : x + CELL] for row in strip] for x in range(0, len(strip[0]), CELL)]


def _frames(sheet: str, name: str, turns: int = 0) -> Frames:
    return tuple(picture_of(_turned(grid, turns)) for grid in _cut(sheet, name))


def _facings(sheet: str, name: str) -> list[Frames]:
    """Return the frames for north, west, south and east."""
    if name in grids(sheet):
        return [_frames(sheet, name, turns) for turns in range(4)]
    north, west, south = (_frames(sheet, f"{name}_{way}") for way in ("north", "west", "south"))
    east = tuple(picture_of([row[::-1] for row in grid]) for grid in _cut(sheet, f"{name}_west"))
    return [north, west, south, east]


def _turned(grid: Grid, turns: int) -> Grid:
    """Return a grid after quarter turns anticlockwise."""
    for _ in range(turns):
        grid = ["".join(column) for column in zip(*grid, strict=True)][::-1]
    return grid


def _on(ground: Canvas, frames: Frames) -> Frames:
    return tuple(stacked(ground, frame) for frame in frames)


def _slowed(frames: Frames) -> Frames:
    return tuple(frame for frame in frames for _ in range(_TICKS_A_FRAME))
