"""A network in memory, with its own clock, that joins a real Hub to real Clients."""

import functools
import heapq
import itertools
import random

from msgspec.structs import replace

from tilecade.blocks.engine.controls import DOWN, DROP, LEFT, RELEASE, RIGHT, ROTATE
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Client, Stage
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.ring import options_for
from tilecade.net.protocol.room import HostOptions

FRAME = 1 / 60
HOST_TOKEN = "the host's own"


def match_options(rules="modern", **choices):
    made = {name: choice for name, choice in choices.items() if choice is not None}
    return replace(options_for(RULE_SETS.built_in(rules)), **made)


class Network:
    """`advance` moves the clock, carries messages, and runs the hub and all who have joined."""

    def __init__(self, options=None, delay=0.0, jitter=0.0, seed=0, step=FRAME):
        self.chance = random.Random(seed)
        self.hub = Hub(options or HostOptions(dedicated=True), lambda: self.chance.getrandbits(32))
        self.now = 0.0
        self.machines = []
        self.delay, self.jitter = delay, jitter  # each way, for new links
        self._step = step
        self._numbers = itertools.count(1)
        self._wires = {}
        self._due = []

    @property
    def room(self):
        (room,) = self.hub.rooms.values()
        return room

    def link(self):
        return MemoryLink(self)

    def join(self, *names, address=None, **hello):
        """Add a machine with a player for each name, or a watcher, and wait for the answer."""
        machine = Machine(self, messages.Hello(players=len(names), **hello), address)
        self.machines.append(machine)
        client = machine.client
        self.until(lambda: client.stage is not Stage.CONNECTING)
        for seat, name in zip(client.own_seats, names, strict=False):
            if name is not None:
                client.name_seat(seat.id, name)
        self.settle()
        return machine

    def start(self, *names):
        """Seat a machine for each name or tuple of names, and start a match. The first leads."""
        machines = []
        for each in names:
            token = "" if machines else self.hub.options.host_token
            machines.append(self.join(*([each] if isinstance(each, str) else each), token=token))
        machines[0].client.send(messages.Start())
        self.until(lambda: all(each.client.stage is Stage.MATCH for each in machines))
        return machines

    def advance(self, seconds):
        for _ in range(max(1, round(seconds / self._step))):
            self.now += self._step
            self._carry()
            self.hub.tick(self.now)
            self._carry()
            for machine in self.machines:
                machine.run_frame()

    def settle(self):
        """Wait for the answers to all that has been said."""
        self.advance(2 * (self.delay + self.jitter) + 3 * self._step)

    def until(self, condition, seconds=120):
        """Return how long it took."""
        began = self.now
        while not condition():
            assert self.now < began + seconds, "still waiting"
            self.advance(self._step)
        return self.now - began

    def _open(self, link):
        wire = _Wire(next(self._numbers), link)
        self._wires[wire.number] = wire
        return wire

    def _post(self, wire, to_host, item):
        """As with TCP, nothing overtakes."""
        link = wire.link
        due = self.now + link.delay + link.jitter * self.chance.random()
        due = wire.last_due[to_host] = max(due, wire.last_due[to_host], link.held_until[to_host])
        heapq.heappush(self._due, (due, next(self._numbers), wire, to_host, item))

    def _carry(self):
        while True:
            for number, data in self.hub.take_outgoing():
                self._post(self._wires[number], False, data)
            if not self._due or self._due[0][0] > self.now:
                return
            _, _, wire, to_host, item = heapq.heappop(self._due)
            if wire.dead:
                continue
            if not to_host:
                wire.inbox.append(ConnectionError("the host hung up") if item is None else item)
                if item is None:
                    self.hub.disconnect(wire.number, self.now)
            elif item is None:
                self.hub.disconnect(wire.number, self.now)
            elif item is _OPENING:
                self.hub.connect(wire.number, wire.link.address, self.now)
            else:
                self.hub.receive(wire.number, item, self.now)


_OPENING = object()


class _Wire:
    """One connection."""

    def __init__(self, number, link):
        self.number = number
        self.link = link
        self.dead = False
        self.inbox = []
        self.last_due = [0.0, 0.0]  # to the client, and to the host


