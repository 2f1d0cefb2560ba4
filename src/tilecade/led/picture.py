"""The game as a picture: the field, and as much of its walls and previews as there is room for."""

from collections.abc import Iterator

from tilecade.blocks.arcade.cabinet import Cabinet
from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KIND, NORTH
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.led.panels.panel import (
    BLUE,
    DARK,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    Colour,
    Colours,
    LedError,
    Picture,
    Size,
    dimmed,
)
from tilecade.ui.looks import look_of

_LAMPS = {lamps.DARK: DARK, lamps.GREEN: GREEN, lamps.RED: RED, lamps.YELLOW: YELLOW}
# LEDs wash mixed colours out, so these are purer than a screen's.
_BY_NAME = {
    "stone": (190, 190, 170),
    "rust": (200, 40, 0),
    "teal": (0, 200, 90),
    "pink": (255, 50, 110),
    "brown": (110, 45, 5),
    "lcd": (130, 200, 50),
    "cyan": (0, 220, 255),
    "yellow": YELLOW,
    "purple": (170, 0, 255),
    "green": GREEN,
    "red": RED,
    "blue": BLUE,
    "orange": (255, 90, 0),
    "slate": (90, 90, 90),
}
_WALLS = {Colours.ONE: RED, Colours.TWO: YELLOW, Colours.FULL: (36, 36, 44)}
_GHOST_PERCENT = 14
_PREVIEW_WIDTH = 4
_PREVIEW_PITCH = 3
_SIDE_WIDTH = 1 + _PREVIEW_WIDTH  # with the wall

Cell = tuple[int, int, Colour]  # from the top left of the field


def roomy_size(rules: Rules) -> Size:
    """Return the smallest panel that shows all there is to see."""
    return Size(rules.width + (_SIDE_WIDTH + 2 if rules.previews else 0), rules.visible)


def piece_colours(game: Game) -> list[Colour]:
    """By kind."""
    look = look_of(game.rules, game.level - game.rules.first_level)
    return [_BY_NAME[name] for name in look.colours]


class GamePicture:
    def __init__(self, rules: Rules, size: Size, colours: Colours, on_end: bool = False) -> None:
        """A panel `on_end` stands on its right-hand end, and `size` is as it is then seen."""
        scale = min(size.width // rules.width, size.height // rules.visible)
        if not scale:
            raise LedError(
                f"the {rules.name} rules need a panel of {rules.width}x{rules.visible} or more, "
                f"not {size}: give its --size, width first, or add --fit"
            )
        scale_with_side = min(scale, size.width // (rules.width + _SIDE_WIDTH))
        self._has_side = bool(rules.previews and scale_with_side)
        self._scale = scale_with_side if self._has_side else scale
        self.rules, self._size, self._colours, self._on_end = rules, size, colours, on_end
        self._has_piece_colours = colours is Colours.FULL and not look_of(rules).has_lamps

        width = rules.width + (_SIDE_WIDTH if self._has_side else 0)
        spare = size.width // self._scale - width
        # Spare columns go first to a gap before the previews, and then to the left wall.
        gap, left_wall = (int(self._has_side and spare > taken) for taken in (0, 1))
        self._side = rules.width + 1 + gap
        margin = (size.width - (left_wall + width + gap) * self._scale) // 2
        self._left = margin + left_wall * self._scale
        self._top = (size.height - rules.visible * self._scale) // 2
        self._backdrop = [DARK] * size.area
        self._paint(self._backdrop, self._walls())

    def picture(self, cabinet: Cabinet) -> Picture:
        picture = self._backdrop[:]
        game = cabinet.game if cabinet.is_playing() else None
        if game and self._has_piece_colours:
            self._paint(picture, _in_piece_colours(game))
        else:
            self._paint(picture, self._in_lamp_colours(cabinet))
        if game and self._has_side:
            self._paint(picture, self._previews(game))
        return picture

    def _walls(self) -> Iterator[Cell]:
        width, height = self.rules.width, self.rules.visible
        colour = _WALLS[self._colours]
        yield from ((x, y, colour) for x in (-1, width) for y in range(height))
        yield from ((x, height, colour) for x in range(-1, width + 1))

    def _in_lamp_colours(self, cabinet: Cabinet) -> Iterator[Cell]:
        width = self.rules.width
        field = bytearray(width * self.rules.visible)
        cabinet.show(field, width, one_colour=self._colours is Colours.ONE)
        for place, lamp in enumerate(field):
            if lamp:
                colour = RED if self._colours is Colours.ONE else _LAMPS[lamp]
                yield place % width, place // width, colour

    def _previews(self, game: Game) -> Iterator[Cell]:
        """As many as there is room for above the held piece. They lie flat, in two rows."""
        held_top = self.rules.visible - 2
        tops = range(0, held_top - 2 if self.rules.has_hold else held_top + 1, _PREVIEW_PITCH)
        pieces = list(zip(tops, game.queue.peek(self.rules.previews), strict=False))
        colours = piece_colours(game)
        for top, kind in [*pieces, (held_top, game.held)]:
            colour = colours[kind] if self._has_piece_colours else RED
            cells = SHAPES[kind][NORTH]
            highest = max((y for _, y, _ in cells), default=0)
            yield from ((self._side + x, top + highest - y, colour) for x, y, _ in cells)

    def _paint(self, picture: list[Colour], cells: Iterator[Cell]) -> None:
        """Whatever falls outside the panel is cut off."""
        (width, height), scale = self._size, self._scale
        for x, y, colour in cells:
            left, top = self._left + x * scale, self._top + y * scale
            for row in range(max(top, 0), min(top + scale, height)):
                for column in range(max(left, 0), min(left + scale, width)):
                    turned = (width - 1 - column) * height + row
                    picture[turned if self._on_end else row * width + column] = colour


def _in_piece_colours(game: Game) -> Iterator[Cell]:
    width, top = game.rules.width, game.rules.visible - 1
    flashing, colours = game.blinking_rows(), piece_colours(game)
    for place, cell in enumerate(game.board.cells[: width * (top + 1)]):
        if cell:
            y, x = divmod(place, width)
            yield x, top - y, WHITE if y in flashing else colours[cell & KIND]
    if piece := game.piece:
        colour = colours[piece.kind]
        if game.level < game.rules.ghost_below:
            ghost = dimmed(colour, _GHOST_PERCENT)
            yield from ((x, top - y, ghost) for x, y, _ in piece.ghost_cells())
        yield from ((x, top - y, colour) for x, y, _ in piece.cells())
