from dataclasses import replace

import pytest

from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games
from tilecade.store.files import StoreError

GAME = GameRecord("modern", "sprint", "Zoë", 100, 40, 1, 101, 3600, ranked=True, played_at=1000)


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
    others = [add(score=999, ranked=False), add(mode="dig"), add(rules="hades")]

    def best(**how):
        return [game.id for game in games.best("modern", "sprint", **how)]

    assert best(by_time=False) == [high, first, tied, fast]
    assert best(by_time=True, limit=3) == [fast, first, tied]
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
