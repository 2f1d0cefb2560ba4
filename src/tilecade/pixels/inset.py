"""A part of the picture that is drawn in the screen's own pixels, and not on the canvas."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

HOLE = (255, 0, 255)  # not in the palette


class Inset(NamedTuple):
    """It shows wherever the canvas still has the colour HOLE, so things can be drawn over it."""

    place: Rect  # on the canvas
    draw: Callable[[Surface], None]  # is given that part of the screen
