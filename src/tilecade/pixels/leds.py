"""The glowing dots of a red and green LED matrix."""

from functools import cache

from pygame import BLEND_RGB_ADD, Rect, Surface, draw

from tilecade.blocks.engine import lamps
from tilecade.pixels.palette import GREEN, NIGHT, RED, YELLOW

_LIGHTS = {lamps.GREEN: GREEN, lamps.RED: RED, lamps.YELLOW: YELLOW}


def draw_lamps(surface: Surface, field: Rect, width: int, lit: bytes, colour_blind: bool) -> None:
    size = field.width // width
    places = [(field.x + i % width * size, field.y + i // width * size) for i in range(len(lit))]
    pairs = list(zip(lit, places, strict=True))
    surface.fblits([(_lamp(lamp, size, colour_blind), place) for lamp, place in pairs])
    reach = size // 4
    glows = [(_glow(lamp, size, reach), (x - reach, y - reach)) for lamp, (x, y) in pairs if lamp]
    surface.fblits(glows, BLEND_RGB_ADD)


@cache
def _lamp(lamp: int, size: int, colour_blind: bool) -> Surface:
    tile = Surface((size, size), depth=32)
    tile.fill(NIGHT.shadow)
    middle = size // 2
    radius = middle - size // 8
    if lamp == lamps.DARK:
        draw.circle(tile, NIGHT.base, (middle, middle), radius)
        draw.circle(tile, NIGHT.light, (middle, middle), radius - 1, 1, draw_top_left=True)
        return tile
    light = _LIGHTS[lamp]
    rings = (radius, radius - max(1, radius // 4), radius // 3)
    for colour, reach in zip((light.dark, light.base, light.light), rings, strict=True):
        if colour_blind and lamp == lamps.RED:
            corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
            points = [(middle + x * (reach + 1), middle + y * (reach + 1)) for x, y in corners]
            draw.polygon(tile, colour, points)
        else:
            draw.circle(tile, colour, (middle, middle), reach)
    if colour_blind and lamp == lamps.GREEN:
        draw.circle(tile, NIGHT.shadow, (middle, middle), radius // 2)
    return tile


@cache
def _glow(lamp: int, size: int, reach: int) -> Surface:
    radius = size // 2 + reach
    glow = Surface((2 * radius, 2 * radius), depth=32)
    for ring in range(1, 5):
        colour = [channel * ring * ring // 80 for channel in _LIGHTS[lamp].base]
        draw.circle(glow, colour, (radius, radius), radius - (ring - 1) * reach // 3)
    return glow
