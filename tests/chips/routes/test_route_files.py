import csv
import json

import pytest

from tests.support.chips import level_from_picture
from tests.support.corpus import corpus, levels_of
from tests.support.needs import shared
from tests.support.packs import pack_of
from tests.support.tworld import tworld_accepts
from tilecade import chips
from tilecade.chips import FormatError, Ruleset, SolutionSet
from tilecade.chips.formats.route import decode_route, level_named
from tilecade.chips.routes.draft import Draft
from tilecade.chips.routes.notation import read_turns, write_turns
from tilecade.chips.runs.clock import time_left
from tilecade.chips.runs.verify import verify

FIELDS = {"Moves": "r-r", "Seed": "5", "Step": "ODD", "Encode": "UTF-8"}


def text_of(**changes):
    fields = {key: value for key, value in (FIELDS | changes).items() if value is not None}
    return json.dumps(fields, ensure_ascii=False, indent=1)


@pytest.mark.parametrize("ruleset", list(Ruleset))
def test_supercc_s_routes_win_in_its_time_here_and_in_tile_world(ruleset):
    folder, runs = shared("chips/routes"), []
    pack = chips.open_pack(corpus("packs/CCLP1.dat"))
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        if row["ruleset"] == ruleset.value:
            path = folder / row["file"]
            level = level_named(path.stem, pack.levels)
            runs.append(run := chips.decode_route(path.read_bytes(), level))
            time = time_left(ruleset, verify(level, run).seconds_left, run.ticks)
            assert time == (
                f"[{row['supercc_clock']}]" if int(row["untimed"]) else row["supercc_clock"]
            )
            assert chips.decode_route(chips.encode_route(level, run), level) == run
    assert len(runs) == 10
    assert tworld_accepts(pack, SolutionSet(ruleset=ruleset, solutions=tuple(runs)))


@pytest.mark.corpus
@pytest.mark.parametrize(
    "name", ["CCLP1-MS", "CCLP1-Lynx", "CCLP2-MS", "CCLXP2-Lynx", "CCLP3-MS", "CCLP3-Lynx"]
)
def test_every_public_solution_with_no_clicks_survives_a_route(name):
    levels, unit = levels_of(name.partition("-")[0]), 2 if name.endswith("MS") else 1
    for run in chips.read_solutions(corpus(f"solutions/{name}.tws")).solutions:
        if all(move < 16 for _, move in run.moves):
            level = levels[run.level_number]
            verdict = verify(level, chips.decode_route(chips.encode_route(level, run), level))
            assert verdict.won and verdict.ticks // unit <= run.ticks // unit, level.label


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_route_reads_alike_however_it_was_saved(encoding):
    data = text_of(Moves="r-Ö-").replace("\n", "\r\n").encode(encoding)
    assert decode_route(data).moves == "r-Ö-"


def test_a_click_may_be_decomposed():
    assert decode_route(text_of(Moves="O\u0308").encode()).moves == "Ö"


def test_without_encode_the_bytes_are_latin_1():
    assert decode_route(text_of(Moves="Ã¼", Encode=None).encode("latin-1")).moves == "Ã¼"


def test_the_start_is_as_supercc_means_it():
    def start(**changes):
        return decode_route(text_of(**changes).encode()).start

    assert start(Seed="-1") == (Ruleset.MS, 0x7FFFFFFF, 4, 0)
    assert start(Rule="LYNX", Step="EVEN3") == (Ruleset.LYNX, 5, 3, 1)
    assert start(Rule="LYNX", **{"Initial Slide": "RIGHT"}).force_direction == 0


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"Rule": "STEAM"}, "Steam rules"),
        ({"Seed": None}, "no Seed"),
        ({"Seed": "x"}, "whole number"),
        ({"Step": "ODD4"}, "Step should be one of"),
        ({"Moves": "r-R"}, "character 3 of Moves"),
        ({"Moves": ["r"]}, "Moves should be text"),
        ({"Moves": "-" * 500_001}, "the limit"),
    ],
)
def test_a_bad_route_is_refused_with_its_cause(changes, words):
    with pytest.raises(FormatError, match=words):
        decode_route(text_of(**changes).encode())


def test_what_pads_a_step_is_skipped_and_a_last_slide_needs_no_waits():
    level = level_from_picture("@.___X", {"_": chips.Tile.ICE})
    run = chips.decode_route(text_of(Moves="rlllr", Rule="LYNX").encode(), level)
    assert run.moves == ((0, 8), (4, 8)) and verify(level, run).won


def test_a_key_ends_the_walk_to_a_click():
    level, click = level_from_picture("@....... ........"), chr(255 - 7)
    walked, stopped = (
        verify(level, chips.decode_route(text_of(Moves=click + moves).encode(), level)).player_cell
        for moves in ("-" * 20, "-d" + "-" * 18)
    )
    assert (walked, stopped) == (7, 33)


@pytest.mark.parametrize(
    ("stem", "number"),
    [("2_Room 2-MS", 2), ("002", 2), ("1_Room 2-LYNX (1)", 2), ("Room 1", 1), ("1_Other-MS", 1)],
)
def test_a_file_s_name_says_its_level(stem, number):
    assert level_named(stem, pack_of("@X", "@.X").levels).number == number


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("2L 3U RDR", "2L 3U RDR"),
        ("ll, r d.", "2L RD"),
        ("R [1 1/2] [½] [½] U", "R [2][1/2] U"),
        ("(3D L)", "3D LR 3U"),
        ("(U (L) U, 2R)", "ULRU 2D 2R 2L"),
        ("↖ {lu} {3, -1}", "2{UL} {3,-1}"),
    ],
)
def test_the_notation(typed, written):
    turns = read_turns(typed, Ruleset.MS)
    assert write_turns(turns, Ruleset.MS) == written
    assert read_turns(written, Ruleset.MS) == turns


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2L then R", "'t', at 4, is no move"),
        ("[1/4]", "finer wait than MS"),
        ("(L", "never closed"),
        ("L)", "closes nothing"),
        ("999999999L", "the limit"),
    ],
)
def test_bad_notation_is_refused_with_its_place(typed, words):
    with pytest.raises(FormatError, match=words):
        read_turns(typed, Ruleset.MS)


def test_every_shipped_run_is_as_fast_after_being_written_down():
    pack = chips.open_pack("builtin")
    for run in pack.solutions[::3]:
        draft = Draft.of(pack.level(run.level_number), run)
        turns = read_turns(write_turns(draft.turns, run.ruleset), run.ruleset)
        again = Draft(draft.level, draft.start, turns)
        while again.forward():
            pass
        assert again.is_won and run.ticks - 1 <= again.clock <= run.ticks
