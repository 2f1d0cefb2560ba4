from dataclasses import replace

import pytest

from tests.support.corpus import corpus, expected_rows
from tests.support.tworld import tworld_accepts
from tilecade.chips.formats.dat import decode_dat, encode_dat
from tilecade.chips.formats.files import open_pack, read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws

SETS = ["CCLP1-MS", "CCLP1-Lynx", "CCLP2-MS", "CCLXP2-Lynx", "CCLP3-MS", "CCLP3-Lynx"]


def without_records(pack):
    return replace(pack, levels=tuple(replace(level, _record=b"") for level in pack.levels))


@pytest.mark.parametrize("name", ["CCLP1", "CCLP2", "CCLXP2", "CCLP3", "mixed"])
def test_a_pack_survives_write_and_read(name):
    data = corpus(f"packs/{name}.dat").read_bytes()
    pack = decode_dat(data)
    assert encode_dat(pack) == data
    assert decode_dat(encode_dat(without_records(pack))) == pack


def test_every_run_is_read_and_survives_write_and_read():
    found = set()
    for name in {row["tws"] for row in expected_rows()}:
        runs = read_solutions(corpus(name))
        assert decode_tws(encode_tws(runs)) == runs
        found |= {(name, run.level_number, run.password, run.ticks) for run in runs.solutions}
    assert found == {
        (row["tws"], int(row["level"]), row["password"], int(row["tws_ticks"]))
        for row in expected_rows()
    }


@pytest.mark.parametrize("name", SETS)
def test_a_set_opens_with_its_rules_and_story_and_no_warning(name):
    pack = open_pack(corpus(f"packs/{name}.dac"))
    assert (len(pack.levels), pack.last_level, pack.warnings) == (149, 144, ())
    assert name.lower().endswith(pack.ruleset.value)
    assert pack.story.description
    assert all(pack.story.chapter(level.number).author for level in pack.levels)


@pytest.mark.parametrize(
    "name", [SETS[0], *(pytest.param(name, marks=pytest.mark.corpus) for name in SETS[1:])]
)
def test_tile_world_accepts_the_rewritten_files(name):
    pack = open_pack(corpus(f"packs/{name}.dac"))
    runs = read_solutions(corpus(f"solutions/{name}.tws"))
    assert tworld_accepts(pack, runs)
    assert tworld_accepts(without_records(pack), runs)


def test_tile_world_does_not_accept_a_run_that_stops_short():
    runs = read_solutions(corpus("solutions/CCLP1-MS.tws"))
    whole, other = runs.solutions[:2]
    runs = replace(runs, solutions=(whole, replace(other, moves=other.moves[:3])))
    assert not tworld_accepts(open_pack(corpus("packs/CCLP1.dat")), runs)
