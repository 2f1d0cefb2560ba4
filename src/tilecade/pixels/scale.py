"""How many of the screen's pixels one of the canvas's is, and converting between the two."""

from math import floor

from tilecade.pixels.rect import Rect

SMALLEST = (640, 360)  # the least window, and the canvas that the layouts are made for
TIGHTEST = (632, 348)  # the least canvas that they fit
STEPS = 8  # a scale is a whole number of eighths, which a float holds exactly
_WHOLE_SHARE = 0.9  # a whole number is the crispest, and worth a tenth of the size


def magnification(width: int, height: int) -> float:
    fitting = min(STEPS * width // SMALLEST[0], STEPS * height // SMALLEST[1]) / STEPS
    whole = max(1, min(width // TIGHTEST[0], height // TIGHTEST[1]))
    return whole if whole >= _WHOLE_SHARE * fitting else fitting


def on_screen(place: Rect, scale: float) -> Rect:
    left, top, right, bottom = (
        floor(edge * scale + 0.5) for edge in (place.x, place.y, place.right, place.bottom)
    )
    return Rect(left, top, right - left, bottom - top)


def on_canvas(pixel: tuple[int, int], scale: float) -> tuple[int, int]:
    return floor((pixel[0] + 0.5) / scale), floor((pixel[1] + 0.5) / scale)
