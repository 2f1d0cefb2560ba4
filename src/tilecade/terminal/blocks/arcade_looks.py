"""The cell styles of a games console, an arcade cabinet and a neon sign, in characters."""

from tilecade.blocks.engine.pieces import KIND
from tilecade.terminal import colours
from tilecade.terminal.blocks.tiles import Size, State, Tile, colour_of, filled, marked, plain_tile
from tilecade.terminal.canvas import Glyph, Rendering, Style, glyphs
from tilecade.terminal.colours import FIELD, LIGHT, Colour, colour

WOOD = colour("a8743f", colours.YELLOW)
CREAM = colour("fde0c2", colours.WHITE | colours.BRIGHT)
STEEL = colour("aeb7d6", colours.WHITE)
TUBE = colour("ff5fd2", colours.MAGENTA | colours.BRIGHT)


def chunky(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    """Split along its diagonal, in steps of half a row."""
    if not cell & KIND and state is State.PLAIN:
        return filled(" ", Style(paper=FIELD), size)
    if plain := plain_tile(cell, base, state, size, rendering):
        return plain
    face = colour_of(base, state)
    if not rendering.shaded:
        half = size.columns // 2
        return [glyphs("█" * half + "▓" * half, Style(face, FIELD))] * size.rows
    dark = face.towards(FIELD, 0.4)

    def tone(x: int, y: int) -> Colour:
        return face if x + y < size.columns else dark

    return [
        [("▀", Style(tone(x, 2 * y), tone(x, 2 * y + 1))) for x in range(size.columns)]
        for y in range(size.rows)
    ]


def gem(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    if plain := plain_tile(cell, base, state, size, rendering):
        return plain
    face = colour_of(base, state)
    if not rendering.shaded:
        return marked("()", Style(FIELD, face), size)
    deep, glint = face.towards(FIELD, 0.35), face.towards(LIGHT, 0.65)
    lit, shaded = Style(glint, face), Style(face, deep)
    lines: list[list[Glyph]] = [[("▘", lit), ("▀", shaded)]]
    if size.rows > 1:
        inner = size.columns - 2
        middle = [*glyphs(" " * (inner + 1), lit), (" ", shaded)]
        lines = [
            [("▗", lit), *glyphs("▄".ljust(inner), lit), ("▘", shaded)],
            *[middle] * (size.rows - 2),
            glyphs("▝" + "▀" * inner + " ", shaded),
        ]
    if state is State.BARE:
        lines[0] = [("▇", Style(style.paper, LIGHT)) for _, style in lines[0]]
    return [*lines]


def neon(cell: int, base: Colour, state: State, size: Size, rendering: Rendering) -> Tile:
    if state is State.GHOST and rendering.shaded:
        return marked("::", Style(base, FIELD), size)
    if plain := plain_tile(cell, base, state, size, rendering):
        return plain
    face = colour_of(base, state)
    if not rendering.shaded:
        return filled("█", Style(face, FIELD), size)
    style = Style(face.towards(LIGHT, 0.6), FIELD.towards(face, 0.65), bold=True)
    if size.rows == 1:
        return [glyphs("━━", style)]
    rule, inside = "━" * (size.columns - 2), " " * (size.columns - 2)
    lines = [f"┏{rule}┓", *[f"┃{inside}┃"] * (size.rows - 2), f"┗{rule}┛"]
    return [glyphs(line, style) for line in lines]
