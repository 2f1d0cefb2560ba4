"""Each cell style of `ui.looks` in pixels: its tiles, its frame and its side panels."""

from functools import cache
from itertools import product

from tilecade.blocks.engine import pieces
from tilecade.pixels import font
from tilecade.pixels.art import box, sprite, title_bar
from tilecade.pixels.canvas import Canvas, blank, from_rgba, solid
from tilecade.pixels.palette import (
    BLUE,
    CYAN,
    MATERIALS,
    NIGHT,
    RED,
    SLATE,
    STONE,
    WHITE,
    YELLOW,
    Colour,
    Material,
)
from tilecade.pixels.rect import Rect
from tilecade.pixels.scenery import bevelled
from tilecade.ui import looks
from tilecade.ui.looks import CellStyle

TITLE_HEIGHT = 15
SMALLEST_DETAILED = 10  # a smaller tile has no room for a pattern
_LCD = MATERIALS["lcd"]
_CIRCUIT = MATERIALS["teal"]


class Look:
    """Bevelled tiles on a dark ground. The other cell styles state their differences."""

    ground: Colour = NIGHT.shadow  # of the field
    edge: Colour = SLATE.dark
    ink: Colour = WHITE
    label: Colour = SLATE.base
    accent: Colour = YELLOW.base
    alarm: Colour = RED.base
    flash: Colour = WHITE
    gap = 0  # the clear pixels that a tile leaves at a piece's right and bottom

    def __init__(self, look: looks.Look, colour_blind: bool) -> None:
        self._colours = look.piece_colours(colour_blind)
        self.danger_rows = 0 if look.monochrome else 5  # that glow when the stack is high
        self.colour_blind = colour_blind
        self.tile = cache(self._tile_of_any_size)
        self.ghost = cache(self._ghost)
        self.field = cache(self._field)

    def material(self, kind: int) -> Material:
        return MATERIALS[self._colours[kind]]

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        """Draw whatever holds the field and the panels together; here they stand free."""

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        # Open at the top, where the pieces come in.
        canvas.fill(colour, (field.x - 2, field.y, 2, field.height + 1))
        canvas.fill(colour, (field.right, field.y, 2, field.height + 1))
        canvas.fill(colour, (field.x - 1, field.bottom, field.width + 2, 2))

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        box(canvas, rect, self.ground, NIGHT.light)
        if title:
            bar = rect.with_height(TITLE_HEIGHT - 2)
            title_bar(canvas, bar, NIGHT.light)
            font.write(canvas, title, bar, SLATE.light, font.BOLD, 0.5)

    def _field(self, width: int, height: int, size: int) -> Canvas:
        canvas = solid(width * size, height * size)
        empty = self._empty(size)
        canvas.blit_all(
            [(empty, (x * size, y * size)) for x in range(width) for y in range(height)]
        )
        return canvas

    def _empty(self, size: int) -> Canvas:
        tile = solid(size, size, NIGHT.dark)
        tile.fill(self.ground, (0, 0, size - 1, size - 1))
        tile.fill(NIGHT.light, (size - 1, size - 1, 1, 1))
        return tile

    def _tile_of_any_size(self, cell: int, size: int) -> Canvas:
        return self._tile(cell, size) if size >= SMALLEST_DETAILED else self._small_tile(cell, size)

    def _small_tile(self, cell: int, size: int) -> Canvas:
        material = self.material(cell & pieces.KIND)
        tile = solid(size, size, material.dark)
        tile.fill(material.base, (0, 0, size - 1, size - 1))
        return tile

    def _tile(self, cell: int, size: int) -> Canvas:
        kind = cell & pieces.KIND
        return self._marked(bevelled(self.material(kind), size), kind)

    def _ghost(self, cell: int, size: int) -> Canvas:
        material = self.material(cell & pieces.KIND)
        side = size - 1
        tile = from_rgba(side, side, bytes((*material.shadow, 110)) * side * side)
        tile.rectangle(material.base, tile.rect, width=1)
        return tile

    def _marked(self, tile: Canvas, kind: int) -> Canvas:
        if self.colour_blind and kind != pieces.GREY:
            mark = sprite("patterns", pieces.LETTERS[kind], self.material(kind).shadow)
            tile.blit(mark, mark.rect.centred_on(*tile.rect.center))
        return tile


