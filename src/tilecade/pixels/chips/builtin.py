"""Our own tileset, made from the art of the things' definitions."""

from functools import lru_cache

from tilecade.chips.definitions import art, dat_codes
from tilecade.chips.definitions.appearance import appearance_of, classic_figure
from tilecade.chips.definitions.art import CELL as CELL
from tilecade.chips.definitions.art import STANDING
from tilecade.chips.definitions.art_figures import Figure
from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, codes_of
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.art import grids, picture_of
from tilecade.pixels.chips.tileset import Frames, Tileset, stacked

_UNUSED = (Tile.UNUSED_20, Tile.UNUSED_36, Tile.UNUSED_37, Tile.UNUSED_38)
_picture = lru_cache(maxsize=2048)(picture_of)  # packs share the classic pictures


def builtin_tileset(definitions: Definitions = CLASSIC) -> Tileset:
    """It is made once for a pack."""
    return _tileset(definitions)


@lru_cache(maxsize=8)
def tileset_for(definitions: Definitions, players_own: Tileset | None) -> Tileset:
    """A player's tileset serves for all that the pack gives no looks of its own."""
    if players_own is None or not definitions:
        return players_own or builtin_tileset(definitions)
    ours, appearance = builtin_tileset(definitions), appearance_of(definitions)
    redrawn = (thing for thing in definitions.own if not appearance.is_classic(thing))
    own = {code for thing in redrawn for code in codes_of(thing)}
    own |= {codes.VOID} if codes.WALL in own else set()

    def scaled(frames: Frames) -> Frames:
        return tuple(frame.scaled(players_own.cell) for frame in frames)

    strides, loops = (
        {key: frames for key, frames in theirs.items() if key[0] not in own}
        | {key: scaled(frames) for key, frames in mine.items() if key[0] in own}
        for theirs, mine in ((players_own.strides, ours.strides), (players_own.loops, ours.loops))
    )
    tiles = {**players_own.tiles, **{code: scaled(ours.tiles[code]) for code in own}}
    return Tileset(players_own.cell, tiles, players_own.bursts, strides, loops, definitions)


@lru_cache(maxsize=8)
def _tileset(definitions: Definitions) -> Tileset:
    appearance = appearance_of(definitions)
    tiles: dict[int, Frames] = {}
    strides, loops = {}, {}
    for thing in definitions.things.values():
        figure = appearance.posed_figure(thing)
        for facing, code in enumerate(codes_of(thing)):
            tiles[code] = _timed(figure, STANDING, facing)
            for pose in figure.poses.keys() & art.STRIDES:
                strides[code, pose.upper()] = tuple(map(_picture, figure.poses[pose][facing]))
            for pose in figure.poses.keys() & art.LOOPS:
                loops[code, pose.upper()] = _timed(figure, pose, facing)
    tiles |= _oddities(tiles)
    bursts = {name.upper(): _burst(strip) for name, strip in grids("bursts").items()}
    return Tileset((CELL, CELL), tiles, bursts, strides, loops, definitions)


def _oddities(tiles: dict[int, Frames]) -> dict[int, Frames]:
    """Return the pictures of the codes in a DAT that are no things of their own."""
    player, arrow = classic_figure("player"), classic_figure("clone block")
    exit_frames = classic_figure("exit").poses[STANDING][0]

    def on(ground: int, frames: Frames) -> Frames:
        over = {frame: stacked(tiles[ground][0], frame) for frame in set(frames)}
        return tuple(over[frame] for frame in frames)

    return {
        **dict.fromkeys(_UNUSED, _timed(classic_figure("unused"))),
        **{
            code: on(Tile.BLOCK, _timed(arrow, facing=facing))
            for facing, code in enumerate(dat_codes.CLONE_BLOCKS)
        },
        Tile.DROWNED_PLAYER: on(Tile.WATER, _timed(player, "drowned")),
        Tile.BURNED_PLAYER: on(Tile.FLOOR, _timed(player, "burned")),
        Tile.CHARRED_PLAYER: on(Tile.FLOOR, _timed(player, "charred")),
        Tile.EXIT_FRAME_1: (_picture(exit_frames[1]),),
        Tile.EXIT_FRAME_2: (_picture(exit_frames[2]),),
        codes.VOID: tiles[Tile.WALL],
    }


def _timed(figure: Figure, pose: str = STANDING, facing: int = codes.NORTH) -> Frames:
    frames = map(_picture, figure.poses[pose][facing])
    return tuple(frame for frame in frames for _ in range(figure.frame_ticks))


def _burst(strip: list[str]) -> Frames:
    lefts = range(0, len(strip[0]), CELL)
    return tuple(_picture(tuple(row[x : x + CELL] for row in strip)) for x in lefts)
