"""The puzzle levels that the player has reached, and every win with its run."""

import hashlib
import json
import sqlite3
import struct
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.runs.clock import may_change_its_limit, seconds_left
from tilecade.chips.runs.verify import verify
from tilecade.store.database import schema
from tilecade.store.database.connection import Database
from tilecade.store.files import StoreError

_REACHED = "chips.reached."  # and a fingerprint: a key of the database's memory
_LEVELS_A_QUERY = 990  # old SQLite takes 999 parameters

# The fingerprint of each built-in level that was mended, and the one that it had before.
_MENDED = {"2685a899c90f1aeba570283ae9fb57e5": "4b587d5333c2be1ffc68e25c6e666ea7"}  # Bank Shot

# Rows from before version 3 say only whether they were assisted.
_ORIGIN = "CASE WHEN assisted THEN 'assisted' ELSE origin END"
_ORIGINS = {origin.value: origin for origin in Origin}

_RUN_VERSION = 1
_START = struct.Struct("<BQBB")  # version, seed, step, force direction
_MOVE = struct.Struct("<iH")  # ticks since the move before, move


@dataclass(frozen=True)
class Standing:
    reached: bool = False
    ticks: int | None = None  # of the best win; a tie goes to the unaided
    origin: Origin = Origin.UNAIDED  # of that win
    unaided_ticks: int | None = None


def fingerprint(level: Level) -> str:
    """Name a level by what affects play. A change here would orphan all stored progress."""
    facts = (
        level.time_limit,
        level.chips_needed,
        level.trap_wires,
        level.clone_wires,
        level.monsters,
        len(level.top),
    )
    text, layers = json.dumps(facts, separators=(",", ":")), level.top + level.bottom
    if changes := sorted(level.definitions.changes_in(layers), key=lambda thing: thing.name):
        text += json.dumps([thing.behaviour for thing in changes], sort_keys=True)
        # New things go by name, as their codes depend on what else the pack defines.
        layers = ",".join(map(level.definitions.name_of, layers)).encode()
    return hashlib.sha256(text.encode() + layers).hexdigest()[:32]


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._reached: set[str] = set()  # holds even where nothing can be saved

    def standings(self, levels: Sequence[Level], ruleset: Ruleset) -> list[Standing]:
        keys = [fingerprint(level) for level in levels]
        for level, key in zip(levels, keys, strict=True):
            if key in _MENDED:
                self._inherit_wins(level, key, ruleset)
        reached = set(self._reached)
        bests: defaultdict[str, list[tuple[int, Origin]]] = defaultdict(list)
        for key, rules, ticks, origin in self._traces(keys):
            reached.add(key)
            if rules == ruleset.value:
                bests[key].append((ticks, _origin(origin)))
        return [_standing(key in reached, bests[key]) for key in keys]

    def reach(self, level: Level) -> None:
        key = fingerprint(level)
        self._reached.add(key)
        if not self._database.recall(_REACHED + key, ""):
            self._database.remember(_REACHED + key, "yes")

    def record_win(self, level: Level, solution: Solution, assisted: bool) -> None:
        """Keep a win that was just played. May raise StoreError."""
        run = replace(solution, origin=Origin.ASSISTED if assisted else Origin.UNAIDED)
        self._database.write(lambda connection: _insert(connection, level, run))

    def record_new_wins(self, wins: Sequence[tuple[Level, Solution]]) -> list[Solution]:
        """Keep those not yet kept, all or none, and return them. May raise StoreError.

        A kept win whose origin is known stays as it is, whatever a copy of it claims.
        """

        def insert_new(connection: sqlite3.Connection) -> list[Solution]:
            new = []
            for level, solution in wins:
                if not (copies := _copies(connection, level, solution)):
                    _insert(connection, level, solution)
                    new.append(solution)
                elif solution.origin.is_aided:
                    connection.executemany(
                        "UPDATE wins SET origin = ? WHERE id = ? AND origin = 'unknown'",
                        [(solution.origin.value, win) for win in copies],
                    )
            return new

        return self._database.write(insert_new) if wins else []

    def best_solution(self, level: Level, ruleset: Ruleset) -> Solution | None:
        """Return the best run that can be read, with the level's present number and password."""
        return next(self._solutions(level, ruleset), None)

    def seconds_left(self, level: Level, ruleset: Ruleset, ticks: int) -> int | None:
        """Of the kept win that took so long. It is played, if the time limit can change in play."""
        if may_change_its_limit(level):
            for run in self._solutions(level, ruleset):
                if run.ticks == ticks:
                    return _seconds_left_after(level, run)
        return seconds_left(level.time_limit, ticks)

    def most_seconds_left(self, level: Level, ruleset: Ruleset, fewest_ticks: int) -> int | None:
        """Of any kept win. If the time limit can change in play, it need not be the fastest."""
        runs = self._solutions(level, ruleset) if may_change_its_limit(level) else ()
        lefts = (_seconds_left_after(level, run) or 0 for run in runs)
        return max(lefts, default=seconds_left(level.time_limit, fewest_ticks))

    def _solutions(self, level: Level, ruleset: Ruleset) -> Iterator[Solution]:
        """Yield the best first."""
        query = (
            f"SELECT ticks, {_ORIGIN}, data FROM wins JOIN runs ON win = id"
            " WHERE level = ? AND rules = ? ORDER BY id"
        )
        try:
            rows = self._database.read(
                query, (fingerprint(level), ruleset.value), (int, str, bytes)
            )
        except StoreError as error:
            self._database.report(str(error))
            return
        for ticks, origin, data in sorted(rows, key=lambda row: (row[0], _origin(row[1]).rank)):
            if solution := _decode_run(data, level, ruleset, ticks):
                yield replace(solution, origin=_origin(origin))
            else:
                self._database.report(f"{self._database.path}: a run of {level.label} is damaged")

    def _inherit_wins(self, level: Level, key: str, ruleset: Ruleset) -> None:
        """Copy the wins from before a level was mended that win it still, in the same time."""
        kept = "FROM wins JOIN runs ON win = id WHERE level = ? AND rules = ?"
        query = f"SELECT id, ticks, data {kept} AND data NOT IN (SELECT data {kept})"
        values = (_MENDED[key], ruleset.value, key, ruleset.value)
        try:
            for win, ticks, data in self._database.read(query, values, (int, int, bytes)):
                run = _decode_run(data, level, ruleset, ticks)
                if run and (verdict := verify(level, run)).won and verdict.ticks == ticks:
                    self._database.write(partial(_copy_win, win=win, key=key))
        except StoreError as error:
            self._database.report(str(error))

    def _traces(self, keys: list[str]) -> Iterator[tuple[str, str, int, str]]:
        """Yield (level, rules, ticks, origin) for each best win. A visit has no rules."""
        for start in range(0, len(keys), _LEVELS_A_QUERY):
            some = keys[start : start + _LEVELS_A_QUERY]
            query = f"""
                WITH wanted (level) AS (VALUES {", ".join(["(?)"] * len(some))})
                SELECT level, rules, min(ticks), {_ORIGIN} FROM wins WHERE level IN wanted
                GROUP BY level, rules, assisted, origin
                UNION ALL
                SELECT level, '', 0, '' FROM wanted JOIN memory ON key = ? || level"""
            try:
                yield from self._database.read(query, (*some, _REACHED), (str, str, int, str))
            except StoreError as error:
                self._database.report(str(error))


