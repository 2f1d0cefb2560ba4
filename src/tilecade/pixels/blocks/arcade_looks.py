"""The cell styles of a games console, an arcade cabinet and a neon sign, in pixels."""

from itertools import product

from tilecade.blocks.engine import pieces
from tilecade.pixels import font
from tilecade.pixels.art import box, tint
from tilecade.pixels.blocks.looks import TITLE_HEIGHT, LookPainter
from tilecade.pixels.canvas import Canvas, from_rgba, solid
from tilecade.pixels.palette import CYAN, MATERIALS, NIGHT, SLATE, STONE, WHITE, YELLOW, Colour
from tilecade.pixels.rect import Rect

_PINK, _PURPLE, _WOOD = MATERIALS["pink"], MATERIALS["purple"], MATERIALS["brown"]
_CREAM = MATERIALS["skin"].light


class Console(LookPainter):
    """A wood-grained console. Tiles have coarse pixels, and stripes take the level's colours."""

    edge = ink = accent = _CREAM
    label = _WOOD.light

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        box(canvas, rect, _WOOD.dark, _WOOD.shadow, radius=6)
        for y in range(rect.y + 5, rect.bottom - 4, 6):
            for x in range(rect.x + 4 + y * 7 % 23, rect.right - 16, 37):
                canvas.fill(_WOOD.shadow, (x, y, min(12 + x % 17, rect.right - 4 - x), 2))
        one, other = self.material(pieces.I_PIECE), self.material(pieces.O_PIECE)
        for index, colour in enumerate((one.base, one.dark, other.dark, other.base)):
            canvas.fill(colour, (rect.x + 1, rect.bottom - 58 + 8 * index, rect.width - 2, 6))

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        canvas.rectangle(self.ground, field.inflate(10, 10), width=5)
        canvas.rectangle(colour, field.inflate(8, 8), width=2)

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        canvas.fill(self.ground, rect)
        canvas.rectangle(_WOOD.base, rect, width=2)
        if title:
            bar = rect.with_height(TITLE_HEIGHT - 2)
            canvas.fill(_CREAM, bar)
            font.write(canvas, title, bar, _WOOD.shadow, font.BOLD, 0.5)

    def _empty(self, size: int) -> Canvas:
        return solid(size, size, self.ground)

    def _tile(self, cell: int, size: int) -> Canvas:
        """Two colours serve seven kinds, so their patterns differ too."""
        kind = cell & pieces.KIND
        material, dot = self.material(kind), size // 7 + (size < 14)
        tile, face = solid(size, size, self.ground), Rect(0, 0, size - 1, size - 1)
        tile.fill(material.base, face)
        if self.colour_blind or kind == pieces.GREY:
            tile.rectangle(material.dark, face, width=1)
        elif kind in (pieces.I_PIECE, pieces.O_PIECE):
            tile.rectangle(material.light, face.inflate(-2 * dot, -2 * dot), width=dot)
        elif kind in (pieces.T_PIECE, pieces.J_PIECE):
            for y in range(dot, face.height - dot, 2 * dot):
                tile.fill(material.dark, (0, y, face.width, dot))
        else:
            for y in range(dot, face.height, dot):
                tile.fill(material.dark, (face.right - y, y, y, min(dot, face.height - y)))
        return self._marked(tile, kind)


