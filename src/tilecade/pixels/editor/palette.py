"""The tiles to paint with."""

from collections.abc import Sequence
from functools import lru_cache

from tilecade.pixels import font
from tilecade.pixels.canvas import Canvas, solid
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.chips.tileset import Tileset
from tilecade.pixels.editor.controls import LINE, Controls
from tilecade.pixels.editor.map import swatch
from tilecade.pixels.palette import CYAN, NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.editor_palette import classic_groups, label_of, own_group
from tilecade.ui.events import Command

_COLUMNS = 10
_PITCH = CELL + 1
_IN_HAND_HEIGHT = 2 * CELL + 4
_TITLE_HEIGHT = LINE + 2
_LEAST_GAP = 2  # between the classic groups
WIDTH = _COLUMNS * _PITCH - 1


def draw_palette(controls: Controls, area: Rect, tileset: Tileset) -> None:
    canvas, in_hand = controls.canvas, controls.view.workspace.tile
    things = controls.view.workspace.level.definitions
    below = Rect(area.x, area.y + _IN_HAND_HEIGHT, area.width, area.height - _IN_HAND_HEIGHT)
    picture, places = _groups(below, tileset, controls.view.own_page)
    canvas.blit(picture, below)
    controls.place_all(places)
    ways, hovered = things.facings(in_hand), controls.view.hovered
    for place, command in places:
        is_lit = command.value in ways or hovered == (command.name, command.value)
        if is_lit and command.name == "tile":
            _highlight(canvas, place.with_width(CELL).with_height(CELL), command.value in ways)

    canvas.blit(swatch(tileset, in_hand, 2 * CELL), area)
    beside = Rect(area.x + 2 * CELL + 6, area.y, area.width - 2 * CELL - 6, font.HEIGHT + 2)
    font.write(canvas, label_of(things, in_hand), beside, WHITE)
    beside = Rect(beside.x, area.y + CELL, beside.width, CELL)
    if len(ways) > 1:
        for index, tile in enumerate(ways):
            rect = Rect(beside.x + index * (_PITCH + 1), beside.y, CELL, CELL)
            canvas.blit(swatch(tileset, tile), rect)
            if controls.place(rect.inflate(1, 1), "tile", tile) or tile == in_hand:
                _highlight(canvas, rect, chosen=tile == in_hand)
        font.write(canvas, "R turns", beside, SLATE.base, align=1)
    else:
        font.write(canvas, "Right button erases", beside, SLATE.base)


def _highlight(canvas: Canvas, rect: Rect, chosen: bool) -> None:
    canvas.rectangle(NIGHT.shadow, rect, 1)
    canvas.rectangle(YELLOW.base if chosen else WHITE, rect.inflate(2, 2), 1)


@lru_cache(maxsize=1)
def _groups(area: Rect, tileset: Tileset, page: int) -> tuple[Canvas, list[tuple[Rect, Command]]]:
    """Return their picture, with names where there is room, and where to click for each tile.

    The pack's own things come first, in as many rows as the classic ones can spare.
    """
    picture, places = solid(WIDTH, area.height, NIGHT.dark), []

    def draw_group(title: str, tiles: Sequence[int], y: int) -> None:
        font.write(picture, title.upper(), Rect(0, y - font.HEIGHT, WIDTH, LINE), CYAN.dark)
        for index, tile in enumerate(tiles):
            row, column = divmod(index, _COLUMNS)
            place = Rect(column * _PITCH, y + row * _PITCH, _PITCH, _PITCH)
            picture.blit(swatch(tileset, tile), place)
            places.append((place.move(area.x, area.y), Command("tile", tile)))

    groups, y = classic_groups(), 0
    spare = area.height - sum(map(_height, groups.values()))
    if own := own_group(tileset.definitions):
        most = _COLUMNS * max(1, (spare - _TITLE_HEIGHT - _LEAST_GAP * len(groups)) // _PITCH)
        pages = [own[start : start + most] for start in range(0, len(own), most)]
        draw_group("Own things", pages[page % len(pages)], _TITLE_HEIGHT)
        if len(pages) > 1:
            title = Rect(0, _TITLE_HEIGHT - font.HEIGHT, WIDTH, font.HEIGHT)
            turn = f"{page % len(pages) + 1}/{len(pages)}, {COMMANDS['more_things'].key} for more"
            font.write(picture, turn, title.with_height(LINE), SLATE.light, align=1)
            places.append((title.move(area.x, area.y), Command("more_things")))
        y = _TITLE_HEIGHT + _height(pages[0])
    gap = min(LINE + 4, (spare - y) // len(groups))
    for name, tiles in groups.items():
        draw_group(name if gap >= font.HEIGHT - 1 else "", tiles, y + gap)
        y += gap + _height(tiles)
    return picture, places


def _height(tiles: Sequence[int]) -> int:
    return -(-len(tiles) // _COLUMNS) * _PITCH
