"""A small canvas, shown large with sharp pixels.

Where the scale is not whole, a pixel of the screen that lies across an edge takes its share of
each side. So no edge is more than one pixel wide, and all strokes have the same weight.
"""

from math import ceil

from pygame import RLEACCEL, Surface, mask, transform

from tilecade.pixels.palette import NIGHT
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.pixels.scale import STEPS, TIGHTEST, magnification, on_screen
from tilecade.pixels.scene import Scene
from tilecade.pixels.viewport import HOLE, Viewport
from tilecade.ui.views.screen import View

_BAND_HEIGHT = STEPS  # which is a whole number of the screen's lines at any scale
_BLACK = (0, 0, 0)


class Magnifier:
    """Fits one size of screen. The canvas grows to fill it, so there are no bars."""

    def __init__(self, screen: Surface) -> None:
        self.screen_size = screen.size
        self.scale = scale = magnification(*screen.size)
        # A window manager may ignore the minimum size.
        width = max(TIGHTEST[0], ceil(screen.width / scale))
        height = max(TIGHTEST[1], ceil(screen.height / scale))
        # The canvas is a part of this, which is a whole number of the screen's pixels each way.
        self._padded = Surface((_padded(width), _padded(height)), depth=32)
        self.canvas = self._padded.subsurface(0, 0, width, height)
        self._shown: dict[int, bytes] = {}  # each band's pixels, by its top line
        self._wide = Surface((int(self._padded.width * scale), _BAND_HEIGHT), depth=32)
        self._copies, self._blends = _line_plan(self._wide, scale)
        self._covered = (Rect(), b"")  # the viewport's place, and what the canvas last had there
        self._cover = Surface((0, 0))  # that, magnified

    def forget(self) -> None:
        """The screen no longer holds what was last shown."""
        self._shown.clear()

    def show(self, screen: Surface, scene: Scene, view: View) -> None:
        if viewport := scene.draw(PygameCanvas(self.canvas), view, self.scale):
            self._show_with_viewport(screen, viewport)
        else:
            if self._covered[1]:
                self._covered = (Rect(), b"")
                self.forget()
            self._show_changes(screen)

    def _show_with_viewport(self, screen: Surface, viewport: Viewport) -> None:
        place = screen.get_rect().clip(on_screen(viewport.place, self.scale))
        over = self.canvas.subsurface(viewport.place).copy()
        covered = (viewport.place, over.get_buffer().raw)
        changed, self._covered = covered != self._covered, covered
        stencil = self._stencil(viewport.place) if changed and self.scale % 1 else None
        if self.scale % 1:  # HOLE must not be blended into the edges around it
            over.set_colorkey(HOLE)
            self.canvas.fill(NIGHT.shadow, viewport.place)
            self.canvas.blit(over, viewport.place)
        if stencil:
            self.forget()
        self._show_changes(screen)
        if stencil:
            self._cover = Surface(place.size, depth=32)
            self._cover.fblits([(each, (-place.x, -place.y)) for each in (screen, stencil)])
        elif changed:
            self._cover = transform.scale_by(over, self.scale)
        if changed:
            self._cover.set_colorkey(HOLE, RLEACCEL)
        if place:
            viewport.draw(PygameCanvas(screen.subsurface(place)))
            screen.blit(self._cover, place)

    def _stencil(self, place: Rect) -> Surface:
        """Return a picture of the screen with HOLE where the viewport shows, and else clear."""
        holes = mask.from_threshold(self.canvas.subsurface(place), HOLE, (1, 1, 1))
        small = Surface(self._padded.size, depth=32)
        holes.to_surface(small, setcolor=HOLE, unsetcolor=None, dest=place.topleft)
        stencil = transform.scale_by(small, self.scale)
        stencil.set_colorkey(_BLACK)
        return stencil

    def _show_changes(self, screen: Surface) -> None:
        """Magnify the bands of the canvas that have changed."""
        padded, pitch = self._padded, self._padded.get_pitch()
        pixels = memoryview(padded.get_buffer())  # type: ignore[arg-type]  # the stub omits it
        for top in range(0, padded.height, _BAND_HEIGHT):
            band = bytes(pixels[top * pitch : (top + _BAND_HEIGHT) * pitch])
            if band != self._shown.get(top):
                self._shown[top] = band
                self._show_band(screen, top)

    def _show_band(self, screen: Surface, top: int) -> None:
        # Widening each line once and copying it is twice as quick, at 4K, as scaling both ways.
        scale, wide = self.scale, self._wide
        band = self._padded.subsurface(0, top, self._padded.width, _BAND_HEIGHT)
        if scale % 1:
            transform.smoothscale(transform.scale_by(band, (ceil(scale), 1)), wide.size, wide)
        else:
            transform.scale(band, wide.size, wide)
        first = int(top * scale)
        screen.fblits([(line, (0, first + y)) for line, y in self._copies])
        screen.blits([(line, (0, first + y)) for line, y in self._blends], doreturn=False)


def _padded(length: int) -> int:
    return ceil(length / STEPS) * STEPS


_Lines = list[tuple[Surface, int]]


def _line_plan(band: Surface, scale: float) -> tuple[_Lines, _Lines]:
    """Return the band's line for each of the screen's, and the lines to blend over some of them."""

    def line(y: int) -> Surface:
        return band.subsurface(0, y, band.width, 1)

    copies = [(line(int(y / scale)), y) for y in range(int(band.height * scale))]
    blends = []
    for y in range(band.height):
        if above := y * scale % 1:
            share = line(y)
            share.set_alpha(round(255 * (1 - above)))
            blends.append((share, int(y * scale)))
    return copies, blends
