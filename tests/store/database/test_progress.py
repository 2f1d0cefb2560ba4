import hashlib
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.needs import REPOSITORY
from tests.support.packs import pack_of
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.level import Level, Point, Ruleset, Wire
from tilecade.chips.model.solution import Origin, Solution
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games
from tilecade.store.database.progress import Progress, Standing, fingerprint
from tilecade.store.files import StoreError

MS, LYNX = Ruleset.MS, Ruleset.LYNX
LEVEL = Level(
    password="ABCD",
    time_limit=100,
    chips_needed=3,
    top=bytes(range(128)) * 8,
    trap_wires=(Wire(Point(1, 2), Point(3, 4)),),
    clone_wires=(Wire(Point(5, 6), Point(7, 8)),),
    monsters=(Point(9, 10), Point(11, 12)),
)
RUN = Solution(
    level_number=1,
    password="ABCD",
    ruleset=LYNX,
    ticks=300,
    moves=((2, 8), (260, 196)),
    seed=0x01020304,
    step=5,
    force_direction=3,
)


@pytest.fixture
def database():
    return Database()


@pytest.fixture
def progress(database):
    return Progress(database)


def standing(ruleset=LYNX, level=LEVEL):
    """As the next run of the program finds it."""
    return Progress(Database()).standings([level], ruleset)[0]


def test_the_fingerprint_never_changes():
    facts = b"[100,3,[[[1,2],[3,4]]],[[[5,6],[7,8]]],[[9,10],[11,12]],1024]"
    assert fingerprint(LEVEL) == hashlib.sha256(facts + LEVEL.top + LEVEL.bottom).hexdigest()[:32]


def test_the_stored_run_never_changes(progress, database):
    progress.record_win(LEVEL, RUN, assisted=False)
    ((data,),) = database.read("SELECT data FROM runs", (), (bytes,))
    expected = "01 0403020100000000 05 03  02000000 0800  02010000 c400"
    assert zlib.decompress(data) == bytes.fromhex(expected)


@pytest.mark.parametrize("name", ["tilecade.db", "tilecade.db.backup"])
def test_a_database_of_version_2_opens_whole(home, database, progress, name):
    home.mkdir()
    shutil.copy(REPOSITORY / "tests/fixtures/tilecade-2.db", home / name)
    progress.record_win(Level(), RUN, assisted=False)  # a save checks every page
    table = ("aea2db31c61cdad2", "406ec93e5faaaa09", "time")
    assert Games(database).recent() == [
        GameRecord("modern", "dig", "Zoë", 1, 2, 3, 4, 5, True, 6, *table, id=1)
    ]
    assert (Games(database).replay(1), database.recall("name", "")) == (b"replay", "Zoë")
    assert standing() == Standing(True, 300, Origin.ASSISTED, 400)
    assert standing(level=replace(LEVEL, time_limit=0)) == Standing(reached=True)
    assert progress.best_solution(LEVEL, LYNX) == RUN
    assert len(database.take_problems()) == name.endswith("backup")


@pytest.mark.parametrize(
    "change",
    [
        {"time_limit": 101},
        {"chips_needed": 4},
        {"top": LEVEL.bottom, "bottom": LEVEL.top},
        {"bottom": b"\1" * 1024},
        {"top": LEVEL.top + b"\0", "bottom": LEVEL.bottom[1:]},
        {"trap_wires": ()},
        {"clone_wires": ()},
        {"monsters": LEVEL.monsters[::-1]},
    ],
)
def test_a_level_that_plays_differently_starts_afresh(progress, change):
    progress.record_win(LEVEL, RUN, assisted=False)
    assert standing(level=replace(LEVEL, **change)) == Standing()


def test_progress_follows_a_level_that_is_renamed_and_renumbered(progress):
    progress.record_win(LEVEL, RUN, assisted=False)
    moved = replace(LEVEL, number=9, password="WXYZ", title="New", hint="Hm", author="Ann")
    assert standing(level=moved).ticks == 300
    assert progress.best_solution(moved, LYNX) == replace(RUN, level_number=9, password="WXYZ")


