import json
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.ui.looks import LOOKS

WITHOUT_PYGAME = """
import sys
sys.modules.update(pygame=None, PIL=None)
from tests.support.recording_canvas import main
main()
"""


def test_every_kind_of_screen_is_drawn_on_another_canvas_with_no_pygame():
    command = [sys.executable, "-c", WITHOUT_PYGAME]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    drawn = json.loads(done.stdout)
    assert list(drawn) == ["menu", *LOOKS, "editor", "level"]
    assert all(calls["canvas"] > 3 for calls in drawn.values())
    # Nine cells each way, and the whole map.
    assert drawn["level"]["viewport"] >= 9 * 9
    assert drawn["editor"]["viewport"] >= 32 * 32


@pytest.mark.parametrize("ground", [None, (0, 0, 0)])
def test_a_picture_blitted_faintly_is_itself_unchanged(ground):
    picture, canvas = PygameCanvas.new((2, 1), ground), PygameCanvas.new((2, 2), (0, 0, 100))
    picture.fill((200, 0, 0), (0, 0, 1, 1))
    canvas.blit(picture, (0, 0), opacity=0.5)
    canvas.blit(picture, (0, 1))
    assert canvas.surface.get_at((0, 0))[:3] == pytest.approx((100, 0, 50), abs=1)
    assert canvas.surface.get_at((0, 1))[:3] == (200, 0, 0)
    assert canvas.surface.get_at((1, 1))[:3] == (ground or (0, 0, 100))


@pytest.mark.parametrize("numbers", [(0, 0, 4, 6), (-3, 5, 7, 1)])
def test_a_rect_measures_as_pygames_does(numbers):
    ours, theirs = Rect(*numbers), pygame.Rect(numbers)
    assert (ours.center, ours.right, ours.bottom) == (theirs.center, *theirs.bottomright)
    assert ours.inflate(3, -2) == tuple(theirs.inflate(3, -2))
    assert ours.centred_on(9, -9) == tuple(theirs.move_to(center=(9, -9)))
    assert ours.union(Rect(2, 2, 9, 1)) == tuple(theirs.union(2, 2, 9, 1))
    points = [(x, y) for x in range(-4, 8) for y in range(-1, 8)]
    assert list(map(ours.contains, points)) == list(map(theirs.collidepoint, points))
