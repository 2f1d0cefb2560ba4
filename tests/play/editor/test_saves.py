"""Saving loses neither another's work nor what travels with the pack."""

from dataclasses import replace

import pytest

from tests.support.editing import Author
from tests.support.packs import dat_of, pack_of, run_east
from tilecade.chips import Pack, Ruleset, Tile, open_pack
from tilecade.chips.editing import Document
from tilecade.store.editing.pack_files import load_for_editing, save_pack
from tilecade.store.packs.library import packs_dir

PICTURES = ("@.X", "@..X", "@...X", "@....X")
MINE = "Save, and keep the other as a copy"
CCX = """<levelset author="All" format="html">
<level number="1" author="Ann"><prologue><page><![CDATA[<i>One</i>]]></page></prologue></level>
<level number="2" author="Bob"><epilogue><page><![CDATA[<b>Two</b>]]></page></epilogue></level>
<level number="3" author="Cy" lynx="no"/>
</levelset>"""


@pytest.fixture
def dat(tmp_path):
    (path := tmp_path / "set.dat").write_bytes(dat_of(*PICTURES))
    path.with_suffix(".CCX").write_text(CCX)
    return path


@pytest.fixture
def dac(dat):
    path = dat.with_name("set-Lynx.dac")
    path.write_text("# Mine\nfile=set.dat\nruleset=lynx\nlastlevel=3\nusepasswords=n\n")
    return path


def painted(pack):
    author = Author(pack)
    author.paint(Tile.FIRE, (9, 9))
    return author


def authors(path):
    pack = open_pack(path)
    return [pack.story.chapter(level.number).author for level in pack.levels]


def kill(author):
    author.wait(31)
    author.editor._file._draft._lock.release()


@pytest.mark.parametrize("name", ["p.toml", "p.dat"])
@pytest.mark.parametrize("is_new", [False, True])
def test_a_change_from_outside_is_asked_about_and_kept(tmp_path, name, is_new):
    path = tmp_path / name
    if not is_new:
        save_pack(pack_of("@X"), path)
    author = painted(Pack(levels=(), path=path) if is_new else load_for_editing(path))
    save_pack(pack_of("@X", "@.X"), path)
    theirs = path.read_bytes()
    author.press("ctrl+s")
    assert (author.title, path.read_bytes()) == ("Changed outside", theirs)
    author.choose(MINE)
    assert (open_pack(path).levels, author.view.editor.modified) == ((author.level,), False)
    assert f"{name}.kept-1" in author.view.notice
    assert path.with_name(f"{name}.kept-1").read_bytes() == theirs
    author.paint(Tile.FIRE, (8, 8))
    path.touch()
    author.press("ctrl+s")
    assert (author.title, len(list(tmp_path.glob(f"{name}.*")))) == (None, 1)


def test_runs_from_outside_are_noticed_and_the_work_can_go_elsewhere(dat):
    author = painted(pack := load_for_editing(dat))
    save_pack(replace(pack, solutions=(run_east(pack.levels[1]),)), dat)
    author.press("ctrl+s")
    assert "set-MS.tws" in author.words
    author.choose("Save under another name", "Save here")
    assert open_pack(dat).levels == pack.levels
    assert open_pack(dat.with_name("set-copy.dat")).levels[0] == author.level


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_recovered_draft_knows_whether_its_file_has_changed(dat, is_changed):
    kill(painted(load_for_editing(dat)))
    if is_changed:
        dat.write_bytes(dat_of("@X"))
    author = Author()
    author.choose("Recover it")
    author.press("ctrl+s")
    assert author.title == ("Changed outside" if is_changed else None)


def test_saving_as_another_file_keeps_that_file(dat):
    old, author = dat.read_bytes(), Author()
    author.save_as(dat)
    author.choose("Replace")
    assert dat.with_name("set.dat.kept-1").read_bytes() == old
    assert authors(dat) == [""]


def test_a_new_pack_is_saved_under_the_name_that_is_typed():
    author = Author()
    author.press("ctrl+s")
    for letter in "wasd":
        author.tap(letter)
        author.type(letter)
    author.tap("enter")
    assert [path.name for path in packs_dir().iterdir()] == ["wasd.dat"]


def test_the_story_follows_its_level_with_its_markup(dat):
    before = open_pack(dat).story
    author = Author(load_for_editing(dat))
    author.press("f4")
    author.tap("delete", "c", "right", "insert", "escape")
    author.press("ctrl+s")
    assert authors(dat) == ["Bob", "Cy", "Bob", "All", "All"]
    assert open_pack(dat).story.chapter(3) == before.chapter(2)
    assert "&lt;b&gt;Two" in dat.with_suffix(".CCX").read_text()
    assert dat.with_name("set.CCX.kept-1").read_text() == CCX


def test_a_story_that_has_not_changed_keeps_its_bytes(dat):
    painted(load_for_editing(dat)).press("ctrl+s")
    assert [path.read_text() for path in dat.parent.glob("set.CCX*")] == [CCX]


@pytest.mark.parametrize("name", ["new.dat", "new.toml"])
def test_a_level_from_another_pack_brings_its_story(dat, name):
    author = Author(Pack(levels=(), path=dat.with_name(name)))
    author.press("f4")
    author.choose("Add from another pack", "set.dat", "2")
    author.tap("escape", "escape")
    author.press("ctrl+s")
    story = open_pack(dat.with_name(name)).story
    assert (story.chapter(1).author, story.chapter(2)) == ("", open_pack(dat).story.chapter(2))


@pytest.mark.parametrize(("name", "opened"), [("new.toml", "new.toml"), ("new.dat", "new.dac")])
def test_what_a_dac_says_goes_to_a_new_file(dac, name, opened):
    Author(load_for_editing(dac)).save_as(dac.with_name(name))
    pack = open_pack(dac.with_name(opened))
    assert (pack.ruleset, pack.last_level, pack.use_passwords) == (Ruleset.LYNX, 3, False)
    assert pack.story == open_pack(dac).story


@pytest.mark.parametrize("opened", ["set.dat", "set-Lynx.dac"])
@pytest.mark.parametrize(("deleted", "last"), [(0, 2), (2, 2), (3, 3)])
def test_every_dac_keeps_its_last_level(dat, dac, opened, deleted, last):
    (other := dac.with_name("set-MS.dac")).write_text("file=SET.DAT\r\nLastLevel = +3\r\n")
    author = Author(load_for_editing(dat.with_name(opened)))
    author.editor.document.index = deleted
    author.editor.document.delete()
    author.press("ctrl+s")
    assert (open_pack(other).last_level, open_pack(other).ruleset) == (last, Ruleset.MS)
    assert (
        dac.read_text() == f"# Mine\nfile=set.dat\nruleset=lynx\nlastlevel={last}\nusepasswords=n\n"
    )


@pytest.mark.parametrize(
    ("last", "index", "change", "wanted"),
    [
        (3, 0, Document.add, 4),
        (3, 3, Document.duplicate, 3),
        (3, 0, lambda document: document.move_to(3), 2),
        (3, 2, lambda document: document.move_to(0), 3),
        (4, 2, lambda document: document.move_to(3), 4),
        (4, 3, Document.add, 5),
    ],
)
def test_the_last_level_follows_changes_of_order_and_undo(last, index, change, wanted):
    document = Document(pack_of(*PICTURES, last_level=last))
    document.index = index
    change(document)
    assert document.pack.last_level == wanted
    document.undo()
    assert document.pack.last_level == last
