"""Pixel art, kept in assets/art as named grids of palette letters.

Cached surfaces, here and in the rest of the package, are shared: copy one before changing it.
"""

from functools import cache, lru_cache

from pygame import SRCALPHA, Rect, Surface, draw

from tilecade.pixels import ASSETS
from tilecade.pixels.palette import COLOURS, Colour

TRANSPARENT = "."


def blank(width: int, height: int) -> Surface:
    return Surface((width, height), SRCALPHA, 32)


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


def spots(grid: list[str]) -> list[tuple[int, int, str]]:
    """Return x, y and the letter of everything in a grid that is not transparent."""
    return [
        (x, y, letter)
        for y, row in enumerate(grid)
        for x, letter in enumerate(row)
        if letter != TRANSPARENT
    ]


@cache
def sprite(sheet: str, name: str, ink: Colour | None = None) -> Surface:
    """Return a picture in its own colours, or only its shape in one ink."""
    grid = grids(sheet)[name]
    surface = blank(len(grid[0]), len(grid))
    for x, y, letter in spots(grid):
        surface.set_at((x, y), ink or COLOURS[letter])
    return surface


def box(surface: Surface, rect: Rect, fill: Colour, edge: Colour, radius: int = 3) -> None:
    draw.rect(surface, fill, rect, border_radius=radius)
    draw.rect(surface, edge, rect, width=1, border_radius=radius)


def wash(surface: Surface, rect: Rect, colour: Colour, strength: float) -> None:
    """Tint a part of the surface, from not at all (0) to wholly (1)."""
    film = _film(rect.size, colour)
    film.set_alpha(round(255 * strength))
    surface.blit(film, rect)


@lru_cache(maxsize=64)
def _film(size: tuple[int, int], colour: Colour) -> Surface:
    film = Surface(size, depth=32)
    film.fill(colour)
    return film