class MemoryLink:
    def __init__(self, net):
        self.delay, self.jitter = net.delay, net.jitter
        self.held_until = [0.0, 0.0]
        self.dials = 0
        self.address = f"machine {next(net._numbers)}"
        self._net = net
        self._wire = None
        self._cut_until = 0.0

    @property
    def connection(self):
        return self._wire.number

    def dial(self):
        self.close()
        self.dials += 1
        self._wire = self._net._open(self)
        self._wire.dead = self._net.now < self._cut_until
        self._net._post(self._wire, True, _OPENING)

    def send(self, data):
        if self._wire:
            self._net._post(self._wire, True, data)

    def poll(self):
        if not self._wire:
            return []
        items, self._wire.inbox = self._wire.inbox, []
        return items

    def close(self):
        self.send(None)
        self._wire = None

    def cut(self, seconds=float("inf")):
        """Lose the connection without a word to either end, and any new one for a while."""
        self._cut_until = self._net.now + seconds
        if self._wire:
            self._wire.dead = True

    def reset(self, seconds=0.0):
        """The same, but both ends know at once."""
        if self._wire and not self._wire.dead:
            self._wire.inbox.append(ConnectionError("the connection was reset"))
            self._net.hub.disconnect(self._wire.number, self._net.now)
        self.cut(seconds)

    def hold(self, seconds, to_host):
        """Hold back what goes one way, and then deliver it all."""
        self.held_until[to_host] = self._net.now + seconds


class Machine:
    """A client and the loop that drives it. Set `keys` to play, and `running` to stall or kill."""

    def __init__(self, net, hello, address=None):
        self.link = net.link()
        self.link.address = address or self.link.address
        self.client = Client(self.link, hello, net.now)
        self.keys = idle
        self.running = True
        self.ended = []
        self._net = net

    def run_frame(self):
        if self.running:
            self.client.listen(self._net.now)
            if self.client.match:
                self.client.match.advance(self._net.now, self.keys)
            self.client.speak()
            self.ended += self.client.take_ended_matches()


class Puppet:
    """A connection that says only what a test tells it to."""

    def __init__(self, net, *first_words):
        self.link = net.link()
        self.link.dial()
        self.hung_up = False
        self._heard = []
        self._net = net
        self.say(*first_words)

    def say(self, *words):
        for each in words:
            self.link.send(each if isinstance(each, bytes) else messages.encode(each))
        self._net.settle()

    def heard(self, kind):
        for item in self.link.poll():
            if isinstance(item, ConnectionError):
                self.hung_up = True
            else:
                self._heard.append(messages.decode_reply(item))
        return [message for message in self._heard if isinstance(message, kind)]


# Players, as `keys`.


def idle(place, game):
    return ()


def reckless(place, game):
    """Top out within a second or two."""
    return _presses(DROP, 1) if DROP in game.rules.actions else _presses(DOWN, 8)


def stacker(pace=6):
    """Place a piece every `pace` frames, tidily, and save up rows so as to attack."""

    def keys(place, game):
        piece, board = game.piece, game.board
        if not piece or game.frames % pace:
            return ()
        orientations = len(game.rules.shapes[piece.kind])
        rows = tuple(board.rows[: board.stack_height])
        turns, x, y = _best_spot(rows, board.width, piece.kind, orientations)
        sideways = _presses(RIGHT if x > piece.x else LEFT, abs(x - piece.x))
        hard = DROP in game.rules.actions
        down = _presses(DROP, 1) if hard else _presses(DOWN, piece.y - y + 1)
        return (*_presses(ROTATE, turns), *sideways, *down)

    return keys


def _presses(key, times):
    return (*[key] * times, key + RELEASE) if times > 0 else ()


@functools.cache
def _outlines(kind, orientations, width):
    """Each way to drop a piece: turns, x, each column's lowest cell, and each row's bits."""
    outlines = []
    for turns in range(orientations):
        cells = [(dx, dy) for dx, dy, _ in SHAPES[kind][turns]]
        for x in range(-min(cells)[0], width - max(cells)[0]):
            feet = {x + dx: dy for dx, dy in sorted(cells, reverse=True)}
            bits = {y: sum(1 << x + dx for dx, dy in cells if dy == y) for _, y in cells}
            outlines.append((turns, x, list(feet.items()), list(bits.items())))
    return outlines


@functools.lru_cache(maxsize=50_000)
def _best_spot(rows, width, kind, orientations):
    heights = [0] * width
    for y, row in enumerate(rows, 1):
        heights = [y if row >> x & 1 else height for x, height in enumerate(heights)]
    rows += (0,) * 6
    full = (1 << width) - 1
    spots = []
    for turns, x, feet, bits in _outlines(kind, orientations, width):
        rests = [heights[column] - dy for column, dy in feet]
        y = max(rests)
        cost = 4 * (y * len(rests) - sum(rests)) + y + max(bits)[0]
        if feet[0][0] == width - 1:  # the last column is kept open for two rows or more
            cleared = sum(rows[y + dy] | row == full for dy, row in bits)
            cost += -20 if cleared > 1 else 6
        spots.append((cost, turns, x, y))
    return min(spots)[1:]


# What a test looks at.


def look_of(game):
    """All of a board that a player sees."""
    tally, waiting = game.tally, game.garbage.waiting()
    counts = (tally.score, tally.lines, tally.pieces, game.level, game.frames, waiting)
    return bytes(game.board.cells), game.piece_cells(), game.held, game.ending, counts


def endings(machine):
    return [result.ending for result in machine.ended[-1].replay().results]
