"""What storing one game costs, in a database of the usual size and in one ten times as large.

Needs Linux, which counts the bytes that a process writes.
Run from the repository's root: python -m benchmarks.bench_store
The exit status is 1 if a target is missed.
"""

import sqlite3
import sys
import tempfile
import time
from dataclasses import astuple
from pathlib import Path
from random import Random

from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games

USUAL_GAMES = 1000
SAVES = 40
MOST_GROWTH = 2.0
GAME = GameRecord("modern", "marathon", "Ann", 90_000, 150, 15, 400, 30_000, True, 0)
REPLAY = Random(1).randbytes(6000)


def bytes_written() -> int:
    lines = Path("/proc/self/io").read_text().splitlines()
    return int(dict(line.split(": ") for line in lines)["wchar"])


def cost_of_a_save(games: int) -> tuple[float, float]:
    """Return milliseconds of CPU and kilobytes written. Each save is a new run's first."""

    def fill(connection: sqlite3.Connection) -> None:
        for id in range(1, games + 1):
            connection.execute(
                f"INSERT INTO games VALUES (?{', ?' * 10})", (id, *astuple(GAME)[:-1])
            )
            connection.execute("INSERT INTO replays VALUES (?, ?)", (id, REPLAY))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tilecade.db")
        Database(path).write(fill)
        start, written = time.process_time(), bytes_written()
        for _ in range(SAVES):
            Games(Database(path)).add(GAME, REPLAY)
        seconds, written = time.process_time() - start, bytes_written() - written
    return seconds * 1000 / SAVES, written / 1000 / SAVES


def main() -> int:
    costs = {games: cost_of_a_save(games) for games in (USUAL_GAMES, 10 * USUAL_GAMES)}
    for games, (milliseconds, kilobytes) in costs.items():
        print(
            f"A save at {games:,} games: {milliseconds:.1f} ms of CPU, {kilobytes:,.0f} KB written"
        )
    cpu, written = (large / usual for usual, large in zip(*costs.values(), strict=True))
    print(f"Growth: CPU {cpu:.2f} times, bytes {written:.2f} times (target: {MOST_GROWTH})")
    return int(max(cpu, written) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
