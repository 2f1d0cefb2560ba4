"""One machine's side of the protocol. It has no sockets and no clock."""

import math
from enum import Enum, auto
from typing import Protocol

from msgspec.structs import replace

from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.messages import (
    NOBODY,
    Attendee,
    Handling,
    Hello,
    Lobby,
    MatchOptions,
    PeerError,
    Request,
    Results,
    Role,
    Seat,
)
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.protocol.ring import rules_of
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
        self.member = NOBODY
        self.room = ""
        self.dedicated = False  # the host is a server, and not a player's game
        self.lobby: Lobby | None = None
        self.match: RemoteMatch | None = None
        self.results: Results | None = None  # of `match`, once it is over
        self.refused_names: dict[int, str] = {}  # why, by seat
        self.refusal = ""  # the code, if the host would not have us
        self.farewell = ""  # why we are gone
        self.lost_touch = False  # we are gone, but nobody chose that
        self.online = False
        self._link = link
        self._hello = hello
        self._ended: list[RemoteMatch] = []
        self._vote: bool | None = None
        self._most_players = hello.players
        self._names_asked: dict[int, str] = {}  # by seat, until the host answers
        self._lobby_at = now
        self._in_step = False  # we know which of our inputs the host has
        self._heard_at = self._said_at = self._now = now
        self._redial_at = now + limits.HOST_GONE_SECONDS
        self._dial()

    @property
    def own_seats(self) -> list[Seat]:
        """In the ring or on the bench, oldest first."""
        seats = [*self.lobby.seats, *self.lobby.bench] if self.lobby else []
        return sorted((seat for seat in seats if seat.member == self.member), key=lambda it: it.id)

    @property
    def token(self) -> str:
        return self._hello.token

    @property
    def leads(self) -> bool:
        return self.lobby is not None and self.lobby.leader == self.member

    @property
    def role(self) -> Role:
        return self._me.role

    @property
    def may_vote(self) -> bool:
        return self.stage is Stage.RESULTS and self._me.may_vote

    @property
    def own_vote(self) -> bool | None:
        return self._vote

    @property
    def vote_seconds(self) -> int | None:
        """What is left of the vote's countdown, if it runs."""
        if not self.lobby or self.lobby.vote_seconds is None:
            return None
        return max(0, math.ceil(self.lobby.vote_seconds - (self._now - self._lobby_at)))

    @property
    def may_end_match(self) -> bool:
        """Say whether we lead a match that only bots still play."""
        if not (self.leads and self.match and self.stage is Stage.MATCH):
            return False
        boards = zip(self.match.started.seats, self.match.shown.games, strict=True)
        return all(seat.bot or game.ending for seat, game in boards)

    def attendee(self, member: int) -> Attendee | None:
        members = self.lobby.members if self.lobby else []
        return next((each for each in members if each.id == member), None)

    def send(self, message: Request) -> None:
        if self.online:
            self._link.send(messages.encode(message))
            self._said_at = self._now

    # What anyone may ask

    def name_seat(self, seat: int, name: str) -> None:
        """The seat NOBODY stands for the member itself, as it is shown when it watches."""
        self.refused_names.pop(seat, None)
        self._names_asked[seat] = name
        self.send(messages.Name(seat, name))

    def set_handling(self, seat: int, handling: Handling) -> None:
        self.send(messages.SetHandling(seat, handling))

    def take_seat(self, players: int = 1) -> None:
        """Play as soon as there is room. Only a watcher says for how many."""
        self._most_players = max(self._most_players, players)
        self.send(messages.TakeSeat(players))

    def sit_out(self) -> None:
        """Keep our names and wins, but play no match that starts before `take_seat`."""
        self.send(messages.SitOut())

    def watch(self) -> None:
        self.send(messages.Watch())

    def give_up(self) -> None:
        """End our people's boards. We stay in the room, and the bots that we added play on."""
        if self.match:
            for place in self.match.own_places:
                if self._hello.bot or not self.match.started.seats[place].bot:
                    self.match.give_up(place)

    def vote(self, again: bool) -> None:
        """No means back to the lobby. The answer may be changed while the vote lasts."""
        if self.stage is Stage.RESULTS and self._vote is not again:
            self._vote = again
            self.send(messages.Vote(self._match_number, again))

    # What the leader may ask

    def configure(self, options: MatchOptions) -> None:
        self.send(messages.Configure(options))

    def start(self) -> None:
        self.send(messages.Start())

    def add_bot(self, name: str) -> None:
        self.send(messages.AddBot(name))

    def remove_bot(self, seat: int) -> None:
        self.send(messages.RemoveBot(seat))

    def remove(self, member: int) -> None:
        self.send(messages.Remove(member))

    def lock(self, locked: bool) -> None:
        self.send(messages.Lock(locked))

    def set_handicap(self, seat: int, handicap: int) -> None:
        self.send(messages.SetHandicap(seat, handicap))

    def end_match(self) -> None:
        self.send(messages.EndMatch(self._match_number))

    def end_vote(self) -> None:
        self.send(messages.EndVote(self._match_number))

    def hand_over(self, member: int) -> None:
        self.send(messages.HandOver(member))

    def close_room(self) -> None:
        """The results of a match under way still come, and then we are gone."""
        self.send(messages.Close())

    # The connection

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
            self._lose_touch("the host has gone away" if self.room else "the host does not answer")
        elif now > self._redial_at and self.stage is not Stage.GONE:
            self._redial_at = now + _RETRY_SECONDS
            self._dial()

    def speak(self) -> None:
        """Call once a frame, after the match is advanced."""
        if self.online and self._in_step and self.match and (batches := self.match.batches()):
            self.send(messages.Inputs(self.match.started.match, batches))
        elif self._now >= self._said_at + limits.PING_SECONDS:
            self.send(messages.Ping())

    @property
    def _me(self) -> Attendee:
        return self.attendee(self.member) or Attendee(self.member, "watcher")

    @property
    def _match_number(self) -> int:
        return self.match.started.match if self.match else 0

    def _dial(self) -> None:
        unfinished = self._match_number if self.stage is Stage.MATCH else 0
        self.online = self._in_step = False
        self._link.dial()
        self._link.send(messages.encode(replace(self._hello, unfinished=unfinished)))

    def _lose_connection(self, error: ConnectionError) -> None:
        self.online = False
        if self.member == NOBODY:
            self._lose_touch(str(error))
        else:
            self._redial_at = self._now + _REDIAL_SECONDS

    def _take(self, message: messages.Reply) -> None:
        match message:
            case messages.Welcome():
                self.member, self.dedicated = message.member, message.dedicated
                self.room = shortened(message.room, limits.MOST_ROOM_CHARACTERS)
                self._hello = replace(self._hello, token=message.token)
                self.online = True
                for seat, name in self._names_asked.items():  # they may have been lost
                    self.send(messages.Name(seat, name))
            case messages.Refused():
                self.refusal = shortened(message.code, 24)
                self._go(message.reason)
            case messages.Closed(away=True):
                self._lose_touch(message.reason)
            case messages.Closed():
                self._go(message.reason)
            case messages.NameRefused():
                self._names_asked.pop(message.seat, None)
                self.refused_names[message.seat] = shortened(message.reason, 80)
            case Lobby():
                self._take_lobby(message)
            case messages.Started():
                self._take_start(message)
            case messages.Relay() if self.match and not self.match.finished:
                self.match.take(message, self._now)
            case Results() if self.match and not self.match.finished:
                if (message.match, len(message.results)) != (
                    self._match_number,
                    len(self.match.copies),
                ):
                    raise PeerError("results that do not fit the match")
                self.match.finish(message.results)
                self._ended.append(self.match)
                self.results, self.stage = message, Stage.RESULTS

    def _check_seats(self, seats: list[Seat]) -> None:
        if sum(seat.member == self.member and not seat.bot for seat in seats) > self._most_players:
            raise PeerError("more seats than were asked for")

    def _take_lobby(self, lobby: Lobby) -> None:
        self._check_seats([*lobby.seats, *lobby.bench])
        rules_of(lobby.options)
        self.lobby, self._lobby_at = lobby, self._now
        nameless = {seat.id for seat in self.own_seats if not seat.name}
        self._names_asked = {
            seat: name for seat, name in self._names_asked.items() if seat in nameless
        }
        if lobby.phase == "lobby":
            self._break_off()
            self.stage = Stage.LOBBY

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
            self.send(messages.Vote(started.match, self._vote))

    def _break_off(self, gave_up: bool = False) -> None:
        if self.match and not self.match.finished:
            self.match.break_off(gave_up)
            self._ended.append(self.match)

    def _lose_touch(self, reason: str) -> None:
        self.lost_touch |= self.stage is not Stage.GONE
        self._go(reason)

    def _go(self, reason: str, gave_up: bool = False) -> None:
        if self.stage is not Stage.GONE:
            self._break_off(gave_up)
            self.stage, self.farewell, self.online = Stage.GONE, shortened(reason, 200), False
            self._link.close()
