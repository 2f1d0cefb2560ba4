"""Finished games of blocks: their scores and replays."""

import sqlite3
from dataclasses import astuple, dataclass, fields, replace
from enum import Enum
from typing import Any

from tilecade.store.database.connection import Database
from tilecade.store.files import StoreError
from tilecade.text import printable


@dataclass(frozen=True)
class GameRecord:
    rules: str
    mode: str
    name: str
    score: int
    lines: int
    level: int
    pieces: int
    frames: int
    ranked: bool  # whether it may enter the high-score table
    played_at: int  # Unix seconds
    rules_digest: str = ""  # with `mode_digest`, the table that it belongs to
    mode_digest: str = ""
    ranking: str = ""
    count: int = 0  # of what the mode ranks by, if that is not the score or the time
    grade: str = ""
    id: int = 0


class Order(Enum):
    SCORE = "score DESC"
    QUICKEST = "frames"
    LONGEST = "frames DESC"
    COUNT = "count DESC, frames"


class Measure(Enum):
    SCORE = "score"
    FRAMES = "frames"
    COUNT = "count"


_COLUMNS = [field.name for field in fields(GameRecord)]
_TYPES = tuple(str if field.type is str else int for field in fields(GameRecord))
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM games"
_OF_TABLE = "WHERE ranked AND rules_digest = ? AND mode_digest = ?"
_INSERT = f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES ({'?, ' * (len(_COLUMNS) - 1)}NULL)"


class Games:
    """Changes and `replay` raise StoreError; the lists report to the database's problems."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, record: GameRecord, replay: bytes) -> int:
        """Store a game, and return the id that it is given."""

        def insert(connection: sqlite3.Connection) -> int:
            id = connection.execute(_INSERT, astuple(record)[:-1]).lastrowid
            assert id is not None
            # A salvaged replay may have outlived the game that had this id.
            connection.execute("REPLACE INTO replays (game, data) VALUES (?, ?)", (id, replay))
            return id

        return self._database.write(insert)

    def rename(self, id: int, name: str) -> None:
        query = "UPDATE games SET name = ? WHERE id = ?"
        if not self._database.write(lambda db: db.execute(query, (name, id)).rowcount):
            raise StoreError(f"{self._database.path} has no game {id}")

    def best(
        self, rules_digest: str, mode_digest: str, order: Order, limit: int = 10
    ) -> list[GameRecord]:
        """The high-score table. A tie goes to the earlier game."""
        clauses = f"{_OF_TABLE} ORDER BY {order.value}, played_at, id LIMIT ?"
        return self._list(clauses, rules_digest, mode_digest, limit)

    def most_ranked(
        self, rules_digest: str, mode_digest: str, limit: int = 10
    ) -> list[tuple[str, int]]:
        """Count each name's ranked games, the highest count first."""
        query = (
            f"SELECT name, count(*) FROM games {_OF_TABLE} "
            "GROUP BY name ORDER BY count(*) DESC, min(id) LIMIT ?"
        )
        rows = self._read(query, (rules_digest, mode_digest, limit), (str, int))
        return [(name, count) for name, count in rows]

    def history(self, rules_digest: str, mode_digest: str, of: Measure) -> list[tuple[int, int]]:
        """When each ranked game was played and its result, the earliest first."""
        query = f"SELECT played_at, {of.value} FROM games {_OF_TABLE} ORDER BY played_at, id"
        return self._read(query, (rules_digest, mode_digest), (int, int))

    def latest_of_each_table(self) -> list[GameRecord]:
        """The most recently played first."""
        latest = "SELECT max(id) FROM games WHERE ranked GROUP BY rules_digest, mode_digest"
        return self._list(f"WHERE id IN ({latest}) ORDER BY id DESC")

    def recent(self, limit: int = 200) -> list[GameRecord]:
        """Games of every kind, the last one stored first."""
        return self._list("ORDER BY id DESC LIMIT ?", limit)

    def replay(self, id: int) -> bytes:
        rows = self._database.read("SELECT data FROM replays WHERE game = ?", (id,), (bytes,))
        if not rows:
            raise StoreError(f"{self._database.path} has no replay of game {id}")
        data: bytes = rows[0][0]
        return data

    def _list(self, clauses: str, *parameters: object) -> list[GameRecord]:
        records = (
            GameRecord(*row) for row in self._read(f"{_SELECT} {clauses}", parameters, _TYPES)
        )
        return [replace(r, name=printable(r.name), ranked=bool(r.ranked)) for r in records]

    def _read(
        self, query: str, parameters: tuple[object, ...], types: tuple[type, ...]
    ) -> list[tuple[Any, ...]]:
        try:
            return self._database.read(query, parameters, types)
        except StoreError as error:
            self._database.report(str(error))
            return []
