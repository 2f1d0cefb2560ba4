"""A room: its lobby, its match and its vote. It has no sockets and no clock.

lobby --start--> match --decided--> vote --all yes--> match
  ^                                  |
  +---- on a dedicated server -------+--a no--> closed
"""

import itertools
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from tilecade.blocks.match.modes import COUNTDOWN_FRAMES, MOST_PLAYERS
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.net.protocol import limits, messages
from tilecade.net.protocol.members import Connection, Member, Outbox
from tilecade.net.protocol.messages import (
    Closed,
    Hello,
    MatchOptions,
    PeerError,
    Refused,
    Reply,
    Seat,
)
from tilecade.net.protocol.referee import Referee
from tilecade.net.protocol.ring import options_for, rules_of
from tilecade.net.protocol.seating import Seating

log = logging.getLogger("tilecade.net")


@dataclass(frozen=True)
class HostOptions:
    """How a host runs its rooms."""

    match: MatchOptions = field(default_factory=lambda: options_for(usual_rules()))
    start_at: int = 0
    dedicated: bool = False
    password: str = ""
    host_token: str = ""  # of the machine that hosts from the game, which leads

    def __post_init__(self) -> None:
        if self.start_at and not 2 <= self.start_at <= MOST_PLAYERS:
            raise ValueError(f"a match is for 2 to {MOST_PLAYERS} players, not {self.start_at}")


class Phase(Enum):
    LOBBY = auto()
    MATCH = auto()
    VOTE = auto()
    CLOSED = auto()


_PHASE_OF: dict[type, Phase] = {messages.Inputs: Phase.MATCH, messages.Vote: Phase.VOTE}


