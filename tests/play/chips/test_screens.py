import random
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.chips import level_from_picture
from tests.support.packs import run_east
from tests.support.player import Player
from tests.support.tworld import tworld_accepts
from tests.support.waiting import wait_for
from tilecade import chips
from tilecade.chips import Origin, Ruleset, Tile
from tilecade.chips.model.pack import Chapter, Story
from tilecade.play.chips.menus.levels import LevelsMenu
from tilecade.play.chips.pack_level import open_level
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.chips.replay import ReplayViewer
from tilecade.store.packs import exchange, library
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.ui.events import Dropped, Interrupted, Key, Pick

both = pytest.mark.parametrize("ruleset", list(Ruleset))
ROOM = "@...........~ ............. ............."


def pack_of(*pictures, **fields):
    levels = [
        level_from_picture(picture, number=number, password=f"PWD{number}", **fields)
        for number, picture in enumerate(pictures, 1)
    ]
    return chips.Pack(levels=tuple(levels), name="Trial")


def browsing(pack, ruleset=Ruleset.MS):
    player = Player()
    player.playthrough = Playthrough(player.app, pack, ruleset)
    player.app.push(LevelsMenu(player.playthrough))
    return player


def playing(ruleset, *pictures, **fields):
    player = browsing(pack_of(*pictures, **fields), ruleset)
    open_level(player.playthrough, 0)
    return player


def place(player):
    return player.view.game.focus


def ticks(player):
    return player.app.screen.attempt.timeline.engine.tick


def steps(player, *keys):
    for key in keys:
        player.tap(key)
        player.wait(14)


@both
def test_a_win_is_scored_kept_and_leads_to_the_next_level(ruleset):
    player = playing(ruleset, "@$SX", "@.X", time_limit=100, chips_needed=1)
    assert "Password: PWD1" in player.view.game.card.paragraphs
    steps(player, "right", "right", "right")
    player.until(lambda: player.title)
    assert ("Score", str(500 + 10 * 100)) in player.rows
    assert {"chips.chip", "chips.socket", "chips.win"} <= set(player.ears.heard)
    player.choose("Next level")
    assert player.view.game.status.number == 2
    assert browsing(player.playthrough.pack, ruleset).rows[0] == ("Play", "level 2")


@both
def test_short_taps_are_never_lost(ruleset):
    player = playing(ruleset, ROOM)
    player.tap("right", "right", "down", "right", "up")
    player.wait(90)
    assert place(player) == (3, 0)


@both
@pytest.mark.parametrize("delay", range(13))
def test_an_unhurried_tap_is_one_step_whenever_it_comes(ruleset, delay):
    player = playing(ruleset, ROOM)
    player.tap("space")
    player.wait(delay)
    player.hold("right")
    player.wait(8)
    player.release("right")
    player.wait(40)
    assert place(player) == (1, 0)


@both
def test_movement_is_drawn_smoothly_on_every_frame(ruleset):
    player = playing(ruleset, ROOM)
    player.hold("right")
    places = []
    for _ in range(60):
        player.wait(1)
        places.append(place(player)[0])
    strides = {round(b - a, 3) for a, b in pairwise(places)}
    assert strides == {0.076 if ruleset is Ruleset.MS else 0.083}


def test_smooth_ms_can_be_turned_off():
    player = playing(Ruleset.MS, ROOM)
    player.app.settings.set(options.SMOOTH_MS, False)
    player.tap("right")
    assert place(player) == (1, 0)


def test_the_camera_stops_at_the_edges():
    view = playing(Ruleset.MS, ROOM).view.game
    corners = [replace(view, focus=(at, at)).corner(9, 9) for at in (0, 4, 10.5, 31)]
    assert corners == [(0, 0), (0, 0), (6.5, 6.5), (23, 23)]


@pytest.mark.parametrize(("ruleset", "end"), [(Ruleset.MS, (1, 0)), (Ruleset.LYNX, (3, 0))])
def test_two_held_keys_are_the_later_under_ms_and_a_diagonal_under_lynx(ruleset, end):
    player = playing(ruleset, "@...")
    player.hold("up")
    player.wait(20)
    player.hold("right")
    player.hold("down")
    player.wait(60)
    assert place(player) == end


def test_a_terminals_key_repeat_walks_steadily_and_stops_with_the_key():
    player = playing(Ruleset.LYNX, ROOM)
    for pause in [20, *[2] * 25]:
        for down in (True, False):
            player.app.handle(Key("right", down, may_be_repeat=True))
        player.wait(pause)
    at_release = place(player)[0]
    player.wait(100)
    assert at_release > 4 and place(player)[0] - at_release < 1.5


def test_a_click_walks_there_under_ms_only():
    for ruleset, end in [(Ruleset.MS, (3, 2)), (Ruleset.LYNX, (0, 0))]:
        player = playing(ruleset, ROOM)
        player.app.handle(Pick(3, 2))
        player.wait(120)
        assert place(player) == end


