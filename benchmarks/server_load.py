"""Players for `bench_server`, as cheap as they can be, since they share its machine.

Bots play one match in advance. Every room then sends those inputs in real time, again and again,
so the load costs no thinking. One loop drives plain sockets, with no asyncio.
"""

import heapq
import itertools
import select
import socket
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, FRAMES_A_SECOND, GARBAGE, RELEASE
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.track import Track, track_to_text
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.messages import Batch, Relay, Started, encode
from tilecade.net.protocol.ring import setup_of
from tilecade.net.protocol.room import HostOptions

SEATS, SEED, STRENGTH = 8, 1, 5
FRAMES_A_PIECE = 28  # a little over two a second, to make up for the countdowns
MOST_FRAMES = 60 * FRAMES_A_SECOND  # then place 0 only drops, so that the match ends
FRAMES_BEFORE_TAKING = 30  # an attack
HEADER_BYTES = 52  # of TCP and IP, for each message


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


def first_start() -> Started:
    """Return how the server will start each room's match."""
    match = replace(HostOptions().match, ending="first")
    hub = Hub(HostOptions(match, SEATS, dedicated=True), lambda: SEED)
    for place in range(SEATS):
        hub.connect(place, "here", 0)
        hub.receive(place, encode(messages.Hello()), 0)
        seat = hub.rooms[messages.DEFAULT_ROOM].seats[place]
        hub.receive(place, encode(messages.Name(seat.id, f"P{place}")), 0)
    replies = (messages.decode_reply(data) for _, data in hub.take_outgoing())
    return next(reply for reply in replies if isinstance(reply, Started))


def rehearse(batch_frames: int) -> list[list[Step]]:
    """Return each place's batches, as a real client would cut them, up to the first top-out."""
    games = Match(setup_of(first_start())).games
    bot_players = [BotPlayer(STRENGTH, place, paced=False) for place in range(SEATS)]
    scripts: list[list[Step]] = [[] for _ in games]
    unsent: list[Track] = [{} for _ in games]
    arriving: dict[tuple[int, int], list[int]] = defaultdict(list)
    taken, frame = [0] * SEATS, 0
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
            arriving[(place + 1) % SEATS, frame + FRAMES_BEFORE_TAKING] += sent
            locks = sum(event.kind == events.LOCKED for event in happened)
            start = scripts[place][-1].batch.end if scripts[place] else 0
            if locks or game.ending or frame + 1 - start >= batch_frames:
                batch = Batch(place, start, frame + 1, track_to_text(unsent[place], start))
                scripts[place].append(Step(batch, locks, len(sent), taken[place]))
                unsent[place] = {}
        frame += 1
    return scripts


def framed(message: messages.Request) -> bytes:
    return Frame(Opcode.BINARY, encode(message)).serialize(mask=True)


@cache
def framed_inputs(match: int, batch: Batch) -> bytes:
    return framed(messages.Inputs(match, [batch]))


class Crowd:
    def __init__(self, port: int) -> None:
        self.port = port
        self.scripts = {
            frames: rehearse(frames)
            for frames in (limits.BATCH_FRAMES, limits.CROWDED_BATCH_FRAMES)
        }
        self.tally = Tally()
        self.yet_to_start = 0  # players
        self._poller = select.epoll()
        self._players: dict[int, Player] = {}  # by descriptor
        self._due: list[tuple[float, int, Player, int]] = []
        self._order = itertools.count()

    def fill_room(self, room: str) -> None:
        in_flight: list[deque[float]] = [deque() for _ in range(SEATS)]
        self.yet_to_start += SEATS
        for seat in range(SEATS):
            player = Player(self, room, f"P{seat}", in_flight)
            self._players[player.socket.fileno()] = player
            self._poller.register(player.socket, select.EPOLLIN)

    def wake(self, player: "Player", match: int, at: float) -> None:
        heapq.heappush(self._due, (at, next(self._order), player, match))

    def run(self, seconds: float) -> None:
        due, end = self._due, time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            while due and due[0][0] <= now:
                _, _, player, match = heapq.heappop(due)
                player.play(match)
            wait = (due[0][0] if due else end) - time.monotonic()
            for descriptor, _ in self._poller.poll(max(0, wait)):
                self._players[descriptor].read()


