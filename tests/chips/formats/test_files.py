import random
import subprocess
import unicodedata
from dataclasses import replace

import pytest

from tests.support.chips import level_from_picture
from tests.support.needs import program
from tilecade.chips.errors import FormatError
from tilecade.chips.formats import files
from tilecade.chips.formats.dat import decode_dat, encode_dat
from tilecade.chips.formats.files import open_pack, read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet

LEVEL = level_from_picture("@t.TAX", title="One", traps=[((1, 0), (3, 0))])
LEVELS = (LEVEL, replace(LEVEL, number=2, password="NEXT"))
DAT = encode_dat(Pack(levels=LEVELS))
MOVES = ((3, 8), (7, 8), (11, 8), (12, 3), (200, 1), (5000, 2), (5001, 197))
RUN = Solution(level_number=1, password="TEST", ruleset=Ruleset.MS, ticks=9, moves=MOVES)
TWS = encode_tws(SolutionSet(ruleset=Ruleset.MS, solutions=(RUN, RUN), name="any"))
DAC = "file=Café au lait.dat\nruleset=lynx\nlastlevel=1\nusepasswords=n\n"
CCX = b"""<levelset author="Al" format="html"><level number="1"><prologue>
<page><![CDATA[<p>Hi &amp; <![if]> &#65;</p>]]></page></prologue></level></levelset>"""


@pytest.fixture
def put(tmp_path):
    def write(name, data):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


def refusal(read, path):
    with pytest.raises(FormatError) as raised:
        read(path)
    message = str(raised.value)
    assert message.startswith(f"{path}: ")
    assert "\n" not in message
    return message


@pytest.mark.parametrize("name", ["a.dat", "A.CCL", "Zoë's pack", "really a dat.dac"])
def test_a_pack_is_known_by_its_content(put, name):
    path = put(name, DAT)
    assert open_pack(str(path)) == Pack(levels=LEVELS, name=path.stem, path=path)


@pytest.mark.parametrize(
    "dac",
    [
        *(DAC.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        DAC.replace("\n", "\r\n") + "\x1a",
        DAC.replace("\n", "\r").strip(),
        DAC.upper(),
        DAC.replace("=", " = ").replace("\n", " \t\n\n  "),
        "# Mine\n" + DAC.replace("lynx", "lynx  # not MS"),
        "\n".join(reversed(DAC.splitlines())),
        DAC.replace("Café au lait.dat", '"Café au lait.dat"'),
        unicodedata.normalize("NFD", DAC),
    ],
)
def test_a_dac_may_be_typed_and_saved_in_many_ways(put, dac):
    put("Café au lait.dat", DAT)
    path = put("set.DAC", dac)
    pack = open_pack(path)
    assert (pack.levels, pack.name, pack.path, pack.warnings) == (LEVELS, "set", path, ())
    assert (pack.ruleset, pack.last_level, pack.use_passwords) == (Ruleset.LYNX, 1, False)


def test_a_dac_that_names_no_ruleset_leaves_it_to_the_dat(put):
    put("a.dat", encode_dat(Pack(levels=LEVELS, ruleset=Ruleset.LYNX)))
    assert open_pack(put("a.dac", "file=a.dat")).ruleset is Ruleset.LYNX


@pytest.mark.parametrize("place", ["sets", "data", "DATA", "sets/data"])
def test_the_dat_may_be_beside_its_dac_or_in_a_data_folder(put, place, monkeypatch):
    monkeypatch.chdir(put("sets/a.dac", "file=a.dat").parent)
    put(f"{place}/A.DAT", DAT)
    put(f"{place}/a.CCX", CCX)
    pack = open_pack("a.dac")
    assert (pack.levels, pack.story.author) == (LEVELS, "Al")


@pytest.mark.parametrize(("line", "count"), [("", 2), ("fileinsetsdir=y", 1)])
def test_of_two_dats_the_one_that_tile_world_takes_is_taken(put, line, count):
    put("data/a.dat", DAT)
    put("sets/a.dat", encode_dat(Pack(levels=(LEVEL,))))
    assert len(open_pack(put("sets/a.dac", f"file=a.dat\n{line}")).levels) == count


def test_the_original_pack_ends_at_144_and_plays_without_fixlynx(put):
    levels = tuple(Level(number=number, password="ABCD") for number in range(1, 150))
    assert open_pack(put("CHIPS.DAT", encode_dat(Pack(levels=levels)))).last_level == 144
    pack = open_pack(put("cc.dac", "file=chips.dat\nlastlevel=144\nruleset=lynx\nfixlynx=y"))
    assert (pack.levels, pack.last_level) == (levels, 144)
    assert "cc.dac: fixlynx" in pack.warnings[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\n<!DOCTYPE html><html>\nfile=404", "an HTML page"),
        (b"CC2M\x02\0\0\0", "Chip's Challenge 2"),
        (b'game "Mine"\nmap "a.c2m"', "Chip's Challenge 2"),
        (b"PK\x03\x04", "archive"),
        (b"\xac\xaa\x03\x00" + DAT[4:], "PGChips"),
        (TWS, "but a TWS file"),
        (CCX, "but a CCX file"),
        (bytes(range(256)), "not a DAT, CCL, DAC or TOML file"),
        (DAT[:20], "cut off in its first level"),
        ("file=lost.dat", "lost.dat, is neither beside it"),
        ("file=bad.dat", "not a DAT or CCL file, but a DAC file"),
        ("file=../lost.dat", "lost.dat, is neither beside it"),
        ("ruleset=ms", "no file= line"),
        ("file=a.dat\n\nrules=ms", "line 3: 'rules=ms'"),
        ("file=a.dat\nruleset=cc2", "line 2: ruleset should be ms or lynx, not 'cc2'"),
        ("file=a.dat\nlastlevel=0", "line 2: lastlevel"),
        ("file=a.dat\nusepasswords=", "line 2: usepasswords"),
    ],
)
def test_what_is_not_a_pack_gets_one_line_with_the_cause(put, data, words):
    assert words in refusal(open_pack, put("bad.dat", data))


