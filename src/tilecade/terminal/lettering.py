"""Large letters, three dots by five, for the logo and for banners."""

from functools import lru_cache

from tilecade.terminal import colours
from tilecade.terminal.canvas import BLANK, Glyph, Line, Rendering, Style
from tilecade.terminal.colours import Colour

_HEIGHT = 5
# A letter, then an octal digit for each row of its dots, top first.
_FONT = """
A75755 B65656 C74447 D65556 E74647 F74644 G74557 H55755 I72227 J11157 K55655 L44447 M57755
N75555 O75557 P75744 Q75571 R75655 S74717 T72222 U55557 V55552 W55775 X55255 Y55722 Z71247
075557 126227 271747 371317 455711 574717 674757 771111 875757 975717 !22202
"""
_LETTERS = {entry[0]: entry[1:] for entry in _FONT.split()} | {" ": "00000"}
_RAINBOW = ("red", "orange", "yellow", "green", "cyan", "blue", "purple")


def _dots(text: str) -> list[list[int | None]]:
    """Return rows of dots, each the index of its letter. None is a gap."""
    shapes = [_LETTERS.get(letter) or _LETTERS[" "] for letter in text.upper()]
    return [
        [
            index if int(shape[y]) & bit else None
            for index, shape in enumerate(shapes)
            for bit in (4, 2, 1, 0)
        ][:-1]
        for y in range(_HEIGHT)
    ]


def can_spell(text: str) -> bool:
    return all(letter in _LETTERS for letter in text.upper())


def large(text: str, ink: Colour, paper: Colour) -> list[Line]:
    """Two columns and one row a dot."""
    lit, unlit = ("█", Style(ink, paper)), (" ", Style(ink, paper))
    return [[unlit if dot is None else lit for dot in row for _ in range(2)] for row in _dots(text)]


@lru_cache(maxsize=8)
def logo(text: str, rendering: Rendering) -> list[Line]:
    """A word built of tiles, each letter in the colour of a piece."""
    rows = _dots(text)
    lines: list[Line] = []
    for y, row in enumerate(rows):
        line: list[Glyph] = []
        for x, index in enumerate(row):
            if index is None:
                line += [BLANK] * 2
                continue
            colour = colours.BY_NAME[_RAINBOW[index % len(_RAINBOW)]]
            if rendering.shaded:
                face = colour.towards(colours.GROUND, 0.07 * y + 0.1 * ((x + y) % 2))
                line += [("▇", Style(face, face.towards(colours.LIGHT, 0.35)))] * 2
            else:
                line += [("█", Style(colour))] * 2
        lines.append(line)
    return lines
