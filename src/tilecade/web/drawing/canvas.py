"""The canvas that records a draw list. Importing this module makes it the kind that painters use.

A command is its code and then its numbers, as `static/raster.js` reads them.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import Final, Self

from tilecade.pixels.canvas import Area, use
from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Position, Rect, Size
from tilecade.web.drawing import shapes

_NEW: Final = 0
_PIXELS: Final = 1
_SCALE: Final = 2
_FILL: Final = 3
_BLIT: Final = 4
_BLIT_ALL: Final = 5
_SHOW: Final = 6
_FREE: Final = 7
_FINISH: Final = 8
_CLEAR = 0
_NO_HOLE = Rect()

_commands: list[int] = []
_pixels = bytearray()
_freed: list[int] = []  # apart, since a canvas can go while a command is half written
_numbers = count()


def take_draw_list() -> tuple["array[int]", bytearray]:
    """Return the commands since the last call, and the pixels that they refer to."""
    taken = array("i", [*_commands, _FREE, len(_freed), *_freed]), _pixels.copy()
    for each in (_commands, _pixels, _freed):
        each.clear()
    return taken


def drop_if_repeated(earlier: list[int]) -> list[int]:
    """Forget the commands so far, if they are the `earlier` ones again. Return what they were."""
    if _commands == earlier:
        _commands.clear()
        return earlier
    return _commands.copy()


@cache
def _packed(colour: Colour) -> int:
    return int.from_bytes(bytes((*colour, 255)), "little", signed=True)


class RecordingCanvas:
    __slots__ = ("number", "rect")

    def __init__(self, size: Size) -> None:
        self.number = next(_numbers)
        self.rect = Rect(0, 0, *size)

    def __del__(self) -> None:
        _freed.append(self.number)

    @classmethod
    def new(cls, size: Size, colour: Colour | None) -> Self:
        canvas = cls(size)
        _commands.extend((_NEW, canvas.number, *size, _packed(colour) if colour else _CLEAR))
        return canvas

    @classmethod
    def from_rgba(cls, size: Size, pixels: bytes) -> Self:
        canvas = cls(size)
        _commands.extend((_PIXELS, canvas.number, *size, len(_pixels)))
        _pixels.extend(pixels)
        return canvas

    def scaled(self, size: Size, smooth: bool = False) -> Self:
        canvas = type(self)(size)
        _commands.extend((_SCALE, canvas.number, *size, self.number, smooth))
        return canvas

    def finished(self) -> Self:
        _commands.extend((_FINISH, self.number))
        return self

    def fill(self, colour: Colour, area: Area) -> None:
        _commands.extend((_FILL, self.number, _packed(colour), *area))

    def rectangle(self, colour: Colour, area: Area, width: int = 0, radius: int = 0) -> None:
        left, top, across, down = area
        number, packed = self.number, _packed(colour)
        for x, y, wide, tall in shapes.rounded(across, down, width, radius):
            _commands.extend((_FILL, number, packed, left + x, top + y, wide, tall))

    def circle(self, colour: Colour, centre: Position, radius: int, width: int = 0) -> None:
        square = (centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self.rectangle(colour, square, width, radius)

    def lines(self, colour: Colour, points: Sequence[Position], width: int = 1) -> None:
        for area in shapes.polyline(points, width):
            self.fill(colour, area)

    def blit(self, picture: Self, place: Position | Rect, opacity: float = 1) -> None:
        alpha = round(255 * opacity)
        _commands.extend((_BLIT, self.number, picture.number, place[0], place[1], alpha))

    def blit_all(self, pictures: Iterable[tuple[Self, Position]], add: bool = False) -> None:
        # Listed first, since making a picture writes commands too.
        placed = [each for picture, (x, y) in pictures for each in (picture.number, x, y)]
        _commands.extend((_BLIT_ALL, self.number, add, len(placed) // 3))
        _commands.extend(placed)

    def show_in(self, slot: int, hole: Rect = _NO_HOLE) -> None:
        """Copy it to one of the page's canvases. Within `hole`, the colour HOLE is made clear."""
        _commands.extend((_SHOW, self.number, slot, *hole))


use(RecordingCanvas)
