import io
import zipfile
from dataclasses import replace

import pytest

from tests.support.packs import dat_of, pack_of, run_east
from tilecade.chips import SolutionSet, encode_dat, encode_tws, open_pack, read_solutions
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.text.writer import write_pack
from tilecade.chips.model.level import Ruleset
from tilecade.store.database.progress import fingerprint
from tilecade.store.files import StoreError
from tilecade.store.packs import sources
from tilecade.store.packs.library import add_packs, find_pack, known_packs

SHORT, LONG = dat_of("@X"), dat_of("@X", "@.X")
SHIPPED = ["builtin", "workshop"]
STORY = b'<levelset description="A tale."/>'


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def names():
    return [entry.name for entry in known_packs()]


@pytest.fixture
def add(report):
    return lambda files: report(files).entries


@pytest.fixture
def report(tmp_path):
    """Write the files, and add the first."""

    def add(files):
        write(tmp_path / "in", files)
        return add_packs(str(tmp_path / "in" / next(iter(files))))

    return add


def test_packs_are_listed_by_origin_with_an_entry_for_each_dac(tile_world, add):
    add({"mine.ccl": LONG})
    files = {
        "data/Intro.DAT": SHORT,
        "data/bare.dat": LONG,
        "sets/intro-lynx.dac": b"file=intro.dat\nruleset=lynx",
        "sets/intro-ms.dac": b"file=intro.dat\nruleset=ms\nusepasswords=n",
        "sets/cc-ms.dac": b"file=chips.dat",
        "sets/rubbish.dac": b"\xff\xfe?",
        "sets/folder.dat/readme": b"",
    }
    write(tile_world, files)
    assert [(entry.name, entry.origin) for entry in known_packs()] == [
        ("builtin", "ships with tilecade"),
        ("workshop", "ships with tilecade"),
        ("mine", "added by you"),
        ("bare", "from Tile World"),
        ("intro-ms", "from Tile World"),
        ("intro-lynx", "from Tile World"),
    ]
    pack = find_pack("INTRO")
    assert (pack.name, pack.ruleset, pack.use_passwords) == ("intro-ms", Ruleset.MS, False)
    assert find_pack("intro-lynx").ruleset is Ruleset.LYNX
    assert find_pack("Builtin") == known_packs()[0].open()


def test_a_namesake_is_hidden_if_it_is_the_same_and_renamed_if_not(tile_world, add):
    write(tile_world, {"data/a.dat": SHORT, "data/b.dat": SHORT, "data/builtin.dat": SHORT})
    add({"a.dat": SHORT})
    add({"b.dat": LONG})
    assert names() == [*SHIPPED, "a", "b", "b-2", "builtin-2"]
    assert len(find_pack("b-2").levels) == 1


def test_an_unknown_name_is_answered_with_the_known_ones(add, tmp_path):
    add({"mine.dat": SHORT})
    for text in ("yours", "x" * 5000):
        with pytest.raises(
            FormatError, match=r"no such file or pack; the packs are builtin, workshop, mine$"
        ):
            find_pack(text)
    with pytest.raises(FormatError, match="it is a folder"):
        find_pack(str(tmp_path))


def test_a_folder_does_not_hide_a_pack_of_its_name(add, tmp_path, monkeypatch):
    add({"in.dat": LONG})
    monkeypatch.chdir(tmp_path)
    assert len(find_pack("in").levels) == 2


@pytest.mark.parametrize("given", ["sets/x-lynx.dac", "data/X.dat", "all.zip"])
def test_a_pack_is_copied_with_its_companions(add, tmp_path, given):
    dac = b"file=x.dat\nruleset=lynx\nlastlevel=1\nusepasswords=n"
    files = {"sets/x-lynx.dac": dac, "data/X.dat": LONG, "data/x.CCX": STORY}
    (entry,) = add({given: zipped(files)} | files)
    (tmp_path / "in").rename(tmp_path / "gone")
    pack = entry.open()
    assert (pack.name, len(pack.levels), pack.story.description) == ("X", 2, "A tale.")
    assert (pack.ruleset, pack.last_level, pack.use_passwords) == (Ruleset.LYNX, 1, False)
    assert known_packs()[len(SHIPPED) :] == [entry]


