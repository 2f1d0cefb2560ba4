"""The picture on a red and green LED matrix: one byte a lamp, top row first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from .game import Game

DARK: Final = 0
GREEN: Final = 1
RED: Final = 2
YELLOW: Final = GREEN | RED

_FRAMES_A_COLUMN: Final = 6
_BLINK_FRAMES: Final = 12
_BLINK_LIT_FRAMES: Final = 8
_ARROW: Final = b"\x3f\x1e\x0c"  # columns, as for the digits
_ARROW_HEIGHT: Final = 6
_DIGIT_HEIGHT: Final = 5
_DIGIT_PITCH: Final = 4
# Three columns for each digit, left to right; the lowest bit is the top lamp.
_DIGITS: Final = (
    b"\x1f\x11\x1f\x12\x1f\x10\x1d\x15\x17\x15\x15\x1f\x07\x04\x1f"
    b"\x17\x15\x1d\x1f\x15\x1d\x01\x01\x1f\x1f\x15\x1f\x17\x15\x1f"
)


def show_game(game: Game, lamps: bytearray, width: int = 0) -> None:
    """Settled cells are green, the falling piece is red, and full rows flash yellow.

    On a panel that is larger, and has this `width`, the field is at the top with green around it.
    """
    width = width or game.rules.width
    top = game.rules.visible - 1
    left = (width - game.rules.width) // 2
    walls = ~(game.board.full_row << left)
    flashing = game.blinking_rows()
    for y in range(top + 1 - len(lamps) // width, top + 1):
        colour = YELLOW if y in flashing else GREEN
        row = game.board.rows[y] << left | walls if y >= 0 else -1
        for x in range(width):
            lamps[(top - y) * width + x] = colour if row >> x & 1 else DARK
    for x, y, _ in game.piece_cells():
        if y <= top:
            lamps[(top - y) * width + left + x] = RED


def blink_colours(frame: int, lamps: bytearray) -> None:
    """For a panel of one colour: the falling piece blinks, and full rows flash dark."""
    piece_is_dark = frame % _BLINK_FRAMES >= _BLINK_LIT_FRAMES
    for index in range(len(lamps)):
        if lamps[index] == YELLOW or (lamps[index] == RED and piece_is_dark):
            lamps[index] = DARK


def show_arrow(width: int, lamps: bytearray) -> None:
    """The sign for "play", in the middle."""
    height = len(lamps) // width
    margin = max(0, height - _ARROW_HEIGHT) // 2
    for x in range(width):
        column = x - (width - len(_ARROW) + 1) // 2
        bits = _ARROW[column] if 0 <= column < len(_ARROW) else 0
        _show_column(x, bits << margin, GREEN, width, lamps)


def show_count(count: int, frame: int, width: int, lamps: bytearray, colour: int = YELLOW) -> None:
    """Scroll a number in from the right and out to the left, again and again."""
    digits = str(count)
    length = len(digits) * _DIGIT_PITCH
    scrolled = frame // _FRAMES_A_COLUMN % (length + width)
    height = len(lamps) // width
    margin = max(0, height - _DIGIT_HEIGHT) // 2
    for x in range(width):
        column = scrolled + x - width
        bits = 0
        if 0 <= column < length and column % _DIGIT_PITCH < 3:
            bits = _DIGITS[int(digits[column // _DIGIT_PITCH]) * 3 + column % _DIGIT_PITCH]
        _show_column(x, bits << margin, colour, width, lamps)


def _show_column(x: int, bits: int, colour: int, width: int, lamps: bytearray) -> None:
    for y in range(len(lamps) // width):
        lamps[y * width + x] = colour if bits >> y & 1 else DARK
