"""The map as a designer sees it: nothing hidden, with wires, order, findings and a route."""

from functools import lru_cache
from itertools import compress, cycle

from tilecade.chips.definitions.art.appearance import appearance_of
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.editing import Layer
from tilecade.chips.editing.cells import on_map, stack_at
from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.chips.maps import draw_map, flattened
from tilecade.pixels.chips.overlay import CLONE_WIRE, TRAP_WIRE, Grid, draw_way, draw_wire, label
from tilecade.pixels.chips.tileset import Tileset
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
from tilecade.pixels.rect import Rect
from tilecade.ui.views.editor import EditorView, Note, NoteKind, Tool, Walk, Workspace
from tilecade.ui.views.map import MapView

NOTE_COLOURS = {
    NoteKind.PLAIN: SLATE.base,
    NoteKind.GOOD: GREEN.base,
    NoteKind.WARNING: YELLOW.base,
    NoteKind.ERROR: RED.base,
}
_LEG = 12  # steps of a route that have one colour and number
_MOST_LEGS = 60
_LEG_COLOURS = (YELLOW.base, CYAN.base, MATERIALS["purple"].light, GREEN.base)
_BARE = bytes(CELLS)
_GHOST_OPACITY = 190 / 255
_MARK_WIDTH = 2
_NUMBERS_FROM = 32  # pixels a tile: on smaller ones a number would hide its monster


@lru_cache(maxsize=512)
def swatch(tileset: Tileset, tile: int, size: int = CELL) -> Canvas:
    """Return a tile as it looks on the floor."""
    layers = (codes.FLOOR, _drawable(tileset.definitions)[tile])
    return flattened(tuple(map(tileset.frame, layers)), tileset.cell, size)


@lru_cache(maxsize=8)
def _drawable(things: Definitions) -> bytes:
    """Return the table that turns the codes with no picture into void."""
    return bytes(tile if things.is_defined(tile) else min(tile, codes.VOID) for tile in range(256))


def draw_editor_map(canvas: Canvas, view: EditorView, camera: Camera, tileset: Tileset) -> None:
    workspace, level, walk = view.workspace, view.workspace.level, view.report.walk
    size = camera.size
    grid = Grid(size, *camera.rect_of((0, 0)).topleft)
    if walk.moment:
        draw_map(canvas, walk.moment, tileset, size, camera.corner)
        _draw_walk(canvas, walk, grid)
        return
    _draw_tiles(canvas, workspace, camera, tileset)
    _draw_walk(canvas, walk, grid)
    _draw_monster_paths(canvas, view, grid)
    for wires, colour in ((level.trap_wires, TRAP_WIRE), (level.clone_wires, CLONE_WIRE)):
        for wire in wires:
            draw_wire(canvas, wire, WHITE if workspace.cursor in wire else colour, grid)
    if workspace.loose_wire:
        draw_wire(canvas, workspace.loose_wire, WHITE, grid)
    _draw_passages(canvas, view, grid)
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
    _draw_ghost(canvas, workspace, camera, tileset)


def _draw_tiles(canvas: Canvas, workspace: Workspace, camera: Camera, tileset: Tileset) -> None:
    """A tile that the other would hide is shown small, in its cell's corner."""
    level, things, size = workspace.level, workspace.level.definitions, camera.size
    top, bottom = (
        t.ljust(CELLS, b"\0").translate(_drawable(things)) for t in (level.top, level.bottom)
    )
    beneath = workspace.layer is Layer.BOTTOM
    layers = (bottom, _BARE) if beneath else (top, bottom)
    shown = MapView(*layers, definitions=things)
    draw_map(canvas, shown, tileset, size, camera.corner)
    left, upper = camera.rect_of((0, 0)).move(size // 2, size // 2).topleft
    hidden, see_through = top if beneath else bottom, appearance_of(things).see_through
    canvas.blit_all(
        (
            _badge(tileset, hidden[cell], size // 2),
            (left + cell % SIZE * size, upper + cell // SIZE * size),
        )
        for cell in compress(range(CELLS), hidden)
        if beneath or top[cell] not in see_through
    )


@lru_cache(maxsize=256)
def _badge(tileset: Tileset, tile: int, size: int) -> Canvas:
    badge = solid(size, size, NIGHT.shadow)
    badge.blit(swatch(tileset, tile, size - 1), (1, 1))
    return badge


def _draw_ghost(canvas: Canvas, workspace: Workspace, camera: Camera, tileset: Tileset) -> None:
    """On anything but bare floor it keeps to a corner, so that what it would replace shows."""
    if workspace.cursor and workspace.ghost:
        rect = camera.rect_of(workspace.cursor)
        if any(stack_at(workspace.level, workspace.cursor)):
            badge = _badge(tileset, workspace.tile, max(CELL // 2, camera.size * 2 // 3))
            canvas.blit(badge, badge.rect.centred_on(rect.right + 2, rect.y - 2))
        else:
            canvas.blit(swatch(tileset, workspace.tile, camera.size), rect, _GHOST_OPACITY)


def _draw_walk(canvas: Canvas, walk: Walk, grid: Grid) -> None:
    """The whole route is told apart by colours and numbers. From a step, only the next show."""
    times = max(1, grid.size // _NUMBERS_FROM)
    if walk.step:
        draw_way(canvas, walk.route[walk.step :][: _LEG + 1], YELLOW.base, grid)
        return
    length = max(_LEG, len(walk.route) // _MOST_LEGS + 1)
    legs = [walk.route[at : at + length + 1] for at in range(0, len(walk.route) - 1, length)]
    coloured = list(enumerate(zip(legs, cycle(_LEG_COLOURS)), 1))[::-1]
    for _, (leg, colour) in coloured:
        draw_way(canvas, leg, colour, grid)
    for number, (leg, colour) in coloured:
        canvas.blit(label(str(number), colour, times), grid.corner(leg[0]))


def _draw_passages(canvas: Canvas, view: EditorView, grid: Grid) -> None:
    for passage in view.passages:
        colour, teleport = _LEG_COLOURS[passage.direction], view.workspace.cursor
        assert teleport
        draw_way(canvas, (passage.entry, teleport), colour, grid)
        if passage.exit:
            draw_wire(canvas, (teleport, passage.exit), colour, grid)
            draw_way(canvas, (passage.teleport, passage.exit), colour, grid)
            _outline(canvas, Rect(*grid.corner(passage.exit), grid.size, grid.size), colour, 2)


def _draw_monster_paths(canvas: Canvas, view: EditorView, grid: Grid) -> None:
    paths = view.report.monster_paths
    hovered = [path for path in paths if path[0] == view.workspace.cursor]
    for path in hovered or paths:
        draw_way(canvas, path, YELLOW.base if hovered else RED.light, grid)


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
            canvas.blit(label(str(number), WHITE, times), camera.rect_of(spot))


def _outline(canvas: Canvas, rect: Rect, colour: Colour, width: int) -> None:
    canvas.rectangle(NIGHT.shadow, rect.inflate(2 * width, 2 * width), width + 2)
    canvas.rectangle(colour, rect.inflate(2 * width - 2, 2 * width - 2), width)
