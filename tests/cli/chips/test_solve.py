import json

import pytest

from tests.support.chips import level_from_picture
from tests.support.command import assert_refused, tilecade
from tilecade.chips import Pack, Ruleset, Tile, encode_dat, read_solutions


def pack_file(folder, *pictures, **options):
    levels = tuple(
        level_from_picture(picture, number=number, password=f"PAS{chr(64 + number)}", **options)
        for number, picture in enumerate(pictures, 1)
    )
    path = folder / "pack.dat"
    path.write_bytes(encode_dat(Pack(levels=levels)))
    return path


def solve(*arguments):
    return tilecade("chips", "solve", *arguments)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_level_gets_a_line_of_json(tmp_path, jobs):
    pack = pack_file(tmp_path, "@.X", "@#X", "r@RRX")
    run = solve(pack, "--json", "--seconds", 0.5, "--jobs", jobs)
    assert [json.loads(line) for line in run.stdout.splitlines()] == [
        {"level": 1, "result": "solved"},
        {"level": 2, "result": "unsolvable"},
        {"level": 3, "result": "gave_up"},
    ]
    assert (run.returncode, run.stderr) == (1, "")


def test_solutions_are_merged_into_a_file_that_verifies(tmp_path):
    carried = {"1": (Tile.PLAYER_SOUTH, Tile.FORCE_EAST)}
    pack, out = pack_file(tmp_path, "@.X", "1>X", legend=carried), tmp_path / "out.tws"
    for number in (2, 1):
        run = solve(pack, "--rules", "lynx", "--level", number, "--out", out)
        assert run.returncode == 0
        assert run.stdout.endswith("1 level under Lynx rules: 1 solved.\n")
    runs = read_solutions(out)
    assert (runs.ruleset, [run.level_number for run in runs.solutions]) == (Ruleset.LYNX, [1, 2])
    assert tilecade("chips", "verify", pack, out).returncode == 0


def test_a_file_that_is_no_tws_is_refused_before_the_search_and_left_alone(tmp_path):
    pack = pack_file(tmp_path, "r@RRX")
    before = pack.read_bytes()
    assert_refused(solve(pack, "--seconds", 1000, "--out", pack), "left alone")
    assert pack.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--level", 9), "no level 9"),
        (("--seconds", "nan"), "--seconds"),
        (("--rules", "lynx"), "there is an extra player"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, options, cause):
    assert_refused(solve(pack_file(tmp_path, "@.@X"), *options), cause)
