from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.support.chips import level_from_picture
from tests.support.packs import pack_of, run_east
from tests.support.tworld import tworld_wins
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Origin, SolutionSet
from tilecade.store import files
from tilecade.store.database.connection import Database
from tilecade.store.database.progress import Progress, Standing
from tilecade.store.packs import exchange
from tilecade.store.packs.exchange import export_runs, import_runs, save_runs

MS = Ruleset.MS
PACK = pack_of("@.X", "@..X", "@...X", "@.~")
ONE, TWO, THREE, DEADLY = PACK.levels


@pytest.fixture
def progress():
    return Progress(Database())


def runs(*solutions, **fields):
    return SolutionSet(ruleset=solutions[0].ruleset, solutions=solutions, **fields)


def test_only_wins_are_imported_and_only_once(progress):
    stray = replace(run_east(ONE), password="ELSE")
    recorded = runs(run_east(ONE), run_east(TWO), run_east(DEADLY), stray)
    assert import_runs(progress, PACK, recorded).summary == (
        "Imported 2 wins (marked: 2 imported);"
        " passed over 1 not winning, 1 of no level in this pack."
    )
    assert [each.ticks for each in progress.standings(PACK.levels, MS)] == [4, 8, None, None]
    again = import_runs(progress, PACK, recorded)
    assert (again.added, again.known) == (0, 2)


def test_an_imported_run_gets_the_time_it_takes_not_the_time_it_claims(progress):
    slow = run_east(TWO, wait=40)
    import_runs(progress, PACK, runs(replace(slow, ticks=1)))
    assert progress.best_solution(TWO, MS) == slow


def test_a_run_of_an_unplayable_level_is_not_a_win(progress):
    run = run_east(ONE, Ruleset.LYNX)
    assert import_runs(progress, pack_of("..X"), runs(run)).failed == 1


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_trip_through_a_tws_does_not_clear_the_mark_of_assistance(progress, ruleset):
    run = run_east(ONE, ruleset)
    progress.record_win(ONE, run, assisted=True)
    import_runs(progress, PACK, decode_tws(encode_tws(export_runs(progress, PACK, ruleset))))
    assert progress.standings([ONE], ruleset) == [Standing(True, run.ticks, Origin.ASSISTED, None)]


@pytest.mark.parametrize("ruleset", Ruleset)
def test_tile_world_accepts_the_best_runs(progress, ruleset):
    for level, wait in ((ONE, 20), (ONE, 0), (ONE, 40), (THREE, 0)):
        progress.record_win(level, run_east(level, ruleset, wait), assisted=False)
    tws = encode_tws(export_runs(progress, PACK, ruleset))
    assert decode_tws(tws).solutions == (run_east(ONE, ruleset), run_east(THREE, ruleset))
    assert tworld_wins(encode_dat(PACK), tws, ruleset) == 2


def test_tile_world_accepts_a_win_with_no_moves(progress):
    legend = {"s": (Tile.PLAYER_SOUTH, Tile.FORCE_EAST), "e": Tile.FORCE_EAST}
    pack = Pack(levels=(slide := level_from_picture("seeX", legend),))
    still = run_east(slide, Ruleset.LYNX, move=0)
    assert still.moves == ()
    progress.record_win(slide, still, assisted=False)
    tws = encode_tws(export_runs(progress, pack, Ruleset.LYNX))
    assert tworld_wins(encode_dat(pack), tws, Ruleset.LYNX) == 1
    assert import_runs(progress, pack, decode_tws(tws)).known == 1


def test_a_run_that_a_tws_cannot_hold_does_not_stop_the_others(progress):
    pack = Pack(levels=(replace(ONE, password=""), TWO))
    for level in pack.levels:
        progress.record_win(level, run_east(level), assisted=False)
    exported = export_runs(progress, pack, MS)
    assert exported.solutions == (run_east(TWO),)
    assert "level 1: its password" in exported.warnings[0]


def test_saving_replaces_only_slower_and_losing_runs(tmp_path):
    path = tmp_path / "runs.tws"
    losing = replace(run_east(THREE), ticks=1, moves=((0, 1),))
    others = (run_east(DEADLY), replace(run_east(ONE), level_number=9, password="ELSE"))
    old = runs(
        run_east(ONE), run_east(TWO, wait=40), losing, *others, name="x", reached=((7, "SEEN"),)
    )
    path.write_bytes(encode_tws(old))
    new = [run_east(level, wait=20) for level in (ONE, TWO, THREE)]
    assert save_runs(path, PACK, runs(*new))[0] == 2
    assert read_solutions(path) == replace(old, solutions=(run_east(ONE), *new[1:], *others))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (encode_dat(PACK), "but a pack of levels"),
        (b"my diary", "not a TWS"),
        (encode_tws(runs(run_east(TWO, Ruleset.LYNX))), "under Lynx rules, not MS"),
        (encode_tws(runs(run_east(TWO)))[:-1], "cut off"),
    ],
    ids=["pack", "text", "other rules", "damaged"],
)
def test_saving_leaves_alone_what_it_cannot_merge_with(tmp_path, data, cause):
    path = tmp_path / "runs.tws"
    path.write_bytes(data)
    with pytest.raises(FormatError, match=f"{cause}.*left alone"):
        save_runs(path, PACK, runs(run_east(ONE)))
    assert path.read_bytes() == data


def test_writers_at_once_lose_no_run_and_leave_no_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT", 120)
    pack, path = pack_of(*["@.X"] * 24), tmp_path / "out" / "runs.tws"
    wins = [run_east(level) for level in pack.levels]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda win: save_runs(path, pack, runs(win)), wins))
    assert read_solutions(path).solutions == tuple(wins)
    assert list(path.parent.iterdir()) == [path]


def test_another_can_write_while_a_rival_run_is_played(tmp_path, monkeypatch):
    (path := tmp_path / "runs.tws").write_bytes(encode_tws(runs(slow := run_east(ONE, wait=20))))
    verify = exchange.verify

    def slowly(level, run):
        with ThreadPoolExecutor(1) as pool:
            monkeypatch.setattr(exchange, "verify", verify)
            pool.submit(save_runs, path, PACK, runs(run_east(TWO))).result()
        return verify(level, run)

    monkeypatch.setattr(files, "LOCK_TIMEOUT", 0)
    monkeypatch.setattr(exchange, "verify", slowly)
    save_runs(path, PACK, runs(run_east(ONE)))
    assert read_solutions(path).solutions == (run_east(ONE), run_east(TWO))
    assert slow in read_solutions(path.with_name("runs.tws.kept-1")).solutions
