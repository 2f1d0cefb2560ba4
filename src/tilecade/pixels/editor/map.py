"""The map as a designer sees it: nothing hidden, with wires, order, findings and a route."""

from functools import lru_cache
from itertools import compress, pairwise
from math import dist

from tilecade.chips.definitions.art.appearance import appearance_of
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.editing import Layer
from tilecade.chips.editing.cells import Spot, on_map
from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.pixels import font
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.chips.builtin import CELL, builtin_tileset
from tilecade.pixels.chips.maps import draw_map, resized
from tilecade.pixels.editor.camera import Camera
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
from tilecade.pixels.rect import Position, Rect
from tilecade.ui.views.editor import EditorView, Note, NoteKind, Tool, Workspace
from tilecade.ui.views.map import MapView

NOTE_COLOURS = {
    NoteKind.PLAIN: SLATE.base,
    NoteKind.GOOD: GREEN.base,
    NoteKind.WARNING: YELLOW.base,
    NoteKind.ERROR: RED.base,
}
_TRAP_WIRE = MATERIALS["orange"].base
_ROUTE = MATERIALS["purple"].base
_BARE = bytes(CELLS)
_WIRE_MARGIN = 0.35  # of a tile, which leaves the tiles at its ends in sight
_GHOST_OPACITY = 190 / 255
_MARK_WIDTH = 2
_NUMBERS_FROM = 32  # pixels a tile: on smaller ones a number would hide its monster


@lru_cache(maxsize=512)
def swatch(things: Definitions, tile: int, size: int = CELL) -> Canvas:
    """Return a tile as it looks on the floor."""
    tileset = builtin_tileset(things)
    flat = solid(CELL, CELL)
    flat.blit_all((tileset.frame(each), (0, 0)) for each in (codes.FLOOR, _drawable(things)[tile]))
    return resized(flat, flat.rect.size, size)


@lru_cache(maxsize=8)
def _drawable(things: Definitions) -> bytes:
    """Return the table that turns the codes with no picture into void."""
    return bytes(tile if things.is_defined(tile) else min(tile, codes.VOID) for tile in range(256))


