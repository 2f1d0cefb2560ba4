"""One dedicated server with 1,000 players in rooms of eight: python -m benchmarks.bench_server

The server's seed is fixed, so that the players can repeat one match; it is otherwise unchanged.
"""

import argparse
import gc
import math
import os
import re
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.processes import FORMS, python_in
from benchmarks.server_load import SEATS, SEED, Crowd, Tally
from tests.support.namespaces import Process
from tests.support.waiting import wait_for
from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES
from tilecade.net.transport.descriptors import allow_open_files

SERVER = f"import secrets, tilecade.cli as cli; secrets.randbelow = lambda _: {SEED}; cli.main()"
ARRIVAL_SECONDS = 5  # over which the rooms fill, so that they are out of step


@dataclass
class Run:
    players: int
    tally: Tally
    seconds: float
    server_cpu: float
    own_cpu: float
    kept_waiting: float
    memory: list[float]


def megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def seconds_kept_waiting(pid: int) -> float:
    """For a core. On a busy machine this is what delays attacks."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


def load(port: int, pid: int, rooms: int, seconds: int) -> Run:
    crowd = Crowd(port)
    gc.freeze()  # a pause here would count as the server's delay
    for room in range(rooms):
        crowd.fill_room(f"room {room}")
        crowd.run(ARRIVAL_SECONDS / rooms)
    while crowd.yet_to_start:
        crowd.run(0.1)
    crowd.run(COUNTDOWN_FRAMES / FRAMES_A_SECOND)
    crowd.tally = Tally()
    began, server_cpu, own_cpu = time.monotonic(), cpu_seconds(pid), time.process_time()
    waited, memory = seconds_kept_waiting(pid), []
    for _ in range(seconds):
        crowd.run(1)
        memory.append(megabytes(pid))
    spent = (time.monotonic() - began, cpu_seconds(pid) - server_cpu, time.process_time() - own_cpu)
    return Run(rooms * SEATS, crowd.tally, *spent, seconds_kept_waiting(pid) - waited, memory)


def judge(run: Run) -> Iterator[tuple[str, bool]]:
    tally, memory, player_seconds = run.tally, run.memory, run.players * run.seconds
    pace = tally.pieces / player_seconds
    line = f"load: {run.players} players, {pace:.2f} pieces a second each (target 2)"
    yield f"{line}, {tally.matches} matches ended", pace >= 2
    each = 1000 * run.server_cpu / player_seconds
    line = (
        f"the server's CPU: {each:.2f} ms a second for each player (target 1), or "
        f"{run.server_cpu / run.seconds:.0%} of a core, and it waited "
        f"{run.kept_waiting / run.seconds:.0%} of the time for one; "
        f"the load generator took {run.own_cpu / run.seconds:.0%}"
    )
    yield line, each < 1
    median, worst = statistics.median(tally.delays), p99(tally.delays)
    line = (
        f"{len(tally.delays)} attacks, from sender to victim: median {1000 * median:.1f} ms, "
        f"p99 {1000 * worst:.1f} ms (target 50); they were sent up to "
        f"{1000 * p99(tally.lateness):.1f} ms late (p99)"
    )
    yield line, worst < 0.05
    rate = tally.bytes / player_seconds / 1000
    yield f"traffic, both ways with headers: {rate:.1f} KB/s a player (target 10)", rate < 10
    yield f"memory: at most {max(memory):.0f} MB (target 200)", max(memory) < 200
    # A match's history grows until it ends, so only the peaks of whole matches compare.
    quarter = len(memory) // 4
    if tally.matches < 4 * run.players // SEATS:
        print("The run is too short to judge growth.")
    else:
        growth = max(memory[-quarter:]) - max(memory[quarter : 2 * quarter])
        yield f"growth from the second quarter to the last: {growth:.1f} MB (target 1)", growth < 1


def p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="rounded up to whole rooms")
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--form", choices=FORMS, default="compiled", help="of the server")
    wishes = parser.parse_args()
    options = f"blocks serve --bind 127.0.0.1 --port 0 --ending first --start-at {SEATS}"
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, {wishes.form}", flush=True)
    with Process("-c", SERVER, *options.split(), **python_in(wishes.form)) as server:
        allow_open_files(wishes.players + 64)
        port = wait_for(lambda: re.search(r"listening on \S+:(\d+)", "\n".join(server.errors)))[1]
        run = load(int(port), server.popen.pid, math.ceil(wishes.players / SEATS), wishes.seconds)
    lines = list(judge(run))
    for line, met in lines:
        print("met   " if met else "MISSED", line)
    return int(not all(met for _, met in lines))


if __name__ == "__main__":
    sys.exit(main())
