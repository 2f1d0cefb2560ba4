"""Writes the pixel font as web fonts, for the menus in a browser: `python -m tools.web_font`."""

import re
from collections.abc import Callable

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tilecade.pixels import ASSETS, font

OUT = ASSETS.parent / "web" / "static"
_PIXEL = 100  # in the font's units
_ABOVE_BASELINE = 8  # rows


def _outline(rows: list[int], width: int) -> object:
    pen = TTGlyphPen(None)
    for y, row in enumerate(rows):
        top, bottom = (_ABOVE_BASELINE - y) * _PIXEL, (_ABOVE_BASELINE - y - 1) * _PIXEL
        for run in re.finditer("1+", f"{row:0{width}b}"):
            left, right = run.start() * _PIXEL, run.end() * _PIXEL
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def write(style: str, rows_of: Callable[[str], list[int]], width: int) -> None:
    missing = rows_of("\0")
    rows = {code: rows_of(chr(code)) for code in range(0x2800)}
    names = {code: f"uni{code:04X}" for code in rows if rows[code] != missing}
    glyphs = {".notdef": _outline(missing, width)}
    glyphs |= {name: _outline(rows[code], width) for code, name in names.items()}
    ascent, descent = _ABOVE_BASELINE * _PIXEL, (font.HEIGHT - _ABOVE_BASELINE) * _PIXEL
    builder = FontBuilder(font.HEIGHT * _PIXEL, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    outlines = builder.font["glyf"]
    builder.setupHorizontalMetrics(
        {name: (width * _PIXEL, getattr(outlines[name], "xMin", 0)) for name in glyphs}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Fixed 6x10", "styleName": style})
    builder.setupOS2(
        sTypoAscender=ascent, sTypoDescender=-descent, usWinAscent=ascent, usWinDescent=descent
    )
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff2"
    builder.save(OUT / f"6x10-{style.lower()}.woff2")


if __name__ == "__main__":
    write("Regular", font.thin_rows, font.PLAIN.pitch)
    write("Bold", font.bold_rows, font.BOLD.pitch)
