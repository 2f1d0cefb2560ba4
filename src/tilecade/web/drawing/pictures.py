"""The page's pictures: the game on the whole screen, and those that stand in a menu."""

from dataclasses import dataclass
from enum import IntEnum
from math import ceil

from tilecade.pixels.canvas import Canvas
from tilecade.pixels.handheld.scene import HandheldScene, Room, size_needed
from tilecade.pixels.pages import plot
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.rect import Rect, Size
from tilecade.pixels.scale import TIGHTEST, magnification, on_screen
from tilecade.pixels.scenery import mosaic
from tilecade.pixels.viewport import Viewport
from tilecade.ui.events import Pick
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.screen import Page, View
from tilecade.web.drawing.canvas import RecordingCanvas, drop_if_repeated

# A map's pixels for each of the canvas's. More would cost a phone much, and show little.
_FINEST_MAP = 2
_SIDE_HEIGHT = 140
# The room for buttons, in CSS pixels. Beneath the game it is a bar, or a bar and two rows.
_BAR = 48
_BENEATH = (168, 0.27, 260)  # the least, the share of the screen, and the most
_BESIDE = (56, 0.085, 90)  # of each column: there are three on the left, and two on the right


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
    thumbs: int  # CSS pixels: the height of the buttons beneath the game, or a column's beside it


class Pictures:
    def __init__(self) -> None:
        self.scene = HandheldScene(draws_pages=False)
        self._canvases: dict[Slot, RecordingCanvas] = {}
        self._scale = self._map_scale = 1.0
        self._around_map: list[int] = []  # its commands, which seldom change

    def forget(self) -> None:
        """The browser may have lost what was drawn."""
        self._around_map = []

    def draw(self, view: View, screen: Screen) -> Layout:
        if screen.is_touched or screen.height > screen.width:
            return self._draw_handheld(view, screen)
        pixels = round(screen.width * screen.density), round(screen.height * screen.density)
        fitting = min(pixels[0] / TIGHTEST[0], pixels[1] / TIGHTEST[1])
        scale = min(fitting, magnification(*pixels))
        self._scale, self._map_scale = scale / screen.density, min(_FINEST_MAP, ceil(scale))
        canvas = self._canvas(Slot.GAME, (ceil(pixels[0] / scale), ceil(pixels[1] / scale)))
        return self._finish(canvas, self.scene.draw(canvas, view, self._map_scale), thumbs=0)

    def _draw_handheld(self, view: View, screen: Screen) -> Layout:
        width, height = screen.width, screen.height
        is_upright = height >= width
        least, share, most = _BENEATH if is_upright else _BESIDE
        thumbs = int(max(least, min(share * max(width, height), most))) * screen.is_touched
        if is_upright and view.buttons and not any(button.place for button in view.buttons):
            thumbs = min(thumbs, _BAR)
        if not view.game:
            thumbs = 0
        left, free = 0, (width, height - thumbs)
        if not is_upright:
            left, free = 3 * thumbs, (width - 5 * thumbs, height)
        needed = size_needed(view, is_upright)
        self._scale = scale = min(free[0] / needed[0], free[1] / needed[1])
        is_whole_map = isinstance(view.game, LevelView) and view.game.whole_map
        self._map_scale = _FINEST_MAP if is_whole_map else 1
        canvas = self._canvas(Slot.GAME, (ceil(width / scale), ceil(height / scale)))
        stage = Rect(round(left / scale), 0, round(free[0] / scale), round(free[1] / scale))
        side = Rect(2, 2, stage.x - 2, _SIDE_HEIGHT) if left else Rect()
        viewport = self.scene.draw_in(canvas, Room(stage, side), view, self._map_scale)
        return self._finish(canvas, viewport, thumbs)

    def _finish(self, canvas: RecordingCanvas, viewport: Viewport | None, thumbs: int) -> Layout:
        hole = viewport.place if viewport else Rect()
        canvas.show_in(Slot.GAME, hole)
        self._around_map = drop_if_repeated(self._around_map) if viewport else []
        if viewport:
            viewport.draw(level := self._canvas(Slot.MAP, on_screen(hole, self._map_scale).size))
            level.show_in(Slot.MAP)
        return Layout(self._scale, hole, self.scene.page_area, thumbs)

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
