"""No accident to the database loses an earlier score."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tilecade.store import files
from tilecade.store.database import backup, recovery, schema
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games
from tilecade.store.files import StoreError

PAGE = 4096
SCORES = list(range(40))

# Another copy of the program: on a line of input it saves games, printing each score when saved.
PLAYER = """
import sys
from tilecade.store import files
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games

files.LOCK_TIMEOUT = 120
games = Games(Database())
print("ready", flush=True)
exec(input())
for score in range(int(sys.argv[1]), int(sys.argv[2])):
    try:
        games.add(GameRecord("modern", "dig", "Bo", score, 0, 0, 0, 0, True, 0), bytes(20000))
        print(score, flush=True)
    except files.StoreError as error:
        print(error, flush=True)
"""

# These stop that copy in its second save, at a moment too brief to catch from outside.
HALTING = """
import os, sqlite3

def halt():
    if score > int(sys.argv[1]):
        print("halted", flush=True)
        input()
"""
IN_A_COMMIT = """
def connect(*arguments, real=sqlite3.connect, **options):
    connection = real(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and halt())
    return connection

sqlite3.connect = connect
"""
IN_A_BACKUP = IN_A_COMMIT.replace('"COMMIT" and', '"COMMIT" and ".backup?" in arguments[0] and')


def game(score):
    # The long name spreads the games over several pages.
    return GameRecord("modern", "dig", "Ann" * 100, score, 0, 0, 0, 0, True, 0)


def replay(score):
    return bytes([score + 1]) * 5000


def scores(database):
    return sorted(game.score for game in Games(database).recent(10_000))


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def start_player(first, last):
    command = [sys.executable, "-c", PLAYER, str(first), str(last)]
    player = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert player.stdout.readline() == "ready\n"
    return player


def play_at_once(*ranges):
    players = [start_player(*scores) for scores in ranges]
    for player in players:
        print(file=player.stdin, flush=True)
    return [int(line) for player in players for line in player.communicate()[0].splitlines()]


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    games = Games(Database(folder / "tilecade.db"))
    for score in SCORES:
        games.add(game(score), replay(score))
    return folder


@pytest.fixture
def database(profile, home):
    shutil.copytree(profile, home)
    return Database()


def spoil_a_page_of_games(path):
    data = bytearray(path.read_bytes())
    pages = [at for at in range(0, len(data), PAGE) if b"moderndigAnn" in data[at : at + PAGE]]
    spoilt = data[pages[2] : pages[2] + PAGE].count(b"moderndigAnn")
    data[pages[2] : pages[2] + PAGE] = b"\xff" * PAGE
    path.write_bytes(data)
    return spoilt


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def edit(script):
    return lambda path: sql(path, f"PRAGMA ignore_check_constraints = ON; {script}")


ACCIDENTS = {
    "garbage": lambda path: path.write_bytes(b"not a database\n" * 500),
    "emptied": cut(0),
    "cut to a byte": cut(1),
    "cut in the header": cut(50),
    "cut between pages": cut(20 * PAGE),
    "cut in the last page": cut(-PAGE + 100),
    "bad page": spoil_a_page_of_games,
    "wrong type": edit("UPDATE games SET score = 'lots' WHERE id = 3"),
    "table dropped": edit("DROP TABLE games"),
    "version lost": edit("PRAGMA user_version = 0"),
}


@pytest.mark.parametrize("found_by", ["reading", "saving"])
@pytest.mark.parametrize("accident", ACCIDENTS)
def test_a_file_damaged_in_mid_use_is_set_aside_and_all_is_restored(database, accident, found_by):
    games = Games(database)
    assert scores(database) == SCORES
    ACCIDENTS[accident](database.path)
    damaged = database.path.read_bytes()
    if found_by == "reading":
        assert scores(database) == SCORES
    games.add(game(40), replay(40))
    assert scores(database) == scores(Database(database.backup_path)) == [*SCORES, 40]
    assert all(games.replay(game.id) == replay(game.score) for game in games.recent())
    (problem,) = database.take_problems()
    assert "was damaged and is kept as tilecade.db.damaged-1" in problem
    assert database.path.with_name("tilecade.db.damaged-1").read_bytes() == damaged
    assert database.take_problems() == []


def test_text_that_is_not_utf_8_is_damage(database):
    sql(database.path, "UPDATE games SET name = CAST(x'ff' AS text) WHERE id = 3")
    assert scores(database) == SCORES
    assert "was damaged" in database.take_problems()[0]


def test_without_a_backup_the_rows_on_both_sides_of_a_bad_page_are_salvaged(database):
    database.backup_path.unlink()
    lost = spoil_a_page_of_games(database.path)
    salvaged = scores(database)
    assert (len(salvaged), salvaged[0], salvaged[-1]) == (len(SCORES) - lost, 0, SCORES[-1])


def test_without_a_backup_the_start_of_a_cut_file_is_salvaged(database):
    database.backup_path.unlink()
    cut(database.path.stat().st_size // 2)(database.path)
    assert scores(database)[:10] == SCORES[:10]


def test_a_damaged_backup_is_kept_too(database, home):
    ACCIDENTS["garbage"](database.backup_path)
    ACCIDENTS["cut in the last page"](database.path)
    assert scores(database)[:10] == SCORES[:10]
    assert (home / "tilecade.db.backup.damaged-1").read_bytes().startswith(b"not a database")


def test_a_missing_file_is_restored_from_the_backup(database):
    database.path.unlink()
    assert scores(database) == SCORES
    assert "was missing" in database.take_problems()[0]


@pytest.mark.parametrize("seed", range(15))
def test_any_page_may_turn_to_noise(database, seed):
    chance = random.Random(seed)
    with database.path.open("r+b") as file:
        file.seek(seed * PAGE)
        file.write(chance.randbytes(PAGE))
    Games(database).add(game(40), b"")
    assert scores(database) == [*SCORES, 40]


def test_a_newer_database_is_left_alone(database, home):
    sql(database.path, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(StoreError, match="newer"):
        Games(database).add(game(40), b"")
    database.remember("name", "Ann")
    assert scores(database) == []
    database.close()
    assert ["newer" in problem for problem in database.take_problems()] == [True, True]
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_an_older_database_gets_the_steps_it_lacks(database, monkeypatch):
    steps = [*schema.MIGRATIONS, ("CREATE TABLE later AS SELECT count(*) AS n FROM games",)]
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    assert database.read("SELECT n FROM later", (), (int,)) == [(len(SCORES),)]
    assert (scores(database), database.take_problems()) == (SCORES, [])


def test_a_locked_database_is_not_taken_for_a_damaged_one(database, home, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT", 0)
    with closing(sqlite3.connect(database.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            Games(database).add(game(40), b"")
        assert scores(database) == []
    assert "locked" in database.take_problems()[0]
    assert scores(database) == SCORES
    assert not list(home.glob("*damaged*"))


def test_remembered_values_last_and_reach_the_backup(database):
    database.remember("name", "Ann")
    database.remember("name", "Bo")
    assert Database().recall("name", "") == "Bo"
    ACCIDENTS["garbage"](database.path)
    assert Database().recall("name", "") == "Bo"


def test_a_folder_that_cannot_be_made_costs_only_the_saves(home):
    home.write_text("a file in place of the folder")
    database = Database()
    with pytest.raises(StoreError, match="is not a folder"):
        Games(database).add(game(0), b"")
    database.remember("name", "Ann")
    assert (database.recall("name", ""), scores(database)) == ("Ann", [])
    assert len(database.take_problems()) == 1


def test_scores_can_be_read_where_nothing_can_be_written(database, home):
    lock = home / ".tilecade.db.lock"
    lock.unlink()
    lock.mkdir()  # stops even root from opening it
    with pytest.raises(StoreError):
        Games(database).add(game(40), b"")
    assert scores(database) == SCORES


@pytest.mark.parametrize("room", [0, 0.5, 1])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_full_disk_costs_only_that_save(database, home, room, damaged):
    pytest.importorskip("resource")
    limit = int(database.path.stat().st_size * room)
    if damaged:
        ACCIDENTS["garbage"](database.path)
    fill = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({limit}, {limit}))"
    assert start_player(40, 41).communicate(fill)[0].startswith(f"cannot save {database.path}: ")
    Games(database).add(game(41), b"")
    assert scores(database) == [*SCORES, 41]
    assert len(list(home.glob("*damaged*"))) == damaged


def test_a_kill_during_saves_loses_nothing_that_was_saved(database, home):
    saved = set(SCORES)
    halts = [(IN_A_COMMIT, "*.db-journal"), (IN_A_BACKUP, "*.backup-journal")]
    for round, (halt, sign) in enumerate(halts * 2):
        earlier = set(home.glob(sign))
        first = 100 * (round + 1)
        with start_player(first, first + 2) as player:
            print(f"exec({HALTING + halt!r})", file=player.stdin, flush=True)
            saved.add(int(player.stdout.readline()))
            assert player.stdout.readline() == "halted\n"
            player.kill()
        assert set(home.glob(sign)) - earlier
        if halt is IN_A_BACKUP:
            saved.add(first + 1)
        assert scores(database) == sorted(saved)
    Games(database).add(game(999), b"")
    assert scores(Database(database.backup_path)) == [*sorted(saved), 999]
    assert database.take_problems() == []


def test_copies_that_start_a_profile_at_once_lose_nothing():
    assert play_at_once((0, 10), (10, 20), (20, 30)) == scores(Database()) == list(range(30))


def test_copies_that_find_damage_at_once_mend_it_once(database, home):
    ACCIDENTS["garbage"](database.path)
    assert play_at_once((40, 45), (45, 50)) == list(range(40, 50))
    assert scores(database) == list(range(50))
    assert len(list(home.glob("*damaged*"))) == 1


def test_saves_change_the_backup_without_copying_or_checking_everything(database, monkeypatch):
    monkeypatch.setattr(recovery, "check", None)
    with monkeypatch.context() as patch:
        patch.setattr(backup, "write_atomically", None)
        games = Games(database)
        games.rename(games.add(game(40), replay(40)), "Cy")
        database.remember("name", "Ann")
        database.remember("name", "Bo")
        database.close()
    copy = Database(database.backup_path)
    assert Games(copy).recent() == games.recent()
    assert (Games(copy).replay(41), copy.recall("name", "")) == (replay(40), "Bo")


@pytest.mark.parametrize("accident", [*ACCIDENTS, "deleted"])
def test_the_next_save_renews_a_damaged_backup(database, accident):
    ACCIDENTS.get(accident, os.remove)(database.backup_path)
    Games(database).add(game(40), replay(40))
    database.path.unlink()
    assert scores(database) == [*SCORES, 40]


@pytest.mark.parametrize(("decayed", "lost"), [("path", "backup_path"), ("backup_path", "path")])
def test_decay_that_leaves_no_trace_is_found_over_several_runs(
    database, monkeypatch, decayed, lost
):
    monkeypatch.setattr(backup, "ROWS_A_COMPARISON", 10)
    path = getattr(database, decayed)
    before = path.stat()
    spoil_a_page_of_games(path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for run in range(4):
        database.remember("run", str(run))
        database.close()
    getattr(database, lost).unlink()
    assert scores(database) == SCORES


@pytest.mark.skipif(os.name == "nt", reason="stands in for Windows")
def test_a_database_on_a_network_share_opens(database):
    class OnAShare(PureWindowsPath):  # Unix takes //tmp/x for /tmp/x
        def absolute(self):
            return self

    path = OnAShare(f"/{database.path}")
    assert not path.as_uri().startswith("file:///")
    with recovery.connect(path) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (len(SCORES),)
