"""Which part of the map is in sight, and how large."""

from math import floor

from tilecade.chips.editing.cells import Spot
from tilecade.chips.engine.codes import SIZE
from tilecade.pixels.rect import Rect

_LEAST = 8  # pixels a tile
_STEP = 2  # so that every zoom is a whole number of pixels
_ZOOMS = (1, 1.5, 2, 3, 4, 6)


class Camera:
    """All in pixels of the screen, counted from the corner of the map's frame."""

    def __init__(self) -> None:
        self._frame = (SIZE * _LEAST, SIZE * _LEAST)
        self._zoom = 0
        self._left = self._top = 0
        self.size = _LEAST  # the side of a tile

    @property
    def corner(self) -> tuple[float, float]:
        return self._left / self.size, self._top / self.size

    def fit(self, frame: tuple[int, int]) -> None:
        self._frame = frame
        self._resize()
        self.pan(0, 0)

    def cell_at(self, x: int, y: int) -> Spot:
        return floor((x + self._left) / self.size), floor((y + self._top) / self.size)

    def rect_of(self, spot: Spot) -> Rect:
        size = self.size
        return Rect(spot[0] * size - self._left, spot[1] * size - self._top, size, size)

    def pan(self, dx: int, dy: int) -> None:
        self._left = self._held(self._left + dx, self._frame[0])
        self._top = self._held(self._top + dy, self._frame[1])

    def zoom(self, steps: int, about: tuple[int, int] | None = None) -> None:
        """What is at `about`, or else in the middle, stays there."""
        x, y = about or (self._frame[0] // 2, self._frame[1] // 2)
        before = self.size
        self._zoom = max(0, min(self._zoom + steps, len(_ZOOMS) - 1))
        self._resize()
        self._left = (self._left + x) * self.size // before - x
        self._top = (self._top + y) * self.size // before - y
        self.pan(0, 0)

    def show_all(self) -> None:
        self.zoom(-self._zoom)

    def reveal(self, spot: Spot) -> None:
        frame, cell = Rect(0, 0, *self._frame), self.rect_of(spot)
        if frame.union(cell) != frame:
            self.pan(cell.centerx - frame.centerx, cell.centery - frame.centery)

    def _resize(self) -> None:
        """With no zoom, the whole map fits."""
        fitting = max(_LEAST, min(self._frame) // SIZE // _STEP * _STEP)
        self.size = int(fitting * _ZOOMS[self._zoom])

    def _held(self, offset: int, room: int) -> int:
        spare = SIZE * self.size - room
        return spare // 2 if spare < 0 else max(0, min(offset, spare))
