"""Pixel art, kept in assets/art as named grids of palette letters, and the commonest shapes."""

from collections.abc import Sequence
from functools import cache, lru_cache

from tilecade.pixels import ASSETS
from tilecade.pixels.canvas import Canvas, from_rgba, solid
from tilecade.pixels.palette import COLOURS, Colour
from tilecade.pixels.rect import Rect

TRANSPARENT = "."
Grid = Sequence[str]  # its rows
_RGBA = {TRANSPARENT: bytes(4)} | {letter: bytes((*rgb, 255)) for letter, rgb in COLOURS.items()}


@cache
def grids(sheet: str) -> dict[str, list[str]]:
    """Return the pictures of a sheet by name. Each is its rows, under a line like "[name]"."""
    found: dict[str, list[str]] = {}
    for line in (ASSETS / "art" / f"{sheet}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            rows = found[line.strip("[]")] = []
        elif line and not line.startswith(";"):
            rows.append(line)
    return found


def spots(grid: Grid) -> list[tuple[int, int, str]]:
    """Return x, y and the letter of everything in a grid that is not transparent."""
    return [
        (x, y, letter)
        for y, row in enumerate(grid)
        for x, letter in enumerate(row)
        if letter != TRANSPARENT
    ]


def picture_of(grid: Grid, ink: Colour | None = None) -> Canvas:
    """Return a grid in its own colours, or only its shape in one ink."""
    rgba = dict.fromkeys(COLOURS, bytes((*ink, 255))) | {TRANSPARENT: bytes(4)} if ink else _RGBA
    return from_rgba(len(grid[0]), len(grid), b"".join(map(rgba.__getitem__, "".join(grid))))


@cache
def sprite(sheet: str, name: str, ink: Colour | None = None) -> Canvas:
    return picture_of(grids(sheet)[name], ink)


def box(canvas: Canvas, rect: Rect, fill: Colour, edge: Colour, radius: int = 3) -> None:
    canvas.rectangle(fill, rect, radius=radius)
    canvas.rectangle(edge, rect, width=1, radius=radius)


def title_bar(canvas: Canvas, rect: Rect, colour: Colour) -> None:
    """Fill a rectangle whose top corners are round."""
    canvas.rectangle(colour, rect, radius=3)
    canvas.fill(colour, rect.with_height(3).with_bottom(rect.bottom))


def tint(canvas: Canvas, rect: Rect, colour: Colour, strength: float) -> None:
    """Tint a part of the canvas, from not at all (0) to wholly (1)."""
    canvas.blit(_tinting(rect.width, rect.height, colour), rect, strength)


_tinting = lru_cache(maxsize=64)(solid)
