"""A cell in characters: its sizes and states, and the drawing that all cell styles share."""

from enum import IntEnum, auto
from typing import NamedTuple

from tilecade.blocks.engine.pieces import GREY, KIND, LETTERS
from tilecade.terminal import colours
from tilecade.terminal.canvas import Line, Rendering, Style, glyphs
from tilecade.terminal.colours import FIELD, LIGHT, Colour

Tile = list[Line]


class Size(NamedTuple):
    """Of one cell, in characters."""

    columns: int
    rows: int

    def rows_of(self, cells: int) -> int:
        return cells * self.rows or -(-cells // 2)


SMALL = Size(2, 1)
HALF = Size(1, 0)  # half a row
TWO_BY_TWO = Size(2, 2)


class State(IntEnum):  # which hashes far faster than an Enum, for every cell of a frame
    PLAIN = auto()
    BARE = auto()  # at the top of an outlined stack
    GHOST = auto()
    HINT = auto()  # where the bot would put a piece
    TRAIL = auto()  # a hard drop has just passed through
    RESTING = auto()  # about to lock
    GLOWING = auto()  # has just locked
    FLASHING = auto()  # in a row that is going
    GREYED = auto()  # on a lost board, or in a hold that has been used


def filled(character: str, style: Style, size: Size) -> Tile:
    return [[(character, style)] * size.columns] * size.rows


def marked(mark: str, style: Style, size: Size) -> Tile:
    """A mark in the middle of an otherwise plain cell."""
    lines = filled(" ", style, size)
    lines[size.rows // 2] = glyphs(mark.center(size.columns), style)
    return lines


def boxed(style: Style, size: Size) -> Tile:
    if size.rows == 1:
        return [glyphs("[]", style)]
    rule, inside = "─" * (size.columns - 2), " " * (size.columns - 2)
    lines = [f"┌{rule}┐", *[f"│{inside}│"] * (size.rows - 2), f"└{rule}┘"]
    return [glyphs(line, style) for line in lines]


def colour_of(base: Colour, state: State) -> Colour:
    if state is State.GREYED:
        return colours.BY_NAME["slate"].towards(base, 0.15).towards(FIELD, 0.25)
    if state is State.GLOWING:
        return base.towards(LIGHT, 0.55)
    return base.towards(FIELD, 0.3) if state is State.RESTING else base


def backdrop(
    cell: int, base: Colour, state: State, size: Size, rendering: Rendering
) -> Tile | None:
    """Draw a cell that holds no piece, in the looks that have colours."""
    if state is State.FLASHING:
        return filled("█", Style(LIGHT, FIELD), size)
    if state is State.GHOST and rendering.shaded:
        return boxed(Style(base.towards(FIELD, 0.15), FIELD.towards(base, 0.14)), size)
    if state is State.GHOST:
        return filled("░", Style(base, FIELD), size)
    if state is State.TRAIL or not cell & KIND:
        paper = FIELD.towards(base, 0.12) if state is State.TRAIL else FIELD
        return marked(" ·", Style(colours.GRID, paper), size)
    return None


def plain_tile(
    cell: int, base: Colour, state: State, size: Size, rendering: Rendering
) -> Tile | None:
    """Draw a cell that has no room for a style: an empty, hatched or lettered one."""
    if empty := backdrop(cell, base, state, size, rendering):
        return empty
    kind, face = cell & KIND, colour_of(base, state)
    if not rendering.shaded and (kind == GREY or state is State.GREYED):
        return filled("▒", Style(face, FIELD), size)
    if rendering.lettered:
        mark = "//" if kind == GREY else LETTERS[kind] * 2
        return marked(mark, Style(FIELD, face, solid=True), size)
    return None
