from dataclasses import replace

import pytest

from tests.support.blocks import HADES, MODERN, PRACTICE, SPRINT, VERSUS
from tests.support.player import Player
from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.controls import DROP, LEFT, RELEASE, ROTATE
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats import replay_file
from tilecade.blocks.formats.fumen.position import position_in
from tilecade.blocks.match.finesse import Press, fewest_presses
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES, Setup
from tilecade.blocks.match.position import Position, position_of
from tilecade.blocks.rules.modes import MODES, find_mode, of_length, rules_for
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.paths import config_dir
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.practice.progress import plot_of
from tilecade.play.blocks.practice.splits import split_rows
from tilecade.play.blocks.replays import ReplayViewer
from tilecade.play.blocks.resume import FRAMES_BETWEEN_LOOKS
from tilecade.play.blocks.series import Series
from tilecade.play.settings.pages import SettingsMenu
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.ui.events import Pick
from tilecade.ui.views.plot import MOST_POINTS

DRILL = MODES.built_in("finesse")


def playing(mode=PRACTICE, rules=MODERN, **more):
    series = Series(rules, mode, rules.first_level, **more)
    player = Player(lambda app: GameScreen(app, series))
    player.wait(COUNTDOWN_FRAMES)
    return player


def board(player):
    return player.view.game.boards[0]


def game(player, seat=0):
    return player.app.screen.recording.match.games[seat]


def verifies(player):
    replay = replay_file.decode(replay_file.encode(player.app.screen.recording.replay()))
    return replay.audit() == (replay.results, [])


def own_mode(tmp_path, keys):
    (tmp_path / "own.toml").write_text(f"version = 1\n{keys}")
    return find_mode(MODERN, tmp_path / "own.toml")


def write_settings(text):
    config_dir().mkdir(parents=True, exist_ok=True)
    (config_dir() / "settings.toml").write_text(text)


@pytest.mark.parametrize("name", RULE_SETS.built_in_paths)
def test_taking_over_keeps_the_position_under_any_rules(name):
    rules = RULE_SETS.built_in(name)
    player = playing(find_mode(rules, "marathon"), rules)
    player.hold("down")
    player.until(lambda: game(player).tally.pieces and game(player).piece, "c", "down")
    before = game(player).copy()
    player.app.push(ReplayViewer(player.app, player.app.screen.recording.replay()))
    viewer = player.app.screen
    viewer.go_to(viewer.length)
    player.tap("t")
    player.until(lambda: game(player).piece)
    taken = game(player)
    assert (taken.board.rows, taken.held, taken.piece.kind, taken.level) == (
        *(before.board.rows, before.held, before.piece.kind, before.level),
    )
    assert taken.queue.copy().peek(500) == before.queue.peek(500)
    assert verifies(player)
    player.tap("escape")
    player.choose("Back to the replay")
    assert player.app.screen is viewer


def test_a_level_that_the_menu_lacks_outlasts_emptying_the_field():
    series = Series(RULE_SETS.built_in("master"), PRACTICE, 437, position=Position(queue="T"))
    player = Player(lambda app: GameScreen(app, series))
    player.tap("escape")
    player.choose("Start from an empty field")
    assert game(player).level == 437
    assert verifies(player)


def test_the_painting_cursor_is_a_red_lamp():
    player = playing(PRACTICE, RULE_SETS.built_in("matrix"))
    player.tap("escape")
    player.choose("Paint the field")
    player.tap("right")
    assert board(player).lamps[-8:-5] == bytes([lamps.DARK, lamps.RED, lamps.DARK])


def test_either_seat_can_be_taken_over():
    player = playing(VERSUS)
    player.tap("enter")
    rows, kind = game(player, 1).board.rows, game(player, 1).piece.kind
    player.tap("escape")
    player.choose("End the game", "Watch the replay")
    player.tap("end")
    player.wait(5)
    player.tap("t")
    player.choose("Player 2")
    assert any(rows)
    assert (game(player).board.rows, game(player).queue.peek(1)) == (rows, [kind])


