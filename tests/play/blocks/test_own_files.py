"""Choosing a game, and its scores, with files of the player's own and with the new modes."""

import shutil

import pytest

from tests.play.blocks.test_screens import board, playing, stored, top_out
from tests.support.blocks import MASTER, MODERN, mode_from
from tests.support.command import tilecade
from tests.support.needs import REPOSITORY
from tests.support.player import Player
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES, Setup
from tilecade.blocks.rules.mode import FIGURES
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.play.blocks.figures import figure
from tilecade.play.blocks.score_tables import contests, score_table
from tilecade.store.database.connection import Database
from tilecade.store.database.games import Games


def drop_in(library, name, text):
    library.own_folder.mkdir(parents=True, exist_ok=True)
    path = library.own_folder / f"{name}.toml"
    path.write_text(text)
    return path


def from_the_menu(**choices):
    player = Player()
    player.choose("Blocks")
    for label, value in choices.items():
        player.set(label, value)
    player.choose("Start")
    return player


def tables():
    database = Database()
    rows = {each: score_table(database, each).rows for each in contests(database)}
    return {f"{each.rules} {each.mode}": len(found) for each, found in rows.items() if found}


def test_scores_and_replays_follow_the_contents_of_files(tmp_path):
    rules, mode = drop_in(RULE_SETS, "slim", "width = 6"), drop_in(MODES, "trio", "pieces = 3")
    player = from_the_menu(Rules="slim", Mode="trio")
    player.until(lambda: player.title, "space")
    player.tap("enter")
    assert (board(player).width, player.title, tables()) == (6, "Complete", {"slim trio": 1})

    mode = mode.rename(mode.with_stem("three"))
    assert tables() == {"slim three": 1}
    mode.write_text("pieces = 4")
    assert tables() == {"slim trio": 1}
    rules.write_text("width = 7")
    assert list(tables()) == [f"slim #{stored(player)[0].rules_digest[:4]} trio"]
    rules.write_text("# as it was\nwidth = 6")
    mode.write_text("pieces = 3")
    assert tables() == {"slim three": 1}

    rules.unlink()
    mode.unlink()
    assert tilecade("blocks", "scores", "--mode", "trio").stdout.startswith("slim trio\n")
    replay = tmp_path / "replay.json"
    replay.write_bytes(Games(Database()).replay(stored(player)[0].id))
    assert tilecade("blocks", "verify", replay).returncode == 0


def test_a_broken_file_is_reported_once_and_a_dropped_one_is_offered():
    drop_in(MODES, "bad", "\nrows = many")
    player = Player()
    player.choose("Blocks")
    assert "bad.toml: line 2" in player.view.notice
    player.until(lambda: not player.view.notice)
    player.choose("Replays")
    drop_in(MODES, "good", "rows = 3")
    player.tap("escape")
    assert not player.view.notice
    player.set("Mode", "good")


@pytest.mark.parametrize("name", ["tilecade.db", "tilecade.db.backup"])
def test_the_releases_scores_are_in_todays_tables(home, name):
    home.mkdir()
    shutil.copy(REPOSITORY / "tests/fixtures/tilecade-2.db", home / name)
    Database().remember("a save", "rebuilds a missing file")
    assert tables() == {"modern dig": 1}


def test_a_length_is_chosen_or_typed_and_remembered():
    player = from_the_menu(Mode="sprint", Length="100 rows")
    assert board(player).stats[0] == ("To go", "100")
    player = Player()
    player.choose("Blocks")
    assert ("Length", "100 rows") in player.rows
    player.choose("Length")
    player.type("7")
    player.tap("enter")
    player.choose("Start")
    assert player.view.game.caption == "Modern sprint 7: clear 7 rows"


def test_puzzles_go_on_to_the_next_and_are_remembered():
    player = from_the_menu(Mode="puzzles")
    player.tap("enter", "space")
    assert player.view.game.caption == "The pieces ran out. Undo, or restart."
    player.tap("r", "x", *["right"] * 4, "space")
    player.until(lambda: player.title)
    assert player.title == "Solved"
    player.choose("Next puzzle")
    assert player.view.game.caption.startswith(MODES.built_in("puzzles").puzzles[1].title)
    again = from_the_menu()
    assert again.rows[0][0].startswith("1 of ") and again.rows[again.view.page.selected][0] == "2"


def test_a_puzzle_names_the_key_that_lowers_the_piece():
    player = from_the_menu(Mode="puzzles")
    player.tap("enter")
    assert {hint.does: hint.key for hint in player.view.hints}["soft drop"] == "Down"


def test_an_invisible_stack_is_shown_only_at_the_end():
    player = playing("invisible")
    player.tap("space")
    assert not any(map(any, board(player).rows)) and not board(player).ghost
    top_out(player)
    assert any(board(player).rows[0])


def test_a_grade_is_shown_in_play_results_and_scores():
    player = from_the_menu(Rules=MASTER.name)
    player.wait(COUNTDOWN_FRAMES)
    player.app.screen.recording.match.games[0].tally.score = 16000
    assert board(player).stats[0] == ("Grade", "S1")
    player.hold("down")
    player.until(lambda: player.title)
    player.release("down")
    player.tap("enter")
    assert ("Grade", "S1") in player.rows
    player.choose("High scores")
    assert player.rows[-1][2:4] == ("S1", "16000")


def test_every_figure_that_a_file_may_name_has_a_label():
    match = Match(Setup(MODERN, mode_from(""), 1, 1))
    assert len({figure(name, match, 0)[0] for name in FIGURES}) == len(FIGURES)
