"""Each key does one thing, and the footer says which."""

import pytest

from tests.play.blocks.test_screens import board, playing
from tests.play.chips.test_screens import playing as playing_chips
from tests.play.chips.test_screens import ticks
from tests.support.blocks import BUTTERFLY, HADES, MATRIX, MODERN
from tests.support.player import Player
from tilecade.chips import Ruleset
from tilecade.net.bots.opponents import BotSeat
from tilecade.play.chips.keymap import action_of, key_hints
from tilecade.play.editor.playtest import Playtest
from tilecade.store.settings.file import Settings
from tilecade.store.settings.options import BLOCKS_KEYS
from tilecade.terminal.keyboard import Keyboard
from tilecade.ui.events import Key


@pytest.fixture
def write(home):
    home.mkdir()
    return (home / "settings.toml").write_text


def outcome(player, key):
    game = player.app.screen.recording.match.games[0]
    player.tap(key)
    if player.title:
        return "pause"
    if board(player).banner == "3":
        return "restart"
    return "hold" if game.held else "drop" if game.tally.pieces else None


def footer(player):
    return {hint.does: hint.key for hint in player.view.hints}


@pytest.mark.parametrize(
    ("rules", "mode", "typed", "does"),
    [
        (MODERN, "marathon", "", "hold"),
        (MODERN, "versus", "", "drop"),
        (HADES, "marathon", "", "drop"),
        (HADES, "versus", "", "drop"),
        (MATRIX, "marathon", "", "drop"),
        (BUTTERFLY, "marathon", "", None),
        (MODERN, "marathon", "[keys.solo]\nhold = f", None),
        (MODERN, "marathon", "[keys.solo]\ndrop = lshift", "drop"),
        (MODERN, "marathon", "[keys.player1]\ndrop = lshift", "drop"),
        (MODERN, "marathon", "[keys.player1]\ndrop = lshift, space", "drop"),
        (
            MODERN,
            "marathon",
            "[keys.player1]\ndrop = lshift\n[keys.solo]\nhold = c, lshift",
            "hold",
        ),
        (HADES, "marathon", "[keys.player1]\ndrop = space", None),
        (HADES, "marathon", "[keys.solo]\nhold = lshift", None),
        (HADES, "marathon", "[keys.solo]\nhold = c, lshift", "drop"),
    ],
)
def test_left_shift(write, rules, mode, typed, does):
    write(typed)
    assert outcome(playing(mode, rules), "lshift") == does


def test_left_shift_holds_against_a_bot():
    assert outcome(playing("versus", bot=BotSeat(0)), "lshift") == "hold"


def test_a_hold_key_does_not_drop_where_there_is_no_hold(write):
    write("[keys.solo]\nhold = space\ndrop = f")
    assert outcome(playing(rules=HADES), "space") is None


def test_adding_a_drop_key_for_player_1_leaves_shift_as_hold():
    player = Player()
    player.choose("Settings", "Keys")
    player.set("For", "blocks, player 1")
    player.select("Hard drop")
    player.tap("tab", "f", "escape")
    assert outcome(playing(), "lshift") == "hold"


def act(player, script):
    """+key goes down, -key comes up, and a number is frames."""
    for word in script.split():
        if word.isdigit():
            player.wait(int(word))
        else:
            player.app.handle(Key(word[1:], word[0] == "+"))
    player.wait(1)


def presses(player, seat=0):
    return player.app.screen.recording.match.games[seat].presses


@pytest.mark.parametrize(
    ("mode", "rules"), [("versus", HADES), ("versus", MODERN), ("marathon", MODERN)]
)
@pytest.mark.parametrize(
    ("script", "real"),
    [
        ("-lshift +kp4 6 -kp4 +lshift", 1),
        ("-lshift 1 +kp4 6 -kp4 1 +lshift 5 -lshift +kp8 -kp8 +lshift", 1),
        ("-lshift +kp4 4 +kp8 4 -kp4 +lshift 30 -lshift 9 -kp8 +lshift", 1),
        ("-lshift +kp4 6 -kp4 +lshift 5 -lshift 5 +lshift", 2),
        ("-lshift 5 +kp4 6 -kp4 +lshift", 2),
        ("-lshift +kp4 6 -kp4 5 +lshift", 2),
        ("-lshift +kp4 20 +lshift 5 -kp4 +lshift", 2),
        ("-lshift +right 6 -right +lshift", 2),
    ],
)
def test_num_locks_false_shifts_are_not_presses(mode, rules, script, real):
    player = playing(mode, rules)
    act(player, f"+lshift 9 {script}")
    assert presses(player) == real + (mode != "versus" and "right" in script)


def test_nor_are_they_in_a_terminal():
    player, keyboard = playing("versus", HADES), Keyboard()
    shift_down, shift_up = "\x1b[57441;130:1u", "\x1b[57441;129:3u"
    for sent in (shift_down, shift_up + "\x1b[57417;129:1u", "\x1b[57417;129:3u" + shift_down):
        for event in keyboard.feed(sent, 0):
            player.app.handle(event)
        player.wait(6)
    assert (presses(player, 0), presses(player, 1)) == (1, 1)


