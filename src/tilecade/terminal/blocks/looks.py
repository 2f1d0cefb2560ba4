"""How each cell style of `ui.looks` is drawn, at each size and with any number of colours."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.pieces import (
    GREY,
    KIND,
    LETTERS,
    LINK_DOWN,
    LINK_LEFT,
    LINK_RIGHT,
    LINK_UP,
    O_PIECE,
)
from tilecade.terminal import colours
from tilecade.terminal.canvas import Glyph, Line, Rendering, Style, glyphs
from tilecade.terminal.colours import FIELD, LIGHT, Colour, colour
from tilecade.ui.looks import CellStyle, Look

Tile = list[Line]


class Size(NamedTuple):
    """Of one cell, in characters."""

    columns: int
    rows: int


SMALL = Size(2, 1)
TWO_BY_TWO = Size(2, 2)


class State(Enum):
    PLAIN = auto()
    GHOST = auto()
    HINT = auto()  # where the bot would put a piece
    TRAIL = auto()  # a hard drop has just passed through
    RESTING = auto()  # about to lock
    GLOWING = auto()  # has just locked
    FLASHING = auto()  # in a row that is going
    GREYED = auto()  # on a lost board, or in a hold that has been used


@dataclass(frozen=True, eq=False)
class Theme:
    """A cell style in characters."""

    draw: Callable[[int, Colour, State, Size, Rendering], Tile]
    sizes: tuple[Size, ...]  # largest first
    paper: Colour = colours.GROUND
    frame: Colour = colours.FRAME
    label: Colour = colours.MUTED
    value: Colour = LIGHT


def piece_colours(look: Look, rendering: Rendering) -> list[Colour]:
    """Return the colour of each kind."""
    return [colours.BY_NAME[name] for name in look.piece_colours(colour_blind=rendering.lettered)]


@lru_cache(maxsize=32)
def tiles_of(look: Look, rendering: Rendering) -> Callable[[int, State, Size], Tile]:
    """Return a function that draws a cell, and remembers what it drew."""
    theme, inks = THEMES[look.cells], piece_colours(look, rendering)

    @cache
    def tile(cell: int, state: State, size: Size) -> Tile:
        base = inks[cell & KIND]
        if state is State.HINT:
            return _marked("<>", Style(base, theme.paper, bold=True), size)
        return theme.draw(cell, base, state, size, rendering)

    return tile


def _filled(character: str, style: Style, size: Size) -> Tile:
    return [[(character, style)] * size.columns] * size.rows


def _marked(mark: str, style: Style, size: Size) -> Tile:
    """A mark in the middle of an otherwise plain cell."""
    lines = _filled(" ", style, size)
    lines[size.rows // 2] = glyphs(mark.center(size.columns), style)
    return lines


def _boxed(style: Style, size: Size) -> Tile:
    if size.rows == 1:
        return [glyphs("[]", style)]
    rule, inside = "─" * (size.columns - 2), " " * (size.columns - 2)
    lines = [f"┌{rule}┐", *[f"│{inside}│"] * (size.rows - 2), f"└{rule}┘"]
    return [glyphs(line, style) for line in lines]


def _colour_of(base: Colour, state: State) -> Colour:
    if state is State.GREYED:
        return colours.BY_NAME["slate"].towards(base, 0.15).towards(FIELD, 0.25)
    if state is State.GLOWING:
        return base.towards(LIGHT, 0.55)
    return base.towards(FIELD, 0.3) if state is State.RESTING else base


def _backdrop(
    cell: int, base: Colour, state: State, size: Size, rendering: Rendering
) -> Tile | None:
    """Draw a cell that holds no piece, in the looks that have colours."""
    if state is State.FLASHING:
        return _filled("█", Style(LIGHT, FIELD), size)
    if state is State.GHOST and rendering.shaded:
        return _boxed(Style(base.towards(FIELD, 0.15), FIELD.towards(base, 0.14)), size)
    if state is State.GHOST:
        return _filled("░", Style(base, FIELD), size)
    if state is State.TRAIL or not cell & KIND:
        paper = FIELD.towards(base, 0.12) if state is State.TRAIL else FIELD
        return _marked(" ·", Style(colours.GRID, paper), size)
    return None


def _bevelled(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    if backdrop := _backdrop(cell, base, state, size, rendering):
        return backdrop
    kind, face = cell & KIND, _colour_of(base, state)
    if not rendering.shaded and (kind == GREY or state is State.GREYED):
        return _filled("▒", Style(face, FIELD), size)
    if rendering.lettered:
        mark = "//" if kind == GREY else LETTERS[kind] * 2
        return _marked(mark, Style(FIELD, face, solid=True), size)
    if not rendering.shaded:
        return _boxed(Style(FIELD, LIGHT if state is State.GLOWING else face), size)
    shades = [face] * (size.columns - 1) + [face.towards(FIELD, 0.13)]
    top = [("▇", Style(shade, shade.towards(LIGHT, 0.4))) for shade in shades]
    if size == SMALL:
        return [top]
    middle = [(" ", Style(shade, shade)) for shade in shades]
    bottom = [("▂", Style(shade.towards(FIELD, 0.3), shade)) for shade in shades]
    return [top, *[middle] * (size.rows - 2), bottom]


# A quarter of a cell, by whether its piece goes on: nowhere, sideways, up or down, both ways.
_QUARTERS = (
    ((LINK_UP, LINK_LEFT, "╭─│┘"), (LINK_UP, LINK_RIGHT, "╮─│└")),
    ((LINK_DOWN, LINK_LEFT, "╰─│┐"), (LINK_DOWN, LINK_RIGHT, "╯─│┌")),
)
# Half of a cell one row high, by whether it goes on nowhere, up, down or both ways.
_OPEN_HALF, _LEFT_END, _RIGHT_END = "─┴┬┼", "(╰╭│", ")╯╮│"


def _outline(cell: int, size: Size) -> list[str]:
    square = cell & KIND == O_PIECE  # the one piece that has an inside
    if size.rows == 1:
        upright = bool(cell & LINK_UP) + 2 * bool(cell & LINK_DOWN)
        joined = _OPEN_HALF[0 if square else upright]
        left = joined if cell & LINK_LEFT else _LEFT_END[upright]
        return [left + (joined if cell & LINK_RIGHT else _RIGHT_END[upright])]
    return [
        "".join(
            (shapes[:3] + " " if square else shapes)[bool(cell & side) + 2 * bool(cell & upright)]
            for upright, side, shapes in row
        )
        for row in _QUARTERS
    ]


def _outlined(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    if backdrop := _backdrop(cell, base, state, size, rendering):
        return backdrop
    kind, ink = cell & KIND, _colour_of(base, state)
    if kind == GREY and (rendering.lettered or not rendering.shaded):
        return _filled("▒", Style(ink, FIELD), size)
    lines = _outline(cell, size)
    if rendering.lettered:  # the letter takes the place of a stroke that is no outer corner
        joined = "".join(lines)
        at = next((i for i, stroke in enumerate(joined) if stroke not in "╭╮╰╯()"), 0)
        joined = joined[:at] + LETTERS[kind] + joined[at + 1 :]
        lines = [joined[:2], joined[2:]][: size.rows]
    if size == SMALL and not rendering.shaded:
        style = Style(FIELD, base, solid=True)
    else:
        paper = FIELD.towards(ink, 0.45 if size == SMALL else 0.22)
        style = Style(ink.towards(LIGHT, 0.1), paper, bold=True)
    return [glyphs(line, style) for line in lines]


_LCD_PAPER = colour("afbf8f", colours.WHITE)
_LCD_INK = colours.BY_NAME["lcd"]


def _lcd(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    lit = cell & KIND and state not in (State.TRAIL, State.FLASHING)
    if lit:
        ink = base.towards(_LCD_PAPER, 0.35) if state is State.GREYED else base
        if rendering.shaded and size != SMALL:
            return _segment(ink, size)
        return _boxed(Style(_LCD_PAPER.towards(ink, 0.35), ink, solid=True), size)
    if not rendering.shaded:
        return _marked(" ·", Style(_LCD_INK, _LCD_PAPER), size)
    unlit = _LCD_PAPER.towards(_LCD_INK, 0.08)
    return _boxed(Style(unlit, _LCD_PAPER), size) if size == SMALL else _segment(unlit, size)


def _segment(ink: Colour, size: Size) -> Tile:
    """A square of the display, with clear glass above it and to its right."""
    style, inner = Style(ink, _LCD_PAPER), size.columns - 1
    return [glyphs("▄" * inner + " ", style), *[glyphs("█" * inner + " ", style)] * (size.rows - 1)]


LAMPS = {
    lamps.DARK: (colour("1d1f28", colours.DARK_GREY), "·"),
    lamps.GREEN: (colour("3cf060", colours.GREEN | colours.BRIGHT), "o"),
    lamps.RED: (colour("ff3b30", colours.RED | colours.BRIGHT), "@"),
    lamps.YELLOW: (colour("ffd83a", colours.YELLOW | colours.BRIGHT), "#"),
}


def _lamp(cell: int, _base: Colour, _state: State, size: Size, rendering: Rendering) -> Tile:
    light, mark = LAMPS[cell]
    if cell == lamps.DARK and not rendering.shaded:
        return _marked(mark, Style(light, FIELD), size)
    if not rendering.shaded or size == SMALL:
        style = Style(light, FIELD, bold=True)
        if size == SMALL:
            return [glyphs((mark if rendering.lettered else "●") + " ", style)]
        if rendering.lettered:
            return [glyphs(f"({mark * (size.columns - 2)})", style)] * size.rows
        body = "█" * (size.columns - 2)
        rows = [f"▟{body}▙", *[f"█{body}█"] * (size.rows - 2), f"▜{body}▛"]
        return [glyphs(row, style) for row in rows]
    lines = _disc(light, size, glows=cell != lamps.DARK)
    if rendering.lettered and cell != lamps.DARK:
        line, middle = list(lines[size.rows // 2]), size.columns // 2
        line[middle - 1 : middle + 1] = glyphs(mark * 2, Style(FIELD, light, bold=True))
        lines[size.rows // 2] = line
    return lines


def _disc(light: Colour, size: Size, *, glows: bool) -> Tile:
    """A round lamp. Each character is the block that best follows its edge."""
    halo = FIELD.towards(light, 0.16) if glows else FIELD
    if size.rows == 2:  # too few characters to follow a curve
        lit, inverse = Style(light, halo), Style(halo, light)
        bottom = [("▝", lit), ("▂", inverse), ("▂", inverse), ("▘", lit)]
        return [glyphs("▗▆▆▖", lit), bottom]
    radius = size.columns * 0.42

    def glyph(x: int, y: int) -> Glyph:
        across = abs(x + 0.5 - size.columns / 2)
        reach = math.sqrt(max(0.0, radius**2 - across**2)) / 2  # in rows, from the middle
        down = y + 0.5 - size.rows / 2
        eighths = round(8 * min(1.0, max(0.0, reach - abs(down) + 0.5))) if reach else 0
        heat = max(0.0, 1 - math.hypot(across, 2 * down) / radius) if glows else 0
        ink = light.towards(LIGHT, 0.5 * heat)
        if down > 0:
            return " ▁▂▃▄▅▆▇█"[8 - eighths], Style(halo, ink)
        return " ▁▂▃▄▅▆▇█"[eighths], Style(ink, halo)

    return [[glyph(x, y) for x in range(size.columns)] for y in range(size.rows)]


_SQUARES = (Size(6, 3), Size(4, 2), SMALL)
THEMES = {
    CellStyle.BEVELLED: Theme(_bevelled, _SQUARES),
    CellStyle.OUTLINED: Theme(_outlined, (TWO_BY_TWO, SMALL)),
    CellStyle.LCD: Theme(
        _lcd,
        _SQUARES,
        paper=_LCD_PAPER,
        frame=_LCD_INK,
        label=_LCD_INK.towards(_LCD_PAPER, 0.25),
        value=_LCD_INK,
    ),
    CellStyle.LAMPS: Theme(_lamp, (Size(10, 5), Size(8, 4), Size(6, 3), Size(4, 2), SMALL)),
}
