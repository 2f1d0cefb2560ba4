from itertools import combinations

import pygame
import pytest

from tilecade.blocks.engine import lamps, pieces
from tilecade.pixels.blocks.looks import painter_of
from tilecade.pixels.leds import draw_lamps
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.ui.looks import LOOKS


def dark_shape(surface):
    """The pixels that are darker than the middle grey, whatever the hue."""
    grey = pygame.transform.grayscale(surface)
    values = {(x, y): grey.get_at((x, y)).r for x in range(grey.width) for y in range(grey.height)}
    middle = (min(values.values()) + max(values.values())) / 2
    return {place for place, value in values.items() if value < middle}


@pytest.mark.parametrize("name", ["modern", "hades"])
@pytest.mark.parametrize("size", [12, 14])
def test_colour_blind_kinds_differ_by_shape_in_greyscale(name, size):
    look = painter_of(LOOKS[name], True)
    middle = pygame.Rect(size // 2 - 4, size // 2 - 4, 8, 8)
    shapes = {k: dark_shape(look.tile(k, size).surface.subsurface(middle)) for k in range(1, 9)}
    for one, other in combinations(shapes, 2):
        assert len(shapes[one] ^ shapes[other]) >= 12, (one, other)


def test_colour_blind_lamps_differ_by_shape():
    shapes = []
    for lamp in (lamps.RED, lamps.GREEN, lamps.YELLOW):
        canvas = PygameCanvas(pygame.Surface((26, 26), depth=32))
        draw_lamps(canvas, canvas.rect, 1, bytes([lamp]), True)
        shapes.append(dark_shape(canvas.surface))
    assert all(len(one ^ other) >= 40 for one, other in combinations(shapes, 2))


@pytest.mark.parametrize(
    ("links", "rounded"),
    [
        (0, {"top left", "top right", "bottom left", "bottom right"}),
        (pieces.LINK_RIGHT, {"top left", "bottom left"}),
        (pieces.LINK_UP | pieces.LINK_LEFT, {"bottom right"}),
        (pieces.LINK_UP | pieces.LINK_DOWN, set()),
    ],
)
def test_hades_rounds_only_outer_corners(links, rounded):
    tile = painter_of(LOOKS["hades"], False).tile(pieces.L_PIECE | links, 14).surface
    corners = {
        "top left": (0, 0),
        "top right": (12, 0),
        "bottom left": (0, 12),
        "bottom right": (12, 12),
    }
    assert {name for name, place in corners.items() if not tile.get_at(place).a} == rounded


def test_the_lcd_has_one_ink_for_every_kind():
    look = painter_of(LOOKS["butterfly"], False)
    assert (
        len({pygame.image.tobytes(look.tile(kind, 14).surface, "RGB") for kind in range(1, 9)}) == 1
    )