class TextMode(Look):
    """A computer's monitor. A cell is 2 x 2 characters, and a piece is one rounded shape."""

    edge = CYAN.base
    label = CYAN.base
    ink = YELLOW.light
    gap = 1

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        box(canvas, rect, STONE.base, STONE.dark, radius=8)
        glass = rect.inflate(-6, -6)
        box(canvas, glass, BLUE.shadow, NIGHT.shadow, radius=6)

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        canvas.rectangle(colour, field.inflate(2, 2), width=1)
        canvas.rectangle(colour, field.inflate(6, 6), width=1)

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        box(
            canvas, Rect(rect.x, rect.y + 4, rect.width, rect.height - 4), self.ground, CYAN.dark, 4
        )
        if title:
            width = (len(title) + 2) * font.WIDTH
            tab = Rect(rect.centerx - width // 2, rect.y, width, font.HEIGHT)
            canvas.fill(CYAN.base, tab)
            font.write(canvas, title, tab, BLUE.shadow, align=0.5)

    def _empty(self, size: int) -> Canvas:
        tile = solid(size, size, self.ground)
        dot = 2 if size >= SMALLEST_DETAILED else 1
        tile.fill(BLUE.shadow, (size // 2 - 1, size // 2 - 1, dot, dot))
        return tile

    def _small_tile(self, cell: int, size: int) -> Canvas:
        tile = blank(size, size)
        right, down = bool(cell & pieces.LINK_RIGHT), bool(cell & pieces.LINK_DOWN)
        tile.fill(self.material(cell & pieces.KIND).base, (0, 0, size - 1 + right, size - 1 + down))
        return tile

    def _tile(self, cell: int, size: int) -> Canvas:
        kind = cell & pieces.KIND
        material = self.material(kind)
        up, right, down, left = (
            bool(cell & link)
            for link in (pieces.LINK_UP, pieces.LINK_RIGHT, pieces.LINK_DOWN, pieces.LINK_LEFT)
        )
        # The shape runs off the tile on each linked side, which leaves only outer corners round.
        width, height = size * (1 + left + right) - 1, size * (1 + up + down) - 1
        shape = Rect(-size * left, -size * up, width, height)
        tile = blank(size, size)
        fill = material.base if self.colour_blind else material.dark
        box(tile, shape, fill, material.light, radius=size // 2 - 2)
        half = size // 2
        if not self.colour_blind:
            for x in (2, half + 1):
                for y in (2, half + 1):
                    tile.rectangle(material.base, (x, y, half - 3, half - 3), radius=1)
        if kind != pieces.O_PIECE:
            far = size - 2
            for linked, x, y in (
                (up and left, -1, -1),
                (up and right, far, -1),
                (down and left, -1, far),
                (down and right, far, far),
            ):
                if linked:  # the outline turns an inner corner
                    tile.rectangle(material.light, (x, y, 2, 2))
        return self._marked(tile, kind)


class Lcd(Look):
    """A liquid-crystal panel: one ink, and unlit pixels that can just be seen."""

    ground = flash = _LCD.light
    edge = ink = accent = alarm = _LCD.shadow
    label = _LCD.dark

    def material(self, kind: int) -> Material:
        ink = super().material(kind).shadow
        return Material(ink, ink, ink, ink)

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        box(canvas, rect, SLATE.shadow, SLATE.dark, radius=6)
        glass = rect.inflate(-8, -8)
        canvas.rectangle(_LCD.dark, glass, radius=2)
        canvas.fill(self.ground, (glass.x + 1, glass.y + 1, glass.width - 1, glass.height - 1))

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        canvas.rectangle(
            colour, (field.x - 3, field.y - 3, field.width + 5, field.height + 5), width=2
        )

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        canvas.rectangle(self.ink, rect, width=1)
        if title:
            bar = rect.with_height(TITLE_HEIGHT - 2)
            canvas.fill(self.ink, bar)
            font.write(canvas, title, bar, self.ground, font.BOLD, 0.5)

    def _empty(self, size: int) -> Canvas:
        return self._segment(_LCD.base, size)

    def _tile(self, cell: int, size: int) -> Canvas:
        return self._segment(self.material(cell & pieces.KIND).base, size)

    def _small_tile(self, cell: int, size: int) -> Canvas:
        return self._tile(cell, size)

    def _segment(self, colour: Colour, size: int) -> Canvas:
        tile = solid(size, size, self.ground)
        tile.rectangle(colour, (0, 0, size - 1, size - 1), width=2)
        rim = 3 if size >= SMALLEST_DETAILED else 0
        tile.fill(colour, (rim, rim, size - 1 - 2 * rim, size - 1 - 2 * rim))
        return tile


class Circuit(Look):
    """A circuit board around an LED module, whose lamps are drawn by `pixels.leds`."""

    edge = NIGHT.light
    ink = MATERIALS["orange"].base
    label = _CIRCUIT.light

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        box(canvas, rect, _CIRCUIT.shadow, _CIRCUIT.dark, radius=6)
        for pin in range(16):
            x = rect.right - 196 + pin * 11
            for pad, towards in ((rect.y + 7, 1), (rect.bottom - 8, -1)):
                canvas.lines(_CIRCUIT.dark, [(x, pad), (x, pad + 12 * towards)])
                canvas.circle(YELLOW.dark, (x, pad), 3, width=2)
        for track in range(6):
            x, y = rect.x + 18 + track * 7, rect.y + 30 + track * 7
            bend = [(x, rect.centery + 60), (x, y + 12), (x + 12, y), (rect.centerx, y)]
            canvas.lines(_CIRCUIT.dark, bend)
        holes = rect.inflate(-16, -16)
        for hole in product((holes.x, holes.right), (holes.y, holes.bottom)):
            canvas.circle(YELLOW.dark, hole, 4)
            canvas.circle(NIGHT.shadow, hole, 2)

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        canvas.rectangle(colour, field.inflate(4, 4), width=2, radius=2)

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        box(canvas, rect, self.ground, _CIRCUIT.base, radius=0)


_BY_CELL_STYLE = {
    CellStyle.BEVELLED: Look,
    CellStyle.OUTLINED: TextMode,
    CellStyle.LCD: Lcd,
    CellStyle.LAMPS: Circuit,
}


@cache
def painter_of(look: looks.Look, colour_blind: bool) -> Look:
    return _BY_CELL_STYLE[look.cells](look, colour_blind)
