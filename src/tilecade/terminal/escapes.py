"""Turns a canvas into the escape sequences that change the last picture into it."""

import unicodedata
from enum import IntEnum
from functools import lru_cache

from tilecade.terminal import colours
from tilecade.terminal.canvas import Canvas, Glyph, Style
from tilecade.terminal.colours import Colour
from tilecade.text import width

_BEGIN_UPDATE = "\x1b[?2026h"
_END_UPDATE = "\x1b[?2026l"
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_LEVELS = range(8, 239, 10)
_LOOKALIKES = {
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼",
    "-": "─–—−",
    "=": "━",
    "|": "│",
    "#": "█▓▒┃",
    ":": "░",
    "/": "▟▛",
    "\\": "▙▜",
    ".": "·…",
    "<": "◂←‹",
    ">": "▸→›",
    "^": "▴↑",
    "v": "▾↓",
    "O": "●",
    "*": "•",
    "x": "×",
    "'": "‘’",
    '"': "“”▀",
    ",": "▄",
}
_TO_ASCII = {fancy: plain for plain, group in _LOOKALIKES.items() for fancy in group}


class Depth(IntEnum):
    """How many colours a terminal shows."""

    NONE = 0
    EIGHT = 8
    SIXTEEN = 16
    INDEXED = 256
    TRUE = 1 << 24


class Painter:
    def __init__(self, depth: Depth, *, unicode: bool) -> None:
        self.depth = depth
        self.unicode = unicode
        self._shown: Canvas | None = None

    def forget(self) -> None:
        """The screen may hold anything, so the next picture is sent whole."""
        self._shown = None

    def changes(self, canvas: Canvas) -> str:
        shown, self._shown = self._shown, canvas
        parts: list[str] = []
        current, current_code = None, ""
        for y, row in enumerate(canvas.rows):
            old: list[Glyph] = shown.rows[y] if shown and shown.box == canvas.box else []
            if row == old:
                continue
            cursor = None
            for x, glyph in enumerate(row):
                character, style = glyph
                if not character or (old and glyph == old[x]):
                    continue
                if cursor != x:
                    parts.append(f"\x1b[{y + 1};{x + 1}H")
                if style is not current:
                    current = style
                    if (code := _style_code(style, self.depth)) != current_code:
                        current_code = code
                        parts.append(code)
                parts.append(character if self.unicode else _as_ascii(character))
                # Terminals disagree on the width of clusters, so the cursor is placed afresh.
                cursor = x + 1 if len(character) == 1 else None
        return f"{_BEGIN_UPDATE}{''.join(parts)}{_END_UPDATE}" if parts else ""


@lru_cache(maxsize=1024)
def _as_ascii(character: str) -> str:
    plain = _TO_ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?").ljust(width(character))


@lru_cache(maxsize=4096)
def _style_code(style: Style, depth: Depth) -> str:
    codes = ["0"]
    # With few colours, bold also brightens, and would turn black to grey.
    greys = Depth.NONE < depth <= Depth.SIXTEEN and style.ink.basic == colours.BLACK
    if style.bold and not greys:
        codes.append("1")
    elif depth <= Depth.EIGHT and style.ink.basic == colours.DARK_GREY:
        codes.append("2")
    if depth is not Depth.NONE:
        codes += [_colour_code(style.ink, depth, 30), _colour_code(style.paper, depth, 40)]
    elif style.solid:
        codes.append("7")
    return f"\x1b[{';'.join(codes)}m"


def _colour_code(colour: Colour, depth: Depth, base: int) -> str:
    if depth is Depth.TRUE:
        return f"{base + 8};2;{';'.join(map(str, colour.rgb))}"
    if depth is Depth.INDEXED:
        return f"{base + 8};5;{_nearest_of_256(colour.rgb)}"
    hue = colour.basic & ~colours.BRIGHT
    if depth is Depth.SIXTEEN:
        return str(base + hue + (60 if colour.basic & colours.BRIGHT else 0))
    return str(base + (colours.WHITE if colour.basic == colours.DARK_GREY else hue))


def _nearest_of_256(rgb: tuple[int, ...]) -> int:
    """The first sixteen are left out, because themes change them."""
    red, green, blue = steps = [_nearest(_CUBE_LEVELS, part) for part in rgb]
    grey = _nearest(_GREY_LEVELS, sum(rgb) // 3)
    cube_error = sum((_CUBE_LEVELS[s] - part) ** 2 for s, part in zip(steps, rgb, strict=True))
    grey_error = sum((_GREY_LEVELS[grey] - part) ** 2 for part in rgb)
    return 232 + grey if grey_error < cube_error else 16 + 36 * red + 6 * green + blue


def _nearest(levels: tuple[int, ...] | range, value: int) -> int:
    return min(range(len(levels)), key=lambda step: abs(levels[step] - value))
