"""The glowing dots of a red and green LED matrix."""

from functools import cache

from tilecade.blocks.engine import lamps
from tilecade.pixels.canvas import Canvas, blank, solid
from tilecade.pixels.palette import GREEN, NIGHT, RED, YELLOW
from tilecade.pixels.rect import Rect

_LIGHTS = {lamps.GREEN: GREEN, lamps.RED: RED, lamps.YELLOW: YELLOW}


def draw_lamps(canvas: Canvas, field: Rect, width: int, lit: bytes, colour_blind: bool) -> None:
    size = field.width // width
    places = [(field.x + i % width * size, field.y + i // width * size) for i in range(len(lit))]
    pairs = list(zip(lit, places, strict=True))
    canvas.blit_all([(_lamp(lamp, size, colour_blind), place) for lamp, place in pairs])
    reach = size // 4
    glows = [(_glow(lamp, size, reach), (x - reach, y - reach)) for lamp, (x, y) in pairs if lamp]
    canvas.blit_all(glows, add=True)


@cache
def _lamp(lamp: int, size: int, colour_blind: bool) -> Canvas:
    tile = solid(size, size, NIGHT.shadow)
    middle = size // 2
    radius = middle - size // 8
    if lamp == lamps.DARK:
        tile.circle(NIGHT.base, (middle, middle), radius)
        gleam = blank(middle, middle)  # the top left quarter of a ring
        ring = Rect(0, 0, 2 * radius - 2, 2 * radius - 2).centred_on(middle, middle)
        gleam.rectangle(NIGHT.light, ring, width=1, radius=radius - 1)
        tile.blit(gleam, (0, 0))
        return tile
    light = _LIGHTS[lamp]
    rings = (radius, radius - max(1, radius // 4), radius // 3)
    for colour, reach in zip((light.dark, light.base, light.light), rings, strict=True):
        if colour_blind and lamp == lamps.RED:
            for y in range(-reach - 1, reach + 2):  # a diamond
                half = reach + 1 - abs(y)
                tile.rectangle(colour, (middle - half, middle + y, 2 * half + 1, 1))
        else:
            tile.circle(colour, (middle, middle), reach)
    if colour_blind and lamp == lamps.GREEN:
        tile.circle(NIGHT.shadow, (middle, middle), radius // 2)
    return tile


@cache
def _glow(lamp: int, size: int, reach: int) -> Canvas:
    radius = size // 2 + reach
    glow = solid(2 * radius, 2 * radius)
    for ring in range(1, 5):
        red, green, blue = (channel * ring * ring // 80 for channel in _LIGHTS[lamp].base)
        glow.circle((red, green, blue), (radius, radius), radius - (ring - 1) * reach // 3)
    return glow
