"""A grid of styled characters, and the few shapes that everything is drawn with."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tilecade.terminal import colours
from tilecade.terminal.colours import Colour
from tilecade.text import columns, shorten, width
from tilecade.ui.events import Event


class Style(NamedTuple):
    """Ink is the foreground colour, and paper the background."""

    ink: Colour = colours.TEXT
    paper: Colour = colours.GROUND
    bold: bool = False
    solid: bool = False  # shown in reverse video on a terminal with no colour


# What one column shows. The character is empty in the second column of a wide one.
Glyph = tuple[str, Style]
Line = Sequence[Glyph]

BLANK: Glyph = (" ", Style())
ROUND_FRAME = "╭─╮││╰─╯"  # its top, its two sides and its bottom


class Rendering(NamedTuple):
    """How much a picture may rely on colour."""

    shaded: bool  # there are fine shades, and block characters to mix them with
    lettered: bool  # colour cannot be told apart, so characters must say the same
    unicode: bool = True


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def centred(self, width: int, height: int) -> "Box":
        x = self.x + (self.width - width) // 2
        return Box(x, self.y + (self.height - height) // 2, width, height)

    def inset(self, columns: int, rows: int) -> "Box":
        return self.centred(self.width - 2 * columns, self.height - 2 * rows)


def glyphs(text: str, style: Style) -> list[Glyph]:
    return [(character, style) for character in columns(text)]


@lru_cache(maxsize=1024)
def _faded(glyph: Glyph) -> Glyph:
    character, style = glyph
    ink, paper = (colour.towards(colours.GROUND, 0.6) for colour in (style.ink, style.paper))
    return character, Style(ink, paper, solid=style.solid)


class Canvas:
    """Whatever falls outside it is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.rows = [[BLANK] * width for _ in range(height)]
        self._targets: list[tuple[Box, Callable[[int, int], Event]]] = []

    def on_click(self, box: Box, meaning: Callable[[int, int], Event]) -> None:
        """`meaning` is given the place of a click, counted from the box's corner."""
        self._targets.append((box, meaning))

    def forget_clicks(self) -> None:
        self._targets.clear()

    def click(self, x: int, y: int) -> Event | None:
        for box, meaning in reversed(self._targets):
            if box.holds(x, y):
                return meaning(x - box.x, y - box.y)
        return None

    def put(self, x: int, y: int, line: Line) -> None:
        if not 0 <= y < len(self.rows):
            return
        row = self.rows[y]
        start, end = max(0, x), min(len(row), x + len(line))
        if start >= end:
            return
        # Half of a wide character, ours or one underneath, becomes a space.
        if not row[start][0]:
            row[start - 1] = (" ", row[start - 1][1])
        if end < len(row) and not row[end][0]:
            row[end] = (" ", row[end][1])
        row[start:end] = line[start - x : end - x]
        if not row[start][0]:
            row[start] = (" ", row[start][1])
        if end - x < len(line) and not line[end - x][0]:
            row[end - 1] = (" ", row[end - 1][1])

    def stamp(self, x: int, y: int, lines: Iterable[Line]) -> None:
        for offset, line in enumerate(lines):
            self.put(x, y + offset, line)

    def write(self, x: int, y: int, text: str, style: Style) -> None:
        self.put(x, y, glyphs(text, style))

    def centre(self, box: Box, y: int, text: str, style: Style) -> None:
        text = shorten(text, box.width)
        self.write(box.x + (box.width - width(text)) // 2, y, text, style)

    def fill(self, box: Box, paper: Colour) -> None:
        self.stamp(box.x, box.y, [[(" ", Style(paper=paper))] * box.width] * box.height)

    def fade(self) -> None:
        """Push everything drawn so far into the background."""
        self.rows = [
            [glyph if glyph is BLANK else _faded(glyph) for glyph in row] for row in self.rows
        ]

    def frame(self, box: Box, style: Style, strokes: str = ROUND_FRAME) -> None:
        for y, line in ((box.y, strokes[:3]), (box.bottom - 1, strokes[5:])):
            self.write(box.x, y, line[0] + line[1] * (box.width - 2) + line[2], style)
        for x, side in ((box.x, strokes[3]), (box.right - 1, strokes[4])):
            self.stamp(x, box.y + 1, [[(side, style)]] * (box.height - 2))
