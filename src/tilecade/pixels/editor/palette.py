"""The tiles to paint with."""

from functools import lru_cache

from pygame import Rect, Surface, draw

from tilecade.chips.definitions.tiles import facings
from tilecade.chips.model.catalogue import name_of
from tilecade.pixels import font
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.editor.controls import LINE, Controls
from tilecade.pixels.editor.sheet import swatch
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.ui.editor_palette import SHELVES

_COLUMNS = 10
_PITCH = CELL + 1
_IN_HAND_HEIGHT = 2 * CELL + 4
WIDTH = _COLUMNS * _PITCH - 1


def draw_palette(controls: Controls, area: Rect) -> None:
    canvas, in_hand = controls.canvas, controls.view.sheet.tile
    picture, places = _shelves(area.height - _IN_HAND_HEIGHT)
    canvas.blit(picture, (area.x, area.y + _IN_HAND_HEIGHT))
    for tile, place in places.items():
        rect = place.move(area.x, area.y + _IN_HAND_HEIGHT)
        _offer(controls, rect, tile, chosen=in_hand in facings(tile))

    canvas.blit(swatch(in_hand, 2 * CELL), area)
    beside = Rect(area.x + 2 * CELL + 6, area.y, area.width - 2 * CELL - 6, font.HEIGHT + 2)
    font.write(canvas, name_of(in_hand), beside, WHITE)
    beside.update(beside.x, area.y + CELL, beside.width, CELL)
    if len(ways := facings(in_hand)) > 1:
        for index, tile in enumerate(ways):
            rect = canvas.blit(swatch(tile), beside.move(index * (_PITCH + 1), 0))
            _offer(controls, rect, tile, chosen=tile == in_hand)
        font.write(canvas, "R turns", beside, SLATE.base, align=1)
    else:
        font.write(canvas, "Right button erases", beside, SLATE.base)


def _offer(controls: Controls, rect: Rect, tile: int, chosen: bool) -> None:
    hovered = controls.place(rect.inflate(1, 1), "tile", tile)
    if chosen or hovered:
        draw.rect(controls.canvas, NIGHT.shadow, rect, 1)
        draw.rect(controls.canvas, YELLOW.base if chosen else WHITE, rect.inflate(2, 2), 1)


@lru_cache(maxsize=1)
def _shelves(height: int) -> tuple[Surface, dict[int, Rect]]:
    """The groups have their names wherever there is room."""
    rows = sum(-(-len(tiles) // _COLUMNS) for tiles in SHELVES.values())
    gap = min(LINE + 4, (height - rows * _PITCH) // len(SHELVES))
    picture, places, y = Surface((WIDTH, height), depth=32), {}, 0
    picture.fill(NIGHT.dark)
    for title, tiles in SHELVES.items():
        y += gap
        if gap >= font.HEIGHT - 1:
            font.write(picture, title.upper(), Rect(0, y - font.HEIGHT, WIDTH, LINE), CYAN.dark)
        for index, tile in enumerate(tiles):
            row, column = divmod(index, _COLUMNS)
            places[tile] = picture.blit(swatch(tile), (column * _PITCH, y + row * _PITCH))
        y += -(-len(tiles) // _COLUMNS) * _PITCH
    return picture, places
