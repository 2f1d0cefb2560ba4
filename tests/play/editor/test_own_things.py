"""Inventing: the file is changed in a text editor while the level editor has it open."""

from dataclasses import replace

import pytest

from tests.support.editing import Author
from tests.support.own_things import HEAD
from tilecade.chips import editing, open_pack
from tilecade.chips.model.level import Point, Wire
from tilecade.play.editor.status import status_of
from tilecade.play.editor.tools.toolbox import refusal
from tilecade.store.editing.drafts import abandoned_drafts
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.ui.events import Command, Dropped

LAVA = '\n# Hot.\n[tile.lava]  # very\nrules = [ "enter: sound trap" ]\n'
IMP = "\n[creature.imp]\n"
ROOM = "\n[[level]]\npassword = \"ROOM\"\nmap = '''\n@1X#\n...#\n####\n'''\n"
RUN = '\n[[level.run]]\nrules = "lynx"\nticks = 8\nmoves = "2R"\n'
TEXT = f'{HEAD}{LAVA}{IMP}{ROOM}\n[level.legend]\n1 = "lava"\n{RUN}'


class Inventor(Author):
    def __init__(self, path, text=TEXT):
        self.path = path
        path.write_text(text)
        super().__init__(load_for_editing(path))
        self.wait(1)
        self.said = self.app._notices

    def rewrite(self, old, new):
        assert old in self.path.read_text()
        self.path.write_text(self.path.read_text().replace(old, new))
        self.wait(30)

    def put(self, name, cell):
        self.paint(self.level.definitions.tile(name), cell)

    def name_at(self, cell):
        return self.level.definitions.name_of(editing.tile_at(self.level, cell))

    def saved(self):
        self.press("ctrl+s")
        assert (self.title, self.view.editor.modified) == (None, False)
        assert list(self.path.parent.glob("*.kept-*")) == []
        return self.path.read_text()


@pytest.fixture
def inventor(tmp_path):
    return Inventor(tmp_path / "mine.toml")


def test_a_new_definition_keeps_edits_undo_and_the_tile_in_hand(inventor):
    inventor.put("imp", (0, 1))
    inventor.put("lava", (1, 1))
    inventor.rewrite(LAVA, f"\n[tile.mud]\n{LAVA}")
    assert [inventor.name_at((x, 1)) for x in (0, 1)] == ["imp north", "lava"]
    assert inventor.view.editor.workspace.tile == inventor.level.definitions.tile("lava")
    assert "[tile.mud]" in inventor.saved()
    inventor.press("ctrl+z")
    assert [inventor.name_at((x, 1)) for x in (0, 1)] == ["imp north", "floor"]
    assert "mud" in inventor.level.definitions.things


def test_a_reload_is_no_edit_and_replays_the_run(inventor):
    inventor.until(lambda: "wins," in inventor.report.runs[0].text)
    inventor.rewrite("sound trap", "burn")
    inventor.until(lambda: inventor.report.runs[0].text == "Lynx run: no longer wins")
    assert not inventor.view.editor.modified


def test_a_save_straight_after_the_change_takes_it_up(inventor):
    inventor.put("lava", (1, 1))
    inventor.path.write_text(TEXT.replace("# Hot.", "# Scalding."))
    assert "# Scalding." in inventor.saved()


def test_a_mistake_is_shown_with_its_line_until_it_is_mended(inventor):
    good = inventor.level.definitions
    inventor.rewrite("sound trap", "brun")
    assert "line 6, column 19: unknown action 'brun'" in inventor.report.findings[0].text
    assert inventor.level.definitions is good
    inventor.rewrite("brun", "burn")
    assert not any("line" in note.text for note in inventor.report.findings)
    inventor.put("lava", (1, 1))
    assert "burn" in inventor.saved()


