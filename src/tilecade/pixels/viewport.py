"""A part of the picture that is drawn at the screen's own resolution, and not magnified."""

from collections.abc import Callable
from typing import NamedTuple

from tilecade.pixels.canvas import Canvas
from tilecade.pixels.rect import Rect

HOLE = (255, 0, 255)  # not in the palette


class Viewport(NamedTuple):
    """It shows wherever the canvas still has the colour HOLE, so things can be drawn over it."""

    place: Rect  # on the canvas
    draw: Callable[[Canvas], None]  # is given that part of the screen
