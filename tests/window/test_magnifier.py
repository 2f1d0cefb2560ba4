from itertools import pairwise

import pygame
import pytest

from tilecade.pixels.scale import magnification
from tilecade.ui.views.screen import View
from tilecade.window.magnifier import Magnifier

SCALES = {
    (640, 360): 1,
    (800, 600): 1.25,
    (1024, 768): 1.5,
    (1080, 1920): 1.625,
    (1279, 719): 2,
    (1366, 700): 2,
    (1366, 768): 2,
    (1600, 900): 2.5,
    (1920, 1017): 2.75,
    (1920, 1080): 3,
    (3440, 1440): 4,
    (3840, 2160): 6,
}


class Grid:
    """A scene of thin white lines, five pixels apart."""

    def draw(self, canvas, view, scale):
        canvas.fill("black", canvas.rect)
        for place in range(2, 45, 5):
            canvas.fill("white", (place, 0, 1, canvas.rect.height))
            canvas.fill("white", (0, place, canvas.rect.width, 1))


@pytest.mark.parametrize("size", SCALES)
def test_the_picture_fills_ordinary_windows(size):
    screen = pygame.Surface(size, depth=32)
    screen.fill("magenta")
    magnifier = Magnifier(screen)
    magnifier.show(screen, Grid(), View())
    assert magnifier.scale == SCALES[size]
    assert pygame.mask.from_threshold(screen, "magenta", (1, 1, 1)).count() == 0


def test_the_picture_grows_steadily_with_the_window():
    heights = range(360, 2161)
    scales = [magnification(-(-16 * height // 9), height) for height in heights]
    assert all(1 <= after / before <= 1.15 for before, after in pairwise(scales))
    assert all(scale * 360 / height > 0.88 for scale, height in zip(scales, heights, strict=True))


@pytest.mark.parametrize("size", [(720, 405), (1024, 768), (1080, 1920), (1920, 1017)])
@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_strokes_have_one_weight_and_edges_of_one_pixel_at_most(size, way):
    screen = pygame.Surface(size, depth=32)
    magnifier = Magnifier(screen)
    magnifier.show(screen, Grid(), View())
    scale = magnifier.scale
    for start in range(0, 40, 5):
        across = range(int(start * scale), int((start + 5) * scale))
        light = [screen.get_at((way[0] * each, way[1] * each)).g / 255 for each in across]
        assert sum(light) == pytest.approx(scale, abs=0.05)
        assert sum(0.02 < each < 0.98 for each in light) <= 2
