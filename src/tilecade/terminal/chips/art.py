"""Reads the drawings in tiles.txt, whose opening comment describes them."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files

from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.tiles import Tile
from tilecade.terminal import colours
from tilecade.terminal.canvas import Line, Rendering, Style
from tilecade.terminal.colours import Colour

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_BASIC = (*_HUES, "grey", *(f"bright-{hue}" for hue in _HUES[1:]))
_COLOUR = re.compile(r"^(\w+) = (\w{6}) (\S+)$", re.MULTILINE)
_DRAWING = re.compile(
    r"^(?P<name>\w+): (?P<label>[^,\n]+), (?P<ink>\w+)(?: on (?P<paper>\w+))?(?P<solid>, solid)?"
    r"(?:, drifts (?P<way>\w+) (?P<pace>\d+))?\n(?P<rows>(?:¦.*\n){3})",
    re.MULTILINE,
)
_WAYS = {"north": (0, -1), "west": (-1, 0), "south": (0, 1), "east": (1, 0)}
_FACING = "↑"
_ARROWS, _ASCII_ARROWS = "▲◄▼►", "^<v>"
_PHASES = 12  # after which a drifting pattern of any size is back where it began


class TileSize(Enum):
    """One of the pictures of every drawing: its place in the file, and its size."""

    LARGE = 0, 6, 3
    USUAL = 1, 4, 2
    USUAL_ASCII = 2, 4, 2
    SMALL = 3, 2, 1
    SMALL_ASCII = 4, 2, 1

    def __init__(self, place: int, columns: int, rows: int) -> None:
        self.place, self.columns, self.rows = place, columns, rows

    @property
    def is_ascii(self) -> bool:
        return self in (TileSize.USUAL_ASCII, TileSize.SMALL_ASCII)


def tile_sizes(rendering: Rendering) -> tuple[TileSize, ...]:
    """Return those that suit a terminal, largest first."""
    if rendering.shaded:
        return TileSize.LARGE, TileSize.USUAL, TileSize.SMALL
    return TileSize.USUAL_ASCII, TileSize.SMALL_ASCII


@dataclass(frozen=True, eq=False)
class Drawing:
    label: str
    ink: Colour
    paper: Colour | None
    solid: bool
    drift: tuple[int, int]
    pace: int
    pictures: dict[TileSize, list[str]]

    def lines(
        self, tile_size: TileSize, clock: int = 0, ground: "Drawing | None" = None
    ) -> list[Line]:
        drifts = self.pace and tile_size in (TileSize.LARGE, TileSize.USUAL)
        phase = clock // self.pace % _PHASES if drifts else 0
        return _lines(self, tile_size, phase, None if self.paper else ground)


def named(name: str) -> Drawing:
    return _drawings()[name]


@cache
def of_tile(tile: int) -> Drawing:
    """A code that is no tile acts as a wall, and looks like one."""
    return named(Tile(tile).name if tile <= max(Tile) else Tile.WALL.name)


@lru_cache(maxsize=2048)
def _lines(drawing: Drawing, tile_size: TileSize, phase: int, ground: Drawing | None) -> list[Line]:
    paper = drawing.paper or _shade_of(ground)
    style = Style(drawing.ink, paper, bold=drawing is not of_tile(Tile.FLOOR), solid=drawing.solid)
    dx, dy = (phase * way for way in drawing.drift)
    picture = drawing.pictures[tile_size]
    return [
        [
            (picture[(y - dy) % tile_size.rows][(x - dx) % tile_size.columns], style)
            for x in range(tile_size.columns)
        ]
        for y in range(tile_size.rows)
    ]


def _shade_of(ground: Drawing | None) -> Colour:
    """Return a paper that hints at the ground, and is dark enough for any ink."""
    floor = of_tile(Tile.FLOOR).paper or colours.GROUND
    return floor.towards(ground.paper, 0.35) if ground and ground.paper else floor


@cache
def _drawings() -> dict[str, Drawing]:
    text = (files("tilecade.terminal.chips") / "tiles.txt").read_text(encoding="utf-8")
    palette = {
        name: colours.colour(code, _BASIC.index(basic))
        for name, code, basic in _COLOUR.findall(text)
    }
    drawings = {}
    for found in _DRAWING.finditer(text):
        rows = [row.split("¦")[1:] for row in found["rows"].splitlines()]
        drawing = Drawing(
            found["label"],
            palette[found["ink"]],
            palette[found["paper"]] if found["paper"] else None,
            bool(found["solid"]),
            _WAYS[found["way"]] if found["way"] else (0, 0),
            int(found["pace"] or 0),
            {
                tile_size: [row[tile_size.place] for row in rows[: tile_size.rows]]
                for tile_size in TileSize
            },
        )
        if _FACING in found["rows"]:
            for facing, tile in enumerate(CLASSIC.facings(Tile[found["name"]])):
                drawings[Tile(tile).name] = _turned(drawing, facing)
        else:
            drawings[found["name"]] = drawing
    return drawings


def _turned(drawing: Drawing, facing: int) -> Drawing:
    def turn(tile_size: TileSize) -> list[str]:
        arrow = (_ASCII_ARROWS if tile_size.is_ascii else _ARROWS)[facing]
        return [row.replace(_FACING, arrow) for row in drawing.pictures[tile_size]]

    return replace(drawing, pictures={tile_size: turn(tile_size) for tile_size in TileSize})
