from io import BytesIO

import pygame
import pytest
from PIL import Image

from tests.support.chips import level_from_picture
from tests.support.packs import run_east
from tilecade.chips import Ruleset, Tile
from tilecade.chips.runs.start import start_engine
from tilecade.pixels.chips import films
from tilecade.pixels.chips.films import film_of
from tilecade.pixels.chips.pictures import picture_of_game, picture_of_level

CORRIDOR = level_from_picture("@...........X ############# ~&-^<$SOT*;:h RGYUrgyuwfsm!")


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def frames(film):
    with Image.open(BytesIO(film.gif)) as gif:
        for index in range(gif.n_frames):
            gif.seek(index)
            yield gif.convert("RGB").tobytes(), gif.info["duration"]


@pytest.mark.parametrize("pair", ["hH", ".`", ".,", "B1"])
def test_level_shows_what_the_game_hides(pair):
    levels = [level_from_picture(f"@{each}", {"1": (Tile.BLOCK, Tile.FIRE)}) for each in pair]
    assert len({pixels(picture_of_level(level)) for level in levels}) == 2
    assert len({pixels(picture_of_game(start_engine(each, Ruleset.MS))) for each in levels}) == 1


@pytest.mark.parametrize("whole_map", [False, True])
@pytest.mark.parametrize("ruleset", Ruleset)
def test_gif_holds_each_frame_exactly(ruleset, whole_map):
    run = run_east(CORRIDOR, ruleset)
    film = film_of(CORRIDOR, run, scale=1, whole_map=whole_map)
    shown = list(frames(film))
    drawn = list(films._frames(CORRIDOR, run, 1, whole_map))
    assert (film.won, film.speed) == (True, 1)
    assert [frame for frame, _ in shown] == [pixels(picture) for picture, _ in drawn]
    assert sum(ms for _, ms in shown) == pytest.approx(1000 * sum(s for _, s in drawn), abs=10)
    assert len({frame for frame, _ in shown[: run.ticks]}) == run.ticks  # it moves on every tick


def test_scale_magnifies_the_players_view():
    first, _ = next(frames(film_of(CORRIDOR, run_east(CORRIDOR), scale=3)))
    assert first == pixels(picture_of_game(start_engine(CORRIDOR, Ruleset.MS), 48))


def test_long_run_is_sped_up(monkeypatch):
    monkeypatch.setattr(films, "MOST_FRAMES", 50)
    film = film_of(CORRIDOR, run_east(CORRIDOR, wait=1000), scale=1)
    assert film.speed == 21
    assert len(list(frames(film))) < 70


def test_large_gif_is_sped_up(monkeypatch):
    run = run_east(CORRIDOR)
    most = len(film_of(CORRIDOR, run).gif) // 2
    monkeypatch.setattr(films, "MOST_BYTES", most)
    film = film_of(CORRIDOR, run)
    assert film.speed > 1
    assert len(film.gif) <= most + 1
