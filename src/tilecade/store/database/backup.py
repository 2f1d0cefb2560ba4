"""The database's backup: a second SQLite file, to which each save adds only the rows it changed.

A note beside them says how both files were left. If either looks different, as after a kill or
another program's work, the backup is copied afresh. All of this needs the database's lock.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from tilecade.store.database import recovery, schema
from tilecade.store.files import write_atomically

ROWS_A_COMPARISON = 500
_HEADER_BYTES = 100  # SQLite counts every commit there, however coarse the disk's clock

Changes = set[tuple[str, int]]  # (table, rowid)


def watch(connection: sqlite3.Connection) -> Changes:
    """Return a set that fills as the connection changes rows."""
    changes: Changes = set()
    connection.create_function("changed", 2, lambda table, rowid: changes.add((table, rowid)))
    connection.execute("PRAGMA temp_store = MEMORY")
    for table in schema.tables(connection):
        for event, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
            connection.execute(
                f'CREATE TEMP TRIGGER "{table} {event}" AFTER {event} ON "{table}"'
                f" BEGIN SELECT changed('{table}', {row}.rowid); END"
            )
    return changes


class Backup:
    def __init__(self, original: Path) -> None:
        self.path = original.with_name(f"{original.name}.backup")
        self._original = original
        self._note = original.with_name(f".{self.path.name}.note")
        self._next_rowid = 0  # to be compared

    def is_current(self) -> bool:
        """Whether both files are as the last save left them."""
        with suppress(OSError, ValueError):
            next_rowid, stamp = self._note.read_text("ascii").split("\n")
            self._next_rowid = int(next_rowid)
            return stamp == self._stamp()
        return False

    def renew(self) -> None:
        """Copy the whole of a database that has been checked."""
        # A journal left by the old file must not be played back into the new one.
        self.path.with_name(f"{self.path.name}-journal").unlink(missing_ok=True)
        write_atomically(self.path, self._original.read_bytes())
        self._write_note()

    def follow(self, changes: Changes) -> None:
        """Copy the changed rows to a backup that was current before they changed."""
        with recovery.connect(self._original) as source, recovery.connect(self.path) as target:
            columns = schema.tables(source)
            with target:
                target.execute("BEGIN IMMEDIATE")
                for table, rowid in sorted(changes):
                    names, marks = ", ".join(columns[table]), ", ?" * len(columns[table])
                    target.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
                    target.executemany(
                        f"REPLACE INTO {table} (rowid, {names}) VALUES (?{marks})",
                        source.execute(f"SELECT rowid, * FROM {table} WHERE rowid = ?", (rowid,)),
                    )
        self._write_note()

    def compare_some(self) -> bool:
        """Return whether the next rows agree: a failing disk changes no file's date."""
        if not self.is_current():
            return False
        start, end = self._next_rowid, self._next_rowid + ROWS_A_COMPARISON
        try:
            with recovery.connect(self._original) as one, recovery.connect(self.path) as other:
                later = []
                for table in schema.tables(one):
                    some = f"SELECT * FROM {table} WHERE rowid >= {start} AND rowid < {end}"
                    if one.execute(some).fetchall() != other.execute(some).fetchall():
                        raise recovery.DamageError
                    following = f"SELECT rowid FROM {table} WHERE rowid >= {end} ORDER BY rowid"
                    later += one.execute(following).fetchmany(1)
        except recovery.SQLITE_ERRORS as error:
            if not recovery.is_damage(error):
                raise
            self._note.unlink()
            return False
        (self._next_rowid,) = min(later, default=(0,))
        self._write_note()
        return True

    def _write_note(self) -> None:
        self._note.write_text(f"{self._next_rowid}\n{self._stamp()}", "ascii")

    def _stamp(self) -> str:
        facts = []
        for path in (self._original, self.path):
            with path.open("rb") as file:
                status = path.stat()
                facts.append(
                    f"{status.st_size} {status.st_mtime_ns} {file.read(_HEADER_BYTES).hex()}"
                )
        return " ".join(facts)
