"""A QR code, black on white, with two modules to a character."""

from itertools import zip_longest

from tilecade.terminal import colours
from tilecade.terminal.canvas import Box, Canvas, Rendering, Style
from tilecade.ui.views.screen import QrCode

_HALVES = " ▀▄█"
_STYLE = Style(colours.FIELD, colours.LIGHT, solid=True)


class CodeLayout:
    def __init__(self, code: QrCode) -> None:
        self._code = code
        self.width = len(code.rows)
        self.height = (len(code.rows) + 1) // 2

    def draw(self, canvas: Canvas, area: Box, rendering: Rendering) -> Box:
        box, rows = area.centred(self.width, self.height), self._code.rows
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=bytes(self.width))
        for y, (upper, lower) in enumerate(pairs, box.y):
            line = (_HALVES[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
            canvas.write(box.x, y, "".join(line), _STYLE)
        return box
