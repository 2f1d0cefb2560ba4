"""A small canvas, shown at a whole number of times its size."""

from pygame import RLEACCEL, Rect, Surface, transform

from tilecade.pixels.palette import NIGHT
from tilecade.play.views import View
from tilecade.window.inset import HOLE, Inset
from tilecade.window.scene import SMALLEST, Scene

_BAND_HEIGHT = 8


def magnification(width: int, height: int) -> int:
    return max(1, min(width // SMALLEST[0], height // SMALLEST[1]))


class Magnifier:
    """Fits one size of screen. The canvas grows to fill it, so there are no bars."""

    def __init__(self, screen: Surface) -> None:
        self.screen_size = screen.size
        self.scale = scale = magnification(*screen.size)
        # A window manager may ignore the minimum size.
        width = max(SMALLEST[0], screen.width // scale)
        height = max(SMALLEST[1], screen.height // scale)
        self.canvas = Surface((width, height), 0, screen)
        self._shown: dict[int, bytes] = {}  # each band's pixels, by its top line
        self._wide = Surface((width * scale, _BAND_HEIGHT), 0, screen)
        self._lines = [self._wide.subsurface(0, y, width * scale, 1) for y in range(_BAND_HEIGHT)]
        self._cover_pixels = b""  # what the canvas last had in the inset's place
        self._cover = Surface((0, 0))

    def forget(self) -> None:
        """The screen no longer holds what was last shown."""
        self._shown.clear()

    def show(self, screen: Surface, scene: Scene, view: View) -> None:
        """Draw a view, and magnify the bands of the canvas that have changed."""
        inset = scene.draw(self.canvas, view, self.scale)
        canvas, scale, pitch = self.canvas, self.scale, self.canvas.get_pitch()
        pixels = memoryview(canvas.get_buffer())  # type: ignore[arg-type]  # the stub omits it
        for top in range(0, canvas.height, _BAND_HEIGHT):
            band = bytes(pixels[top * pitch : (top + _BAND_HEIGHT) * pitch])
            if band != self._shown.get(top):
                self._shown[top] = band
                self._show_band(screen, top, min(_BAND_HEIGHT, canvas.height - top))
        # Less than one of the canvas's pixels may be left over on two sides.
        screen.fill(NIGHT.dark, (canvas.width * scale, 0, scale, screen.height))
        screen.fill(NIGHT.shadow, (0, canvas.height * scale, screen.width, scale))
        if inset:
            self._show_inset(screen, inset)

    def _show_inset(self, screen: Surface, inset: Inset) -> None:
        place = Rect([self.scale * each for each in inset.place]).clip(screen.get_rect())
        if not place:
            return
        inset.draw(screen.subsurface(place))
        over = self.canvas.subsurface(inset.place).copy()
        if (pixels := over.get_buffer().raw) != self._cover_pixels:
            self._cover_pixels, self._cover = pixels, transform.scale_by(over, self.scale)
            self._cover.set_colorkey(HOLE, RLEACCEL)
        screen.blit(self._cover, place)

    def _show_band(self, screen: Surface, top: int, height: int) -> None:
        # Widening each line once and copying it is twice as quick, at 4K, as scaling both ways.
        scale = self.scale
        wide = self._wide.subsurface(0, 0, self._wide.width, height)
        transform.scale(self.canvas.subsurface(0, top, self.canvas.width, height), wide.size, wide)
        screen.fblits(
            (self._lines[y // scale], (0, top * scale + y)) for y in range(height * scale)
        )
