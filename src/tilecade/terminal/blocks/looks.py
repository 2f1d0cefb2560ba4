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
from tilecade.terminal.canvas import Finish, Line, Spot, Style, spots
from tilecade.terminal.colours import LIGHT, WELL, Colour, colour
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
    SPENT = auto()  # on a lost board, or in a hold that has been used


@dataclass(frozen=True, eq=False)
class Theme:
    """A cell style in characters."""

    draw: Callable[[int, Colour, State, Size, Finish], Tile]
    sizes: tuple[Size, ...]  # largest first
    paper: Colour = colours.GROUND
    frame: Colour = colours.FRAME
    label: Colour = colours.MUTED
    value: Colour = LIGHT


def piece_colours(look: Look, finish: Finish) -> list[Colour]:
    """Return the colour of each kind."""
    return [colours.BY_NAME[name] for name in look.piece_colours(colour_blind=finish.lettered)]


@lru_cache(maxsize=32)
def tiles_of(look: Look, finish: Finish) -> Callable[[int, State, Size], Tile]:
    """Return a function that draws a cell, and remembers what it drew."""
    theme, inks = THEMES[look.cells], piece_colours(look, finish)

    @cache
    def tile(cell: int, state: State, size: Size) -> Tile:
        base = inks[cell & KIND]
        if state is State.HINT:
            return _marked("<>", Style(base, theme.paper, bold=True), size)
        return theme.draw(cell, base, state, size, finish)

    return tile


def _filled(character: str, style: Style, size: Size) -> Tile:
    return [[(character, style)] * size.columns] * size.rows


