"""One dedicated server with 128 players in 16 rooms: python -m benchmarks.bench_server

Bots play one match in advance. Every room then sends those inputs in real time, again and again,
so the load costs no thinking. For that the server's seed is fixed; it is otherwise unchanged.
"""

import argparse
import asyncio
import os
import re
import statistics
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from tests.support.namespaces import Process
from tests.support.waiting import wait_for
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, FRAMES_A_SECOND, GARBAGE, RELEASE
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES
from tilecade.blocks.match.track import Track, track_to_text
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.messages import Batch, Relay, Seat, Started, encode
from tilecade.net.protocol.ring import setup_of

ROOMS, PLAYERS, SEED, STRENGTH = 16, 8, 1, 5
FRAMES_A_PIECE = 28  # a little over two a second, to make up for the countdowns
MOST_FRAMES = 60 * FRAMES_A_SECOND  # then place 0 only drops, so that the match ends
FRAMES_BEFORE_TAKING = 30  # an attack
OVERHEAD_BYTES = 60  # a message: its WebSocket, TCP and IP headers
SERVER = f"import secrets, tilecade.cli as cli; secrets.randbelow = lambda _: {SEED}; cli.main()"


@dataclass
class Step:
    batch: Batch
    pieces: int
    attacks_sent: int
    attacks_taken: int  # since the start


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    lateness: list[float] = field(default_factory=list)
    pieces: int = 0
    bytes: int = 0
    matches: int = 0


def rehearse() -> list[list[Step]]:
    """Return each place's batches, as a real client would cut them, up to the first top-out."""
    seats = [Seat(place, place, str(place)) for place in range(PLAYERS)]
    started = Started(1, "modern", "first", SEED, COUNTDOWN_FRAMES, seats, Relay([], []))
    games = Match(setup_of(started)).games
    bot_players = [BotPlayer(STRENGTH, place, paced=False) for place in range(PLAYERS)]
    scripts: list[list[Step]] = [[] for _ in games]
    unsent: list[Track] = [{} for _ in games]
    arriving: dict[tuple[int, int], list[int]] = defaultdict(list)
    taken, frame = [0] * PLAYERS, 0
    while not any(game.ending for game in games):
        for place, game in enumerate(games):
            codes = [GARBAGE + rows for rows in arriving.pop((place, frame), [])]
            taken[place] += len(codes)
            if place == 0 and frame > MOST_FRAMES:
                codes += [DROP, DROP + RELEASE] * (frame % FRAMES_A_PIECE == 0)
            elif game.frames >= game.tally.pieces * FRAMES_A_PIECE + 3 * place:
                codes += bot_players[place].inputs(game)
            if codes:
                unsent[place][frame] = tuple(codes)
            happened = game.step(codes)
            sent = [event.amount for event in happened if event.kind == events.SENT]
            arriving[(place + 1) % PLAYERS, frame + FRAMES_BEFORE_TAKING] += sent
            locks = sum(event.kind == events.LOCKED for event in happened)
            start = scripts[place][-1].batch.end if scripts[place] else 0
            if locks or game.ending or frame + 1 - start >= limits.BATCH_FRAMES:
                batch = Batch(place, start, frame + 1, track_to_text(unsent[place], start))
                scripts[place].append(Step(batch, locks, len(sent), taken[place]))
                unsent[place] = {}
        frame += 1
    return scripts


