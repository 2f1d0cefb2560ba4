"""The map as a designer sees it: nothing hidden, with wires, order, findings and a route."""

from functools import lru_cache
from itertools import pairwise

from pygame import RLEACCEL, Rect, Surface, Vector2, draw, transform

from tilecade.chips.editing import Layer
from tilecade.chips.editing.cells import Spot, on_map
from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.pixels import font
from tilecade.pixels.chips.builtin import CELL, builtin_tileset
from tilecade.pixels.chips.maps import draw_map, resized
from tilecade.pixels.chips.tileset import stacked
from tilecade.pixels.editor.camera import Camera
from tilecade.pixels.inset import HOLE
from tilecade.pixels.palette import (
    CYAN,
    GREEN,
    MATERIALS,
    NIGHT,
    RED,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
)
from tilecade.ui.views.editor import EditorView, Mood, Note, Sheet, Tool
from tilecade.ui.views.map import MapView

MOOD_COLOURS = {
    Mood.PLAIN: SLATE.base,
    Mood.GOOD: GREEN.base,
    Mood.WARNING: YELLOW.base,
    Mood.ERROR: RED.base,
}
_TRAP_WIRE = MATERIALS["orange"].base
_ROUTE = MATERIALS["purple"].base
_DRAWABLE = bytes(min(tile, codes.VOID) for tile in range(256))
_BARE = bytes(CELLS)
_WIRE_INSET = 0.35  # of a tile, which leaves the tiles at its ends in sight
_GHOST_ALPHA = 190
_MARK_WIDTH = 2
_NUMBERS_FROM = 32  # pixels a tile: on smaller ones a number would hide its monster


@lru_cache(maxsize=512)
def swatch(tile: int, size: int = CELL) -> Surface:
    """Return a tile as it looks on the floor."""
    tileset = builtin_tileset()
    flat = Surface((CELL, CELL), depth=32)
    flat.blit(stacked(tileset.frame(codes.FLOOR), tileset.frame(_DRAWABLE[tile])))
    return resized(flat, flat.size, size)


def draw_sheet(surface: Surface, view: EditorView, camera: Camera) -> None:
    sheet, level = view.sheet, view.sheet.level
    _draw_tiles(surface, sheet, camera)
    if sheet.cursor and sheet.ghost:
        ghost = swatch(sheet.tile, camera.size).copy()
        ghost.set_alpha(_GHOST_ALPHA)
        surface.blit(ghost, camera.rect_of(sheet.cursor))
    _draw_route(surface, view.report.route, camera)
    for wires, colour in ((level.trap_wires, _TRAP_WIRE), (level.clone_wires, RED.base)):
        for wire in wires:
            _draw_wire(surface, wire, WHITE if sheet.cursor in wire else colour, camera)
    if sheet.loose_wire:
        _draw_wire(surface, sheet.loose_wire, WHITE, camera)
    _draw_findings(surface, view.report.findings, camera)
    if sheet.tool is Tool.ORDER or camera.size >= _NUMBERS_FROM:
        _draw_order(surface, sheet, camera)
    if sheet.selection:
        first, last = map(camera.rect_of, sheet.selection)
        _outline(surface, first.union(last), CYAN.base, 2)
    if view.spotlight:
        centre = camera.rect_of(view.spotlight).center
        draw.circle(surface, NIGHT.shadow, centre, 1.5 * camera.size + 2, 7)
        draw.circle(surface, YELLOW.base, centre, 1.5 * camera.size, 3)
    if sheet.cursor:
        _outline(surface, camera.rect_of(sheet.cursor), WHITE, 1)


