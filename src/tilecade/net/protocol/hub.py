"""Leads each of a host's connections to its room. Bytes and the time go in, and bytes come out."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from tilecade.blocks.engine.chance import SEEDS
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.admission import is_within_share
from tilecade.net.protocol.members import Connection, Member, Outbox
from tilecade.net.protocol.messages import Closed, Hello, PeerError, Refused
from tilecade.net.protocol.passwords import PasswordQueue, Verdict, is_same_secret
from tilecade.net.protocol.room import EXPIRED, HostOptions, Phase, Room
from tilecade.net.protocol.rule_checks import RuleChecks
from tilecade.text import folded, shortened


@dataclass
class _Client:
    address: str
    opened: float
    credit: float = limits.REQUEST_BURST  # messages that it may still send at once
    credited_at: float = 0.0
    hello: Hello | None = None  # once said; it may have to wait for its password's check
    joined: tuple[Room, Member] | None = None


class Hub:
    def __init__(
        self, options: HostOptions, seeds: Callable[[], int] = lambda: secrets.randbelow(SEEDS)
    ):
        self.options = options
        self.rooms: dict[str, Room] = {}
        self.most_connections = limits.MOST_CONNECTIONS
        self._openers: dict[str, str] = {}  # the address that opened each room
        self._passwords = PasswordQueue(options.password)
        self._rule_checks = RuleChecks()
        self._seeds = seeds
        self._outbox = Outbox()
        self._clients: dict[Connection, _Client] = {}
        self._pinged_at = float("-inf")

    def connect(self, connection: Connection, address: str, now: float) -> None:
        """Connections with equal addresses count as coming from one place."""
        held = sum(client.address == address for client in self._clients.values())
        free = self.most_connections - len(self._clients)
        if is_within_share(held, free):
            self._clients[connection] = _Client(address, now, credited_at=now)
        else:
            reason = "the host has too many connections" + " from your address" * (free > 0)
            self._outbox.close(connection, Refused("busy", reason))

    def receive(self, connection: Connection, data: bytes, now: float) -> None:
        client = self._live_client(connection)
        if client is None:
            return
        try:
            _check_limits(client, data, now)
            if client.joined:
                room, member = client.joined
                request = messages.decode_request(data)
                if isinstance(request, messages.Configure):
                    self._rule_checks.check(request.options, client.address, now)
                room.receive(member, request, now)
            elif not client.hello and (refusal := self._greet(connection, client, data, now)):
                self._refuse(connection, refusal)
        except PeerError as error:
            self.expel(connection, str(error), now)

    def expel(self, connection: Connection, cause: str, now: float) -> None:
        """Close a connection that has misbehaved. It cannot come back to its seats."""
        if client := self._live_client(connection):
            self._forget(connection)
            reason = f"dropped by the host: {shortened(cause, 200)}"
            if client.joined:
                client.joined[0].remove(client.joined[1], reason, now)
            else:
                self._outbox.close(connection, Closed(reason))

    def disconnect(self, connection: Connection, now: float) -> None:
        if (client := self._live_client(connection)) and client.joined:
            client.joined[0].lose_connection(client.joined[1], now)
        self._forget(connection)

    def tick(self, now: float) -> None:
        """Call about every TICK_SECONDS."""
        for connection, client in list(self._clients.items()):
            if not self._live_client(connection):
                del self._clients[connection]
            elif not client.hello and now > client.opened + limits.HELLO_SECONDS:
                self.expel(connection, "it did not say hello", now)
        self._follow_verdicts(self._passwords.take_verdicts(now), now)
        is_crowded = len(self._clients) > limits.CROWD
        self._outbox.batch_frames = (
            limits.CROWDED_BATCH_FRAMES if is_crowded else limits.BATCH_FRAMES
        )
        pinging = now >= self._pinged_at + limits.PING_SECONDS
        self._pinged_at = now if pinging else self._pinged_at
        for room in self.rooms.values():
            room.tick(now)
            if pinging:
                room.tell(messages.Ping())
        for key in [key for key, room in self.rooms.items() if room.phase is Phase.CLOSED]:
            del self.rooms[key], self._openers[key]

    def stop(self, reason: str, now: float) -> None:
        for room in self.rooms.values():
            room.close(reason, now)
        for connection, client in list(self._clients.items()):
            if not client.joined:
                self._outbox.close(connection, Closed(reason))
            self._forget(connection)

    def take_outgoing(self) -> list[tuple[Connection, bytes | None]]:
        """Return what to send on each connection, in order. None means: close it."""
        return self._outbox.take()

    def _live_client(self, connection: Connection) -> _Client | None:
        """Return None once its member has left, or has come back on another connection."""
        client = self._clients.get(connection)
        if client and client.joined:
            room, member = client.joined
            if member.connection != connection or member not in room.members:
                return None
        return client

    def _forget(self, connection: Connection) -> None:
        self._clients.pop(connection, None)
        self._passwords.withdraw(connection)

    def _refuse(self, connection: Connection, refusal: Refused) -> None:
        self._forget(connection)
        self._outbox.close(connection, refusal)

    def _greet(
        self, connection: Connection, client: _Client, data: bytes, now: float
    ) -> Refused | None:
        if (version := messages.version_of(data)) != messages.VERSION:
            versions = f"the host has protocol version {messages.VERSION}, and you have {version}"
            return Refused("version", versions)
        hello = messages.decode_request(data)
        if not isinstance(hello, Hello):
            raise PeerError("the first message must be a hello")
        if hello.game != messages.GAME:
            return Refused("game", f"this host plays only {messages.GAME}")
        client.hello = hello
        if not self.options.password or self._has_valid_token(hello):
            return self._let_in(connection, client, hello, now)
        verdicts = self._passwords.submit(connection, client.address, hello.password, now)
        self._follow_verdicts(verdicts, now)
        return None

    def _has_valid_token(self, hello: Hello) -> bool:
        """Whoever comes back to a match must not have to wait behind a guesser."""
        room = self.rooms.get(folded(self._room_name(hello)))
        tokens = [self.options.host_token, *(each.token for each in (room.members if room else ()))]
        return hello.token != "" and any(is_same_secret(hello.token, token) for token in tokens)

    def _follow_verdicts(self, verdicts: list[Verdict], now: float) -> None:
        for connection, refusal in verdicts:
            client = self._clients[connection]
            assert client.hello is not None
            if refusal := refusal or self._let_in(connection, client, client.hello, now):
                self._refuse(connection, refusal)

    def _let_in(
        self, connection: Connection, client: _Client, hello: Hello, now: float
    ) -> Refused | None:
        room = self._room(self._room_name(hello), client.address)
        if isinstance(room, Refused):
            return room
        member = next(
            (each for each in room.members if is_same_secret(each.token, hello.token)), None
        )
        is_host = hello.token != "" and is_same_secret(hello.token, self.options.host_token)
        if member and member.returns < limits.MOST_RETURNS_A_MATCH:
            room.readmit(member, connection, hello.unfinished, now)
        elif member:
            return EXPIRED
        elif not is_host and (refusal := room.refusal(hello, client.address, now)):
            return refusal
        else:
            token = hello.token or secrets.token_hex(16)
            member = room.admit(connection, client.address, hello, token, now)
        if self.rooms.get(key := folded(room.name)) is not room:
            self.rooms[key], self._openers[key] = room, client.address
        client.joined = (room, member)
        return None

    def _room_name(self, hello: Hello) -> str:
        asked = hello.room if self.options.dedicated else ""
        return shortened(asked, limits.MOST_ROOM_CHARACTERS).strip() or messages.DEFAULT_ROOM

    def _room(self, name: str, address: str) -> Room | Refused:
        """A new room is kept only once someone is let in."""
        room = self.rooms.get(folded(name))
        if room and room.phase is not Phase.CLOSED:
            return room
        free = limits.MOST_ROOMS - len(self.rooms)
        if not is_within_share(list(self._openers.values()).count(address), free):
            reason = "the host has all the rooms it can take" + " from your address" * (free > 0)
            return Refused("no_room", reason)
        return Room(name, self.options, self._outbox, self._seeds)


def _check_limits(client: _Client, data: bytes, now: float) -> None:
    earned = (now - client.credited_at) * limits.REQUESTS_A_SECOND
    client.credit, client.credited_at = min(client.credit + earned, limits.REQUEST_BURST) - 1, now
    if client.credit < 0:
        raise PeerError("too many messages")
    if len(data) > limits.MOST_REQUEST_BYTES:
        raise PeerError("a message that is too large")