def _marked(mark: str, style: Style, size: Size) -> Tile:
    """A mark in the middle of an otherwise plain cell."""
    lines = _filled(" ", style, size)
    lines[size.rows // 2] = spots(mark.center(size.columns), style)
    return lines


def _boxed(style: Style, size: Size) -> Tile:
    if size.rows == 1:
        return [spots("[]", style)]
    rule, inside = "─" * (size.columns - 2), " " * (size.columns - 2)
    lines = [f"┌{rule}┐", *[f"│{inside}│"] * (size.rows - 2), f"└{rule}┘"]
    return [spots(line, style) for line in lines]


def _colour_of(base: Colour, state: State) -> Colour:
    if state is State.SPENT:
        return colours.BY_NAME["slate"].towards(base, 0.15).towards(WELL, 0.25)
    if state is State.GLOWING:
        return base.towards(LIGHT, 0.55)
    return base.towards(WELL, 0.3) if state is State.RESTING else base


def _backdrop(cell: int, base: Colour, state: State, size: Size, finish: Finish) -> Tile | None:
    """Draw a cell that holds no piece, in the looks that have colours."""
    if state is State.FLASHING:
        return _filled("█", Style(LIGHT, WELL), size)
    if state is State.GHOST and finish.shaded:
        return _boxed(Style(base.towards(WELL, 0.15), WELL.towards(base, 0.14)), size)
    if state is State.GHOST:
        return _filled("░", Style(base, WELL), size)
    if state is State.TRAIL or not cell & KIND:
        paper = WELL.towards(base, 0.12) if state is State.TRAIL else WELL
        return _marked(" ·", Style(colours.GRID, paper), size)
    return None


def _bevelled(cell: int, base: Colour, state: State, size: Size, finish: Finish) -> Tile:
    if backdrop := _backdrop(cell, base, state, size, finish):
        return backdrop
    kind, face = cell & KIND, _colour_of(base, state)
    if not finish.shaded and (kind == GREY or state is State.SPENT):
        return _filled("▒", Style(face, WELL), size)
    if finish.lettered:
        mark = "//" if kind == GREY else LETTERS[kind] * 2
        return _marked(mark, Style(WELL, face, solid=True), size)
    if not finish.shaded:
        return _boxed(Style(WELL, LIGHT if state is State.GLOWING else face), size)
    shades = [face] * (size.columns - 1) + [face.towards(WELL, 0.13)]
    top = [("▇", Style(shade, shade.towards(LIGHT, 0.4))) for shade in shades]
    if size == SMALL:
        return [top]
    middle = [(" ", Style(shade, shade)) for shade in shades]
    bottom = [("▂", Style(shade.towards(WELL, 0.3), shade)) for shade in shades]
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


def _outlined(cell: int, base: Colour, state: State, size: Size, finish: Finish) -> Tile:
    if backdrop := _backdrop(cell, base, state, size, finish):
        return backdrop
    kind, ink = cell & KIND, _colour_of(base, state)
    if kind == GREY and (finish.lettered or not finish.shaded):
        return _filled("▒", Style(ink, WELL), size)
    lines = _outline(cell, size)
    if finish.lettered:  # the letter takes the place of a stroke that is no outer corner
        joined = "".join(lines)
        at = next((i for i, stroke in enumerate(joined) if stroke not in "╭╮╰╯()"), 0)
        joined = joined[:at] + LETTERS[kind] + joined[at + 1 :]
        lines = [joined[:2], joined[2:]][: size.rows]
    if size == SMALL and not finish.shaded:
        style = Style(WELL, base, solid=True)
    else:
        paper = WELL.towards(ink, 0.45 if size == SMALL else 0.22)
        style = Style(ink.towards(LIGHT, 0.1), paper, bold=True)
    return [spots(line, style) for line in lines]


_GLASS = colour("afbf8f", colours.WHITE)
_CRYSTAL = colours.BY_NAME["lcd"]


def _lcd(cell: int, base: Colour, state: State, size: Size, finish: Finish) -> Tile:
    lit = cell & KIND and state not in (State.TRAIL, State.FLASHING)
    if lit:
        ink = base.towards(_GLASS, 0.35) if state is State.SPENT else base
        if finish.shaded and size != SMALL:
            return _segment(ink, size)
        return _boxed(Style(_GLASS.towards(ink, 0.35), ink, solid=True), size)
    if not finish.shaded:
        return _marked(" ·", Style(_CRYSTAL, _GLASS), size)
    unlit = _GLASS.towards(_CRYSTAL, 0.08)
    return _boxed(Style(unlit, _GLASS), size) if size == SMALL else _segment(unlit, size)


def _segment(ink: Colour, size: Size) -> Tile:
    """A square of the display, with clear glass above it and to its right."""
    style, inner = Style(ink, _GLASS), size.columns - 1
    return [spots("▄" * inner + " ", style), *[spots("█" * inner + " ", style)] * (size.rows - 1)]


LAMPS = {
    lamps.DARK: (colour("1d1f28", colours.DARK_GREY), "·"),
    lamps.GREEN: (colour("3cf060", colours.GREEN | colours.BRIGHT), "o"),
    lamps.RED: (colour("ff3b30", colours.RED | colours.BRIGHT), "@"),
    lamps.YELLOW: (colour("ffd83a", colours.YELLOW | colours.BRIGHT), "#"),
}


def _lamp(cell: int, _base: Colour, _state: State, size: Size, finish: Finish) -> Tile:
    light, mark = LAMPS[cell]
    if cell == lamps.DARK and not finish.shaded:
        return _marked(mark, Style(light, WELL), size)
    if not finish.shaded or size == SMALL:
        style = Style(light, WELL, bold=True)
        if size == SMALL:
            return [spots((mark if finish.lettered else "●") + " ", style)]
        if finish.lettered:
            return [spots(f"({mark * (size.columns - 2)})", style)] * size.rows
        body = "█" * (size.columns - 2)
        rows = [f"▟{body}▙", *[f"█{body}█"] * (size.rows - 2), f"▜{body}▛"]
        return [spots(row, style) for row in rows]
    lines = _disc(light, size, glows=cell != lamps.DARK)
    if finish.lettered and cell != lamps.DARK:
        line, middle = list(lines[size.rows // 2]), size.columns // 2
        line[middle - 1 : middle + 1] = spots(mark * 2, Style(WELL, light, bold=True))
        lines[size.rows // 2] = line
    return lines


def _disc(light: Colour, size: Size, *, glows: bool) -> Tile:
    """A round lamp. Each character is the block that best follows its edge."""
    halo = WELL.towards(light, 0.16) if glows else WELL
    if size.rows == 2:  # too few characters to follow a curve
        lit, inverse = Style(light, halo), Style(halo, light)
        bottom = [("▝", lit), ("▂", inverse), ("▂", inverse), ("▘", lit)]
        return [spots("▗▆▆▖", lit), bottom]
    radius = size.columns * 0.42

    def spot(x: int, y: int) -> Spot:
        across = abs(x + 0.5 - size.columns / 2)
        reach = math.sqrt(max(0.0, radius**2 - across**2)) / 2  # in rows, from the middle
        down = y + 0.5 - size.rows / 2
        eighths = round(8 * min(1.0, max(0.0, reach - abs(down) + 0.5))) if reach else 0
        heat = max(0.0, 1 - math.hypot(across, 2 * down) / radius) if glows else 0
        ink = light.towards(LIGHT, 0.5 * heat)
        if down > 0:
            return " ▁▂▃▄▅▆▇█"[8 - eighths], Style(halo, ink)
        return " ▁▂▃▄▅▆▇█"[eighths], Style(ink, halo)

    return [[spot(x, y) for x in range(size.columns)] for y in range(size.rows)]


_SQUARES = (Size(6, 3), Size(4, 2), SMALL)
THEMES = {
    CellStyle.BEVELLED: Theme(_bevelled, _SQUARES),
    CellStyle.OUTLINED: Theme(_outlined, (TWO_BY_TWO, SMALL)),
    CellStyle.LCD: Theme(
        _lcd,
        _SQUARES,
        paper=_GLASS,
        frame=_CRYSTAL,
        label=_CRYSTAL.towards(_GLASS, 0.25),
        value=_CRYSTAL,
    ),
    CellStyle.LAMPS: Theme(_lamp, (Size(10, 5), Size(8, 4), Size(6, 3), Size(4, 2), SMALL)),
}
