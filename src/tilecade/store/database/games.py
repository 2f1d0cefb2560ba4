"""Finished games of blocks: their scores and replays."""

import sqlite3
from dataclasses import astuple, dataclass, fields, replace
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
    id: int = 0


_COLUMNS = [field.name for field in fields(GameRecord)]
_TYPES = tuple(str if field.type is str else int for field in fields(GameRecord))
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM games"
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

    def best(self, rules: str, mode: str, *, by_time: bool, limit: int = 10) -> list[GameRecord]:
        """The high-score table. A tie goes to the earlier game."""
        order = "frames" if by_time else "score DESC"
        clauses = f"WHERE ranked AND rules = ? AND mode = ? ORDER BY {order}, played_at, id LIMIT ?"
        return self._list(clauses, rules, mode, limit)

    def most_ranked(self, rules: str, mode: str, limit: int = 10) -> list[tuple[str, int]]:
        """Count each name's ranked games, the highest count first."""
        query = (
            "SELECT name, count(*) FROM games WHERE ranked AND rules = ? AND mode = ? "
            "GROUP BY name ORDER BY count(*) DESC, min(id) LIMIT ?"
        )
        return [
            (name, count) for name, count in self._read(query, (rules, mode, limit), (str, int))
        ]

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