def draw_editor_map(canvas: Canvas, view: EditorView, camera: Camera) -> None:
    workspace, level = view.workspace, view.workspace.level
    _draw_tiles(canvas, workspace, camera)
    if workspace.cursor and workspace.ghost:
        ghost = swatch(level.definitions, workspace.tile, camera.size)
        canvas.blit(ghost, camera.rect_of(workspace.cursor), _GHOST_OPACITY)
    _draw_route(canvas, view.report.route, camera)
    origin, size = camera.rect_of((0, 0)).center, camera.size
    for wires, colour in ((level.trap_wires, _TRAP_WIRE), (level.clone_wires, RED.base)):
        for wire in wires:
            _draw_wire(canvas, wire, WHITE if workspace.cursor in wire else colour, size, origin)
    if workspace.loose_wire:
        _draw_wire(canvas, workspace.loose_wire, WHITE, size, origin)
    _draw_findings(canvas, view.report.findings, camera)
    if workspace.tool is Tool.ORDER or camera.size >= _NUMBERS_FROM:
        _draw_order(canvas, workspace, camera)
    if workspace.selection:
        first, last = map(camera.rect_of, workspace.selection)
        _outline(canvas, first.union(last), CYAN.base, 2)
    if view.spotlight:
        centre = camera.rect_of(view.spotlight).center
        canvas.circle(NIGHT.shadow, centre, 3 * size // 2 + 2, 7)
        canvas.circle(YELLOW.base, centre, 3 * size // 2, 3)
    if workspace.cursor:
        _outline(canvas, camera.rect_of(workspace.cursor), WHITE, 1)


def _draw_tiles(canvas: Canvas, workspace: Workspace, camera: Camera) -> None:
    """A tile that the other would hide is shown small, in its cell's corner."""
    level, things, size = workspace.level, workspace.level.definitions, camera.size
    top, bottom = (
        t.ljust(CELLS, b"\0").translate(_drawable(things)) for t in (level.top, level.bottom)
    )
    beneath = workspace.layer is Layer.BOTTOM
    layers = (bottom, _BARE) if beneath else (top, bottom)
    shown = MapView(*layers, definitions=things)
    draw_map(canvas, shown, builtin_tileset(things), size, camera.corner)
    left, upper = camera.rect_of((0, 0)).move(size // 2, size // 2).topleft
    hidden, see_through = top if beneath else bottom, appearance_of(things).see_through
    canvas.blit_all(
        (
            _badge(things, hidden[cell], size // 2),
            (left + cell % SIZE * size, upper + cell // SIZE * size),
        )
        for cell in compress(range(CELLS), hidden)
        if beneath or top[cell] not in see_through
    )


@lru_cache(maxsize=256)
def _badge(things: Definitions, tile: int, size: int) -> Canvas:
    badge = solid(size, size, NIGHT.shadow)
    badge.blit(swatch(things, tile, size - 1), (1, 1))
    return badge


def _draw_wire(
    canvas: Canvas, ends: tuple[Spot, Spot], colour: Colour, size: int, origin: Position
) -> None:
    span, width = _span(ends, size, origin), max(2, size // 12)
    for ink, extra in ((NIGHT.shadow, 1), (colour, 0)):
        canvas.lines(ink, span, width + 2 * extra)
        canvas.circle(ink, span[1], width + 1 + extra)


@lru_cache(maxsize=256)
def _span(ends: tuple[Spot, Spot], size: int, origin: Position) -> tuple[Position, Position]:
    # An end that is off the map points the way, however far off it is.
    left, top = origin
    one, other = ((left + min(x, 2 * SIZE) * size, top + min(y, 2 * SIZE) * size) for x, y in ends)
    return _towards(one, other, size * _WIRE_MARGIN), _towards(other, one, size * _WIRE_MARGIN)


def _towards(start: Position, end: Position, distance: float) -> Position:
    (x, y), share = start, distance / max(distance, dist(start, end))
    return int(x + (end[0] - x) * share), int(y + (end[1] - y) * share)


def _draw_route(canvas: Canvas, route: tuple[Spot, ...], camera: Camera) -> None:
    width = max(2, camera.size // 8)
    # Leaps through teleports are left out.
    steps = {step for step in pairwise(route) if dist(*step) < 3}
    aside = camera.size // 4  # from the middle, where chips and keys are
    (left, top), size = camera.rect_of((0, 0)).move(aside, aside).center, camera.size
    lines = [[(left + x * size, top + y * size) for x, y in step] for step in steps]
    for ink, extra in ((NIGHT.shadow, 2), (_ROUTE, 0)):
        for line in lines:
            canvas.lines(ink, line, width + extra)


def _draw_findings(canvas: Canvas, findings: tuple[Note, ...], camera: Camera) -> None:
    size = camera.size
    left, top = camera.rect_of((0, 0)).move(-_MARK_WIDTH, -_MARK_WIDTH).topleft
    canvas.blit_all(
        (_mark(NOTE_COLOURS[each.kind], size), (left + cell[0] * size, top + cell[1] * size))
        for each in reversed(findings)
        if (cell := each.cell)
    )


@lru_cache(maxsize=len(NoteKind))
def _mark(colour: Colour, size: int) -> Canvas:
    mark = blank(size + 2 * _MARK_WIDTH, size + 2 * _MARK_WIDTH)
    _outline(mark, Rect(_MARK_WIDTH, _MARK_WIDTH, size, size), colour, _MARK_WIDTH)
    return mark.finished()


def _draw_order(canvas: Canvas, workspace: Workspace, camera: Camera) -> None:
    times = max(1, round(camera.size / (CELL if workspace.tool is Tool.ORDER else _NUMBERS_FROM)))
    for number, spot in enumerate(workspace.level.monsters, 1):
        if on_map(spot):
            canvas.blit(_number(number, times), camera.rect_of(spot))


@lru_cache(maxsize=256)
def _number(number: int, times: int) -> Canvas:
    digits = font.render(str(number), WHITE)
    label = solid(digits.rect.width + 1, digits.rect.height - 1, NIGHT.shadow)
    label.blit(digits, (1, 0))
    return label.scaled((label.rect.width * times, label.rect.height * times))


def _outline(canvas: Canvas, rect: Rect, colour: Colour, width: int) -> None:
    canvas.rectangle(NIGHT.shadow, rect.inflate(2 * width, 2 * width), width + 2)
    canvas.rectangle(colour, rect.inflate(2 * width - 2, 2 * width - 2), width)
