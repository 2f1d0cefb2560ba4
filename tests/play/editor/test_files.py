import random
from dataclasses import replace

import pytest

from tests.support.editing import Author
from tests.support.player import Player
from tests.support.waiting import wait_for
from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.level import Ruleset
from tilecade.play.chips.pack_level import open_level
from tilecade.play.chips.playthrough import Playthrough
from tilecade.store.editing.drafts import abandoned_drafts
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.ui.editor_commands import BY_CHORD, NUDGES
from tilecade.ui.editor_palette import classic_groups
from tilecade.ui.events import Command, Dropped, Hover, Mouse, Quit, Touch


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "three.dat"
    path.write_bytes(encode_dat(replace(builtin_pack(), levels=builtin_pack().levels[:3])))
    return path


@pytest.mark.parametrize("name", ["all.dat", "all.toml"])
def test_every_tile_is_in_the_palette_and_saves_and_reloads(tmp_path, name):
    offered = [tile for tiles in classic_groups().values() for tile in tiles]
    offered = [way for tile in offered for way in CLASSIC.facings(tile)]
    assert sorted(offered) == list(Tile)
    author = Author()
    for row in (1, 6):  # on the top layer, and then on the bottom one
        author.press("tab")
        for tile in offered:
            author.paint(tile, (1 + tile % 30, row + tile // 30))
    author.save_as(tmp_path / name)
    (level,) = open_pack(tmp_path / name).levels
    assert level == author.level and set(level.top) == set(level.bottom) == set(Tile)


def test_levels_are_added_moved_and_deleted_and_undo_restores_the_bytes(path):
    original, pack = path.read_bytes(), load_for_editing(path)
    one, two, three = (level.title for level in pack.levels)
    author = Author(pack)
    author.press("f4")
    author.tap("right", "c", "down", "delete")
    author.set("Pack's rules", "MS" if pack.ruleset is Ruleset.LYNX else "Lynx")
    author.choose("Add from another pack", "three.dat", "3")
    author.tap("escape", "escape")
    author.press("ctrl+s")
    saved = open_pack(path)
    assert [level.title for level in saved.levels] == [two, one, one, three]
    assert saved.ruleset is not pack.ruleset
    author.press(*["ctrl+z"] * 5, "ctrl+s")
    assert path.read_bytes() == original


def test_closing_the_window_asks_once_and_can_be_cancelled(path):
    author = Author(load_for_editing(path))
    author.paint(Tile.FIRE, (0, 0))
    author.app.handle(Quit())
    author.app.handle(Quit())
    author.choose("Cancel")
    assert author.title is None and author.view.editor.modified
    author.app.handle(Quit())
    author.choose("Save")
    assert not author.app.running and open_pack(path).levels[0].top[0] == Tile.FIRE
    assert abandoned_drafts() == []


def test_discarded_work_leaves_no_draft(path, home):
    original = path.read_bytes()
    author = Author(load_for_editing(path))
    author.paint(Tile.FIRE, (0, 0))
    author.press("escape")
    author.choose("Leave the editor", "Discard the changes")
    assert (author.title, path.read_bytes()) == ("tilecade", original)
    assert list(home.glob("drafts/*")) == []


def test_a_failed_save_gives_the_reason_and_does_not_quit(path):
    author = Author(load_for_editing(path))
    author.paint(Tile.FIRE, (0, 0))
    path.unlink()
    path.mkdir()
    author.app.handle(Quit())
    author.choose("Save")
    assert "Not saved" in author.view.notice and author.view.editor.modified


def test_another_file_is_replaced_only_after_a_question(path):
    original, author = path.read_bytes(), Author()
    author.save_as(path)
    assert (author.title, path.read_bytes()) == ("Replace?", original)
    author.choose("Replace")
    assert (author.title, len(open_pack(path).levels)) == (None, 1)


def test_a_dropped_file_is_opened_or_else_refused_with_the_reason(path, tmp_path):
    author = Author()
    (tmp_path / "empty.dat").touch()
    author.app.handle(Dropped(str(tmp_path / "empty.dat")))
    assert "it is empty" in author.view.notice
    author.app.handle(Dropped(str(path)))
    assert author.view.editor.position == "Level 1 of 3"


def test_the_level_being_played_is_edited_and_the_pack_that_ships_as_a_copy():
    player = Player(has_editor=True)
    open_level(Playthrough(player.app, builtin_pack(), Ruleset.LYNX), 1, with_story=False)
    player.tap("escape")
    player.choose("Edit the level")
    shown = player.view.editor
    assert (shown.workspace.level, shown.ruleset) == (builtin_pack().levels[1], "Lynx")
    player.app.handle(Command("save"))
    assert player.title == "Save as"


@pytest.mark.parametrize(("kept", "title"), [(slice(3), "Paused"), (slice(1), None)])
def test_a_game_beneath_the_editor_starts_again_only_if_its_level_changed(path, kept, title):
    player, pack = Player(has_editor=True), open_pack(path)
    open_level(Playthrough(player.app, pack, Ruleset.MS), 1, with_story=False)
    player.tap("escape")
    player.choose("Edit the level")
    path.write_bytes(encode_dat(replace(pack, levels=pack.levels[kept])))
    player.app.pop()
    player.wait(1)
    assert player.title == title
    assert player.view.game.status.title == pack.levels[kept][:2][-1].title


def test_a_terminal_is_not_offered_the_editor():
    player = Player()
    assert "editor" not in player.words
    player.app.platform = replace(player.app.platform, has_editor=True)
    player.choose("Level editor")
    assert player.view.editor


def test_the_solvers_route_is_shown_until_the_next_edit():
    author = Author()
    author.paint(Tile.EXIT, (18, 15))
    author.press("f7")
    wait_for(lambda: author.wait(1) or "..." not in author.report.solver.text, "the solver")
    route = author.report.walk.route
    assert (route[0], route[-1]) == ((15, 15), (18, 15))
    author.paint(Tile.WALL, (2, 2))
    assert author.report.walk.route == ()


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_crashes_and_can_all_be_undone(path, seed):
    chance, original = random.Random(seed), path.read_bytes()
    author = Author(load_for_editing(path))
    document = author.editor.document
    chords = [*(chord for chord, name in BY_CHORD.items() if name not in ("solve", "new")), *NUDGES]
    keys = ["up", "down", "down", "left", "right", "enter", "escape", "delete", "c", "end"]
    for _ in range(1000):
        cell = chance.randrange(-2, 34), chance.randrange(-2, 34)
        held = (chance.random() < 0.15 for _ in range(3))
        command = Command(chance.choice(["tile", "finding"]), chance.choice(list(Tile)))
        mouse = Mouse(chance.choice(list(Touch)), *cell, *held)
        author.app.handle(chance.choice([mouse, mouse, mouse, command, Hover(command)]))
        if author.title in ("Open", "Save as", "Save first?", "Level editor"):
            author.tap("escape")  # so that it stays among the test's own files
        elif author.title or author.view.game:
            author.type(chance.choice(["", "7", "é日\x1b"]))
            author.tap(chance.choice(keys))
        elif chance.random() < 0.3:
            author.press(chance.choice(chords))
    assert document.revision > 0
    while document.undo():
        pass
    assert encode_dat(document.pack) == original
