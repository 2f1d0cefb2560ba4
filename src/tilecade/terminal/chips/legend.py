"""What the tiles are: the names of those in sight, or all of a level's with their descriptions."""

from tilecade.chips.engine import codes
from tilecade.terminal import colours
from tilecade.terminal.canvas import Box, Canvas, Style
from tilecade.terminal.chips.art import TileSize
from tilecade.terminal.chips.drawings import Drawings
from tilecade.text import shorten, wrap
from tilecade.ui.views.chips import Legend

_LABEL = Style(colours.MUTED)
_NAME = Style(colours.LIGHT, bold=True)
_SELECTED = Style(colours.FIELD, colours.GOLD, bold=True, solid=True)
_LONGEST_LABEL = 13
_SELF_EVIDENT = (codes.FLOOR, codes.WALL)


def draw_names(
    canvas: Canvas, tiles: set[int], box: Box, tile_size: TileSize, drawings: Drawings
) -> None:
    """A pack's new things come first, then creatures and items, as the hardest to guess."""
    evident = set(_SELF_EVIDENT) - {thing.code for thing in drawings.definitions.own}
    shown = [drawings[tile] for tile in sorted(tiles - evident, reverse=True)]
    by_label = {drawing.label: drawing for drawing in shown}
    by_label.pop("you", None)
    across, down = tile_size.columns + 1 + _LONGEST_LABEL + 1, tile_size.rows + 1
    places = [
        (x, y)
        for y in range(box.y, box.bottom - tile_size.rows + 1, down)
        for x in range(box.x, box.right - across + 2, across)
    ]
    for (x, y), (label, drawing) in zip(places, by_label.items(), strict=False):
        canvas.stamp(x, y, drawing.lines(tile_size))
        lines = wrap(label, _LONGEST_LABEL)[: tile_size.rows]
        for row, line in enumerate(lines, y + (tile_size.rows - len(lines)) // 2):
            canvas.write(x + tile_size.columns + 1, row, line, _LABEL)


def draw_in_full(
    canvas: Canvas, legend: Legend, box: Box, tile_size: TileSize, drawings: Drawings
) -> None:
    canvas.write(box.x, box.y, "Legend", Style(colours.GOLD, bold=True))
    canvas.write(box.right - len(legend.position), box.y, legend.position, _LABEL)
    x, y = box.x + tile_size.columns + 1, box.y + 2
    width, room = box.right - x, box.bottom - y
    abouts = [wrap(entry.about, width)[: room - 1] for entry in legend.entries]
    heights = [max(tile_size.rows, 1 + len(lines)) + 1 for lines in abouts]
    for index in legend.in_sight(heights, room + 1):
        entry = legend.entries[index]
        canvas.stamp(box.x, y, drawings[entry.tile].lines(tile_size))
        style = _SELECTED if index == legend.selected else _NAME
        canvas.write(x, y, shorten(entry.name, width), style)
        for row, line in enumerate(abouts[index], y + 1):
            canvas.write(x, row, line, _LABEL)
        y += heights[index]
