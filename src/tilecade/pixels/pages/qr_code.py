"""A QR code, black on white."""

from functools import lru_cache

from tilecade.pixels.canvas import Canvas, from_rgba
from tilecade.ui.views.screen import QrCode

_MODULES = (b"\xff\xff\xff\xff", b"\x00\x00\x00\xff")
_LARGEST = 264
_LEAST_MODULE = 3


def side_of(code: QrCode, spare: int) -> int:
    """Each module gets the same whole number of pixels."""
    modules = len(code.rows)
    return modules * max(_LEAST_MODULE, min(spare, _LARGEST) // modules)


@lru_cache(maxsize=4)
def picture_of_code(code: QrCode, side: int = _LARGEST) -> Canvas:
    pixels = b"".join(_MODULES[dark] for row in code.rows for dark in row)
    side = side_of(code, side)
    return from_rgba(len(code.rows), len(code.rows), pixels).scaled((side, side))
