import random

import pytest

from tests.support.blocks import FIRST_RULE_SETS, HADES, MATRIX, MODERN, VERSUS
from tests.support.platform import memory_platform
from tests.support.player import Player
from tilecade.blocks.formats import replay_file
from tilecade.blocks.rules.modes import find_mode, modes_of
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import COUNTDOWN_FRAMES, Series
from tilecade.store.database.games import Games
from tilecade.ui.events import Interrupted, Key, Pads, Point, Quit, Text
from tilecade.ui.key_names import KEYS, PAD_BUTTONS


def playing(mode="marathon", rules=MODERN, **choices):
    series = Series(rules, find_mode(rules, mode), rules.first_level, **choices)
    player = Player(lambda app: GameScreen(app, series))
    player.wait(COUNTDOWN_FRAMES + 1)
    return player


def board(player, seat=0):
    return player.view.game.boards[seat]


def columns(player):
    return [min(x for x, _, _ in each.piece) for each in player.view.game.boards]


def top_out(player, key="space"):
    player.until(lambda: board(player).lost, key)
    player.until(lambda: player.title)


def stored(player):
    return Games(player.app.database).recent()


def test_from_the_menu_to_a_named_high_score_and_its_replay():
    player = Player()
    player.choose("Blocks", "Start")
    assert board(player).banner == "3"
    top_out(player)
    assert player.title == "High score"
    assert [game.name for game in stored(player)] == ["Player"]  # safe before the name is typed
    player.type("Zoë \x1b[31m漢字漢字")
    player.tap("enter")
    assert player.title == "Game over" and "piece" in player.rows[0][0]
    assert player.ears.heard.count("blocks.count") == 3

    again = Player()
    again.choose("Blocks", "High scores")
    assert again.rows[-1][:2] == ("1", "Zoë [31m漢字")
    again.choose("1")
    again.tap("end")
    assert board(again).rows == board(player).rows


@pytest.mark.parametrize("rules", FIRST_RULE_SETS, ids=lambda rules: rules.name)
def test_every_mode_plays_to_its_results_and_keeps_a_true_replay(rules):
    for name, mode in modes_of(rules).items():
        if mode.puzzles:
            continue
        player = playing(name, rules)
        player.until(lambda p=player: board(p).banner not in ("", "GO"), "space", "s", "s", "s")
        if mode.undoable:
            player.tap("escape")
            player.choose("End the game")
        player.until(lambda p=player: p.title)
        replay = replay_file.decode(Games(player.app.database).replay(stored(player)[0].id))
        assert (replay.setup.mode, replay.audit()[0]) == (mode, replay.results)


def test_reaching_the_goal_is_not_called_a_loss():
    player = playing("sprint")
    player.tap("space")
    player.app.screen.recording.match.games[0].tally.lines = 40
    player.until(lambda: player.title)
    player.tap("enter")
    assert player.title == "Complete" and "blocks.win" in player.ears.heard


def test_an_unfinished_sprint_has_no_place_in_the_scores():
    player = playing("sprint")
    top_out(player)
    assert (player.title, stored(player)[0].ranked) == ("Game over", False)


@pytest.mark.parametrize("key", ["space", "enter"])
def test_a_hand_that_goes_on_dropping_does_not_skip_the_results(key):
    player = playing("versus")
    player.until(lambda: player.title, key)
    results = player.app.screen
    for _ in range(10):
        player.tap(key)
        player.wait(12)
    assert player.app.screen is results
    player.wait(30)
    player.tap(key)
    assert board(player).banner == "3"


def test_two_players_share_a_keyboard_and_rounds_are_counted():
    player = playing("versus", HADES)
    before = columns(player)
    player.tap("a", "kp6", "right", "6")
    assert columns(player) == [before[0] - 1, before[1] + 3]
    assert (board(player).name, board(player).attacker) == ("Player 1", "Player 2")
    for _ in range(2):
        top_out(player, "lshift")
        assert player.title == "Player 2 wins"
        rows = player.rows
        player.choose("Play again")
    assert ("Rounds", "0", "2") in rows
    scores = Player()
    scores.choose("Blocks", "High scores")
    scores.set("Rules", "hades")
    scores.set("Mode", VERSUS.name)
    assert scores.rows[-1] == ("1", "Player 2", "2")


@pytest.mark.parametrize(("pads", "pad", "moved"), [(1, 0, [0, 1]), (2, 0, [1, 0]), (2, 1, [0, 1])])
def test_pads_take_seats(pads, pad, moved):
    player = playing("versus")
    player.app.handle(Pads(pads))
    before = columns(player)
    player.tap("pad_right", pad=pad)
    assert [now - then for now, then in zip(columns(player), before, strict=True)] == moved


