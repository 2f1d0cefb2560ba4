"""A host's front door: bytes and time in, bytes out. It finds each connection its room."""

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
class _Line:
    opened: float
    credit: float = limits.REQUEST_BURST  # messages that it may still send at once
    credited_at: float = 0.0
    guest: tuple[Room, Member] | None = None


class Hub:
    def __init__(
        self, options: HostOptions, seeds: Callable[[], int] = lambda: secrets.randbelow(SEEDS)
    ):
        self.options = options
        self.rooms: dict[str, Room] = {}
        self._seeds = seeds
        self._outbox = Outbox()
        self._lines: dict[Connection, _Line] = {}
        self._pinged_at = float("-inf")

    def connect(self, connection: Connection, now: float) -> None:
        if len(self._lines) >= limits.MOST_CONNECTIONS:
            self._outbox.close(connection, Refused("busy", "the host has too many connections"))
        else:
            self._lines[connection] = _Line(now, credited_at=now)

    def receive(self, connection: Connection, data: bytes, now: float) -> None:
        line = self._live_line(connection)
        if line is None:
            return
        try:
            _charge(line, data, now)
            if line.guest:
                room, member = line.guest
                room.receive(member, messages.decode_request(data), now)
            elif refusal := self._greet(connection, line, data, now):
                del self._lines[connection]
                self._outbox.close(connection, refusal)
        except PeerError as error:
            self.expel(connection, str(error), now)

    def expel(self, connection: Connection, cause: str, now: float) -> None:
        """Close a connection that has misbehaved. It cannot come back to its seats."""
        if line := self._live_line(connection):
            del self._lines[connection]
            reason = f"dropped by the host: {shortened(cause, 200)}"
            if line.guest:
                line.guest[0].remove(line.guest[1], reason, now)
            else:
                self._outbox.close(connection, Closed(reason))

    def disconnect(self, connection: Connection, now: float) -> None:
        if (line := self._live_line(connection)) and line.guest:
            line.guest[0].lose_connection(line.guest[1], now)
        self._lines.pop(connection, None)

    def tick(self, now: float) -> None:
        """Call about every RELAY_SECONDS."""
        for connection, line in list(self._lines.items()):
            if not self._live_line(connection):
                del self._lines[connection]
            elif not line.guest and now > line.opened + limits.HELLO_SECONDS:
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
        for connection, line in self._lines.items():
            if not line.guest:
                self._outbox.close(connection, Closed(reason))
        self._lines.clear()

    def take_post(self) -> list[tuple[Connection, bytes | None]]:
        """Return what to send on each connection, in order. None means: close it."""
        return self._outbox.take()

    def _live_line(self, connection: Connection) -> _Line | None:
        """A line is dead once its member has left, or has come back on another."""
        line = self._lines.get(connection)
        if line and line.guest:
            room, member = line.guest
            if member.connection != connection or member not in room.members:
                return None
        return line

    def _greet(
        self, connection: Connection, line: _Line, data: bytes, now: float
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
        line.guest = (room, member)
        return None

    def _room(self, name: str) -> Room | None:
        """A new room is kept only once someone is let in."""
        room = self.rooms.get(folded(name))
        if room and room.phase is not Phase.CLOSED:
            return room
        if len(self.rooms) >= limits.MOST_ROOMS:
            return None
        return Room(name, self.options, self._outbox, self._seeds)


def _charge(line: _Line, data: bytes, now: float) -> None:
    earned = (now - line.credited_at) * limits.REQUESTS_A_SECOND
    line.credit, line.credited_at = min(line.credit + earned, limits.REQUEST_BURST) - 1, now
    if line.credit < 0:
        raise PeerError("too many messages")
    if len(data) > limits.MOST_REQUEST_BYTES:
        raise PeerError("a message that is too large")


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
