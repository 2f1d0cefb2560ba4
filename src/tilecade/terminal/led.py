"""A simulated LED panel in a terminal. Beside a real panel, it is where keys are typed."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.terminal import colours
from tilecade.terminal.canvas import Canvas, Line, Style, glyphs
from tilecade.terminal.colours import Colour
from tilecade.terminal.escapes import Depth
from tilecade.terminal.face import Terminal
from tilecade.text import wrap
from tilecade.ui.events import Event, Redraw

Lamp = tuple[int, int, int]

_FAINT = 64  # a lamp below this is a wall or a ghost


class TerminalPanel(Terminal):
    def __init__(self, size: tuple[int, int], caption: str) -> None:
        self._width, self._height = size
        self._caption = caption
        self._trouble = ""
        self._lamps: Sequence[Lamp] = ()

    def poll(self) -> list[Event]:
        events = super().poll()
        if Redraw() in events:
            self.show(self._lamps)
        return events

    def report(self, trouble: str) -> None:
        self._trouble = trouble
        self.show(self._lamps)

    def show(self, lamps: Sequence[Lamp]) -> None:
        self._lamps = lamps
        canvas = Canvas(*self._size)
        box = canvas.box
        words = wrap(self._trouble or self._caption, box.width)
        lines = self._largest_fit(box.width, box.height - len(words))
        if lines is None:
            lines, words = [], wrap("Enlarge the terminal to see the panel.", box.width)
        gap = int(len(lines) + len(words) < box.height)
        area = box.centred(len(lines[0]) if lines else 0, len(lines) + gap + len(words))
        canvas.stamp(area.x, area.y, lines)
        style = Style(colours.GOLD if self._trouble else colours.MUTED)
        for y, line in enumerate(words, area.bottom - len(words)):
            canvas.centre(box, y, line.replace("\xa0", " "), style)
        self._device.write(self._painter.changes(canvas))

    def _largest_fit(self, columns: int, rows: int) -> list[Line] | None:
        width, height = self._width, self._height
        grid = [self._lamps[start : start + width] for start in range(0, len(self._lamps), width)]
        shaded = self._device.depth >= Depth.INDEXED and self._device.unicode
        if shaded and 4 * width <= columns and 2 * height <= rows:
            return [
                [glyph for lamp in row for glyph in glyphs(text, _style(lamp))]
                for row in grid
                for text in ("▗▄▄▖", "▝▀▀▘")
            ]
        if 2 * width <= columns and height <= rows:
            return [
                [glyph for lamp in row for glyph in glyphs(_dot(lamp), _style(lamp))]
                for row in grid
            ]
        if shaded and width <= columns and height <= 2 * rows:
            grid.append([(0, 0, 0)] * width)
            return [
                [("▀", Style(_shade(up), _shade(down))) for up, down in zip(*pair, strict=True)]
                for pair in zip(grid[::2], grid[1::2], strict=False)
            ]
        return None

    def _abort(self) -> None:
        """Ending at once would leave a real panel lit."""
        self._note_quit()


def _dot(lamp: Lamp) -> str:
    """Where there is no colour, the character alone tells what is lit."""
    return "● " if max(lamp) >= _FAINT else "• " if any(lamp) else "· "


def _style(lamp: Lamp) -> Style:
    return Style(_shade(lamp), colours.FIELD)


@lru_cache(maxsize=64)
def _shade(lamp: Lamp) -> Colour:
    if not any(lamp):
        return colours.PANEL._replace(basic=colours.DARK_GREY)
    # An LED's light is in proportion to its number, and a screen's is not.
    shade = tuple(round(40 + 215 * (channel / 255) ** 0.7) for channel in lamp)
    return Colour(shade, sum(1 << bit for bit in range(3) if 2 * lamp[bit] > max(lamp)))
