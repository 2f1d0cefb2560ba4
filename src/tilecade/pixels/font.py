"""Text in the 6 x 10 pixel font. Any string can be drawn, in the columns of `text.columns`."""

import struct
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from tilecade import text as texts
from tilecade.pixels import ASSETS
from tilecade.pixels.art import TRANSPARENT, picture_of
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Rect

WIDTH = 6
HEIGHT = 10
_LETTERS = str.maketrans("01", TRANSPARENT + "#")  # from bits to a grid
# Where our PCF file has each character's glyph number, and the glyphs, at four bytes a row.
_NUMBERS_AT, _GLYPHS_AT = 87210, 15324
_NO_GLYPH = 0xFFFF
_DOTTED_BOX = 0  # the glyph for any character that the font lacks
_CROWDED = 'M\u039c\u041c\u043c#"%*…ÆæŒœØøЫы'  # with the Greek and Cyrillic ems
# Bars, by row, that bring the commonest crowded letters up to the others' weight in bold.
_EXTRA_WEIGHT = {"M": {2: 0b1100110, 3: 0b1111110, 5: 0b0011000}, "W": {3: 0b0011000, 5: 0b1111110}}


class Style(NamedTuple):
    bold: bool = False
    across: int = 1  # whole-number magnifications
    down: int = 1

    @property
    def pitch(self) -> int:
        return (WIDTH + self.bold) * self.across

    @property
    def height(self) -> int:
        return HEIGHT * self.down

    def width(self, text: str) -> int:
        return texts.width(text) * self.pitch


PLAIN = Style()
BOLD = Style(bold=True)
TALL = Style(bold=True, down=2)
LARGE = Style(bold=True, across=2, down=2)
HUGE = Style(bold=True, across=5, down=5)


@cache
def _font() -> bytes:
    return (ASSETS / "font" / "6x10.pcf").read_bytes()


def thin_rows(character: str) -> list[int]:
    """Return a glyph's rows as six bits each, with the leftmost pixel highest."""
    number = _NO_GLYPH
    if character.isprintable() and ord(character) < _NO_GLYPH:
        (number,) = struct.unpack_from(">H", _font(), _NUMBERS_AT + 2 * ord(character))
    if number == _NO_GLYPH and (plain := unicodedata.normalize("NFD", character)[0]) != character:
        return thin_rows(plain if plain.isalpha() else "\0")  # a rare accent is left off
    start = _GLYPHS_AT + 4 * HEIGHT * (_DOTTED_BOX if number == _NO_GLYPH else number)
    return [row >> 2 for row in _font()[start : start + 4 * HEIGHT : 4]]


def bold_rows(character: str) -> list[int]:
    """Double every stroke, or only the middle column where that would close the gaps."""
    thin = thin_rows(character)
    has_three_stems = sum(row >> 1 == 0b10101 for row in thin) > 1
    if not (character in _CROWDED or has_three_stems):
        return [row << 1 | row for row in thin]
    extra = _EXTRA_WEIGHT.get(character, {})
    return [(row & 0b111000) << 1 | row & 0b001111 | extra.get(y, 0) for y, row in enumerate(thin)]


@lru_cache(maxsize=2048)
def _glyph(character: str, colour: Colour, bold: bool) -> Canvas:
    rows = bold_rows(character) if bold else thin_rows(character)
    return picture_of([f"{row:0{WIDTH + bold}b}".translate(_LETTERS) for row in rows], colour)


@lru_cache(maxsize=512)
def render(text: str, colour: Colour, style: Style = PLAIN) -> Canvas:
    characters = [column[:1] or " " for column in texts.columns(text)]
    pitch = WIDTH + style.bold
    shape = blank(len(characters) * pitch, HEIGHT)
    shape.blit_all(
        [
            (_glyph(character, colour, style.bold), (i * pitch, 0))
            for i, character in enumerate(characters)
        ]
    )
    if style.across == style.down == 1:
        return shape
    return shape.scaled((shape.rect.width * style.across, style.height))


@lru_cache(maxsize=64)
def outlined(text: str, colour: Colour, edge: Colour, style: Style) -> Canvas:
    """Return text that can be read over anything."""
    rim = style.across
    behind = render(text, edge, style)
    canvas = blank(behind.rect.width + 2 * rim, behind.rect.height + 2 * rim)
    canvas.blit_all([(behind, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    canvas.blit(render(text, colour, style), (rim, rim))
    return canvas


def shorten(text: str, width: int, style: Style = PLAIN) -> str:
    """Cut text to fit a width in pixels, and show that it was cut."""
    return texts.shorten(text, max(1, width // style.pitch))


@lru_cache(maxsize=128)
def first_fit(text: str, width: int, *styles: Style) -> Style:
    """Return the first of the styles in which the text fits a width, or else the plain one."""
    return next((style for style in styles if style.width(text) <= width), PLAIN)


def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break text into lines of at most a width in pixels."""
    return tuple(line for line in texts.wrap(text, width // WIDTH) if line)


def write(
    canvas: Canvas,
    text: str,
    area: Rect,
    colour: Colour,
    style: Style = PLAIN,
    align: float = 0.0,
) -> Rect:
    """Draw one line, shortened to fit: at the left of an area (0), centred (0.5) or right (1)."""
    line, place = _placed(text, area, colour, style, align)
    canvas.blit(line, place)
    return place


@lru_cache(maxsize=256)
def _placed(
    text: str, area: Rect, colour: Colour, style: Style, align: float
) -> tuple[Canvas, Rect]:
    line = render(shorten(text, area.width, style), colour, style)
    spare_x, spare_y = area.width - line.rect.width, area.height - line.rect.height
    return line, line.rect.move(area.x + int(spare_x * align), area.y + (spare_y + 1) // 2)