@pytest.mark.parametrize("event", [Interrupted(), Key("p", True), Pads(0)])
def test_a_pause_stops_the_clock_and_lets_go_of_the_keys(event):
    player = playing("practice")
    player.app.handle(Pads(1))
    player.hold("left")
    player.wait(1)
    before = board(player)
    player.app.handle(event)
    player.wait(100)
    assert (player.title, board(player), player.ears.paused) == ("Paused", before, True)
    player.release("left")
    player.tap("escape")
    player.wait(COUNTDOWN_FRAMES + 30)
    assert (board(player).piece, player.ears.paused) == (before.piece, False)


def test_an_action_stays_held_while_either_of_its_keys_is():
    player = playing()
    player.hold("left")
    player.hold("a")
    player.release("left")
    player.wait(30)
    assert columns(player) == [0]


def test_practice_undoes_even_a_top_out():
    player = playing("practice")
    player.until(lambda: board(player).lost, "space")
    player.wait(200)
    player.tap("u")
    assert player.title is None and not board(player).lost


def test_the_matrix_scrolls_its_count_and_waits_for_the_start_button():
    player = playing(rules=MATRIX)
    top_out(player)
    pictures = set()
    for _ in range(100):
        player.wait(6)
        pictures.add(board(player).lamps)
    assert len(pictures) > 8 and player.title == "Game over"
    player.tap("space")
    assert board(player).banner == "3"


def test_closing_or_restarting_keeps_the_game(tmp_path):
    player = playing(record_to=tmp_path / "game.json")
    player.tap("space", "r")
    player.wait(COUNTDOWN_FRAMES)
    player.tap("space", "space")
    player.app.handle(Quit())
    assert [(game.pieces, game.ranked) for game in stored(player)] == [(2, True), (1, False)]
    assert replay_file.decode((tmp_path / "game.json").read_bytes()).results[0].pieces == 2


def test_a_failed_save_is_a_message_and_the_results_still_come(home):
    home.write_text("a file where the folder should be")
    player = playing()
    top_out(player)
    assert player.title == "Game over" and str(home) in player.app.problems[-1]


def test_the_viewer_pauses_steps_seeks_speeds_up_and_exports(home):
    player = playing()
    player.wait(900)
    top_out(player)
    player.tap("enter")
    player.choose("Watch the replay")
    viewer = player.app.screen
    player.tap("space", "home")
    positions = []
    for key in ("period", "period", "comma", "right", "right", "left"):
        player.tap(key)
        positions.append(viewer.position)
    assert positions == [1, 2, 1, 301, 601, 301]
    player.tap("up", "up", "space", "e")
    assert viewer.position == 309 and "4x" in player.view.transport.label
    (exported,) = (home / "replays").iterdir()
    assert replay_file.decode(exported.read_bytes()).frames == viewer.length


@pytest.mark.parametrize("seed", range(3))
def test_random_keys_clicks_and_text_reach_many_screens_and_break_none(seed):
    def new_player():
        # The keys reach chips too, and here its solver searches inside a frame.
        return Player(platform=memory_platform(solver_seconds=0.02))

    chance, player, seen = random.Random(seed), new_player(), set()
    names = [*sorted(KEYS | PAD_BUTTONS), *["enter", "down", "right", "space", "escape"] * 25]
    for _ in range(2500):
        if not player.app.running:
            player = new_player()
        seen.add(type(player.app.screen))
        name = chance.choice(names)
        key = Key(name, chance.random() < 0.7, 0 if name in PAD_BUTTONS else None)
        point = Point(chance.randrange(14), chance.random() < 0.5, chance.choice([-1, 0, 0, 1]))
        player.app.handle(chance.choice([key] * 9 + [point, Text("é\0"), Pads(1), Interrupted()]))
        player.wait(chance.choice([1, 1, 20]))
        if player.app.running:
            player.app.view()
    assert len(seen) >= 8


def test_recording_keeps_the_file_that_was_there_and_no_game_of_its_own(tmp_path):
    (path := tmp_path / "best.json").write_bytes(b"my best")
    player = playing(record_to=path)
    player.tap("space", "r")
    player.wait(COUNTDOWN_FRAMES)
    player.tap("space", "space")
    player.app.handle(Quit())
    assert [copy.read_bytes() for copy in tmp_path.glob("best.json.*")] == [b"my best"]
    assert player.app.problems[0].endswith("best.json.kept-1")
