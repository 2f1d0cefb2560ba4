"""Text in the 6 x 10 pixel font. Any string can be drawn, in the columns of `text.columns`."""

from functools import cache, lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from tilecade import text as texts
from tilecade.pixels import ASSETS
from tilecade.pixels.art import blank
from tilecade.pixels.palette import WHITE, Colour

WIDTH = 6
HEIGHT = 10
_LACKING = "\ue000"  # like any character that the font lacks, this is drawn as a dotted box
_MIDDLE = 2  # a glyph's middle column
_CROWDED = 'M\u039c\u041c\u043c#"%*…ÆæŒœØøЫы'  # with the Greek and Cyrillic ems
# Bars that bring the commonest crowded letters up to the others' weight, as (row, left, width).
_EXTRA_WEIGHT = {"M": ((2, 0, 2), (2, 4, 2), (3, 0, 6), (5, 2, 2)), "W": ((3, 2, 2), (5, 0, 6))}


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
def _font() -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "font" / "6x10.pcf", HEIGHT)


@lru_cache(maxsize=1024)
def _glyph(character: str) -> Surface:
    glyph = blank(WIDTH, HEIGHT)
    glyph.blit(_font().render(character if character.isprintable() else _LACKING, False, WHITE))
    return glyph


@lru_cache(maxsize=1024)
def _bold_glyph(character: str) -> Surface:
    """Double every stroke, or only the middle column where that would close the gaps."""
    thin = _glyph(character)
    glyph = blank(WIDTH + 1, HEIGHT)
    if character in _CROWDED or _has_three_stems(thin):
        glyph.blit(thin, (0, 0), (0, 0, _MIDDLE + 1, HEIGHT))
        glyph.blit(thin, (_MIDDLE + 1, 0), (_MIDDLE, 0, WIDTH, HEIGHT))
        for y, left, width in _EXTRA_WEIGHT.get(character, ()):
            glyph.fill(WHITE, (left, y, width, 1))
    else:
        glyph.fblits([(thin, (0, 0)), (thin, (1, 0))])
    return glyph


def _has_three_stems(glyph: Surface) -> bool:
    rows = ([bool(glyph.get_at((x, y)).a) for x in range(WIDTH - 1)] for y in range(HEIGHT))
    return sum(row == [True, False, True, False, True] for row in rows) > 1


@lru_cache(maxsize=512)
def render(text: str, colour: Colour, style: Style = PLAIN) -> Surface:
    characters = [column[:1] or " " for column in texts.columns(text)]
    pitch = WIDTH + style.bold
    shape = blank(len(characters) * pitch, HEIGHT)
    glyph = _bold_glyph if style.bold else _glyph
    shape.fblits([(glyph(character), (i * pitch, 0)) for i, character in enumerate(characters)])
    shape.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shape.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return pygame.transform.scale_by(shape, (style.across, style.down))


@lru_cache(maxsize=64)
def outlined(text: str, colour: Colour, edge: Colour, style: Style) -> Surface:
    """Return text that can be read over anything."""
    rim = style.across
    behind = render(text, edge, style)
    surface = blank(behind.width + 2 * rim, behind.height + 2 * rim)
    surface.fblits([(behind, (x * rim, y * rim)) for x in range(3) for y in range(3)])
    surface.blit(render(text, colour, style), (rim, rim))
    return surface


def shorten(text: str, width: int, style: Style = PLAIN) -> str:
    """Cut text to fit a width in pixels, and show that it was cut."""
    return texts.shorten(text, max(1, width // style.pitch))


def first_fit(text: str, width: int, *styles: Style) -> Style:
    """Return the first of the styles in which the text fits a width, or else the plain one."""
    return next((style for style in styles if style.width(text) <= width), PLAIN)


def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break text into lines of at most a width in pixels."""
    return tuple(line for line in texts.wrap(text, width // WIDTH) if line)


def write(
    surface: Surface,
    text: str,
    area: Rect,
    colour: Colour,
    style: Style = PLAIN,
    align: float = 0.0,
) -> Rect:
    """Draw one line, shortened to fit: at the left of an area (0), centred (0.5) or right (1)."""
    line = render(shorten(text, area.width, style), colour, style)
    x = area.x + int((area.width - line.width) * align)
    place = line.get_rect(topleft=(x, area.y + (area.height - line.height + 1) // 2))
    surface.blit(line, place)
    return place