class Room:
    def __init__(
        self, name: str, options: HostOptions, outbox: Outbox, seeds: Callable[[], int]
    ) -> None:
        self.name = name
        self.phase = Phase.LOBBY
        self.match_options = options.match
        self.members: list[Member] = []
        self.referee: Referee | None = None
        self._options = options
        self._seating = Seating(options.start_at or MOST_PLAYERS)
        self._outbox = outbox
        self._seeds = seeds
        self._ids = itertools.count(1)
        self._changed_at = self._relayed_at = float("-inf")

    @property
    def seats(self) -> list[Seat]:
        return self._seating.seats

    def refusal(self, hello: Hello) -> Refused | None:
        if not hello.players:
            full = self._watchers() >= limits.MOST_WATCHERS
            return Refused("full", "the room has all the watchers it can take") if full else None
        if self.phase is not Phase.LOBBY:
            return Refused("under_way", "a match is under way, which you can watch")
        if hello.players > self._seating.free:
            return Refused("full", "the room is full")
        return None

    def admit(self, connection: Connection, hello: Hello, token: str, now: float) -> Member:
        member = Member(next(self._ids), token, connection, now)
        self.members.append(member)
        for _ in range(hello.players):
            self._seating.add(member.id, hello.bot, hello.handling)
        self._bring_up_to_date(member, now)
        return member

    def readmit(self, member: Member, connection: Connection, now: float) -> None:
        self._outbox.close(member.connection)
        member.connection = connection
        member.returns += 1
        member.last_heard = member.returned_at = now
        for place in self._places_of(member) if self.referee else ():
            self._referee.welcome_back(place, now)
        self._bring_up_to_date(member, now)

    def receive(self, member: Member, message: messages.Request, now: float) -> None:
        """May raise PeerError."""
        member.last_heard = now
        match message:
            case messages.Ping():
                pass
            case messages.Leave():
                self.remove(member, None, now)
            case Hello():
                raise PeerError("a second hello")
            case _ if not self._is_in_turn(message):
                if now > max(self._changed_at, member.returned_at) + limits.CROSSING_SECONDS:
                    raise PeerError("a message out of turn")
            case messages.Inputs():
                self._take_inputs(member, message, now)
            case messages.Vote():
                if member.vote is None and self._seating.of(member.id):
                    member.vote = message.again
                    self._count_votes(now)
            case _:
                self._change_lobby(member, message, now)

    def lose_connection(self, member: Member, now: float) -> None:
        """A seat in the lobby is freed at once. Any other is kept for GRACE_SECONDS."""
        member.connection = None
        if self.phase is Phase.LOBBY and self._seating.of(member.id):
            self.remove(member, None, now)
        elif member.vote:
            member.vote = None  # so that no rematch starts without it

    def remove(self, member: Member, reason: str | None, now: float) -> None:
        self._see_out(member, reason)
        if self.phase is Phase.LOBBY:
            self._tell_lobby()
        elif self.phase is Phase.MATCH:
            self._follow_match(now)
        elif self.phase is Phase.VOTE:
            self._count_votes(now)

    def tick(self, now: float) -> None:
        for member in self.members[:]:
            if now > member.last_heard + limits.GRACE_SECONDS and member in self.members:
                self.remove(member, "nothing was heard for too long", now)
        if self.phase is Phase.MATCH and (place := self._referee.laggard(now)) is not None:
            slow = next(each for each in self.members if place in self._places_of(each))
            self.remove(slow, "dropped by the host: its clock is far behind the host's", now)
        elif self.phase is Phase.MATCH:
            self._follow_match(now)
        elif self.phase is Phase.VOTE and now > self._changed_at + limits.VOTE_SECONDS:
            for member in self.members:
                member.vote = bool(member.vote)
            self._count_votes(now)

    def close(self, reason: str) -> None:
        for member in self.members:
            self._outbox.close(member.connection, Closed(reason))
        self.members = []
        self.phase = Phase.CLOSED

    def tell(self, message: Reply) -> None:
        self._outbox.send((member.connection for member in self.members), message)

    @property
    def _referee(self) -> Referee:
        assert self.referee is not None
        return self.referee

    def _players(self) -> list[Member]:
        return [member for member in self.members if self._seating.of(member.id)]

    def _watchers(self) -> int:
        return len(self.members) - len(self._players())

    def _see_out(self, member: Member, reason: str | None) -> None:
        """The caller then tells the others, or moves the room on."""
        names = ", ".join(seat.name for seat in self._seating.of(member.id) if seat.name)
        log.info("%s: %s left%s", self.name, names or "someone", f": {reason}" if reason else "")
        self._outbox.close(member.connection, Closed(reason) if reason else None)
        self.members.remove(member)
        self._seating.vacate(member.id)
        if self.phase is Phase.MATCH:
            for place in self._places_of(member):
                self._referee.drop(place)
        if not self.members and self._options.dedicated:
            self.phase = Phase.CLOSED

    def _is_in_turn(self, message: messages.Request) -> bool:
        if self.phase is not _PHASE_OF.get(type(message), Phase.LOBBY):
            return False
        if isinstance(message, messages.Inputs):
            return message.match == self._referee.started.match
        return True

    def _bring_up_to_date(self, member: Member, now: float) -> None:
        to = [member.connection]
        self._outbox.send(to, messages.Welcome(member.id, member.token, self.name))
        if self.phase is Phase.LOBBY:
            self._tell_lobby()
            return
        self._relay(now, but=member)
        self._outbox.send(to, self._referee.story_so_far(now))
        if self.phase is Phase.VOTE:
            self._count_votes(now)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase, self._changed_at = phase, now
        for member in self.members:
            member.vote = None

    # The lobby

    def _leader(self) -> Member | None:
        if self._options.dedicated:
            return next(iter(self._players()), None)
        return next((each for each in self.members if each.token == self._options.host_token), None)

    def _change_lobby(self, member: Member, message: messages.Request, now: float) -> None:
        if isinstance(message, messages.Name):
            self._name_seat(member, message)
        elif member is not self._leader():
            raise PeerError("only the leader may change the lobby")
        elif isinstance(message, messages.Configure):
            rules_of(message.options)
            self.match_options = message.options
        elif isinstance(message, messages.AddBot) and self._seating.free:
            self._seating.add_bot(member.id, message.name)
        elif isinstance(message, messages.RemoveBot):
            self._seating.remove_bot(member.id, message.seat)
        wanted = isinstance(message, messages.Start) or len(self.seats) == self._options.start_at
        if wanted and self._seating.ready:
            self._start(now)
        else:
            self._tell_lobby()

    def _name_seat(self, member: Member, wish: messages.Name) -> None:
        if reason := self._seating.name(member.id, wish.seat, wish.name):
            self._outbox.send([member.connection], messages.NameRefused(wish.seat, reason))
        else:
            name = next(seat.name for seat in self.seats if seat.id == wish.seat)
            log.info("%s: %s took a seat", self.name, name)

    def _tell_lobby(self) -> None:
        leader = self._leader()
        self.tell(
            messages.Lobby(
                self.match_options,
                "lobby",
                [
                    messages.Attendee(each.id, "player" if each in self._players() else "watcher")
                    for each in self.members
                ],
                self.seats,
                leader=leader.id if leader else messages.NOBODY,
                start_at=self._options.start_at,
            )
        )

    # The match

    def _start(self, now: float) -> None:
        started = messages.Started(
            self.referee.started.match + 1 if self.referee else 1,
            self.match_options,
            self._seeds(),
            COUNTDOWN_FRAMES,
            self.seats[:],
            so_far=messages.Relay([], []),
        )
        self.referee = Referee(started, now)
        self._enter(Phase.MATCH, now)
        for member in self.members:
            member.returns = 0
        log.info("%s: a %s match of %d began", self.name, self.match_options.rules, len(self.seats))
        self.tell(started)

    def _places_of(self, member: Member) -> list[int]:
        ring = self._referee.started.seats
        return [place for place, seat in enumerate(ring) if seat.member == member.id]

    def _take_inputs(self, member: Member, inputs: messages.Inputs, now: float) -> None:
        places = self._places_of(member)
        for batch in inputs.batches:
            if batch.place not in places:
                raise PeerError("a message for someone else's seat")
            self._referee.take(batch, now)
        self._follow_match(now)

    def _follow_match(self, now: float) -> None:
        referee = self._referee
        referee.judge(now)
        if referee.has_urgent_news or now >= self._relayed_at + limits.RELAY_SECONDS:
            self._relay(now)
        if referee.match.over:
            self._enter(Phase.VOTE, now)
            ranked = sorted(referee.results(), key=lambda result: result.place)
            log.info("%s: results: %s", self.name, ", ".join(each.name for each in ranked))
            self._count_votes(now)

    def _relay(self, now: float, but: Member | None = None) -> None:
        if news := self._referee.news(now):
            self._outbox.send((each.connection for each in self.members if each is not but), news)
            self._relayed_at = now

    # The vote

    def _results(self) -> messages.Results:
        return messages.Results(self._referee.started.match, self._referee.results())

    def _count_votes(self, now: float) -> None:
        """Whoever has left counts as a no."""
        self.tell(self._results())
        players = self._players()
        undecided = [member for member in players if member.vote is None]
        someone_left = len(self.seats) < len(self._referee.started.seats)
        if not someone_left and all(member.vote is not False for member in players):
            if not undecided:
                self._start(now)
        elif not self._options.dedicated:
            # A member who is reconnecting has yet to see the results.
            if all(member.connection is not None for member in undecided):
                self.close("not everyone wanted a rematch")
        elif not undecided:
            leaving = [member for member in players if not member.vote]
            self._enter(Phase.LOBBY, now)
            for member in leaving:
                self._see_out(member, "you did not ask for a rematch")
            self._tell_lobby()
