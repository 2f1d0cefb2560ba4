"""Writes the pixel font as a web font, for the menus in a browser: `python -m tools.web_font`."""

import re

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tilecade.pixels import ASSETS, font

OUT = ASSETS.parent / "web" / "static" / "6x10.woff2"
_PIXEL = 100  # in the font's units
_ABOVE_BASELINE = 8  # rows


def _outline(rows: list[int]) -> object:
    pen = TTGlyphPen(None)
    for y, row in enumerate(rows):
        top, bottom = (_ABOVE_BASELINE - y) * _PIXEL, (_ABOVE_BASELINE - y - 1) * _PIXEL
        for run in re.finditer("1+", f"{row:0{font.WIDTH}b}"):
            left, right = run.start() * _PIXEL, run.end() * _PIXEL
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def main() -> None:
    missing = font.thin_rows("\0")
    rows = {code: font.thin_rows(chr(code)) for code in range(0x2800)}
    names = {code: f"uni{code:04X}" for code in rows if rows[code] != missing}
    glyphs = {".notdef": _outline(missing)} | {names[code]: _outline(rows[code]) for code in names}
    ascent, descent = _ABOVE_BASELINE * _PIXEL, (font.HEIGHT - _ABOVE_BASELINE) * _PIXEL
    builder = FontBuilder(font.HEIGHT * _PIXEL, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    outlines = builder.font["glyf"]
    builder.setupHorizontalMetrics(
        {name: (font.WIDTH * _PIXEL, getattr(outlines[name], "xMin", 0)) for name in glyphs}
    )
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Fixed 6x10", "styleName": "Regular"})
    builder.setupOS2(
        sTypoAscender=ascent, sTypoDescender=-descent, usWinAscent=ascent, usWinDescent=descent
    )
    builder.setupPost(keepGlyphNames=False)
    builder.font.flavor = "woff2"
    builder.save(OUT)


if __name__ == "__main__":
    main()
