"""The panel that says what the things in a level are."""

from functools import lru_cache

from tilecade.chips.engine.codes import FLOOR
from tilecade.pixels import font
from tilecade.pixels.art import box, title_bar
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.chips.maps import flattened
from tilecade.pixels.chips.panel import PANEL_WIDTH, plate
from tilecade.pixels.chips.tileset import Tileset
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.ui.views.chips import Legend

_TITLE_HEIGHT = 26
_ICON = 32
_GAP = 8
_PITCH = font.HEIGHT + 1


@lru_cache(maxsize=1)
def legend_panel(legend: Legend, height: int, tileset: Tileset) -> Canvas:
    canvas, inside = plate(height, SLATE.dark)
    title_bar(canvas, Rect(1, 1, PANEL_WIDTH - 2, _TITLE_HEIGHT - 1), NIGHT.light)
    title = Rect(inside.x, 2, inside.width, _TITLE_HEIGHT - 2)
    font.write(canvas, "Legend", title, WHITE, font.LARGE)
    font.write(canvas, legend.position, title, SLATE.light, align=1)

    x, y = inside.x + _ICON + _GAP, _TITLE_HEIGHT + _GAP
    width, room = inside.right - x, height - y
    most_lines = (room - _GAP) // _PITCH - 1
    abouts = [font.wrap(entry.about, width)[:most_lines] for entry in legend.entries]
    heights = [max(_ICON, (1 + len(lines)) * _PITCH) + _GAP for lines in abouts]
    for index in legend.in_sight(heights, room):
        entry, is_selected = legend.entries[index], index == legend.selected
        if is_selected:
            band = Rect(4, y - 4, PANEL_WIDTH - 8, heights[index])
            box(canvas, band, NIGHT.light, CYAN.dark)
        layers = (tileset.frame(FLOOR), tileset.frame(entry.tile))
        canvas.blit(flattened(layers, tileset.cell, _ICON), (inside.x, y))
        line = Rect(x, y, width, font.HEIGHT)
        font.write(canvas, entry.name, line, YELLOW.base if is_selected else WHITE, font.BOLD)
        for row, text in enumerate(abouts[index], 1):
            font.write(canvas, text, line.move(0, row * _PITCH), SLATE.light)
        y += heights[index]
    return canvas.finished()
