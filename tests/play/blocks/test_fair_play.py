"""What is kept, what is ranked, and what a pause may show or change."""

import pytest

from tests.play.blocks.test_screens import board, playing, stored
from tests.support.blocks import BUTTERFLY, HADES, MARATHON, MATRIX, MODERN
from tests.support.player import Player
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Recording
from tilecade.cli.blocks.network import headless
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import Series
from tilecade.ui.events import Interrupted, Key, Pads, Quit


@pytest.mark.parametrize("keys", [(), ("r",), ("escape", "up", "enter")], ids=str)
@pytest.mark.parametrize("frames", [10, 200])
def test_a_game_without_a_piece_leaves_the_record_file_alone(tmp_path, keys, frames):
    best = tmp_path / "records" / "best.json"
    best.parent.mkdir()
    best.write_text("a real replay")
    player = Player(lambda app: GameScreen(app, Series(MODERN, MARATHON, 1, record_to=best)))
    player.wait(frames)
    player.tap(*keys)
    player.app.handle(Quit())
    assert (list(best.parent.iterdir()), best.read_text()) == ([best], "a real replay")


def test_nor_does_a_bot_on_the_network_record_one(tmp_path):
    unplayed = Recording(Setup(MODERN, MARATHON, seed=0, level=1))
    headless._record(unplayed, tmp_path / "best.json")
    assert not (tmp_path / "best.json").exists()


@pytest.mark.parametrize("mode", ["marathon", "sprint", "versus"])
@pytest.mark.parametrize("seed", [None, 0, 7])
def test_only_a_game_with_unknown_pieces_is_ranked(mode, seed):
    player = playing(mode, seed=seed)
    player.tap("r")
    player.until(lambda: board(player).piece)
    player.tap("space")
    if mode == "sprint":
        player.app.screen.recording.match.games[0].tally.lines = 40
    player.until(lambda: player.title, "space")
    assert stored(player)[0].ranked is (seed is None)
    assert ("Not ranked" in player.words) is (seed is not None)


def shows_pieces(player):
    return any(
        any([*b"".join(each.rows), *(each.lamps or b""), *each.previews, each.hold])
        or any([each.piece, each.ghost, each.effects])
        for each in (player.view.game.boards if player.view.game else ())
    )


@pytest.mark.parametrize("event", [Interrupted(), Key("p", True), Pads(0)])
@pytest.mark.parametrize(
    ("mode", "rules"), [("sprint", MODERN), ("versus", HADES), ("marathon", MATRIX)]
)
def test_a_ranked_game_is_hidden_for_as_long_as_it_is_paused(mode, rules, event):
    player = playing(mode, rules)
    player.app.handle(Pads(1))
    player.tap("c", "space")
    player.app.handle(event)
    assert player.title == "Paused" and not shows_pieces(player)
    player.choose("Settings", "Blocks")
    assert not shows_pieces(player)
    player.tap("escape", "escape")
    assert player.title == "Paused" and not shows_pieces(player)
    player.choose("End the game")
    assert shows_pieces(player)


def test_practice_stays_in_sight_when_paused():
    player = playing("practice")
    player.tap("escape")
    assert shows_pieces(player)


@pytest.mark.parametrize(
    ("page", "named"), [("Handling", "DAS, ARR"), ("Blocks", "messiness"), ("Chips", "stepping")]
)
def test_settings_that_wait_for_the_next_game_say_so_in_a_pause(page, named):
    paused, at_home = playing(), Player()
    paused.tap("escape")
    for player in (paused, at_home):
        player.choose("Settings", page)
    assert named in paused.rows[0][0] and "next game" in paused.rows[0][0]
    assert "next game" not in at_home.words


def test_handling_changed_in_a_pause_comes_with_the_restart():
    player = playing()
    player.tap("escape")
    player.choose("Settings", "Handling", "Use the fast preset")
    player.tap("escape", "escape")
    player.choose("Restart")
    assert player.app.screen.recording.match.games[0].handling.arr == 0


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [MODERN, HADES, BUTTERFLY], ids=lambda rules: rules.name)
def test_undo_after_a_top_out_leaves_room_to_play(rules, seed, tmp_path):
    player = playing("practice", rules, seed=seed, record_to=tmp_path / "game.json")
    player.until(lambda: board(player).lost, "space", "s")
    game = player.app.screen.recording.match.games[0]
    at_the_top = game.tally.pieces
    player.tap("u")
    pieces = game.tally.pieces
    assert at_the_top - 4 <= pieces <= at_the_top
    player.wait(120)
    assert (board(player).lost, game.tally.pieces) == (False, pieces)
    player.tap("u")
    assert game.tally.pieces == pieces - 1
    player.app.handle(Quit())
    replay = replay_file.decode((tmp_path / "game.json").read_bytes())
    assert replay.audit() == (replay.results, [])


def test_undo_goes_back_to_a_position_that_never_had_much_room():
    player = playing("practice", position=Position("GGGGGGGGG.\n" * 19, "OOO", ""))
    start = board(player).rows
    player.until(lambda: board(player).lost, "space")
    player.tap("u")
    assert (board(player).lost, board(player).rows) == (False, start)
