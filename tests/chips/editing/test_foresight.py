from dataclasses import replace

import pytest

from tests.support.chips import level_from_picture
from tests.support.packs import pack_of
from tilecade.chips import Ruleset, Tile
from tilecade.chips.editing import Document
from tilecade.chips.editing.foresight import monster_paths, passages
from tilecade.store.editing.pack_files import load_for_editing, save_pack

both = pytest.mark.parametrize("ruleset", list(Ruleset))


@both
def test_a_teleport_leads_elsewhere_from_each_side(ruleset):
    level = level_from_picture("#.#### #t##t. ###### #.#### .t#### ###@##", {"t": Tile.TELEPORT})
    found = {each.entry: each.exit for each in passages(level, ruleset, (1, 4))}
    assert found[0, 4] == (5, 1)
    assert found[1, 3] == ((1, 3) if ruleset is Ruleset.MS else None)
    assert len(found) == 2 and not passages(level, ruleset, (0, 4))


@both
def test_a_monster_s_path_is_as_it_is_played(ruleset):
    *_, (path,) = monster_paths(level_from_picture("b..#@", {"b": Tile.BALL_EAST}), ruleset)
    assert path[:6] == [(0, 0), (1, 0), (2, 0), (1, 0), (0, 0), (1, 0)] and len(path) > 45


@pytest.mark.parametrize("name", ["pack.toml", "pack.dat"])
def test_story_and_details_are_saved_undone_and_cleared(tmp_path, name):
    save_pack(pack_of("@X", "@.X"), tmp_path / name)
    document = Document(load_for_editing(tmp_path / name))
    document.set_credits(author="Ann", description="Two <rooms>")
    document.set_chapter(replace(document.chapter(), prologue=(("Once.", "Twice."), ("Then.",))))
    document.set_details(use_passwords=False, last_level=1)
    save_pack(document.pack, tmp_path / name)
    path = tmp_path / name.replace(".dat", ".dac")
    again = Document(pack := load_for_editing(path))
    assert (pack.story.description, pack.story.chapter(2).author) == ("Two <rooms>", "Ann")
    assert again.chapter().prologue == (("Once.", "Twice."), ("Then.",))
    assert (pack.use_passwords, pack.last_level) == (False, 1)
    while document.undo():
        pass
    assert not document.modified

    again.set_credits(author="", description="")
    again.set_chapter(replace(again.chapter(), prologue=()))
    again.set_details(use_passwords=True, last_level=0)
    save_pack(again.pack, path)
    pack = load_for_editing(path)
    assert (pack.story.author, pack.story.chapter(1).prologue) == ("", ())
    assert pack.use_passwords and pack.last_level in (None, 2)