class Player:
    def __init__(self, crowd: Crowd, room: str, name: str, in_flight: list[deque[float]]) -> None:
        self._crowd = crowd
        self._room, self._name = room, name
        self._in_flight = in_flight  # when the room's attacks were sent, by source
        self._member = self._place = self._attacks_heard = self._next_step = 0
        self._match = 0  # while one is being played
        self._began = 0.0
        self._script: list[Step] = []
        self._unread = b""
        self._is_open = False
        self.socket = socket.create_connection(("127.0.0.1", crowd.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        websocket = ClientProtocol(parse_uri(f"ws://127.0.0.1:{crowd.port}"))
        self.socket.sendall(websocket.connect().serialize())

    def read(self) -> None:
        if not (data := self.socket.recv(8192)):
            raise ConnectionError("the server hung up")
        self._unread += data
        if self._is_open:
            for message in self._whole_messages():
                self._take(messages.decode_reply(message))
        elif self._unread.endswith(b"\r\n\r\n"):
            self._is_open, self._unread = True, b""
            self._send(framed(messages.Hello(room=self._room)))

    def play(self, match: int) -> None:
        if match != self._match:
            return
        step, now = self._script[self._next_step], time.monotonic()
        if self._attacks_heard < step.attacks_taken:
            self._crowd.wake(self, match, now + 0.005)
            return
        if step.attacks_sent:
            self._in_flight[self._place] += [now] * step.attacks_sent
            self._crowd.tally.lateness.append(now - self._time_of(step))
        self._crowd.tally.pieces += step.pieces
        self._send(framed_inputs(match, step.batch))
        self._next_step += 1
        self._await_step()

    def _time_of(self, step: Step) -> float:
        return self._began + step.batch.end / FRAMES_A_SECOND

    def _await_step(self) -> None:
        script = self._script
        if self._next_step < len(script):
            self._crowd.wake(self, self._match, self._time_of(script[self._next_step]))

    def _whole_messages(self) -> Iterator[bytes]:
        """The server's frames are unmasked and whole, and here they are all under 64 KiB."""
        while len(data := self._unread) >= 4:
            start, size = (2, data[1]) if data[1] < 126 else (4, int.from_bytes(data[2:4]))
            if len(data) < start + size:
                return
            self._unread = data[start + size :]
            self._crowd.tally.bytes += start + size + HEADER_BYTES
            yield data[start : start + size]

    def _take(self, message: messages.Reply) -> None:
        match message:
            case Relay():
                for attack in message.attacks:
                    if attack.target == self._place:
                        self._attacks_heard += 1
                        sent_at = self._in_flight[attack.source].popleft()
                        self._crowd.tally.delays.append(time.monotonic() - sent_at)
            case messages.Welcome():
                self._member = message.member
            case messages.Lobby():
                for seat in message.seats:
                    if seat.member == self._member and self._name:
                        self._send(framed(messages.Name(seat.id, self._name)))
                        self._name = ""
            case Started():
                self._place = [seat.member for seat in message.seats].index(self._member)
                self._script = self._crowd.scripts[message.batch_frames][self._place]
                self._match, self._began = message.match, time.monotonic()
                self._attacks_heard = self._next_step = 0
                self._crowd.yet_to_start -= message.match == 1
                self._in_flight[self._place].clear()
                self._await_step()
            case messages.Results() if self._match:
                self._match = 0
                self._crowd.tally.matches += self._place == 0
                self._send(framed(messages.Vote(message.match, True)))
            case messages.Refused() | messages.Closed():
                raise ConnectionError(message.reason)

    def _send(self, frame: bytes) -> None:
        self._crowd.tally.bytes += len(frame) + HEADER_BYTES
        self.socket.sendall(frame)
