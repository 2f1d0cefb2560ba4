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

# The first release stored only names. These are the digests of what it meant by them.
_NAME_THE_CONTENTS = """
    UPDATE games SET
        rules_digest = CASE rules
            WHEN 'modern' THEN 'aea2db31c61cdad2' WHEN 'hades' THEN '424e11a34e24b367'
            WHEN 'butterfly' THEN '2bd68e5bae3fbe23' WHEN 'matrix' THEN '1cc3fec4ad13fae9'
            ELSE rules END,
        mode_digest = CASE mode
            WHEN 'marathon' THEN
                CASE rules WHEN 'modern' THEN 'b56bd5daf15bef2c' ELSE '2ca239773cb70fb9' END
            WHEN 'endless' THEN '2ca239773cb70fb9' WHEN 'sprint' THEN 'a759c5ca853e1dcc'
            WHEN 'ultra' THEN 'bef891f831b7adcf' WHEN 'dig' THEN '406ec93e5faaaa09'
            WHEN 'practice' THEN '4b1794ecd68f8deb' WHEN 'versus' THEN '75174625dfe3d958'
            ELSE mode END,
        ranking = CASE mode
            WHEN 'sprint' THEN 'time' WHEN 'dig' THEN 'time' WHEN 'versus' THEN 'wins'
            WHEN 'practice' THEN 'none' ELSE 'score' END
"""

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
    (
        # `assisted` stays and overrules it, so that rows salvaged from an old backup keep the mark.
        f"ALTER TABLE wins ADD COLUMN {_typed(origin='text')} DEFAULT 'unaided'",
        *(
            f"ALTER TABLE games ADD COLUMN {_typed(**{column: 'text'})} DEFAULT ''"
            for column in ("rules_digest", "mode_digest", "ranking", "grade")
        ),
        f"ALTER TABLE games ADD COLUMN {_typed(count='integer')} DEFAULT 0",
        _NAME_THE_CONTENTS,
        # For rows that are salvaged from an old backup.
        "CREATE TRIGGER name_the_contents AFTER INSERT ON games WHEN new.rules_digest = '' "
        f"BEGIN {_NAME_THE_CONTENTS} WHERE id = new.id; END",
    ),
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
