"""The test pattern. No turn, flip or wrong wiring leaves it looking the same."""

from itertools import count

from tilecade.blocks.engine import lamps
from tilecade.led.panels.panel import BLUE, DARK, GREEN, RED, YELLOW, Colour, Colours, Picture
from tilecade.led.panels.wiring import Wiring

_DIGIT_WIDTH, _DIGIT_HEIGHT = 3, 5
_DIGIT_LEFT, _DIGIT_TOP = 2, 2


def pattern(wiring: Wiring, colours: Colours) -> Picture:
    """Each module has a line along its top, one half way down its left, a dot and its number."""
    width, height = wiring.module
    picture = [DARK] * wiring.size.area
    for index in range(wiring.modules.area):
        row, column = divmod(index, wiring.modules.width)
        marks: dict[tuple[int, int], Colour] = {
            (width - 1, height - 1): BLUE if colours is Colours.FULL else YELLOW
        }
        marks |= {(0, y): GREEN for y in range(height // 2 + 1)}
        marks |= {(x, 0): RED for x in range(width)}
        marks |= {(_DIGIT_LEFT + x, _DIGIT_TOP + y): YELLOW for x, y in _digit((index + 1) % 10)}
        for (x, y), colour in marks.items():
            if x < width and y < height:
                place = (row * height + y) * wiring.size.width + column * width + x
                picture[place] = RED if colours is Colours.ONE else colour
    return picture


def _digit(digit: int) -> list[tuple[int, int]]:
    """Let the digit scroll in until it fills its box."""
    box = bytearray(_DIGIT_WIDTH * _DIGIT_HEIGHT)
    frames = count()
    while not any(box[::_DIGIT_WIDTH]):
        lamps.show_count(digit, next(frames), _DIGIT_WIDTH, box)
    return [(place % _DIGIT_WIDTH, place // _DIGIT_WIDTH) for place, lit in enumerate(box) if lit]
