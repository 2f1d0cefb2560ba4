"""The editor's whole picture: bars, palette, map and panel."""

from functools import partial

from tilecade.chips.editing import Layer
from tilecade.pixels import font
from tilecade.pixels.art import tint
from tilecade.pixels.canvas import Canvas, solid
from tilecade.pixels.chips.builtin import tileset_for
from tilecade.pixels.chips.tileset import Tileset
from tilecade.pixels.editor import palette
from tilecade.pixels.editor.camera import Camera
from tilecade.pixels.editor.controls import BUTTON_HEIGHT, LINE, Controls, button_width
from tilecade.pixels.editor.map import draw_editor_map
from tilecade.pixels.editor.panel import Panel
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, YELLOW
from tilecade.pixels.rect import Rect
from tilecade.pixels.scale import on_canvas, on_screen
from tilecade.pixels.viewport import HOLE, Viewport
from tilecade.ui.events import Command
from tilecade.ui.views.editor import EditorView, Tool

_MARGIN = 5
_BAR_HEIGHT = BUTTON_HEIGHT + 4
_STATUS_LINES = 3
_PANEL_WIDTH = 160
_PALETTE_HEIGHTS = (310, 330)  # the least and the most, with the panel under it
_LEAST_PANEL_HEIGHT = 160
_TOOL_WIDTH = 23


class EditorPainter:
    """Remembers the camera, and where everything was drawn."""

    def __init__(self) -> None:
        self.camera = Camera()
        self.frame = Rect()  # the map's, on the screen
        self.scale = 1.0
        self.players_own: Tileset | None = None
        self._controls: Controls | None = None

    def command_at(self, x: int, y: int) -> Command | None:
        """Return the command at a pixel of the screen."""
        position = on_canvas((x, y), self.scale)
        return self._controls.command_at(position) if self._controls else None

    def draw(self, canvas: Canvas, stage: Rect, view: EditorView, scale: float) -> Viewport:
        if view.spotlight and not (
            self._controls and self._controls.view.spotlight == view.spotlight
        ):
            self.camera.reveal(view.spotlight)
        self._controls = controls = Controls(canvas, view)
        canvas.fill(NIGHT.dark, stage)
        _draw_bar(controls, stage.with_height(_BAR_HEIGHT))

        tiles, middle, panel = _divide(stage)
        tileset = tileset_for(view.workspace.level.definitions, self.players_own)
        palette.draw_palette(controls, tiles, tileset)
        Panel(controls, panel).draw()
        _draw_tools(controls, middle)
        status = middle.with_height(_STATUS_LINES * LINE).with_bottom(middle.bottom)
        _draw_status(canvas, status, *view.status)

        top = middle.y + _BAR_HEIGHT
        place = Rect(middle.x, top, middle.width, status.y - top - 2)
        canvas.rectangle(NIGHT.light, place.inflate(2, 2), width=1)
        canvas.fill(HOLE, place)
        self.frame, self.scale = on_screen(place, scale), scale
        self.camera.fit(self.frame.size)
        return Viewport(
            place, partial(draw_editor_map, view=view, camera=self.camera, tileset=tileset)
        )

    def draw_dimmed(self, canvas: Canvas, stage: Rect, view: EditorView, scale: float) -> None:
        """Draw it all on the canvas, to go behind a page."""
        viewport = self.draw(canvas, stage, view, scale)
        picture = solid(*self.frame.size)
        viewport.draw(picture)
        canvas.blit(picture.scaled(viewport.place.size, smooth=True), viewport.place)
        tint(canvas, stage, NIGHT.shadow, 0.7)


def _divide(stage: Rect) -> tuple[Rect, Rect, Rect]:
    """Return the places of the palette, the map with its bars, and the panel.

    All spare room is the map's. In a tall window the panel moves under the palette to give it more.
    """
    top = stage.y + _BAR_HEIGHT + 2
    tiles = Rect(_MARGIN, top, palette.WIDTH, stage.bottom - top)
    middle = Rect(tiles.right + _MARGIN, top, stage.right - tiles.right - 2 * _MARGIN, tiles.height)
    least, most = _PALETTE_HEIGHTS
    if tiles.height - _LEAST_PANEL_HEIGHT >= least:
        tiles = tiles.with_height(min(most, tiles.height - _LEAST_PANEL_HEIGHT))
        below = tiles.bottom + _MARGIN
        return tiles, middle, Rect(tiles.x, below, tiles.width, stage.bottom - below - 2)
    middle = middle.with_width(middle.width - _PANEL_WIDTH - _MARGIN)
    return tiles, middle, Rect(middle.right + _MARGIN, top, _PANEL_WIDTH, middle.height - 2)


def _draw_bar(controls: Controls, bar: Rect) -> None:
    canvas, view = controls.canvas, controls.view
    canvas.fill(NIGHT.shadow, bar)
    x, y = _MARGIN, bar.y + 2
    for name in ("menu", "save"):
        controls.button(Rect(x, y, button_width(name), BUTTON_HEIGHT), name)
        x += button_width(name) + 2
    for name in ("undo", "redo"):
        controls.icon(Rect(x, y, _TOOL_WIDTH, BUTTON_HEIGHT), name)
        x += _TOOL_WIDTH + 2

    following = Rect(x, y, BUTTON_HEIGHT, BUTTON_HEIGHT).with_right(bar.right - _MARGIN)
    levels = following.with_width(button_width("levels", view.position)).with_right(following.x - 2)
    previous = following.with_right(levels.x - 2)
    controls.icon(previous, "previous")
    controls.button(levels, "levels", view.position)
    controls.icon(following, "next")

    rect = Rect(x + 6, y, previous.x - x - 12, BUTTON_HEIGHT)
    state = " (unsaved)" if view.modified else ""
    name = font.shorten(view.file_name, rect.width - len(state) * font.WIDTH)
    font.write(canvas, name + state, rect, YELLOW.base if state else SLATE.light, align=0.5)


def _draw_tools(controls: Controls, area: Rect) -> None:
    workspace = controls.view.workspace
    rect = Rect(area.x - 1, area.y, _TOOL_WIDTH, BUTTON_HEIGHT)
    for tool in Tool:
        controls.icon(rect, tool.value, chosen=tool is workspace.tool, keyed=True)
        rect = rect.move(_TOOL_WIDTH + 1, 0)
    rect = rect.with_width(button_width("layer", Layer.BOTTOM.value))
    controls.button(rect.with_right(area.right + 1), "layer", workspace.layer.value.capitalize())


def _draw_status(canvas: Canvas, area: Rect, heading: str, sentence: str) -> None:
    line = area.with_height(LINE)
    font.write(canvas, heading, line, WHITE)
    lines = font.wrap(sentence, area.width)
    for text in (*lines[: _STATUS_LINES - 2], " ".join(lines[_STATUS_LINES - 2 :])):
        line = line.move(0, LINE)
        font.write(canvas, text, line, SLATE.base)