@both
def test_a_death_names_its_cause_and_rewinds_as_far_as_the_start(ruleset):
    player = playing(ruleset, ROOM)
    player.hold("right")
    player.until(lambda: player.view.game.card and ticks(player))
    player.release("right")
    assert player.view.game.card.title == "Drowned"
    player.tap("z")
    paused_at = ticks(player)
    player.wait(60)
    assert (player.view.game.card, ticks(player)) == (None, paused_at)
    assert "ASSISTED" in player.view.game.status.tags
    player.hold("z")
    player.until(lambda: not ticks(player), frames=200)
    assert place(player) == (0, 0)


@both
def test_a_restart_can_be_undone(ruleset):
    player = playing(ruleset, ROOM)
    steps(player, "right", "down", "r", "r")
    assert place(player) == (0, 0)
    player.tap("u")
    assert place(player) == (1, 1)


@both
def test_turn_based_time_waits_for_the_player_but_not_for_a_slide(ruleset):
    player = playing(ruleset, "@.---.X")
    player.tap("t")
    steps(player, "right")
    player.wait(100)
    assert ticks(player) == 4
    player.tap("space")
    player.wait(100)
    assert ticks(player) == 8
    player.tap("right")
    player.wait(100)
    assert place(player) == (5, 0)
    steps(player, "right")
    player.until(lambda: player.title)
    assert player.playthrough.standing(0).origin is Origin.ASSISTED and "* assisted" in player.words


def footer(player):
    return [(hint.key, hint.does) for hint in player.view.hints]


def test_turns_last_through_restarts_but_not_into_another_level():
    player = playing(Ruleset.MS, "@.X", "@.X.")
    player.tap("t", "r")
    player.wait(1)
    assert "TURNS" in player.view.game.status.tags
    assert footer(player)[1] == ("T", "real time")
    assert not player.app.settings.get(options.TURN_BASED)
    steps(player, "right", "right")
    player.until(lambda: player.title)
    player.choose("Next level")
    steps(player, "right", "right")
    player.until(lambda: player.title)
    assert [player.playthrough.standing(index).origin.is_aided for index in (0, 1)] == [True, False]


def test_turns_from_the_settings_are_announced_and_one_key_ends_them_for_good():
    player = browsing(pack_of("@.X"))
    player.app.settings.set(options.TURN_BASED, True)
    player.app.save_settings()
    open_level(player.playthrough, 0)
    assert "Turn-based: a win is assisted. T for real time." in player.view.game.card.paragraphs
    player.tap("t")
    assert player.view.game.status.tags == ()
    assert not Settings.load(player.app.settings.path).get(options.TURN_BASED)


def test_the_pause_menu_ends_turns_too():
    player = playing(Ruleset.MS, "@.X")
    player.tap("t", "escape")
    assert ("Turn-based", "on") in player.rows
    player.choose("Turn-based")
    assert player.view.game.status.tags == ()


@both
def test_a_hint_under_the_player_is_shown_before_the_first_move(ruleset):
    legend = {"p": (Tile.PLAYER_SOUTH, Tile.HINT)}
    on_it = playing(ruleset, "p.X", legend=legend, hint="Go east.").view.game.card
    assert on_it.paragraphs == ("Go east.", "Password: PWD1", "Move to start")
    assert "Go east." not in playing(ruleset, "@?X", hint="Go east.").view.game.card.paragraphs


@both
def test_the_solver_gives_a_hint_from_here_that_follows_the_player(ruleset):
    player = playing(ruleset, "@..# ##.# ##.X")

    def advice():
        player.wait(1)
        return player.view.game.card and player.view.game.card.paragraphs[0]

    steps(player, "right")
    player.tap("h")
    wait_for(lambda: advice() == "Right 1, down 2, right 1, and out.", advice)
    steps(player, "right", "down")
    assert advice() == "Down 1, right 1, and out." and "ASSISTED" in player.view.game.status.tags
    steps(player, "up")
    assert advice() is None


def test_hints_show_and_hidden_walls_do_not():
    player = playing(Ruleset.MS, "@?hH`,", hint="Look \x1b[2Jhere")
    steps(player, "right")
    assert player.view.game.card.paragraphs == ("Look [2Jhere",)
    assert list(player.view.game.map.top[2:6]) == [Tile.REAL_BLUE_WALL] * 2 + [Tile.FLOOR] * 2


def test_losing_focus_pauses_and_stepping_can_be_chosen():
    player = playing(Ruleset.LYNX, ROOM)
    steps(player, "right")
    player.app.handle(Interrupted())
    player.set("Stepping", "odd")
    player.choose("Restart")
    assert player.app.screen.attempt.timeline.solution().step == 4


