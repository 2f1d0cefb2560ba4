"""The tiles to paint with."""

from functools import lru_cache

from tilecade.chips.model.catalogue import name_of
from tilecade.chips.definitions.tiles import facings
from tilecade.pixels import font
from tilecade.pixels.canvas import Canvas, solid
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.editor.controls import LINE, Controls
from tilecade.pixels.editor.map import swatch
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.ui.editor_palette import SHELVES
from tilecade.ui.events import Command

_COLUMNS = 10
_PITCH = CELL + 1
_IN_HAND_HEIGHT = 2 * CELL + 4
WIDTH = _COLUMNS * _PITCH - 1


def draw_palette(controls: Controls, area: Rect) -> None:
    canvas, in_hand = controls.canvas, controls.view.sheet.tile
    below = Rect(area.x, area.y + _IN_HAND_HEIGHT, area.width, area.height - _IN_HAND_HEIGHT)
    picture, places = _groups(below)
    canvas.blit(picture, below)
    controls.place_all(places)
    ways, hovered = facings(in_hand), controls.view.hovered
    for place, command in places:
        if command.value in ways or hovered == (command.name, command.value):
            _highlight(canvas, place.with_width(CELL).with_height(CELL), command.value in ways)

    canvas.blit(swatch(in_hand, 2 * CELL), area)
    beside = Rect(area.x + 2 * CELL + 6, area.y, area.width - 2 * CELL - 6, font.HEIGHT + 2)
    font.write(canvas, name_of(in_hand), beside, WHITE)
    beside = Rect(beside.x, area.y + CELL, beside.width, CELL)
    if len(ways) > 1:
        for index, tile in enumerate(ways):
            rect = Rect(beside.x + index * (_PITCH + 1), beside.y, CELL, CELL)
            canvas.blit(swatch(tile), rect)
            if controls.place(rect.inflate(1, 1), "tile", tile) or tile == in_hand:
                _highlight(canvas, rect, chosen=tile == in_hand)
        font.write(canvas, "R turns", beside, SLATE.base, align=1)
    else:
        font.write(canvas, "Right button erases", beside, SLATE.base)


def _highlight(canvas: Canvas, rect: Rect, chosen: bool) -> None:
    canvas.rectangle(NIGHT.shadow, rect, 1)
    canvas.rectangle(YELLOW.base if chosen else WHITE, rect.inflate(2, 2), 1)


@lru_cache(maxsize=1)
def _groups(area: Rect) -> tuple[Canvas, list[tuple[Rect, Command]]]:
    """Return their picture, with names where there is room, and where to click for each tile."""
    rows = sum(-(-len(tiles) // _COLUMNS) for tiles in SHELVES.values())
    gap = min(LINE + 4, (area.height - rows * _PITCH) // len(SHELVES))
    picture, places, y = solid(WIDTH, area.height, NIGHT.dark), [], 0
    for title, tiles in SHELVES.items():
        y += gap
        if gap >= font.HEIGHT - 1:
            font.write(picture, title.upper(), Rect(0, y - font.HEIGHT, WIDTH, LINE), CYAN.dark)
        for index, tile in enumerate(tiles):
            row, column = divmod(index, _COLUMNS)
            place = Rect(column * _PITCH, y + row * _PITCH, _PITCH, _PITCH)
            picture.blit(swatch(tile), place)
            places.append((place.move(area.x, area.y), Command("tile", tile)))
        y += -(-len(tiles) // _COLUMNS) * _PITCH
    return picture, places
