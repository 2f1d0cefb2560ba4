"""The page's pictures: the game on the whole screen, and those that stand in a menu."""

from dataclasses import dataclass
from enum import IntEnum
from math import ceil

from tilecade.pixels.canvas import Canvas
from tilecade.pixels.pages import plot
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.rect import Rect, Size
from tilecade.pixels.scale import TIGHTEST, magnification, on_screen
from tilecade.pixels.scene import Scene
from tilecade.pixels.scenery import mosaic
from tilecade.ui.events import Pick
from tilecade.ui.views.screen import Page, View
from tilecade.web.drawing.canvas import RecordingCanvas

# A map's pixels for each of the canvas's. More would cost a phone much, and show little.
_FINEST_MAP = 2


class Slot(IntEnum):
    """The page's canvases, in the order of `static/pictures.js`."""

    GAME = 0
    MAP = 1  # beneath the game, which has a hole for it
    ASIDE = 2
    LOGO = 3
    PLOT = 4


@dataclass(frozen=True)
class Screen:
    width: float = 640  # in CSS pixels
    height: float = 360
    density: float = 1  # the device's pixels for each of those
    is_touched: bool = False  # the player uses fingers, and not keys or a pad


@dataclass(frozen=True)
class Layout:
    """Where things are, on the canvas."""

    scale: float  # CSS pixels for each of the canvas's
    map: Rect
    page: Rect


class Pictures:
    def __init__(self) -> None:
        self.scene = Scene(draws_pages=False)
        self._canvases: dict[Slot, RecordingCanvas] = {}
        self._scale = self._map_scale = 1.0

    def draw(self, view: View, screen: Screen) -> Layout:
        pixels = round(screen.width * screen.density), round(screen.height * screen.density)
        fitting = min(pixels[0] / TIGHTEST[0], pixels[1] / TIGHTEST[1])
        scale = min(fitting, magnification(*pixels))
        self._scale, self._map_scale = scale / screen.density, min(_FINEST_MAP, ceil(scale))
        canvas = self._canvas(Slot.GAME, (ceil(pixels[0] / scale), ceil(pixels[1] / scale)))
        viewport = self.scene.draw(canvas, view, self._map_scale)
        hole = viewport.place if viewport else Rect()
        canvas.show_in(Slot.GAME, hole)
        if viewport:
            viewport.draw(level := self._canvas(Slot.MAP, on_screen(hole, self._map_scale).size))
            level.show_in(Slot.MAP)
        return Layout(self._scale, hole, self.scene.page_area)

    def draw_page(self, page: Page) -> None:
        if page.aside:
            _show(self.scene.picture_of(page.aside), Slot.ASIDE)
        if page.logo:
            _show(mosaic("logo", 12, shadow=4), Slot.LOGO)
        for row in page.rows:
            if row.plot:
                paper = RecordingCanvas.new((plot.WIDTH, plot.HEIGHT), NIGHT.base)
                plot.draw_plot(paper, row.plot, paper.rect)
                paper.show_in(Slot.PLOT)

    def pick(self, x: float, y: float) -> Pick | None:
        """The position is in CSS pixels."""
        factor = self._map_scale / self._scale
        return self.scene.pick((int(x * factor), int(y * factor)))

    def _canvas(self, slot: Slot, size: Size) -> RecordingCanvas:
        if slot not in self._canvases or self._canvases[slot].rect.size != size:
            self._canvases[slot] = RecordingCanvas.new(size, NIGHT.shadow)
        return self._canvases[slot]


def _show(picture: Canvas, slot: Slot) -> None:
    assert isinstance(picture, RecordingCanvas)
    picture.show_in(slot)