class Player:
    def __init__(
        self, scripts: list[list[Step]], in_flight: list[deque[float]], tally: Tally
    ) -> None:
        self._scripts = scripts
        self._in_flight = in_flight  # when the room's attacks were sent, by source
        self._tally = tally
        self._member = self._place = self._attacks_heard = 0
        self._playing: asyncio.Task[None] | None = None
        self._connection: ClientConnection

    async def run(self, url: str, room: str, name: str) -> None:
        async with connect(url, proxy=None, compression=None) as self._connection:
            await self._send(messages.Hello(room=room))
            try:
                while True:
                    data = await self._connection.recv(decode=False)
                    self._tally.bytes += len(data) + OVERHEAD_BYTES
                    await self._take(messages.decode_reply(data), name)
            finally:
                if self._playing:
                    self._playing.cancel()

    async def _take(self, message: messages.Reply, name: str) -> None:
        match message:
            case Relay():
                for attack in message.attacks:
                    if attack.target == self._place:
                        self._attacks_heard += 1
                        sent_at = self._in_flight[attack.source].popleft()
                        self._tally.delays.append(time.monotonic() - sent_at)
            case messages.Welcome():
                self._member = message.member
            case messages.Lobby():
                for seat in message.seats:
                    if seat.member == self._member and not seat.name:
                        await self._send(messages.Name(seat.id, name))
            case Started():
                self._place = [seat.member for seat in message.seats].index(self._member)
                self._attacks_heard = 0
                self._in_flight[self._place].clear()
                self._playing = asyncio.create_task(self._play(message.match))
            case messages.Results() if self._playing:
                self._playing.cancel()
                self._playing = None
                self._tally.matches += self._place == 0
                await self._send(messages.Vote(message.match, True))
            case messages.Refused() | messages.Closed():
                raise ConnectionError(message.reason)

    async def _play(self, match: int) -> None:
        began = time.monotonic()
        for step in self._scripts[self._place]:
            due = began + step.batch.end / FRAMES_A_SECOND
            await asyncio.sleep(due - time.monotonic())
            while self._attacks_heard < step.attacks_taken:
                await asyncio.sleep(0.005)
            self._in_flight[self._place] += [time.monotonic()] * step.attacks_sent
            self._tally.lateness += [time.monotonic() - due] * step.attacks_sent
            self._tally.pieces += step.pieces
            await self._send(messages.Inputs(match, [step.batch]))

    async def _send(self, message: messages.Request) -> None:
        data = encode(message)
        self._tally.bytes += len(data) + OVERHEAD_BYTES
        await self._connection.send(data)


def megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def load(url: str, pid: int, seconds: int) -> list[tuple[str, bool]]:
    scripts, tally = rehearse(), Tally()
    async with asyncio.TaskGroup() as group:
        players = []
        for room in range(ROOMS):
            in_flight: list[deque[float]] = [deque() for _ in range(PLAYERS)]
            for seat in range(PLAYERS):
                playing = Player(scripts, in_flight, tally).run(url, f"room {room}", f"P{seat}")
                players.append(group.create_task(playing))
            await asyncio.sleep(0.13)  # so that the rooms are out of step
        await asyncio.sleep(COUNTDOWN_FRAMES / FRAMES_A_SECOND)
        tally.pieces = tally.bytes = 0
        began, cpu, memory = time.monotonic(), cpu_seconds(pid), []
        while time.monotonic() < began + seconds:
            await asyncio.sleep(1)
            memory.append(megabytes(pid))
        lines = list(judge(tally, time.monotonic() - began, cpu_seconds(pid) - cpu, memory))
        for player in players:
            player.cancel()
    return lines


def judge(
    tally: Tally, seconds: float, cpu: float, memory: list[float]
) -> Iterator[tuple[str, bool]]:
    pace = tally.pieces / seconds / (ROOMS * PLAYERS)
    line = f"load: {pace:.2f} pieces a second each (target 2), {tally.matches} matches ended"
    yield f"{line}, the server took {100 * cpu / seconds:.0f}% of a core", pace >= 2
    median, worst = statistics.median(tally.delays), p99(tally.delays)
    line = (
        f"{len(tally.delays)} attacks, from sender to victim: median {1000 * median:.1f} ms, "
        f"p99 {1000 * worst:.1f} ms (target 100); they were sent up to "
        f"{1000 * p99(tally.lateness):.1f} ms late (p99)"
    )
    yield line, worst < 0.1
    rate = tally.bytes / seconds / (ROOMS * PLAYERS) / 1000
    yield f"traffic, both ways with headers: {rate:.1f} KB/s a player (target 10)", rate < 10
    yield f"memory: at most {max(memory):.0f} MB (target 200)", max(memory) < 200
    # A match's history grows until it ends, so only the peaks of whole matches compare.
    quarter = len(memory) // 4
    if tally.matches < 4 * ROOMS:
        print("The run is too short to judge growth.")
    else:
        growth = max(memory[-quarter:]) - max(memory[quarter : 2 * quarter])
        yield f"growth from the second quarter to the last: {growth:.1f} MB (target 1)", growth < 1


def p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    seconds = round(60 * parser.parse_args().minutes)
    options = f"blocks serve --bind 127.0.0.1 --port 0 --ending first --start-at {PLAYERS}"
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}", flush=True)
    with Process("-c", SERVER, *options.split()) as server:
        address = wait_for(lambda: re.search(r"listening on (\S+)", "\n".join(server.errors)))[1]
        lines = asyncio.run(load(f"ws://{address}", server.popen.pid, seconds))
    for line, met in lines:
        print("met   " if met else "MISSED", line)
    return int(not all(met for _, met in lines))


if __name__ == "__main__":
    sys.exit(main())
