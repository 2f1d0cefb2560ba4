"""Our own tileset, made from the art of the things' definitions."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from tilecade.chips.definitions import dat_codes
from tilecade.chips.definitions.art.appearance import appearance_of, classic_figure
from tilecade.chips.definitions.art.figures import Figure
from tilecade.chips.definitions.art.model import CELL as CELL
from tilecade.chips.definitions.art.model import LOOPS, STANDING, STRIDES
from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, codes_of
from tilecade.chips.definitions.thing import Kind
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine import codes
from tilecade.pixels.art import grids, picture_of
from tilecade.pixels.chips.tileset import Frames, Tileset, stacked

_UNUSED = (Tile.UNUSED_20, Tile.UNUSED_36, Tile.UNUSED_37, Tile.UNUSED_38)
_REMAINS: dict[int, tuple[int, str]] = {  # the ground, and the player's pose on it
    Tile.DROWNED_PLAYER: (Tile.WATER, "drowned"),
    Tile.BURNED_PLAYER: (Tile.FLOOR, "burned"),
    Tile.CHARRED_PLAYER: (Tile.FLOOR, "charred"),
}
_EXIT_FRAMES: dict[int, int] = {Tile.EXIT_FRAME_1: 1, Tile.EXIT_FRAME_2: 2}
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
    strides, loops = {}, {}
    for thing in definitions.things.values():
        # Of the classic things, only the player has poses.
        if thing.is_creature and (thing.kind is Kind.PLAYER or not appearance.is_classic(thing)):
            figure = appearance.posed_figure(thing)
            for facing, code in enumerate(codes_of(thing)):
                for pose in figure.poses.keys() & STRIDES:
                    strides[code, pose.upper()] = tuple(map(_picture, figure.poses[pose][facing]))
                for pose in figure.poses.keys() & LOOPS:
                    loops[code, pose.upper()] = _timed(figure, pose, facing)
    bursts = {name.upper(): _burst(strip) for name, strip in grids("bursts").items()}
    return Tileset((CELL, CELL), _Tiles(definitions), bursts, strides, loops, definitions)


class _Tiles(Mapping[int, Frames]):
    """Each is made when it is first drawn: a level uses few, and all would take 30 ms."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        new = [code for thing in definitions.new for code in codes_of(thing)]
        self._made: dict[int, Frames] = dict.fromkeys([*range(codes.TILE_COUNT), *new], ())

    def __getitem__(self, code: int) -> Frames:
        if not self._made[code]:
            self._made[code] = self._make(code)
        return self._made[code]

    def __iter__(self) -> Iterator[int]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def _make(self, code: int) -> Frames:
        definitions = self._definitions
        facing = definitions.facings(code).index(code)
        # First come the codes of a DAT that are no things of their own.
        if code in dat_codes.CLONE_BLOCKS:
            return self._on(Tile.BLOCK, _timed(classic_figure("clone block"), facing=facing))
        if code in _UNUSED:
            return _timed(classic_figure("unused"))
        if code in _REMAINS:
            ground, pose = _REMAINS[code]
            return self._on(ground, _timed(classic_figure("player"), pose))
        if code in _EXIT_FRAMES:
            return (_picture(classic_figure("exit").poses[STANDING][0][_EXIT_FRAMES[code]]),)
        return _timed(appearance_of(definitions).figure(definitions[code]), STANDING, facing)

    def _on(self, ground: int, frames: Frames) -> Frames:
        over = {frame: stacked(self[ground][0], frame) for frame in set(frames)}
        return tuple(over[frame] for frame in frames)


def _timed(figure: Figure, pose: str = STANDING, facing: int = codes.NORTH) -> Frames:
    frames = map(_picture, figure.poses[pose][facing])
    return tuple(frame for frame in frames for _ in range(figure.frame_ticks))


def _burst(strip: list[str]) -> Frames:
    lefts = range(0, len(strip[0]), CELL)
    return tuple(_picture(tuple(row[x : x + CELL] for row in strip)) for x in lefts)