@pytest.mark.parametrize(
    ("wins", "best", "best_seed"),
    [
        ([(50, False), (60, False)], Standing(True, 50, Origin.UNAIDED, 50), 0),
        ([(60, False), (50, True)], Standing(True, 50, Origin.ASSISTED, 60), 1),
        ([(50, True), (50, False), (50, True)], Standing(True, 50, Origin.UNAIDED, 50), 1),
        ([(50, True)], Standing(True, 50, Origin.ASSISTED, None), 0),
    ],
)
def test_every_win_is_kept_and_the_best_stands(progress, database, wins, best, best_seed):
    for seed, (ticks, assisted) in enumerate(wins):
        progress.record_win(LEVEL, replace(RUN, ticks=ticks, seed=seed), assisted)
    assert (standing(), progress.best_solution(LEVEL, LYNX).seed) == (best, best_seed)
    assert database.read("SELECT count(*) FROM runs", (), (int,)) == [(len(wins),)]
    assert (standing(MS), progress.best_solution(LEVEL, MS)) == (Standing(reached=True), None)


def test_a_run_with_no_moves_is_kept(progress):
    progress.record_win(LEVEL, replace(RUN, moves=()), assisted=False)
    assert progress.best_solution(LEVEL, LYNX) == replace(RUN, moves=())


def test_reaching_a_level_counts_for_both_rulesets_in_a_pack_of_any_size(progress):
    levels = [Level(time_limit=seconds) for seconds in range(2500)]
    progress.reach(levels[1])
    progress.reach(levels[2400])
    for ruleset in Ruleset:
        standings = Progress(Database()).standings(levels, ruleset)
        assert [index for index, each in enumerate(standings) if each.reached] == [1, 2400]
    assert progress.standings([], MS) == []


def test_where_nothing_can_be_saved_only_a_win_raises(home, progress, database):
    home.write_text("a file in place of the folder")
    progress.reach(LEVEL)
    assert progress.standings([LEVEL], MS) == [Standing(reached=True)]
    assert "is not a folder" in database.take_problems()[0]
    with pytest.raises(StoreError, match="is not a folder"):
        progress.record_win(LEVEL, RUN, assisted=False)


def test_a_newer_database_is_reported_and_shows_no_progress(progress, database):
    progress.record_win(LEVEL, RUN, assisted=False)
    with closing(sqlite3.connect(database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert progress.standings([LEVEL], LYNX) == [Standing()]
    assert progress.best_solution(LEVEL, LYNX) is None
    assert "newer" in database.take_problems()[0]


def test_wins_are_restored_after_damage(progress, database):
    progress.record_win(LEVEL, RUN, assisted=False)
    database.path.write_bytes(b"garbage" * 999)
    assert progress.best_solution(LEVEL, LYNX) == RUN


def test_a_damaged_run_gives_way_to_the_next_best(progress, database):
    progress.record_win(LEVEL, replace(RUN, ticks=1), assisted=False)
    progress.record_win(LEVEL, RUN, assisted=False)
    database.write(lambda db: db.execute("UPDATE runs SET data = x'00' WHERE win = 1"))
    assert progress.best_solution(LEVEL, LYNX) == RUN
    assert "a run of level 1 is damaged" in database.take_problems()[0]


def test_new_wins_are_kept_all_or_none(progress):
    levels = pack_of("@X", "@.X").levels
    with pytest.raises(StoreError):
        progress.record_new_wins([(levels[0], RUN), (levels[1], replace(RUN, ticks=2**70))])
    assert progress.standings(levels, LYNX) == [Standing()] * 2


def test_wins_of_a_mended_level_stay_and_count_for_it_if_they_still_win(database, progress):
    first = open_pack(REPOSITORY / "tests" / "fixtures" / "bank-shot-first.toml")
    (old,), short_cut, pack = first.levels, first.solutions[0], builtin_pack()
    fair = next(run for run in pack.solutions if (run.level_number, run.ruleset) == (19, MS))
    progress.record_win(old, short_cut, assisted=False)
    progress.record_win(old, fair, assisted=True)
    progress.record_win(old, first.solutions[1], assisted=False)
    progress.record_win(LEVEL, fair, assisted=True)  # to compare the mark with
    assert standing(MS, pack.level(19)) == standing(MS, LEVEL)
    assert standing(LYNX, pack.level(19)).ticks is None
    assert progress.best_solution(pack.level(19), MS).moves == fair.moves
    assert standing(MS, old).ticks == short_cut.ticks
    assert database.read("SELECT count(*) FROM wins", (), (int,)) == [(5,)]
