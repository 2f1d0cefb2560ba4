"""The canvas on a pygame surface. Importing this module makes it the kind that painters use."""

from collections.abc import Iterable, Sequence
from typing import Self

from pygame import BLEND_RGB_ADD, RLEACCEL, SRCALPHA, Surface, draw, image, transform

from tilecade.pixels.canvas import Area, use
from tilecade.pixels.palette import Colour
from tilecade.pixels.rect import Position, Rect, Size


class PygameCanvas:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.rect = Rect(0, 0, *surface.size)

    @classmethod
    def new(cls, size: Size, colour: Colour | None) -> Self:
        surface = Surface(size, 0 if colour else SRCALPHA, 32)
        if colour:
            surface.fill(colour)
        return cls(surface)

    @classmethod
    def from_rgba(cls, size: Size, pixels: bytes) -> Self:
        canvas = cls.new(size, None)  # in the screen's order of bytes, which is quicker to blit
        canvas.surface.blit(image.frombuffer(pixels, size, "RGBA"))
        return canvas

    def to_rgb(self) -> bytes:
        return image.tobytes(self.surface, "RGB")

    def scaled(self, size: Size, smooth: bool = False) -> Self:
        return type(self)(
            (transform.smoothscale if smooth else transform.scale)(self.surface, size)
        )

    def finished(self) -> Self:
        self.surface.set_alpha(255, RLEACCEL)
        return self

    def fill(self, colour: Colour, area: Area) -> None:
        self.surface.fill(colour, area)

    def rectangle(self, colour: Colour, area: Area, width: int = 0, radius: int = 0) -> None:
        draw.rect(self.surface, colour, area, width, radius)

    def circle(self, colour: Colour, centre: Position, radius: int, width: int = 0) -> None:
        draw.circle(self.surface, colour, centre, radius, width)

    def lines(self, colour: Colour, points: Sequence[Position], width: int = 1) -> None:
        draw.lines(self.surface, colour, False, points, width)

    def blit(self, picture: Self, place: Position | Rect, opacity: float = 1) -> None:
        source = picture.surface
        if opacity == 1:
            self.surface.blit(source, place)
        else:
            source.set_alpha(round(255 * opacity))
            self.surface.blit(source, place)
            source.set_alpha(255 if source.get_masks()[3] else None)

    def blit_all(self, pictures: Iterable[tuple[Self, Position]], add: bool = False) -> None:
        surfaces = ((picture.surface, place) for picture, place in pictures)
        self.surface.fblits(surfaces, BLEND_RGB_ADD if add else 0)


use(PygameCanvas)
