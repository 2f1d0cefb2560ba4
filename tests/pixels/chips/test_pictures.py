from io import BytesIO

import pygame
import pytest
from PIL import Image

from tests.support.chips import level_from_picture
from tests.support.packs import run_east
from tilecade.chips import Ruleset, Tile
from tilecade.chips.runs.start import start_engine
from tilecade.pixels.chips import gifs
from tilecade.pixels.chips.gifs import gif_of
from tilecade.pixels.chips.pictures import picture_of_game, picture_of_level

CORRIDOR = level_from_picture("@...........X ############# ~&-^<$SOT*;:h RGYUrgyuwfsm!")


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def frames(gif):
    with Image.open(BytesIO(gif.data)) as image:
        for index in range(image.n_frames):
            image.seek(index)
            yield image.convert("RGB").tobytes(), image.info["duration"]


@pytest.mark.parametrize("pair", ["hH", ".`", ".,", "B1"])
def test_level_shows_what_the_game_hides(pair):
    levels = [level_from_picture(f"@{each}", {"1": (Tile.BLOCK, Tile.FIRE)}) for each in pair]
    assert len({pixels(picture_of_level(level)) for level in levels}) == 2
    assert len({pixels(picture_of_game(start_engine(each, Ruleset.MS))) for each in levels}) == 1


@pytest.mark.parametrize("whole_map", [False, True])
@pytest.mark.parametrize("ruleset", Ruleset)
def test_gif_holds_each_frame_exactly(ruleset, whole_map):
    run = run_east(CORRIDOR, ruleset)
    gif = gif_of(CORRIDOR, run, scale=1, whole_map=whole_map)
    shown = list(frames(gif))
    drawn = list(gifs._frames(CORRIDOR, run, 1, whole_map))
    assert (gif.won, gif.speed) == (True, 1)
    assert [frame for frame, _ in shown] == [pixels(picture) for picture, _ in drawn]
    assert sum(ms for _, ms in shown) == pytest.approx(1000 * sum(s for _, s in drawn), abs=10)
    assert len({frame for frame, _ in shown[: run.ticks]}) == run.ticks  # it moves on every tick


def test_scale_magnifies_the_players_view():
    first, _ = next(frames(gif_of(CORRIDOR, run_east(CORRIDOR), scale=3)))
    assert first == pixels(picture_of_game(start_engine(CORRIDOR, Ruleset.MS), 48))


def test_long_run_is_sped_up(monkeypatch):
    monkeypatch.setattr(gifs, "MOST_FRAMES", 50)
    gif = gif_of(CORRIDOR, run_east(CORRIDOR, wait=1000), scale=1)
    assert gif.speed == 21
    assert len(list(frames(gif))) < 70


def test_large_gif_is_sped_up(monkeypatch):
    run = run_east(CORRIDOR)
    most = len(gif_of(CORRIDOR, run).data) // 2
    monkeypatch.setattr(gifs, "MOST_BYTES", most)
    gif = gif_of(CORRIDOR, run)
    assert gif.speed > 1
    assert len(gif.data) <= most + 1