def test_the_fewest_presses_follow_the_rules():
    wide, o = rules_for(replace(SPRINT, width=16), MODERN), LETTERS.index("O")
    assert fewest_presses(wide, o, [(0, 0), (1, 0), (0, 1), (1, 1)]) == (Press(LEFT, held=True),)
    assert len(fewest_presses(wide, o, [(3, 0), (4, 0), (3, 1), (4, 1)])) == 4
    t = LETTERS.index("T")
    x = HADES.spawns[t][0]
    west = [(x + dx, dy) for dx, dy, _ in HADES.shapes[t][3]]
    assert fewest_presses(HADES, t, west) == (Press(ROTATE),) * 3


@pytest.mark.parametrize(("name", "shown"), [("modern", True), ("league", True), ("retro", False)])
def test_sprint_counts_faults_where_pieces_are_dropped(name, shown):
    rules = RULE_SETS.built_in(name)
    player = playing(find_mode(rules, "sprint"), rules)
    player.tap("left", "right", "space")
    assert (("Faults", "1") in board(player).stats) is shown


def test_a_terminals_repeats_to_the_wall_are_one_press():
    match = Match(Setup(MODERN, PRACTICE, 1, 1, position=Position(queue="OO")))
    for codes in [[LEFT, LEFT + RELEASE]] * 6 + [[DROP]] + [[LEFT], [LEFT + RELEASE]] * 4:
        match.step([codes])
    assert (match.finesse.judged, match.finesse.faults) == (1, 0)
    match.step([[DROP]])
    assert match.finesse.faults == 1


def test_the_drill_names_the_players_keys_and_gives_the_piece_back():
    write_settings('[keys.solo]\nleft = "j"')
    player = playing(DRILL)
    kind = game(player).piece.kind
    player.tap("j", "j", "right", "space")
    player.wait(1)
    assert (game(player).piece.kind, game(player).tally.pieces) == (kind, 0)
    assert [each.text for each in board(player).callouts] == ["TRY AGAIN", "J"]
    target = board(player).hint
    player.tap("j")
    assert board(player).ghost == target
    player.tap("space", "u")
    assert (game(player).tally.pieces, board(player).hint) == (1, ())
    assert ("Faults", "1") in board(player).stats
    assert verifies(player)


def test_a_faulty_piece_does_not_finish_the_drill(tmp_path):
    player = playing(
        own_mode(tmp_path, 'rows = 1\nretry_faults = true\nfield = "###....###"\nqueue = "I"')
    )
    player.tap("left", "right", "space")
    player.wait(1)
    assert not game(player).ending
    player.tap("space")
    assert game(player).ending == "goal"
    assert verifies(player)


def test_redo_brings_back_the_piece_and_its_fault():
    player = playing()
    player.tap("left", "right", "space")
    rows = board(player).rows
    player.tap("u")
    assert ("Faults", "0") in board(player).stats
    player.tap("y")
    assert board(player).rows == rows
    assert ("Faults", "1") in board(player).stats
    assert verifies(player)


def test_gravity_stays_off_through_a_restart_and_has_a_menu_item():
    player = playing()
    player.tap("g", "r")
    player.wait(COUNTDOWN_FRAMES)
    piece = board(player).piece
    player.wait(200)
    assert board(player).piece == piece
    player.tap("escape")
    player.set("Gravity", "on")
    player.tap("escape")
    player.wait(COUNTDOWN_FRAMES + 200)
    assert board(player).piece != piece
    assert verifies(player)


def test_new_default_keys_give_way_to_an_earlier_file():
    write_settings('[keys.solo]\nrotate = "y"\n[keys.player1]\nhold = "g"')
    settings, solo = Settings.load(), options.BLOCKS_KEYS["solo"]
    assert (settings.clashes, settings.keys(solo["redo"]), settings.keys(solo["gravity"])) == (
        *([], (), ()),
    )