def test_a_pack_is_not_a_tws(put):
    assert "not a TWS file, but a pack" in refusal(read_solutions, put("a.tws", DAT))


@pytest.mark.parametrize(
    ("read", "data", "limit"),
    [(open_pack, DAT, files.MOST_PACK_BYTES), (read_solutions, TWS, files.MOST_TWS_BYTES)],
)
def test_a_missing_file_a_folder_and_a_huge_file_are_refused(put, tmp_path, read, data, limit):
    assert "No such file" in refusal(read, tmp_path / "lost")
    assert "folder" in refusal(read, tmp_path)
    assert "MB, the limit" in refusal(read, put("huge", data.ljust(limit + 1, b"\0")))


def test_warnings_name_the_file_at_fault(put):
    dat, ccx, tws = put("a.dat", DAT[:-1]), put("a.ccx", CCX[:-1]), put("a.tws", TWS[:-1])
    pack = open_pack(put("a.dac", "file=a.dat"))
    assert pack.levels == (LEVEL,)
    warnings = pack.warnings + read_solutions(tws).warnings
    assert [line.partition(": ")[0] for line in warnings] == [str(dat), str(ccx), str(tws)]


def mutations(data, count=400):
    chance = random.Random(len(data))
    for _ in range(count):
        mutant = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(mutant) + 1)
            noise = chance.choice([b"", b"\0", b"\xff", b"\xff" * 4, chance.randbytes(2)])
            mutant[start : start + chance.choice([len(noise), len(noise), 0, 5, 500])] = noise
        yield bytes(mutant)


def survivors(read, put, name, data):
    """Any error but a FormatError fails the test."""
    found = []
    for mutant in mutations(data):
        try:
            found.append(read(put(name, mutant)))
        except FormatError as error:
            assert name in str(error)
    assert found
    return found


def test_a_mutated_dat_is_refused_or_survives_rewriting(put):
    for pack in survivors(open_pack, put, "a.dat", DAT):
        assert decode_dat(encode_dat(pack)).levels == pack.levels


def test_a_mutated_tws_is_refused_or_survives_rewriting(put):
    for runs in survivors(read_solutions, put, "a.tws", TWS):
        assert decode_tws(encode_tws(runs)) == runs


def test_a_mutated_dac_is_refused_or_gives_the_levels(put):
    put("Café au lait.dat", DAT)
    assert {pack.levels for pack in survivors(open_pack, put, "a.dac", DAC.encode())} == {LEVELS}


def test_a_mutated_ccx_never_costs_the_pack(put):
    path = put("a.dat", DAT)
    for mutant in mutations(CCX):
        put("a.ccx", mutant)
        assert open_pack(path).levels == LEVELS


@pytest.mark.parametrize(
    "text",
    [
        "file=a.dat\nmessages = story.txt",
        "file=a.dat\nlastlevel=+2",
        "file=a.dat\nlastlevel=0000000002",
        "file=a.dat\nlastlevel=999999999",
        "file=a.dat\nusepasswords=#",
        'file=a.dat\nusepasswords=""',
        "file=a.dat\n# one\vtwo\fthree\rfour\u2028five",
        "file=a.dat # the levels, for MS/Lynx",
        "file=a.dat and more",
        "file={tmp}/far/b.dat",
        "file=far/b.dat",
    ],
)
def test_a_dac_that_tile_world_accepts_opens(put, tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    put("data/a.dat", DAT)
    put("far/b.dat", DAT)
    dac = put("sets/odd.dac", f"{text.format(tmp=tmp_path)}\nruleset=lynx\n")
    pack = open_pack(dac)
    assert (pack.levels, pack.ruleset, pack.use_passwords) == (LEVELS, Ruleset.LYNX, True)
    command = [program("tworld"), "-L", "sets", "-D", "data", "-S", "save", "-l"]
    assert b"odd.dac" in subprocess.run(command, capture_output=True, check=True).stdout


def test_a_remark_may_follow_a_name_with_spaces(tmp_path):
    (tmp_path / "My set.dat").write_bytes(DAT)
    (dac := tmp_path / "x.dac").write_text("file=My set.dat  # checked\n")
    assert open_pack(dac).levels == open_pack(tmp_path / "My set.dat").levels