def test_a_pack_converted_to_text_is_added_and_keeps_its_levels_fingerprints(add):
    (original,) = add({"x.dat": LONG})
    (text,) = add({"text.toml": write_pack(original.open())})
    assert (text.path.name, find_pack("text").name) == ("text.toml", "text")
    assert [*map(fingerprint, text.open().levels)] == [*map(fingerprint, original.open().levels)]


def test_the_chosen_dac_is_the_one_that_counts(add):
    dacs = {"l.dac": b"file=x.dat\nruleset=lynx", "m.dac": b"file=x.dat\nruleset=ms"}
    assert add(dacs | {"x.dat": SHORT})[0].open().ruleset is Ruleset.LYNX


def test_the_same_pack_is_not_doubled_but_gains_its_story(add):
    first = add({"x.dat": SHORT})
    assert add({"x.dat": SHORT}) == add({"y.dat": SHORT, "y.ccx": STORY}) == first
    assert (names(), find_pack("x").story.description) == ([*SHIPPED, "x"], "A tale.")


def test_a_different_pack_of_the_same_name_is_not_overwritten(add):
    add({"x.dat": SHORT})
    (entry,) = add({"X.dac": b"file=X.ccl", "X.ccl": LONG})
    assert (entry.name, len(entry.open().levels), len(find_pack("x").levels)) == ("X-2", 2, 1)


def test_namesakes_in_a_zip_keep_their_own_companions(add):
    files = {"a/x.dat": SHORT, "b/x.dat": LONG, "b/x.dac": b"file=x.dat\nruleset=lynx"}
    files |= {"a/x.ccx": STORY, "__MACOSX/a/._x.dat": b"\0\5", "readme.txt": b"Hello"}
    packs = [entry.open() for entry in add({"all.zip": zipped(files)})]
    assert [(len(pack.levels), pack.ruleset, pack.story.description) for pack in packs] == [
        (1, Ruleset.MS, "A tale."),
        (2, Ruleset.LYNX, ""),
    ]