@pytest.mark.parametrize(("old", "new"), [("lava", "magma"), ("imp", "elf")])
def test_the_maps_follow_a_new_name(inventor, old, new):
    inventor.put(old, (1, 1))
    inventor.rewrite(old, new)
    assert inventor.name_at((1, 1)).split()[0] == new
    assert old not in inventor.saved()


def test_a_removed_thing_is_kept_only_while_a_map_uses_it(inventor):
    inventor.put("imp", (1, 1))
    inventor.rewrite(IMP, "")
    assert inventor.name_at((1, 1)) == "imp north"
    assert IMP in inventor.saved()
    inventor.put("floor", (1, 1))
    inventor.saved()
    inventor.rewrite(IMP, "")
    assert "imp" not in inventor.level.definitions.things
    inventor.press("ctrl+z")
    assert inventor.name_at((1, 1)) == "imp north"


def test_a_change_to_a_level_is_still_a_conflict(inventor):
    inventor.put("lava", (1, 1))
    inventor.rewrite("...#", "..$#")
    inventor.rewrite("sound trap", "burn")
    inventor.press("ctrl+s")
    assert inventor.title == "Changed outside"


def test_a_classic_pack_gains_its_first_definition(tmp_path):
    inventor = Inventor(tmp_path / "mine.toml", "version = 1\n" + ROOM.replace("1", "."))
    inventor.put("chip", (1, 1))
    inventor.rewrite("version = 1\n", HEAD + LAVA)
    inventor.put("lava", (2, 1))
    inventor.press("f8")
    assert inventor.view.editor.ruleset == "Lynx"
    assert inventor.saved().startswith(HEAD + LAVA)


def test_definitions_and_comments_stay_where_they_stand(tmp_path):
    second = ROOM.replace("ROOM", "NEXT").replace("@1", "@.").replace("map", "# Bare.\nmap")
    first = ROOM.replace("@1", "@.").replace('"ROOM"', '"ROOM"  # Secret.')
    text = f"# Mine.\n{HEAD}{first}{LAVA}\n# The second.{second}{IMP}# The end.\n"
    inventor = Inventor(tmp_path / "mine.toml", text)
    inventor.put("chip", (1, 1))
    inventor.press("pagedown")
    inventor.put("chip", (1, 1))
    assert inventor.saved() == text.replace("...#", ".$.#")
    inventor.save_as(tmp_path / "other.toml")
    assert (tmp_path / "other.toml").read_text() == text.replace("...#", ".$.#")