def test_a_painted_position_is_played_and_copied():
    player = playing()
    player.tap("escape")
    player.choose("Paint the field")
    player.tap("f", "space")
    assert player.view.notice == "A row needs a gap."
    player.tap("pad_up", "pad_x", pad=0)
    player.hold("space")
    player.tap("right")
    player.release("space")
    player.app.handle(Pick(7, 1))
    player.tap("right", "c", "q")
    player.type("t, x")
    player.tap("enter")
    player.type("t, s z")
    player.tap("enter", "enter")
    painted = Position("II.....I..\n.GGGGGGGGG", "TSZ", "I")
    assert player.app.screen.series.position == painted
    player.wait(COUNTDOWN_FRAMES)
    assert position_of(game(player)).board == painted.board
    assert verifies(player)
    player.tap("escape")
    player.choose("Copy as a fumen")
    copied = position_in(player.view.page.copied)
    assert (copied.board.split(), copied.queue[:3], copied.hold) == (
        painted.board.split(),
        "TSZ",
        "I",
    )


@pytest.mark.parametrize(
    ("length", "rows"),
    [(1, [1]), (10, [5, 10]), (45, [10, 20, 30, 40, 45]), (1000, [*range(100, 1001, 100)])],
)
def test_splits_suit_the_length(length, rows):
    assert split_rows(length) == rows


def test_splits_are_against_the_best_run_and_results_are_plotted(tmp_path):
    mode = own_mode(tmp_path, f'rows = 40\nwidth = 4\nqueue = "{"I" * 20}"')
    player = playing(of_length(mode, 10))
    player.wait(60)
    player.tap(*["space"] * 10)
    player.until(lambda: player.title == "High score")
    player.wait(60)
    player.tap("enter")
    player.choose("Play again")
    player.wait(COUNTDOWN_FRAMES + 29)
    player.tap(*["space"] * 5)
    assert ("Split", "-0.50") in board(player).stats
    assert board(player).callouts[0].text == "AHEAD"
    player.wait(90)
    player.tap(*["space"] * 5)
    player.until(lambda: player.title == "High score")
    player.tap("enter")
    assert ("Splits", "1.00 s behind") in player.rows
    player.choose("Splits")
    assert [(row[0], row[3]) for row in player.rows[1:3]] == [("5", "-0.50"), ("10", "+1.00")]
    player.tap("escape")
    player.choose("High scores", "Progress")
    assert player.view.page.rows[1].plot.points == ((0, 0), (1, 0))


def test_many_games_make_a_small_plot():
    plot = plot_of([(0, score) for score in range(10_000)], max, str)
    assert (len(plot.points), plot.top, plot.points[-1][1]) == (MOST_POINTS, "9999", 1)
    assert list(plot.points) == sorted(plot.points)


def test_player_2_follows_the_shared_handling_until_it_is_changed():
    write_settings("version = 1\n[handling]\ndas = 100\narr = 5\n")
    player = Player(SettingsMenu)
    player.choose("Player 2's handling")
    player.set("ARR", "7 ms")
    player.set("Half turn", "off")
    player.tap("escape")
    assert not Settings.load().problems
    player = playing(VERSUS)
    player.tap("e", "9")
    assert [game(player, seat).piece.orientation for seat in (0, 1)] == [2, 0]
    replay = replay_file.decode(replay_file.encode(player.app.screen.recording.replay()))
    handlings = [each.handling for each in replay.setup.players]
    assert [(each.das, each.arr) for each in handlings] == [(100, 5), (100, 7)]


def test_resuming_counts_down_with_the_clock_stopped_and_keeps_held_keys():
    player = playing(SPRINT)
    paused = game(player)
    player.hold("right")
    player.tap("escape")
    player.release("right")
    player.hold("left")
    frames = paused.frames
    assert not board(player).piece
    player.tap("escape", "space")
    assert (board(player).banner, bool(board(player).piece)) == ("3", True)
    player.until(lambda: board(player).banner not in ("3", "2", "1"))
    assert (game(player).frames, game(player).tally.pieces) == (frames, 0)
    player.wait(40)
    assert min(x for x, _, _ in board(player).piece) == 0
    assert verifies(player)


@pytest.mark.parametrize(("mode", "shown"), [(SPRINT, False), (PRACTICE, True)])
def test_pausing_again_gives_no_second_look_at_a_ranked_game(mode, shown):
    player = playing(mode)
    player.tap(*["escape"] * 4)
    assert (board(player).banner, bool(board(player).piece)) == ("3", shown)
    player.wait(COUNTDOWN_FRAMES + FRAMES_BETWEEN_LOOKS)
    player.tap("escape", "escape")
    assert board(player).piece
