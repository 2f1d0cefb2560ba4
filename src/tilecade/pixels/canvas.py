"""All that a painter may ask of the thing it draws on.

Nothing here reads pixels back, so an implementation may simply record the calls. Painters cache
the canvases that they make and share them: never draw on one that a cached function returned.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, Self

from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Position, Rect, Size

Area = tuple[int, int, int, int]  # a Rect, or just its four numbers


class Canvas(Hashable, Protocol):
    """Nothing is anti-aliased, and what falls outside the canvas is clipped."""

    rect: Rect  # all of it

    @classmethod
    def new(cls, size: Size, colour: Colour | None) -> Self:
        """Return a canvas of one colour, or else a transparent one."""

    @classmethod
    def from_rgba(cls, size: Size, pixels: bytes) -> Self:
        """The pixels are four bytes each, row by row."""

    def scaled(self, size: Size, smooth: bool = False) -> Self:
        """Return a copy at another size."""

    def finished(self) -> Self:
        """Return it, with the hint that it is to be blitted often and has no partial alpha."""

    def fill(self, colour: Colour, area: Area) -> None: ...

    def rectangle(self, colour: Colour, area: Area, width: int = 0, radius: int = 0) -> None:
        """Draw an outline just inside the area, or with no width fill it. Corners may be round."""

    def circle(self, colour: Colour, centre: Position, radius: int, width: int = 0) -> None:
        """Draw a ring just inside the radius, or with no width a disc."""

    def lines(self, colour: Colour, points: Sequence[Position], width: int = 1) -> None: ...

    def blit(self, picture: Self, place: Position | Rect, opacity: float = 1) -> None:
        """Draw another canvas over this one, with its top left at that of the place."""

    def blit_all(self, pictures: Iterable[tuple[Self, Position]], add: bool = False) -> None:
        """With `add`, the pictures' colours are added to those beneath, as light is."""


_implementation: type[Canvas]


def use(implementation: type[Canvas]) -> None:
    """Say which canvases painters make. A process has one kind, as their caches are global."""
    global _implementation
    _implementation = implementation


def blank(width: int, height: int) -> Canvas:
    return _implementation.new((width, height), None)


def solid(width: int, height: int, colour: Colour = (0, 0, 0)) -> Canvas:
    return _implementation.new((width, height), colour)


def from_rgba(width: int, height: int, pixels: bytes) -> Canvas:
    return _implementation.from_rgba((width, height), pixels)
