"""One machine's side of the protocol. It has no sockets and no clock."""

from enum import Enum, auto
from typing import Protocol

from msgspec.structs import replace

from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.messages import Hello, Lobby, PeerError, Request, Results, Seat
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.text import shortened

_REDIAL_SECONDS = 0.5  # after an error
_RETRY_SECONDS = 2.0  # after a dial that gets no answer


class Link(Protocol):
    """A connection to a host that can be made again. No method waits."""

    def dial(self) -> None:
        """Drop any connection, with all that was unread or unsent, and start a new one."""

    def send(self, data: bytes) -> None:
        """Send as soon as the connection is up. If it is broken, the data is lost."""

    def poll(self) -> list[bytes | ConnectionError]:
        """Return the messages that have come, and last the error if the connection has ended."""

    def close(self) -> None:
        """Send what is left, and hang up."""


class Stage(Enum):
    CONNECTING = auto()
    LOBBY = auto()
    MATCH = auto()
    RESULTS = auto()
    GONE = auto()


class Client:
    def __init__(self, link: Link, hello: Hello, now: float) -> None:
        self.stage = Stage.CONNECTING
        self.member = -1
        self.room = ""
        self.lobby: Lobby | None = None
        self.match: RemoteMatch | None = None
        self.results: Results | None = None
        self.refused_names: dict[int, str] = {}  # why, by seat
        self.refusal = ""  # the code, if the host would not have us
        self.farewell = ""  # why we are gone
        self.online = False
        self._link = link
        self._hello = hello
        self._ended: list[RemoteMatch] = []
        self._vote: bool | None = None
        self._in_step = False  # we know which of our inputs the host has
        self._heard_at = self._said_at = self._now = now
        self._redial_at = now + limits.HOST_GONE_SECONDS
        self._dial()

    @property
    def own_seats(self) -> list[Seat]:
        seats = self.lobby.seats if self.lobby else []
        return [seat for seat in seats if seat.member == self.member]

    @property
    def leads(self) -> bool:
        return self.lobby is not None and self.lobby.leader == self.member

    def send(self, message: Request) -> None:
        if self.online:
            self._link.send(messages.encode(message))
            self._said_at = self._now

    def name_seat(self, seat: int, name: str) -> None:
        self.refused_names.pop(seat, None)
        self.send(messages.Name(seat, name))

    def vote(self, again: bool) -> None:
        """The first answer counts."""
        if self.stage is Stage.RESULTS and self._vote is None:
            self._vote = again
            self.send(messages.Vote(again))

    def leave(self) -> None:
        self.send(messages.Leave())
        self._go("you left", gave_up=True)

    def take_ended_matches(self) -> list[RemoteMatch]:
        """Return each match once, however it ended. A rematch may have begun already."""
        ended, self._ended = self._ended, []
        return ended

    def listen(self, now: float) -> None:
        """Call once a frame, before the match is advanced."""
        self._now = now
        for item in () if self.stage is Stage.GONE else self._link.poll():
            if self.stage is Stage.GONE:
                return
            if isinstance(item, ConnectionError):
                self._lose_connection(item)
                continue
            self._heard_at, self._redial_at = now, now + limits.DOUBT_SECONDS
            try:
                self._take(messages.decode_reply(item))
            except PeerError as error:
                self._go(f"the host sent {error}")
        if now > self._heard_at + limits.HOST_GONE_SECONDS:
            self._go("the host has gone away" if self.room else "the host does not answer")
        elif now > self._redial_at and self.stage is not Stage.GONE:
            self._redial_at = now + _RETRY_SECONDS
            self._dial()

    def speak(self) -> None:
        """Call once a frame, after the match is advanced."""
        if self.online and self._in_step and self.match and (batches := self.match.batches()):
            self.send(messages.Inputs(self.match.started.match, batches))
        elif self._now >= self._said_at + limits.PING_SECONDS:
            self.send(messages.Ping())

    def _dial(self) -> None:
        self.online = self._in_step = False
        self._link.dial()
        self._link.send(messages.encode(self._hello))

    def _lose_connection(self, error: ConnectionError) -> None:
        self.online = False
        if self.stage is Stage.CONNECTING:
            self._go(str(error))
        else:
            self._redial_at = self._now + _REDIAL_SECONDS

    def _take(self, message: messages.Reply) -> None:
        match message:
            case messages.Welcome():
                self.member = message.member
                self.room = shortened(message.room, limits.MOST_ROOM_CHARACTERS)
                self._hello = replace(self._hello, token=message.token)
                self.online = True
            case messages.Refused():
                self.refusal = shortened(message.code, 24)
                self._go(message.reason)
            case messages.Closed():
                self._go(message.reason)
            case messages.NameRefused():
                self.refused_names[message.seat] = shortened(message.reason, 80)
            case Lobby():
                self._check_seats(message.seats)
                self._break_off()
                self.lobby, self.stage = message, Stage.LOBBY
            case messages.Started():
                self._take_start(message)
            case messages.Relay() if self.match and not self.match.finished:
                self.match.take(message, self._now)
            case Results() if self.match:
                if len(message.results) != len(self.match.copies):
                    raise PeerError("results that do not fit the ring")
                if not self.match.finished:
                    self.match.finish(message.results)
                    self._ended.append(self.match)
                self.results, self.stage = message, Stage.RESULTS

    def _check_seats(self, seats: list[Seat]) -> None:
        if sum(seat.member == self.member and not seat.bot for seat in seats) > self._hello.players:
            raise PeerError("more seats than were asked for")

    def _take_start(self, started: messages.Started) -> None:
        self._check_seats(started.seats)
        self._in_step = True
        if not self.match or self.match.started.match != started.match:
            self._break_off()
            self.match = RemoteMatch(started, self.member, self._now)
            self.results, self._vote, self.stage = None, None, Stage.MATCH
        elif not self.match.finished:
            self.match.catch_up(started.so_far, self._now)
        elif self._vote is not None:  # it may have been lost with the old connection
            self.send(messages.Vote(self._vote))

    def _break_off(self, gave_up: bool = False) -> None:
        if self.match and not self.match.finished:
            self.match.break_off(gave_up)
            self._ended.append(self.match)

    def _go(self, reason: str, gave_up: bool = False) -> None:
        if self.stage is not Stage.GONE:
            self._break_off(gave_up)
            self.stage, self.farewell, self.online = Stage.GONE, shortened(reason, 200), False
            self._link.close()
