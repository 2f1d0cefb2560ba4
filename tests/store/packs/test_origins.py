"""How a win was made stays with it, wherever it goes."""

import shutil
from dataclasses import replace

import pytest

from tests.support.needs import REPOSITORY
from tests.support.packs import pack_of, run_east
from tests.support.tworld import tworld_wins
from tilecade.chips import Origin, decode_text, encode_text, solve
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.solution import SolutionSet
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.editing.drafts import Draft, abandoned_drafts
from tilecade.store.editing.kept_runs import load_kept_runs, save_kept_runs
from tilecade.store.packs.exchange import export_runs, import_runs, save_runs

MS = Ruleset.MS
UNAIDED, ASSISTED, SOLVER, UNKNOWN = ALL = list(Origin)
PACK = pack_of("@.X", "@..X", "@...X", "@....X")
ONE = PACK.levels[0]
ONE_OF_EACH = tuple(
    replace(run_east(level), origin=origin) for level, origin in zip(PACK.levels, ALL, strict=True)
)
FIXTURES = REPOSITORY / "tests/fixtures"


@pytest.fixture
def progress():
    return Progress(Database())


def tws(*runs):
    return decode_tws(encode_tws(SolutionSet(ruleset=MS, solutions=runs)))


def run_by(origin, wait=0):
    return replace(run_east(ONE, wait=wait), origin=origin)


def origins(things):
    return [each.origin for each in things]


def test_marks_reach_an_empty_profile_in_a_file_that_tile_world_accepts(progress, tmp_path):
    one, two, three, four = PACK.levels
    progress.record_win(one, run_east(one), assisted=False)
    progress.record_win(two, run_east(two), assisted=True)
    import_runs(progress, PACK, tws(solve(three, MS).solution, run_east(four)))
    save_runs(path := tmp_path / "runs.tws", PACK, export_runs(progress, PACK, MS))
    assert tworld_wins(encode_dat(PACK), path.read_bytes(), MS) == 4
    other = Progress(Database(tmp_path / "other.db"))
    assert import_runs(other, PACK, read_solutions(path)).summary == (
        "Imported 4 wins (marked: 1 assisted, 1 solver, 1 imported)."
    )
    assert origins(other.standings(PACK.levels, MS)) == ALL


def test_flags_that_another_program_wrote_mean_nothing():
    data = bytearray(encode_tws(tws(run_by(SOLVER))))
    assert data[18:19] == b"S"
    data[18] = 131
    assert origins(decode_tws(bytes(data)).solutions) == [UNKNOWN]


@pytest.mark.parametrize("claimed", Origin)
@pytest.mark.parametrize("kept", Origin)
def test_a_copy_of_a_kept_win_can_only_mark_one_of_unknown_origin(progress, kept, claimed):
    for origin in (kept, claimed):
        import_runs(progress, PACK, tws(run_by(origin)))
    expected = claimed if kept is UNKNOWN and claimed in (ASSISTED, SOLVER) else kept
    assert origins(progress.standings([ONE], MS)) == [expected]


@pytest.mark.parametrize("origin", [ASSISTED, SOLVER, UNKNOWN])
def test_an_unaided_win_keeps_a_tie_and_outlives_a_faster_import(progress, origin):
    own, faster = run_east(ONE, wait=20), run_by(origin)
    import_runs(progress, PACK, tws(replace(own, seed=9, origin=origin)))
    progress.record_win(ONE, own, assisted=False)
    assert progress.best_solution(ONE, MS).origin is UNAIDED
    import_runs(progress, PACK, tws(faster))
    assert progress.standings([ONE], MS) == [Standing(True, faster.ticks, origin, own.ticks)]


@pytest.mark.parametrize(
    ("there", "merged", "left"),
    [
        (run_by(SOLVER), run_by(UNKNOWN), SOLVER),
        (run_by(UNKNOWN), run_by(ASSISTED), ASSISTED),
        (run_by(UNAIDED), run_by(SOLVER), UNAIDED),
        (run_by(SOLVER), replace(run_by(UNAIDED), seed=9), UNAIDED),
        (replace(run_by(UNKNOWN), seed=9), run_by(SOLVER), UNKNOWN),
        (run_by(SOLVER), run_by(UNAIDED, wait=20), SOLVER),
    ],
)
def test_a_merge_keeps_marks(tmp_path, there, merged, left):
    for runs in (tws(there, *ONE_OF_EACH[1:]), tws(merged)):
        save_runs(tmp_path / "runs.tws", PACK, runs)
    assert origins(read_solutions(tmp_path / "runs.tws").solutions) == [left, *ALL[1:]]


def test_the_text_form_keeps_marks_and_is_version_1_without_them():
    data = encode_text(replace(PACK, solutions=ONE_OF_EACH))
    assert (data[:12], origins(decode_text(data).solutions)) == (b"version = 1\n", ALL)
    assert encode_text(replace(PACK, solutions=ONE_OF_EACH[3:])).startswith(b"version = 1\n")


def test_runs_kept_beside_a_dat_keep_marks(tmp_path):
    dat = tmp_path / "rooms.dat"
    save_kept_runs(replace(PACK, solutions=(run_by(UNKNOWN), *ONE_OF_EACH[1:])), dat, ())
    save_kept_runs(replace(PACK, solutions=ONE_OF_EACH), dat, PACK.levels)
    assert origins(load_kept_runs(PACK, dat, with_retired=False).solutions) == ALL


def test_a_draft_keeps_marks(home):
    editor = Draft(None)
    editor.keep(replace(PACK, solutions=ONE_OF_EACH))
    (file,) = home.glob("drafts/*.draft")
    shutil.copy(file, file.with_stem("abandoned"))
    editor.discard()
    (draft,) = abandoned_drafts()
    assert origins(draft.pack().solutions) == ALL


def test_a_database_of_version_3_opens_whole(home, progress):
    home.mkdir()
    shutil.copy(FIXTURES / "tilecade-3.db", home / "tilecade.db")
    runs = export_runs(progress, PACK, MS).solutions
    assert (runs, origins(runs)) == (ONE_OF_EACH, ALL)
