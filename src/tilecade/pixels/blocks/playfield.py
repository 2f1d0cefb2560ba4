"""One playing field: its cells, effects, garbage meter and banner."""

from functools import lru_cache
from itertools import compress

from tilecade.blocks.engine.pieces import GREY, KIND
from tilecade.pixels import font
from tilecade.pixels.art import sprite, tint
from tilecade.pixels.blocks.looks import SMALLEST_DETAILED, LookPainter
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.leds import draw_lamps
from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Rect
from tilecade.ui.views.blocks import BoardView, Effect, EffectKind

CELL = 14
_METER_WIDTH = 4
_PROGRESS_WIDTH = 3
_TRAIL_ROWS = 9
_SMALLEST_EDGED = 6
_BANNER_OVERHANG = 10  # on each side of a field that is too narrow for a word


class Playfield:
    """Draws a board into a rectangle, which is a whole number of pixels for each cell."""

    def __init__(self, canvas: Canvas, field: Rect, board: BoardView, look: LookPainter) -> None:
        self._canvas = canvas
        self._field = field.move(0, board.shake)
        self._board = board
        self._look = look
        self._size = field.width // board.width
        self._rows = max(board.height, len(board.rows))  # that are seen

    def draw(self) -> None:
        canvas, field, board, look = self._canvas, self._field, self._board, self._look
        if board.lamps is None:
            canvas.blit(look.field(board.width, board.height, self._size), field)
            self._draw_danger()
            self._draw_cells()
        else:
            draw_lamps(canvas, field, board.width, board.lamps, look.colour_blind)
        look.draw_frame(canvas, field, look.alarm if board.danger else look.edge)
        if board.lamps is None:
            self._draw_piece()
            for effect in board.effects:
                self._draw_effect(effect)
        self._draw_meter()
        self._draw_progress()
        self._draw_banner()

    def _cell(self, x: int, y: int) -> Rect:
        (left, top, _, height), size = self._field, self._size
        return Rect(left + x * size, top + height - (y + 1) * size, size, size)

    def _draw_danger(self) -> None:
        if not self._board.danger:
            return
        field, alarm = self._field, self._look.alarm
        for row in range(min(self._look.danger_rows, self._board.height // 2)):
            band = Rect(field.x, field.y + row * self._size, field.width, self._size)
            tint(self._canvas, band, alarm, 0.05 * (5 - row))
        mark = sprite("marks", "warning", alarm)
        for x in (field.x + 2, field.right - mark.rect.width - 3):
            self._canvas.blit(mark, (x, field.y + 3))

    def _draw_cells(self) -> None:
        board, look, size = self._board, self._look, self._size
        corner = self._cell(0, 0).topleft
        self._canvas.blit_all(_settled(board.rows, board.lost, look, corner, size))
        for y in board.blinking:
            if y < self._rows:
                self._canvas.fill(look.flash, self._cell(0, y).with_width(self._field.width))
        if board.lost:
            tint(self._canvas, self._field, look.ground, 0.3)

    def _draw_piece(self) -> None:
        canvas, board, look = self._canvas, self._board, self._look
        for x, y, cell in board.ghost:
            if y < self._rows:
                canvas.blit(look.ghost(cell, self._size), self._cell(x, y))
        for x, y, cell in board.hint:
            self._draw_hint(self._cell(x, y), cell)
        for x, y, cell in board.piece:
            if y < self._rows:
                canvas.blit(look.tile(cell, self._size), self._cell(x, y))
                if board.lock_fraction:
                    tint(canvas, self._cell(x, y), look.flash, 0.5 * board.lock_fraction)

    def _draw_hint(self, place: Rect, cell: int) -> None:
        """A dot in each cell, so that it reads apart from the ghost, and on top of it."""
        if place.y >= self._field.y:
            margin = self._size * 2 // 7
            dot = place.inflate(-2 * margin, -2 * margin)
            colour = self._look.material(cell & KIND).base
            tint(self._canvas, place, colour, 0.25)
            self._canvas.fill(self._look.ink, dot)
            self._canvas.fill(colour, dot.inflate(-2, -2))

    def _draw_effect(self, effect: Effect) -> None:
        canvas, look = self._canvas, self._look
        left = 1 - effect.age
        match effect.kind:
            case EffectKind.LOCK:
                for x, y, _ in effect.cells:
                    if y < self._rows:
                        tint(canvas, self._cell(x, y), look.flash, 0.7 * left)
            case EffectKind.DROP:
                lowest = min((y for _, y, _ in effect.cells), default=0)
                for x, y, cell in effect.cells:
                    if y < min(self._board.height, lowest + _TRAIL_ROWS):
                        strength = 0.35 * left * (1 - (y - lowest) / _TRAIL_ROWS)
                        tint(canvas, self._cell(x, y), look.material(cell & KIND).base, strength)
            case EffectKind.CLEAR:
                self._draw_clear(effect)

    def _draw_clear(self, effect: Effect) -> None:
        """Each row flashes and thins to a line, while its cells fly apart as sparks."""
        age, size = effect.age, self._size
        thickness = round(size * (1 - 2 * age))
        if thickness > 0:
            for y in {y for _, y, _ in effect.cells if y < self._rows}:
                top = self._cell(0, y).centery - thickness // 2
                band = Rect(self._field.x, top, self._field.width, thickness)
                self._canvas.fill(self._look.flash, band)
        spark = 1 + round(3 * (1 - age))
        for x, y, cell in effect.cells:
            material = self._look.material(cell & KIND)
            start = self._cell(x, y)
            for salt, colour in ((1, material.base), (2, material.light)):
                # Scattered by position alone, so that equal views give equal pictures.
                scatter = (x * 73 + y * 151) * (salt * 26 + 11) % 97
                across = (x - self._board.width / 2) * 9 + scatter % 13 * 5 - 26
                rise = 70 + scatter % 7 * 18
                left = int(start.centerx + across * age)
                top = int(start.centery + (90 * age - rise) * age)
                self._canvas.fill(colour, (left, top, spark, spark))

    def _draw_meter(self) -> None:
        """A bar for each waiting row: wide when it is ready to rise, and thin until then."""
        board, look = self._board, self._look
        width = _METER_WIDTH if self._size >= CELL else _METER_WIDTH - 1
        for y in range(min(board.garbage_ready + board.garbage_young, board.height)):
            ready, top = y < board.garbage_ready, self._cell(0, y).y
            bar = (self._field.x - 2 * width, top, width if ready else 2, self._size - 1)
            self._canvas.fill(look.alarm if ready else look.accent, bar)

    def _draw_progress(self) -> None:
        """The right wall fills from the floor, as a racer nears the goal."""
        if self._board.progress is not None:
            wall = Rect(self._field.right, self._field.y, _PROGRESS_WIDTH, self._field.height)
            done = wall.with_height(round(wall.height * self._board.progress))
            self._canvas.fill(self._look.accent, done.with_bottom(wall.bottom))

    def _draw_banner(self) -> None:
        text, field, look = self._board.banner, self._field, self._look
        if not text:
            return
        lines = [text] if font.PLAIN.width(text) <= field.width else text.split()
        longest = max(lines, key=len)
        large = self._size >= SMALLEST_DETAILED
        styles = (font.HUGE, font.LARGE, font.TALL, font.BOLD) if large else (font.BOLD,)
        low_enough = (style for style in styles if 2 * style.height <= field.height)
        style = font.first_fit(longest, field.width, *low_enough)
        width = min(max(field.width, style.width(longest)), field.width + 2 * _BANNER_OVERHANG)
        padding = 7 if large else 3
        band = Rect(0, 0, width, len(lines) * style.height + 2 * padding)
        band = band.centred_on(field.centerx, field.y + field.height * 2 // 5)
        tint(self._canvas, band, look.ground, 0.8)
        for y in (band.y, band.bottom - 1):
            self._canvas.fill(look.accent, (band.x, y, band.width, 1))
        place = band.with_height(style.height).move(0, padding + style.down // 2)
        for line in lines:
            font.write(self._canvas, line, place, look.accent, style, 0.5)
            place = place.move(0, style.height)


@lru_cache(maxsize=32)
def _settled(
    rows: tuple[bytes, ...], lost: bool, look: LookPainter, corner: tuple[int, int], size: int
) -> list[tuple[Canvas, tuple[int, int]]]:
    left, floor = corner
    tiles = []
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if not cell:
                continue
            place = (left + x * size, floor - y * size)
            tiles.append((look.tile(greyed(cell) if lost else cell, size), place))
            if look.stack_edge and size >= _SMALLEST_EDGED and any(sides := _bare(rows, x, y)):
                tiles.append((_edges(look.stack_edge, size, sides), place))
    return tiles


def _bare(rows: tuple[bytes, ...], x: int, y: int) -> tuple[bool, ...]:
    """Say whether there is an empty cell above, right, below and left."""
    beside = ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y))
    return tuple(0 <= b < len(rows) and 0 <= a < len(rows[b]) and not rows[b][a] for a, b in beside)


@lru_cache(maxsize=64)
def _edges(colour: Colour, size: int, sides: tuple[bool, ...]) -> Canvas:
    canvas, far = blank(size, size), size - 1
    lines = ((0, 0, size, 1), (far, 0, 1, size), (0, far, size, 1), (0, 0, 1, size))
    for line in compress(lines, sides):
        canvas.fill(colour, line)
    return canvas


def greyed(cell: int) -> int:
    return cell & ~KIND | GREY