class Cabinet(LookPainter):
    """Cut stones behind riveted steel."""

    edge = STONE.base
    label = SLATE.light
    stack_edge = WHITE

    def draw_case(self, canvas: Canvas, rect: Rect) -> None:
        box(canvas, rect, SLATE.shadow, SLATE.base, radius=2)
        for y in range(rect.y + 2, rect.bottom - 2, 2):
            sheen = 1 - abs(3 * (y - rect.y) / rect.height - 1) / 2
            tint(canvas, Rect(rect.x + 1, y, rect.width - 2, 1), STONE.dark, 0.45 * sheen)
        canvas.fill(SLATE.light, (rect.x + 2, rect.y, rect.width - 4, 1))
        rivets = rect.inflate(-10, -10)
        for x, y in product((rivets.x, rivets.right), (rivets.y, rivets.centery, rivets.bottom)):
            canvas.circle(NIGHT.base, (x + 1, y + 1), 2)
            canvas.circle(STONE.base, (x, y), 2)

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        for reach, shade in enumerate((NIGHT.light, STONE.dark, colour, colour, NIGHT.base), 1):
            canvas.rectangle(shade, field.inflate(2 * reach, 2 * reach), width=1)

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        canvas.fill(STONE.dark, rect)
        canvas.fill(self.ground, (rect.x, rect.y, rect.width - 1, rect.height - 1))
        if title:
            bar = Rect(rect.x + 1, rect.y + 1, rect.width - 3, TITLE_HEIGHT - 3)
            font.write(canvas, title, bar, YELLOW.light, font.BOLD, 0.5)
            canvas.fill(YELLOW.dark, (bar.x + 4, bar.bottom, bar.width - 8, 1))

    def _empty(self, size: int) -> Canvas:
        tile = solid(size, size, self.ground)
        tile.fill(NIGHT.dark, (size - 1, 0, 1, size))
        return tile

    def _tile(self, cell: int, size: int) -> Canvas:
        kind = cell & pieces.KIND
        material, facet = self.material(kind), 2 if self.colour_blind else size // 4
        tile = solid(size, size, material.base)
        for step in range(facet):
            length, far = size - 2 * step, size - 1 - step
            tile.fill(material.dark, (far, step, 1, length))
            tile.fill(material.shadow, (step, far, length, 1))
            tile.fill(material.light, (step, step, length - 1, 1))
        if not self.colour_blind:
            table = tile.rect.inflate(-2 * facet, -2 * facet)
            tint(tile, table.with_height(table.height // 2), material.light, 0.45)
            tile.rectangle(material.dark, table.inflate(2, 2), width=1)
            tile.fill(WHITE, (facet, facet, size // 7 + 1, size // 7))
        tile.fill(material.dark, (0, 0, 1, size - 1))
        return self._marked(tile, kind)


class Neon(LookPainter):
    """Light tubes in the dark."""

    edge = _PINK.base
    label = _PURPLE.light
    accent = CYAN.base

    def draw_frame(self, canvas: Canvas, field: Rect, colour: Colour) -> None:
        for reach, shade in enumerate((colour, _PINK.light, colour, _PURPLE.shadow), 1):
            left, right = field.x - reach, field.right + reach - 1
            floor = field.bottom + reach - 1
            canvas.lines(shade, [(left, field.y), (left, floor), (right, floor), (right, field.y)])

    def draw_panel(self, canvas: Canvas, rect: Rect, title: str) -> None:
        box(canvas, rect, self.ground, _PURPLE.shadow, radius=7)
        canvas.rectangle(_PURPLE.base, rect.inflate(-2, -2), width=1, radius=6)
        bar = rect.with_height(TITLE_HEIGHT).move(0, 1)
        font.write(canvas, title, bar, CYAN.light, font.BOLD, 0.5)

    def _empty(self, size: int) -> Canvas:
        tile = solid(size, size, self.ground)
        for line in (Rect(size - 1, 0, 1, size), Rect(0, size - 1, size - 1, 1)):
            tint(tile, line, _PURPLE.shadow, 0.45)
        return tile

    def _tile(self, cell: int, size: int) -> Canvas:
        kind = cell & pieces.KIND
        material = self.material(kind)
        tile, tube = solid(size, size, material.shadow), Rect(0, 0, size - 1, size - 1)
        tile.rectangle(material.base, tube, radius=3)
        if not self.colour_blind:
            rim = size // 7
            inside = material.dark if kind == pieces.GREY else material.shadow
            box(tile, tube.inflate(-2 * rim, -2 * rim), inside, material.light, radius=2)
            tint(tile, tube.inflate(-2 * rim - 2, -2 * rim - 2), material.base, 0.35)
        return self._marked(tile, kind)

    def _ghost(self, cell: int, size: int) -> Canvas:
        """Only corners, as a whole outline would pass for a tile."""
        colour, arm = self.material(cell & pieces.KIND).base, max(1, size // 4)
        tile = from_rgba(size - 1, size - 1, bytes((*colour, 50)) * (size - 1) ** 2)
        for edge, start in product((0, size - 2), (0, size - 1 - arm)):
            tile.fill(colour, (start, edge, arm, 1))
            tile.fill(colour, (edge, start, 1, arm))
        return tile