@pytest.mark.parametrize("typed", ["drop = x\nrestart = x", "restart = x\ndrop = x"])
def test_restart_loses_a_shared_key_and_leaves_the_footer(write, typed):
    write(f"[keys.solo]\nrotate = up\n{typed}")
    player = playing()
    assert "line 4: x " in player.app.problems[0] and "line 3" in player.app.problems[0]
    assert footer(player)["hard drop"] == "X" and "restart" not in footer(player)
    assert outcome(player, "x") == "drop"


@pytest.mark.parametrize(
    ("typed", "key", "does", "message"),
    [
        ("drop = r", "r", "drop", "r is also restart by default; using it for drop"),
        ("drop = up", "up", "drop", "up is also rotate by default; using it for drop"),
        ("hold = p", "p", "hold", "p is also pause; using it for hold"),
        ("drop = esc", "escape", "pause", "escape is kept for pause; not using it for drop"),
        ("drop = f11", "f11", None, "f11 is kept for full screen; not using it for drop"),
    ],
)
def test_a_clash_with_a_default_or_reserved_key_is_named(write, typed, key, does, message):
    write(f"[keys.solo]\n{typed}")
    player = playing()
    assert player.app.problems == [f"settings.toml line 2: {message}"]
    shown = [hint.key for hint in player.view.hints]
    assert len(set(shown)) == len(shown) and "F11" not in shown
    assert outcome(player, key) == does


def test_player_1s_typed_key_beats_player_2s_default(write):
    write("[keys.player1]\ndrop = enter")
    player = playing("versus")
    assert "line 2: enter is also drop under [keys.player2]" in player.app.problems[0]
    assert (footer(player)["P1"], footer(player)["P2"]) == ("A D W Enter", "Left Right Up Num 0")
    assert outcome(player, "enter") == "drop"


@pytest.mark.parametrize("group", ["pad", "chips_pad"])
def test_pad_buttons_clash_too(write, group):
    write(f"[keys.{group}]\nhint = a\nleft = start")
    first, second = Player().app.problems
    assert "line 2: pad_a is also" in first and "line 3: pad_start is kept for pause" in second


def test_chips_keys_clash_too(write):
    write("[keys.chips]\nhint = r")
    settings = Settings.load()
    assert action_of(settings, "r") == "hint"
    assert [hint.does for hint in key_hints(settings, "restart", "hint")] == ["hint"]


def test_a_key_may_differ_between_games_that_do_not_share_it(write):
    write("[keys.solo]\nhold = a\n[keys.player2]\nhold = x\n[keys.chips]\nmap = c")
    assert Player().app.problems == []


def test_the_keys_page_shows_what_works_and_makes_no_clash(write):
    write("[keys.player1]\nhold = f\n[keys.player2]\nhold = c, slash\nleft = d")
    player = Player()
    player.choose("Settings", "Keys")
    player.set("For", "blocks, player 1")
    assert ("Right", "none") in player.rows
    player.choose("Use the defaults", "Left")
    player.tap("p")
    assert player.rows == [("Press the key for left.",), ("P is kept for pause.",)]
    player.tap("escape", "escape")
    assert Player().app.problems == []
    assert Settings.load().get(BLOCKS_KEYS["player2"]["hold"]) == ("slash",)


def test_a_chips_key_keeps_its_meaning_on_the_card_of_a_death(write):
    write("[keys.chips]\nrewind = enter")
    player = playing_chips(Ruleset.MS, "@.~")
    player.hold("right")
    player.until(lambda: player.view.game.card and ticks(player))
    player.release("right")
    assert "Space to retry, Enter to rewind" in str(player.view.game.card)
    player.tap("enter")
    assert ticks(player) and "ASSISTED" in player.view.game.status.tags


def test_a_chips_key_beats_looking_round_the_map(write):
    write("[keys.chips]\nmap = pageup")
    player = playing_chips(Ruleset.MS, "@.~")
    player.tap("pageup")
    assert player.app.screen.attempt.scene.whole_map and footer(player)["look"] == "PgDn"


def test_a_chips_key_keeps_its_meaning_in_the_editors_trial(write):
    write("[keys.chips]\nrestart = f5")
    player = playing_chips(Ruleset.MS, "@.~")
    player.app.push(playtest := Playtest(player.app, player.app.screen.attempt.timeline, None))
    player.tap("f5")
    assert player.app.screen is playtest and footer(player)["restart"] == "F5"


@pytest.mark.parametrize("key", ["t", "space", "comma"])
def test_the_viewers_own_keys_beat_the_map_key(write, key):
    write(f"[keys.chips]\nmap = {key}, m")
    player = playing_chips(Ruleset.MS, "@.X")
    player.hold("right")
    player.until(lambda: player.title)
    player.choose("Watch the replay")
    assert footer(player)["map"] == "M"
