"""Tell a damaged database from one that is only out of reach, and rebuild it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from tilecade.store import files
from tilecade.store.database import schema

# A garbled schema comes back as an error message that is not UTF-8, and a garbled length as a
# request for more memory than there is.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)

# SQLITE_ERROR is a missing table or column, or a header that names an unknown format.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_LONGEST_GAP = 5000  # unreadable rows in a run, after which a table is taken to have ended


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself raises nothing for."""


def connect(path: Path, *, create: bool = False) -> closing[sqlite3.Connection]:
    # SQLite refuses a host in a URI, so a Windows share goes in the path: file:////nas/games.
    place = quote(os.fsencode(path.absolute().as_posix()), safe="/:")
    uri = f"file:///{place.removeprefix('/')}?mode={'rwc' if create else 'rw'}"
    return closing(sqlite3.connect(uri, timeout=files.LOCK_TIMEOUT, isolation_level=None, uri=True))


def is_damage(error: Exception) -> bool:
    """False for a file that is locked, read-only, full, missing or newer."""
    if code := getattr(error, "sqlite_errorcode", None):
        return code & 0xFF in _DAMAGE_CODES
    # Python reports text that is not UTF-8 as an OperationalError with no code.
    return isinstance(
        error, DamageError | sqlite3.OperationalError | UnicodeDecodeError | MemoryError
    )


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite takes the missing end of a last page for zeros, which can pass for data."""
    if path.stat().st_size % connection.execute("PRAGMA page_size").fetchone()[0]:
        raise DamageError


def check(connection: sqlite3.Connection) -> None:
    """Look at every page and every value's type."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamageError


def rebuild(path: Path, backup: Path) -> Path | None:
    """Make a new database from the backup and the readable rows. Return where the old one went.

    Nothing is moved until the new file is whole, so a kill or a full disk loses nothing.
    """
    fresh = path.with_name(f".{path.name}.new")
    fresh.unlink(missing_ok=True)
    try:
        with connect(fresh, create=True) as target:
            schema.migrate(target)
            target.execute("BEGIN")
            backup_is_sound = not backup.exists() or _salvage(backup, target)
            if path.exists():
                _salvage(path, target)
            target.execute("COMMIT")
        if not backup_is_sound:
            files.set_aside(backup)
        aside = files.set_aside(path) if path.exists() else None
        # A journal left by the old file must not be played back into the new one.
        if (journal := path.with_name(f"{path.name}-journal")).exists():
            files.set_aside(journal)
        fresh.replace(path)
    finally:
        fresh.unlink(missing_ok=True)
    return aside


def _salvage(path: Path, target: sqlite3.Connection) -> bool:
    """Copy the rows that `target` lacks and accepts. Return whether the source is sound."""
    try:
        with connect(path) as source:
            source.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file cut short
            schema.version(source)
            present = schema.tables(source)
            for table, wanted in schema.tables(target).items():
                if columns := [name for name in wanted if name in present.get(table, ())]:
                    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
                    target.executemany(
                        f"INSERT OR IGNORE INTO {table} ({names}) VALUES ({marks})",
                        _readable_rows(source, table, names),
                    )
            check(source)
    except SQLITE_ERRORS as error:
        if not is_damage(error):
            raise
        return False
    return True


def _readable_rows(source: sqlite3.Connection, table: str, columns: str) -> Iterator[list[object]]:
    """Seek each row afresh, so that a bad page hides only its own."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    wanted = gap = 0
    while gap < _LONGEST_GAP and wanted + gap < 2**63:
        try:
            row = source.execute(query, (wanted + gap,)).fetchone()
        except SQLITE_ERRORS as error:
            if not is_damage(error):
                raise
            gap += 1
            continue
        if row is None:
            return
        rowid, *values = row
        if rowid >= wanted + gap:
            yield values
            wanted, gap = rowid + 1, 0
        else:  # a garbled id, which would lead round in a circle
            gap += 1