def test_passwords_and_skipping_open_levels():
    player = browsing(pack_of("@X", "@.X", "@..X", "@...X"))
    assert [row[1] == "(locked)" for row in player.rows[-4:]] == [False, True, True, True]
    player.choose("More", "Enter a password")
    player.type("pwd3")
    player.tap("enter", "escape")
    player.choose("Skip the level")
    player.tap("escape")
    player.choose("Leave the level")
    assert [row[1] == "(locked)" for row in player.rows[-4:]] == [False, True, False, False]


def test_a_long_story_is_told_whole_before_the_level():
    words = [f"word{number}" for number in range(400)]
    story = Story(chapters={1: Chapter(prologue=((" ".join(words),),))})
    player, told = browsing(replace(pack_of("@X"), story=story)), []
    player.choose("Play")
    for _ in range(9):
        if player.title is None:
            break
        told += " ".join(row[0] for row in player.rows[:-1]).split()
        player.tap("enter")
    assert told == words


def test_a_level_that_lynx_refuses_says_why():
    player = browsing(pack_of("@@X"), Ruleset.LYNX)
    player.choose("Play")
    assert player.title == "Trial" and "Level 1 cannot be played" in player.view.notice


@both
def test_a_replay_can_be_taken_over_and_a_worse_run_replaces_nothing(ruleset):
    player = playing(ruleset, "@...X")
    player.hold("right")
    player.until(lambda: player.title)
    best = player.playthrough.standing(0)
    player.choose("Watch the replay")
    player.tap("space", "home", *["period"] * 8, "t")
    assert place(player) == (2, 0)
    steps(player, "left", "right", "right", "right")
    player.until(lambda: player.title)
    assert "off your best" in player.words
    player.playthrough.refresh()
    assert player.playthrough.standing(0) == best and best.origin is Origin.UNAIDED


@both
def test_a_live_run_with_rewinds_exports_to_a_tws_that_tile_world_accepts(ruleset):
    picture = "@.--.x..# ..-7.>.Q# .$.-.W..# ..:B..v.# ;;;;XXXXX"
    player, chance = playing(ruleset, picture), random.Random(4)
    rewinds = 0
    for _ in range(2000):
        if player.playthrough.standing(0).ticks:
            break
        key = chance.choice(["right", "right", "down", "down", "left", "up", "z"])
        key = "z" if player.view.game.card and ticks(player) else key
        rewinds += key == "z"
        player.app.handle(
            Pick(chance.choice([0, 8]), 4) if chance.random() < 0.2 else Key(key, True)
        )
        player.wait(chance.randrange(1, 20))
        player.release(key)
    runs = exchange.export_runs(player.playthrough.progress, player.playthrough.pack, ruleset)
    assert rewinds and len(runs.solutions) == 1 and tworld_accepts(player.playthrough.pack, runs)


def test_each_mark_is_shown_and_explained():
    pack = pack_of("@X", "@.X", "@..X", "@...X")
    pairs = zip(pack.levels, Origin, strict=True)
    runs = tuple(replace(run_east(level), origin=origin) for level, origin in pairs)
    player = browsing(pack)
    recorded = chips.SolutionSet(ruleset=Ruleset.MS, solutions=runs)
    exchange.import_runs(player.playthrough.progress, pack, recorded)
    player.app.screen.uncover()
    assert [row[2] for row in player.rows[-4:]] == ["[999.9]", "[999.7]*", "[999.5]#", "[999.3]+"]
    open_level(player.playthrough, 2)
    steps(player, "right", "right", "right")
    player.until(lambda: player.title)
    assert "# solver" in player.words
    assert player.playthrough.standing(2).unaided_ticks is not None


def test_a_dropped_pack_is_added_and_listed(tmp_path):
    path = tmp_path / "Dropped pack.dat"
    path.write_bytes(chips.encode_dat(pack_of("@X", "@.X")))
    player = Player()
    player.app.handle(Dropped(str(path)))
    wait_for(lambda: player.wait(1) or ("Dropped pack", "2", "0", "0") in player.rows)
    assert player.view.notice == "Added Dropped pack: 2 levels."


def test_a_run_that_came_with_a_pack_can_be_watched_and_is_not_a_win(tmp_path):
    pack = pack_of("@.X")
    runs = chips.SolutionSet(ruleset=Ruleset.MS, solutions=(run_east(pack.levels[0]),))
    (tmp_path / "x.dat").write_bytes(chips.encode_dat(pack))
    (tmp_path / "x.tws").write_bytes(chips.encode_tws(runs))
    library.add_packs(str(tmp_path / "x.dat"))
    player = browsing(library.find_pack("x"))
    player.tap("down", "down", "down", "v")
    assert (type(player.app.screen), player.playthrough.wins(Ruleset.MS)) == (ReplayViewer, 0)
