"""The database's tables. Its `user_version` counts the migration steps that it has had."""

import sqlite3


def _typed(**columns: str) -> str:
    """Columns that refuse other types, so that SQLite's own check finds a wrong one."""
    return ", ".join(
        f"{name} {kind} CHECK (typeof({name}) = '{kind}')" for name, kind in columns.items()
    )


_GAME_COLUMNS = _typed(
    **dict.fromkeys(("rules", "mode", "name"), "text"),
    **dict.fromkeys(("score", "lines", "level", "pieces", "frames"), "integer"),
    **dict.fromkeys(("ranked", "played_at"), "integer"),
)
_WIN_COLUMNS = _typed(
    **dict.fromkeys(("level", "rules"), "text"),
    **dict.fromkeys(("ticks", "assisted", "kept_at"), "integer"),
)

# Append a step; never change one. Every table needs a primary key and a rowid to be salvaged.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"CREATE TABLE memory ({_typed(key='text', value='text')}, PRIMARY KEY (key))",
        f"CREATE TABLE games (id integer PRIMARY KEY, {_GAME_COLUMNS})",
        # Apart from the games, so that damage to a replay does not take its score along.
        f"CREATE TABLE replays (game integer PRIMARY KEY, {_typed(data='blob')})",
    ),
    (
        f"CREATE TABLE wins (id integer PRIMARY KEY, {_WIN_COLUMNS})",
        f"CREATE TABLE runs (win integer PRIMARY KEY, {_typed(data='blob')})",
    ),
    # `assisted` stays and overrules it, so that rows salvaged from an older backup keep their mark.
    (f"ALTER TABLE wins ADD COLUMN {_typed(origin='text')} DEFAULT 'unaided'",),
]


class NewerSchemaError(Exception):
    def __str__(self) -> str:
        return "it is from a newer tilecade, and is left alone"


def version(connection: sqlite3.Connection) -> int:
    """Raises NewerSchemaError for a version that this program does not know."""
    number: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if number > len(MIGRATIONS):
        raise NewerSchemaError
    return number


def migrate(connection: sqlite3.Connection) -> None:
    """Apply the missing steps, all or none."""
    if version(connection) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version(connection) :]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The columns of each table."""
    names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    columns = "SELECT name FROM pragma_table_info(?)"
    return {name: [row[0] for row in connection.execute(columns, (name,))] for (name,) in names}
