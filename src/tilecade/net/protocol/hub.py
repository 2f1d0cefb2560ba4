"""Leads each of a host's connections to its room. Bytes and the time go in, and bytes come out."""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from tilecade.blocks.engine.chance import SEEDS
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.members import Connection, Member, Outbox
from tilecade.net.protocol.messages import Closed, Hello, PeerError, Refused
from tilecade.net.protocol.room import HostOptions, Phase, Room
from tilecade.text import folded, shortened


@dataclass
class _Client:
    address: str
    opened: float
    credit: float = limits.REQUEST_BURST  # messages that it may still send at once
    credited_at: float = 0.0
    joined: tuple[Room, Member] | None = None


class Hub:
    def __init__(
        self, options: HostOptions, seeds: Callable[[], int] = lambda: secrets.randbelow(SEEDS)
    ):
        self.options = options
        self.rooms: dict[str, Room] = {}
        self._seeds = seeds
        self._outbox = Outbox()
        self._clients: dict[Connection, _Client] = {}
        self._pinged_at = float("-inf")

    def connect(self, connection: Connection, address: str, now: float) -> None:
        """Connections with equal addresses count as coming from one place."""
        if len(self._clients) >= limits.MOST_CONNECTIONS:
            self._outbox.close(connection, Refused("busy", "the host has too many connections"))
        else:
            self._clients[connection] = _Client(address, now, credited_at=now)

    def receive(self, connection: Connection, data: bytes, now: float) -> None:
        client = self._live_client(connection)
        if client is None:
            return
        try:
            _check_limits(client, data, now)
            if client.joined:
                room, member = client.joined
                room.receive(member, messages.decode_request(data), now)
            elif refusal := self._greet(connection, client, data, now):
                del self._clients[connection]
                self._outbox.close(connection, refusal)
        except PeerError as error:
            self.expel(connection, str(error), now)

    def expel(self, connection: Connection, cause: str, now: float) -> None:
        """Close a connection that has misbehaved. It cannot come back to its seats."""
        if client := self._live_client(connection):
            del self._clients[connection]
            reason = f"dropped by the host: {shortened(cause, 200)}"
            if client.joined:
                client.joined[0].remove(client.joined[1], reason, now)
            else:
                self._outbox.close(connection, Closed(reason))

    def disconnect(self, connection: Connection, now: float) -> None:
        if (client := self._live_client(connection)) and client.joined:
            client.joined[0].lose_connection(client.joined[1], now)
        self._clients.pop(connection, None)

    def tick(self, now: float) -> None:
        """Call about every RELAY_SECONDS."""
        for connection, client in list(self._clients.items()):
            if not self._live_client(connection):
                del self._clients[connection]
            elif not client.joined and now > client.opened + limits.HELLO_SECONDS:
                self.expel(connection, "it did not say hello", now)
        pinging = now >= self._pinged_at + limits.PING_SECONDS
        self._pinged_at = now if pinging else self._pinged_at
        for room in self.rooms.values():
            room.tick(now)
            if pinging:
                room.tell(messages.Ping())
        self.rooms = {
            key: room for key, room in self.rooms.items() if room.phase is not Phase.CLOSED
        }

    def stop(self, reason: str) -> None:
        for room in self.rooms.values():
            room.close(reason)
        for connection, client in self._clients.items():
            if not client.joined:
                self._outbox.close(connection, Closed(reason))
        self._clients.clear()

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
        if self.options.password and not _same(hello.password, self.options.password):
            return Refused(
                "password", f"the password is {'wrong' if hello.password else 'missing'}"
            )
        asked = hello.room if self.options.dedicated else ""
        name = shortened(asked, limits.MOST_ROOM_CHARACTERS).strip()
        room = self._room(name or messages.DEFAULT_ROOM)
        if room is None:
            return Refused("no_room", "the host has all the rooms it can take")
        member = next((each for each in room.members if _same(each.token, hello.token)), None)
        is_host = hello.token != "" and _same(hello.token, self.options.host_token)
        if member and member.returns < limits.MOST_RETURNS_A_MATCH:
            room.readmit(member, connection, now)
        elif member or (hello.token and not is_host):
            return Refused("expired", "you were away for too long, and your seats are gone")
        elif refusal := room.refusal(hello):
            return refusal
        else:
            member = room.admit(connection, hello, hello.token or secrets.token_hex(16), now)
        self.rooms[folded(room.name)] = room
        client.joined = (room, member)
        return None

    def _room(self, name: str) -> Room | None:
        """A new room is kept only once someone is let in."""
        room = self.rooms.get(folded(name))
        if room and room.phase is not Phase.CLOSED:
            return room
        if len(self.rooms) >= limits.MOST_ROOMS:
            return None
        return Room(name, self.options, self._outbox, self._seeds)


def _check_limits(client: _Client, data: bytes, now: float) -> None:
    earned = (now - client.credited_at) * limits.REQUESTS_A_SECOND
    client.credit, client.credited_at = min(client.credit + earned, limits.REQUEST_BURST) - 1, now
    if client.credit < 0:
        raise PeerError("too many messages")
    if len(data) > limits.MOST_REQUEST_BYTES:
        raise PeerError("a message that is too large")


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
