import pytest

from tests.play.chips.test_screens import both, browsing, pack_of, playing, steps, ticks
from tests.support.packs import run_east
from tilecade import chips
from tilecade.chips import Origin, Ruleset, Tile
from tilecade.play.chips.pack_level import open_level, watch
from tilecade.ui.events import Dropped

HALL = "@....X ......"


def routing(ruleset=Ruleset.MS, picture=HALL, **fields):
    player = playing(ruleset, picture, time_limit=100, **fields)
    player.tap("e")
    return player


def moves(player):
    sheet = player.view.game.sheet
    return sheet.done, sheet.ahead


def enter(player, key, text):
    player.tap(key)
    player.type(text)
    player.tap("enter")
    player.wait(30)


def test_time_moves_only_on_a_key():
    player = routing()
    player.tap("right", "right", "space", "h")
    player.wait(200)
    assert moves(player) == ("2R [1][1/2]", "")
    assert player.view.game.status.clock == "100.2"
    player.tap("z", "z", "z", "y")
    assert moves(player) == ("2R", "[1][1/2]")


@both
def test_a_faster_route_from_a_replay_is_kept_as_assisted(ruleset):
    player = browsing(pack_of(HALL, time_limit=100), ruleset)
    level, progress = player.playthrough.pack.levels[0], player.playthrough.progress
    progress.record_win(level, slow := run_east(level, ruleset, wait=20), assisted=False)
    watch(player.playthrough, 0, slow)
    player.tap("e", "home")
    assert moves(player) == ("", "[5] 5R")
    player.tap("k", *"yyyyy", "delete")
    player.wait(5)
    assert "+1.0" in player.view.game.sheet.verdict
    best = progress.best_solution(level, ruleset)
    assert (best.ticks, best.origin) == (slow.ticks - 20, Origin.ASSISTED)


def test_a_new_move_replaces_those_ahead_unless_inserted_and_nothing_is_lost():
    player = routing()
    enter(player, "v", "4R")
    player.tap("home", "i", "down", "up")
    assert moves(player) == ("DU", "4R")
    player.tap("i", "down")
    assert moves(player) == ("DUD", "")
    player.tap("n")
    player.choose("Before the last cut", "Load")
    player.wait(5)
    assert moves(player) == ("DU", "4R")


def test_copy_paste_and_jump():
    player = routing(Ruleset.LYNX)
    player.tap("right", "q", "x", "down", "right", "c")
    assert player.view.page.copied == "R [1/4] {DR}"
    player.tap("escape", "v", "enter")
    player.wait(5)
    assert moves(player)[0] == "R [1/4] {DR} R [1/4] {DR}"
    enter(player, "j", "100.75")
    assert moves(player)[0] == "R"
    enter(player, "v", "2R x")
    assert "is no move" in player.view.notice and player.title == "Paste"


def test_states_are_compared_and_outlast_the_program():
    player = routing()
    for name in ("Early", "Late"):
        player.tap("right", "n")
        enter(player, "enter", name)
        player.tap("escape")
    player.app.quit()
    player = routing()
    player.wait(5)
    assert moves(player) == ("2R", "")
    player.tap("n")
    assert player.rows[2:] == [("Early", "100.7", "+0.2"), ("Late", "100.5", "+0.0")]
    player.choose("Early", "Compare the others with it")
    assert player.rows[-1][2] == "-0.2"


def test_the_lists_and_wires_are_on_the_map():
    legend = {"b": Tile.BALL_EAST, "_": Tile.ICE, "t": Tile.TRAP, "o": Tile.BROWN_BUTTON}
    player = routing(picture="@.ot.. ###### b_____", legend=legend, traps=[((2, 0), (3, 0))])
    player.tap("right", "space")
    overlay = player.view.game.overlay
    assert overlay.monsters == overlay.sliders == ((3, 2),)
    assert (overlay.trail, overlay.trap_wires) == (((0, 0), (1, 0)), (((2, 0), (3, 0)),))
    player.tap("l")
    assert ("s1", "ball", "3, 2", "right") in player.rows


def test_a_seed_is_found_on_which_the_route_wins():
    legend = {"?": Tile.FORCE_RANDOM}
    player = routing(picture="#~## @?X# #~##", legend=legend)
    player.tap("right", "g")
    player.choose("Find a seed that wins")
    player.until(lambda: "Use seed" in player.words and int(player.rows[0][1]) > 20)
    assert 0 < int(player.rows[1][1]) < int(player.rows[0][1])
    player.tap("enter")
    player.wait(5)
    assert player.view.game.sheet.verdict.startswith("Wins")


def test_a_route_goes_to_a_file_and_comes_back(home):
    player = routing()
    enter(player, "v", "D 5R U")
    player.tap("f", "home", "right")
    (file,) = (home / "routes").iterdir()
    player.app.handle(Dropped(str(file)))
    assert (file.name, moves(player)) == ("1_-MS.json", ("", "D 5R U"))


@both
@pytest.mark.parametrize("crash", [False, True])
def test_a_level_resumes_with_its_history(ruleset, crash):
    player = playing(ruleset, HALL)
    steps(player, "right", "down")
    player.tap("escape")
    left_at = player.app.screens[-2].attempt.timeline.engine.tick
    player.wait(61) if crash else player.app.quit()
    player = playing(ruleset, HALL)
    player.wait(30)
    assert (ticks(player), player.view.game.focus) == (left_at, (1, 1))
    assert player.view.game.card.title == "As you left it"
    assert "ASSISTED" not in player.view.game.status.tags
    player.until(lambda: player.view.game.focus == (0, 0), "z")


def test_a_won_level_starts_afresh_and_a_lost_one_can_be_had_back():
    player = playing(Ruleset.MS, "@.X ~##")
    steps(player, "down")
    player.app.leave(player.app.screen)
    open_level(player.playthrough, 0)
    assert ticks(player) == 0
    player.tap("u")
    assert ticks(player) > 0
    player.tap("r")
    steps(player, "right", "right")
    assert ticks(playing(Ruleset.MS, "@.X ~##")) == 0


@pytest.mark.parametrize(("text", "words"), [("{", "is damaged"), ('{"version": 9}', "newer")])
def test_an_unreadable_try_is_reported_and_never_overwritten(home, text, words):
    steps(player := playing(Ruleset.MS, HALL), "right")
    player.app.quit()
    next((home / "unfinished").iterdir()).write_text(text)
    steps(player := playing(Ruleset.MS, HALL), "down")
    assert words in player.view.notice
    player.app.quit()
    assert text in [file.read_text() for file in (home / "unfinished").iterdir()]


@both
def test_a_hint_from_the_start_of_any_built_in_level_draws_a_way_at_once(ruleset):
    player = browsing(chips.open_pack("builtin"), ruleset)
    for index in range(0, len(player.playthrough.pack.levels), 4):
        open_level(player.playthrough, index, with_story=False)
        player.tap("h")
        assert len(player.view.game.overlay.way) > 1
        player.app.pop()


def test_the_room_makes_a_route_faster():
    player = routing()
    player.app.platform.long_work._solver_seconds = 0.5
    enter(player, "v", "[4] 5R")
    player.tap("b")
    player.until(lambda: moves(player) == ("", "5R") if player.view.game else False)