def _draw_tiles(surface: Surface, sheet: Sheet, camera: Camera) -> None:
    """A tile that the other would hide is shown small, in its cell's corner."""
    level, size = sheet.level, camera.size
    top, bottom = (t.ljust(CELLS, b"\0").translate(_DRAWABLE) for t in (level.top, level.bottom))
    beneath = sheet.layer is Layer.BOTTOM
    shown = MapView(bottom, _BARE) if beneath else MapView(top, bottom)
    draw_map(surface, shown, builtin_tileset(), size, camera.corner)
    left, upper = camera.rect_of((0, 0)).move(size // 2, size // 2).topleft
    surface.fblits(
        (_badge(tile, size // 2), (left + cell % SIZE * size, upper + cell // SIZE * size))
        for cell, tile in enumerate(top if beneath else bottom)
        if tile and (beneath or not codes.SWIMMER <= top[cell] < codes.VOID)
    )


@lru_cache(maxsize=256)
def _badge(tile: int, size: int) -> Surface:
    badge = Surface((size, size), depth=32)
    badge.fill(NIGHT.shadow)
    badge.blit(swatch(tile, size - 1), (1, 1))
    return badge


def _draw_wire(surface: Surface, ends: tuple[Spot, Spot], colour: Colour, camera: Camera) -> None:
    start, end = _span(ends, camera.size, camera.rect_of((0, 0)).center)
    width = max(2, camera.size // 12)
    for ink, extra in ((NIGHT.shadow, 1), (colour, 0)):
        draw.line(surface, ink, start, end, width + 2 * extra)
        draw.circle(surface, ink, end, width + 1 + extra)


@lru_cache(maxsize=256)
def _span(ends: tuple[Spot, Spot], size: int, origin: tuple[int, int]) -> tuple[Vector2, Vector2]:
    # An end that is off the map points the way, however far off it is.
    one, other = (Vector2(min(x, 2 * SIZE), min(y, 2 * SIZE)) * size + origin for x, y in ends)
    return one.move_towards(other, size * _WIRE_INSET), other.move_towards(one, size * _WIRE_INSET)


def _draw_route(surface: Surface, route: tuple[Spot, ...], camera: Camera) -> None:
    width = max(2, camera.size // 8)
    # Leaps through teleports are left out.
    steps = {step for step in pairwise(route) if Vector2(step[0]).distance_to(step[1]) < 3}
    aside = camera.size // 4  # from the middle, where chips and keys are
    lines = [[camera.rect_of(spot).move(aside, aside).center for spot in step] for step in steps]
    for ink, extra in ((NIGHT.shadow, 2), (_ROUTE, 0)):
        for start, end in lines:
            draw.line(surface, ink, start, end, width + extra)


def _draw_findings(surface: Surface, findings: tuple[Note, ...], camera: Camera) -> None:
    size = camera.size
    left, top = camera.rect_of((0, 0)).move(-_MARK_WIDTH, -_MARK_WIDTH).topleft
    surface.fblits(
        (_mark(MOOD_COLOURS[each.mood], size), (left + cell[0] * size, top + cell[1] * size))
        for each in reversed(findings)
        if (cell := each.cell)
    )


@lru_cache(maxsize=len(Mood))
def _mark(colour: Colour, size: int) -> Surface:
    mark = Surface((size + 2 * _MARK_WIDTH, size + 2 * _MARK_WIDTH), depth=32)
    mark.fill(HOLE)
    _outline(mark, Rect(_MARK_WIDTH, _MARK_WIDTH, size, size), colour, _MARK_WIDTH)
    mark.set_colorkey(HOLE, RLEACCEL)
    return mark


def _draw_order(surface: Surface, sheet: Sheet, camera: Camera) -> None:
    times = max(1, round(camera.size / (CELL if sheet.tool is Tool.ORDER else _NUMBERS_FROM)))
    for number, spot in enumerate(sheet.level.monsters, 1):
        if on_map(spot):
            surface.blit(_number(number, times), camera.rect_of(spot))


@lru_cache(maxsize=256)
def _number(number: int, times: int) -> Surface:
    digits = font.render(str(number), WHITE)
    label = Surface((digits.width + 1, digits.height - 1), depth=32)
    label.fill(NIGHT.shadow)
    label.blit(digits, (1, 0))
    return transform.scale_by(label, times)


def _outline(surface: Surface, rect: Rect, colour: Colour, width: int) -> None:
    draw.rect(surface, NIGHT.shadow, rect.inflate(2 * width, 2 * width), width + 2)
    draw.rect(surface, colour, rect.inflate(2 * width - 2, 2 * width - 2), width)
