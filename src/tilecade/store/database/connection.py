"""One SQLite file with a last-good copy beside it, which mends itself when it is damaged.

Each use has a connection of its own, and changes take turns under a lock. So no copy of the
program is left writing to a file that another has set aside.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tilecade.paths import data_dir
from tilecade.store.database import recovery, schema
from tilecade.store.database.backup import Backup, Changes, watch
from tilecade.store.files import StoreError, cause, locked, real_path

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Row = tuple[Any, ...]

_FAILURES = (
    *recovery.SQLITE_ERRORS,
    OSError,
    schema.NewerSchemaError,
    OverflowError,  # this and the next: values that SQLite cannot hold
    UnicodeEncodeError,
)


class Database:
    def __init__(self, path: Path | None = None) -> None:
        self._given_path = path
        self._problems: list[str] = []
        self._unsaved: dict[str, str] = {}
        self._has_saved = False

    @cached_property
    def path(self) -> Path:
        return real_path(self._given_path or data_dir() / "tilecade.db")

    @property
    def backup_path(self) -> Path:
        return self._backup.path

    @cached_property
    def _backup(self) -> Backup:
        return Backup(self.path)

    def report(self, problem: str) -> None:
        if problem not in self._problems:
            self._problems.append(problem)

    def take_problems(self) -> list[str]:
        """What the player has yet to be told, a line each."""
        problems, self._problems = self._problems, []
        return problems

    def close(self) -> None:
        """After a run that saved, look for decay in the next part of both files, and mend it."""
        if self._has_saved:
            try:
                with self._explained("check"), locked(self.path):
                    agree = self._backup.compare_some()
                if not agree:
                    self.write(lambda connection: None)
            except StoreError as error:
                self.report(str(error))
            self._has_saved = False

    def remember(self, key: str, value: str) -> None:
        """Keep a small thing such as the last name: for this run, if it cannot be saved."""
        query = "INSERT OR REPLACE INTO memory (key, value) VALUES (?, ?)"
        try:
            self.write(lambda connection: connection.execute(query, (key, value)).rowcount)
        except StoreError as error:
            self._unsaved[key] = value
            self.report(str(error))
        else:
            self._unsaved.pop(key, None)

    def recall(self, key: str, default: str) -> str:
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            rows = self.read("SELECT value FROM memory WHERE key = ?", (key,), (str,))
        except StoreError as error:
            self.report(str(error))
            return default
        return rows[0][0] if rows else default

    def read(self, query: str, parameters: Sequence[object], types: tuple[type, ...]) -> list[Row]:
        """The query's rows, whose columns are sure to have these types. May raise StoreError."""

        def fetch(connection: sqlite3.Connection) -> list[Row]:
            rows = connection.execute(query, parameters).fetchall()
            if any(tuple(map(type, row)) != types for row in rows):
                raise recovery.DamageError
            return rows

        with self._explained("read"):
            if not (self.path.exists() or self.backup_path.exists()):
                return []
            if (rows := self._peek(fetch)) is not None:
                return rows
            with locked(self.path):
                return self._mending(fetch)

    def write(self, work: Work[T]) -> T:
        """Do `work` as one transaction, then update the backup. May raise StoreError."""

        def transact(connection: sqlite3.Connection) -> tuple[T, Changes | None]:
            changes = watch(connection) if self._backup.is_current() else None
            if changes is None:
                recovery.check(connection)  # or damage could be copied over the good backup
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return work(connection), changes

        with self._explained("save"), locked(self.path):
            result, changes = self._mending(transact)
            self._has_saved = True
            try:
                with self._explained("back up"):
                    self._back_up(changes)
            except StoreError as error:
                self.report(str(error))
        return result

    def _back_up(self, changes: Changes | None) -> None:
        if changes is not None:
            try:
                return self._backup.follow(changes)
            except recovery.SQLITE_ERRORS as error:
                if not recovery.is_damage(error):
                    raise
            self._mending(recovery.check)
        return self._backup.renew()

    def _peek(self, fetch: Work[T]) -> T | None:
        """Read without the lock, which a read-only disk refuses. None if the file needs work."""
        try:
            with recovery.connect(self.path) as connection:
                if schema.version(connection) == len(schema.MIGRATIONS):
                    recovery.check_length(connection, self.path)
                    return fetch(connection)
        except _FAILURES as error:
            if not recovery.is_damage(error) and self.path.exists():
                raise
        return None

    def _mending(self, work: Work[T]) -> T:
        """Do `work`; if that meets damage, rebuild the file and do it again. Needs the lock."""
        try:
            return self._attempt(work)
        except recovery.SQLITE_ERRORS as error:
            if not recovery.is_damage(error):
                raise
        had_backup = self.backup_path.exists()
        aside = recovery.rebuild(self.path, self.backup_path)
        fate = f"was damaged and is kept as {aside.name}" if aside else "was missing"
        source = "its backup" if had_backup else "what could be read"
        self.report(f"{self.path} {fate}; restored from {source}")
        return self._attempt(work)

    def _attempt(self, work: Work[T]) -> T:
        # To SQLite a missing or empty file is a new database. The backup shows that it is not.
        if self.backup_path.exists() and not (self.path.exists() and self.path.stat().st_size > 1):
            raise recovery.DamageError
        with recovery.connect(self.path, create=True) as connection:
            schema.migrate(connection)
            recovery.check_length(connection, self.path)
            return work(connection)

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise StoreError(f"cannot {verb} {self.path}: {cause(error)}") from error
