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
from functools import partial

from tilecade.chips.level import Level, Ruleset
from tilecade.chips.solution import Solution
from tilecade.chips.verify import verify
from tilecade.store import schema
from tilecade.store.database import Database
from tilecade.store.files import StoreError

_REACHED = "chips.reached."  # and a fingerprint: a key of the database's memory
_LEVELS_A_QUERY = 990  # old SQLite takes 999 parameters

# The fingerprint of each built-in level that was mended, and the one that it had before.
_MENDED = {"2685a899c90f1aeba570283ae9fb57e5": "4b587d5333c2be1ffc68e25c6e666ea7"}  # Bank Shot

_RUN_VERSION = 1
_START = struct.Struct("<BQBB")  # version, seed, step, force direction
_MOVE = struct.Struct("<iH")  # ticks since the move before, move


@dataclass(frozen=True)
class Standing:
    reached: bool = False
    ticks: int | None = None  # of the best win; a tie goes to the unassisted
    assisted: bool = False  # whether that win was
    unassisted_ticks: int | None = None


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
    text = json.dumps(facts, separators=(",", ":"))
    return hashlib.sha256(text.encode() + level.top + level.bottom).hexdigest()[:32]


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
        bests: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        for key, rules, ticks, assisted in self._traces(keys):
            reached.add(key)
            if rules == ruleset.value:
                bests[key].append((ticks, bool(assisted)))
        return [_standing(key in reached, bests[key]) for key in keys]

    def reach(self, level: Level) -> None:
        key = fingerprint(level)
        self._reached.add(key)
        if not self._database.recall(_REACHED + key, ""):
            self._database.remember(_REACHED + key, "yes")

    def record_win(self, level: Level, solution: Solution, assisted: bool) -> None:
        """May raise StoreError."""
        self._database.write(lambda connection: _insert(connection, level, solution, assisted))

    def record_new_wins(self, wins: Sequence[tuple[Level, Solution]]) -> int:
        """Keep those not yet kept, all or none, and count them. May raise StoreError."""

        def insert_new(connection: sqlite3.Connection) -> int:
            count = 0
            for level, solution in wins:
                if not _is_kept(connection, level, solution):
                    _insert(connection, level, solution, assisted=False)
                    count += 1
            return count

        return self._database.write(insert_new) if wins else 0

    def best_solution(self, level: Level, ruleset: Ruleset) -> Solution | None:
        """Return the best run that can be read, with the level's present number and password."""
        query = (
            "SELECT ticks, data FROM wins JOIN runs ON win = id"
            " WHERE level = ? AND rules = ? ORDER BY ticks, assisted, id"
        )
        try:
            rows = self._database.read(query, (fingerprint(level), ruleset.value), (int, bytes))
        except StoreError as error:
            self._database.report(str(error))
            return None
        for ticks, data in rows:
            if solution := _decode_run(data, level, ruleset, ticks):
                return solution
            self._database.report(f"{self._database.path}: a run of {level.label} is damaged")
        return None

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

    def _traces(self, keys: list[str]) -> Iterator[tuple[str, str, int, int]]:
        """Yield (level, rules, ticks, assisted) for each best win. A visit has no rules."""
        for start in range(0, len(keys), _LEVELS_A_QUERY):
            some = keys[start : start + _LEVELS_A_QUERY]
            query = f"""
                WITH wanted (level) AS (VALUES {", ".join(["(?)"] * len(some))})
                SELECT level, rules, min(ticks), assisted FROM wins WHERE level IN wanted
                GROUP BY level, rules, assisted
                UNION ALL
                SELECT level, '', 0, 0 FROM wanted JOIN memory ON key = ? || level"""
            try:
                yield from self._database.read(query, (*some, _REACHED), (str, str, int, int))
            except StoreError as error:
                self._database.report(str(error))


def _standing(reached: bool, bests: list[tuple[int, bool]]) -> Standing:
    if not bests:
        return Standing(reached)
    unassisted = next((ticks for ticks, assisted in bests if not assisted), None)
    return Standing(reached, *min(bests), unassisted)


def _insert(
    connection: sqlite3.Connection, level: Level, solution: Solution, assisted: bool
) -> None:
    win = connection.execute(
        "INSERT INTO wins (level, rules, ticks, assisted, kept_at) VALUES (?, ?, ?, ?, ?)",
        (fingerprint(level), solution.ruleset.value, solution.ticks, assisted, int(time.time())),
    ).lastrowid
    # A run whose win was lost to damage may still hold this id.
    connection.execute(
        "INSERT OR REPLACE INTO runs (win, data) VALUES (?, ?)", (win, _encode_run(solution))
    )


def _is_kept(connection: sqlite3.Connection, level: Level, solution: Solution) -> bool:
    rows = connection.execute(
        "SELECT data FROM wins JOIN runs ON win = id WHERE level = ? AND rules = ? AND ticks = ?",
        (fingerprint(level), solution.ruleset.value, solution.ticks),
    ).fetchall()
    kept = (_decode_run(data, level, solution.ruleset, solution.ticks) for (data,) in rows)
    return replace(solution, level_number=level.number, password=level.password) in kept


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