@pytest.mark.parametrize(
    "things",
    ["tile = { lava = {}, mud = {} }\n", "tile.lava = {}\n", "[tile]\nlava = {}\nmud = {}\n"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_definitions_in_any_toml_stay_as_typed(tmp_path, things, line_end):
    text = (HEAD + things + ROOM.replace("1", ".")).replace("\n", line_end)
    inventor = Inventor(tmp_path / "mine.toml", text)
    inventor.put("chip", (1, 1))
    inventor.saved()
    assert inventor.path.read_bytes() == text.replace("...#", ".$.#").encode()


def test_a_changed_level_keeps_its_own_characters_and_wording(tmp_path):
    text = TEXT.replace('"2R"', "'r r'").replace('1 = "lava"', '1 = "Lava"  # Mine.')
    inventor = Inventor(tmp_path / "mine.toml", text)
    inventor.put("lava", (1, 1))
    assert inventor.saved() == text.replace("...#", ".1.#")


def test_a_pack_with_a_mistake_is_not_opened_and_the_place_is_named(inventor, tmp_path):
    (other := tmp_path / "other.toml").write_text(TEXT.replace("sound trap", "brun"))
    inventor.app.handle(Dropped(str(other)))
    assert "other.toml: line 6, column 19" in inventor.view.notice
    assert inventor.view.editor.file_name == "mine.toml"


def test_a_file_with_ms_runs_is_kept_when_the_pack_gains_a_thing(tmp_path):
    text = "version = 1\n" + ROOM.replace("1", ".") + RUN.replace("lynx", "ms")
    inventor = Inventor(tmp_path / "mine.toml", text)
    inventor.press("f10")
    inventor.choose("Start with an example")
    assert open_pack(inventor.path).definitions.first_name == "coward"
    assert (tmp_path / "mine.toml.kept-1").read_text() == text


def test_a_dat_is_refused_by_name_and_nothing_is_lost(inventor, tmp_path):
    inventor.put("lava", (1, 1))
    inventor.save_as(tmp_path / "mine.dat")
    assert "'lava'" in inventor.said[-1] and not list(tmp_path.glob("mine*.[dt][aw][ts]"))
    assert inventor.view.editor.modified


def test_recovered_work_takes_up_newer_definitions(inventor):
    inventor.put("imp", (1, 1))
    inventor.wait(40)
    inventor.editor._file._draft._lock.release()
    assert LAVA.strip() in abandoned_drafts()[0].pack().definitions.text
    inventor.path.write_text(TEXT.replace(LAVA, f"\n[tile.mud]\n{LAVA}"))
    author = Author()
    author.choose("Recover it")
    assert editing.tile_at(author.level, (1, 1)) == author.level.definitions.tile("imp")
    assert "mud" in author.level.definitions.things


def test_things_cells_and_levels_are_copied_from_another_pack(inventor, tmp_path):
    (other := tmp_path / "other.toml").write_text("version = 1\n" + ROOM.replace("1", "."))
    inventor.press("s")
    inventor.drag((1, 0), (1, 0))
    inventor.press("ctrl+c")
    inventor.app.handle(Dropped(str(other)))
    inventor.path = other
    inventor.press("f10")
    assert str(other) in inventor.words
    inventor.choose("Copy from another pack", "mine.toml", "imp")
    inventor.tap("escape", "escape")
    inventor.press("ctrl+v")
    inventor.drag((1, 1))
    assert inventor.name_at((1, 1)) == "lava"
    assert inventor.saved().startswith(HEAD + IMP + LAVA)
    inventor.press("f4")
    inventor.choose("Add from another pack", "mine.toml", "1")
    assert inventor.name_at((1, 0)) == "lava"


def test_a_level_whose_thing_clashes_is_not_imported(inventor, tmp_path):
    (tmp_path / "other.toml").write_text(TEXT.replace("sound trap", "burn"))
    inventor.press("f4")
    inventor.choose("Add from another pack", "other.toml", "1")
    assert "a different 'lava'" in inventor.said[-1]
    assert len(inventor.editor.document.levels) == 1


def test_the_example_makes_a_new_pack_into_text(tmp_path):
    author = Author()
    author.app.handle(Command("things"))
    author.choose("Start with an example", "Another name")
    author.write(str(tmp_path / "first"))
    assert open_pack(tmp_path / "first.toml").definitions.first_name == "coward"


def test_a_pack_with_definitions_is_not_held_to_the_limits_of_a_dat(inventor):
    wires = tuple(Wire(Point(x, 5), Point(x, 6)) for x in range(30))
    monsters = tuple(Point(x, y) for x in range(32) for y in range(5))
    changes = {"trap_wires": wires, "monsters": monsters, "hint": "Лава. " * 60}
    roomy = replace(inventor.level, **changes)
    assert refusal(inventor.level, roomy) == ""
    assert "0 to 65535" in refusal(roomy, replace(roomy, time_limit=65536))
    inventor.editor.document.edit(roomy)
    inventor.saved()
    assert open_pack(inventor.path).levels == (roomy,)


def test_the_palette_does_not_pass_off_an_inherited_description(inventor):
    inventor.rewrite(IMP, f'{IMP}[item."purple key"]\nlike = "red key"\n')
    hovered = Command("tile", inventor.level.definitions.tile("purple key"))
    status = status_of(inventor.view.editor.workspace, (), hovered, ())
    assert status == ("Purple key", "Something like red key.")
    inventor.press("f10")
    assert ("purple key", "item", "Something like red key.") in inventor.rows
