import pygame
import pytest

from tilecade.web.drawing import shapes


def lit_by_pygame(draw):
    surface = pygame.Surface((48, 48))
    draw(surface)
    return {(x, y) for x in range(48) for y in range(48) if surface.get_at((x, y)).r}


def lit_by(areas):
    return {
        (x, y)
        for left, top, width, height in areas
        for x in range(left, left + width)
        for y in range(top, top + height)
    }


@pytest.mark.parametrize("radius", [1, 2, 3, 4, 7, 12, 20])
def test_a_disc_is_the_windows(radius):
    theirs = lit_by_pygame(lambda on: pygame.draw.circle(on, "red", (radius, radius), radius))
    assert lit_by(shapes.rounded(2 * radius, 2 * radius, 0, radius)) == theirs


@pytest.mark.parametrize(("stroke", "radius"), [(0, 0), (2, 0), (0, 4), (1, 2), (1, 3)])
def test_a_box_is_the_windows(stroke, radius):
    theirs = lit_by_pygame(lambda on: pygame.draw.rect(on, "red", (0, 0, 20, 13), stroke, radius))
    assert lit_by(shapes.rounded(20, 13, stroke, radius)) == theirs


@pytest.mark.parametrize("stroke", [1, 2])
def test_a_track_is_the_windows(stroke):
    points = [(3, 3), (8, 3), (16, 11), (16, 30), (4, 30)]
    theirs = lit_by_pygame(lambda on: pygame.draw.lines(on, "red", False, points, stroke))
    assert lit_by(shapes.polyline(points, stroke)) == theirs
