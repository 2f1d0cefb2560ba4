from dataclasses import replace
from itertools import count

import pytest

from tests.support.blocks import MODERN, PRACTICE
from tests.support.player import Player
from tilecade.blocks.engine.controls import DROP, GIVE_UP
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.replay import Recording
from tilecade.play.blocks.replays import ReplayViewer

FRAMES = 10_000


@pytest.fixture(scope="module")
def replay():
    recording = Recording(Setup(MODERN, PRACTICE, 1, 1))
    for inputs in [*[[DROP]] * 20, *[[]] * (FRAMES - 21), [GIVE_UP]]:
        recording.step([inputs])
    return recording.replay()


@pytest.fixture(autouse=True)
def slow_machine(monkeypatch):
    monkeypatch.setattr("time.perf_counter", count().__next__)


def test_a_long_seek_is_spread_over_frames_and_space_stops_it(replay):
    player = Player(lambda app: ReplayViewer(app, replay))
    viewer = player.app.screen
    player.tap("end")
    assert 0 < viewer.position < FRAMES and "seeking" in player.view.transport.label
    player.tap("space")
    stopped = viewer.position
    player.wait(5)
    assert viewer.position == stopped and "paused" in player.view.transport.label
    player.tap("end")
    player.until(lambda: viewer.position == FRAMES, frames=20)
    player.tap("home", "end")
    assert viewer.position == FRAMES


def test_the_viewer_stops_where_the_game_ends(replay):
    player = Player(lambda app: ReplayViewer(app, replace(replay, frames=10 * FRAMES)))
    player.tap("end")
    player.wait(20)
    assert player.view.transport.label == "2:46 / 2:46  1x  ended"
