import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.blocks import FIRST_RULE_SETS
from tests.support.needs import REPOSITORY
from tilecade.blocks.rules.modes import modes_of
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games, Order
from tilecade.store.files import StoreError

GAME = GameRecord("modern", "sprint", "Zoë", 100, 40, 1, 101, 3600, True, 1000, "r1", "m1", "time")


@pytest.fixture
def games():
    return Games(Database())


def test_looking_at_an_empty_profile_makes_no_files(games, home):
    assert (games.recent(), Database().recall("name", "Ann")) == ([], "Ann")
    assert not home.exists()


def test_a_game_comes_back_as_it_was_stored(games):
    id = games.add(GAME, b"\0replay")
    again = Games(Database())
    assert again.recent() == [replace(GAME, id=id)]
    assert again.recent()[0].ranked is True
    assert again.replay(id) == b"\0replay"


def test_the_table_ranks_one_mode_and_gives_ties_to_the_earlier_game(games):
    def add(**changes):
        return games.add(replace(GAME, **changes), b"")

    first, high, tied, fast = add(), add(score=900, frames=9000), add(), add(score=1, frames=60)
    others = [add(score=999, ranked=False), add(mode_digest="m2"), add(rules_digest="r2")]

    def best(*how):
        return [game.id for game in games.best("r1", "m1", *how)]

    assert best(Order.SCORE) == [high, first, tied, fast]
    assert best(Order.QUICKEST, 3) == [fast, first, tied]
    assert [game.id for game in games.recent(3)] == others[::-1]


def test_a_name_is_only_ever_text(games):
    games.rename(games.add(GAME, b""), "'); --\x1b[2J")
    assert games.recent()[0].name == "'); --?[2J"


def test_a_game_that_is_not_there_is_an_error(games):
    with pytest.raises(StoreError, match="no replay of game 7"):
        games.replay(7)
    with pytest.raises(StoreError, match="no game 7"):
        games.rename(7, "Ann")


@pytest.mark.parametrize("change", [{"score": 2**70}, {"name": "\udc80"}, {"lines": "many"}])
def test_a_value_that_cannot_be_stored_costs_only_that_game(games, home, change):
    id = games.add(GAME, b"")
    with pytest.raises(StoreError, match="cannot save"):
        games.add(replace(GAME, **change), b"")
    assert [game.id for game in games.recent()] == [id]
    assert not list(home.glob("*damaged*"))


@pytest.mark.parametrize("rules", FIRST_RULE_SETS, ids=lambda rules: rules.name)
def test_each_game_of_the_first_release_joins_the_table_of_its_names(home, rules):
    released = ("marathon", "endless", "sprint", "ultra", "dig", "practice", "versus")
    modes = [mode for name, mode in modes_of(rules).items() if name in released]
    home.mkdir()
    path = shutil.copy(REPOSITORY / "tests/fixtures/tilecade-2.db", home / "tilecade.db")
    with closing(sqlite3.connect(path)) as old, old:
        rows = [(rules.name, mode.name) for mode in modes]
        old.executemany("INSERT INTO games VALUES (NULL, ?, ?, 'Ann', 1, 1, 1, 1, 1, 1, 1)", rows)
    games = Games(Database()).recent(len(modes))[::-1]
    assert [(game.rules_digest, game.mode_digest, game.ranking) for game in games] == [
        (rules.digest, mode.digest, mode.ranking) for mode in modes
    ]


def test_a_game_in_a_database_of_version_3_opens_whole(home):
    home.mkdir()
    shutil.copy(REPOSITORY / "tests/fixtures/tilecade-3.db", home / "tilecade.db")
    assert Games(Database()).recent() == [replace(GAME, count=7, grade="S1", id=1)]
