from dataclasses import replace

import pytest

from tests.support.corpus import corpus
from tests.support.packs import dat_of, pack_of, run_east
from tests.support.tworld import tworld_wins
from tilecade.chips import FormatError, Ruleset, SolutionSet, encode_tws, read_solutions
from tilecade.chips.editing.document import Document
from tilecade.chips.model.pack import Chapter, Story
from tilecade.store.editing.pack_files import load_for_editing, save_pack

PACK = pack_of("@.X", "@..X")
ONE, TWO = PACK.levels
RUNS = tuple(run_east(level, ruleset) for ruleset in Ruleset for level in PACK.levels)
TEXT = "# Mine\nversion = 1\n" + "".join(
    f"\n[[level]]\n# About {name}\npassword='{name}'\nmap = '''\n@X\n'''\n"
    for name in ("AAAA", "BBBB")
)


@pytest.fixture
def dat(tmp_path):
    return tmp_path / "set.dat"


def runs_in(dat, suffix):
    return read_solutions(dat.with_name(f"set-{suffix}.tws")).solutions


def test_saving_through_a_dac_leaves_its_dat_its_magic_and_bytes(tmp_path):
    names = ("CCLP1-Lynx.dac", "CCLP1.dat", "CCLP1.ccx")
    files = {tmp_path / name: corpus(f"packs/{name}").read_bytes() for name in names}
    for path, data in files.items():
        path.write_bytes(data)
    pack = Document(load_for_editing(tmp_path / names[0])).pack
    assert (pack.ruleset, save_pack(pack, pack.path)) == (Ruleset.LYNX, [])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
    save_pack(pack, copy := tmp_path / "copy.dat")
    assert load_for_editing(copy).story == pack.story


@pytest.mark.parametrize("name", ["set.dat", "set.CCL", "set.toml"])
def test_levels_and_runs_come_back(name, tmp_path):
    assert save_pack(replace(PACK, solutions=RUNS), tmp_path / name) == []
    back = load_for_editing(tmp_path / name)
    assert (back.levels, set(back.solutions)) == (PACK.levels, set(RUNS))


def test_tile_world_accepts_the_runs_after_levels_are_reordered(dat):
    save_pack(replace(PACK, solutions=RUNS), dat)
    document = Document(load_for_editing(dat))
    document.move_to(1)
    save_pack(document.pack, dat)
    for ruleset, name in ((Ruleset.MS, "set-MS.tws"), (Ruleset.LYNX, "set-Lynx.tws")):
        assert tworld_wins(dat.read_bytes(), dat.with_name(name).read_bytes(), ruleset) == 2
    assert not list(dat.parent.glob("*-old.tws"))


def test_other_runs_are_never_destroyed(dat):
    fast, other, stray = RUNS[0], RUNS[1], replace(RUNS[0], level_number=9, password="ELSE")
    theirs = SolutionSet(ruleset=Ruleset.MS, solutions=(fast, other, stray))
    dat.with_name("set-MS.tws").write_bytes(encode_tws(theirs))
    save_pack(replace(PACK, solutions=(slow := run_east(ONE, wait=20),)), dat)
    assert set(runs_in(dat, "MS")) == {slow, other, stray}
    assert runs_in(dat, "MS-old") == (fast,)
    assert load_for_editing(dat).solutions == (slow, other)


def test_run_that_no_longer_wins_is_kept_apart_until_it_does(dat):
    save_pack(replace(PACK, solutions=RUNS[:2]), dat)
    (note,) = save_pack(replace(pack_of("@#X", "@..X"), solutions=RUNS[:2]), dat)
    assert note.endswith("set-MS-old.tws: level 1")
    assert runs_in(dat, "MS") == RUNS[1:2]
    save_pack(replace(load_for_editing(dat), levels=PACK.levels), dat)
    assert runs_in(dat, "MS") == RUNS[:2]


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("set.dat", dat_of("@X", "@X")[:-5]),
        ("set.dat", dat_of("@X") + b"trailing"),
        ("set.dat", b"no pack"),
        ("set.toml", b"[[level]\n"),
        ("set-MS.tws", b"no runs"),
    ],
    ids=["cut off", "trailing", "rubbish", "text", "runs"],
)
def test_file_that_is_not_all_understood_is_copied_first(name, old, tmp_path):
    (tmp_path / name).write_bytes(old)
    target = tmp_path / name.replace("-MS.tws", ".dat")
    (note,) = save_pack(replace(PACK, solutions=RUNS), target)
    assert note.endswith(f"{name}.kept-1")
    assert (tmp_path / f"{name}.kept-1").read_bytes() == old
    assert load_for_editing(target).levels == PACK.levels


def test_refusal_writes_nothing(dat):
    pack = replace(PACK, levels=(replace(ONE, title="Снег"),), solutions=RUNS)
    with pytest.raises(FormatError, match="Windows-1252"):
        save_pack(pack, dat)
    with pytest.raises(FormatError, match=r"\.toml"):
        save_pack(PACK, dat.with_suffix(".dac"))
    assert list(dat.parent.iterdir()) == []


def test_text_keeps_its_comments_and_is_copied_only_if_one_must_go(tmp_path):
    (path := tmp_path / "set.toml").write_bytes(TEXT.encode())
    pack = load_for_editing(path)
    assert (save_pack(pack, path), path.read_bytes()) == ([], TEXT.encode())
    levels = (pack.levels[0], replace(pack.levels[1], title="New"))
    assert save_pack(replace(pack, levels=levels), path) == []
    assert path.read_text().startswith(TEXT[: TEXT.index("# About BBBB")])
    assert load_for_editing(path).levels == levels
    assert "# About BBBB" in (edited := path.read_text())
    assert len(save_pack(replace(pack, levels=levels[:1]), path)) == 1
    assert (tmp_path / "set.toml.kept-1").read_text() == edited


def test_a_story_is_written_beside_a_dat_and_its_text_stays_text(dat):
    pages = (("<b> &amp; ]]> é", "two\nlines"), ("Снег",))
    chapter = Chapter(author='"A" <&> &amp; B', epilogue=pages, compatibility={Ruleset.MS: False})
    story = Story(author="Ada", chapters={1: Chapter(author="Ada"), 2: chapter})
    (note,) = save_pack(replace(PACK, story=story), dat)
    assert note.endswith("set.ccx")
    assert load_for_editing(dat).story == story


def test_a_character_that_xml_cannot_hold_costs_no_story(dat):
    save_pack(replace(PACK, story=Story(author="Ada\x01L")), dat)
    assert load_for_editing(dat).story.author == "Ada L"