@pytest.mark.parametrize(
    ("member", "name"),
    [
        ("../../out.dat", "out"),
        ("{tmp}/out.dat", "out"),
        ("..\\..\\out.dat", "out"),
        ("C:out.dat", "C_out"),
        ("NUL.dat", "_NUL"),
        ("builtin.dat", "builtin-2"),
        ("--help.dat", "help"),
        ("a\nfile=b\x1b.dat", "a_file_b_"),
        ("日本" * 200 + ".dat", "日本" * 24),
        (" .dat", "pack"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_any_name_in_a_zip_becomes_a_plain_one_in_the_data_folder(
    add, tmp_path, home, member, name
):
    (entry,) = add({"all.zip": zipped({member.format(tmp=tmp_path): SHORT})})
    assert (entry.open().name, entry.path) == (name, home / "packs" / f"{name}.dat")
    written = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {"all.zip", ".packs.lock", f"{name}.dat"}


REFUSED = {
    "page": ({"x.dat": b"<html>Not found"}, r"x\.dat: .*an HTML page"),
    "empty": ({"x.dat": b""}, "it is empty"),
    "lone DAC": ({"x.dac": b"file=x.dat"}, "its DAT, x.dat, is neither"),
    "DAC with a path": ({"x.dac": b"file=../x.dat"}, "x.dat, is neither"),
    "DAC of a text": ({"x.dac": b"file=x.toml", "x.toml": b"[[level]]"}, "not a DAT or CCL"),
    "all bad": ({"z.zip": zipped({"b.dat": b"?"})}, r"z\.zip: b\.dat: "),
    "sequel": ({"z.zip": zipped({"a/1.C2M": b"CC2M", "save.dat": b"?"})}, "Chip's Challenge 2"),
    "no packs": ({"z.zip": zipped({"readme.txt": b""})}, "holds no DAT"),
    "cut zip": ({"z.zip": zipped({"a.dat": SHORT})[:-30]}, "zip is damaged"),
    "bzip2": ({"z.zip": zipped({"a.dat": SHORT}, zipfile.ZIP_BZIP2)}, "unpack it first"),
    "many": ({"z.zip": zipped({f"{n}.txt": b"" for n in range(6)})}, "over 5 files"),
    "bomb": ({"z.zip": zipped({f"{n}.dat": bytes(400_000) for n in range(3)})}, "over 1 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_refused_leaves_nothing_behind(add, home, monkeypatch, case):
    monkeypatch.setattr(sources, "MOST_MEMBERS", 5)
    monkeypatch.setattr(sources, "MOST_UNPACKED_BYTES", 1 << 20)
    files, cause = REFUSED[case]
    with pytest.raises(FormatError, match=cause) as refusal:
        add(files)
    assert str(home) not in str(refusal.value)
    assert list(home.glob("packs/*")) == []


def test_a_zip_with_any_byte_spoilt_is_read_or_refused(tmp_path):
    data, path, refused = zipped({"é.dat": SHORT}), tmp_path / "z.zip", 0
    for at in range(len(data)):
        for flip in (1, 0xFF):
            path.write_bytes(data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :])
            try:
                sources.read_source(str(path), None)
            except FormatError:
                refused += 1
    assert refused > len(data) / 2


def test_a_data_folder_that_cannot_be_made_costs_only_adding(add, home):
    home.write_text("a file in place of the folder")
    with pytest.raises(StoreError, match="cannot save in"):
        add({"x.dat": SHORT})
    assert names() == SHIPPED


LYNX_DAC, MS_DAC = b"file=x.dat\nruleset=lynx", b"file=x.dat\nruleset=ms"
ROOMS = pack_of("@.X", "@..X")


def tws_of(*runs):
    return encode_tws(SolutionSet(ruleset=runs[0].ruleset, solutions=runs))


def test_unrelated_files_in_a_zip_are_left_out_by_name(report):
    others = {"settings.dat": b"?", "pyproject.toml": b"[project]", "lost.dac": b"file=y.dat"}
    others |= {"bad.dac": b"?", "lost.ccx": STORY, "bad.tws": b"?", "big.dat": bytes(65 << 20)}
    said = report({"z.zip": zipped({"x.dat": SHORT} | others)})
    assert said.lines == ["Added x: 1 level."]
    assert sorted(line.split(": ")[0] for line in said.left_out) == sorted(others)


@pytest.mark.parametrize("given", ["z.zip", "x.dat"])
def test_each_dac_is_listed(report, given):
    files = {"x.dat": SHORT, "x-Lynx.dac": LYNX_DAC, "x-MS.dac": MS_DAC}
    assert report({given: zipped(files)} | files).lines == [
        "Added x-MS: 1 level.",
        "Added x-Lynx: 1 level.",
    ]
    rules = [find_pack(name).ruleset for name in ("x-ms", "x-lynx", "x")]
    assert rules == [Ruleset.MS, Ruleset.LYNX, Ruleset.MS]


def test_a_second_dac_is_added_and_a_changed_one_updated(report, home):
    assert report({"m.dac": MS_DAC, "x.dat": LONG}).lines == ["Added x: 2 levels."]
    assert report({"m.dac": MS_DAC}).lines == ["x is there already."]
    assert report({"l.dac": LYNX_DAC}).lines == ["Added l: 2 levels."]
    assert report({"l.dac": LYNX_DAC + b"\nlastlevel=1"}).lines == [
        "Updated l: its DAC.",
        "l.dac was replaced; the old one is kept as l.dac.kept-1.",
    ]
    assert (names(), find_pack("l").last_level) == ([*SHIPPED, "m", "l"], 1)
    assert (home / "packs/l.dac.kept-1").read_bytes() == LYNX_DAC + b"\n"


def test_a_dac_does_not_replace_its_namesake_of_another_pack(add):
    add({"rules.dac": LYNX_DAC, "x.dat": SHORT})
    for _ in range(2):
        add({"rules.dac": b"file=y.dat", "y.dat": LONG})
    assert (names(), find_pack("x").ruleset) == ([*SHIPPED, "x", "y"], Ruleset.LYNX)


def test_a_changed_story_is_updated(report):
    report({"x.dat": SHORT, "x.ccx": STORY})
    said = report({"x.dat": SHORT, "x.ccx": STORY.replace(b"A tale", b"More")})
    assert (said.lines[0], find_pack("x").story.description) == ("Updated x: its story.", "More.")


@pytest.mark.parametrize("file", ["x.dat # remark", "/far/away/x.dat"])
def test_a_dac_in_a_zip_finds_its_dat_as_tile_world_would_name_it(add, file):
    files = {"x.dat": SHORT, "x.dac": f"file={file}\nruleset=lynx\nmessages=m.txt"}
    assert add({"z.zip": zipped(files)})[0].open().ruleset is Ruleset.LYNX


@pytest.mark.parametrize("given", ["z.zip", "x.dat"])
def test_a_tws_is_kept_with_its_pack(report, home, given):
    runs = tuple(map(run_east, ROOMS.levels))
    files = {"x.dat": encode_dat(ROOMS), "x.dac.tws": tws_of(*runs)}
    kept = home / "packs/x-MS.tws"
    assert report({given: zipped(files)} | files).lines[1:] == [
        f"Kept 2 MS runs to watch, not as your own wins, in {kept}."
    ]
    assert read_solutions(kept).solutions == runs
    assert report({given: zipped(files)} | files).lines == ["x is there already."]


def test_a_later_tws_replaces_a_run_only_with_a_faster_win(report, home):
    one, two = ROOMS.levels
    losing = replace(run_east(one), ticks=1, moves=((0, 1),))
    for runs in ((run_east(one), run_east(two, wait=20)), (losing, run_east(two))):
        said = report({"z.zip": zipped({"x.dat": encode_dat(ROOMS), "x.tws": tws_of(*runs)})})
    assert said.left_out == ["part of x.tws: 1 run no better than those kept"]
    assert read_solutions(home / "packs/x-MS.tws").solutions == (run_east(one), run_east(two))


def test_of_packs_with_the_same_passwords_a_tws_goes_to_the_one_it_names(report, home):
    run = run_east(ROOMS.levels[0])
    files = {"p.dat": encode_dat(ROOMS), "p2.dat": LONG, "save/public_P2-ms.tws": tws_of(run)}
    files["other.tws"] = tws_of(replace(run, password="ELSE"))
    assert report({"z.zip": zipped(files)}).left_out == ["other.tws: its runs are of no pack here"]
    assert [path.name for path in home.glob("packs/*.tws")] == ["p2-MS.tws"]


def test_a_pack_of_the_players_called_workshop_keeps_its_name_and_ours_gives_way(add):
    ours = find_pack("workshop")
    (entry,) = add({"Workshop.dat": SHORT})
    assert names() == ["builtin", "workshop-2", "Workshop"]
    assert find_pack("workshop") == entry.open()
    assert find_pack("workshop").levels == open_pack(entry.path).levels
    moved = find_pack("workshop-2")
    assert (moved.name, moved.path, moved.levels) == ("workshop-2", None, ours.levels)


def test_a_file_called_workshop_is_opened_and_a_folder_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"workshop/notes.txt": b"", "inner/workshop": SHORT})
    assert open_pack("workshop").path is find_pack("workshop").path is None
    monkeypatch.chdir("inner")
    assert len(open_pack("workshop").levels) == len(find_pack("workshop").levels) == 1