@lru_cache(maxsize=1024)
def _seconds_left_after(level: Level, run: Solution) -> int | None:
    return verify(level, run).seconds_left


def _origin(stored: str) -> Origin:
    return _ORIGINS.get(stored, Origin.UNKNOWN)


def _standing(reached: bool, bests: list[tuple[int, Origin]]) -> Standing:
    if not bests:
        return Standing(reached)
    unaided = next((ticks for ticks, origin in bests if origin is Origin.UNAIDED), None)
    return Standing(reached, *min(bests, key=lambda best: (best[0], best[1].rank)), unaided)


def _insert(connection: sqlite3.Connection, level: Level, solution: Solution) -> None:
    facts = (fingerprint(level), solution.ruleset.value, solution.ticks, solution.origin.value)
    win = connection.execute(
        "INSERT INTO wins (level, rules, ticks, origin, assisted, kept_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (*facts, solution.origin is Origin.ASSISTED, int(time.time())),
    ).lastrowid
    # A run whose win was lost to damage may still hold this id.
    connection.execute(
        "INSERT OR REPLACE INTO runs (win, data) VALUES (?, ?)", (win, _encode_run(solution))
    )


def _copies(connection: sqlite3.Connection, level: Level, solution: Solution) -> list[int]:
    """Return the ids of the kept wins that are this very run."""
    rows = connection.execute(
        "SELECT id, data FROM wins JOIN runs ON win = id"
        " WHERE level = ? AND rules = ? AND ticks = ?",
        (fingerprint(level), solution.ruleset.value, solution.ticks),
    ).fetchall()
    run = replace(solution, level_number=level.number, password=level.password)
    return [id for id, data in rows if _decode_run(data, level, run.ruleset, run.ticks) == run]


def _copy_win(connection: sqlite3.Connection, win: int, key: str) -> None:
    facts = ", ".join(set(schema.tables(connection)["wins"]) - {"id", "level"})
    copy = connection.execute(
        f"INSERT INTO wins (level, {facts}) SELECT ?, {facts} FROM wins WHERE id = ?", (key, win)
    ).lastrowid
    connection.execute(
        "INSERT OR REPLACE INTO runs SELECT ?, data FROM runs WHERE win = ?", (copy, win)
    )


def _encode_run(solution: Solution) -> bytes:
    data = bytearray(
        _START.pack(_RUN_VERSION, solution.seed, solution.step, solution.force_direction)
    )
    previous = 0
    for tick, move in solution.moves:
        data += _MOVE.pack(tick - previous, move)
        previous = tick
    return zlib.compress(data)


def _decode_run(stored: bytes, level: Level, ruleset: Ruleset, ticks: int) -> Solution | None:
    """Return None for a damaged one."""
    moves = []
    tick = 0
    try:
        data = zlib.decompress(stored)
        version, seed, step, force_direction = _START.unpack_from(data)
        for gap, move in _MOVE.iter_unpack(data[_START.size :]):
            tick += gap
            moves.append((tick, move))
    except (zlib.error, struct.error):
        return None
    if version != _RUN_VERSION:
        return None
    return Solution(
        level_number=level.number,
        password=level.password,
        ruleset=ruleset,
        ticks=ticks,
        moves=tuple(moves),
        seed=seed,
        step=step,
        force_direction=force_direction,
    )
