"""A drawing in characters, at each size of tile."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache

from tilecade.chips.definitions.art.grids import STEPS
from tilecade.chips.definitions.art.model import FACING_MARK, Grid, TerminalArt, terminal_colours
from tilecade.chips.definitions.thing import DIRECTIONS
from tilecade.terminal import colours
from tilecade.terminal.canvas import Line, Rendering, Style
from tilecade.terminal.colours import Colour

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_BASIC = (*_HUES, "grey", *(f"bright-{hue}" for hue in _HUES[1:]))
_PHASES = 12  # after which a drifting pattern of any size is back where it began


class TileSize(Enum):
    """One of the pictures of every drawing: its place in a definition, and its size."""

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

    @property
    def arrows(self) -> str:
        return "^<v>" if self.is_ascii else "▲◄▼►"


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
    pictures: dict[TileSize, Grid]
    bold: bool = True
    is_tinted: bool = False  # its paper is only a dark shade of its ink

    def turned(self, facing: int) -> "Drawing":
        pictures = {
            size: tuple(row.replace(FACING_MARK, size.arrows[facing]) for row in rows)
            for size, rows in self.pictures.items()
        }
        return replace(self, pictures=pictures)

    def lines(
        self, tile_size: TileSize, clock: int = 0, ground: "Drawing | None" = None
    ) -> list[Line]:
        drifts = self.pace and tile_size in (TileSize.LARGE, TileSize.USUAL)
        phase = clock // self.pace % _PHASES if drifts else 0
        return _lines(self, tile_size, phase, None if self.paper else ground)


def drawing_of(look: TerminalArt, name: str) -> Drawing:
    """The look must have its pictures."""
    return Drawing(
        look.label or name,
        colour_named(look.ink or "silver"),
        colour_named(look.paper) if look.paper else None,
        bool(look.solid),
        STEPS[DIRECTIONS.index(look.drift)] if look.drift else (0, 0),
        look.drift_ticks if look.drift else 0,
        dict(zip(TileSize, look.pictures, strict=True)),
        bold=name != "floor",
    )


@cache
def colour_named(name: str) -> Colour:
    code, basic = terminal_colours()[name]
    return colours.colour(code, _BASIC.index(basic))


@lru_cache(maxsize=2048)
def _lines(drawing: Drawing, tile_size: TileSize, phase: int, ground: Drawing | None) -> list[Line]:
    paper = drawing.paper or _shade_of(ground)
    style = Style(drawing.ink, paper, bold=drawing.bold, solid=drawing.solid)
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
    floor = colour_named("floor")
    return floor.towards(ground.paper, 0.35) if ground and ground.paper else floor
