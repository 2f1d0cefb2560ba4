"""The drop key in a terminal that reports no releases."""

import pytest

from tests.play.blocks.test_screens import playing
from tilecade.ui.events import Key


def type_keys(player, name, *gaps):
    """Tap a key once for each gap, which is the frames that pass after it."""
    for gap in gaps:
        player.app.handle(Key(name, True, may_be_repeat=True))
        player.app.handle(Key(name, False))
        player.wait(gap)


def game_of(player):
    return player.app.screen.recording.match.games[0]


@pytest.mark.parametrize(("pause", "repeat"), [(15, 2), (30, 5), (40, 3), (60, 2)])
def test_a_held_key_drops_one_piece_and_the_next_tap_another(pause, repeat):
    player = playing("sprint")
    type_keys(player, "space", pause, *[repeat] * 10, 0, repeat, 15)
    assert game_of(player).tally.pieces == 1
    type_keys(player, "space", 1)
    assert game_of(player).tally.pieces == 2


@pytest.mark.parametrize("gaps", [(8, 8, 8), (20, 20, 20), (2, 2, 2), (20, 0, 0), (2, 20, 2)])
def test_every_tap_drops_a_piece(gaps):
    player = playing("sprint")
    type_keys(player, "space", *gaps, 7)
    assert game_of(player).tally.pieces == 4


def test_a_drop_that_waits_comes_before_the_next_key():
    typed, plain = playing("sprint", seed=3), playing("sprint", seed=3)
    type_keys(typed, "space", 20, 1)
    type_keys(typed, "left", 1)
    type_keys(typed, "space", 1)
    plain.tap("space", "space", "left", "space")
    assert game_of(typed).tally.pieces == 3
    assert game_of(typed).board.rows == game_of(plain).board.rows
